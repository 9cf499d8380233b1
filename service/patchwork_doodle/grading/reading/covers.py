"""The search for pieces that cover a sheet exactly, each turn at most once, within some funds.

It fills one zone after another, the smallest first, and in a zone the cell that the fewest pieces
can cover. Faulty patches are too many to list. Instead the search may pay for a fault and leave
cells out; when the zone is full, those cells are given to a turn that is still free.

The pieces are numbered, cheapest first, so that a set of them is one big int.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Generator, Iterator
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from patchwork_doodle.grading.reading import costs
from patchwork_doodle.grading.reading.hands import Uses, combined
from patchwork_doodle.grading.reading.pieces import Piece, Pieces
from patchwork_doodle.rules.grid import Bitboard, bit_indices, components, grow
from patchwork_doodle.search.nodes import NodeBudget

PieceSet = int
Cover = tuple[Piece, ...]

NEVER = 1_000_000

_PIECES_PER_EXTRA_NODE = 4096


class _State(NamedTuple):
    cells: Bitboard
    """Those still to cover."""
    live: PieceSet
    """The pieces that still fit."""
    spent: Uses
    turns: int = 0
    """Bit n is set if turn n has its patch."""
    left_out: tuple[Bitboard, ...] = ()
    """The cells of each faulty patch that has been paid for, and has no turn yet."""


class CoverSearch:
    """Any method may raise `OutOfNodesError`."""

    def __init__(self, source: Pieces, budget: NodeBudget) -> None:
        self._source, self._budget, self._hand = source, budget, source.hand
        self._pieces = sorted(source.right(budget), key=_order_of_trial)
        self._costs = [piece.cost for piece in self._pieces]
        self._node_cost = 1 + len(self._pieces) // _PIECES_PER_EXTRA_NODE
        self._floors: dict[_State, int] = {}
        self._reach, self._clashes = cache(self._find_reach), cache(self._find_clashes)
        self._faulty_zones: list[Bitboard] | None = None
        self._index_pieces()
        self.floor = 0
        """No cover costs less than this."""

    def _index_pieces(self) -> None:
        by_board: dict[Bitboard, PieceSet] = defaultdict(int)
        by_uses: dict[Uses, PieceSet] = defaultdict(int)
        self._by_turn_and_size: dict[int, dict[int, PieceSet]] = defaultdict(
            lambda: defaultdict(int)
        )
        for index, (_, board, turn, uses, kind) in enumerate(self._pieces):
            bit = 1 << index
            by_board[board] |= bit
            by_uses[uses] |= bit
            if kind == "patch":
                self._by_turn_and_size[turn][board.bit_count()] |= bit
        self._by_turn = {at: sum(sized.values()) for at, sized in self._by_turn_and_size.items()}
        self._covering: dict[int, PieceSet] = defaultdict(int)
        self._by_rank: dict[int | None, PieceSet] = defaultdict(int)
        # A cover of a zone has a piece that is the whole zone, or one that is at most half of it.
        self._openers = dict.fromkeys(self._source.zones, 0)
        self._zone_of = {index: zone for zone in self._openers for index in bit_indices(zone)}
        for board, pieces in by_board.items():
            for index in bit_indices(board):
                self._covering[index] |= pieces
            zone = self._zone_of[board.bit_length() - 1]
            if board == zone or 2 * board.bit_count() <= zone.bit_count():
                self._openers[zone] |= pieces
            if self._source.ranks:
                self._by_rank[self._source.rank(board)] |= pieces
        allowed = self._hand.allowed
        self._affordable = {
            spent: sum(each for uses, each in by_uses.items() if combined(spent, uses) in allowed)
            for spent in allowed
        }

    def covers(self, funds: int) -> Iterator[Cover]:
        """Every cover that costs at most so much. Once they are all given, `floor` may rise."""
        stars = self._source.starred.bit_count()
        shades = (
            uses for uses in self._affordable if set(uses) <= {"shade"} and len(uses) <= stars
        )
        spent = max(shades, key=len)
        start = _State(self._source.evidence.sheet.grid, self._affordable[spent], spent)
        if funds >= costs.FAULT and self._faulty_zones is None:
            self._find_faulty_zones(start)
        self.floor = yield from self._fill(start, funds, ())

    def _find_faulty_zones(self, start: _State) -> None:
        """Puts first the large zones that must hold a fault, so that no funds go elsewhere."""
        self._faulty_zones = [
            zone
            for zone in self._openers
            if zone.bit_count() > 2 * self._hand.largest
            if next(self._fill(start._replace(cells=zone), costs.FAULT - 1, ()), None) is None
        ]
        others = {z: each for z, each in self._openers.items() if z not in self._faulty_zones}
        self._openers = dict.fromkeys(self._faulty_zones, 0) | others

    def _fill(self, state: _State, funds: int, laid: Cover) -> Generator[Cover, None, int]:
        """Yields the covers, and returns a cost that no way to finish from here is below."""
        if not state.cells and not state.left_out:
            yield laid
            return 0
        if funds < costs.FAULT and not state.left_out:
            state = _State(*state[:3])  # only a fault asks which turns are free
        if (floor := self._floors.get(state, 0)) > funds:
            return floor
        self._budget.spend(self._node_cost)
        unfinished = state.cells | sum(state.left_out)
        zone, *later = (zone for zone in self._openers if zone & unfinished)
        rest = sum(min(self._cheapest(state.live & self._openers[z]), costs.FAULT) for z in later)
        floor = rest
        if rest <= funds:
            steps, beyond = self._steps(state, state.cells & zone, funds - rest)
            floor = beyond + rest
            for cost, piece, then in steps:
                so_far = (*laid, piece) if piece else laid
                floor = min(floor, cost + (yield from self._fill(then, funds - cost, so_far)))
        self._floors[state] = floor
        return floor

    def _steps(
        self, state: _State, cells: Bitboard, funds: int
    ) -> tuple[Iterator[tuple[int, Piece | None, _State]], int]:
        """The ways to go on in a zone within the funds, and the cost of the cheapest other way."""
        if not cells:
            board, *others = state.left_out
            options = [
                (piece.cost - costs.FAULT, piece)
                for piece in self._source.faulty(board)
                if not state.turns >> piece.turn & 1
            ]
            then = state._replace(left_out=tuple(others))
            steps = (
                (c, piece, self._lay(then, piece)) for c, piece in sorted(options) if c <= funds
            )
            return steps, min((cost for cost, _ in options if cost > funds), default=NEVER)

        within = state.live & (1 << bisect_right(self._costs, funds)) - 1
        fault = costs.FAULT if funds < costs.FAULT else NEVER
        if not state.left_out and funds < costs.FAULT and not self._has_area(cells, within):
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
        return self._cover_cell(state, at, within, funds), min(beyond, fault)

    def _cover_cell(
        self, state: _State, at: int, within: PieceSet, funds: int
    ) -> Iterator[tuple[int, Piece | None, _State]]:
        for index in bit_indices(within & self._covering[at]):
            piece = self._pieces[index]
            yield piece.cost, piece, self._lay(state, piece)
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
        if funds < costs.FAULT:
            return
        zone = self._zone_of[at]
        if zone.bit_count() > self._hand.largest + 1 or zone & ~self._source.mates(zone):
            yield costs.FAULT, None, then._replace(left_out=(*left_out, cell))
        elif not zone & ~state.cells:  # a zone as small as a card is faulty as a whole
            live = state.live & ~self._touching(zone)
            yield (
                costs.FAULT,
                None,
                _State(state.cells ^ zone, live, state.spent, state.turns, (zone,)),
            )

    def _lay(self, state: _State, piece: Piece) -> _State:
        spent = combined(state.spent, piece.uses)
        live = state.live & self._affordable[spent] & ~self._clashes(piece)
        turns = state.turns if piece.kind == "shade" else state.turns | 1 << piece.turn
        return _State(state.cells & ~piece.board, live, spent, turns, state.left_out)

    def _find_clashes(self, piece: Piece) -> PieceSet:
        """The pieces that share a cell or the turn with it, or would be out of order with it."""
        clashes = self._touching(piece.board)
        if piece.kind == "shade":
            return clashes
        if self._by_rank and (rank := self._source.rank(piece.board)) is not None:
            ranked = [(at, pieces) for at, pieces in self._by_rank.items() if at is not None]
            before = sum(pieces for at, pieces in ranked if at < rank)
            after = sum(pieces for at, pieces in ranked if at > rank)
            for turn, pieces in self._by_turn.items():
                clashes |= pieces & (before if turn > piece.turn else after)
        return clashes | self._by_turn.get(piece.turn, 0)

    def _touching(self, board: Bitboard) -> PieceSet:
        return reduce(or_, map(self._covering.__getitem__, bit_indices(board)))

    def _find_reach(self, board: Bitboard) -> Bitboard:
        """The cells that may join a faulty patch that has these."""
        zone = self._zone_of[board.bit_length() - 1]
        reach, largest = zone & self._source.mates(board), self._hand.largest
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

    def _cheapest(self, pieces: PieceSet) -> int:
        return self._costs[(pieces & -pieces).bit_length() - 1] if pieces else NEVER

    def _has_area(self, cells: Bitboard, pieces: PieceSet) -> bool:
        """Whether the sizes of some of the pieces add up to the cells, and to each part of them."""
        if cells.bit_count() <= 2 * self._hand.largest:
            return True
        sums = 0b111 if ("shade",) in self._affordable else 1  # bit n: n cells can be covered
        for sized in self._by_turn_and_size.values():
            before = sums
            for size, of_size in sized.items():
                if pieces & of_size:
                    sums |= before << size
        return all(sums >> part.bit_count() & 1 for part in (cells, *components(cells)))


def _order_of_trial(piece: Piece) -> tuple[int, int, int]:
    """Actions and small pieces are kept for where nothing else fits."""
    return piece.cost, len(piece.uses), -piece.board.bit_count()
