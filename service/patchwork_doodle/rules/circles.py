"""The circle of cards in table mode, and the pawn's way round it."""

from typing import NamedTuple, TypeVar

from patchwork_doodle.rules.patches import Patch

Card = TypeVar("Card")

CIRCLE_SIZES = (6, 8)
DIE_FACES = (1, 2, 3)


class Circle(NamedTuple):
    """A round's cards, clockwise from the first one ahead of the pawn, and its rolls so far."""

    cards: tuple[Patch, ...]
    rolls: tuple[int, ...] = ()


def move_pawn(ahead: tuple[Card, ...], roll: int) -> tuple[Card, tuple[Card, ...]]:
    """The card that the pawn lands on, and the others, clockwise from the gap that it leaves."""
    index = (roll - 1) % len(ahead)
    return ahead[index], ahead[index + 1 :] + ahead[:index]


def beside_gap(ahead: tuple[Patch, ...]) -> tuple[Patch, ...]:
    """The cards just before and just after the pawn's."""
    return ahead if len(ahead) < 2 else (ahead[-1], ahead[0])


def leftovers(circle: Circle) -> tuple[Patch, ...]:
    """The cards that the circle's rolls leave, clockwise from the pawn."""
    ahead = circle.cards
    for roll in circle.rolls:
        _, ahead = move_pawn(ahead, roll)
    return ahead
