"""A JPEG or PNG as a picture. What decoding would cost is worked out from its headers first."""

import re
import struct
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

import numpy as np

from patchwork_doodle.photos.file_limits import (
    ENOUGH_PIXELS,
    MAX_DECODING_BYTES,
    MAX_PIXELS,
    PhotoFileError,
)
from patchwork_doodle.photos.results import Picture

JPEG_START = b"\xff\xd8\xff"
PNG_START = b"\x89PNG\r\n\x1a\n"

_MAX_PARTS = 100_000  # segments or chunks
_MAX_SCANS = 40  # each is a pass over the whole picture; a progressive JPEG has about ten
_MAX_SIDE = 65_500  # the most that a JPEG can have
_MAX_CLEAR_PIXELS = 12_000_000  # a larger PNG is a photo, so whatever alpha it has is opaque

_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_SEARCH_BYTES = 256 * 1024  # a search keeps every other thread waiting
_BASELINE, _PROGRESSIVE, _SCAN, _END = (0xC0, 0xC1), 0xC2, 0xDA, 0xD9
_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_PIXEL_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
_ALPHA_BIT = 4


class Decoded(NamedTuple):
    picture: Picture
    scale: float
    """The picture's pixels for each of the file's own: below 1 if it was made smaller."""


def decode_jpeg(content: bytes) -> Decoded:
    """Turned as its EXIF says, which is how every viewer shows it."""
    segments = list(_segments(content))
    frames = [(kind, body) for kind, body in segments if kind in _FRAMES]
    scan_count = sum(kind == _SCAN for kind, _ in segments)
    if len(frames) != 1 or len(frames[0][1]) < 9:
        raise PhotoFileError("damaged")
    [(kind, frame)] = frames
    precision, height, width = struct.unpack_from(">BHH", frame)
    _require_size(width, height)
    if kind not in (*_BASELINE, _PROGRESSIVE) or precision != 8:
        raise PhotoFileError("unsupported")
    # With several scans the decoder holds two bytes a sample, however small the result.
    samples = [(sampling >> 4) * (sampling & 15) for sampling in frame[7::3]]
    held = 2 * width * height * sum(samples) / max(*samples, 1)
    is_held = kind == _PROGRESSIVE or scan_count > 1 or _is_partial_scan(segments, len(samples))
    if scan_count > _MAX_SCANS or (is_held and held > MAX_DECODING_BYTES):
        raise PhotoFileError("too_costly")
    return _decode(content, max(width, height))


def decode_png(content: bytes) -> Decoded:
    """What is transparent is white paper."""
    # Texts and profiles are left out, since each may unpack to megabytes.
    chunks = [(kind, chunk) for kind, chunk in _chunks(content) if kind in _PIXEL_CHUNKS]
    kind, header = chunks[0]
    if kind != b"IHDR" or len(header) < 18:
        raise PhotoFileError("damaged")
    width, height, depth, colours = struct.unpack_from(">IIBB", header, 8)
    _require_size(width, height)
    plain = b"".join([PNG_START, *(chunk for _, chunk in chunks)])
    has_alpha = colours & _ALPHA_BIT or any(kind == b"tRNS" for kind, _ in chunks)
    if has_alpha and depth <= 8 and width * height <= _MAX_CLEAR_PIXELS:
        return Decoded(_on_white(plain), 1)
    return _decode(plain, max(width, height))


def encode_jpeg(picture: Picture, quality: int) -> bytes:
    import cv2

    bgr = picture[..., ::-1] if picture.ndim == 3 else picture
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _segments(content: bytes) -> Iterator[tuple[int, memoryview]]:
    """Up to the picture's end: a phone may add a depth map or a film after it."""
    place, count = 2, 0
    while place < len(content) and count < _MAX_PARTS:
        if not (marker := _MARKER.search(content, place, place + _SEARCH_BYTES + 1)):
            place += _SEARCH_BYTES
            continue
        kind, start = marker[0][1], marker.end()
        if kind == _END:
            return
        place, count = start + int.from_bytes(content[start : start + 2]), count + 1
        yield kind, memoryview(content)[start + 2 : place]
    raise PhotoFileError("damaged")


def _is_partial_scan(segments: list[tuple[int, memoryview]], component_count: int) -> bool:
    return any(kind == _SCAN and body[:1] != bytes([component_count]) for kind, body in segments)


def _chunks(content: bytes) -> Iterator[tuple[bytes, memoryview]]:
    place = len(PNG_START)
    for _ in range(_MAX_PARTS):
        kind = content[place + 4 : place + 8]
        end = place + int.from_bytes(content[place : place + 4]) + 12
        if end > len(content):
            break
        yield kind, memoryview(content)[place:end]
        if kind == b"IEND":
            return
        place = end
    raise PhotoFileError("damaged")


def _require_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > _MAX_SIDE:
        raise PhotoFileError("too_many_pixels")


def _decode(content: bytes, longer_side: int) -> Decoded:
    import cv2

    ways = {
        8: cv2.IMREAD_REDUCED_COLOR_8,
        4: cv2.IMREAD_REDUCED_COLOR_4,
        2: cv2.IMREAD_REDUCED_COLOR_2,
        1: cv2.IMREAD_COLOR,
    }
    divisor = next((each for each in ways if ceil(longer_side / each) >= ENOUGH_PIXELS), 1)
    picture = _unpack(content, ways[divisor])
    return Decoded(np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB, picture)), 1 / divisor)


def _on_white(content: bytes) -> Picture:
    import cv2

    picture = _unpack(content, cv2.IMREAD_UNCHANGED)
    if picture.ndim == 2:
        return picture
    ink = ~np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGRA2RGB), np.uint8)
    if picture.shape[2] == 4:
        cv2.multiply(ink, np.repeat(picture[..., 3:], 3, axis=2), ink, 1 / 255)
    return np.invert(ink, out=ink)


def _unpack(content: bytes, flags: int) -> Picture:
    import cv2

    try:
        picture = cv2.imdecode(np.frombuffer(content, np.uint8), flags)
    except cv2.error:
        picture = None
    if picture is None:
        raise PhotoFileError("damaged")
    return np.asarray(picture, np.uint8)
