"""A workbook's tab as a form: labels, notes, and boxes to fill in."""

from collections.abc import Iterable
from string import ascii_uppercase
from typing import TYPE_CHECKING

from patchwork_doodle.locales import Language, say
from patchwork_doodle.reports.spreadsheets import Value, put

if TYPE_CHECKING:
    from xlsxwriter import Workbook

FIRST_BOX = 2  # the column after the labels

_GREY = "#555555"
_LEFT = {"align": "left", "valign": "vcenter"}
_BORDER = {"border": 1, "border_color": _GREY}
_STYLES = {
    "label": {**_LEFT, "bold": True},
    "note": {"italic": True, "font_color": _GREY},
    "box": {**_BORDER, "align": "center", "valign": "vcenter"},
    "wide_box": {**_BORDER, **_LEFT, "num_format": "@"},
}


class FormTab:
    """Rows and columns count from 1, as a spreadsheet shows them."""

    def __init__(self, workbook: "Workbook", title: str, language: Language) -> None:
        self._workbook, self._language = workbook, language
        self._styles = {name: workbook.add_format(style) for name, style in _STYLES.items()}
        self._sheet = workbook.add_worksheet(title)
        self._sheet.hide_gridlines(2)  # on screen and on paper
        self._sheet.fit_to_pages(1, 1)

    def say(self, key: str, **facts: object) -> str:
        return say(f"class_files.{key}", self._language, **facts)

    def label(self, row: int, text: str, column: int = 1) -> None:
        self._put(row, column, text, "label")

    def note(self, row: int, key: str) -> None:
        self._put(row, 1, self.say(f"workbook.{key}"), "note")

    def box(self, row: int, column: int, value: Value = None) -> None:
        self._put(row, column, value, "box")

    def wide_box(self, row: int, width: int, value: Value = None) -> None:
        """It is formatted as text, so that nothing typed there becomes a date or a formula."""
        self._sheet.merge_range(_area(row, 1, width), "", self._styles["wide_box"])
        self._put(row, FIRST_BOX, value, "wide_box")

    def menu(self, row: int, words: list[str]) -> None:
        """Offer the words in the row's first box. Other spellings may still be typed."""
        menu = {"validate": "list", "source": words, "show_error": False}
        self._sheet.data_validation(_reference(row, FIRST_BOX), menu)

    def colour_numbers(self, top: int, side: int, numbers: Iterable[int], colour: str) -> None:
        """In a square of boxes, colour each one while it holds one of the numbers."""
        tests = ",".join(f"{_reference(top, FIRST_BOX)}={number}" for number in numbers)
        fill = self._workbook.add_format({"bg_color": f"#{colour}"})
        rule = {"type": "formula", "criteria": f"=OR({tests})", "format": fill}
        self._sheet.conditional_format(_area(top, side, side), rule)

    def set_widths(self, *widths: int) -> None:
        for index, width in enumerate(widths):
            self._sheet.set_column(index, index, width)

    def set_height(self, row: int, height: int) -> None:
        self._sheet.set_row(row - 1, height)

    def _put(self, row: int, column: int, value: Value, style: str) -> None:
        put(self._sheet, row - 1, column - 1, value, self._styles[style])


def _area(top: int, height: int, width: int) -> str:
    """Such as B5:J13. It starts in the column of the first box."""
    return f"{_reference(top, FIRST_BOX)}:{_reference(top + height - 1, FIRST_BOX + width - 1)}"


def _reference(row: int, column: int) -> str:
    return f"{ascii_uppercase[column - 1]}{row}"
