"""Turns the rest of a game into slots: chances to draw, each with the pieces that it allows.

The rest of the solver knows nothing of modes or actions.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from patchwork_doodle.rules.actions import spend
from patchwork_doodle.rules.cuts import cut_pieces
from patchwork_doodle.rules.game import Game
from patchwork_doodle.rules.options import TURN_COUNT, TURNS_PER_ROUND, Action, CutRule
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.rules.shapes import Shape, free_shape

SINGLE_CELL: Shape = 1
# A larger card has hundreds of pieces, too many to list after two cuts.
LARGEST_CARD_CUT_TWICE = 9


class ActionLimits(NamedTuple):
    """How often a search may use each action."""

    shades: int = 0
    cuts: int = 0
    neighbours: int = 0

    def includes(self, other: "ActionLimits") -> bool:
        return all(mine >= theirs for mine, theirs in zip(self, other, strict=True))


class SlotShape(NamedTuple):
    """A shape that a slot can draw, and the actions that it costs."""

    shape: Shape
    cuts: int = 0
    neighbours: int = 0

    @property
    def is_plain(self) -> bool:
        return not (self.cuts or self.neighbours)


class Slot(NamedTuple):
    """One chance to draw: a turn, or a shade. Rounds and turns count from 0."""

    round: int
    turn: int
    pieces: tuple[SlotShape, ...]
    player: int | None = None
    is_shade: bool = False
    lists_every_piece: bool = True

    @property
    def size(self) -> int:
        """The most cells that it colours without `neighbour`."""
        return max(piece.shape.bit_count() for piece in self.pieces if not piece.neighbours)

    @property
    def plain_sizes(self) -> set[int]:
        """The sizes that it can draw with no action: several only on the table's last turn."""
        return {piece.shape.bit_count() for piece in self.pieces if piece.is_plain}

    @property
    def gain(self) -> int:
        """The most cells that `neighbour` adds to its `size`."""
        return max(piece.shape.bit_count() for piece in self.pieces) - self.size


def limits_to_try(game: Game) -> list[ActionLimits]:
    """Every way to share out the actions that are left, the most generous first."""
    names: tuple[Action, ...] = ("shade", "cut", "neighbour")
    found = []
    for counts in product(*(range(game.uses_left(name) + 1) for name in names)):
        wanted = [name for name, count in zip(names, counts, strict=True) for _ in range(count)]
        _, faults = spend(wanted, game.rules.actions, game.actions_used)
        if not faults:
            found.append(ActionLimits(*counts))
    return sorted(found, key=lambda limits: (sum(limits), limits), reverse=True)


def open_slots(game: Game, limits: ActionLimits) -> list[Slot]:
    """The slots of an unfinished game: its turns in the order of play, then its shades."""
    slots = []
    for turn, offer, player in _offers(game):
        pieces, is_whole = _pieces(offer, limits, game.rules.cut)
        slots.append(
            Slot(turn // TURNS_PER_ROUND, turn, pieces, player, lists_every_piece=is_whole)
        )
    # Shading in a later round gains nothing over shading the same cell now, so shades go here.
    now = [slot for slot in slots if slot.round == slots[0].round][-1]
    shade = Slot(now.round, now.turn, (SlotShape(SINGLE_CELL),), is_shade=True)
    return slots + [shade] * limits.shades


def _offers(game: Game) -> Iterator[tuple[int, Offer, int | None]]:
    """The order of a team's turns within a round changes nothing, so seats play in order."""
    seats = list(game.seats_left)
    for turn in range(game.turns_played, TURN_COUNT):
        offer = game.schedule.offers[turn]
        if game.rules.mode == "team":
            seat = seats.pop(0) if seats else turn % TURNS_PER_ROUND + 1
            yield turn, Offer((offer.patches[seat - 1],)), seat
        else:
            yield turn, offer, None


def _pieces(
    offer: Offer, limits: ActionLimits, rule: CutRule
) -> tuple[tuple[SlotShape, ...], bool]:
    """The offer's pieces, the cheapest first, and whether that is all of them."""
    pieces: dict[Shape, list[SlotShape]] = {}
    is_whole = True
    for cuts, neighbours in product(range(limits.cuts + 1), (0, 1)[: limits.neighbours + 1]):
        for card in offer.neighbours if neighbours else offer.patches:
            if cuts > 1 and card.size > LARGEST_CARD_CUT_TWICE:
                is_whole = False
                continue
            for shape in sorted(map(free_shape, cut_pieces(card.shape, rule, cuts))):
                ways = pieces.setdefault(shape, [])
                if all(way.neighbours > neighbours for way in ways):  # or a known way is as cheap
                    ways.append(SlotShape(shape, cuts, neighbours))
    listed = (piece for ways in pieces.values() for piece in ways)
    return tuple(sorted(listed, key=lambda piece: (piece.cuts + piece.neighbours, piece))), is_whole
