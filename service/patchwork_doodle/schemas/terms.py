"""What a class is graded by, as a teacher types it: in a query, on a command line or in a file."""

import re
from dataclasses import dataclass, fields, replace
from itertools import accumulate, pairwise
from typing import Any, ClassVar, Self

from marshmallow import ValidationError

from patchwork_doodle.assignments.codes import MAX_CODE_LENGTH
from patchwork_doodle.assignments.links import Assignment, decode_assignment
from patchwork_doodle.grading.rubric import DEFAULT_BANDS, FULL_MARKS, Band, Rubric, Weights
from patchwork_doodle.grading.submissions import Exercise
from patchwork_doodle.locales import LANGUAGES
from patchwork_doodle.rules.circles import CIRCLE_SIZES, Circle
from patchwork_doodle.rules.deals import ROLLS_PER_ROUND, Deal
from patchwork_doodle.rules.options import (
    ACTIONS,
    BASE_RULES,
    ROUND_COUNT,
    TURN_COUNT,
    Action,
    CutRule,
    Mode,
    Rules,
    Scoring,
)
from patchwork_doodle.rules.patches import MAX_SHAPE_LENGTH, SHAPE_PATTERN, Patch
from patchwork_doodle.schemas.fields import (
    Choice,
    Described,
    Flag,
    StrictSchema,
    Text,
    Whole,
    optional,
)
from patchwork_doodle.schemas.game_fields import (
    MAX_SEED_LENGTH,
    CutRuleField,
    ModeField,
    ScoringField,
)
from patchwork_doodle.schemas.grades import MAX_BAND_NAME_LENGTH, MAX_BANDS
from patchwork_doodle.schemas.records import CUT_HELP, SCORING_HELP
from patchwork_doodle.schemas.typed import parse_typed_card

MAX_CARDS = ROUND_COUNT * max(CIRCLE_SIZES)
MAX_LIST_LENGTH = 600

_LONGEST_QUOTE = 60
_DEAL_SOURCES = ("deal", "cards", "seed")


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """The deal, the rules and the rubric, as far as one source states them."""

    deal: Deal | None = None
    cards: tuple[Patch, ...] | None = None
    rolls: tuple[int, ...] | None = None
    circle_size: int | None = None
    seed: str | None = None
    mode: Mode | None = None
    scoring: Scoring | None = None
    actions: tuple[Action, ...] | None = None
    cut: CutRule | None = None
    start_patches: bool | None = None
    rules_weight: int | None = None
    sums_weight: int | None = None
    play_weight: int | None = None
    bands: tuple[Band, ...] | None = None
    assignment: Assignment | None = None

    @classmethod
    def of(cls, exercise: Exercise) -> Self:
        rules, weights = exercise.rules, exercise.rubric.weights
        return cls(
            deal=exercise.deal,
            mode=rules.mode,
            scoring=rules.scoring,
            actions=rules.actions,
            cut=rules.cut,
            start_patches=exercise.start_patches,
            rules_weight=weights.rules,
            sums_weight=weights.sums,
            play_weight=weights.play,
            bands=exercise.rubric.bands,
        )

    @classmethod
    def loaded(cls, options: dict[str, Any]) -> Self:
        """The terms among what a `TermsSchema` has loaded. Raises `CodeError`."""
        stated = {field.name: options[field.name] for field in fields(cls) if field.name in options}
        if "assignment" in stated:
            stated["assignment"] = decode_assignment(stated["assignment"])
        return cls(**stated)

    def over(self, base: "Terms") -> "Terms":
        """These terms, then their assignment's, and the base's for whatever both leave open."""
        if self.assignment:
            base = _of_assignment(self.assignment).over(base)
        stated = {
            field.name: value
            for field in fields(self)
            if (value := getattr(self, field.name)) is not None
        }
        if any(stated.get(source) for source in _DEAL_SOURCES):
            base = replace(base, deal=None, cards=None, seed=None)
        return replace(base, **stated)

    def exercise(self) -> Exercise:
        """The defaults fill in whatever is not stated. Rolls of the die suggest table mode."""
        rules = Rules(
            mode=self.mode or ("table" if self.rolls else BASE_RULES.mode),
            scoring=self.scoring or BASE_RULES.scoring,
            actions=self.actions or (),
            cut=self.cut or BASE_RULES.cut,
        )
        stated = (self.rules_weight, self.sums_weight, self.play_weight)
        weights = [
            usual if own is None else own for own, usual in zip(stated, Weights(), strict=True)
        ]
        rubric = Rubric(Weights(*weights), self.bands or DEFAULT_BANDS)
        return Exercise(rules, self._deal(rules.mode), rubric, bool(self.start_patches))

    def _deal(self, mode: Mode) -> Deal | None:
        smaller, larger = CIRCLE_SIZES
        if self.cards and (self.rolls or mode == "table"):
            size = self.circle_size or (larger if len(self.cards) > TURN_COUNT else smaller)
            return Deal(circles=_circles(self.cards, self.rolls or (), size))
        if self.cards:
            return Deal(self.cards)
        if self.seed:
            return Deal.from_seed(self.seed, mode=mode, circle_size=self.circle_size or smaller)
        return self.deal


def _of_assignment(assignment: Assignment) -> Terms:
    terms = Terms.of(assignment.exercise(0))
    return replace(terms, deal=None) if assignment.own_deals else terms


def _circles(cards: tuple[Patch, ...], rolls: tuple[int, ...], size: int) -> tuple[Circle, ...]:
    by_round = [rolls[first:end] for first, end in pairwise(accumulate(ROLLS_PER_ROUND, initial=0))]
    return tuple(
        Circle(cards[first : first + size], by_round[index] if index < ROUND_COUNT else ())
        for index, first in enumerate(range(0, len(cards), size))
    )


class _TypedList(Described):
    """Items in one string. The pattern in the spec is the very one that is checked."""

    item: ClassVar[str]
    gap: ClassVar[str] = r"[ ,;\t\r\n–-]"
    most: ClassVar[int]
    wanted: ClassVar[str]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        item, gap = f"({self.item})", self.gap
        self._pattern = f"^{gap}*({item}({gap}+{item}){{0,{self.most - 1}}}{gap}*)?$"
        self.json_schema = {
            "type": "string",
            "pattern": self._pattern,
            "maxLength": MAX_LIST_LENGTH,
        }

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


class _Cards(_TypedList):
    item = (
        "[Pp]?(0?[1-9]|1[0-9]|2[0-4])|[Ss](0?[1-9]|10)|"
        f"{SHAPE_PATTERN.removesuffix('+')}{{1,{MAX_SHAPE_LENGTH}}}"
    )
    most = MAX_CARDS
    wanted = "a card (P1 to P24, S1 to S10) or a shape such as '##./.##'"

    def convert(self, word: str) -> Patch:
        return parse_typed_card(word)


class _Rolls(_TypedList):
    item = "[123]"
    most = sum(ROLLS_PER_ROUND)
    wanted = "a roll of 1, 2 or 3"

    def convert(self, word: str) -> int:
        return int(word)


class _Actions(_TypedList):
    item = "|".join(ACTIONS)
    most = len(ACTIONS)
    wanted = f"one of: {', '.join(ACTIONS)}"

    def parse(self, value: Any) -> tuple[Any, ...]:
        return tuple(dict.fromkeys(super().parse(value)))


class _Bands(_TypedList):
    item = f" *[^=,; ][^=,;]{{0,{MAX_BAND_NAME_LENGTH - 1}}}= ?(100|[1-9]?[0-9])"
    gap = "[,;]"
    most = MAX_BANDS
    wanted = "a band with its lowest grade, such as 'Good=70'"

    def convert(self, word: str) -> Band:
        name, _, minimum = word.partition("=")
        return Band(name.strip(" "), int(minimum))


def _weight(part: str, usual: int) -> Whole:
    return Whole(0, FULL_MARKS, **optional(f"The weight of {part}. Default: {usual}."))


class TermsSchema(StrictSchema):
    """The terms as options, each a single text, number or flag."""

    cards = _Cards(
        **optional(
            "The cards in the order drawn, such as `P7 P3 ##/#.`; `7` and `p7` mean `P7`. In table "
            "mode: each round's whole circle, one after another."
        )
    )
    rolls = _Rolls(**optional("For table mode: the rolls of the die, such as `1 3 2`."))
    circle_size = Choice(
        "CircleSize", CIRCLE_SIZES, **optional("Default: 6, or 8 if there are over 18 `cards`.")
    )
    seed = Text(MAX_SEED_LENGTH, **optional("Deals the cards, unless `cards` lists them."))
    assignment = Text(
        MAX_CODE_LENGTH, **optional("An assignment's link or code: its rules, deal and rubric.")
    )
    mode = ModeField(**optional("Default: `classroom`, or `table` if there are `rolls`."))
    scoring = ScoringField(**optional(SCORING_HELP))
    actions = _Actions(**optional("The special actions that are enabled, such as `shade,cut`."))
    cut = CutRuleField(**optional(CUT_HELP))
    start_patches = Flag(**optional("Whether plain grids may hold a start patch. Default: false."))
    rules_weight = _weight("following the rules", Weights().rules)
    sums_weight = _weight("the pupil's sums", Weights().sums)
    play_weight = _weight("the play", Weights().play)
    bands = _Bands(**optional("Words for grades, each with its lowest: `Good=70,Not yet=0`."))


def language_field() -> Choice:
    return Choice("Language", LANGUAGES, **optional("It prevails over `Accept-Language`."))


def from_texts(schema: StrictSchema, texts: dict[str, str]) -> dict[str, Any]:
    """Values that came as text, with the numbers and flags among them as JSON would have them."""
    values: dict[str, Any] = dict(texts)
    for name, text in texts.items():
        kind = getattr(schema.fields.get(name), "json_schema", {}).get("type")
        if kind == "integer" and re.fullmatch("-?[0-9]{1,9}", text):
            values[name] = int(text)
        elif kind == "boolean" and text in ("true", "false"):
            values[name] = text == "true"
    return values
