"""Draws one of the pupil's patches beside the card that it was, or should have been."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from patchwork_doodle.grading.feedback.turns import cards_of_turn
from patchwork_doodle.grading.results import Result
from patchwork_doodle.grading.submissions import Moves
from patchwork_doodle.locales import Language, say
from patchwork_doodle.reports.svg import COLOURS, DrawnPiece, draw_pieces
from patchwork_doodle.rules.actions import uses_left
from patchwork_doodle.rules.cuts import list_cuts, split
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import STRIDE, Bitboard, board_of, cells_of
from patchwork_doodle.rules.options import TURNS_PER_ROUND, CutRule
from patchwork_doodle.rules.patches import START_DECK, Patch
from patchwork_doodle.rules.placements import can_draw
from patchwork_doodle.rules.schedule import lay_out, offers_by_card
from patchwork_doodle.rules.shapes import Shape, orientations, top_left, trim

_CARD_COLOUR = COLOURS[0]
_NUDGES = tuple(rows * STRIDE + columns for rows, columns in product(range(3), repeat=2))
_MAX_CUTS_TRIED = 12


class Figure(NamedTuple):
    picture: str
    caption: str


def patch_of(result: Result, fault: Violation) -> Bitboard:
    """All the cells of the patch that has the fault."""
    quilt, cells = result.finding.quilt, board_of(fault.cells)
    if quilt is None or fault.variant == "shade":
        return cells
    return cells | (quilt.drawn[fault.turn_number - 1] if fault.turn_number else 0)


def compare_right_patch(
    result: Result, turn: int, pieces: Sequence[DrawnPiece], language: Language
) -> list[Figure]:
    """The card lies as it is printed, so that the pupil sees it turned or mirrored."""
    deal, quilt = result.exercise.deal, result.finding.quilt
    if not (deal and quilt):
        return []
    offer, patch = lay_out(deal, result.exercise.rules.mode).offers[turn - 1], quilt.drawn[turn - 1]
    card = next(card for card in offer.patches + offer.neighbours if can_draw(trim(patch), card))
    return [_figure("card", card.shape, language), _own_patch(patch, 0, pieces, language)]


def compare_faulty_patch(
    result: Result, fault: Violation, pieces: Sequence[DrawnPiece], language: Language
) -> list[Figure]:
    """Each card is turned to lie like the patch, so that the difference is easy to see."""
    if fault.code == "not_buildable":
        return _round_cards(result, fault, language)
    patch = patch_of(result, fault)
    if not patch or fault.variant == "shade" or fault.code == "cell_erased":
        return []
    drawn, figures = trim(patch), []
    for name, card in _cards_allowed(result, fault, drawn):
        shape = min(orientations(card.shape), key=lambda lying: _difference(lying, drawn))
        if fault.variant == "piece":
            kept = _nearest_piece(shape, drawn, result.exercise.rules.cut)
            figures.append(_figure("cut", kept, language, cut_off=shape & ~kept))
        else:
            figures.append(_figure(name, shape, language))
    crossed = board_of(fault.cells) if fault.code == "overlap" else 0
    return [*figures, _own_patch(patch, crossed, pieces, language)] if figures else []


def _cards_allowed(result: Result, fault: Violation, drawn: Shape) -> list[tuple[str, Patch]]:
    """The cards that the faulty patch could rightly have been, each with the key of its caption."""
    work, turn = result.submission.work, fault.turn_number
    if turn is None:
        start = work.start if isinstance(work, Moves) else None
        starts = [start.patch] if start and start.patch in START_DECK else START_DECK
        return [("start", min(starts, key=lambda card: _distance(card.shape, drawn)))]
    if not (cards := cards_of_turn(result, turn)):
        return []
    own = [("card" if len(cards) == 1 else "choice", card) for card in cards]
    neighbours = [("neighbour", card) for card in _neighbours_left(result, turn)]
    if isinstance(work, Moves):
        return neighbours if neighbours and "neighbour" in work.turns[turn - 1].actions else own
    # A sheet does not say which card was meant, so add any neighbour that is more like the patch.
    nearest = min(_distance(card.shape, drawn) for card in cards)
    return own + [each for each in neighbours if _distance(each[1].shape, drawn) < nearest]


def _neighbours_left(result: Result, turn: int) -> list[Patch]:
    """The turn's neighbour cards, unless the other turns have used the action up."""
    deal, rules, quilt = result.exercise.deal, result.exercise.rules, result.finding.quilt
    if not (deal and quilt):
        return []
    offers = offers_by_card(deal, rules.mode)
    others = [
        pair for at, pair in enumerate(zip(quilt.drawn, offers, strict=False), 1) if at != turn
    ]
    taken = sum(
        any(can_draw(trim(patch), card) for card in offer.neighbours)
        and not any(can_draw(trim(patch), card) for card in offer.patches)
        for patch, offer in others
    )
    is_left = taken < uses_left("neighbour", rules.actions, ())
    return list(dict.fromkeys(offers[turn - 1].neighbours)) if is_left else []


def _round_cards(result: Result, fault: Violation, language: Language) -> list[Figure]:
    """Plain grids do not show which patch is wrong, so the pupil gets all the round's cards."""
    deal, number = result.exercise.deal, fault.facts.get("round")
    if deal is None or not isinstance(number, int):
        return []
    turns = list(enumerate(offers_by_card(deal, result.exercise.rules.mode), start=1))
    return [
        _figure("turn", card.shape, language, turn=turn)
        for turn, offer in turns[(number - 1) * TURNS_PER_ROUND : number * TURNS_PER_ROUND]
        for card in offer.patches
    ]


def _figure(
    name: str, shape: Bitboard, language: Language, *, cut_off: Bitboard = 0, turn: int = 0
) -> Figure:
    title = say("pictures.patch", language, size=shape.bit_count())
    picture = draw_pieces(
        [DrawnPiece(shape, _CARD_COLOUR), DrawnPiece(cut_off, "#fff")], title, is_small=True
    )
    return Figure(picture, say(f"report.compare.{name}", language, turn=turn))


def _own_patch(
    patch: Bitboard, crossed: Bitboard, pieces: Sequence[DrawnPiece], language: Language
) -> Figure:
    """The patch in the colour that it has in the quilt."""
    colour = max(pieces, key=lambda piece: (piece.cells & patch & ~crossed).bit_count()).colour
    row, column = top_left(cells_of(patch))
    title = say("pictures.patch", language, size=patch.bit_count())
    faults = crossed >> row * STRIDE + column
    picture = draw_pieces([DrawnPiece(trim(patch), colour)], title, faults=faults, is_small=True)
    return Figure(picture, say("report.compare.own", language))


@lru_cache(maxsize=256)
def _nearest_piece(card: Shape, drawn: Shape, rule: CutRule) -> Bitboard:
    """The piece that one cut can take from the card and that is most like the drawn patch."""
    halves = (split(card, cut) for cut in list_cuts(card, rule))
    pieces = {piece for two in halves if len(two) == 2 for piece in two}
    by_size = sorted(pieces, key=lambda piece: (abs(piece.bit_count() - drawn.bit_count()), piece))
    return min(
        by_size[:_MAX_CUTS_TRIED],
        key=lambda piece: (_distance(trim(piece), drawn), -piece.bit_count()),
        default=card,
    )


def _distance(shape: Shape, drawn: Shape) -> int:
    """The fewest cells in which the two differ, however the shape is turned or mirrored."""
    return min(_difference(lying, drawn) for lying in orientations(shape))


def _difference(shape: Shape, drawn: Shape) -> int:
    """The fewest cells in which the two differ, with the shape moved by up to one cell."""
    return min((shape << nudge ^ drawn << STRIDE + 1).bit_count() for nudge in _NUDGES)
