"""Every kind of work as one value: labelled cells, and what is known of when they were drawn.

A piece of work may be taken in several ways. Numbers may be turns, or only an order, or only
names. Each way is one `Evidence`, with a cost of its own.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, permutations
from typing import Literal

from patchwork_doodle.grading.reading import costs
from patchwork_doodle.grading.reading.hands import START_TURN, Hand, turns_of_round
from patchwork_doodle.grading.submissions import STAR, UNLABELLED, Sheet, Tap
from patchwork_doodle.rules.grid import Bitboard, bit_indices
from patchwork_doodle.rules.options import ROUND_COUNT, TURN_COUNT, TURNS_PER_ROUND

Kind = Literal["turns", "order", "rounds", "taps", "shapes", "outline"]
"""What the labels are taken to give. An outline has no labels: it is a last grid alone."""

_ROUND_LABELS = ("1", "2", "3")
_MOST_SKIPPED_NUMBERS = 2
_MOST_MISWRITTEN_SUSPECTS = 4
_WITH_NO_FAULT = costs.FAULT - 1


@dataclass(frozen=True, slots=True)
class Evidence:
    kind: Kind
    sheet: Sheet
    cost: int = 0
    most: int = costs.MOST_BY_SHAPES
    """The most that the patches of a reading may cost."""
    turns: Mapping[str, Collection[int]] = field(default_factory=dict)
    """The turns that a patch with this label may belong to."""
    other_turns: Collection[int] = range(TURN_COUNT + 1)
    """The same, for a patch with none of those labels."""
    order: Sequence[Bitboard] = ()
    """Groups of cells in the order of their colouring, if that is known."""


def sheet_evidence(sheet: Sheet, hand: Hand) -> Iterator[Evidence]:
    numbers = {label: int(label) for label, _ in sheet.labels if is_number(label)}
    may_be_turns = numbers and all(
        number <= TURN_COUNT + _MOST_SKIPPED_NUMBERS
        and sheet.cells(label).bit_count() <= 2 * hand.largest
        for label, number in numbers.items()
    )
    if may_be_turns:
        yield _as_turns(sheet, numbers, hand)
        yield _as_order(sheet, numbers, hand)
        for corrected in _with_one_cell_corrected(sheet, numbers, hand):
            yield _as_turns(corrected, numbers, hand, costs.MISWRITTEN_CELL)
    yield from _as_rounds(sheet, hand)
    yield Evidence("shapes", sheet, costs.NO_ORDER if may_be_turns else 0)


def round_evidence(added: Sequence[Bitboard], may_have_faults: bool = True) -> Evidence:
    """From the cells that each round added."""
    labels = tuple(pair for pair in zip(_ROUND_LABELS, added, strict=False) if pair[1])
    turns = {label: turns_of_round(index) for index, label in enumerate(_ROUND_LABELS)}
    most = costs.MOST_BY_SHAPES if may_have_faults else _WITH_NO_FAULT
    return Evidence("rounds", Sheet(labels), most=most, turns=turns)


def log_evidence(taps: Sequence[Tap]) -> Iterator[Evidence]:
    order = [tap.cell for tap in taps]
    runs = [sum(tap.cell for tap in run) for _, run in groupby(taps, lambda tap: tap.colour)]
    by_runs = Sheet(tuple((f"run {index}", cells) for index, cells in enumerate(runs)))
    yield Evidence("taps", by_runs, order=order)
    if len(runs) > 1:
        unlabelled = Sheet(((UNLABELLED, sum(order)),))
        yield Evidence("taps", unlabelled, costs.MIXED_COLOURS, _WITH_NO_FAULT, order=order)
    # A game on paper may have been copied in row by row.
    colours = dict.fromkeys(tap.colour for tap in taps)
    cells = ((colour, sum(tap.cell for tap in taps if tap.colour == colour)) for colour in colours)
    yield Evidence("shapes", Sheet(tuple(cells)), costs.NO_ORDER)


def outline_evidence(grid: Bitboard) -> Evidence:
    return Evidence("outline", Sheet(((UNLABELLED, grid),)), most=0)


def is_number(label: str) -> bool:
    return label.isascii() and label.isdecimal()


def _as_turns(sheet: Sheet, numbers: Mapping[str, int], hand: Hand, cost: int = 0) -> Evidence:
    """A team may number the patches of a round in its own order of play."""
    turns: dict[str, Collection[int]] = {}
    for label, _ in sheet.labels:
        if is_number(digits := label.removesuffix(STAR)):
            round_turns = turns_of_round((int(digits) - 1) // TURNS_PER_ROUND)
            in_round = [turn for turn in round_turns if turn != START_TURN]
            turns[label] = in_round if hand.is_team and label == digits else [int(digits)]
    unwritten = set(range(TURN_COUNT + 1)) - set(() if hand.is_team else numbers.values())
    return Evidence("turns", sheet, cost, costs.MOST_BY_NUMBERS, turns, unwritten)


def _as_order(sheet: Sheet, numbers: Mapping[str, int], hand: Hand) -> Evidence:
    """A child who counts patches falls one behind the turns at each pass."""
    passes = max(1, hand.turn_count - len(numbers))
    turns = {
        label: range(max(1, number - _MOST_SKIPPED_NUMBERS), number + passes + 1)
        for label, number in numbers.items()
    }
    order = [sheet.cells(str(n)) | sheet.cells(f"{n}{STAR}") for n in range(1, 2 * TURN_COUNT)]
    return Evidence(
        "order", sheet, costs.ONLY_AN_ORDER, turns=turns, other_turns=[START_TURN], order=order
    )


def _as_rounds(sheet: Sheet, hand: Hand) -> Iterator[Evidence]:
    """A label for each round. Colours do not say which round, so they must fit with no fault."""
    labels = [label for label, _ in sheet.labels if hand.is_plain(label)]
    if hand.turn_count <= TURNS_PER_ROUND or not 1 < len(labels) <= ROUND_COUNT:
        return
    if all(sheet.cells(label).bit_count() <= hand.largest + 1 for label in labels):
        return
    are_numbers = set(labels) <= set(_ROUND_LABELS)
    for ordered in [_ROUND_LABELS] if are_numbers else permutations(labels):
        turns = {
            label + star: turns_of_round(index)
            for index, label in enumerate(ordered)
            for star in ("", STAR)
        }
        yield Evidence(
            "rounds",
            sheet,
            most=costs.MOST_BY_SHAPES if are_numbers else _WITH_NO_FAULT,
            turns=turns,
        )


def _with_one_cell_corrected(
    sheet: Sheet, numbers: Mapping[str, int], hand: Hand
) -> Iterator[Sheet]:
    """The sheets in which one cell has another number, and two wrong patches become right."""
    wrong = {
        label: cells
        for label, cells in sheet.labels
        if label in numbers and not hand.is_card(cells, numbers[label])
    }
    if len(wrong) > _MOST_MISWRITTEN_SUSPECTS:
        return
    for giver, taker in permutations(wrong, 2):
        for cell in (1 << index for index in bit_indices(wrong[giver])):
            moved = {giver: wrong[giver] ^ cell, taker: wrong[taker] | cell}
            if all(not cells or hand.is_card(cells, numbers[at]) for at, cells in moved.items()):
                labels = (dict(sheet.labels) | moved).items()
                yield Sheet(tuple((label, cells) for label, cells in labels if cells))
