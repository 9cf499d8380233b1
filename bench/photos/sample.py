"""Make the made-up photo that the teacher's page offers, on a sheet as it is really printed.

    python -m bench.photos.sample SHEETS.pdf service/patchwork_doodle/web/static/made-up-sheet.jpg

The PDF is a lesson's page of sheets. The child draws one patch a cell short.
"""

import argparse
import json
from pathlib import Path

import cv2
import numpy as np
import pypdfium2

from bench.photos.camera import photograph
from bench.photos.simulator import SCALE, draw_on_print, neat_sheet
from patchwork_doodle.assignments.links import decode_assignment
from patchwork_doodle.photos.layout import PRINTED
from patchwork_doodle.photos.markers import find_sheets
from patchwork_doodle.photos.planes import shrunk
from patchwork_doodle.photos.views import view_sheets


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheets", type=Path)
    parser.add_argument("photo", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with pypdfium2.PdfDocument(options.sheets) as document:
        page = document[0].render(scale=3, rev_byteorder=True).to_numpy().copy()
    code = next(view_sheets(page, None)).qr_text
    lesson = decode_assignment(code)
    drawing, work = neat_sheet(options.seed, lesson, "too_few", is_printed=False, scale=SCALE)
    place, font = (42 * SCALE, 12 * SCALE), cv2.FONT_HERSHEY_SCRIPT_SIMPLEX
    cv2.putText(drawing, "A made-up pupil", place, font, 1.5, (30, 45, 150), 2, cv2.LINE_AA)
    page = draw_on_print(page, 0, drawing)
    sheet = find_sheets(page)[0].plane.flatten(page, PRINTED.paper._replace(height=128), SCALE)
    photo, _ = photograph(np.random.default_rng(options.seed), sheet, "phone", turns=0)
    small = cv2.cvtColor(shrunk(photo, 1400 / max(photo.shape)), cv2.COLOR_RGB2BGR)
    cv2.imwrite(str(options.photo), small, [cv2.IMWRITE_JPEG_QUALITY, 70])
    print(json.dumps({"assignment": code, "sheet": work.rows, "sums": work.sums}))


if __name__ == "__main__":
    main()
