"""The variants that a game is played under, and its fixed length."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, get_args

from patchwork_doodle.rules.faults import MalformedInputError

Mode = Literal["classroom", "team", "table"]
Scoring = Literal["square", "rectangle", "largest_rectangle"]
Action = Literal["shade", "cut", "neighbour", "repeat"]
TurnAction = Literal["cut", "neighbour"]
CutRule = Literal["full", "partial"]

MODES: tuple[Mode, ...] = get_args(Mode)
SCORINGS: tuple[Scoring, ...] = get_args(Scoring)
ACTIONS: tuple[Action, ...] = get_args(Action)
TURN_ACTIONS: tuple[TurnAction, ...] = get_args(TurnAction)
CUT_RULES: tuple[CutRule, ...] = get_args(CutRule)

# Only the table has a circle of cards to take a neighbour from.
ACTIONS_BY_MODE: dict[Mode, tuple[Action, ...]] = {
    mode: tuple(action for action in ACTIONS if action != "neighbour" or mode == "table")
    for mode in MODES
}

ROUND_COUNT = 3
TURNS_PER_ROUND = 6
TURN_COUNT = ROUND_COUNT * TURNS_PER_ROUND
ROUND_ENDS = tuple(range(TURNS_PER_ROUND, TURN_COUNT + 1, TURNS_PER_ROUND))


def require_choice(value: object, choices: tuple[object, ...]) -> None:
    if value not in choices or isinstance(value, float):  # Python takes 8.0 for 8
        raise MalformedInputError(f"{value!r} is not one of: {', '.join(map(str, choices))}.")


def require_list(value: object, name: str) -> tuple[Any, ...]:
    """The items of any iterable but text."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise MalformedInputError(f"`{name}` must be a list.")
    return tuple(value)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The defaults are the base game of the classroom rules."""

    mode: Mode = "classroom"
    scoring: Scoring = "square"
    actions: tuple[Action, ...] = ()
    cut: CutRule = "full"

    def __post_init__(self) -> None:
        require_choice(self.mode, MODES)
        require_choice(self.scoring, SCORINGS)
        require_choice(self.cut, CUT_RULES)
        object.__setattr__(self, "actions", require_list(self.actions, "actions"))
        for action in self.actions:
            require_choice(action, ACTIONS)


BASE_RULES = Rules()
