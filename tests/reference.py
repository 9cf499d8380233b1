"""The rules read literally, on sets of cells: slow, and independent of the bitboards."""

from itertools import product

SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))


def cells(text_or_rows):
    rows = text_or_rows.split("/") if isinstance(text_or_rows, str) else text_or_rows
    return {(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"}


def trimmed(shape):
    top, left = min(r for r, _ in shape), min(c for _, c in shape)
    return frozenset((r - top, c - left) for r, c in shape)


def text(shape):
    shape = trimmed(shape)
    height, width = (max(cell[axis] for cell in shape) + 1 for axis in (0, 1))
    return "/".join("".join(".#"[(r, c) in shape] for c in range(width)) for r in range(height))


def symmetries(rows):
    for _ in range(4):
        rows = ["".join(line) for line in zip(*reversed(rows), strict=True)]
        yield rows
        yield [row[::-1] for row in rows]


def score(rows, scoring):
    """The score, and its area as (row, column, height, width)."""
    best = ((0, 0, 0, 0, 0), None)
    for row, column, height, width in product(range(9), range(9), range(1, 10), range(1, 10)):
        block = [line[column : column + width] for line in rows[row : row + height]]
        if block != ["#" * width] * height or (scoring == "square" and height != width):
            continue
        points = min(height, width) ** 2 + abs(height - width)
        first = height * width if scoring == "largest_rectangle" else 0
        best = max(best, ((first, points, -row, -column, width), (row, column, height, width)))
    return best[0][1], best[1]


def pieces(shape, axis, after, span):
    """What is left when the edges on that stretch of that line are severed."""
    across = 0 if axis == "horizontal" else 1

    def severed(a, b):
        return {a[across], b[across]} == {after, after + 1} and span[0] <= a[1 - across] <= span[1]

    left, found = set(shape), []
    while left:
        piece = [min(left)]
        left.remove(piece[0])
        for cell in piece:
            for beside in ((cell[0] + dr, cell[1] + dc) for dr, dc in SIDES):
                if beside in left and not severed(cell, beside):
                    left.remove(beside)
                    piece.append(beside)
        found.append(piece)
    return found


def tilings(region, shapes):
    """Every way to split the region into some of the shapes, found by plain backtracking."""
    if not region:
        return {frozenset()}
    found, (top, left) = set(), min(region)
    for index, shape in enumerate(shapes):
        for lying in {frozenset(cells(rows)) for rows in symmetries(shape.split("/"))}:
            row, column = min(lying)
            piece = frozenset((r - row + top, c - column + left) for r, c in lying)
            if piece <= region:
                rest = tilings(region - piece, shapes[:index] + shapes[index + 1 :])
                found |= {split | {piece} for split in rest}
    return found
