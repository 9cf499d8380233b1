"""Fields for a list that is typed as one text, such as `P7 P3 P12`."""

import re
from typing import Any, ClassVar

from marshmallow import ValidationError

from patchwork_doodle.assignments.links import MAX_BANDS
from patchwork_doodle.grading.rubric import Band
from patchwork_doodle.rules.circles import CIRCLE_SIZES
from patchwork_doodle.rules.deals import ROLLS_PER_ROUND
from patchwork_doodle.rules.options import ACTIONS, ROUND_COUNT
from patchwork_doodle.rules.patches import MAX_SHAPE_LENGTH, SHAPE_PATTERN, Patch
from patchwork_doodle.schemas.fields import Described
from patchwork_doodle.schemas.grades import MAX_BAND_NAME_LENGTH

MAX_CARDS = ROUND_COUNT * max(CIRCLE_SIZES)
MAX_LIST_LENGTH = 600

_LONGEST_QUOTE = 60


class _TypedList(Described):
    """Items in one string. The spec's pattern is built from the `item` and `gap` that parse it."""

    item: ClassVar[str]
    gap: ClassVar[str] = r"[ ,;\t\r\n–-]"
    most: ClassVar[int]
    wanted: ClassVar[str]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        item, gap = f"({self.item})", self.gap
        pattern = f"^{gap}*({item}({gap}+{item}){{0,{self.most - 1}}}{gap}*)?$"
        self.json_schema = {"type": "string", "pattern": pattern, "maxLength": MAX_LIST_LENGTH}

    def convert(self, word: str) -> Any:
        return word

    def parse(self, value: Any) -> tuple[Any, ...]:
        if type(value) is not str or len(value) > MAX_LIST_LENGTH:
            raise ValidationError(f"This must be text of at most {MAX_LIST_LENGTH} characters.")
        words = [word for word in re.split(self.gap, value) if word]
        if stray := next((word for word in words if not re.fullmatch(self.item, word)), None):
            raise ValidationError(f"{stray[:_LONGEST_QUOTE]!r} is not {self.wanted}.")
        if len(words) > self.most:
            raise ValidationError(f"This lists {len(words)} items, and {self.most} is the most.")
        return tuple(map(self.convert, words))


class TypedCards(_TypedList):
    item = (
        "[Pp]?(0?[1-9]|1[0-9]|2[0-4])|[Ss](0?[1-9]|10)|"
        f"{SHAPE_PATTERN.removesuffix('+')}{{1,{MAX_SHAPE_LENGTH}}}"
    )
    most = MAX_CARDS
    wanted = "a card (P1 to P24, S1 to S10) or a shape such as '##./.##'"

    def convert(self, word: str) -> Patch:
        """`7`, `07` and `p7` all mean `P7`."""
        if card := re.fullmatch(r"([PS]?)0*([0-9]+)", word.upper()):
            word = (card[1] or "P") + card[2]
        return Patch.parse(word)


class TypedRolls(_TypedList):
    item = "[123]"
    most = sum(ROLLS_PER_ROUND)
    wanted = "a roll of 1, 2 or 3"

    def convert(self, word: str) -> int:
        return int(word)


class TypedActions(_TypedList):
    item = "|".join(ACTIONS)
    most = len(ACTIONS)
    wanted = f"one of: {', '.join(ACTIONS)}"

    def parse(self, value: Any) -> tuple[Any, ...]:
        return tuple(dict.fromkeys(super().parse(value)))


class TypedBands(_TypedList):
    item = f" *[^=,; ][^=,;]{{0,{MAX_BAND_NAME_LENGTH - 1}}}= ?(100|[1-9]?[0-9])"
    gap = "[,;]"
    most = MAX_BANDS
    wanted = "a band with its lowest grade, such as 'Good=70'"

    def convert(self, word: str) -> Band:
        name, _, minimum = word.partition("=")
        return Band(name.strip(" "), int(minimum))
