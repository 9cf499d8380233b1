"""The special actions that a player has left, numbered so that arrays can look them up.

Each combination of used and unused actions is one number, called a kit.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np

from patchwork_doodle.rules.actions import spend, uses_left
from patchwork_doodle.rules.options import ACTIONS, Action
from patchwork_doodle.search.hints.boards import Numbers

_SETS = [
    tuple(action for bit, action in enumerate(ACTIONS) if members >> bit & 1)
    for members in range(1 << len(ACTIONS))
]
_KITS = [(enabled, used) for enabled in _SETS for used in _SETS]


def kit_of(enabled: Iterable[Action], used: Iterable[Action] = ()) -> int:
    return _members(enabled) * len(_SETS) + _members(used)


@cache
def uses(action: Action) -> Numbers:
    """For each kit, how many more times the action may be used."""
    return np.array([uses_left(action, enabled, used) for enabled, used in _KITS])


@cache
def after(action: Action) -> Numbers:
    """For each kit, the kit that is left once the action has been used."""
    return np.array([kit_of(enabled, spend([action], enabled, used)[0]) for enabled, used in _KITS])


def _members(actions: Iterable[Action]) -> int:
    return sum(1 << ACTIONS.index(action) for action in set(actions))
