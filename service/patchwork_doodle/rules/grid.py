"""The 9×9 grid as a bitboard: cell (row, column) is bit `row * STRIDE + column` of an int."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Self

from patchwork_doodle.rules.faults import MalformedInputError
from patchwork_doodle.rules.options import require_list

Bitboard = int
Cell = tuple[int, int]
GridRows = Sequence[str | Sequence[int]]

SIDE = 9
CELL_COUNT = SIDE * SIDE
# A tenth, always white column keeps a shift from carrying one row's end into the next row.
STRIDE = SIDE + 1
TOP_ROW = (1 << SIDE) - 1
LEFT_COLUMN = sum(1 << row * STRIDE for row in range(SIDE))
FULL = TOP_ROW * LEFT_COLUMN

WHITE_SYMBOLS = ".0"
COLOURED_SYMBOLS = "#1xX"

_ROW_TEXTS = [
    "".join("#" if bits >> column & 1 else "." for column in range(SIDE))
    for bits in range(TOP_ROW + 1)
]
_ROW_BITS = {text: bits for bits, text in enumerate(_ROW_TEXTS)}
_ROW_BITS_OF_NUMBERS = {tuple(symbol == "#" for symbol in text): b for text, b in _ROW_BITS.items()}
_USUAL_SYMBOLS = str.maketrans(
    dict.fromkeys(WHITE_SYMBOLS, ".") | dict.fromkeys(COLOURED_SYMBOLS, "#")
)
_ROW_SHIFTS = tuple(range(0, SIDE * STRIDE, STRIDE))


class Grid(int):
    """The coloured cells of a grid. It is a bitboard, so it goes wherever one is taken."""

    __slots__ = ()

    @classmethod
    def parse(cls, rows: GridRows) -> Self:
        """Read nine rows, each a string such as `"##......."` or nine booleans or numbers."""
        return cls(parse_grid(rows))

    @property
    def rows(self) -> list[str]:
        return rows_of(self)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return cells_of(self)

    def __repr__(self) -> str:
        return f"Grid.parse({self.rows})"

    def __str__(self) -> str:
        return "\n".join(self.rows)


def is_on_grid(cell: Cell) -> bool:
    return 0 <= cell[0] < SIDE and 0 <= cell[1] < SIDE


def board_of(cells: Iterable[Cell]) -> Bitboard:
    """Those of the cells that lie on the grid."""
    board = 0
    for row, column in cells:
        if 0 <= row < SIDE and 0 <= column < SIDE:
            board |= 1 << row * STRIDE + column
    return board


def bit_indices(board: Bitboard) -> Iterator[int]:
    while board:
        lowest = board & -board
        yield lowest.bit_length() - 1
        board ^= lowest


def cells_of(board: Bitboard) -> tuple[Cell, ...]:
    """The cells in reading order."""
    return tuple(divmod(index, STRIDE) for index in bit_indices(board))


def first_cell(board: Bitboard) -> Cell:
    return divmod((board & -board).bit_length() - 1, STRIDE)


def rows_of(board: Bitboard) -> list[str]:
    return [_ROW_TEXTS[board >> shift & TOP_ROW] for shift in _ROW_SHIFTS]


def count_empty(board: Bitboard) -> int:
    return CELL_COUNT - board.bit_count()


def rectangle(row: int, column: int, height: int, width: int) -> Bitboard:
    left_edge = LEFT_COLUMN & (1 << height * STRIDE) - 1
    return left_edge * ((1 << width) - 1) << row * STRIDE + column


def grow(board: Bitboard) -> Bitboard:
    """The cells, and those that share an edge with one of them."""
    return (board | board << 1 | board >> 1 | board << STRIDE | board >> STRIDE) & FULL


def components(board: Bitboard) -> list[Bitboard]:
    """The edge-connected groups of cells, in reading order."""
    groups = []
    while board:
        group = board & -board
        while (grown := grow(group) & board) != group:
            group = grown
        groups.append(group)
        board ^= group
    return groups


def parse_cells(cells: object) -> tuple[Cell, ...]:
    pairs = require_list(cells, "cells")
    for index, cell in enumerate(pairs):
        is_pair = isinstance(cell, list | tuple) and len(cell) == 2
        if not is_pair or not all(isinstance(number, int) for number in cell):
            raise MalformedInputError("A cell is two whole numbers: a row and a column.", index)
    return tuple(map(tuple, pairs))


def parse_grid(rows: object) -> Bitboard:
    if not isinstance(rows, list | tuple):
        raise MalformedInputError(f"A grid is a list of {SIDE} rows.")
    if len(rows) != SIDE:
        raise MalformedInputError(f"A grid has {SIDE} rows, and this one has {len(rows)}.")
    board = 0
    for index, row in enumerate(rows):
        bits = _ROW_BITS.get(row) if type(row) is str else _plain_numbers(row)
        board |= (parse_row(row, index) if bits is None else bits) << index * STRIDE
    return board


def parse_each_grid(
    grids: Iterable[Any], parse: Callable[[Any], Bitboard] = parse_grid
) -> list[Bitboard]:
    """An error's path starts with the index of its grid."""
    boards = []
    for index, grid in enumerate(grids):
        try:
            boards.append(parse(grid))
        except MalformedInputError as error:
            raise MalformedInputError(error.detail, index, *error.path) from None
    return boards


def _plain_numbers(row: object) -> int | None:
    """The quick way through for a row of booleans, or of 0 and 1."""
    try:
        return _ROW_BITS_OF_NUMBERS.get(tuple(row)) if type(row) is list else None
    except TypeError:
        return None


def parse_row(row: object, index: int) -> int:
    if not isinstance(row, str | list | tuple):
        raise MalformedInputError(f"A row is a string or a list of {SIDE} cells.", index)
    if len(row) != SIDE:
        raise MalformedInputError(f"A row has {SIDE} cells, and this one has {len(row)}.", index)
    if isinstance(row, str):
        if (bits := _ROW_BITS.get(row.translate(_USUAL_SYMBOLS))) is None:
            stray = row.lstrip(WHITE_SYMBOLS + COLOURED_SYMBOLS)[0]
            raise MalformedInputError(
                f"{stray!r} is not a cell: use . or 0 for white, and #, 1, x or X for coloured.",
                index,
            )
        return bits
    bits = 0
    for column, value in enumerate(row):
        is_whole = isinstance(value, int) or (isinstance(value, float) and value.is_integer())
        if not is_whole or value < 0:
            raise MalformedInputError(
                "A cell is a boolean or a whole number from 0.", index, column
            )
        if value:
            bits |= 1 << column
    return bits
