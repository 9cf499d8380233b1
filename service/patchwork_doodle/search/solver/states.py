"""Many partial games at once, a column each, and the guess at which of them will work out.

The guess only orders the states, so it can make the search slower but never a proof wrong.
Its weights were tuned on seeded deals, and are whole numbers so that every machine agrees.
"""

import numpy as np

from patchwork_doodle.search.solver.boards import Numbers, perimeter, to_boards
from patchwork_doodle.search.solver.moves import MoveTable
from patchwork_doodle.search.solver.position import State

States = Numbers

# The rows of an array of states.
WHITE = slice(0, 2)  # the cells that are neither coloured nor given up
HAND = 2
MISSING = 3  # how many more cells must be coloured
CUTS = 4
NEIGHBOURS = 5
MERIT = 6  # of the moves made so far
STRAIN = 7  # how few moves the parent had left: see `strain`
PARENT = 8  # its column in the level before
MOVE = 9  # the last move's column in the table
USES = slice(CUTS, NEIGHBOURS + 1)
FUTURE = slice(0, NEIGHBOURS + 1)  # states that agree in these rows can end in the same ways

NO_MOVE = -1

_HASH_BITS = 22
_COLUMN_BITS = 22
_MIXERS = np.array([pow(0x2545F4914F6CDD1D, row + 1, 1 << 63) for row in range(FUTURE.stop)])


def first_states(start: State, cell_count: int) -> States:
    states = np.zeros((MOVE + 1, 1), dtype=np.int64)
    states[WHITE] = to_boards([start.white])
    states[HAND], states[MISSING], states[MOVE] = start.hand, cell_count, NO_MOVE
    states[CUTS], states[NEIGHBOURS] = start.cuts, start.neighbours
    return states


def merit(table: MoveTable, columns: Numbers) -> Numbers:
    """Rates a state higher if it has used its large, ragged patches and kept its actions."""
    size, cuts, neighbours = (
        row[columns].astype(np.int64) for row in (table.size, table.cuts, table.neighbours)
    )
    return 12 * table.perimeter[columns] + 8 * size - 60 * cuts - 30 * neighbours


def strain(way_counts: Numbers) -> Numbers:
    """Rates a state lower if a corner has few ways to be filled, or a card few places."""
    return 80 // (2 * way_counts + 1)


def best_first(states: States, limit: int) -> tuple[States, bool]:
    """The most promising states, without repeats, and whether any other had to be left out."""
    count = states.shape[1]
    penalties = 10 * perimeter(states[WHITE]) + states[STRAIN] - states[MERIT]
    # The hash brings repeats together. The column makes every sorting method give one order.
    hashes = _MIXERS @ states[FUTURE] >> 63 - _HASH_BITS & (1 << _HASH_BITS) - 1
    keys = np.sort((penalties << _HASH_BITS | hashes) << _COLUMN_BITS | np.arange(count))
    states = states.take(keys[: 2 * limit] & (1 << _COLUMN_BITS) - 1, axis=1)
    is_new = np.ones(states.shape[1], dtype=np.bool_)
    is_new[1:] = (states[FUTURE, 1:] != states[FUTURE, :-1]).any(axis=0)
    kept = np.flatnonzero(is_new)
    return states.take(kept[:limit], axis=1), len(kept) > limit or count > 2 * limit
