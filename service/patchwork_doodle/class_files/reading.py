"""Tells a file's kind from its bytes, and hands it to the reader for that kind."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from patchwork_doodle.class_files.cells.markup import without_markup
from patchwork_doodle.class_files.errors import ClassFileError, notice, phrase, refusal, unreadable
from patchwork_doodle.class_files.json_files import read_json_file
from patchwork_doodle.class_files.layouts.rows import read_answer
from patchwork_doodle.class_files.layouts.whole_file import read_tabs
from patchwork_doodle.class_files.limits import MAX_FILE_BYTES, Quota, too_many_bytes
from patchwork_doodle.class_files.pupils import Pupil
from patchwork_doodle.class_files.readers.archives import Member, members
from patchwork_doodle.class_files.readers.delimited import read_delimited
from patchwork_doodle.class_files.readers.encodings import decode
from patchwork_doodle.class_files.readers.ods import is_ods, read_ods
from patchwork_doodle.class_files.readers.xls import read_xls
from patchwork_doodle.class_files.readers.xlsx import is_xlsx, read_xlsx
from patchwork_doodle.class_files.readers.xml_parts import Package, refusing_damage
from patchwork_doodle.class_files.settling import ClassFile
from patchwork_doodle.class_files.texts import quote, tidy
from patchwork_doodle.grading.notices import listed
from patchwork_doodle.grading.submissions import Unreadable

_ZIP = b"PK\x03\x04"
_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"
_PICTURES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*\{|\[.*\]\s*\Z)', re.DOTALL)
_CODE_FENCE = re.compile(r"\A\s*```\w*[ \t]*(\r\n?|\n)|^```\s*\Z", re.MULTILINE)
_DOCUMENT = re.compile(r"\s*(<\?xml|\{\\rtf|(?=<).*?<table\b)", re.IGNORECASE | re.DOTALL)
_OTHER_PACKAGES = ("[content_types].xml", "mimetype")


def read_class_file(content: bytes, *, pasted: bool = False) -> ClassFile:
    """Raises `ClassFileError`. A pupil who cannot be read is kept, with the reason.

    In `pasted` text, a place is a line and not a cell.
    """
    return _read(content, Quota(), pasted=pasted)


def _read(
    content: bytes, quota: Quota, *, pasted: bool = False, is_zipped: bool = False
) -> ClassFile:
    if len(content) > MAX_FILE_BYTES:
        raise too_many_bytes()
    if content.startswith(_PICTURES):
        raise refusal("unsupported.picture")
    if content.startswith(_OLD_OFFICE_FILE):
        return read_tabs(read_xls(content, quota), quota)
    if content.startswith(_ZIP):
        return _read_package(content, quota, is_zipped)
    text = _CODE_FENCE.sub("", decode(content))
    if not text.strip():
        raise refusal("no_pupils.empty")
    if _JSON_START.match(text):
        return read_json_file(text, quota)
    if _DOCUMENT.match(text):
        raise refusal("unsupported.plain")
    return read_tabs([read_delimited(text, quota, pasted=pasted)], quota)


def _read_package(content: bytes, quota: Quota, is_zipped: bool) -> ClassFile:
    with refusing_damage():
        package = Package(content, quota)
        read = read_xlsx if is_xlsx(package) else read_ods if is_ods(package) else None
        tabs = read(package, quota) if read else None
    if tabs is not None:
        return read_tabs(tabs, quota)
    if any(part.endswith(".iwa") for part in package.parts):
        raise refusal("unsupported.numbers")
    if is_zipped or any(part in package.parts for part in _OTHER_PACKAGES):
        raise refusal("unsupported.plain")
    files = members(package)
    if any(file.owner for file in files):
        return _read_submissions(package, files, quota)
    if not (tables := [file for file in files if file.is_class_file]):
        raise refusal("unsupported.empty_zip")
    if len(tables) > 1:
        raise refusal("unsupported.crowded_zip", names=listed([quote(f.name) for f in tables]))
    return _read(_unpack(package, tables[0], quota), quota, is_zipped=True)


def _unpack(package: Package, file: Member, quota: Quota) -> bytes:
    quota.spend("zipped", package.parts[file.part].file_size)
    with refusing_damage("damaged.zip"):
        return package.unpack(file.part)


def _read_submissions(package: Package, files: Sequence[Member], quota: Quota) -> ClassFile:
    """Moodle names each pupil. What a pupil's own file says about rules or weights is ignored."""
    by_owner: dict[tuple[str, str], list[Member]] = {}
    for file in files:
        if file.owner:
            by_owner.setdefault(file.owner, []).append(file)
    pupils: list[Pupil] = []
    skipped = [file for file in files if not file.owner]
    for (name, number), own in sorted(by_owner.items()):
        found = [(file, each) for file in own for each in _handed_in(package, file, quota)]
        kept = [(f, each) for f, each in found if not isinstance(each.work, Unreadable)] or found[
            :1
        ]
        pupils += [replace(each, name=name or f"#{number}") for _, each in kept]
        skipped += [file for file in own if all(file != used for used, _ in kept)]
    names = [
        quote(f"{file.owner[0]}: {file.name}" if file.owner else file.name) for file in skipped
    ]
    notices = (notice("files_skipped.plain", names=listed(names)),) if names else ()
    return ClassFile(tuple(pupils), notices=notices)


def _handed_in(package: Package, file: Member, quota: Quota) -> Iterator[Pupil]:
    place = phrase("place.file", name=quote(file.name))
    if not (file.is_text or file.is_class_file):
        quota.spend("pupils")
        yield Pupil("", unreadable(place, phrase("refusal.unsupported.plain")))
        return
    content = _unpack(package, file, quota)
    if file.is_text:
        quota.spend("pupils")
        yield read_answer(tidy(without_markup(decode(content))), place)
        return
    try:
        found = _read(content, quota, is_zipped=True).pupils
        if len({pupil.name for pupil in found}) > 1:
            raise refusal("no_pupils.several")
        yield from (replace(pupil, terms=None) for pupil in found)
    except ClassFileError as error:
        if error.code == "too_large":
            raise
        quota.spend("pupils")
        yield Pupil("", unreadable(place, error.reason))
