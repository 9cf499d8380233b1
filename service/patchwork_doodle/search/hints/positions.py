"""Many positions at the same turn, holding only what a player can know."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from patchwork_doodle.rules.options import Rules
from patchwork_doodle.rules.patches import DECK
from patchwork_doodle.rules.shapes import Shape, free_shape
from patchwork_doodle.search.hints.boards import Boards, Numbers, Small

_COPIES = Counter(free_shape(card.shape) for card in DECK)
DECK_SHAPES = tuple(_COPIES)
FULL_DECK = np.array(list(_COPIES.values()), np.uint8)


class Setting(NamedTuple):
    """What all the positions of a search share. A card is an index into `shapes`."""

    rules: Rules
    shapes: tuple[Shape, ...] = DECK_SHAPES
    cards_return: bool = False  # whether a card that was played may come again


@dataclass(frozen=True, slots=True)
class Positions:
    """Each array has a row for each position."""

    setting: Setting
    turns_played: int
    boards: Boards
    kits: Numbers
    decks: Small  # how many cards of each of the deck's shapes may still be played
    face_up: Numbers  # the team's cards, or the circle from the pawn on

    def __len__(self) -> int:
        return len(self.boards)

    def take(self, rows: Numbers | slice) -> Self:
        return replace(
            self,
            boards=self.boards[rows],
            kits=self.kits[rows],
            decks=self.decks[rows],
            face_up=self.face_up[rows],
        )

    def discard(self, cards: Numbers) -> Self:
        """The positions once a card has left each one's deck."""
        if self.setting.cards_return:
            return self
        decks = self.decks.copy()
        decks[np.arange(len(self)), cards] -= 1
        return replace(self, decks=decks)
