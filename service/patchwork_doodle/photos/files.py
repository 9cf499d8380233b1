"""Reading a JPEG, a PNG, a TIFF or a PDF, in memory and a page at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from io import BytesIO
from typing import NamedTuple

from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.photos.decoding import Decoded, FileKind, PhotoFile
from patchwork_doodle.photos.file_limits import MAX_FILE_BYTES, PhotoFileError
from patchwork_doodle.photos.layout import Point
from patchwork_doodle.photos.reading import read_picture, require_extra
from patchwork_doodle.photos.results import MissingExtraError, Picture, Problem, SheetReading
from patchwork_doodle.search.pausing import let_others_run

_PICTURE_STARTS: dict[bytes, FileKind] = {
    b"\xff\xd8\xff": "JPEG",
    b"\x89PNG": "PNG",
    b"II*\0": "TIFF",
    b"MM\0*": "TIFF",
}
_PDF_START = b"%PDF-"
_PDF_LEEWAY = 1024  # mail programs and copiers may put something before it
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1")


class Page(NamedTuple):
    """What was read on one page. The sheets' corners are in the file's own pixels."""

    number: int | None
    """None for a file that has no pages, since it cannot be opened."""
    sheets: tuple[SheetReading, ...] = ()
    problems: tuple[Problem | PhotoFileError, ...] = ()
    picture: Picture | None = None


def has_extra() -> bool:
    """Whether photos can be read. Asking loads nothing."""
    return all(find_spec(library) for library in ("cv2", "PIL", "pypdfium2", "zxingcpp"))


def open_file(content: bytes) -> PhotoFile:
    """Its kind is told from its bytes. Raises `PhotoFileError` and `MissingExtraError`."""
    if not has_extra():
        raise MissingExtraError
    if len(content) > MAX_FILE_BYTES:
        raise PhotoFileError("too_many_bytes")
    for start, kind in _PICTURE_STARTS.items():
        if content.startswith(start):
            return PhotoFile(content, kind)
    if _PDF_START in content[:_PDF_LEEWAY]:
        return PhotoFile(content, "PDF")
    if content[4:8] == b"ftyp" and content[8:12] in _HEIC_BRANDS:
        raise PhotoFileError("heic")
    raise PhotoFileError("unsupported" if content else "empty_file")


def read_pages(
    file: PhotoFile, terms: Terms, corners: Sequence[Point] | None = None, first: int = 1
) -> Iterator[Page]:
    """Reads each page. A bad one is reported; a too costly one also stops the rest."""
    require_extra()
    for number in range(first, file.page_count + 1):
        let_others_run()
        try:
            yield _read_page(number, file.decode(number), terms, corners)
        except PhotoFileError as error:
            yield Page(number, problems=(error,))
            if error.code == "too_costly":
                return


def read_file(
    content: bytes, terms: Terms, corners: Sequence[Point] | None = None
) -> Iterator[Page]:
    try:
        file = open_file(content)
    except PhotoFileError as error:
        yield Page(None, problems=(error,))
    else:
        yield from read_pages(file, terms, corners)


def encode_jpeg(picture: Picture, quality: int) -> bytes:
    from PIL import Image

    file = BytesIO()
    Image.fromarray(picture).save(file, "JPEG", quality=quality)
    return file.getvalue()


def _read_page(
    number: int, decoded: Decoded, terms: Terms, corners: Sequence[Point] | None
) -> Page:
    picture, scale = decoded
    reading = read_picture(picture, terms, corners and [(x * scale, y * scale) for x, y in corners])
    sheets = tuple(
        replace(each, corners=tuple((round(x / scale), round(y / scale)) for x, y in each.corners))
        for each in reading.sheets
    )
    return Page(number, sheets, reading.problems, picture)
