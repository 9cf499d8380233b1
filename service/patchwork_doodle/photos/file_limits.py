"""How large a file of photos may be, and why one cannot be opened."""

from typing import Literal

from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.faults import PatchworkError

_MIB = 1024 * 1024

MAX_FILE_BYTES = 40 * _MIB
MAX_PIXELS = 55_000_000  # of a photo, or of an image in a PDF
MAX_PAGES = 60
MAX_SHEETS = 30  # in one picture
MAX_DECODING_BYTES = 320 * _MIB  # the address space of the process that decodes a page
ENOUGH_PIXELS = 2400  # along the longer side: A4 at about 200 dpi

FileProblemCode = Literal[
    "empty_file",
    "unsupported",
    "heic",
    "damaged",
    "locked",
    "too_many_bytes",
    "too_many_pixels",
    "too_many_pages",
    "too_costly",
]

_LIMITS = {
    "mebibytes": MAX_FILE_BYTES // _MIB,
    "megapixels": MAX_PIXELS // 1_000_000,
    "pages": MAX_PAGES,
}


class PhotoFileError(PatchworkError):
    """A file, or a page of one, gives no picture. The message says what to do."""

    def __init__(self, code: FileProblemCode) -> None:
        super().__init__(code)
        self.code = code
        self.message = Phrase(f"photo_files.problem.{code}", _LIMITS)

    def __str__(self) -> str:
        return self.message.say("en")
