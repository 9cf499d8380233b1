"""A patch is what a card shows: one of the printed cards, or any shape."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from patchwork_doodle.rules.cards import DECK_SHAPES, START_SHAPES
from patchwork_doodle.rules.faults import MalformedInputError, Violation
from patchwork_doodle.rules.grid import SIDE, GridRows, components, parse_row
from patchwork_doodle.rules.shapes import Shape, shape_of, shape_text

MAX_SHAPE_LENGTH = 200
SHAPE_PATTERN = "[#./]+"


@dataclass(frozen=True, slots=True)
class Patch:
    """`name` is a card id or a shape's text. One with `violations` cannot be played."""

    name: str
    shape: Shape
    violations: tuple[Violation, ...] = ()

    @staticmethod
    def parse(text: "PatchLike") -> "Patch":
        """Read a card id such as `"P7"`, a shape such as `"##./.##"`, or rows as in a grid."""
        if isinstance(text, Patch):
            return text
        if not isinstance(text, str):
            return _from_drawing(_text_of_rows(text))
        if card := CARDS.get(text):
            return card
        if len(text) > MAX_SHAPE_LENGTH:
            raise MalformedInputError(f"A shape has at most {MAX_SHAPE_LENGTH} characters.")
        if not re.fullmatch(SHAPE_PATTERN, text):
            raise MalformedInputError(
                f"{text!r} is neither a card (P1 to P{len(DECK)}, S1 to S{len(START_DECK)}) "
                "nor a shape such as '##./.##'."
            )
        return _from_drawing(text)

    @property
    def size(self) -> int:
        return self.shape.bit_count()

    def __repr__(self) -> str:
        return f"Patch.parse({self.name!r})"


PatchLike = Patch | str | GridRows


def _text_of_rows(rows: object) -> str:
    if not isinstance(rows, list | tuple) or not 1 <= len(rows) <= SIDE:
        raise MalformedInputError(
            f"A patch is a card id, a shape such as '##./.##', or a list of 1 to {SIDE} rows."
        )
    lines = []
    for index, row in enumerate(rows):
        if not isinstance(row, str | list | tuple) or not 1 <= len(row) <= SIDE:
            raise MalformedInputError(f"A row is a string or a list of 1 to {SIDE} cells.", index)
        bits = parse_row(row.ljust(SIDE, ".") if isinstance(row, str) else _padded(row), index)
        lines.append("".join("#" if bits >> column & 1 else "." for column in range(len(row))))
    return "/".join(lines)


def _padded(row: Sequence[object]) -> list[object]:
    return [*row, *[0] * (SIDE - len(row))]


@lru_cache(maxsize=1024)
def _from_drawing(text: str) -> Patch:
    cells = [
        (row, column)
        for row, line in enumerate(text.split("/"))
        for column, symbol in enumerate(line)
        if symbol == "#"
    ]
    shape = shape_of(cells)
    if len(components(shape)) == 1:
        return Patch(shape_text(shape), shape)
    flaw = "disconnected" if shape else "too_big" if cells else "empty"
    return Patch(text, shape, (Violation("bad_patch", variant=flaw),))


def _printed(shapes: dict[str, str]) -> tuple[Patch, ...]:
    return tuple(Patch(name, _from_drawing(text).shape) for name, text in shapes.items())


DECK = _printed(DECK_SHAPES)
START_DECK = _printed(START_SHAPES)
CARDS = {card.name: card for card in DECK + START_DECK}
