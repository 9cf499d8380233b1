"""The cheapest ways to read some work as a game."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from patchwork_doodle.grading.reading import costs
from patchwork_doodle.grading.reading.candidates import Candidate, CandidateSource
from patchwork_doodle.grading.reading.covers import Cover, CoverSearch
from patchwork_doodle.grading.reading.evidence import Evidence, sheet_evidence
from patchwork_doodle.grading.reading.turn_shapes import (
    SHADE,
    START_TURN,
    TurnShapes,
    Uses,
    combined,
)
from patchwork_doodle.grading.submissions import Quilt, Sheet
from patchwork_doodle.rules.options import TURN_COUNT, TURNS_PER_ROUND
from patchwork_doodle.rules.placements import fits
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.search.nodes import NodeBudget, OutOfNodesError

_MOST_RIVALS = 48
_CELLS_PER_PATCH_SHOWN = 18  # about one patch in four
_COST_PER_PATCH_SHOWN = 5
_MOST_PASSES_SEARCHED = 2  # so that passes alone never send the search looking for a fault


class Reading(NamedTuple):
    """One explanation of the work as a game. The lower its cost, the likelier it is."""

    cost: int
    quilt: Quilt
    cover: Cover
    evidence: Evidence

    @property
    def faulty(self) -> list[Candidate]:
        faulty = (candidate for candidate in self.cover if candidate.kind == "faulty")
        return sorted(faulty, key=lambda candidate: candidate.turn)


class Readings(NamedTuple):
    rivals: list[Reading]
    """The believable readings, cheapest first, but any with no fault before the rest."""
    is_complete: bool = True
    """False if there may be more rivals than these."""
    shows_patches: bool = True
    """False if the labels show so few patches that nearly anything could be cut into the cards."""
    long_shots: Sequence[Reading] = ()
    """Readings with no fault that cost more than a rival, mostly for their passes."""


def read_sheet(sheet: Sheet, turn_shapes: TurnShapes, budget: NodeBudget) -> Readings:
    """Reads a sheet. If its numbers already give a legal game, there is no search."""
    quilt = sheet.as_numbered()
    if (cover := _cover_as_numbered(quilt, turn_shapes)) is not None:
        return Readings([Reading(0, quilt, cover, Evidence("turns", sheet))])
    return read(sheet_evidence(sheet, turn_shapes), turn_shapes, budget)


def _cover_as_numbered(quilt: Quilt, turn_shapes: TurnShapes) -> Cover | None:
    """None unless each patch is its turn's, with no more actions than the rules allow."""
    if quilt.unnumbered:
        return None
    cover: list[Candidate] = []
    spent: Uses = ()
    for turn, board in enumerate((quilt.start, *quilt.drawn)):
        if board:
            if (uses := turn_shapes.uses_for(board, turn)) is None:
                return None
            cover.append(Candidate(0, board, turn, uses))
            spent = combined(spent, uses)
    shades = SHADE * sum(quilt.shaded).bit_count()
    return tuple(cover) if not spent or combined(spent, shades) in turn_shapes.allowed else None


def read(
    ways: Iterable[Evidence], turn_shapes: TurnShapes, budget: NodeBudget, most: int = _MOST_RIVALS
) -> Readings:
    """Raises a cost limit step by step until some evidence has a reading within it.

    Then it collects the rivals that cost little more, up to `most` readings in all.
    """
    if not turn_shapes.is_complete:
        return Readings([], is_complete=False)
    searches = every = [_EvidenceSearch(evidence, turn_shapes, budget) for evidence in ways]
    found: list[Reading] = []
    is_complete = False
    with suppress(OutOfNodesError):
        cost_limit = 0
        while not found and (searches := [each for each in searches if each.floor is not None]):
            search = min(searches, key=lambda each: each.floor or 0)
            cost_limit = search.floor or 0
            found += islice(search.readings(cost_limit), most)
        if found and len(found) < most:
            cost_limit += _MOST_PASSES_SEARCHED * costs.PASS_WITH_ROOM
            cost_limit = min(cost_limit, *(reading.cost for reading in found)) + costs.RIVALRY
            rivals = (reading for search in searches for reading in search.readings(cost_limit))
            found += islice(rivals, most - len(found))
        is_complete = len(found) < most
    found.sort(key=_preference)
    believable = [each for each in found if each.cost <= found[0].cost + costs.RIVALRY]
    believable.sort(key=lambda each: bool(each.faulty))  # the child has the benefit of the doubt
    long_shots = [each for each in found[len(believable) :] if not each.faulty]
    return Readings(believable, is_complete, every[-1].most >= 0, long_shots)


def _preference(reading: Reading) -> tuple[int, int, int]:
    """Cheapest first. If two patches need the same single action, the later one is blamed."""
    return reading.cost, len(reading.faulty), -sum(candidate.turn for candidate in reading.faulty)


class _EvidenceSearch:
    """Finds the readings of one `Evidence`. It is set up only once the limit reaches its cost."""

    def __init__(self, evidence: Evidence, turn_shapes: TurnShapes, budget: NodeBudget) -> None:
        self._evidence, self._turn_shapes, self._budget = evidence, turn_shapes, budget
        self._search: tuple[CandidateSource, CoverSearch] | None = None
        self._seen: set[frozenset[Candidate]] = set()
        self.most = evidence.most
        self.floor: int | None = evidence.cost
        """No further reading costs less than this. None if there is no further reading."""

    def readings(self, cost_limit: int) -> Iterator[Reading]:
        """Yields the new readings within the limit. The limit leaves out the cost of passes."""
        evidence = self._evidence
        if self.floor is None or self.floor > cost_limit:
            return
        if self._search is None:
            source = CandidateSource(evidence, self._turn_shapes)
            self._search = source, CoverSearch(source, self._budget)
            self.most = min(self.most, _most_cost(source))
        source, search = self._search
        cost_limit = min(cost_limit - evidence.cost, self.most)
        for cover in search.covers(cost_limit):
            if frozenset(cover) not in self._seen and _is_in_order(cover, source):
                self._seen.add(frozenset(cover))
                yield _reading_of(cover, source)
        floor = max(search.floor, cost_limit + 1)
        self.floor = evidence.cost + floor if floor <= self.most else None


def _most_cost(source: CandidateSource) -> int:
    """The highest cost at which a reading is still believed. Negative if none is.

    It rises with the number of patches that the labels mark out by themselves.
    """
    kind, shown = source.evidence.kind, source.count_whole_regions()
    if kind in ("turns", "order"):
        return costs.PART_OR_OTHER_CARD * (shown + 3)
    if kind in ("rounds", "outline"):
        return costs.MOST_BY_SHAPES
    spare = shown - source.evidence.sheet.grid.bit_count() // _CELLS_PER_PATCH_SHOWN
    if spare < 0 or (kind == "shapes" and source.is_mostly_one_region()):
        return costs.FAULT - 1 if kind == "taps" else -1
    return costs.UNLIKE_ITS_CARD + _COST_PER_PATCH_SHOWN * spare


def _ranked_patches(cover: Cover, source: CandidateSource) -> list[tuple[int, int]]:
    """The place in the known order, and the turn, of each patch that has one."""
    patches = (
        (source.rank(candidate.board), candidate.turn)
        for candidate in cover
        if candidate.kind != "shade"
    )
    return (
        sorted((rank, turn) for rank, turn in patches if rank is not None) if source.ranks else []
    )


def _is_in_order(cover: Cover, source: CandidateSource) -> bool:
    turns = [turn for _, turn in _ranked_patches(cover, source)]
    return turns == sorted(turns)


def _reading_of(cover: Cover, source: CandidateSource) -> Reading:
    drawn, shaded = [0] * (TURN_COUNT + 1), [0] * (TURN_COUNT + 1)
    for candidate in cover:
        if candidate.kind != "shade":
            drawn[candidate.turn] = candidate.board
        elif (rank := source.rank(candidate.board)) is None:
            shaded[min(candidate.turn, TURN_COUNT)] |= candidate.board
        else:  # it goes with the patch before it
            before = (turn for at, turn in _ranked_patches(cover, source) if at <= rank)
            shaded[max(1, max(before, default=1))] |= candidate.board
    quilt = Quilt(tuple(drawn[1:]), tuple(shaded[1:]), drawn[START_TURN])

    # If the child stopped early, all the later turns together cost as one pass.
    last = max((candidate.turn for candidate in cover if candidate.kind != "shade"), default=0)
    passes = passed_with_room(
        quilt, source.turn_shapes.offers, is_order_known=not source.turn_shapes.is_team
    )
    cost = source.evidence.cost + sum(candidate.cost for candidate in cover)
    for turn in {min(turn, last + 1) for turn in passes}:
        cost += costs.PASS_WITH_ROOM + costs.EARLY_PASS * (turn <= TURN_COUNT - TURNS_PER_ROUND)
    return Reading(cost, quilt, cover, source.evidence)


def passed_with_room(
    quilt: Quilt, offers: Sequence[Offer], is_order_known: bool
) -> tuple[int, ...]:
    """The turns that were passed although the card would have fitted.

    If the order within a round is not known, the card must still fit at the round's end.
    """
    return tuple(
        turn
        for turn, offer in enumerate(offers, start=1)
        if not quilt.drawn[turn - 1]
        for end in [turn if is_order_known else turn + -turn % TURNS_PER_ROUND]
        if any(fits(quilt.grid_after(end), card.shape) for card in offer.patches)
    )
