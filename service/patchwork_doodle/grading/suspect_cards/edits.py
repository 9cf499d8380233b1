"""The slips that a teacher can make in writing down the cards, each as an edit that undoes it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from patchwork_doodle.rules.circles import CIRCLE_SIZES, DIE_FACES, Circle
from patchwork_doodle.rules.deals import ROLLS_PER_ROUND, Deal, cards_of
from patchwork_doodle.rules.options import ROUND_COUNT, TURN_COUNT
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.schedule import Offer, lay_out


class CardList(NamedTuple):
    """A deal as the teacher gives it. At the table, one whole circle follows another."""

    cards: tuple[Patch, ...]
    rolls: tuple[int, ...] = ()
    circle_size: int = 0

    def deal(self) -> Deal:
        if not (size := self.circle_size):
            return Deal(self.cards[:TURN_COUNT])
        rolls = pairwise(accumulate(ROLLS_PER_ROUND, initial=0))
        circles = (
            Circle(self.cards[index * size : (index + 1) * size], self.rolls[first:end])
            for index, (first, end) in enumerate(rolls)
        )
        return Deal(circles=tuple(circle for circle in circles if circle.cards))

    def offers(self) -> tuple[Offer, ...]:
        return lay_out(self.deal(), "table" if self.circle_size else "classroom").offers


class Edit(NamedTuple):
    code: str
    result: CardList
    place: int
    """From 0, in the cards or the rolls. For a swap, the first of the two."""
    facts: Mapping[str, object]


def as_list(deal: Deal) -> CardList:
    cards = tuple(cards_of(deal))
    rolls = tuple(roll for circle in deal.circles for roll in circle.rolls)
    size = len(deal.circles[0].cards) if deal.circles else 0
    return CardList(cards, rolls, size)


def card_edits(current: CardList, wanted: Sequence[Patch]) -> Iterator[Edit]:
    """Every slip that could have been made in writing down the cards, undone."""
    cards = current.cards

    def spliced(code: str, at: int, dropped: int, *added: Patch) -> Edit:
        facts = {
            "card": added[0].name if added else "",
            "listed": cards[at].name if dropped else "",
        }
        edited = current._replace(cards=(*cards[:at], *added, *cards[at + dropped :]))
        return Edit(code, edited, at, facts)

    for at in range(len(cards)):
        yield from (spliced("card_suspect", at, 1, card) for card in wanted)
    for one, other in combinations(range(len(cards)), 2):
        swapped = list(cards)
        swapped[one], swapped[other] = cards[other], cards[one]
        facts = {"listed": cards[one].name, "card": cards[other].name, "other": other + 1}
        yield Edit("cards_swapped", current._replace(cards=tuple(swapped)), one, facts)
    for at in reversed(range(len(cards))):  # of a card written twice, the second goes
        yield spliced("card_extra", at, 1)
    for at in reversed(range(len(cards) + 1)):
        yield from (spliced("card_missing", at, 0, card) for card in wanted)


def table_edits(current: CardList, wanted: Sequence[Patch]) -> Iterator[Edit]:
    rolls = current.rolls

    def rolled(variant: str, at: int, dropped: int, *added: int) -> Edit:
        facts = {"variant": variant, "roll": added[0] if added else rolls[at]}
        edited = current._replace(rolls=(*rolls[:at], *added, *rolls[at + dropped :]))
        return Edit("roll_suspect", edited, at, facts)

    for at in range(len(rolls)):
        yield from (rolled("other", at, 1, face) for face in DIE_FACES if face != rolls[at])
    for edit in card_edits(current, wanted):
        # One card too many makes circles of 6 look like circles of 8.
        count = len(edit.result.cards)
        size = next((n for n in CIRCLE_SIZES if n * ROUND_COUNT == count), current.circle_size)
        yield edit._replace(result=edit.result._replace(circle_size=size))
    for at, card in enumerate(current.cards):  # a card left over is listed again in each circle
        cards = tuple(wanted[0] if each == card else each for each in current.cards)
        facts = {"card": wanted[0].name, "listed": card.name}
        yield Edit("card_suspect", current._replace(cards=cards), at, facts)
    for at in reversed(range(len(rolls))):
        yield rolled("extra", at, 1)
    for at in reversed(range(len(rolls) + 1)):
        yield from (rolled("missing", at, 0, face) for face in DIE_FACES)
