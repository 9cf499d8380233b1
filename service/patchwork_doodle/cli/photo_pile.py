"""A pile of photographed sheets on disk, read as one class."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import click

from patchwork_doodle.assignments.links import Assignment, decode_assignment
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.locales import Phrase
from patchwork_doodle.photos.decoding import PhotoFile
from patchwork_doodle.photos.duplicates import is_of_another_lesson, look_alike
from patchwork_doodle.photos.file_limits import MAX_FILE_BYTES, PhotoFileError
from patchwork_doodle.photos.files import Page, open_file, read_pages
from patchwork_doodle.photos.layout import Point
from patchwork_doodle.photos.results import SheetReading

_CLUTTER = re.compile(r"\..*|thumbs\.db|desktop\.ini|.*\.json", re.IGNORECASE)


def phrase(key: str, **facts: object) -> Phrase:
    return Phrase(f"photo_files.terminal.{key}", facts)


class Remark(NamedTuple):
    place: Phrase | str
    message: Phrase


class FoundSheet(NamedTuple):
    place: Phrase | str
    reading: SheetReading


class _Source(NamedTuple):
    path: Path
    name: str
    page_count: int

    def place(self, page: Page) -> Phrase | str:
        is_alone = self.page_count == 1
        return self.name if is_alone else phrase("page", file=self.name, page=page.number)


def files_in(folder: Path) -> list[Path]:
    """In the order that a person would give them: `2.jpg` comes before `10.jpg`."""
    paths = [path for path in folder.iterdir() if not _CLUTTER.fullmatch(path.name)]
    return sorted(paths, key=lambda path: re.sub(r"\d+", _padded, path.name.casefold()))


@dataclass
class PhotoPile:
    terms: Terms
    corners: Sequence[Point] | None
    found: list[FoundSheet] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    printed_code: str | None = None
    """The code on most sheets, which stands in for an assignment where the terms name none."""
    _sources: dict[bytes, _Source] = field(default_factory=dict)

    @property
    def page_count(self) -> int:
        return sum(source.page_count for source in self._sources.values())

    def add(self, path: Path) -> None:
        """Count its pages. Nothing is read yet, and its bytes are not held."""
        name = click.format_filename(path, shorten=True)
        try:
            content = _bytes_of(path)
            source = _Source(path, name, open_file(content).page_count)
        except OSError as error:
            self.remarks.append(Remark(name, phrase("unopened", reason=error.strerror)))
        except PhotoFileError as error:
            self.remarks.append(Remark(name, error.message))
        else:
            if (first := self._sources.setdefault(sha256(content).digest(), source)) is not source:
                self.remarks.append(Remark(name, phrase("same_file", other=first.name)))

    def read(self, on_page: Callable[[], None]) -> None:
        pages = []
        for source in self._sources.values():
            for page in self._pages(source):
                pages.append((source, page))
                on_page()
        is_told = bool(self.terms.assignment or self.terms.exercise().deal)
        lesson = self.terms.assignment or self._adopt_code(page for _, page in pages)
        for source, page in pages:
            if self.printed_code and any(not sheet.assignment for sheet in page.sheets):
                # It is graded by its neighbours' cards, so its doubts must come from them too.
                page = next(self._pages(source, page.number or 1))
            self._sort_out(source.place(page), page, lesson, keeps_strays=is_told)

    def _adopt_code(self, pages: Iterable[Page]) -> Assignment | None:
        codes = Counter(sheet.assignment for page in pages for sheet in page.sheets)
        self.printed_code = next((code for code, _ in codes.most_common() if code), None)
        if self.printed_code:
            self.terms = replace(self.terms, assignment=decode_assignment(self.printed_code))
        return self.terms.assignment

    def _pages(self, source: _Source, first: int = 1) -> Iterator[Page]:
        for page in read_pages(_open(source.path), self.terms, self.corners, first):
            yield page._replace(picture=None)

    def _sort_out(
        self, place: Phrase | str, page: Page, lesson: Assignment | None, *, keeps_strays: bool
    ) -> None:
        self.remarks += [Remark(place, problem.message) for problem in page.problems]
        for number, reading in enumerate(page.sheets, 1):
            own = phrase("sheet", place=place, number=number) if len(page.sheets) > 1 else place
            if lesson and is_of_another_lesson(reading, lesson):
                key = "other_lesson_kept" if keeps_strays else "other_lesson"
                self.remarks.append(Remark(own, phrase(key, code=reading.assignment)))
                if not keeps_strays:
                    continue
            twins = (each for each in self.found if look_alike(each.reading.sheet, reading.sheet))
            if twin := next(twins, None):
                self.remarks.append(Remark(own, phrase("twice", other=twin.place)))
            self.found.append(FoundSheet(own, reading))


def _open(path: Path) -> PhotoFile:
    try:
        return open_file(_bytes_of(path))
    except OSError as error:  # it was there a moment ago
        raise click.FileError(str(path), error.strerror) from None


def _bytes_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def _padded(digits: re.Match[str]) -> str:
    return digits[0].zfill(20)
