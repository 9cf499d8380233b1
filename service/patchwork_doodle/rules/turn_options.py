"""All that a game's next turn may draw. The referee itself says which actions and seats may."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from patchwork_doodle.rules.cuts import MAX_CUTS, cut_pieces
from patchwork_doodle.rules.game import Game, Turn, cards_for, check_turn
from patchwork_doodle.rules.grid import Bitboard, bit_indices
from patchwork_doodle.rules.options import TurnAction
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.placements import anchors
from patchwork_doodle.rules.shapes import Shape, free_shape, orientations

_NEIGHBOUR: tuple[TurnAction, ...] = ("neighbour",)
_CUT: tuple[TurnAction, ...] = ("cut",)
_ACTION_LISTS = [
    taken + _CUT * count for count in range(MAX_CUTS + 1) for taken in ((), _NEIGHBOUR)
]


class TurnOption(NamedTuple):
    """A card or a piece of it, with what a turn must declare to draw it. It may fit nowhere."""

    patch: Patch
    shape: Shape
    actions: Sequence[TurnAction] = ()
    player: int | None = None


def turn_options(game: Game) -> Iterator[TurnOption]:
    """The next turn's options, whole cards first. Every placement of one is a legal turn."""
    seats = game.seats_left if game.rules.mode == "team" else (None,)
    for actions, seat in product(_ACTION_LISTS, seats):
        declared = Turn(actions=actions, player=seat)
        if not check_turn(game, declared):
            yield from _options_for(game, declared)


def drawings(game: Game, turn: Turn) -> set[Bitboard]:
    """Every set of cells that the next turn could draw, given its player and its actions."""
    return {
        lying << corner
        for lying in _lyings(game, turn)
        for corner in bit_indices(anchors(game.grid, lying))
    }


def count_drawings(game: Game, turn: Turn, below: Bitboard) -> tuple[int, int]:
    """How many of `drawings` are less than a board, and how many there are. It lists none."""
    less = count = 0
    for lying in _lyings(game, turn):
        corners = anchors(game.grid, lying)
        count += corners.bit_count()
        if (level := below.bit_length() - lying.bit_length()) >= 0:
            first_not_less = level + (lying << level < below)
            less += (corners & (1 << first_not_less) - 1).bit_count()
    return less, count


def _lyings(game: Game, turn: Turn) -> set[Shape]:
    """Each way in which the turn's cards, or the pieces that it cuts from them, can lie."""
    return {
        lying
        for patch in cards_for(game, turn)
        for piece in cut_pieces(patch.shape, game.rules.cut, turn.actions.count("cut"))
        for lying in orientations(piece)
    }


def _options_for(game: Game, turn: Turn) -> Iterator[TurnOption]:
    """Pieces of a card that differ only in how they lie are one option. The largest come first."""
    for patch in dict.fromkeys(cards_for(game, turn)):
        pieces = cut_pieces(patch.shape, game.rules.cut, turn.actions.count("cut"))
        seen = set()
        for piece in sorted(pieces, key=lambda piece: (-piece.bit_count(), piece)):
            if (free := free_shape(piece)) not in seen:
                seen.add(free)
                yield TurnOption(patch, piece, turn.actions, turn.player)
