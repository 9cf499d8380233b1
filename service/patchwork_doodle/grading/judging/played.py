"""What judging needs to know of one pupil: the turns that they played, and the cards."""

from typing import NamedTuple, Self

from patchwork_doodle.grading.reading.turn_shapes import TurnShapes, turn_shapes_of
from patchwork_doodle.grading.results import Finding
from patchwork_doodle.grading.submissions import Exercise, Moves, RoundGrids, Submission
from patchwork_doodle.rules.grid import Bitboard
from patchwork_doodle.rules.options import ROUND_ENDS, TURN_COUNT, TURNS_PER_ROUND
from patchwork_doodle.rules.schedule import Offer, offers_by_card
from patchwork_doodle.search.nodes import NodeBudget


class Played(NamedTuple):
    submission: Submission
    exercise: Exercise
    budget: NodeBudget
    turn_count: int
    offers: tuple[Offer, ...]
    """One for each of those turns, or none if there is no deal."""
    is_unfinished: bool
    """Whether the work stops before the cards do, and before the teacher's `last_turn`."""

    @classmethod
    def of(cls, submission: Submission, exercise: Exercise, budget: NodeBudget) -> Self:
        work, deal = submission.work, exercise.deal
        offers = offers_by_card(deal, exercise.rules.mode) if deal else ()
        count = asked = min(len(offers) if deal else TURN_COUNT, submission.last_turn or TURN_COUNT)
        if isinstance(work, RoundGrids):
            count = min(asked, TURNS_PER_ROUND * len(work.grids))
        elif isinstance(work, Moves):
            count = min(asked, len(work.turns))
        return cls(submission, exercise, budget, count, offers[:count], count < asked)

    def turn_shapes(self, marks_a_start: bool = False) -> TurnShapes:
        has_start = marks_a_start or self.exercise.start_patches
        return turn_shapes_of(self.offers, self.exercise.rules, has_start)

    def unchecked(self, last_grid: Bitboard) -> Finding:
        """A finding that scores the last grid, and says nothing of its patches."""
        ends = tuple(last_grid if end == self.turn_count else None for end in ROUND_ENDS)
        return Finding(
            verdict="undecided", grid=last_grid, round_ends=ends, turn_count=self.turn_count
        )
