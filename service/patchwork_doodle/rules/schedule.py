"""A deal read under a mode: what each turn offers, as far as the deal is known and sound."""

from collections import Counter
from typing import NamedTuple

from patchwork_doodle.rules.circles import CIRCLE_SIZES, Circle, beside_gap, leftovers, move_pawn
from patchwork_doodle.rules.deals import ROLLS_PER_ROUND, Deal
from patchwork_doodle.rules.faults import Violation, in_turn
from patchwork_doodle.rules.options import ROUND_COUNT, TURN_COUNT, TURNS_PER_ROUND, Mode
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.shapes import free_shape


class Offer(NamedTuple):
    """What a turn may draw with no action, and with `neighbour`."""

    patches: tuple[Patch, ...]
    neighbours: tuple[Patch, ...] = ()
    ahead: tuple[Patch, ...] = ()
    """At the table, the other cards in the circle, clockwise from the pawn."""


class Schedule(NamedTuple):
    """A turn's offer for a team is the whole round, by seat. `violations` end the offers early."""

    offers: tuple[Offer, ...]
    violations: tuple[Violation, ...] = ()


def lay_out(deal: Deal, mode: Mode) -> Schedule:
    if deal.cards if mode == "table" else deal.circles:
        variant = "needs_circles" if mode == "table" else "needs_cards"
        return Schedule((), (Violation("bad_deal", variant=variant),))
    if len(deal.cards) > TURN_COUNT or len(deal.circles) > ROUND_COUNT:
        return Schedule((), (Violation("bad_deal", variant="too_long"),))
    if mode == "table":
        return _lay_out_circles(deal.circles)
    return _lay_out_hands(deal.cards) if mode == "team" else _lay_out_cards(deal.cards)


def offers_by_card(deal: Deal, mode: Mode) -> tuple[Offer, ...]:
    """The offers when a team plays in seat order, so that turn 7 draws card 7."""
    return lay_out(deal, "classroom" if mode == "team" else mode).offers


def _lay_out_cards(cards: tuple[Patch, ...]) -> Schedule:
    offers: list[Offer] = []
    for card in cards:
        if card.violations:
            return Schedule(tuple(offers), in_turn(len(offers) + 1, card.violations))
        offers.append(Offer((card,)))
    return Schedule(tuple(offers))


def _lay_out_hands(cards: tuple[Patch, ...]) -> Schedule:
    offers: list[Offer] = []
    for first in range(0, len(cards), TURNS_PER_ROUND):
        hand = cards[first : first + TURNS_PER_ROUND]
        if faults := _bad_patches(hand):
            return Schedule(tuple(offers), in_turn(first + 1, faults))
        offers += [Offer(hand)] * len(hand)
    return Schedule(tuple(offers))


def _lay_out_circles(circles: tuple[Circle, ...]) -> Schedule:
    offers: list[Offer] = []
    for index, circle in enumerate(circles):
        first = index * TURNS_PER_ROUND
        if faults := _check_circle(index, circle, circles[index - 1] if index else None):
            return Schedule(tuple(offers), in_turn(first + 1, faults))
        if len(offers) < first:
            continue  # an earlier round still lacks rolls
        ahead = circle.cards
        for roll in circle.rolls:
            card, ahead = move_pawn(ahead, roll)
            offers.append(Offer((card,), beside_gap(ahead), ahead))
        if len(offers) == TURN_COUNT - 1:
            offers.append(Offer(ahead))
    return Schedule(tuple(offers))


def _check_circle(index: int, circle: Circle, previous: Circle | None) -> list[Violation]:
    size = len(circle.cards)
    flaws = []
    if size not in CIRCLE_SIZES:
        flaws.append("circle_size")
    elif previous and size != len(previous.cards):
        flaws.append("circle_changed")
    if len(circle.rolls) > ROLLS_PER_ROUND[index]:
        flaws.append("too_many_rolls")
    round_before_is_over = previous and len(previous.rolls) == TURNS_PER_ROUND
    if previous and round_before_is_over and _shapes(leftovers(previous)) - _shapes(circle.cards):
        flaws.append("leftovers")
    facts = {"round": index + 1, "count": size, "rolls": ROLLS_PER_ROUND[index]}
    faults = [Violation("bad_deal", variant=flaw, facts=facts) for flaw in flaws]
    return faults + _bad_patches(circle.cards)


def _shapes(cards: tuple[Patch, ...]) -> Counter[int]:
    return Counter(free_shape(card.shape) for card in cards)


def _bad_patches(cards: tuple[Patch, ...]) -> list[Violation]:
    return list(dict.fromkeys(fault for card in cards for fault in card.violations))
