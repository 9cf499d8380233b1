"""Grids and patches as SVG. Colours are attributes, so a picture needs no style sheet."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from patchwork_doodle.locales import Language, say
from patchwork_doodle.locales.controls import printable
from patchwork_doodle.rules.cuts import Cut
from patchwork_doodle.rules.grid import SIDE, STRIDE, Bitboard, cells_of, first_cell, grow
from patchwork_doodle.rules.scoring import Area
from patchwork_doodle.rules.shapes import Shape, dimensions

SVG_MEDIA_TYPE = "image/svg+xml"

# Paul Tol's "light" scheme, made for colour-blind readers and for black labels. Outlines repeat
# what the colours say, so a picture also survives a black and white printer.
COLOURS = ("#77aadd", "#ee8866", "#eedd88", "#44bb99", "#ffaabb", "#99ddff", "#bbcc33")
GREY = "#d4d4d4"
_VEIL = "#ffffff80"
_INK = "#1f2430"
_FAULT = "#a50f15"
_CELL = 30
_MARGIN = 5
_SMALL = 0.5  # the scale of a patch beside a sentence


class DrawnPiece(NamedTuple):
    """Cells that are drawn with one colour and one outline."""

    cells: Bitboard
    colour: str
    labels: tuple[tuple[str, Bitboard], ...] = ()
    """Each text, and the cells that it is written in."""


def draw_grid(
    pieces: Sequence[DrawnPiece],
    language: Language,
    *,
    area: Area | None = None,
    target: Area | None = None,
    faded: Bitboard = 0,
    faults: Bitboard = 0,
    badges: Mapping[int, Bitboard] | None = None,
) -> str:
    """`area` gets a thick frame and `target` a dashed one. `badges` puts a turn on its patch."""
    length = SIDE * _CELL
    lines = "".join(f"M0 {at}h{length}M{at} 0v{length}" for at in range(0, length + 1, _CELL))
    parts = [
        f'<rect width="{length}" height="{length}" fill="#fff"/>',
        *(_fill(piece.cells, piece.colour) for piece in pieces),
        f'<path d="{lines}" stroke="{_INK}" stroke-opacity=".3"/>',
        *(_outline(piece.cells, _INK, 1.5) for piece in pieces),
        _fill(faded, _VEIL),
        _frame(area, "area"),
        _frame(target, "target", 'stroke-dasharray="10 8"'),
        _crosses(faults),
        _labels(pieces),
        *(_badge(turn, patch) for turn, patch in (badges or {}).items() if patch),
    ]
    title = say("report.picture", language, count=sum(piece.cells.bit_count() for piece in pieces))
    return _svg(SIDE, SIDE, title, parts)


def draw_highlight(
    grid: Bitboard,
    cells: Bitboard,
    language: Language,
    *,
    area: Area | None = None,
    target: Area | None = None,
) -> str:
    """A grey grid in which only `cells` have a colour."""
    pieces = [DrawnPiece(grid & ~cells, GREY), DrawnPiece(cells, COLOURS[1])]
    return draw_grid(pieces, language, area=area, target=target)


def draw_shape(shape: Shape, title: str, *, box: int = 0) -> str:
    """A patch alone, in the middle of a square of `box` cells if it fits one."""
    height, width = dimensions(shape)
    rows, columns = max(height, box), max(width, box)
    shift = f"translate({(columns - width) * _CELL // 2} {(rows - height) * _CELL // 2})"
    cells = f'<path d="{_squares(shape)}" fill="{COLOURS[0]}" stroke="{_INK}" stroke-width="2"/>'
    return _svg(rows, columns, title, [f'<g transform="{shift}">{cells}</g>'])


def draw_pieces(
    pieces: Sequence[DrawnPiece],
    title: str,
    *,
    faults: Bitboard = 0,
    cut: Cut | None = None,
    is_small: bool = False,
) -> str:
    """The pieces of one patch, each where it lies in the patch. A `cut` is a dashed line."""
    whole = sum(piece.cells for piece in pieces)
    parts = [
        *(_fill(piece.cells, piece.colour) for piece in pieces),
        f'<path d="{_squares(whole)}" fill="none" stroke="{_INK}" stroke-opacity=".5"/>',
        *(_outline(piece.cells, _INK, 3) for piece in pieces),
        _crosses(faults),
        _cut_line(cut, whole) if cut else "",
    ]
    return _svg(*dimensions(whole), title, parts, _SMALL if is_small else 1)


def contrasting_colours(boards: Sequence[Bitboard]) -> list[str]:
    """A colour for each patch: unlike its neighbours', and otherwise the least used."""
    colours: list[str] = []
    for board in boards:
        uses = Counter(colours)
        beside = {each for each, other in zip(colours, boards, strict=False) if grow(board) & other}
        colours.append(
            min((each in beside, uses[each], COLOURS.index(each), each) for each in COLOURS)[-1]
        )
    return colours


def _svg(rows: int, columns: int, title: str, parts: Sequence[str], scale: float = 1) -> str:
    width, height = columns * _CELL + 2 * _MARGIN, rows * _CELL + 2 * _MARGIN
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" role="img" '
        f'width="{width * scale:g}" height="{height * scale:g}" '
        f'viewBox="{-_MARGIN} {-_MARGIN} {width} {height}">'
        f"<title>{escape(title)}</title>{''.join(parts)}</svg>"
    )


def _corners(board: Bitboard) -> Iterator[tuple[int, int]]:
    return ((column * _CELL, row * _CELL) for row, column in cells_of(board))


def _squares(board: Bitboard) -> str:
    return "".join(f"M{x} {y}h{_CELL}v{_CELL}h-{_CELL}z" for x, y in _corners(board))


def _fill(board: Bitboard, colour: str) -> str:
    return f'<path d="{_squares(board)}" fill="{colour}"/>' if board else ""


def _outline(board: Bitboard, colour: str, width: float) -> str:
    if not board:
        return ""
    edges = [
        *(f"M{x} {y}h{_CELL}" for x, y in _corners(board & ~(board << STRIDE))),
        *(f"M{x} {y + _CELL}h{_CELL}" for x, y in _corners(board & ~(board >> STRIDE))),
        *(f"M{x} {y}v{_CELL}" for x, y in _corners(board & ~(board << 1))),
        *(f"M{x + _CELL} {y}v{_CELL}" for x, y in _corners(board & ~(board >> 1))),
    ]
    stroke = f'stroke="{colour}" stroke-width="{width}" stroke-linecap="square"'
    return f'<path d="{"".join(edges)}" {stroke}/>'


def _frame(area: Area | None, name: str, dashes: str = "") -> str:
    if area is None:
        return ""
    y, x, height, width = (number * _CELL for number in area)
    box = f'x="{x}" y="{y}" width="{width}" height="{height}" rx="3" fill="none"'
    return (
        f'<g class="{name}"><rect {box} stroke="#fff" stroke-width="10"/>'
        f'<rect {box} stroke="{_INK}" stroke-width="5.5" {dashes}/></g>'
    )


def _cut_line(cut: Cut, shape: Shape) -> str:
    height, width = dimensions(shape)
    first, last = cut.span or (0, (width if cut.axis == "horizontal" else height) - 1)
    across, start, end = (cut.after + 1) * _CELL, first * _CELL, (last + 1) * _CELL
    line = f"M{start} {across}H{end}" if cut.axis == "horizontal" else f"M{across} {start}V{end}"
    stroke = f'stroke="{_FAULT}" stroke-width="4" stroke-dasharray="6 4"'
    return f'<path class="cut" d="{line}" {stroke}/>'


def _crosses(board: Bitboard) -> str:
    if not board:
        return ""
    arm = _CELL - 8
    strokes = "".join(
        f"M{x + 4} {y + 4}l{arm} {arm}m0 -{arm}l-{arm} {arm}" for x, y in _corners(board)
    )
    halo = f'<path d="{strokes}" stroke="#fff" stroke-width="4.5"/>'
    crosses = f'<path d="{strokes}" stroke="{_FAULT}" stroke-width="2"/>'
    return f'<g class="fault">{halo}{crosses}{_outline(board, _FAULT, 3)}</g>'


def _labels(pieces: Sequence[DrawnPiece]) -> str:
    texts = "".join(
        f'<text x="{x + _CELL // 2}" y="{y + _CELL // 2 + 5}">{escape(printable(label))}</text>'
        for piece in pieces
        for label, cells in piece.labels
        for x, y in _corners(cells)
    )
    font = 'font-family="sans-serif" font-size="13" text-anchor="middle"'
    halo = 'stroke="#fff" stroke-opacity=".6" stroke-width="3" paint-order="stroke"'
    return f'<g {font} {halo} fill="{_INK}">{texts}</g>' if texts else ""


def _badge(turn: int, patch: Bitboard) -> str:
    y, x = (index * _CELL + _CELL // 2 for index in first_cell(patch))
    font = 'font-family="sans-serif" font-size="14" font-weight="bold" text-anchor="middle"'
    return (
        f'<g class="badge"><circle cx="{x}" cy="{y}" r="13" fill="{_INK}" stroke="#fff"/>'
        f'<text x="{x}" y="{y + 5}" {font} fill="#fff">{turn}</text></g>'
    )
