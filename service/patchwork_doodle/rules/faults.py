"""The two ways to be wrong: input that means nothing, and a move that breaks a rule."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace


class PatchworkError(Exception):
    """The root of every exception that this package raises on purpose."""


class MalformedInputError(PatchworkError, ValueError):
    """A value that is not a grid, a patch or a rule at all. `path` leads to the bad part."""

    def __init__(self, detail: str, *path: int) -> None:
        super().__init__(detail + (f" (at {list(path)})" if path else ""))
        self.detail = detail
        self.path = path


@dataclass(frozen=True, slots=True)
class Violation:
    """A broken rule. `variant` picks among the code's sentences, and `facts` fill it in."""

    code: str
    cells: tuple[tuple[int, int], ...] = ()
    turn_number: int | None = None
    variant: str = "plain"
    facts: Mapping[str, object] = field(default_factory=dict, hash=False)


class IllegalMoveError(PatchworkError):
    """A well-formed move that the rules forbid, with every one of its faults."""

    def __init__(self, violations: Iterable[Violation]) -> None:
        self.violations = tuple(violations)
        super().__init__(self.violations)

    def __str__(self) -> str:
        return ", ".join(violation.code for violation in self.violations)


def in_turn(turn_number: int, violations: Iterable[Violation]) -> tuple[Violation, ...]:
    return tuple(replace(violation, turn_number=turn_number) for violation in violations)
