"""The records of an Excel 97-2003 workbook, and the texts and numbers in them."""

import struct
from collections.abc import Iterator

_CONTINUE = 0x3C
_HEAD = struct.Struct("<HH")
_WIDE, _PHONETIC, _RICH = 1, 4, 8


def records(stream: bytes) -> Iterator[tuple[int, int, list[bytes]]]:
    """Each record's offset and kind, and its pieces: a long one is continued in further records."""
    at = start = kind = 0
    pieces: list[bytes] = []
    while at + _HEAD.size <= len(stream):
        next_kind, size = _HEAD.unpack_from(stream, at)
        if next_kind != _CONTINUE:
            if pieces:
                yield start, kind, pieces
            start, kind, pieces = at, next_kind, []
        at += _HEAD.size + size
        pieces.append(stream[at - size : at])
    if pieces:
        yield start, kind, pieces


def packed_number(packed: int) -> float:
    """Four bytes: a whole number or the top of a double, perhaps in hundredths."""
    top = struct.pack("<I", packed & ~3)
    number: float = (
        struct.unpack("<i", top)[0] >> 2 if packed & 2 else struct.unpack("<d", bytes(4) + top)[0]
    )
    return number / 100 if packed & 1 else number


class Texts:
    """Reads the texts of one record in turn. Raises `IndexError` past its end."""

    def __init__(self, pieces: list[bytes], at: int) -> None:
        self._pieces, self._index, self._at = pieces, 0, at

    @property
    def has_more(self) -> bool:
        return self._index < len(self._pieces) - 1 or self._at < len(self._pieces[-1])

    def take(self, length_size: int = 2) -> str:
        left, flags = self._number(length_size), self._number(1)
        extra = 4 * self._number(2) if flags & _RICH else 0
        extra += self._number(4) if flags & _PHONETIC else 0
        text = b""
        while left:
            if self._at >= len(self._pieces[self._index]):
                flags = self._number(1)  # each piece says again how wide its letters are
            width = 2 if flags & _WIDE else 1
            count = min(left, (len(self._pieces[self._index]) - self._at) // width)
            if not count:
                raise ValueError("half a letter")
            letters = self._bytes(count * width)
            text += letters if flags & _WIDE else letters.decode("latin-1").encode("utf-16-le")
            left -= count
        self._bytes(extra)
        return text.decode("utf-16-le", "replace")

    def _number(self, size: int) -> int:
        return int.from_bytes(self._bytes(size), "little")

    def _bytes(self, size: int) -> bytes:
        found = []
        while size:
            if self._at >= len(self._pieces[self._index]):
                self._index, self._at = self._index + 1, 0
            found.append(self._pieces[self._index][self._at : self._at + size])
            self._at += len(found[-1])
            size -= len(found[-1])
        return b"".join(found)
