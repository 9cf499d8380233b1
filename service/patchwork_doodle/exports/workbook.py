"""The blank workbook: a tab for the game, and a tab a pupil. Filled in, it grades as it is."""

from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

from patchwork_doodle.assignments.attempts import SUMS
from patchwork_doodle.exports.spreadsheets import Value, put, save
from patchwork_doodle.grading.submissions import Exercise
from patchwork_doodle.locales import Language, say
from patchwork_doodle.rules.circles import CIRCLE_SIZES
from patchwork_doodle.rules.deals import ROLLS_PER_ROUND, Deal
from patchwork_doodle.rules.grid import SIDE
from patchwork_doodle.rules.options import (
    CUT_RULES,
    MODES,
    ROUND_COUNT,
    SCORINGS,
    TURN_COUNT,
    TURNS_PER_ROUND,
)
from patchwork_doodle.schemas.fields import Whole, optional
from patchwork_doodle.schemas.terms import TermsSchema, language_field

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

USUAL_PUPIL_COUNT = 25
MAX_PUPIL_COUNT = 100

_FIRST_BOX = 2  # the column after the labels
_WIDEST = max(CIRCLE_SIZES)
_GRID_TOP, _SUMS_COLUMN = 5, _FIRST_BOX + SIDE + 1
_TURN_COLOURS = ("CDE7F7", "FBE3B8", "C6EBDD", "F6D3E4", "FAF5B5", "DAD5F2")


class WorkbookOptionsSchema(TermsSchema):
    """What to fill in beforehand."""

    pupil_count = Whole(
        1, MAX_PUPIL_COUNT, **optional(f"How many tabs for pupils. Default: {USUAL_PUPIL_COUNT}.")
    )
    language = language_field()


def blank_workbook(exercise: Exercise, pupil_count: int, language: Language) -> bytes:
    from openpyxl import Workbook

    workbook = Workbook()
    _write_game(_Form(workbook.worksheets[0], language), exercise)
    for number in range(1, pupil_count + 1):
        _write_pupil(_Form(workbook.create_sheet(str(number)), language))
    return save(workbook)


class _Form:
    """Labels and boxes on one tab."""

    def __init__(self, sheet: "Worksheet", language: Language) -> None:
        from openpyxl.styles import Alignment, Border, Font, Side
        from openpyxl.worksheet.properties import PageSetupProperties

        self.sheet, self.language = sheet, language
        line = Side("thin", "FF555555")
        self._border = Border(line, line, line, line)
        self._bold = Font(name="Calibri", bold=True)
        self._quiet = Font(name="Calibri", italic=True, color="FF555555")
        self._centred = Alignment(horizontal="center", vertical="center")
        self._level = Alignment(horizontal="left", vertical="center")
        sheet.sheet_view.showGridLines = False
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)

    def say(self, key: str, **facts: object) -> str:
        return say(f"class_files.{key}", self.language, **facts)

    def label(self, row: int, text: str, column: int = 1) -> None:
        put(self.sheet, row, column, text, font=self._bold, alignment=self._level)

    def note(self, row: int, key: str) -> None:
        put(self.sheet, row, 1, self.say(f"workbook.{key}"), font=self._quiet)

    def box(self, row: int, column: int, value: Value = None) -> None:
        put(self.sheet, row, column, value, border=self._border, alignment=self._centred)

    def wide_box(self, row: int, width: int, value: Value = None) -> Any:
        """It is formatted as text, so that nothing typed there becomes a date or a formula."""
        style = {"border": self._border, "alignment": self._level, "number_format": "@"}
        cell = put(self.sheet, row, _FIRST_BOX, value, **style)
        self.sheet.merge_cells(None, row, _FIRST_BOX, row, _FIRST_BOX + width - 1)
        return cell

    def set_widths(self, *widths: int) -> None:
        from openpyxl.utils import get_column_letter

        for column, width in enumerate(widths, 1):
            self.sheet.column_dimensions[get_column_letter(column)].width = width


def _write_game(form: _Form, exercise: Exercise) -> None:
    form.sheet.title = form.say("workbook.game")
    form.set_widths(26, *[8] * _WIDEST)
    form.label(1, "Patchwork Doodle")
    form.note(2, "about_tabs")
    form.note(4, "about_cards")
    cards, rolls = _by_round(exercise.deal or Deal())
    _write_rounds(form, 5, "cards", cards, [TURNS_PER_ROUND] * ROUND_COUNT)
    form.note(9, "about_rules")
    rules = exercise.rules
    _write_choice(form, 10, "mode", rules.mode, MODES)
    _write_choice(form, 11, "scoring", rules.scoring, SCORINGS)
    actions = [form.say(f"choice.actions.{action}") for action in rules.actions]
    _write_text(form, 12, "actions", ", ".join(actions))
    _write_choice(form, 13, "cut", rules.cut, CUT_RULES)
    _write_choice(form, 14, "start_patches", str(exercise.start_patches).lower(), ("false", "true"))
    form.note(16, "about_rolls")
    _write_rounds(form, 17, "rolls", rolls, ROLLS_PER_ROUND)
    form.note(21, "about_rubric")
    for row, (part, weight) in enumerate(exercise.rubric.weights._asdict().items(), 22):
        form.label(row, form.say(f"workbook.{part}_weight"))
        form.box(row, _FIRST_BOX, weight)
    own_bands = [f"{name}={low}" for name, low in exercise.rubric.bands if isinstance(name, str)]
    _write_text(form, 25, "bands", ", ".join(own_bands))


def _by_round(deal: Deal) -> tuple[list[list[Value]], list[list[Value]]]:
    """Whatever lies beyond the last round stays in it, for grading to point out."""
    hands = [circle.cards for circle in deal.circles] or [
        deal.cards[first : first + TURNS_PER_ROUND]
        for first in range(0, len(deal.cards), TURNS_PER_ROUND)
    ]
    cards: list[list[Value]] = [[] for _ in range(ROUND_COUNT)]
    for index, hand in enumerate(hands):
        cards[min(index, ROUND_COUNT - 1)] += [card.name for card in hand]
    rolls: list[list[Value]] = [list(circle.rolls) for circle in deal.circles]
    return cards, [*rolls, *[[]] * ROUND_COUNT][:ROUND_COUNT]


def _write_rounds(
    form: _Form, top: int, kind: str, rounds: Sequence[Sequence[Value]], sizes: Sequence[int]
) -> None:
    for index, (values, size) in enumerate(zip(rounds, sizes, strict=True)):
        form.label(top + index, form.say(f"workbook.{kind}", round=index + 1))
        for column, value in enumerate([*values, *[None] * (size - len(values))], _FIRST_BOX):
            form.box(top + index, column, value)


def _write_text(form: _Form, row: int, kind: str, text: str) -> Any:
    form.label(row, form.say(f"workbook.{kind}"))
    return form.wide_box(row, TURNS_PER_ROUND, text)


def _write_choice(form: _Form, row: int, kind: str, chosen: str, choices: Sequence[str]) -> None:
    from openpyxl.worksheet.datavalidation import DataValidation

    words = {choice: form.say(f"choice.{kind}.{choice}") for choice in choices}
    menu = DataValidation("list", formula1=f'"{",".join(words.values())}"', allow_blank=True)
    menu.add(_write_text(form, row, kind, words[chosen]))
    form.sheet.add_data_validation(menu)


def _write_pupil(form: _Form) -> None:
    form.set_widths(10, *[5] * SIDE, 3, 17, 8)
    for row, kind in enumerate(("name", "email"), 1):
        form.label(row, form.say(f"column.{kind}"))
        form.wide_box(row, SIDE)
    form.note(_GRID_TOP + SIDE + 1, "about_grid")
    form.note(_GRID_TOP + SIDE + 2, "about_marks")
    form.note(_GRID_TOP + SIDE + 3, "about_sums")
    for row, column in product(range(SIDE), repeat=2):
        form.box(_GRID_TOP + row, _FIRST_BOX + column)
        form.sheet.row_dimensions[_GRID_TOP + row].height = 28
    for row, item in enumerate(SUMS, _GRID_TOP):
        form.label(row, form.say(f"column.{item}"), _SUMS_COLUMN)
        form.box(row, _SUMS_COLUMN + 1)
    _colour_by_turn(form.sheet)


def _colour_by_turn(sheet: "Worksheet") -> None:
    """Patches take shape as their numbers are typed, which shows up a slip at once."""
    from openpyxl.formatting.rule import Rule
    from openpyxl.styles import PatternFill
    from openpyxl.styles.differential import DifferentialStyle

    first = sheet.cell(_GRID_TOP, _FIRST_BOX).coordinate
    last = sheet.cell(_GRID_TOP + SIDE - 1, _FIRST_BOX + SIDE - 1).coordinate
    for index, colour in enumerate(_TURN_COLOURS, 1):
        turns = range(index, TURN_COUNT + 1, len(_TURN_COLOURS))
        formula = f"OR({','.join(f'{first}={turn}' for turn in turns)})"
        style = DifferentialStyle(fill=PatternFill(bgColor=f"FF{colour}"))
        sheet.conditional_formatting.add(
            f"{first}:{last}", Rule("expression", formula=[formula], dxf=style)
        )
