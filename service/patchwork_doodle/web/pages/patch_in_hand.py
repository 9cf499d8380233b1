"""The turn that a pupil is preparing on the play page: the card chosen, its cuts, and shading."""

from dataclasses import replace
from typing import Literal, NamedTuple

from patchwork_doodle.rules.cuts import cut_pieces
from patchwork_doodle.rules.game import Game, Turn, push
from patchwork_doodle.rules.grid import Cell
from patchwork_doodle.rules.options import ACTIONS_BY_MODE, TurnAction
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.placements import fits
from patchwork_doodle.rules.shapes import Shape
from patchwork_doodle.rules.turn_options import turn_options
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.replays import dump_uses_left
from patchwork_doodle.web.pages.cards import FaceUpCard

Room = Literal["here", "other_card", "neighbour", "other_piece", "cut", "cut_other", "nowhere"]


class Hand(NamedTuple):
    """`card` is an index into the face-up cards. `piece` is what is left of it after `cuts`."""

    card: int | None = None
    piece: Patch | None = None
    cuts: int = 0
    shade: tuple[Cell, ...] = ()


def declared_turn(hand: Hand, card: FaceUpCard) -> Turn:
    """The hand as a turn, with its actions and shading but no cells yet."""
    actions: list[TurnAction] = ["neighbour"] if card.use == "neighbour" else []
    actions += ["cut"] * hand.cuts
    return Turn(actions=tuple(actions), shade=hand.shade, player=card.seat)


def having_used(game: Game, turn: Turn) -> Game:
    """The game once the turn's cells are shaded and its actions spent. The turn does not end."""
    if not (turn.actions or turn.shade):
        return game
    after = push(game, turn)
    return replace(game, grid=after.grid, actions_used=after.actions_used)


def as_it_stands(card: FaceUpCard, game: Game) -> FaceUpCard:
    """Takes the card off offer if its seat has played, or if it needs an action that is spent."""
    if card.seat and card.seat not in game.seats_left:
        return card._replace(use="gone")
    if card.use == "neighbour" and not game.uses_left("neighbour"):
        return card._replace(use="waiting")
    return card


def find_room(game: Game, card: FaceUpCard, shape: Shape) -> Room:
    """`here` if the shape in hand fits. Otherwise the simplest thing to try instead, if any.

    In a team only this seat's card counts: every other seat has a turn of its own.
    """
    if fits(game.grid, shape):
        return "here"
    own = (option for option in turn_options(game) if option.player == card.seat)
    option = next((option for option in own if fits(game.grid, option.shape)), None)
    if option is None:
        return "nowhere"
    if shape != card.patch.shape:
        return "other_piece"
    if "cut" in option.actions:
        return "cut" if option.patch == card.patch else "cut_other"
    return "neighbour" if option.actions else "other_card"


def may_shade(game: Game) -> bool:
    return bool(game.uses_left("shade") and game.empty_cells)


def may_cut(game: Game, shape: Shape) -> bool:
    return bool(game.uses_left("cut") and cut_pieces(shape, game.rules.cut))


def dump_actions(game: Game) -> Json:
    """How many uses are left of each action that this game enables."""
    in_play = set(game.rules.actions) & set(ACTIONS_BY_MODE[game.rules.mode])
    return {action: uses for action, uses in dump_uses_left(game).items() if action in in_play}
