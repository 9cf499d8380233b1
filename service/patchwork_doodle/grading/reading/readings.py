"""The cheapest ways to read some work as a game."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from patchwork_doodle.grading.reading import costs
from patchwork_doodle.grading.reading.covers import Cover, CoverSearch
from patchwork_doodle.grading.reading.evidence import Evidence, sheet_evidence
from patchwork_doodle.grading.reading.hands import START_TURN, Hand
from patchwork_doodle.grading.reading.pieces import Piece, Pieces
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
    cost: int
    quilt: Quilt
    pieces: Cover
    evidence: Evidence

    @property
    def faulty(self) -> list[Piece]:
        faulty = (piece for piece in self.pieces if piece.kind == "faulty")
        return sorted(faulty, key=lambda piece: piece.turn)


class Readings(NamedTuple):
    rivals: list[Reading]
    """The cheapest reading, then those that are as believable. Empty if nothing explains it."""
    is_complete: bool = True
    """False if there may be more rivals than these."""
    shows_patches: bool = True
    """False if the labels show so few patches that nearly anything could be cut into the cards."""


def read_sheet(sheet: Sheet, hand: Hand, budget: NodeBudget) -> Readings:
    """A sheet on which each number is exactly the card of its turn needs no search."""
    quilt = sheet.as_numbered()
    pieces = [Piece(0, board, at) for at, board in enumerate((quilt.start, *quilt.drawn)) if board]
    if not quilt.unnumbered and all(hand.is_card(piece.board, piece.turn) for piece in pieces):
        return Readings([Reading(0, quilt, tuple(pieces), Evidence("turns", sheet))])
    return read(sheet_evidence(sheet, hand), hand, budget)


def read(
    ways: Iterable[Evidence], hand: Hand, budget: NodeBudget, most: int = _MOST_RIVALS
) -> Readings:
    """Raises the funds, for all the evidence together, until they pay for a reading."""
    attempts = every = [_Attempt(evidence, hand, budget) for evidence in ways]
    found: list[Reading] = []
    is_complete = False
    with suppress(OutOfNodesError):
        funds = 0
        while not found and (attempts := [each for each in attempts if each.floor is not None]):
            attempt = min(attempts, key=lambda each: each.floor or 0)
            funds = attempt.floor or 0
            found += islice(attempt.readings(funds), most)
        if found and len(found) < most:
            funds += _MOST_PASSES_SEARCHED * costs.PASS_WITH_ROOM
            funds = min(funds, *(reading.cost for reading in found)) + costs.RIVALRY
            rivals = (reading for attempt in attempts for reading in attempt.readings(funds))
            found += islice(rivals, most - len(found))
        is_complete = len(found) < most
    found.sort(key=_preference)
    believable = [each for each in found if each.cost <= found[0].cost + costs.RIVALRY]
    return Readings(believable, is_complete, shows_patches=every[-1].most >= 0)


def _preference(reading: Reading) -> tuple[int, int, int]:
    """Of two patches that need the one action, the later is at fault."""
    return reading.cost, len(reading.faulty), -sum(piece.turn for piece in reading.faulty)


class _Attempt:
    """The search for the readings of one evidence. It is set up only if the funds reach it."""

    def __init__(self, evidence: Evidence, hand: Hand, budget: NodeBudget) -> None:
        self._evidence, self._hand, self._budget = evidence, hand, budget
        self._search: tuple[Pieces, CoverSearch] | None = None
        self._seen: set[frozenset[Piece]] = set()
        self.most = evidence.most
        self.floor: int | None = evidence.cost
        """No further reading costs less than this. None if there is no further reading."""

    def readings(self, funds: int) -> Iterator[Reading]:
        """Those within the funds, passes aside, that have not been given yet."""
        evidence = self._evidence
        if self.floor is None or self.floor > funds:
            return
        if self._search is None:
            source = Pieces(evidence, self._hand)
            self._search = source, CoverSearch(source, self._budget)
            self.most = min(self.most, _most_cost(source))
        source, search = self._search
        funds = min(funds - evidence.cost, self.most)
        for cover in search.covers(funds):
            if frozenset(cover) not in self._seen and _is_in_order(cover, source):
                self._seen.add(frozenset(cover))
                yield _reading_of(cover, source)
        floor = max(search.floor, funds + 1)
        self.floor = evidence.cost + floor if floor <= self.most else None


def _most_cost(source: Pieces) -> int:
    """The more patches the labels show by themselves, the more faults can be told among them.

    Negative if they show too few for any reading to be trusted.
    """
    kind, shown = source.evidence.kind, source.count_whole_regions()
    if kind in ("turns", "order"):
        return costs.PART_OR_OTHER_CARD * (shown + 3)
    if kind in ("rounds", "outline"):
        return costs.MOST_BY_SHAPES
    spare = shown - source.evidence.sheet.grid.bit_count() // _CELLS_PER_PATCH_SHOWN
    if spare < 0:
        return costs.FAULT - 1 if kind == "taps" else -1
    return costs.UNLIKE_ITS_CARD + _COST_PER_PATCH_SHOWN * spare


def _ranked_patches(cover: Cover, source: Pieces) -> list[tuple[int, int]]:
    """The place in the known order, and the turn, of each patch that has one."""
    patches = ((source.rank(piece.board), piece.turn) for piece in cover if piece.kind != "shade")
    return (
        sorted((rank, turn) for rank, turn in patches if rank is not None) if source.ranks else []
    )


def _is_in_order(cover: Cover, source: Pieces) -> bool:
    turns = [turn for _, turn in _ranked_patches(cover, source)]
    return turns == sorted(turns)


def _reading_of(cover: Cover, source: Pieces) -> Reading:
    drawn, shaded = [0] * (TURN_COUNT + 1), [0] * (TURN_COUNT + 1)
    for piece in cover:
        if piece.kind != "shade":
            drawn[piece.turn] = piece.board
        elif (rank := source.rank(piece.board)) is None:
            shaded[min(piece.turn, TURN_COUNT)] |= piece.board
        else:  # it goes with the patch before it
            before = (turn for at, turn in _ranked_patches(cover, source) if at <= rank)
            shaded[max(1, max(before, default=1))] |= piece.board
    quilt = Quilt(tuple(drawn[1:]), tuple(shaded[1:]), drawn[START_TURN])

    # A child who stopped early passed every later turn, for one reason.
    last = max((piece.turn for piece in cover if piece.kind != "shade"), default=0)
    passes = passed_with_room(quilt, source.hand.offers, is_order_known=not source.hand.is_team)
    cost = source.evidence.cost + sum(piece.cost for piece in cover)
    for turn in {min(turn, last + 1) for turn in passes}:
        cost += costs.PASS_WITH_ROOM + costs.EARLY_PASS * (turn <= TURN_COUNT - TURNS_PER_ROUND)
    return Reading(cost, quilt, cover, source.evidence)


def passed_with_room(
    quilt: Quilt, offers: Sequence[Offer], is_order_known: bool
) -> tuple[int, ...]:
    """Where the order within a round is not known, only a card that still fits at its end."""
    return tuple(
        turn
        for turn, offer in enumerate(offers, start=1)
        if not quilt.drawn[turn - 1]
        for end in [turn if is_order_known else turn + -turn % TURNS_PER_ROUND]
        if any(fits(quilt.grid_after(end), card.shape) for card in offer.patches)
    )
