"""The legal games that some work would be but for one patch, and the bounds that they set.

A patch that is a cell off may also be a cut, a neighbour or another turn's card. Whichever it is
taken for, the work counts for no less than if that turn had been passed, and for no more than
without an extra cell.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple, Self

from patchwork_doodle.grading.examining.cases import Case
from patchwork_doodle.grading.examining.mending import counted_total
from patchwork_doodle.grading.judging.moves import judge_moves
from patchwork_doodle.grading.judging.sheets import judge_sheet
from patchwork_doodle.grading.reading.notes import for_review
from patchwork_doodle.grading.reading.readings import Reading
from patchwork_doodle.grading.results import Finding
from patchwork_doodle.grading.submissions import Moves, Quilt
from patchwork_doodle.rules.grid import Bitboard, bit_indices, cells_of
from patchwork_doodle.rules.options import ROUND_ENDS
from patchwork_doodle.rules.placements import can_draw
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.rules.shapes import trim
from patchwork_doodle.search.cover import OutOfNodesError


class Twin(NamedTuple):
    """The work with one turn passed, or with that turn's patch a cell smaller."""

    turn: int
    sheet: Quilt

    @classmethod
    def of(cls, sheet: Quilt, turn: int, patch: Bitboard) -> Self:
        drawn = (*sheet.drawn[: turn - 1], patch, *sheet.drawn[turn:])
        return cls(turn, replace(sheet, drawn=drawn))

    @property
    def patch_count(self) -> int:
        return sum(map(bool, self.sheet.drawn))

    @property
    def passes(self) -> bool:
        return not self.sheet.drawn[self.turn - 1]

    @property
    def round_ends(self) -> tuple[Bitboard, ...]:
        return tuple(map(self.sheet.grid_after, ROUND_ENDS))


def twins_of(judged: Finding, case: Case) -> list[Twin]:
    """Only work that has exactly one faulty turn has any."""
    sheet, faulty = judged.sheet, {fault.turn_number for fault in judged.violations}
    if sheet is None or len(faulty) != 1:
        return []
    return [
        twin
        for turn, (drawn, offer) in enumerate(zip(sheet.drawn, case.offers, strict=False), start=1)
        # A patch that takes an action may have left the faulty one without it.
        if drawn and (turn in faulty or not _is_a_card(drawn, offer))
        for twin in _twins_at(turn, sheet, case)
    ]


def twins_by_readings(readings: Iterable[Reading], case: Case) -> list[Twin]:
    """For work that does not show its turns. Each reading has one near miss."""
    twins: list[Twin] = []
    try:
        for reading in readings:
            (turn,), sheet = reading.faulty, reading.sheet
            smaller = _one_cell_less(sheet.drawn[turn - 1])
            trimmed = (board for board in smaller if _is_a_card(board, case.offers[turn - 1]))
            twins += (Twin.of(sheet, turn, patch) for patch in (0, *trimmed))
    except OutOfNodesError:
        # A pass that was not found might have outweighed an extra cell that was.
        return [twin for twin in twins if twin.passes]
    return twins


def held_between(finding: Finding, twins: list[Twin], case: Case) -> Finding:
    """If the bounds cross, the pupil has the benefit."""
    if finding.sound_grids is None or not twins:
        return finding
    total = cache(partial(counted_total, finding.round_count, case.exercise.rules.scoring))
    is_sure = not any(doubt.cells for doubt in case.submission.doubts)
    ceilings = [twin for twin in twins if is_sure and not twin.passes]
    floors = [twin for twin in twins if twin.passes]

    grids = min([finding.sound_grids, *(twin.round_ends for twin in ceilings)], key=total)
    grids = max([grids, *(twin.round_ends for twin in floors)], key=total)
    count = min([finding.patches_right, *(twin.patch_count for twin in ceilings)])
    count = max([count, *(twin.patch_count for twin in floors)])
    held = replace(finding, sound_grids=grids, patches_right=count)
    has_lost = total(grids) < total(finding.sound_grids) or count < finding.patches_right
    if has_lost and finding.verdict == "legal":
        return for_review(held, "extra_cell", turn=ceilings[0].turn)
    return held


def _twins_at(turn: int, sheet: Quilt, case: Case) -> Iterator[Twin]:
    if passed := _twin(turn, 0, sheet, case):
        yield passed
        smaller = _one_cell_less(sheet.drawn[turn - 1])
        yield from filter(None, (_twin(turn, patch, sheet, case) for patch in smaller))


def _twin(turn: int, patch: Bitboard, sheet: Quilt, case: Case) -> Twin | None:
    """The work with that patch at that turn, if it is then legal."""
    work, rules, deal = case.submission.work, case.exercise.rules, case.exercise.deal
    twin = Twin.of(sheet, turn, patch)
    if isinstance(work, Moves):
        turns = list(work.turns)
        actions = turns[turn - 1].actions if patch else ()
        turns[turn - 1] = replace(turns[turn - 1], cells=cells_of(patch), actions=actions)
        judged = judge_moves(replace(work, turns=tuple(turns)), rules, deal)
    else:
        judged = judge_sheet(twin.sheet, rules, deal)
    return None if judged.violations else twin


def _one_cell_less(drawn: Bitboard) -> list[Bitboard]:
    return [less for cell in bit_indices(drawn) if (less := drawn ^ 1 << cell)]


def _is_a_card(drawn: Bitboard, offer: Offer) -> bool:
    return any(can_draw(trim(drawn), card) for card in offer.patches)
