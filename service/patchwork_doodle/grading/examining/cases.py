"""One pupil's work, with the part of the game that the pupil was there for."""

from typing import NamedTuple, Self

from patchwork_doodle.grading.submissions import Exercise, Quilt, RoundGrids, Submission
from patchwork_doodle.rules.grid import Bitboard
from patchwork_doodle.rules.options import ROUND_ENDS, TURN_COUNT, TURNS_PER_ROUND
from patchwork_doodle.rules.schedule import Offer, offers_by_card
from patchwork_doodle.search.cover import NodeBudget


class Case(NamedTuple):
    submission: Submission
    exercise: Exercise
    budget: NodeBudget
    turn_count: int
    offers: tuple[Offer, ...]
    """One for each of those turns, or none if there is no deal."""

    @classmethod
    def of(cls, submission: Submission, exercise: Exercise, budget: NodeBudget) -> Self:
        """The game ends when the cards do, or the pupil leaves, or the round grids stop."""
        work, deal = submission.work, exercise.deal
        offers = offers_by_card(deal, exercise.rules.mode) if deal else ()
        turn_count = min(len(offers) if deal else TURN_COUNT, submission.last_turn or TURN_COUNT)
        if isinstance(work, RoundGrids):
            turn_count = min(turn_count, TURNS_PER_ROUND * len(work.grids))
        return cls(submission, exercise, budget, turn_count, offers[:turn_count])

    def is_overrun_by(self, sheet: Quilt) -> bool:
        return any(sheet.drawn[self.turn_count :] + sheet.shaded[self.turn_count :])

    def round_ends_of(self, last_grid: Bitboard) -> tuple[Bitboard | None, ...]:
        """All that the last grid alone says of the rounds."""
        return tuple(last_grid if end == self.turn_count else None for end in ROUND_ENDS)
