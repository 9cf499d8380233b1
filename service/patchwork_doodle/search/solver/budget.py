"""Effort is counted in steps, not seconds, so that every machine gives the same answer."""

from dataclasses import dataclass


@dataclass(slots=True)
class StepBudget:
    """Each part of the search charges about one step for a microsecond of its work."""

    steps: int
    spent: int = 0

    @property
    def left(self) -> int:
        return self.steps - self.spent
