"""Tells whose named sheet a failed photo shows, if its QR code can still be read."""

from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.photos.files import Page
from patchwork_doodle.photos.layout import PRINTED
from patchwork_doodle.photos.sheet_codes import read_sheet_code


def unread_pupil_key(page: Page, lesson: Assignment) -> str | None:
    """None unless the page has one problem, and one named sheet of the lesson that was not read."""
    if len(page.problems) != 1 or page.picture is None:
        return None
    # These need the `photos` extra, which the service can run without.
    import zxingcpp

    from patchwork_doodle.photos.planes import Plane

    height, width = page.picture.shape[:2]
    keys = set()
    only_qr = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
    for found in zxingcpp.read_barcodes(page.picture, only_qr):
        assignment, key = read_sheet_code(found.text)
        at = found.position
        corners = [(c.x, c.y) for c in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)]
        plane = Plane.parallel_to(PRINTED.qr.corners, corners)
        x, y = plane.in_picture(PRINTED.grid.corners).mean(axis=0)
        # If its grid is out of view, the code is on the edge of a neighbouring sheet.
        if assignment and assignment.seed == lesson.seed and 0 <= x < width and 0 <= y < height:
            keys.add(key)
    keys -= {sheet.pupil_key for sheet in page.sheets}
    return keys.pop() if len(keys) == 1 else None
