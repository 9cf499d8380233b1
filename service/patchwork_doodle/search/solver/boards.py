"""Many bitboards at once, each a column of two words: rows 0 to 5, and rows 6 to 8."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from patchwork_doodle.rules.grid import STRIDE, Bitboard

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]
Boards = Numbers  # shaped (..., 2, number of boards)
Bitsets = NDArray[np.uint64]  # the last axis holds the words of one set

WORD_BITS = 64
LOW_BITS = 6 * STRIDE
# A cell's address is its bit in the low word, or 64 plus its bit in the high word.
ADDRESS_COUNT = 2 * WORD_BITS

_LOW = (1 << LOW_BITS) - 1
_ROW = (1 << STRIDE) - 1


def to_boards(boards: Iterable[Bitboard]) -> Boards:
    words = [(board & _LOW, board >> LOW_BITS) for board in boards]
    return np.array(words, dtype=np.int64).reshape(-1, 2).T


def to_bitboard(words: Numbers) -> Bitboard:
    return int(words[0]) | int(words[1]) << LOW_BITS


def count_cells(boards: Boards) -> NDArray[np.int8]:
    counts = np.bitwise_count(boards).view(np.int8)
    return counts[..., 0, :] + counts[..., 1, :]


def perimeter(boards: Boards) -> Numbers:
    """Half the length of the outline: the number of runs of cells, across and down."""
    across = count_cells(boards & ~(boards >> 1)).astype(np.int64)
    return across + count_cells(boards & ~_moved_up(boards))


def corners(boards: Boards) -> Boards:
    """The cells that lack a neighbour both across and down."""
    return boards & ~(boards << 1 & boards >> 1 | _moved_up(boards) & _moved_down(boards))


def by_address(boards: Boards) -> Flags:
    """A row for each board, with a flag for each address."""
    return _unpack(boards.T).reshape(-1, ADDRESS_COUNT)


def pack(flags: Flags | NDArray[np.uint8]) -> Bitsets:
    """Bitsets from rows of flags, whose length is a whole number of words."""
    return np.ascontiguousarray(np.packbits(flags, axis=-1, bitorder="little")).view("<u8")


def members(bitsets: Bitsets) -> tuple[Numbers, Numbers]:
    """Every member of some sparse bitsets: the row of its set, and its bit."""
    words = np.flatnonzero(bitsets != 0)
    bits = np.flatnonzero(_unpack(bitsets.ravel()[words]))
    rows, columns = np.divmod(words, bitsets.shape[1])
    holder = bits >> 6
    return rows[holder], columns[holder] * WORD_BITS + (bits & WORD_BITS - 1)


def members_by_row(bitsets: Bitsets) -> Numbers:
    """The size of each set. `einsum` adds up short rows several times faster than `sum`."""
    sizes: Numbers = np.einsum("ij->i", np.bitwise_count(bitsets), dtype=np.int16).astype(np.int64)
    return sizes


def _unpack(words: Numbers | Bitsets) -> Flags:
    octets = np.ascontiguousarray(words, dtype="<u8").view(np.uint8)
    return np.unpackbits(octets, bitorder="little").view(np.bool_)


def _moved_up(boards: Boards) -> Boards:
    moved = boards >> STRIDE
    moved[..., 0, :] |= (boards[..., 1, :] & _ROW) << LOW_BITS - STRIDE
    return moved


def _moved_down(boards: Boards) -> Boards:
    moved = boards << STRIDE & _LOW
    moved[..., 1, :] |= boards[..., 0, :] >> LOW_BITS - STRIDE
    return moved
