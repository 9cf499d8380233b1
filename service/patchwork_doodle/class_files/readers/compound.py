"""The container of old Office files: a small file system of sectors, chained by a table."""

import struct
from collections.abc import Sequence

_HEADER = struct.Struct("<30xH12xII8xI12x109I")
_ENTRY = struct.Struct("<64sHB49xII4x")
_STREAM = 2
_LAST_SECTOR = 0xFFFFFFFA  # higher numbers end a chain
_SMALL_STREAM, _SMALL_SECTOR = 4096, 64


class CompoundFile:
    """Raises `ValueError`, `LookupError` or `struct.error` if it is damaged.

    The header lists 109 sectors of the table, which is enough for a file of 6 MiB.
    """

    def __init__(self, content: bytes) -> None:
        shift, table_size, directory, self._small_table, *listed = _HEADER.unpack_from(content)
        if shift not in (9, 12):
            raise ValueError("no such size of sector")
        self._size = 1 << shift
        self._sectors = content[self._size :]
        self._table = _numbers(
            b"".join(self._sectors[at * self._size :][: self._size] for at in listed[:table_size])
        )
        entries = list(_ENTRY.iter_unpack(self._read(directory)))
        self._small_sectors = entries[0][3]
        self.streams = {
            name[: length - 2].decode("utf-16-le", "replace").lower(): (first, size)
            for name, length, kind, first, size in reversed(entries)
            if kind == _STREAM
        }

    def stream(self, name: str) -> bytes:
        first, size = self.streams[name]
        if size < _SMALL_STREAM:
            table = _numbers(self._read(self._small_table))
            content = _follow(self._read(self._small_sectors), _SMALL_SECTOR, table, first)
        else:
            content = self._read(first)
        if len(content) < size:
            raise ValueError("broken off")
        return content[:size]

    def _read(self, first: int) -> bytes:
        return _follow(self._sectors, self._size, self._table, first)


def _numbers(content: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(content) // 4}I", content)


def _follow(sectors: bytes, size: int, table: Sequence[int], at: int) -> bytes:
    pieces: dict[int, bytes] = {}
    while at <= _LAST_SECTOR:
        if at in pieces or at * size >= len(sectors):
            raise ValueError("a chain that loops, or leaves the file")
        pieces[at] = sectors[at * size : (at + 1) * size]
        at = table[at]
    return b"".join(pieces.values())
