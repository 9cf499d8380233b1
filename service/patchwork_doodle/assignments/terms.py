"""Terms: what one source says about an exercise, and how several sources add up to one."""

from dataclasses import dataclass, fields, replace
from itertools import accumulate, pairwise
from typing import Any, Self

from patchwork_doodle.assignments.links import Assignment, decode_assignment
from patchwork_doodle.grading.rubric import Band, Rubric, Weights
from patchwork_doodle.grading.submissions import Exercise
from patchwork_doodle.rules.circles import CIRCLE_SIZES, Circle
from patchwork_doodle.rules.deals import ROLLS_PER_ROUND, Deal
from patchwork_doodle.rules.options import (
    BASE_RULES,
    ROUND_COUNT,
    TURN_COUNT,
    Action,
    CutRule,
    Mode,
    Rules,
    Scoring,
)
from patchwork_doodle.rules.patches import Patch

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
    own_sums: bool | None = None
    last_turn: int | None = None
    """The turn after which the whole class stopped."""
    assignment: Assignment | None = None

    @classmethod
    def loaded(cls, options: dict[str, Any]) -> Self:
        """The terms among what a `TermsSchema` has loaded. Raises `CodeError`."""
        stated = {field.name: options[field.name] for field in fields(cls) if field.name in options}
        if "assignment" in stated:
            stated["assignment"] = decode_assignment(stated["assignment"])
        return cls(**stated)

    def over(self, base: "Terms") -> "Terms":
        """Merges two sources. These terms prevail, then those of their assignment, then `base`."""
        if self.assignment:
            base = _of_assignment(self.assignment).over(base)
        stated = self._stated(*(field.name for field in fields(self)))
        if any(stated.get(source) for source in _DEAL_SOURCES):
            base = replace(base, deal=None, cards=None, seed=None)
        return replace(base, **stated)

    def exercise(self, base: Exercise | None = None) -> Exercise:
        """The whole exercise. What is not stated comes from `base`, or else from the defaults.

        Where nothing else gives a mode, rolls of the die mean table mode.
        """
        terms = self.over(Terms())
        base = base or Exercise(Rules(mode="table") if terms.rolls else BASE_RULES)
        rules = replace(base.rules, **terms._stated("mode", "scoring", "actions", "cut"))
        stated = (terms.rules_weight, terms.sums_weight, terms.play_weight)
        weights = [
            usual if own is None else own
            for own, usual in zip(stated, base.rubric.weights, strict=True)
        ]
        return replace(
            base,
            rules=rules,
            deal=terms._deal(rules.mode) or base.deal,
            rubric=Rubric(Weights(*weights), terms.bands or base.rubric.bands),
            **terms._stated("start_patches", "own_sums"),
        )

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
    """The rules and rubric that differ from the defaults. A class file may state the rest.

    The weights go together, since only their ratios matter.
    """
    terms, usual = _of_assignment(assignment), _of_assignment(Assignment(seed=assignment.seed))
    names = ["mode", "scoring", "actions", "cut", "start_patches", "bands"]
    changed = [name for name in names if getattr(terms, name) != getattr(usual, name)]
    if assignment.rubric.weights != Weights():
        changed += ["rules_weight", "sums_weight", "play_weight"]
    return Terms(**terms._stated(*changed))


def _of_assignment(assignment: Assignment) -> Terms:
    """The assignment as terms. If each pupil has a deal of their own, the class has none."""
    rules, weights = assignment.rules, assignment.rubric.weights
    return Terms(
        deal=None if assignment.own_deals else assignment.deal(0),
        mode=rules.mode,
        scoring=rules.scoring,
        actions=rules.actions,
        cut=rules.cut,
        start_patches=assignment.start_patches,
        rules_weight=weights.rules,
        sums_weight=weights.sums,
        play_weight=weights.play,
        bands=assignment.rubric.bands,
        own_sums=assignment.own_sums or None,
    )


def _circles(cards: tuple[Patch, ...], rolls: tuple[int, ...], size: int) -> tuple[Circle, ...]:
    by_round = [rolls[first:end] for first, end in pairwise(accumulate(ROLLS_PER_ROUND, initial=0))]
    return tuple(
        Circle(cards[first : first + size], by_round[index] if index < ROUND_COUNT else ())
        for index, first in enumerate(range(0, len(cards), size))
    )
