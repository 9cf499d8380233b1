"""The cards, rules and rubric as far as one source states them, and how sources are merged.

A source is a request's options, a class file, one pupil's row or the teacher's lesson. Each is read
into `Terms`. They are merged with `over`, and `exercise` then fills the gaps with defaults.
"""

from dataclasses import asdict, dataclass, fields, replace
from itertools import accumulate, pairwise
from typing import Any, Self

from patchwork_doodle.assignments.links import BASE_ASSIGNMENT, Assignment, decode_assignment
from patchwork_doodle.grading.rubric import DEFAULT_BANDS, Band, Rubric, Weights
from patchwork_doodle.grading.submissions import Exercise
from patchwork_doodle.rules.circles import CIRCLE_SIZES, Circle
from patchwork_doodle.rules.deals import ROLLS_PER_ROUND, Deal
from patchwork_doodle.rules.options import (
    ROUND_COUNT,
    TURN_COUNT,
    Action,
    CutRule,
    Mode,
    Rules,
    Scoring,
)
from patchwork_doodle.rules.patches import Patch

_WEIGHTS = ("rules_weight", "sums_weight", "play_weight")


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """An `Exercise` with gaps: None means that this source does not say.

    It is a type of its own because a merge must tell "not stated" from "stated as the default".
    """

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
    own_sums: bool | None = None
    last_turn: int | None = None
    """The turn after which the whole class stopped."""
    assignment: Assignment | None = None
    """It fills the gaps above as soon as the terms are made. Hand-in codes must be of its game."""

    def __post_init__(self) -> None:
        if self.assignment is None:
            return
        linked = _terms_in(self.assignment)
        # If each pupil has a deal of their own, the class has none.
        if not (self._states_cards or self.assignment.own_deals):
            linked["deal"] = self.assignment.deal(0)
        for name, value in linked.items():
            if getattr(self, name) is None:
                object.__setattr__(self, name, value)

    @classmethod
    def loaded(cls, options: dict[str, Any]) -> Self:
        """Picks the terms out of the options that a schema has loaded. Raises `CodeError`."""
        stated = {field.name: options[field.name] for field in fields(cls) if field.name in options}
        if "assignment" in stated:
            stated["assignment"] = decode_assignment(stated["assignment"])
        return cls(**stated)

    def over(self, base: "Terms") -> "Terms":
        """Merges two sources. These terms prevail, and `base` fills their gaps."""
        stated = self._stated(*(field.name for field in fields(self)))
        if self._states_cards:  # then the cards of `base` go, in whichever way it gave them
            stated = {"deal": None, "cards": None, "seed": None} | stated
        return replace(base, **stated)

    def exercise(self) -> Exercise:
        """Fills the gaps with defaults. If no mode is stated, rolls of the die mean table mode."""
        mode = self.mode or ("table" if self.rolls else "classroom")
        stated = (self.rules_weight, self.sums_weight, self.play_weight)
        weights = [
            usual if own is None else own for own, usual in zip(stated, Weights(), strict=True)
        ]
        return Exercise(
            rules=Rules(mode=mode, **self._stated("scoring", "actions", "cut")),
            deal=self._deal(mode),
            rubric=Rubric(Weights(*weights), self.bands or DEFAULT_BANDS),
            start_patches=bool(self.start_patches),
            own_sums=self.own_sums,
        )

    @property
    def _states_cards(self) -> bool:
        return bool(self.deal or self.cards or self.seed)

    def _stated(self, *names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := getattr(self, name)) is not None}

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


def changed_terms(assignment: Assignment) -> Terms:
    """Only the rules and rubric that differ from the defaults, so that a file may state the rest.

    If one weight differs, all three are stated, since only their ratios matter.
    """
    chosen, usual = _terms_in(assignment), _terms_in(BASE_ASSIGNMENT)
    names = ["mode", "scoring", "actions", "cut", "start_patches", "bands"]
    changed = [name for name in names if chosen[name] != usual[name]]
    if assignment.rubric.weights != Weights():
        changed += _WEIGHTS
    return Terms(**{name: chosen[name] for name in changed})


def _terms_in(assignment: Assignment) -> dict[str, Any]:
    """The assignment's rules and rubric, by their names in `Terms`."""
    return {
        **asdict(assignment.rules),
        **dict(zip(_WEIGHTS, assignment.rubric.weights, strict=True)),
        "bands": assignment.rubric.bands,
        "start_patches": assignment.start_patches,
        # If the play page asked for no sums, a class on paper may still have been asked for them.
        "own_sums": assignment.own_sums or None,
    }


def _circles(cards: tuple[Patch, ...], rolls: tuple[int, ...], size: int) -> tuple[Circle, ...]:
    by_round = [rolls[first:end] for first, end in pairwise(accumulate(ROLLS_PER_ROUND, initial=0))]
    return tuple(
        Circle(cards[first : first + size], by_round[index] if index < ROUND_COUNT else ())
        for index, first in enumerate(range(0, len(cards), size))
    )
