"""A graded class for the terminal: a line a pupil, then what to check."""

import textwrap
import unicodedata
from collections.abc import Iterator

import click

from patchwork_doodle.grading.results import ClassResult
from patchwork_doodle.locales import Language, say
from patchwork_doodle.locales.controls import printable
from patchwork_doodle.reports.gradebooks import describe, heading, points_to_check

_TEXTS = ("name", "verdict", "band")
_COLUMNS = (
    "name",
    "verdict",
    "round_1",
    "round_2",
    "round_3",
    "empty_cells",
    "total",
    "rank",
    "grade",
    "band",
)
_COLOURS = {
    "legal": "green",
    "illegal": "red",
    "undecided": "yellow",
    "unreadable": "magenta",
    "absent": "blue",
}


def class_table(graded: ClassResult, language: Language, width: int = 100) -> str:
    parts = [
        _table(graded, language),
        _summary(graded, language),
        _to_check(graded, language, width),
        _notices(graded, language, width),
    ]
    return "\n\n".join(text for lines in parts if (text := "\n".join(lines))) + "\n"


def _table(graded: ClassResult, language: Language) -> Iterator[str]:
    headings = {
        column: say(f"gradebooks.terminal.{column}", language)
        if column.startswith(("round", "empty"))
        else heading(column, language)
        for column in _COLUMNS
    }
    rows = [_shown(describe(result, language)) for result in graded.results]
    widths = {column: max(_width(row[column]) for row in (headings, *rows)) for column in _COLUMNS}

    def padded(row: dict[str, str]) -> dict[str, str]:
        gaps = {column: " " * (widths[column] - _width(row[column])) for column in _COLUMNS}
        return {
            column: row[column] + gap if column in _TEXTS else gap + row[column]
            for column, gap in gaps.items()
        }

    yield click.style("  ".join(padded(headings).values()).rstrip(), bold=True)
    for result, row in zip(graded.results, rows, strict=True):
        cells = padded(row)
        cells["verdict"] = click.style(cells["verdict"], fg=_COLOURS[result.finding.verdict])
        yield "  ".join(cells.values()).rstrip()


def _shown(row: dict[str, str | int | None]) -> dict[str, str]:
    return {
        column: "-" if row[column] is None else printable(str(row[column])) for column in _COLUMNS
    }


def _width(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
        if unicodedata.category(letter) not in ("Mn", "Cf")
    )


def _summary(graded: ClassResult, language: Language) -> Iterator[str]:
    summary = graded.summary
    counts = ", ".join(
        say(f"gradebooks.counted.{verdict}", language, count=count)
        for verdict, count in summary.verdicts.items()
        if count
    )
    yield say("gradebooks.terminal.verdicts", language, count=len(graded.results), counts=counts)
    for name, spread in (("totals", summary.totals), ("grades", summary.grades)):
        if spread:
            median = f"{spread.median:g}".replace(".", "," if language == "it" else ".")
            facts = spread._asdict() | {"median": median}
            yield say(f"gradebooks.terminal.{name}", language, **facts)
    for group in summary.identical:
        names = ", ".join(printable(graded.results[index].submission.id) for index in group)
        yield say("gradebooks.terminal.identical", language, names=names)


def _to_check(graded: ClassResult, language: Language, width: int) -> Iterator[str]:
    """Those whom the teacher should look at herself come first."""
    for result in sorted(graded.results, key=lambda result: not result.needs_review):
        if points := points_to_check(result, language):
            yield click.style(printable(result.submission.id), bold=True)
        yield from (_item(point, "  - ", width) for point in points)


def _notices(graded: ClassResult, language: Language, width: int) -> Iterator[str]:
    """They come last, where a long table cannot scroll them out of sight."""
    for notice in graded.notices:
        yield click.style(_item(notice.message.say(language), "! ", width), fg="yellow")


def _item(text: str, bullet: str, width: int) -> str:
    indent = " " * len(bullet)
    return textwrap.fill(
        printable(text), max(width, 20), initial_indent=bullet, subsequent_indent=indent
    )
