"""Finds out which card a class drew in a turn, when the sheets have no turn numbers.

Read against a wrong list, each coloured sheet makes its own guess at the fault, and the guesses
differ. So the sheets are read again with a much-blamed turn left open to any printed card.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from patchwork_doodle.grading.reading.readings import read_sheet
from patchwork_doodle.grading.reading.turn_shapes import turn_shapes_of
from patchwork_doodle.grading.results import Result
from patchwork_doodle.grading.submissions import START, Quilt, Sheet
from patchwork_doodle.grading.suspect_cards.votes import FEWEST_WITNESSES, as_read
from patchwork_doodle.rules.patches import DECK
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.search.nodes import NodeBudget

_MOST_TURNS = 2
_MOST_SHEETS = 24
_NODES_PER_SHEET = 2_000


def with_a_turn_open(results: Sequence[Result], offers: Sequence[Offer]) -> Iterator[list[Quilt]]:
    """The class's games, once for each of the turns that faulty sheets most often get wrong."""
    sample = results[:: len(results) // _MOST_SHEETS + 1]
    blamed = Counter(
        turn
        for result in sample
        if (faults := result.finding.violations)
        for turn in {fault.turn_number for fault in faults} | set(result.finding.passed_with_room)
        if turn and turn <= len(offers)
    )
    for turn, count in blamed.most_common(_MOST_TURNS):
        if count >= max(FEWEST_WITNESSES, len(sample) / 4):
            opened = (*offers[: turn - 1], Offer(DECK), *offers[turn:])
            yield [game for result in sample if (game := _read_again(result, opened))]


def _read_again(result: Result, offers: tuple[Offer, ...]) -> Quilt | None:
    """A sheet with no fault stays as it was read, or the open turn would take a later patch."""
    work, exercise = result.submission.work, result.exercise
    if not isinstance(work, Sheet) or result.finding.verdict == "legal":
        return as_read(result)
    has_start = exercise.start_patches or bool(work.cells(START))
    turn_shapes = turn_shapes_of(offers, exercise.rules, has_start)
    rivals = read_sheet(work, turn_shapes, NodeBudget(_NODES_PER_SHEET)).rivals
    return rivals[0].quilt if rivals else None
