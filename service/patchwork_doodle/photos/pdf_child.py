"""The program that opens a PDF, in a process of its own. `pdf_files` runs it.

It is given a job as JSON, and the PDF on standard input. It writes a line of JSON, and then the
page's pixels if it drew one. It imports nothing of ours, so that it starts quickly.
"""

import json
import sys
from contextlib import suppress
from typing import Any

Answer = tuple[dict[str, Any], bytes | memoryview]


def main() -> None:
    job = json.loads(sys.argv[1])
    _confine(job["most_bytes"], job["most_seconds"])
    facts, pixels = _open(sys.stdin.buffer.read(job["length"]), job)
    sys.stdout.buffer.write(json.dumps(facts).encode() + b"\n")
    sys.stdout.buffer.write(pixels)


def _confine(most_bytes: int, most_seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        # A core dump would put children's names on the disk.
        limits = {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_CPU: most_seconds,
            resource.RLIMIT_AS: most_bytes,
        }
        for kind, most in limits.items():
            with suppress(ValueError, OSError):  # it is lower already, or the system has none
                resource.setrlimit(kind, (most, most))


def _open(content: bytes, job: dict[str, Any]) -> Answer:
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(content)
        if job["page"] is None:
            return {"page_count": len(document)}, b""
        return _draw(document[job["page"] - 1], job)
    except pypdfium2.PdfiumError as error:
        locks = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        return {"problem": "locked" if error.err_code in locks else "damaged"}, b""


def _draw(page: Any, job: dict[str, Any]) -> Answer:
    """Every page comes out the same size, whatever size it says it is."""
    import pypdfium2

    for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = image.get_px_size()
        if width * height > job["most_pixels"]:
            return {"problem": "too_many_pixels"}, b""
    scale = job["longer_side"] / max(page.get_size())
    bitmap = page.render(scale=scale, rev_byteorder=True)
    shape = {"height": bitmap.height, "width": bitmap.width, "stride": bitmap.stride}
    return {"scale": scale, **shape}, memoryview(bitmap.buffer)


if __name__ == "__main__":
    main()
