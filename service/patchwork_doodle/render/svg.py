"""Grids and patches as SVG. Colours are attributes, so a picture needs no style sheet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape

from patchwork_doodle.grading.results import Finding
from patchwork_doodle.grading.submissions import Quilt
from patchwork_doodle.locales import Language, say
from patchwork_doodle.rules.grid import (
    FULL,
    SIDE,
    STRIDE,
    Bitboard,
    board_of,
    cells_of,
    components,
    grow,
)
from patchwork_doodle.rules.options import Scoring
from patchwork_doodle.rules.scoring import Area, score_round
from patchwork_doodle.rules.shapes import Shape, dimensions

SVG_MEDIA_TYPE = "image/svg+xml"

# Paul Tol's "light" scheme, made for colour-blind readers and for black labels. Outlines and
# numbers repeat what the colours say, so a picture also survives a black and white printer.
_COLOURS = ("#77aadd", "#ee8866", "#eedd88", "#44bb99", "#ffaabb", "#99ddff", "#bbcc33")
_FADED = "#dddddd"
_UNNUMBERED = "#c4c4c4"
_INK = "#1f2430"
_FAULT = "#a50f15"
_CELL = 30
_MARGIN = 5


def draw_finding(finding: Finding, scoring: Scoring, language: Language) -> str:
    """The work as it was written."""
    grid = finding.grid or 0
    return draw_grid(
        finding.written or finding.sheet or grid,
        language,
        area=score_round(grid, scoring).area,
        faults=board_of(cell for fault in finding.violations for cell in fault.cells),
    )


def draw_grid(
    work: Quilt | Bitboard,
    language: Language,
    *,
    area: Area | None = None,
    faults: Bitboard = 0,
    spotlight: Bitboard = 0,
) -> str:
    """With a `spotlight`, only those cells have a colour."""
    grid = work.grid_after() if isinstance(work, Quilt) else work
    pieces = list(_numbered(work)) if isinstance(work, Quilt) else []
    boards = [board for _, board in pieces] or [grid]
    colours = [_FADED] * len(boards) if spotlight else _contrasting(boards)
    unnumbered = work.unnumbered if isinstance(work, Quilt) else 0
    length = SIDE * _CELL
    lines = "".join(f"M0 {at}h{length}M{at} 0v{length}" for at in range(0, length + 1, _CELL))
    parts = [
        _fill(FULL, "#fff"),
        *map(_fill, boards, colours),
        _fill(unnumbered, _UNNUMBERED),
        _fill(spotlight, _COLOURS[1]),
        f'<path d="{lines}" stroke="{_INK}" stroke-opacity=".18"/>',
        *(_outline(board, _INK, 1.5) for board in [*boards, spotlight]),
        _frame(area),
        _crosses(faults),
        _labels(pieces),
    ]
    title = say("report.picture", language, count=(grid | spotlight).bit_count())
    return _svg(SIDE, SIDE, title, parts)


def draw_shape(shape: Shape, title: str, *, box: int = 0) -> str:
    """A patch alone, in the middle of a square of `box` cells if it fits one."""
    height, width = dimensions(shape)
    rows, columns = max(height, box), max(width, box)
    shift = f"translate({(columns - width) * _CELL // 2} {(rows - height) * _CELL // 2})"
    cells = f'<path d="{_squares(shape)}" fill="{_COLOURS[0]}" stroke="{_INK}" stroke-width="2"/>'
    return _svg(rows, columns, title, [f'<g transform="{shift}">{cells}</g>'])


def draw_pieces(pieces: Sequence[Bitboard], title: str, *, faults: Bitboard = 0) -> str:
    """The pieces of one patch, each where it lies in it."""
    whole = sum(pieces)
    parts = [
        *map(_fill, pieces, _contrasting(pieces)),
        f'<path d="{_squares(whole)}" fill="none" stroke="{_INK}" stroke-opacity=".25"/>',
        *(_outline(piece, _INK, 3) for piece in pieces),
        _crosses(faults),
    ]
    return _svg(*dimensions(whole), title, parts)


def _svg(rows: int, columns: int, title: str, parts: Sequence[str]) -> str:
    width, height = columns * _CELL + 2 * _MARGIN, rows * _CELL + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="{-_MARGIN} {-_MARGIN} {width} {height}">'
        f"<title>{escape(title)}</title>{''.join(parts)}</svg>"
    )


def _numbered(sheet: Quilt) -> Iterator[tuple[str, Bitboard]]:
    """Each label and its cells. A cell that was coloured twice keeps its first label."""
    labelled = [("S", sheet.start)]
    for number, (drawn, shaded) in enumerate(zip(sheet.drawn, sheet.shaded, strict=True), start=1):
        labelled += [(str(number), drawn), *((f"{number}*", part) for part in components(shaded))]
    covered = 0
    for label, board in labelled:
        if board & ~covered:
            yield label, board & ~covered
        covered |= board


def _contrasting(boards: Sequence[Bitboard]) -> list[str]:
    """A colour for each patch: unlike its neighbours', and otherwise the least used."""
    colours: list[str] = []
    for board in boards:
        uses = Counter(colours)
        beside = {each for each, other in zip(colours, boards, strict=False) if grow(board) & other}
        colours.append(
            min((each in beside, uses[each], _COLOURS.index(each), each) for each in _COLOURS)[-1]
        )
    return colours


def _corners(board: Bitboard) -> Iterator[tuple[int, int]]:
    return ((column * _CELL, row * _CELL) for row, column in cells_of(board))


def _squares(board: Bitboard) -> str:
    return "".join(f"M{x} {y}h{_CELL}v{_CELL}h-{_CELL}z" for x, y in _corners(board))


def _fill(board: Bitboard, colour: str) -> str:
    if board == FULL:
        return f'<rect width="{SIDE * _CELL}" height="{SIDE * _CELL}" fill="{colour}"/>'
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


def _frame(area: Area | None) -> str:
    if area is None:
        return ""
    y, x, height, width = (number * _CELL for number in area)
    box = f'x="{x}" y="{y}" width="{width}" height="{height}" rx="3" fill="none"'
    return (
        f'<g class="area"><rect {box} stroke="#fff" stroke-width="8"/>'
        f'<rect {box} stroke="{_INK}" stroke-width="4.5"/></g>'
    )


def _crosses(board: Bitboard) -> str:
    if not board:
        return ""
    arm = _CELL - 8
    strokes = "".join(
        f"M{x + 4} {y + 4}l{arm} {arm}m0 -{arm}l-{arm} {arm}" for x, y in _corners(board)
    )
    crosses = f'<path d="{strokes}" stroke="{_FAULT}" stroke-width="2"/>'
    return f'<g class="fault">{crosses}{_outline(board, _FAULT, 3)}</g>'


def _labels(pieces: Sequence[tuple[str, Bitboard]]) -> str:
    texts = "".join(
        f'<text x="{x + _CELL // 2}" y="{y + _CELL // 2 + 5}">{label}</text>'
        for label, board in pieces
        for x, y in _corners(board)
    )
    font = 'font-family="sans-serif" font-size="13" text-anchor="middle"'
    halo = 'stroke="#fff" stroke-opacity=".6" stroke-width="3" paint-order="stroke"'
    return f'<g {font} {halo} fill="{_INK}">{texts}</g>' if texts else ""
