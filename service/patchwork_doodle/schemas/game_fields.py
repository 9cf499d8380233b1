"""The game's own values as fields. They parse straight to bitboards, cells and patches."""

from functools import partial
from typing import Any

from marshmallow import ValidationError

from patchwork_doodle.rules.batch import parse_grids
from patchwork_doodle.rules.cuts import AXES
from patchwork_doodle.rules.faults import MalformedInputError
from patchwork_doodle.rules.grid import (
    CELL_COUNT,
    COLOURED_SYMBOLS,
    SIDE,
    WHITE_SYMBOLS,
    Bitboard,
    Cell,
    parse_grid,
)
from patchwork_doodle.rules.options import ACTIONS, CUT_RULES, MODES, SCORINGS
from patchwork_doodle.rules.patches import MAX_SHAPE_LENGTH, SHAPE_PATTERN, Patch
from patchwork_doodle.schemas.fields import (
    Choice,
    Described,
    Items,
    as_whole,
    located,
    require_list,
)

MAX_COORDINATE = 99
MAX_BATCH_GRIDS = 10_000
MAX_SEED_LENGTH = 200

ModeField = partial(Choice, "Mode", MODES)
ScoringField = partial(Choice, "Scoring", SCORINGS)
CutRuleField = partial(Choice, "CutRule", CUT_RULES)
AxisField = partial(Choice, "Axis", AXES)


def actions_field(**options: Any) -> Items:
    return Items(Choice("Action", ACTIONS), len(ACTIONS), unique=True, **options)


def exactly(count: int, item: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": item, "minItems": count, "maxItems": count}


_ROW_TEXT = {
    "type": "string",
    "pattern": f"^[{WHITE_SYMBOLS}{COLOURED_SYMBOLS}]{{{SIDE}}}$",
    "maxLength": SIDE,
}
_ROW_LIST = exactly(SIDE, {"type": ["boolean", "integer"], "minimum": 0})
_CELL = exactly(2, {"type": "integer", "minimum": -MAX_COORDINATE, "maximum": MAX_COORDINATE})


class GridField(Described):
    component = "GridInput"
    json_schema = {  # noqa: RUF012
        **exactly(SIDE, {"anyOf": [_ROW_TEXT, _ROW_LIST]}),
        "description": "Nine rows. A row is a string (`.` or `0` is white; `#`, `1`, `x` or `X` is "
        "coloured), or nine booleans or whole numbers (`false` or 0 is white).",
    }

    def parse(self, value: Any) -> Bitboard:
        return parse_grid(value)


class GridBatchField(Items):
    def __init__(self, **options: Any) -> None:
        super().__init__(GridField(), MAX_BATCH_GRIDS, **options)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        require_list(value, self.most)
        try:
            return parse_grids(value)
        except MalformedInputError as error:
            raise located(error) from None


class CardField(Described):
    """A patch in a deal or a record. It is only ever a string, since answers use this field too."""

    component = "Patch"
    json_schema = {  # noqa: RUF012
        "type": "string",
        "pattern": f"^(P([1-9]|1[0-9]|2[0-4])|S([1-9]|10)|{SHAPE_PATTERN})$",
        "maxLength": MAX_SHAPE_LENGTH,
        "description": "A card id (`P1` to `P24`, `S1` to `S10`), or a shape: rows of `#` and `.` "
        "joined by `/`. White margins are trimmed, and short rows are white to the right.",
    }

    def parse(self, value: Any) -> Patch:
        if type(value) is not str:
            raise ValidationError("This must be a card id or a shape, as a string.")
        return Patch.parse(value)


_PATCH_ROW = {
    "anyOf": [
        {**_ROW_TEXT, "pattern": f"^[{WHITE_SYMBOLS}{COLOURED_SYMBOLS}]{{1,{SIDE}}}$"},
        {**_ROW_LIST, "minItems": 1},
    ]
}


class PatchField(Described):
    component = "PatchInput"
    json_schema = {  # noqa: RUF012
        "anyOf": [
            {"$ref": "#/components/schemas/Patch"},
            {**exactly(SIDE, _PATCH_ROW), "minItems": 1},
        ],
        "description": "A card id, a shape such as `##./.##`, or a list of rows written as in a "
        "grid. Short rows are white to the right.",
    }

    def parse(self, value: Any) -> Patch:
        return Patch.parse(value)


class CellField(Described):
    component = "Cell"
    json_schema = {**_CELL, "description": "`[row, column]`, from 0, from the top left."}  # noqa: RUF012

    def parse(self, value: Any) -> Cell:
        if type(value) is not list or len(value) != 2:
            raise ValidationError("A cell is a list of two numbers: [row, column].")
        row, column = map(as_whole, value)
        if row is None or column is None or max(abs(row), abs(column)) > MAX_COORDINATE:
            raise ValidationError(
                f"A row and a column are whole numbers from -{MAX_COORDINATE} to {MAX_COORDINATE}."
            )
        return row, column


class CellsField(Items):
    def __init__(self, **options: Any) -> None:
        super().__init__(CellField(), CELL_COUNT, **options)

    def quickly(self, values: list[Any]) -> tuple[Cell, ...] | None:
        return plain_cells(values)


def plain_cells(value: Any) -> tuple[Cell, ...] | None:
    """A shortcut for the usual list, of integer cells on the grid. None for any other value."""
    if type(value) is not list or len(value) > CELL_COUNT:
        return None
    try:
        for row, column in value:
            if not (type(row) is type(column) is int and 0 <= row < SIDE and 0 <= column < SIDE):
                return None
    except (TypeError, ValueError):
        return None
    return tuple(map(tuple, value))
