"""What a class drew in each turn, by the vote of its sheets."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from patchwork_doodle.grading.results import Result
from patchwork_doodle.grading.submissions import Moves, Quilt, Sheet
from patchwork_doodle.rules.cuts import MAX_CUTS
from patchwork_doodle.rules.grid import Bitboard, components
from patchwork_doodle.rules.options import TURNS_PER_ROUND, Rules
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.placements import can_draw, fits
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.rules.shapes import Shape, free_shape, trim

FEWEST_WITNESSES = 3


class Votes:
    """What the class drew in each turn. Turns count from 0."""

    def __init__(self, sheets: Sequence[Quilt], offers: Sequence[Offer], rules: Rules) -> None:
        self.sheets = sheets
        self.counts = [
            Counter(free_shape(trim(board)) for board in boards if board)
            for boards in zip(*(sheet.drawn for sheet in sheets), strict=True)
        ]
        self.commonest = {
            turn: shape
            for turn, counts in enumerate(self.counts)
            for shape, _ in counts.most_common(1)
            if len(components(shape)) == 1
        }
        self.agreed = {
            turn: shape
            for turn, shape in self.commonest.items()
            if self._is_most(turn, shape)
            if turn >= len(offers) or not self._may_be_choice(turn, shape, offers[turn], rules)
        }

    def against(self, offers: Sequence[Offer]) -> list[int]:
        """The turns in which the class agrees on a shape that was not offered."""
        return [
            turn for turn, shape in self.agreed.items() if shape not in shapes_offered(offers, turn)
        ]

    def misfit(self, offers: Sequence[Offer]) -> tuple[int, int]:
        explained = (
            counts[shape]
            for turn, counts in enumerate(self.counts)
            for shape in shapes_offered(offers, turn)
        )
        return len(self.against(offers)), -sum(explained)

    def had_room(self, turn: int, card: Patch) -> bool:
        roomy = sum(fits(sheet.grid_after(turn), card.shape) for sheet in self.sheets)
        return 2 * roomy > len(self.sheets)

    def _is_most(self, turn: int, shape: Shape) -> bool:
        count = self.counts[turn][shape]
        runner_up = max((n for other, n in self.counts[turn].items() if other != shape), default=0)
        return count >= max(FEWEST_WITNESSES, 2 * runner_up, len(self.sheets) / 3)

    def _may_be_choice(self, turn: int, shape: Shape, offer: Offer, rules: Rules) -> bool:
        """An action may explain the shape, unless nearly all took it and had no need to."""
        if shape in shapes_offered([offer], 0):
            return False
        cards = offer.patches + (offer.neighbours if "neighbour" in rules.actions else ())
        cut_counts = range(MAX_CUTS + 1 if "cut" in rules.actions else 1)
        if not any(can_draw(shape, card, cuts, rules.cut) for card in cards for cuts in cut_counts):
            return False
        is_nearly_all = 5 * self.counts[turn][shape] >= 4 * len(self.sheets)
        return not (is_nearly_all and self.had_room(turn, offer.patches[0]))


def shapes_offered(offers: Sequence[Offer], turn: int) -> set[Shape]:
    return {free_shape(card.shape) for offer in offers[turn : turn + 1] for card in offer.patches}


def numbered_sheets(results: Sequence[Result], offers: Sequence[Offer]) -> list[Quilt]:
    """The sheets as they were numbered.

    If a child lost count at a turn where most of the class did not, her sheet as read is used.
    """
    found = [(result, sheet) for result in results if (sheet := _as_numbered(result, offers))]
    slips = [_turn_of_lost_count(result) for result, _ in found]
    return [
        (result.finding.quilt or sheet) if slip and 2 * slips.count(slip) <= len(slips) else sheet
        for (result, sheet), slip in zip(found, slips, strict=True)
    ]


def _turn_of_lost_count(result: Result) -> int | None:
    """A child who loses count at her last patch has only that one number wrong."""
    codes = ("numbering_shifted", "wrong_number")
    return next((note.turn_number for note in result.finding.notes if note.code in codes), None)


def _as_numbered(result: Result, offers: Sequence[Offer]) -> Quilt | None:
    """Each patch under the number that the child gave it, if her numbers are near the turns.

    Reading would explain away cards that the list has in the wrong order. The numbers show them.
    """
    work, read = result.submission.work, result.finding.quilt
    if isinstance(work, Moves):
        return as_read(result)
    if not isinstance(work, Sheet):
        return None
    written = work.as_numbered()
    is_tidy = not written.unnumbered and all(len(components(b)) < 2 for b in written.drawn)
    if is_tidy and (read in (None, written) or result.finding.fault_count > 1):
        return written if any(written.drawn) else None
    if read is None:
        return None
    patches = [[patch for patch in read.drawn if patch & cells] for cells in written.drawn]
    drawn = tuple(found[0] if len(found) == 1 else 0 for found in patches)
    near = sum(_is_near(board, turn, offers) for turn, board in enumerate(drawn) if board)
    return Quilt(drawn) if 4 * near > 3 * sum(map(bool, read.drawn)) else None


def _is_near(board: Bitboard, turn: int, offers: Sequence[Offer]) -> bool:
    """Whether the patch is a card of the same round, or of at most two turns away."""
    first = turn - turn % TURNS_PER_ROUND
    turns = {*range(first, first + TURNS_PER_ROUND), *range(max(0, turn - 2), turn + 3)}
    return any(free_shape(trim(board)) in shapes_offered(offers, at) for at in turns)


def as_read(result: Result) -> Quilt | None:
    """The sheet as the grader read it, with a team's turns in the order of its seats."""
    work, sheet = result.submission.work, result.finding.quilt
    if sheet is None or not any(sheet.drawn):
        return None
    drawn = list(sheet.drawn)
    for index, turn in enumerate(work.turns if isinstance(work, Moves) else ()):
        if turn.player:
            drawn[index - index % TURNS_PER_ROUND + turn.player - 1] = sheet.drawn[index]
    return replace(sheet, drawn=tuple(drawn))


def gathered(sheets: Sequence[Quilt], offers: Sequence[Offer]) -> list[Quilt]:
    """Moves an unlisted shape that most sheets have to the turn whose card most of them lack.

    Colours do not show which turn such a patch was, so each sheet's reading has had to guess.
    """
    drawn = [list(sheet.drawn) for sheet in sheets]
    odd = [
        {
            turn: shape
            for turn, board in enumerate(boards[: len(offers)])
            if (shape := board and free_shape(trim(board))) not in shapes_offered(offers, turn)
            and (board or fits(sheet.grid_after(turn), offers[turn].patches[0].shape))
        }
        for sheet, boards in zip(sheets, drawn, strict=True)
    ]
    shapes = Counter(shape for turns in odd for shape in set(turns.values()) if shape)
    lacking = Counter(turn for turns in odd for turn in turns)
    for (shape, _), (turn, count) in zip(shapes.most_common(), lacking.most_common(), strict=False):
        for boards, turns in zip(drawn, odd, strict=True) if 3 * count > 2 * len(sheets) else ():
            guess = next((at for at in turns if turns[at] == shape), turn)
            if turn in turns and turns[turn] != shape:
                boards[turn], boards[guess] = boards[guess], boards[turn]
    return [Quilt(tuple(boards)) for boards in drawn]
