"""Every kind of work as one value: labelled cells, and what is known of when they were drawn.

A piece of work may be taken in several ways. Numbers may be turns, or only an order, or only
names. Each way is one `Evidence`, with a cost of its own.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, groupby, starmap
from typing import Literal

from patchwork_doodle.grading.reading import costs
from patchwork_doodle.grading.reading.turn_shapes import START_TURN, TurnShapes, turns_of_round
from patchwork_doodle.grading.submissions import STAR, UNLABELLED, Sheet, Tap
from patchwork_doodle.rules.grid import Bitboard, bit_indices, grow
from patchwork_doodle.rules.options import TURN_COUNT, TURNS_PER_ROUND

Kind = Literal["turns", "order", "rounds", "taps", "shapes", "outline"]
"""What the labels are taken to give. An outline has no labels: it is a last grid alone."""

_ROUND_LABELS = ("1", "2", "3")
_MOST_SKIPPED_NUMBERS = 2
_MOST_NUMBERS_USED_TWICE = 2
_MOST_SUSPECTS = 6  # with more wrong patches, no slip of the pen is looked for
_WITH_NO_FAULT = costs.FAULT - 1


@dataclass(frozen=True, slots=True)
class Evidence:
    """One way to take the work's labels. `cost` is added to each reading made from it."""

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
    action_cost: int = costs.ACTION


def sheet_evidence(sheet: Sheet, turn_shapes: TurnShapes) -> Iterator[Evidence]:
    """Each way to take a sheet's labels: as turns, as an order, as rounds, or as mere colours."""
    numbers = {label: int(label) for label, _ in sheet.labels if is_number(label)}
    may_be_turns = _may_be_turns(sheet, numbers, turn_shapes.largest)
    if may_be_turns:
        for evidence in _as_turns(sheet, numbers, turn_shapes):
            yield evidence
            yield from _corrected(evidence, turn_shapes)
        yield _as_order(sheet, numbers, turn_shapes)
    as_rounds = _as_rounds(sheet, turn_shapes)
    yield from as_rounds
    # If the labels can show a fault's round, shapes alone need not look for one.
    most = _WITH_NO_FAULT if as_rounds else costs.MOST_BY_SHAPES
    yield Evidence("shapes", sheet, costs.NO_ORDER if may_be_turns else 0, most)


def round_evidence(
    added: Sequence[Bitboard], turn_shapes: TurnShapes, may_have_faults: bool
) -> list[Evidence]:
    """From the cells that each round added."""
    labels = tuple(pair for pair in zip(_ROUND_LABELS, added, strict=False) if pair[1])
    return _by_rounds(Sheet(labels), turn_shapes, may_have_faults)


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
    return Evidence("outline", Sheet(((UNLABELLED, grid),)), most=0, action_cost=0)


def is_number(label: str) -> bool:
    return label.isascii() and label.isdecimal()


def _may_be_turns(sheet: Sheet, numbers: Mapping[str, int], largest_card: int) -> bool:
    """Not if a number is too high, or if numbers are plainly used again and again."""
    sizes = [sheet.cells(label).bit_count() for label in numbers]
    return (
        bool(numbers)
        and max(numbers.values()) <= TURN_COUNT + _MOST_SKIPPED_NUMBERS
        and max(sizes) <= 2 * largest_card
        and sum(size > largest_card + 1 for size in sizes) <= _MOST_NUMBERS_USED_TWICE
    )


def _as_turns(
    sheet: Sheet, numbers: Mapping[str, int], turn_shapes: TurnShapes
) -> Iterator[Evidence]:
    starred = {label: label.removesuffix(STAR) for label, _ in sheet.labels}
    turns = {label: [int(digits)] for label, digits in starred.items() if is_number(digits)}
    turns |= {label + STAR: [number] for label, number in numbers.items()}
    unwritten = set(range(TURN_COUNT + 1)) - set(numbers.values())
    yield Evidence("turns", sheet, 0, costs.MOST_BY_NUMBERS, turns, unwritten)
    if turn_shapes.is_team:
        # A team may number the patches of a round in its own order of play.
        rounds = {label: _with_their_rounds([number]) for label, number in numbers.items()}
        in_place = sum(turn_shapes.is_card(sheet.cells(label), at) for label, at in numbers.items())
        cost = costs.ONLY_AN_ORDER if 3 * in_place > 2 * len(numbers) else 0
        yield Evidence("turns", sheet, cost, costs.MOST_BY_NUMBERS, turns | rounds)


def _as_order(sheet: Sheet, numbers: Mapping[str, int], turn_shapes: TurnShapes) -> Evidence:
    """Takes the numbers for a count of patches, and not for turns.

    A child who counts patches falls one behind the turns at each pass.
    """
    passes = max(1, turn_shapes.turn_count - len(numbers))
    turns = {
        label: range(max(1, number - _MOST_SKIPPED_NUMBERS), number + passes + 1)
        for label, number in numbers.items()
    }
    if turn_shapes.is_team:  # its order of play is not the deal's, so only the round is known
        rounds = {label: _with_their_rounds(near) for label, near in turns.items()}
        return Evidence("order", sheet, costs.ONLY_AN_ORDER, turns=rounds, other_turns=[START_TURN])
    order = [sheet.cells(str(n)) | sheet.cells(f"{n}{STAR}") for n in range(1, 2 * TURN_COUNT)]
    return Evidence(
        "order", sheet, costs.ONLY_AN_ORDER, turns=turns, other_turns=[START_TURN], order=order
    )


def _with_their_rounds(turns: Sequence[int]) -> range:
    """All the turns of the rounds that these turns are in."""
    first, last = turns[0] - 1, turns[-1]
    return range(first - first % TURNS_PER_ROUND + 1, last + -last % TURNS_PER_ROUND + 1)


def _as_rounds(sheet: Sheet, turn_shapes: TurnShapes) -> list[Evidence]:
    """Takes the labels 1, 2 and 3 for rounds.

    Three colours are not taken so, since three plain stripes could then pass for a game.
    """
    labels = {label for label, _ in sheet.labels if turn_shapes.is_plain(label)}
    may_be_rounds = (
        turn_shapes.turn_count > TURNS_PER_ROUND
        and len(labels) > 1
        and labels <= set(_ROUND_LABELS)
        and any(sheet.cells(label).bit_count() > turn_shapes.largest + 1 for label in labels)
    )
    return _by_rounds(sheet, turn_shapes, may_have_faults=True) if may_be_rounds else []


def _by_rounds(sheet: Sheet, turn_shapes: TurnShapes, may_have_faults: bool) -> list[Evidence]:
    """Tries no actions, then any. Finding the fewest actions would take too long."""
    turns = {
        label + star: turns_of_round(index)
        for index, label in enumerate(_ROUND_LABELS)
        for star in ("", STAR)
    }
    most = costs.MOST_BY_SHAPES if may_have_faults else 0
    if turn_shapes.allowed == [()]:
        return [Evidence("rounds", sheet, 0, most, turns)]
    with_actions = Evidence("rounds", sheet, costs.ACTION, most, turns, action_cost=0)
    return [Evidence("rounds", sheet, 0, 0, turns), with_actions]


def _corrected(evidence: Evidence, turn_shapes: TurnShapes) -> Iterator[Evidence]:
    """The sheets on which one slip of the pen is undone."""

    def could_be(label: str, cells: Bitboard) -> bool:
        return any(turn_shapes.uses_for(cells, turn) is not None for turn in evidence.turns[label])

    def is_card(label: str, cells: Bitboard) -> bool:
        return any(turn_shapes.is_card(cells, turn) for turn in evidence.turns[label])

    labels = dict(evidence.sheet.labels)
    wrong = [label for label in labels if is_number(label) and not is_card(label, labels[label])]
    if len(wrong) > _MOST_SUSPECTS:
        return iter(())
    sheets = []
    for one, other in combinations(wrong, 2):
        # Two patches have each other's numbers. One of them may be faulty as well.
        swapped = [(one, labels[other]), (other, labels[one])]
        if all(starmap(could_be, swapped)) or any(starmap(is_card, swapped)):
            names = {one: other, other: one, one + STAR: other + STAR, other + STAR: one + STAR}
            sheets.append({names.get(label, label): cells for label, cells in labels.items()})
    for label in wrong:
        # One cell has the wrong number: it lies apart from its patch, or completes another.
        for cell in (1 << index for index in bit_indices(labels[label])):
            rest = labels[label] ^ cell
            is_astray = not grow(cell) & rest and could_be(label, rest)
            completes_another = (not rest or is_card(label, rest)) and any(
                is_card(other, labels[other] | cell) for other in wrong if other != label
            )
            if is_astray or completes_another:
                sheets.append(labels | {label: rest, UNLABELLED: labels.get(UNLABELLED, 0) | cell})
    cost = evidence.cost + costs.SLIP_OF_THE_PEN
    return (
        replace(evidence, sheet=Sheet(tuple(pair for pair in each.items() if pair[1])), cost=cost)
        for each in sheets
    )
