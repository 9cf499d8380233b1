import io
import subprocess
import sys
from functools import cache

import cv2
import numpy as np
import pytest
from PIL import Image

from bench import scans
from bench.photos.simulator import neat_sheet, on_page
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.locales import LANGUAGES
from patchwork_doodle.photos import decoding
from patchwork_doodle.photos.file_limits import MAX_FILE_BYTES, MAX_PAGES, PhotoFileError
from patchwork_doodle.photos.files import open_file, read_file, read_pages
from patchwork_doodle.photos.layout import PRINTED

LESSON = Assignment(seed="pile")
RED = np.full((40, 60, 3), (200, 30, 30), np.uint8)
JPEG = scans.jpeg_of(RED)
PROGRESSIVE = scans.jpeg_of(
    RED,
    *(cv2.IMWRITE_JPEG_PROGRESSIVE, 1),
    *(cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444),
)
PNG = cv2.imencode(".png", RED[..., ::-1])[1].tobytes()
NOISY = scans.jpeg_of(np.random.default_rng(1).integers(256, size=(64, 64, 3), dtype=np.uint8))
BLANK = scans.stream(b"")


@cache
def a_sheet():
    return neat_sheet(1, LESSON)


def saved(kind, *pictures, mode="RGB", **options):
    first, *more = (Image.fromarray(picture).convert(mode) for picture in pictures)
    file = io.BytesIO()
    first.save(file, kind, append_images=more, **options)
    return file.getvalue()


def problems_of(pages):
    return [(page.number, problem.code) for page in pages for problem in page.problems]


@pytest.mark.parametrize(
    "content",
    [
        JPEG,
        PROGRESSIVE,
        JPEG[:-2],
        PROGRESSIVE[:-2],
        saved("JPEG", RED, mode="CMYK"),
        saved("MPO", RED, 255 - RED),
        saved("TIFF", RED, compression="jpeg"),
        saved("TIFF", RED, compression="tiff_lzw"),
        JPEG + b"a film, as phones add: \xff\xda\xff\xc0" * 100,
        PNG,
        cv2.imencode(".png", RED[..., ::-1].astype(np.uint16) * 257)[1].tobytes(),
        cv2.imencode(".png", cv2.cvtColor(RED, cv2.COLOR_RGB2BGRA))[1].tobytes(),
        b"Sent by the copier\r\n" + scans.scan_of([[RED]]),
    ],
    ids=[
        *("jpeg", "progressive", "no end marker", "progressive with no end marker", "cmyk"),
        *("with a depth map", "tiff of jpeg", "tiff of lzw", "motion photo"),
        *("png", "16 bits", "alpha", "pdf"),
    ],
)
def test_every_kind_of_file_gives_red_green_and_blue(content):
    picture = open_file(content).decode(1).picture
    assert (picture.dtype, picture.ndim) == (np.uint8, 3)
    assert picture[20, 20].tolist() == pytest.approx([200, 30, 30], abs=4)


@pytest.mark.parametrize("kind", [".png", ".tiff"])
def test_sixteen_bits_of_grey_keep_their_shade(kind):
    content = cv2.imencode(kind, np.full((9, 9), 100 * 257, np.uint16))[1].tobytes()
    assert open_file(content).decode(1).picture[4, 4].tolist() == [100] * 3


def test_a_tiff_has_pages():
    pages = [np.full((9, width), shade, np.uint8) for width, shade in ((20, 0), (30, 255))]
    file = open_file(saved("TIFF", *pages, mode="1", compression="group4"))
    assert file.page_count == 2
    for number, page in enumerate(pages, 1):
        assert np.array_equal(file.decode(number).picture[..., 0], page)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF"])
def test_a_picture_is_turned_once_as_its_exif_says(kind):
    exif, stored = Image.Exif(), RED.copy()
    exif[0x112], stored[:16, :16] = 6, 0
    picture, scale = open_file(saved(kind, stored, exif=exif)).decode(1)
    assert (picture.shape, scale) == ((60, 40, 3), 1)
    assert picture[4, -4].max() < 9


def test_what_the_libraries_print_stays_out_of_the_log(capfd):
    tiff = saved("TIFF", RED, compression="tiff_lzw")
    assert problems_of(read_file(tiff[:8] + bytes(30) + tiff[38:], Terms())) == [(1, "damaged")]
    assert capfd.readouterr() == ("", "")


def test_what_is_transparent_is_white():
    pixels = np.zeros((1, 3, 4), np.uint8)
    pixels[0, :, 3] = 0, 128, 255
    picture = open_file(cv2.imencode(".png", pixels)[1].tobytes()).decode(1).picture
    assert picture[0, :, 0].tolist() == [255, 127, 0]


@pytest.mark.parametrize(
    ("content", "page", "code"),
    [
        (b"", None, "empty_file"),
        (b"Name,Grid\n", None, "unsupported"),
        (b"II*\0" + bytes(50), None, "damaged"),
        (b"\0\0\0\x18ftypheic" + bytes(50), None, "heic"),
        (NOISY[:-400], 1, "damaged"),
        (JPEG[:3], 1, "damaged"),
        (scans.with_size(JPEG, 0, 0), 1, "damaged"),
        (PNG[:-40], 1, "damaged"),
        (scans.png_of(9, 9, b"not compressed"), 1, "damaged"),
        (scans.with_size(JPEG, 32_000, 32_000), 1, "too_many_pixels"),
        (scans.png_of(32_000, 32_000, b""), 1, "too_many_pixels"),
        (scans.png_of(1, 50_000_000, b""), 1, "too_many_pixels"),
        (scans.with_size(PROGRESSIVE, 8000, 6000), 1, "too_costly"),
        (saved("TIFF", *[RED] * (MAX_PAGES + 1)), None, "too_many_pages"),
        (scans.scan_of([[RED]])[:300], None, "damaged"),
        (scans.locked_pdf(), None, "locked"),
        (scans.pdf_of([BLANK] * 1000), None, "too_many_pages"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_told_why(content, page, code):
    assert problems_of(read_file(content, Terms())) == [(page, code)]
    english, italian = (PhotoFileError(code).message.say(language) for language in LANGUAGES)
    assert english != italian


def test_a_file_past_the_limit_is_not_opened():
    pages = read_file(JPEG.ljust(MAX_FILE_BYTES + 1), Terms())
    assert problems_of(pages) == [(None, "too_many_bytes")]


def test_no_damage_to_a_picture_is_a_crash():
    rng = np.random.default_rng(1)
    outcomes = set()
    for content in [JPEG, PROGRESSIVE, PNG, saved("TIFF", RED)] * 4:
        damaged = np.frombuffer(content, np.uint8).copy()
        damaged[rng.integers(8, min(len(content), 220), 2)] = rng.choice([0, 1, 17, 255], 2)
        try:
            outcomes.add(open_file(damaged.tobytes()).decode(1).picture.shape[2])
        except PhotoFileError as error:
            outcomes.add(error.code)
    assert {3, "damaged"} <= outcomes


def test_the_limits_admit_a_long_scan():
    assert open_file(scans.pdf_of([BLANK] * MAX_PAGES)).page_count == MAX_PAGES >= 40


def test_a_huge_page_is_drawn_no_larger_than_any_other():
    picture = open_file(scans.pdf_of([BLANK], size=(14_400, 7_200))).decode(1).picture
    assert picture.shape == (1200, 2400, 3)


def test_a_page_with_a_huge_image_does_not_stop_the_next():
    picture, work = a_sheet()
    page = on_page(picture)
    size = page.shape[1::-1]
    images = [scans.image(b"", 32_000, 32_000), scans.image(scans.jpeg_of(page), *size)]
    pdf = scans.pdf_of([scans.filled_by(place, size) for place in (0, 1)], images, size)
    first, second = read_file(pdf, Terms())
    assert problems_of([first]) == [(1, "too_many_pixels")]
    assert [reading.sheet for reading in second.sheets] == [work.sheet]


def test_a_pdf_that_would_draw_for_ever_is_stopped_at_its_first_page(monkeypatch):
    file = open_file(scans.nested_pdf())
    monkeypatch.setattr(decoding, "_PAGE_SECONDS", 0.3)
    assert problems_of(read_pages(file, Terms())) == [(1, "too_costly")]


def test_corners_are_those_of_the_whole_picture_as_it_is_shown():
    picture, work = a_sheet()
    large = cv2.resize(picture, (5000, round(5000 * len(picture) / picture.shape[1])))
    stored = scans.jpeg_of(cv2.rotate(large, cv2.ROTATE_90_CLOCKWISE))
    corners = np.array(PRINTED.grid.corners) * 5000 / PRINTED.paper.width
    terms = Terms(assignment=LESSON)
    [page] = read_file(scans.with_orientation(stored, 8), terms, corners.tolist())
    assert page.picture.shape[1] == 2500
    assert page.sheets[0].sheet == work.sheet
    assert np.array(page.sheets[0].corners) == pytest.approx(corners, abs=20)


def test_a_service_that_has_read_no_photo_has_loaded_none_of_the_libraries():
    program = """
import sys
from patchwork_doodle.web.api.routes.sheets import read_sheets
from patchwork_doodle.web.api.photo_uploads import PhotoUpload
from patchwork_doodle.web.app import create_app
client = create_app({"PATCHWORK_LOG_LEVEL": "error"}).test_client()
assert client.get("/teacher").status_code == 200
assert client.post("/v1/sheets/read", data=b"no photo").status_code == 200
assert read_sheets(PhotoUpload(None).load_example(), "en")["sheets"]  # as the spec does
print(sorted({"cv2", "PIL", "pypdfium2", "zxingcpp"} & sys.modules.keys()))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
