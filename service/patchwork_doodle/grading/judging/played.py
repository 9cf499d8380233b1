"""What judging needs to know of one pupil: the turns that they played, and the cards."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from patchwork_doodle.grading.reading.readings import passed_with_room
from patchwork_doodle.grading.reading.turn_shapes import TurnShapes, turn_shapes_of
from patchwork_doodle.grading.results import Finding
from patchwork_doodle.grading.submissions import Exercise, Moves, Quilt, RoundGrids, Submission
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
    """One for each of those turns, or none if there is no deal.

    A team that stopped within a round may have drawn any of its cards, so it has them all.
    """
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
        is_any_order = exercise.rules.mode == "team" and not isinstance(work, Moves)
        cards = count + -count % TURNS_PER_ROUND if is_any_order else count
        return cls(submission, exercise, budget, count, offers[:cards], count < asked)

    @property
    def last_card(self) -> int:
        return max(self.turn_count, len(self.offers))

    def passes(
        self, quilt: Quilt, offers: Sequence[Offer], is_order_known: bool
    ) -> tuple[int, ...]:
        """The passes with room. A card that a team never came to is no pass."""
        passes = passed_with_room(quilt, offers, is_order_known)
        first = self.turn_count - self.turn_count % TURNS_PER_ROUND
        unused = max(0, self.turn_count - first - sum(map(bool, quilt.drawn[first:])))
        return passes[: sum(turn <= first for turn in passes) + unused]

    def turn_shapes(self, marks_a_start: bool = False) -> TurnShapes:
        has_start = marks_a_start or self.exercise.start_patches
        return turn_shapes_of(self.offers, self.exercise.rules, has_start)

    def unchecked(self, last_grid: Bitboard) -> Finding:
        """A finding that scores the last grid, and says nothing of its patches."""
        ends = tuple(last_grid if end == self.turn_count else None for end in ROUND_ENDS)
        return Finding(
            verdict="undecided", grid=last_grid, round_ends=ends, turn_count=self.turn_count
        )
