"""The spec's example of a photographed sheet: a PDF, since that can be written as text.

The answer for it is written out here too, so that serving the spec loads no OpenCV. A test checks
that reading the PDF gives that answer.
"""

import numpy as np

from patchwork_doodle.grading.submissions import Claimed, Sheet
from patchwork_doodle.photos.files import Page
from patchwork_doodle.photos.layout import VERSION_1
from patchwork_doodle.photos.results import SheetReading
from patchwork_doodle.rules.grid import SIDE

_PATCH = [(0, 0), (0, 1), (1, 0), (1, 1)]


def _drawing() -> str:
    """Two points to a millimetre, from the top left."""
    layout = VERSION_1
    lines = [f"2 0 0 -2 0 {2 * layout.paper.height:g} cm"]
    for marker in layout.markers:
        x, y, side, _ = marker.box
        rows = ["".join("0" if dark else "1" for dark in row) for row in marker.modules]
        pixels = bytes(int(row.ljust(8, "0"), 2) for row in rows).hex()
        image = f"BI /W 6 /H 6 /IM true /F /AHx ID {pixels}> EI"
        lines.append(f"q {side} 0 0 -{side} {x} {y + side} cm {image} Q")
    lines.append(f"{layout.cell:g} 0 0 {layout.cell:g} {layout.grid.x} {layout.grid.y} cm")
    lines.append("1 .8 .3 rg 0 0 2 2 re f .03 w")
    lines += [f"{at} 0 1 {SIDE} re 0 {at} {SIDE} 1 re S" for at in range(0, SIDE, 2)]
    lines += [f".06 w {x}.35 {y}.45 m {x}.55 {y}.25 l {x}.55 {y}.75 l S" for y, x in _PATCH]
    return "\n".join(lines)


EXAMPLE_PDF = f"""\
%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 380 258]/Contents 4 0 R>> endobj
4 0 obj <</Length {len(_drawing())}>> stream
{_drawing()}
endstream endobj
trailer <</Root 1 0 R>>
"""

EXAMPLE_PAGE = Page(
    1,
    (
        SheetReading(
            sheet=Sheet.of(dict.fromkeys(_PATCH, "1")),
            claimed=Claimed(),
            doubts=(),
            assignment=None,
            corners=tuple((round(2 * x), round(2 * y)) for x, y in VERSION_1.grid.corners),
            layout_version=VERSION_1.version,
            grid_picture=np.zeros((0, 0), np.uint8),
            sums_picture=None,
            name_picture=None,
        ),
    ),
)
