"""A class's work, from a file as a teacher keeps it: CSV, xlsx or JSON."""

import re
from collections.abc import Sequence

from patchwork_doodle.class_files.cells.symbols import read_symbol
from patchwork_doodle.class_files.layouts.blocks import find_blocks, is_for_notes, is_named
from patchwork_doodle.class_files.layouts.positions import read_blocks
from patchwork_doodle.class_files.layouts.rows import read_table
from patchwork_doodle.class_files.layouts.stated_terms import StatedTerms
from patchwork_doodle.class_files.layouts.tables import find_table
from patchwork_doodle.class_files.limits import MAX_FILE_BYTES, Quota, too_many_bytes
from patchwork_doodle.class_files.pupils import (
    Class,
    ClassFile,
    ClassFileError,
    Pupil,
    UnreadableWorkError,
    refusal,
)
from patchwork_doodle.class_files.readers.delimited import read_delimited
from patchwork_doodle.class_files.readers.json_files import JsonClassFileSchema, read_json_file
from patchwork_doodle.class_files.readers.xlsx import read_workbook
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.schemas.typed import decode_text

__all__ = [
    "MAX_FILE_BYTES",
    "Class",
    "ClassFile",
    "ClassFileError",
    "JsonClassFileSchema",
    "read_class_file",
    "too_many_bytes",
]

_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"
_PICTURES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*\{|\[.*\]\s*\Z)', re.DOTALL)
_CODE_FENCE = re.compile(r"\A\s*```\w*[ \t]*(\r\n?|\n)|^```\s*\Z", re.MULTILINE)


def read_class_file(content: bytes) -> ClassFile:
    """Raises `ClassFileError`. A pupil who cannot be read is kept, with the reason."""
    if len(content) > MAX_FILE_BYTES:
        raise too_many_bytes()
    if content.startswith(_OLD_OR_LOCKED_WORKBOOK):
        raise refusal("unsupported.old_workbook")
    if content.startswith(_PICTURES):
        raise refusal("unsupported.picture")
    quota = Quota()
    if content.startswith(_ZIP):
        return _read_tabs(read_workbook(content, quota), quota)
    text = _CODE_FENCE.sub("", decode_text(content))
    if not text.strip():
        raise refusal("no_pupils.empty")
    if _JSON_START.match(text):
        return read_json_file(text, quota)
    return _read_tabs([read_delimited(text, quota)], quota)


def _read_tabs(tabs: Sequence[Tab], quota: Quota) -> ClassFile:
    for tab in tabs:
        quota.spend("words", sum(read_symbol(text) is None for text in tab.texts.values()))
    stated_terms = StatedTerms()
    found = [(tab, _read_tab(tab, stated_terms, quota)) for tab in tabs]
    has_a_tab_each = any(pupil.name == tab.title for tab, pupils in found for pupil in pupils)
    everyone = []
    for tab, pupils in found:
        everyone += pupils
        if has_a_tab_each and not pupils and is_named(tab) and not is_for_notes(tab):
            quota.spend("pupils")
            everyone.append(Pupil(tab.title, UnreadableWorkError(tab.place((0, 0)), "blank").work))
    if not everyone:
        raise refusal("no_pupils.plain")
    return ClassFile(tuple(everyone), stated_terms.terms())


def _read_tab(tab: Tab, stated_terms: StatedTerms, quota: Quota) -> list[Pupil]:
    if table := find_table(tab):
        unread = read_table(table, stated_terms)
    else:
        unread = read_blocks(find_blocks(tab, stated_terms, quota))
    pupils = []
    for pupil in unread:
        quota.spend("pupils")
        pupils.append(pupil)
    return pupils
