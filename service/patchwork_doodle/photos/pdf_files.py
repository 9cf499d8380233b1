"""A PDF's pages as pictures, each drawn by a short-lived process.

No header tells what a page will cost: two kilobytes can unpack to gigabytes, or draw for hours.
A process can be given a limit and stopped, which a thread cannot.
"""

import os
import subprocess
import sys
from pathlib import Path
from time import monotonic
from typing import Any

import numpy as np
import orjson

from patchwork_doodle.photos.file_limits import (
    ENOUGH_PIXELS,
    MAX_DRAWING_BYTES,
    MAX_PAGES,
    MAX_PIXELS,
    PhotoFileError,
)
from patchwork_doodle.photos.image_files import Decoded

# These only stop a file that is no scan: a scanned page takes well under a second.
_PAGE_CPU_SECONDS = 5
_PAGE_SECONDS = 30
_FILE_SECONDS = 180

_CHILD = Path(__file__).with_name("pdf_child.py")


class Pdf:
    """Its own pixels are points, of which 72 make an inch."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        self._seconds_left: float = _FILE_SECONDS
        self.page_count: int = self._ask(None)[0]["page_count"]
        if self.page_count > MAX_PAGES:
            raise PhotoFileError("too_many_pages")

    def draw(self, page: int) -> Decoded:
        facts, pixels = self._ask(page)
        rows = np.frombuffer(pixels, np.uint8).reshape(facts["height"], facts["stride"])
        picture = rows[:, : 3 * facts["width"]].reshape(facts["height"], facts["width"], 3)
        return Decoded(np.array(picture), facts["scale"])

    def _ask(self, page: int | None) -> tuple[dict[str, Any], bytes]:
        job = {
            "page": page,
            "length": len(self._content),
            "longer_side": ENOUGH_PIXELS,
            "most_pixels": MAX_PIXELS,
            "most_bytes": MAX_DRAWING_BYTES,
            "most_seconds": _PAGE_CPU_SECONDS,
        }
        started = monotonic()
        try:
            child = subprocess.run(
                [sys.executable, "-P", _CHILD, orjson.dumps(job).decode()],
                input=self._content,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=_without_secrets(),
                timeout=min(_PAGE_SECONDS, self._seconds_left),
                check=True,
            )
        except subprocess.SubprocessError:
            raise PhotoFileError("too_costly") from None
        self._seconds_left -= monotonic() - started
        line, _, pixels = child.stdout.partition(b"\n")
        facts = orjson.loads(line)
        if "problem" in facts:
            raise PhotoFileError(facts["problem"])
        return facts, pixels


def _without_secrets() -> dict[str, str]:
    return {name: text for name, text in os.environ.items() if not name.startswith("PATCHWORK_")}
