"""A zipped download: one class file, or Moodle's folder for each pupil's submission."""

import posixpath
import re
from contextlib import suppress
from typing import NamedTuple
from zipfile import ZipInfo

from patchwork_doodle.class_files.readers.xml_parts import Package
from patchwork_doodle.class_files.texts import one_line, tidy

_CLASS_FILES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".json")
_PAGES = (".html", ".htm")
_CLUTTER = re.compile(r"(^|/)(__macosx/|\.[^./]|~\$|thumbs\.db$|desktop\.ini$)|/$")
_SUBMISSION = re.compile(r"(?:^|/)([^/]{1,300}?)_([0-9]{1,12})_assignsubmission_")
_NAMED_IN_UTF_8 = 0x800


class Member(NamedTuple):
    """`owner` is the name and the number that Moodle gives the pupil who handed it in."""

    part: str
    name: str
    owner: tuple[str, str] | None

    @property
    def is_class_file(self) -> bool:
        return self.part.endswith(_CLASS_FILES)

    @property
    def is_text(self) -> bool:
        return self.part.endswith((".txt", *_PAGES))


def members(package: Package) -> list[Member]:
    found = []
    for part, entry in package.parts.items():
        if not _CLUTTER.search(part):
            path = tidy(_path(entry))
            owner = _SUBMISSION.search(path)
            name = one_line(posixpath.basename(path))
            found.append(Member(part, name, (one_line(owner[1]), owner[2]) if owner else None))
    return found


def _path(entry: ZipInfo) -> str:
    """Some programs write a name in UTF-8 without saying so."""
    path = entry.filename.replace("\\", "/")
    if not entry.flag_bits & _NAMED_IN_UTF_8:
        with suppress(UnicodeError):
            return path.encode("cp437").decode()
    return path
