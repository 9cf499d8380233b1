"""Searches for covers: sets of candidates that use each cell once, and each turn at most once.

It looks only for covers within a cost limit. It fills one zone after another, the smallest first,
and in a zone the cell that the fewest candidates can cover.

Faulty patches are too many to list. Instead the search may add the cost of a fault and leave cells
out. When the zone is full, those cells are given to a turn that is still free.

The candidates are numbered, cheapest first, so that a set of them is one big int.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Generator, Iterator
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from patchwork_doodle.grading.reading import costs
from patchwork_doodle.grading.reading.candidates import Candidate, CandidateSource
from patchwork_doodle.grading.reading.turn_shapes import Uses, combined
from patchwork_doodle.rules.grid import Bitboard, bit_indices, components, grow
from patchwork_doodle.search.nodes import NodeBudget

CandidateSet = int
Cover = tuple[Candidate, ...]

NEVER = 1_000_000

_CANDIDATES_PER_EXTRA_NODE = 4096


class _State(NamedTuple):
    cells: Bitboard
    """Those still to cover."""
    live: CandidateSet
    """The candidates that still fit."""
    spent: Uses
    turns: int = 0
    """Bit n is set if turn n has its patch."""
    left_out: tuple[Bitboard, ...] = ()
    """The cells of each faulty patch that has been paid for, and has no turn yet."""


class CoverSearch:
    """Any method may raise `OutOfNodesError`."""

    def __init__(self, source: CandidateSource, budget: NodeBudget) -> None:
        self._source, self._budget, self._turn_shapes = source, budget, source.turn_shapes
        self._candidates = sorted(source.right(budget), key=_order_of_trial)
        self._costs = [candidate.cost for candidate in self._candidates]
        self._node_cost = 1 + len(self._candidates) // _CANDIDATES_PER_EXTRA_NODE
        self._floors: dict[_State, int] = {}
        self._reach, self._clashes = cache(self._find_reach), cache(self._find_clashes)
        self._faulty_zones: list[Bitboard] | None = None
        self._index_candidates()
        self.floor = 0
        """No cover costs less than this."""

    def _index_candidates(self) -> None:
        by_board: dict[Bitboard, CandidateSet] = defaultdict(int)
        by_uses: dict[Uses, CandidateSet] = defaultdict(int)
        self._by_turn_and_size: dict[int, dict[int, CandidateSet]] = defaultdict(
            lambda: defaultdict(int)
        )
        for index, (_, board, turn, uses, kind) in enumerate(self._candidates):
            bit = 1 << index
            by_board[board] |= bit
            by_uses[uses] |= bit
            if kind == "patch":
                self._by_turn_and_size[turn][board.bit_count()] |= bit
        self._by_turn = {at: sum(sized.values()) for at, sized in self._by_turn_and_size.items()}
        self._covering: dict[int, CandidateSet] = defaultdict(int)
        self._by_rank: dict[int | None, CandidateSet] = defaultdict(int)
        # A zone's openers are the candidates that are all of it, or at most half of it.
        # Every cover of the zone has one, so the cheapest opener is a lower bound on its cost.
        self._openers = dict.fromkeys(self._source.zones, 0)
        self._zone_of = {index: zone for zone in self._openers for index in bit_indices(zone)}
        for board, candidates in by_board.items():
            for index in bit_indices(board):
                self._covering[index] |= candidates
            zone = self._zone_of[board.bit_length() - 1]
            if board == zone or 2 * board.bit_count() <= zone.bit_count():
                self._openers[zone] |= candidates
            if self._source.ranks:
                self._by_rank[self._source.rank(board)] |= candidates
        allowed = self._turn_shapes.allowed
        self._affordable = {
            spent: sum(each for uses, each in by_uses.items() if combined(spent, uses) in allowed)
            for spent in allowed
        }

    def covers(self, cost_limit: int) -> Iterator[Cover]:
        """Yields every cover within the limit, then updates `floor`."""
        stars = self._source.starred.bit_count()
        shades = (
            uses for uses in self._affordable if set(uses) <= {"shade"} and len(uses) <= stars
        )
        spent = max(shades, key=len)
        start = _State(self._source.evidence.sheet.grid, self._affordable[spent], spent)
        if cost_limit >= costs.FAULT and self._faulty_zones is None:
            self._find_faulty_zones(start)
        self.floor = yield from self._fill(start, cost_limit, ())

    def _find_faulty_zones(self, start: _State) -> None:
        """Moves to the front the large zones that must hold a fault, which prunes the search."""
        self._faulty_zones = [
            zone
            for zone in self._openers
            if zone.bit_count() > 2 * self._turn_shapes.largest
            if next(self._fill(start._replace(cells=zone), costs.FAULT - 1, ()), None) is None
        ]
        others = {z: each for z, each in self._openers.items() if z not in self._faulty_zones}
        self._openers = dict.fromkeys(self._faulty_zones, 0) | others

    def _fill(self, state: _State, cost_limit: int, laid: Cover) -> Generator[Cover, None, int]:
        """Yields the covers, and returns a lower bound on the cost of finishing from here."""
        if not state.cells and not state.left_out:
            yield laid
            return 0
        if cost_limit < costs.FAULT and not state.left_out:
            state = _State(*state[:3])  # only a fault asks which turns are free
        if (floor := self._floors.get(state, 0)) > cost_limit:
            return floor
        self._budget.spend(self._node_cost)
        unfinished = state.cells | sum(state.left_out)
        zone, *later = (zone for zone in self._openers if zone & unfinished)
        rest = sum(min(self._cheapest(state.live & self._openers[z]), costs.FAULT) for z in later)
        floor = rest
        if rest <= cost_limit:
            steps, beyond = self._steps(state, state.cells & zone, cost_limit - rest)
            floor = beyond + rest
            for cost, candidate, then in steps:
                so_far = (*laid, candidate) if candidate else laid
                floor = min(floor, cost + (yield from self._fill(then, cost_limit - cost, so_far)))
        self._floors[state] = floor
        return floor

    def _steps(
        self, state: _State, cells: Bitboard, cost_limit: int
    ) -> tuple[Iterator[tuple[int, Candidate | None, _State]], int]:
        """The next steps in a zone within the limit, and the lowest cost above the limit."""
        if not cells:
            board, *others = state.left_out
            options = [
                (candidate.cost - costs.FAULT, candidate)
                for candidate in self._source.faulty(board)
                if not state.turns >> candidate.turn & 1
            ]
            then = state._replace(left_out=tuple(others))
            steps = (
                (c, candidate, self._lay(then, candidate))
                for c, candidate in sorted(options)
                if c <= cost_limit
            )
            return steps, min((cost for cost, _ in options if cost > cost_limit), default=NEVER)

        within = state.live & (1 << bisect_right(self._costs, cost_limit)) - 1
        fault = costs.FAULT if cost_limit < costs.FAULT else NEVER
        if not state.left_out and cost_limit < costs.FAULT and not self._has_area(cells, within):
            return iter(()), min(self._cheapest(state.live ^ within), fault)
        optional = 0
        for board in state.left_out:
            optional |= self._reach(board)
        covering = self._covering
        at = min(
            bit_indices(cells & ~optional or cells),
            key=lambda at: (within & covering[at]).bit_count(),
        )
        beyond = self._cheapest((state.live ^ within) & covering[at])
        return self._cover_cell(state, at, within, cost_limit), min(beyond, fault)

    def _cover_cell(
        self, state: _State, at: int, within: CandidateSet, cost_limit: int
    ) -> Iterator[tuple[int, Candidate | None, _State]]:
        for index in bit_indices(within & self._covering[at]):
            candidate = self._candidates[index]
            yield candidate.cost, candidate, self._lay(state, candidate)
        cell, left_out = 1 << at, state.left_out
        if cell & self._source.starred:
            return
        then = _State(
            state.cells ^ cell, state.live & ~self._covering[at], state.spent, state.turns
        )
        for index, board in enumerate(left_out):
            if cell & self._reach(board):
                joined = (*left_out[:index], board | cell, *left_out[index + 1 :])
                yield 0, None, then._replace(left_out=joined)
        if cost_limit < costs.FAULT:
            return
        zone = self._zone_of[at]
        is_small = zone.bit_count() <= self._turn_shapes.largest + 1
        if not is_small or zone & ~self._source.mates(zone) or len(components(zone)) > 1:
            yield costs.FAULT, None, then._replace(left_out=(*left_out, cell))
        elif not zone & ~state.cells and not self._is_plainly_right(zone, state.live):
            # A region as small as a card is faulty as a whole.
            live = state.live & ~self._touching(zone)
            then = _State(state.cells ^ zone, live, state.spent, state.turns, (zone,))
            yield costs.FAULT, None, then

    def _is_plainly_right(self, zone: Bitboard, live: CandidateSet) -> bool:
        """Whether the zone is exactly a card that no other cells could as well be."""
        free = live & (1 << bisect_right(self._costs, 0)) - 1
        inside = free & self._touching(zone)
        return not self._by_rank and any(
            candidate.board == zone and not (free ^ inside) & self._by_turn.get(candidate.turn, 0)
            for candidate in map(self._candidates.__getitem__, bit_indices(inside))
        )

    def _lay(self, state: _State, candidate: Candidate) -> _State:
        spent = combined(state.spent, candidate.uses)
        live = state.live & self._affordable[spent] & ~self._clashes(candidate)
        turns = state.turns if candidate.kind == "shade" else state.turns | 1 << candidate.turn
        return _State(state.cells & ~candidate.board, live, spent, turns, state.left_out)

    def _find_clashes(self, candidate: Candidate) -> CandidateSet:
        """The candidates that share a cell or its turn, or would be out of order with it."""
        clashes = self._touching(candidate.board)
        if candidate.kind == "shade":
            return clashes
        if self._by_rank and (rank := self._source.rank(candidate.board)) is not None:
            ranked = [
                (at, candidates) for at, candidates in self._by_rank.items() if at is not None
            ]
            before = sum(candidates for at, candidates in ranked if at < rank)
            after = sum(candidates for at, candidates in ranked if at > rank)
            for turn, candidates in self._by_turn.items():
                clashes |= candidates & (before if turn > candidate.turn else after)
        return clashes | self._by_turn.get(candidate.turn, 0)

    def _touching(self, board: Bitboard) -> CandidateSet:
        return reduce(or_, map(self._covering.__getitem__, bit_indices(board)))

    def _find_reach(self, board: Bitboard) -> Bitboard:
        """The cells that may join a faulty patch that has these."""
        zone = self._zone_of[board.bit_length() - 1]
        reach, largest = zone & self._source.mates(board), self._turn_shapes.largest
        if zone.bit_count() <= largest + 2:
            return reach
        if board.bit_count() > largest:
            return 0
        for index in bit_indices(board):
            near = 1 << index
            for _ in range(largest - 1):
                near = grow(near) & zone
            reach &= near
        return reach

    def _cheapest(self, candidates: CandidateSet) -> int:
        return self._costs[(candidates & -candidates).bit_length() - 1] if candidates else NEVER

    def _has_area(self, cells: Bitboard, candidates: CandidateSet) -> bool:
        """Whether the candidates' sizes can add up to the cells, and to each connected part."""
        if cells.bit_count() <= 2 * self._turn_shapes.largest:
            return True
        sums = 0b111 if ("shade",) in self._affordable else 1  # bit n: n cells can be covered
        for sized in self._by_turn_and_size.values():
            before = sums
            for size, of_size in sized.items():
                if candidates & of_size:
                    sums |= before << size
        return all(sums >> part.bit_count() & 1 for part in (cells, *components(cells)))


def _order_of_trial(candidate: Candidate) -> tuple[int, int, int]:
    """Cheapest first. Actions and small patches are tried only when nothing else fits."""
    return candidate.cost, len(candidate.uses), -candidate.board.bit_count()
