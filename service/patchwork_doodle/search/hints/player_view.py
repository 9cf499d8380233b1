"""What a player can see of a game. Nothing else reaches the search, so a hint cannot peek."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from patchwork_doodle.rules.game import Game
from patchwork_doodle.rules.options import TURNS_PER_ROUND, TurnAction
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.rules.shapes import free_shape
from patchwork_doodle.search.hints import kits
from patchwork_doodle.search.hints.boards import Numbers, boards_of, corner_views
from patchwork_doodle.search.hints.positions import DECK_SHAPES, FULL_DECK, Positions, Setting


class CardOnOffer(NamedTuple):
    """A card that this turn may draw, and what follows from taking it."""

    patch: Patch
    discarded: Patch
    face_up: tuple[Patch, ...] = ()
    player: int | None = None
    actions: tuple[TurnAction, ...] = ()


class PlayerView(NamedTuple):
    """`positions` and `cards` have a row for each choice. Their grids are turned by `view`."""

    choices: list[CardOnOffer]
    positions: Positions
    cards: Numbers
    view: Numbers


def player_view(game: Game, offer: Offer) -> PlayerView:
    choices = _choices(game, offer)
    on_show = _shapes((*offer.patches, *offer.ahead))
    played = Counter(_shapes(_played_cards(game)))
    deck = Counter(dict(zip(DECK_SHAPES, FULL_DECK.tolist(), strict=True)))
    # If the cards seen so far cannot all come from one deck, any card may come again.
    cards_return = not played + Counter(on_show) <= deck
    if not cards_return:
        deck -= played
    shapes = tuple(dict.fromkeys([*DECK_SHAPES, *on_show, *played]))

    def cards(patches: Sequence[Patch]) -> Numbers:
        return np.array([shapes.index(shape) for shape in _shapes(patches)], np.int64)

    board = boards_of([game.grid])
    view = corner_views(board)[0]
    kit = kits.kit_of(game.rules.actions, game.actions_used)
    positions = Positions(
        Setting(game.rules, shapes, cards_return),
        game.turns_played,
        boards=np.repeat(board[:, view], len(choices), axis=0),
        kits=np.array([kits.after("neighbour")[kit] if each.actions else kit for each in choices]),
        decks=np.array([[deck[shape] for shape in DECK_SHAPES]] * len(choices), np.uint8),
        face_up=np.array([cards(choice.face_up) for choice in choices]),
    ).discard(cards([choice.discarded for choice in choices]))
    return PlayerView(choices, positions, cards([choice.patch for choice in choices]), view)


def _choices(game: Game, offer: Offer) -> list[CardOnOffer]:
    hand = offer.patches
    if game.rules.mode == "team":
        return [
            CardOnOffer(card, card, hand[:place] + hand[place + 1 :], game.seats_left[place])
            for place, card in enumerate(hand)
        ]
    choices = [CardOnOffer(card, card, offer.ahead) for card in hand]
    if game.uses_left("neighbour"):
        choices += [
            CardOnOffer(card, hand[0], offer.ahead, actions=("neighbour",))
            for card in offer.neighbours
        ]
    return choices


def _played_cards(game: Game) -> list[Patch]:
    offers = game.schedule.offers
    if game.rules.mode != "team":
        return [offer.patches[0] for offer in offers[: game.turns_played]]
    *earlier, hand = (offer.patches for offer in offers[: game.turns_played + 1 : TURNS_PER_ROUND])
    played = [card for seat, card in enumerate(hand, start=1) if seat not in game.seats_left]
    return played + [card for cards in earlier for card in cards]


def _shapes(patches: Sequence[Patch]) -> list[int]:
    return [free_shape(patch.shape) for patch in patches]
