"""Effort is counted in steps, not seconds, so that every machine gives the same answer."""

from dataclasses import dataclass

from patchwork_doodle.search.pausing import let_others_run


@dataclass(slots=True)
class StepBudget:
    """Each part of the search charges about one step for a microsecond of its work."""

    steps: int
    spent: int = 0

    @property
    def left(self) -> int:
        """The steps that remain. Asking also lets the server answer other requests."""
        let_others_run()
        return self.steps - self.spent
