"""The program that opens a picture file or a PDF, in a process of its own. `decoding` runs it.

It is given a job as JSON, and the file on standard input. It writes a line of JSON, and then the
page's pixels if a page was asked for. It imports nothing of ours, so that it starts quickly.
"""

import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from PIL.Image import Image

Job = dict[str, Any]
Answer = tuple[dict[str, Any], Iterable[bytes | memoryview]]

_BAND_ROWS = 64  # a large picture is converted in bands, so that it is never in memory twice
_LONGEST_SIDE = 65_500  # the most that a JPEG can have
_MOST_FOR_PROGRESSIVE = 0.6  # of the memory
_ORIENTATION = 0x112  # its tag in EXIF
_JPEG_END = b"\xff\xd9"
# Some phones leave out a JPEG's end marker. The decoder looks a few bytes ahead, so it is given
# some: too few to finish a picture that really was cut short.
_PADDING = bytes(16)


def main() -> None:
    job = json.loads(sys.argv[1])
    _set_limits(job["most_bytes"], job["most_seconds"])
    facts, pixels = _open_pdf(job) if job["kind"] == "PDF" else _open_picture(job)
    sys.stdout.buffer.write(json.dumps(facts).encode() + b"\n")
    sys.stdout.buffer.writelines(pixels)
    sys.stdout.buffer.flush()
    os._exit(0)  # Python's own tidying up would take as long as decoding did


def _set_limits(most_bytes: int, most_seconds: int) -> None:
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


def _open_pdf(job: Job) -> Answer:
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(sys.stdin.buffer.read(job["length"]))
        if job["page"] is None:
            return {"page_count": len(document)}, ()
        return _draw_page(document[job["page"] - 1], job)
    except pypdfium2.PdfiumError as error:
        locks = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        return {"problem": "locked" if error.err_code in locks else "damaged"}, ()


def _draw_page(page: Any, job: Job) -> Answer:
    """Every page comes out the same size, whatever size it says it is."""
    import pypdfium2

    for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = image.get_px_size()
        if width * height > job["most_pixels"]:
            return {"problem": "too_many_pixels"}, ()
    scale = job["longer_side"] / max(page.get_size())
    bitmap = page.render(scale=scale, rev_byteorder=True)
    shape = {"height": bitmap.height, "width": bitmap.width, "stride": bitmap.stride}
    return {"scale": scale, **shape}, [memoryview(bitmap.buffer)]


def _open_picture(job: Job) -> Answer:
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = job["most_pixels"] // 2  # Pillow refuses at twice its setting
    file = io.BytesIO(sys.stdin.buffer.read(job["length"]))
    try:
        image = _reader_of(job["kind"])(file)
        if job["page"] is None:
            return {"page_count": getattr(image, "n_frames", 1)}, ()
        image.seek(job["page"] - 1)
        if image.width * image.height > job["most_pixels"] or max(image.size) > _LONGEST_SIDE:
            return {"problem": "too_many_pixels"}, ()
        if _progressive_bytes(image) > job["most_bytes"] * _MOST_FOR_PROGRESSIVE:
            return {"problem": "too_costly"}, ()  # the decoder would call it damaged
        if job["kind"] == "JPEG":
            file.seek(0, io.SEEK_END)
            file.write(_JPEG_END if image.info.get("progressive") else _PADDING)
        return _decode_picture(image, job["longer_side"])
    except Image.DecompressionBombError:
        return {"problem": "too_many_pixels"}, ()
    except MemoryError:
        return {"problem": "too_costly"}, ()
    except Exception:  # Pillow's readers raise errors of many kinds on a damaged file
        return {"problem": "damaged"}, ()


def _reader_of(kind: str) -> Any:
    """Pillow's class for one kind of file. `Image.open` would load those of other kinds too."""
    return getattr(import_module(f"PIL.{kind.title()}ImagePlugin"), f"{kind.title()}ImageFile")


def _progressive_bytes(image: Any) -> float:
    """Decoding a progressive JPEG takes two bytes a sample, however small the result."""
    if not image.info.get("progressive"):
        return 0
    samples = [across * down for _, across, down, _ in image.layer]
    return float(2 * image.width * image.height * sum(samples) / max(samples))


def _decode_picture(image: "Image", enough: int) -> Answer:
    """Made smaller by a whole factor, and turned as its EXIF says, as every viewer shows it."""
    own_side = max(image.size)
    factor = max(1, own_side // enough)
    image.draft("RGB", (max(1, image.width // factor), max(1, image.height // factor)))
    image.load()
    drafted, factor = round(own_side / max(image.size)), max(1, max(image.size) // enough)
    is_plain = image.mode == "RGB" and not image.has_transparency_data
    is_upright = image.getexif().get(_ORIENTATION, 1) == 1
    picture = image if is_plain and is_upright and factor == 1 else _converted(image, factor)
    shape = {"height": picture.height, "width": picture.width, "stride": 3 * picture.width}
    pixels = (band.tobytes() for band in _bands(picture, _BAND_ROWS))
    return {"scale": 1 / (drafted * factor), **shape}, pixels


def _converted(image: "Image", factor: int) -> "Image":
    """An upright copy in red, green and blue, so many times smaller. The original is closed."""
    from PIL import Image, ImageOps

    picture = Image.new("RGB", (-(-image.width // factor), -(-image.height // factor)))
    for index, band in enumerate(_bands(image, _BAND_ROWS * factor)):
        picture.paste(_on_white(band).reduce(factor), (0, index * _BAND_ROWS))
    picture.getexif()[_ORIENTATION] = image.getexif().get(_ORIENTATION, 1)
    image.close()
    ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _bands(image: "Image", rows: int) -> Iterator["Image"]:
    for top in range(0, image.height, rows):
        yield image.crop((0, top, image.width, min(top + rows, image.height)))


def _on_white(image: "Image") -> "Image":
    """In red, green and blue. What is transparent is white paper."""
    from PIL import Image

    if image.mode.startswith("I;16"):  # converting would clip it to white
        image = image.convert("I").point(lambda level: level / 257)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


if __name__ == "__main__":
    main()
