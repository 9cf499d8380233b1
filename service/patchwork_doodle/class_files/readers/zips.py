"""A zipped download: one class file, or every pupil's submission from Moodle or Canvas."""

import html
import posixpath
import re
from contextlib import suppress
from typing import NamedTuple
from zipfile import ZipInfo

from patchwork_doodle.class_files.limits import Quota
from patchwork_doodle.class_files.readers.xml_parts import Package, refusing_damage
from patchwork_doodle.class_files.text_cleanup import one_line, tidy

_CLASS_FILES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".json")
_PAGES = (".html", ".htm")
_CLUTTER = re.compile(r"(^|/)(__macosx/|\.[^./]|~\$|thumbs\.db$|desktop\.ini$)|/$")
_MOODLE = re.compile(r"(?:^|/)([^/]{1,300}?)_([0-9]{1,12})_assignsubmission_")
_CANVAS = re.compile(
    r"(?:(?:LATE_)?anon_(?P<alias>[0-9A-Za-z]{5})|(?P<name>\w*?)(?:_LATE)?_(?P<id>[0-9]{1,20}))"
    r"_(?:(?P<page>text|link)\.html|[0-9]{1,20}_.+)"
)
_CANVAS_HEADING = re.compile(r"<body>\s*<h1>([^<]{0,2000})</h1>")
_NAMED_IN_UTF_8 = 0x800


class Owner(NamedTuple):
    """The pupil who handed a file in. Moodle's number holds for one assignment only."""

    name: str
    number: str
    has_canvas_id: bool = False


class ZippedFile(NamedTuple):
    part: str
    name: str
    owner: Owner | None

    @property
    def is_class_file(self) -> bool:
        return self.part.endswith(_CLASS_FILES)

    @property
    def is_text(self) -> bool:
        return self.part.endswith((".txt", *_PAGES))


def zipped_files(package: Package) -> list[ZippedFile]:
    files = [
        _zipped_file(part, tidy(_path(entry)))
        for part, entry in package.parts.items()
        if not _CLUTTER.search(part)
    ]
    canvas = [found for file in files if (found := _CANVAS.fullmatch(file.name))]
    # One file called class_3_2026_answers.csv is a class's, and no pupil's.
    if len(canvas) < len(files) or (len(canvas) == 1 and not canvas[0]["page"]):
        return files
    return [
        file._replace(
            owner=Owner(each["name"] or "", each["id"] or each["alias"], bool(each["id"]))
        )
        for file, each in zip(files, canvas, strict=True)
    ]


def unpack(package: Package, file: ZippedFile, quota: Quota) -> bytes:
    quota.spend("zipped", package.parts[file.part].file_size)
    with refusing_damage("damaged.zip"):
        return package.unpack(file.part)


def split_canvas_page(text: str, file: ZippedFile) -> tuple[str, str]:
    """The name, if any, and the answer. Canvas heads a typed answer `Assignment: Pupil`."""
    heading = _CANVAS_HEADING.search(text) if file.name.endswith("_text.html") else None
    if not heading:
        return "", text
    return one_line(tidy(html.unescape(heading[1]).rpartition(": ")[2])), text[heading.end() :]


def _zipped_file(part: str, path: str) -> ZippedFile:
    found = _MOODLE.search(path)
    owner = Owner(one_line(found[1]), found[2]) if found else None
    return ZippedFile(part, one_line(posixpath.basename(path)), owner)


def _path(entry: ZipInfo) -> str:
    """Some programs write a name in UTF-8 without saying so."""
    path = entry.filename.replace("\\", "/")
    if not entry.flag_bits & _NAMED_IN_UTF_8:
        with suppress(UnicodeError):
            return path.encode("cp437").decode()
    return path
