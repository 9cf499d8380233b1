"""Finds out which card a class drew in a turn, when the sheets have no turn numbers.

Read against a wrong list, each coloured sheet makes its own guess at the fault, and the guesses
differ. So the sheets are read again with one likely turn left open to any printed card.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from patchwork_doodle.grading.reading.readings import read_sheet
from patchwork_doodle.grading.reading.turn_shapes import turn_shapes_of
from patchwork_doodle.grading.results import Result
from patchwork_doodle.grading.submissions import START, Quilt, Sheet
from patchwork_doodle.grading.suspect_cards.votes import FEWEST_WITNESSES, as_read, shapes_offered
from patchwork_doodle.rules.grid import components
from patchwork_doodle.rules.patches import DECK
from patchwork_doodle.rules.placements import fits
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.rules.shapes import free_shape, trim
from patchwork_doodle.search.nodes import NodeBudget

# A single cell is left out, since it would explain any patch with a cell too many.
_ANY_CARD = Offer(tuple(card for card in DECK if card.size > 1))
_MOST_TURNS = 2
_MOST_SHEETS = 24
_NODES_PER_SHEET = 2_000


def with_a_turn_open(results: Sequence[Result], offers: Sequence[Offer]) -> Iterator[list[Quilt]]:
    """The class's games, once for each of the turns whose card is missed most often."""
    sample = results[:: len(results) // _MOST_SHEETS + 1]
    faulty = sum(result.finding.verdict == "illegal" for result in sample)
    if faulty < max(FEWEST_WITNESSES, len(sample) / 4):
        return
    missed = Counter(turn for result in sample for turn in _missed_turns(result, offers))
    for turn, _ in missed.most_common(_MOST_TURNS):
        opened = (*offers[:turn], _ANY_CARD, *offers[turn + 1 :])
        yield [game for result in sample if (game := _read_again(result, opened))]


def _missed_turns(result: Result, offers: Sequence[Offer]) -> Iterator[int]:
    """The turns, from 0, whose card no region shows though it had room. Faults count twice."""
    work, game = result.submission.work, result.finding.quilt
    if not isinstance(work, Sheet) or game is None:
        return
    shown = {free_shape(trim(part)) for _, cells in work.labels for part in components(cells)}
    for turn, offer in enumerate(offers):
        had_room = fits(game.grid_after(turn), offer.patches[0].shape)
        if had_room and shown.isdisjoint(shapes_offered(offers, turn)):
            yield turn
    yield from (fault.turn_number - 1 for fault in result.finding.violations if fault.turn_number)


def _read_again(result: Result, offers: tuple[Offer, ...]) -> Quilt | None:
    """A sheet with no fault stays as it was read, or the open turn would take a later patch."""
    work, exercise = result.submission.work, result.exercise
    if not isinstance(work, Sheet) or result.finding.verdict == "legal":
        return as_read(result)
    has_start = exercise.start_patches or bool(work.cells(START))
    turn_shapes = turn_shapes_of(offers, exercise.rules, has_start)
    rivals = read_sheet(work, turn_shapes, NodeBudget(_NODES_PER_SHEET)).rivals
    return rivals[0].quilt if rivals and not rivals[0].faulty else as_read(result)
