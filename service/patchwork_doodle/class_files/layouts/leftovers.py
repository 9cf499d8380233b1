"""Reports the rows and cells of a tab that went to no pupil, so that nobody is lost silently."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from patchwork_doodle.class_files.cells.field_labels import is_footer, read_label
from patchwork_doodle.class_files.cells.senders import is_chatter
from patchwork_doodle.class_files.cells.titles import sounds_like_a_header
from patchwork_doodle.class_files.errors import notice
from patchwork_doodle.class_files.layouts.headers import Row, opening_kind
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.class_files.text_cleanup import quote
from patchwork_doodle.grading.notices import Notice
from patchwork_doodle.rules.grid import Cell

_MOST_NAMED = 10


@dataclass
class Leftovers:
    works: set[Cell] = field(default_factory=set)
    """The cells that hold work, or look as if they might, and have no pupil yet."""
    rows: dict[int, Row] = field(default_factory=dict)
    """The rows of a list of pupils that have not been used yet."""
    notices: list[Notice] = field(default_factory=list)
    """What the layout had to guess."""

    def use(self, row: int, *columns: int) -> None:
        """The row is accounted for, and so is the work in those columns of it."""
        self.rows.pop(row, None)
        self.works.difference_update((row, column) for column in columns)

    def report(self, tab: Tab) -> Iterator[Notice]:
        yield from self.notices
        left = [("work_skipped", tab.place(at), tab.texts[at]) for at in sorted(self.works)]
        told = {row for row, _ in self.works}
        left += [
            ("line_skipped", tab.row_place(row), " ".join(texts.values()))
            for row, texts in self.rows.items()
            if row not in told and _may_be_a_pupil(texts)
        ]
        for code, place, text in left[:_MOST_NAMED]:
            yield notice(f"{code}.plain", place=place, text=quote(text))
        if more := left[_MOST_NAMED:]:
            yield notice("line_skipped.more", count=len(more), place=more[0][1])


def _may_be_a_pupil(texts: Row) -> bool:
    first, *rest = texts.values()
    if is_footer(first) and not read_label(first):  # "Somma" (Italian for sum) is also a surname
        return " " not in first and not any(map(str.isdigit, "".join(rest)))
    if opening_kind(texts) or first.startswith("# "):
        return False
    words = (text for text in texts.values() if any(map(str.isalpha, text)))
    return not all(sounds_like_a_header(text) or is_chatter(text) for text in words)
