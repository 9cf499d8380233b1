"""QR codes as SVG."""

import segno

QUIET_MODULES = 4  # the white margin that the standard asks for


def qr_modules(text: str) -> list[list[bool]]:
    """The rows of the code, without its margin. A dark module is true."""
    return [[bool(module) for module in row] for row in segno.make_qr(text, error="m").matrix]


def modules_path(rows: list[list[bool]]) -> str:
    """SVG path data that fills the dark modules, each one unit wide."""
    return "".join(
        f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark
    )


def draw_qr(text: str) -> str:
    """A whole picture, black on white with its margin, as large as it is given room for."""
    rows = qr_modules(text)
    corner, side = -QUIET_MODULES, len(rows) + 2 * QUIET_MODULES
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{corner} {corner} {side} {side}"'
        ' shape-rendering="crispEdges">'
        f'<rect x="{corner}" y="{corner}" width="{side}" height="{side}" fill="#fff"/>'
        f'<path d="{modules_path(rows)}" fill="#000"/></svg>'
    )
