"""Special actions: which may still be used, and how they are crossed off."""

from collections.abc import Iterable, Sequence

from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.options import Action


def uses_left(action: Action, enabled: Sequence[Action], used: Sequence[Action]) -> int:
    """How often the action could still be used, if any `repeat` went to it."""
    if action not in enabled or action == "repeat":
        return 0
    return (action not in used) + ("repeat" in enabled and "repeat" not in used)


def spend(
    wanted: Iterable[Action], enabled: Sequence[Action], used: tuple[Action, ...]
) -> tuple[tuple[Action, ...], list[Violation]]:
    """What is crossed off after using each wanted action in order, and the faults, once each."""
    faults = []
    for action in wanted:
        if uses_left(action, enabled, used):
            used += ("repeat",) if action in used else (action,)
            continue
        code = "action_used_up" if action in enabled else "action_not_allowed"
        fault = Violation(code, variant=action)
        if fault not in faults:
            faults.append(fault)
    return used, faults
