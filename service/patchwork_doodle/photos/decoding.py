"""A file's pages as pictures, each decoded by a short-lived process.

No header tells what a page will cost: two kilobytes can unpack to gigabytes, or draw for hours.
A process can be given limits and stopped, which a thread cannot. It also keeps what the picture
libraries print out of the log, and gives its memory back.
"""

import os
import subprocess
import sys
from pathlib import Path
from time import monotonic
from typing import Any, Literal, NamedTuple

import numpy as np
import orjson

from patchwork_doodle.photos.file_limits import (
    ENOUGH_PIXELS,
    MAX_DECODING_BYTES,
    MAX_PAGES,
    MAX_PIXELS,
    PhotoFileError,
)
from patchwork_doodle.photos.results import Picture

FileKind = Literal["JPEG", "PNG", "TIFF", "PDF"]

# These only stop a file that is no scan: a scanned page takes well under a second.
_PAGE_CPU_SECONDS = 10
_PAGE_SECONDS = 30
_FILE_SECONDS = 180

_DECODER = Path(__file__).with_name("decoder.py")


class Decoded(NamedTuple):
    picture: Picture
    scale: float
    """The picture's pixels for each of the file's own. A PDF's own are points, 72 to an inch."""


class PhotoFile:
    """Opening it, and decoding a page, raise `PhotoFileError`."""

    def __init__(self, content: bytes, kind: FileKind) -> None:
        self._content, self._kind = content, kind
        self._seconds_left: float = _FILE_SECONDS
        has_pages = kind in ("TIFF", "PDF")
        self.page_count: int = self._run_decoder(None)[0]["page_count"] if has_pages else 1
        if self.page_count > MAX_PAGES:
            raise PhotoFileError("too_many_pages")

    def decode(self, page: int) -> Decoded:
        """Pages are numbered from 1."""
        facts, pixels = self._run_decoder(page)
        rows = np.frombuffer(pixels, np.uint8).reshape(facts["height"], facts["stride"])
        picture = rows[:, : 3 * facts["width"]].reshape(facts["height"], facts["width"], 3)
        return Decoded(np.ascontiguousarray(picture), facts["scale"])

    def _run_decoder(self, page: int | None) -> tuple[dict[str, Any], memoryview]:
        job = {
            "kind": self._kind,
            "page": page,
            "length": len(self._content),
            "longer_side": ENOUGH_PIXELS,
            "most_pixels": MAX_PIXELS,
            "most_bytes": MAX_DECODING_BYTES,
            "most_seconds": _PAGE_CPU_SECONDS,
        }
        started = monotonic()
        try:
            output = subprocess.run(
                [sys.executable, "-P", _DECODER, orjson.dumps(job).decode()],
                input=self._content,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=_without_secrets(),
                timeout=min(_PAGE_SECONDS, self._seconds_left),
                check=True,
            ).stdout
        except subprocess.SubprocessError:
            raise PhotoFileError("too_costly") from None
        self._seconds_left -= monotonic() - started
        line_end = output.index(b"\n")
        facts = orjson.loads(output[:line_end])
        if "problem" in facts:
            raise PhotoFileError(facts["problem"])
        return facts, memoryview(output)[line_end + 1 :]


def _without_secrets() -> dict[str, str]:
    return {name: text for name, text in os.environ.items() if not name.startswith("PATCHWORK_")}
