"""The cards of a game, as listed or as dealt from a seed."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Self

from patchwork_doodle.rules.chance import pick, sample
from patchwork_doodle.rules.circles import CIRCLE_SIZES, DIE_FACES, Circle, leftovers
from patchwork_doodle.rules.faults import MalformedInputError
from patchwork_doodle.rules.options import (
    MODES,
    TURN_COUNT,
    TURNS_PER_ROUND,
    Mode,
    require_choice,
    require_list,
)
from patchwork_doodle.rules.patches import DECK, START_DECK, Patch, PatchLike

ROLLS_PER_ROUND = (TURNS_PER_ROUND, TURNS_PER_ROUND, TURNS_PER_ROUND - 1)  # none on the last turn


@dataclass(frozen=True, slots=True)
class Deal:
    """`cards` in classroom and team mode, `circles` in table mode. Either may be unfinished."""

    cards: tuple[Patch, ...] = ()
    circles: tuple[Circle, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", _parse_cards(self.cards))

    @classmethod
    def from_cards(cls, cards: Iterable[PatchLike]) -> Self:
        """A deal of card ids or shapes, in order."""
        return cls(_parse_cards(cards))

    @classmethod
    def from_circles(cls, circles: Iterable[tuple[Iterable[PatchLike], Iterable[int]]]) -> Self:
        """A table deal: each round's cards, and its rolls."""
        return cls(circles=tuple(map(_parse_circle, require_list(circles, "circles"))))

    @classmethod
    def from_seed(
        cls, seed: str, *, mode: Mode = "classroom", circle_size: int = 6, replacement: bool = False
    ) -> Self:
        """The deal for a seed, the same in every release."""
        if not isinstance(seed, str):
            raise MalformedInputError("A seed is text.")
        require_choice(mode, MODES)
        require_choice(circle_size, CIRCLE_SIZES)
        spare = circle_size - TURNS_PER_ROUND if mode == "table" else 0
        cards = sample(seed, "cards", DECK, TURN_COUNT + spare, replacement=replacement)
        return cls(circles=_lay_circles(seed, cards, spare)) if mode == "table" else cls(cards)


def cards_of(deal: Deal) -> Iterable[Patch]:
    return chain(deal.cards, *(circle.cards for circle in deal.circles))


def deal_starts(seed: str, count: int) -> tuple[Patch, ...]:
    """A different start patch for each player."""
    return sample(seed, "starts", START_DECK, count)


def _parse_cards(cards: object) -> tuple[Patch, ...]:
    return tuple(map(Patch.parse, require_list(cards, "cards")))


def _parse_circle(circle: object) -> Circle:
    if not isinstance(circle, list | tuple) or len(circle) != 2:
        raise MalformedInputError("A circle is a pair: its cards, and its rolls.")
    rolls = require_list(circle[1], "rolls")
    for roll in rolls:
        require_choice(roll, DIE_FACES)
    return Circle(_parse_cards(circle[0]), rolls)


def _lay_circles(seed: str, cards: tuple[Patch, ...], spare: int) -> tuple[Circle, ...]:
    circles = []
    kept, pile = cards[:spare], cards[spare:]
    for first, roll_count in zip(
        range(0, TURN_COUNT, TURNS_PER_ROUND), ROLLS_PER_ROUND, strict=True
    ):
        rolls = tuple(
            DIE_FACES[pick(seed, "rolls", turn, len(DIE_FACES))]
            for turn in range(first, first + roll_count)
        )
        circles.append(Circle(kept + pile[first : first + TURNS_PER_ROUND], rolls))
        kept = leftovers(circles[-1])
    return tuple(circles)
