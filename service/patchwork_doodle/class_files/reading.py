"""Tells a file's kind from its bytes, and hands it to the reader for that kind."""

import re

from patchwork_doodle.class_files.errors import refusal
from patchwork_doodle.class_files.json_files import read_json_file
from patchwork_doodle.class_files.layouts.whole_file import read_tabs
from patchwork_doodle.class_files.limits import MAX_FILE_BYTES, Quota, too_many_bytes
from patchwork_doodle.class_files.readers.delimited import read_delimited
from patchwork_doodle.class_files.readers.xlsx import read_workbook
from patchwork_doodle.class_files.settling import ClassFile
from patchwork_doodle.schemas.typed import decode_text

_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"
_PICTURES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*\{|\[.*\]\s*\Z)', re.DOTALL)
_CODE_FENCE = re.compile(r"\A\s*```\w*[ \t]*(\r\n?|\n)|^```\s*\Z", re.MULTILINE)


def read_class_file(content: bytes, *, pasted: bool = False) -> ClassFile:
    """Raises `ClassFileError`. A pupil who cannot be read is kept, with the reason."""
    if len(content) > MAX_FILE_BYTES:
        raise too_many_bytes()
    if content.startswith(_OLD_OR_LOCKED_WORKBOOK):
        raise refusal("unsupported.old_workbook")
    if content.startswith(_PICTURES):
        raise refusal("unsupported.picture")
    quota = Quota()
    if content.startswith(_ZIP):
        return read_tabs(read_workbook(content, quota), quota)
    text = _CODE_FENCE.sub("", decode_text(content))
    if not text.strip():
        raise refusal("no_pupils.empty")
    if _JSON_START.match(text):
        return read_json_file(text, quota)
    return read_tabs([read_delimited(text, quota, pasted=pasted)], quota)
