"""The blank workbook: a tab for the game, and a tab a pupil. Filled in, it grades as it is."""

from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING

from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.grading.submissions import CLAIM_ITEMS, Exercise
from patchwork_doodle.locales import Language, say
from patchwork_doodle.reports.form_tabs import FIRST_BOX, FormTab
from patchwork_doodle.reports.spreadsheets import Value, write_xlsx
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
from patchwork_doodle.schemas.text_bands import write_bands

if TYPE_CHECKING:
    from xlsxwriter import Workbook

USUAL_PUPIL_COUNT = 25
MAX_PUPIL_COUNT = 100

_WIDEST = max(CIRCLE_SIZES)
_GRID_TOP, _SUMS_COLUMN = 5, FIRST_BOX + SIDE + 1
_TURN_COLOURS = ("CDE7F7", "FBE3B8", "C6EBDD", "F6D3E4", "FAF5B5", "DAD5F2")


class WorkbookOptionsSchema(TermsSchema):
    """What to fill in beforehand."""

    pupil_count = Whole(
        1, MAX_PUPIL_COUNT, **optional(f"How many tabs for pupils. Default: {USUAL_PUPIL_COUNT}.")
    )
    language = language_field()


def new_workbook(terms: Terms, pupil_count: int, language: Language) -> bytes:
    return blank_workbook(terms.exercise(), pupil_count, language, terms.last_turn)


def blank_workbook(
    exercise: Exercise, pupil_count: int, language: Language, last_turn: int | None = None
) -> bytes:
    def write_tabs(workbook: "Workbook") -> None:
        game = FormTab(workbook, say("class_files.workbook.game", language), language)
        _write_game(game, exercise)
        _write_grading(game, exercise, last_turn)
        for number in range(1, pupil_count + 1):
            _write_pupil(FormTab(workbook, str(number), language))

    return write_xlsx(write_tabs)


def _write_game(form: FormTab, exercise: Exercise) -> None:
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


def _write_grading(form: FormTab, exercise: Exercise, last_turn: int | None) -> None:
    form.note(21, "about_rubric")
    for row, (part, weight) in enumerate(exercise.rubric.weights._asdict().items(), 22):
        form.label(row, form.say(f"workbook.{part}_weight"))
        form.box(row, FIRST_BOX, weight)
    _write_text(form, 25, "bands", write_bands(exercise.rubric.bands))
    form.note(27, "about_own_sums")
    own_sums = "" if exercise.own_sums is None else str(exercise.own_sums).lower()
    _write_choice(form, 28, "own_sums", own_sums, ("true", "false"))
    form.note(30, "about_last_turn")
    form.label(31, form.say("workbook.last_turn"))
    form.box(31, FIRST_BOX, last_turn)


def _by_round(deal: Deal) -> tuple[list[list[Value]], list[list[Value]]]:
    """The cards and the rolls. Surplus cards go in the last round, where grading reports them."""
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
    form: FormTab, top: int, kind: str, rounds: Sequence[Sequence[Value]], sizes: Sequence[int]
) -> None:
    for index, (values, size) in enumerate(zip(rounds, sizes, strict=True)):
        form.label(top + index, form.say(f"workbook.{kind}", round=index + 1))
        for column, value in enumerate([*values, *[None] * (size - len(values))], FIRST_BOX):
            form.box(top + index, column, value)


def _write_text(form: FormTab, row: int, kind: str, text: str) -> None:
    form.label(row, form.say(f"workbook.{kind}"))
    form.wide_box(row, TURNS_PER_ROUND, text)


def _write_choice(form: FormTab, row: int, kind: str, chosen: str, choices: Sequence[str]) -> None:
    words = {choice: form.say(f"choice.{kind}.{choice}") for choice in choices}
    _write_text(form, row, kind, words.get(chosen, ""))
    form.menu(row, list(words.values()))


def _write_pupil(form: FormTab) -> None:
    form.set_widths(10, *[5] * SIDE, 3, 17, 8)
    for row, kind in enumerate(("name", "email"), 1):
        form.label(row, form.say(f"column.{kind}"))
        form.wide_box(row, SIDE)
    form.note(_GRID_TOP + SIDE + 1, "about_grid")
    form.note(_GRID_TOP + SIDE + 2, "about_marks")
    form.note(_GRID_TOP + SIDE + 3, "about_sums")
    for row, column in product(range(SIDE), repeat=2):
        form.box(_GRID_TOP + row, FIRST_BOX + column)
    for row in range(SIDE):
        form.set_height(_GRID_TOP + row, 28)
    for row, item in enumerate(CLAIM_ITEMS, _GRID_TOP):
        form.label(row, form.say(f"column.{item}"), _SUMS_COLUMN)
        form.box(row, _SUMS_COLUMN + 1)
    form.note(_GRID_TOP + SIDE + 4, "about_leaving")
    form.label(_GRID_TOP + len(CLAIM_ITEMS) + 1, form.say("workbook.last_turn"), _SUMS_COLUMN)
    form.box(_GRID_TOP + len(CLAIM_ITEMS) + 1, _SUMS_COLUMN + 1)
    _colour_by_turn(form)


def _colour_by_turn(form: FormTab) -> None:
    """Colours the squares by the turn typed in them, so that a mistyped number stands out."""
    for first, colour in enumerate(_TURN_COLOURS, 1):
        turns = range(first, TURN_COUNT + 1, len(_TURN_COLOURS))
        form.colour_numbers(_GRID_TOP, SIDE, turns, colour)
