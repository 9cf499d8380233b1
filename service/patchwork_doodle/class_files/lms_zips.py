"""Reads the zip of submissions from Moodle or Canvas, whose file names identify the pupils."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from patchwork_doodle.class_files.cells.html_tags import without_markup
from patchwork_doodle.class_files.classes import ClassFile
from patchwork_doodle.class_files.errors import ClassFileError, notice, phrase, refusal, unreadable
from patchwork_doodle.class_files.layouts.table_rows import read_answer
from patchwork_doodle.class_files.limits import Quota
from patchwork_doodle.class_files.pupils import PupilEntry
from patchwork_doodle.class_files.readers.xml_parts import Package
from patchwork_doodle.class_files.readers.zips import Owner, ZippedFile, split_canvas_page, unpack
from patchwork_doodle.class_files.text_cleanup import quote, tidy
from patchwork_doodle.grading.notices import listed
from patchwork_doodle.grading.submissions import Unreadable
from patchwork_doodle.schemas.encodings import decode_text

Reader = Callable[[bytes], ClassFile]


def read_download(
    package: Package, files: Sequence[ZippedFile], read: Reader, quota: Quota
) -> ClassFile:
    """What a pupil's own file says about rules or weights is ignored."""
    by_owner: dict[Owner, list[ZippedFile]] = {}
    for file in files:
        if file.owner:
            by_owner.setdefault(file.owner, []).append(file)
    pupils: list[PupilEntry] = []
    skipped = [file.name for file in files if not file.owner]
    for owner, own in sorted(by_owner.items()):
        found = {file: _handed_in(package, file, read, quota) for file in own}
        used = [file for file in own if any(map(_is_readable, found[file]))] or own[:1]
        pupils += [_owned(pupil, owner) for file in used for pupil in found[file]]
        skipped += [f"{owner.name}: {file.name}" for file in own if file not in used]
    names = [quote(name) for name in skipped]
    notices = (notice("files_skipped.plain", names=listed(names)),) if names else ()
    return ClassFile(tuple(pupils), notices=notices)


def _is_readable(pupil: PupilEntry) -> bool:
    return not isinstance(pupil.work, Unreadable)


def _owned(pupil: PupilEntry, owner: Owner) -> PupilEntry:
    name = pupil.name or owner.name or f"#{owner.number}"
    contact = pupil.contact._replace(lms_id=owner.number) if owner.has_canvas_id else pupil.contact
    return replace(pupil, name=name, contact=contact, terms=None)


def _handed_in(package: Package, file: ZippedFile, read: Reader, quota: Quota) -> list[PupilEntry]:
    """The work in one file. It has a name only if Canvas has written one above it."""
    place = phrase("place.file", name=quote(file.name))
    if file.is_text:
        quota.spend("pupils")
        name, answer = split_canvas_page(decode_text(unpack(package, file, quota)), file)
        return [replace(read_answer(tidy(without_markup(answer)), place), name=name)]
    try:
        if not file.is_class_file:
            raise refusal("unsupported.plain")
        found = read(unpack(package, file, quota)).pupils
        if len({pupil.name for pupil in found}) > 1:
            raise refusal("no_pupils.several")
    except ClassFileError as error:
        if error.code == "too_large":
            raise
        quota.spend("pupils")
        return [PupilEntry("", unreadable(place, error.reason))]
    return [replace(pupil, name="") for pupil in found]
