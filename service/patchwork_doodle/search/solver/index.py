"""Indexes the moves for one goal as bitsets, so that a few lookups find those that still fit."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from patchwork_doodle.rules.grid import SIDE, STRIDE, Bitboard
from patchwork_doodle.search.solver.boards import (
    ADDRESS_COUNT,
    LOW_BITS,
    WORD_BITS,
    Bitsets,
    Boards,
    Flags,
    Numbers,
    members_by_row,
    pack,
)
from patchwork_doodle.search.solver.position import Position, State

# Boards and hands are looked up six bits at a time.
_CHUNK = 6
_CHUNK_BITS = (1 << np.arange(_CHUNK, dtype=np.uint8))[:, None]
_WORDS, _SHIFTS = np.divmod(np.arange(0, SIDE * STRIDE, _CHUNK), LOW_BITS)
_ADDRESSES = (_WORDS * WORD_BITS + _SHIFTS)[:, None] + np.arange(_CHUNK)
_LIMITS = np.array([*range(7), 127], dtype=np.int8)[:, None]  # the last stands for any larger one
_PADDING = -1


class Goal(NamedTuple):
    """The white cells to have coloured by the end of each round, and how many to colour in all.

    With no `cell_count`, only the needs matter.
    """

    needs: tuple[Bitboard, ...]
    cell_count: int | None = None


class MoveIndex:
    """A bit for each move. Each kind of slot starts a new word, and all cut pieces come last.

    `columns` gives each bit's place in the table. `choices` has a row for each address, with the
    moves that cover it, and then a row for each of the `kinds`, with its moves.
    """

    def __init__(self, position: Position, start: State, goal: Goal) -> None:
        table = position.table
        useful, losses = _useful_moves(position, start, goal)
        self.kinds = np.flatnonzero(np.bincount(table.slot[useful]))
        kind_of = np.searchsorted(self.kinds, table.slot[useful])
        self.twins = np.zeros(len(self.kinds), dtype=np.int64)
        self.twins[kind_of] = table.twins[useful]

        groups = np.where(table.cuts[useful] > 0, len(self.kinds), kind_of)
        self.columns, starts = _align(useful, groups, len(self.kinds))
        self._first_words, self.whole_words = starts[:-1], int(starts[-1])
        self.word_count = len(self.columns) // WORD_BITS
        if not len(useful):
            return

        everything = pack(self.columns != _PADDING)
        chunks = _chunks(table.boards.take(self.columns, axis=1)).astype(np.uint8)
        covering = pack(np.bitwise_and(chunks[:, None, :], _CHUNK_BITS, dtype=np.uint8))
        by_kind = pack(table.slot[self.columns] == self.kinds.astype(np.int8)[:, None])
        self.choices = np.zeros((ADDRESS_COUNT + len(self.kinds), self.word_count), np.uint64)
        self.choices[_ADDRESSES], self.choices[ADDRESS_COUNT:] = covering, by_kind
        self._off_cells = _outside_any(everything, covering)
        self._off_kinds = _outside_any(everything, _in_chunks(by_kind))
        self._losing_at_most = [pack(loss[self.columns] <= _LIMITS) for loss in losses]
        self._costing_at_most = [
            pack(cost[self.columns] <= _LIMITS[: uses + 1])
            for cost, uses in ((table.cuts, start.cuts), (table.neighbours, start.neighbours))
        ]

    def open_moves(self, white: Boards, holds: Flags, spares: Numbers, uses: Numbers) -> Bitsets:
        """For each state, the moves of its hand that fit, and that it can afford."""
        lacks = (_in_chunks(~holds.T) * _CHUNK_BITS).sum(axis=1, dtype=np.int64)
        lookups = [
            *zip(self._off_cells, _chunks(~white), strict=True),
            *zip(self._off_kinds, lacks, strict=True),
            *zip(self._losing_at_most, spares, strict=True),
            *(pair for pair in zip(self._costing_at_most, uses, strict=True) if len(pair[0]) > 1),
        ]
        bitsets, keys = lookups.pop()
        moves: Bitsets = bitsets.take(keys, axis=0, mode="clip")
        for bitsets, keys in lookups:
            moves &= bitsets.take(keys, axis=0, mode="clip")
        return moves

    def count_by_kind(self, moves: Bitsets) -> Numbers:
        """For each set of moves, how many whole cards of each kind it holds."""
        counts = np.bitwise_count(moves[:, : self.whole_words])
        return np.add.reduceat(counts, self._first_words, axis=1, dtype=np.int16).astype(np.int64)

    def count_covering(self, moves: Bitsets, rows: Numbers, addresses: Numbers) -> Numbers:
        """For each pair of a set of moves and a cell, how many of its whole cards cover it."""
        whole = slice(self.whole_words)
        covering = moves[:, whole].take(rows, axis=0)
        covering &= self.choices[:, whole].take(addresses, axis=0)
        return members_by_row(covering)


def _useful_moves(
    position: Position, start: State, goal: Goal
) -> tuple[Numbers, list[NDArray[np.int8]]]:
    """The table's columns worth trying, and the cells that each move wastes of `Slack.spares`."""
    table = position.table
    useful = table.playable(*start)
    areas = position.hands.areas(np.array([start.hand]), np.array([start.neighbours]))
    losses = []
    for end, need in enumerate(goal.needs):
        inside, in_time = table.overlap(need), table.round <= end
        losses.append((table.slot_size - inside) * in_time)
        useful &= losses[-1] <= int(areas[end, 0]) - need.bit_count()
        useful &= in_time | (inside == 0)
    if goal.cell_count is None:
        useful &= inside > 0
    return np.flatnonzero(useful), [*losses, table.slot_size - table.size]


def _align(columns: Numbers, groups: Numbers, last_group: int) -> tuple[Numbers, Numbers]:
    """The columns, padded so that each group starts a word, and the word that each one starts."""
    counts = np.bincount(groups, minlength=last_group + 1)
    words = -(-counts // WORD_BITS)
    words[:-1] = np.maximum(words[:-1], 1)  # a card may fit only when it is cut
    starts = np.cumsum(words) - words
    shifts = starts * WORD_BITS - (np.cumsum(counts) - counts)
    padded = np.full(words.sum() * WORD_BITS, _PADDING)
    padded[np.arange(len(columns)) + shifts[groups]] = columns
    return padded, starts


def _chunks(boards: Boards) -> Numbers:
    chunks = boards[_WORDS]
    chunks >>= _SHIFTS[:, None]
    chunks &= (1 << _CHUNK) - 1
    return chunks


def _in_chunks(rows: NDArray[Any]) -> NDArray[Any]:
    """The rows in groups of six, the last one filled up with zeros."""
    padded = np.zeros((-(-len(rows) // _CHUNK) * _CHUNK, rows.shape[1]), dtype=rows.dtype)
    padded[: len(rows)] = rows
    return padded.reshape(-1, _CHUNK, rows.shape[1])


def _outside_any(everything: Bitsets, chunks: Bitsets) -> Bitsets:
    """A lookup table: for each six sets, and each subset of the six, the moves in none of them."""
    lookup = np.empty((len(chunks), 1 << _CHUNK, len(everything)), dtype=np.uint64)
    lookup[:, 0] = everything
    for bit in range(_CHUNK):
        lookup[:, 1 << bit : 2 << bit] = lookup[:, : 1 << bit] & ~chunks[:, bit, None]
    return lookup
