"""Tells a file's kind from its bytes, and hands it to the reader for that kind."""

import re
from functools import partial

from patchwork_doodle.class_files.classes import ClassFile
from patchwork_doodle.class_files.errors import refusal
from patchwork_doodle.class_files.json_files import read_json_file
from patchwork_doodle.class_files.layouts.all_tabs import read_tabs
from patchwork_doodle.class_files.limits import MAX_FILE_BYTES, Quota, too_many_bytes
from patchwork_doodle.class_files.lms_zips import read_download
from patchwork_doodle.class_files.readers.csv_text import read_delimited
from patchwork_doodle.class_files.readers.ods import is_ods, read_ods
from patchwork_doodle.class_files.readers.xls import read_xls
from patchwork_doodle.class_files.readers.xlsx import is_xlsx, read_xlsx
from patchwork_doodle.class_files.readers.xml_parts import Package, refusing_damage
from patchwork_doodle.class_files.readers.zips import unpack, zipped_files
from patchwork_doodle.class_files.text_cleanup import quote
from patchwork_doodle.grading.notices import listed
from patchwork_doodle.schemas.encodings import decode_text

_ZIP = b"PK\x03\x04"
_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"
_PICTURES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*\{|\[.*\]\s*\Z)', re.DOTALL)
_CODE_FENCE = re.compile(r"\A\s*```\w*[ \t]*(\r\n?|\n)|^```\s*\Z", re.MULTILINE)
# A page with no table may be a pupil's answer from an LMS's editor, so that one is read.
_WEB_PAGE = re.compile(
    r"\s*((?=<)(?!.*?<((ss:)?Workbook|office:document)\b).*?<(table|frameset)\b"
    r"|[\w-]+:.{0,2000}?[\r\n]content-type:\s*(multipart/related|text/html))",
    re.IGNORECASE | re.DOTALL,
)
_DOCUMENT = re.compile(r"\s*(<\?xml|\{\\rtf|<(ss:)?Workbook\b)", re.IGNORECASE)
_OTHER_PACKAGES = ("[content_types].xml", "mimetype")


def read_class_file(
    content: bytes, *, pasted: bool = False, quota: Quota | None = None
) -> ClassFile:
    """Raises `ClassFileError`. A pupil who cannot be read is kept, with the reason.

    In `pasted` text, a place is a line and not a cell. Files that make one class must share a
    `quota`; if they pass a limit together, this raises `ClassTooLargeError`.
    """
    quota = quota or Quota()
    quota.begin_file()
    return _read(content, quota, pasted=pasted)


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
    text = _CODE_FENCE.sub("", decode_text(content))
    if not text.strip():
        raise refusal("no_pupils.empty")
    if _JSON_START.match(text):
        return read_json_file(text, quota)
    if _WEB_PAGE.match(text):
        raise refusal("unsupported.web_page")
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
    files = zipped_files(package)
    read_member = partial(_read, quota=quota, is_zipped=True)
    if any(file.owner for file in files):
        return read_download(package, files, read_member, quota)
    if not (tables := [file for file in files if file.is_class_file]):
        raise refusal("unsupported.empty_zip")
    if len(tables) > 1:
        raise refusal("unsupported.crowded_zip", names=listed([quote(f.name) for f in tables]))
    return read_member(unpack(package, tables[0], quota))
