"""The XML parts of a workbook, streamed in memory and within the limits."""

import io
import posixpath
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from xml.parsers import expat

from patchwork_doodle.class_files.errors import refusal
from patchwork_doodle.class_files.limits import Quota

Attributes = dict[str, str]

# No spreadsheet program comes near these. Past them, the parser's own tables would grow large.
_MAX_PARTS = 5000
_MAX_DEPTH = 50
_MAX_NAMES = 2000
_OVERLONG_TAG = re.compile(rb"<[^<]{200000}")
_DIRECTORY_ENTRY = b"PK\x01\x02"


class Listener:
    """Hears of each element by its local name. `path` holds the elements around it."""

    def start(self, name: str, attributes: Attributes, path: list[str]) -> None:
        pass

    def text(self, text: str, path: list[str]) -> None:
        pass

    def end(self, name: str) -> None:
        pass


class Collector(Listener):
    """Keeps the attributes of the elements with one name."""

    def __init__(self, name: str) -> None:
        self._name = name
        self.found: list[Attributes] = []

    def start(self, name: str, attributes: Attributes, path: list[str]) -> None:
        if name == self._name:
            if len(self.found) == _MAX_PARTS:
                raise ValueError("too many parts")
            self.found.append(localised(attributes))


def localised(attributes: Attributes) -> Attributes:
    return {key.rpartition(":")[2]: value for key, value in attributes.items()}


class Package:
    def __init__(self, content: bytes, quota: Quota) -> None:
        if content.count(_DIRECTORY_ENTRY) > _MAX_PARTS:
            raise ValueError("too many parts")
        self._archive = zipfile.ZipFile(io.BytesIO(content))
        self._quota = quota
        self.parts = {
            entry.filename.replace("\\", "/").lower(): entry for entry in self._archive.infolist()
        }

    def related(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and the name of each part that this one refers to, by the reference's id."""
        folder, name = posixpath.split(part)
        links = Collector("Relationship")
        self.stream(posixpath.join(folder, "_rels", f"{name}.rels"), links)
        return {
            link["Id"]: (
                link["Type"].rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/"),
            )
            for link in links.found
        }

    def stream(self, part: str, listener: Listener) -> None:
        content = self.unpack(part)
        if b"\0" in content[:4] or _OVERLONG_TAG.search(content):
            raise ValueError("not as spreadsheets write XML")
        # An element has at most two tags, and an attribute costs about a third of one.
        self._quota.spend("elements", content.count(b"<") - content.count(b"</"))
        self._quota.spend("elements", content.count(b"=") // 8)
        _parse(content, listener)

    def unpack(self, part: str) -> bytes:
        entry = self.parts[part.lower()]
        self._quota.spend("unpacked", entry.file_size)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("only these two can be unpacked a little at a time")
        with self._archive.open(entry) as packed:
            return packed.read(entry.file_size)


def _parse(content: bytes, listener: Listener) -> None:
    names: dict[str, str] = {}
    path: list[str] = []

    def start(tag: str, attributes: Attributes) -> None:
        if len(path) > _MAX_DEPTH or len(names) > _MAX_NAMES:
            raise ValueError("not as spreadsheets write XML")
        name = tag.rpartition(":")[2]
        listener.start(name, attributes, path)
        path.append(name)

    def refuse_doctype(*_: object) -> None:
        raise ValueError("entities could expand without end")

    parser = expat.ParserCreate("utf-8", intern=names)
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse_doctype
    parser.StartElementHandler = start
    parser.CharacterDataHandler = lambda text: listener.text(text, path)
    parser.EndElementHandler = lambda _: listener.end(path.pop())
    parser.Parse(content, True)


@contextmanager
def refusing_damage(key: str = "damaged.workbook") -> Iterator[None]:
    """Report a broken archive, broken XML or a missing part alike: the workbook is damaged."""
    try:
        yield
    except (
        zipfile.BadZipFile,
        struct.error,
        zlib.error,
        expat.ExpatError,
        EOFError,
        LookupError,
        OverflowError,
        RuntimeError,  # an encrypted entry, or a feature that zipfile lacks
        ValueError,
    ):
        raise refusal(key) from None
