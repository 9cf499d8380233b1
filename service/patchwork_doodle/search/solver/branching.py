"""One step of the search, for many states at once: drop the hopeless, and branch on the rest."""

from typing import NamedTuple

import numpy as np

from patchwork_doodle.search.solver.boards import (
    ADDRESS_COUNT,
    WORD_BITS,
    Bitsets,
    Flags,
    Numbers,
    by_address,
    corners,
    count_cells,
    members,
    to_boards,
)
from patchwork_doodle.search.solver.index import Goal, MoveIndex
from patchwork_doodle.search.solver.position import Position, State
from patchwork_doodle.search.solver.states import (
    CUTS,
    HAND,
    MERIT,
    MISSING,
    MOVE,
    NEIGHBOURS,
    NO_MOVE,
    PARENT,
    STRAIN,
    USES,
    WHITE,
    States,
    merit,
    strain,
)

# A branching is a cell or a card to branch on. It is packed into one number, lowest being best:
# its cost, then whether its cell may stay white, then its row in `MoveIndex.choices`.
_MAY_STAY = 1 << 8
_COST = 1 << 9
_NEVER = 1 << 40
# A way to fill a cell costs a little more than a way to place a card.
_CELL_COST, _SLOT_COST = 4 * _COST, 3 * _COST


class Slack(NamedTuple):
    """For each state, the cells still to cover, and how many cells it can afford to waste."""

    needed: Numbers  # the cells of the last need that are still white
    spares: Numbers  # the hand's area beyond each round's need, and beyond the missing cells
    holes: Numbers  # how many white cells may stay white
    is_viable: Flags


class Brancher:
    def __init__(self, position: Position, start: State, goal: Goal) -> None:
        self.index = MoveIndex(position, start, goal)
        self._table, self._hands = position.table, position.hands
        needs = to_boards(goal.needs)
        self._needs = needs.T[:, :, None]
        self._regions = np.concatenate([self._needs, to_boards([start.white])[None]])
        self._is_needed = by_address(needs)[-1]
        kinds = [position.slots[kind] for kind in self.index.kinds]
        self._sizes = np.array([slot.size for slot in kinds])
        self._rounds = np.array([slot.round for slot in kinds])

    def done(self, states: States) -> Numbers:
        """The columns of the states that meet the goal."""
        uncovered = (states[WHITE] & self._needs[-1]).any(axis=0)
        return np.flatnonzero((states[MISSING] <= 0) & ~uncovered)

    def slack(self, states: States) -> Slack:
        white, hands, missing = states[WHITE], states[HAND], states[MISSING]
        needed, room = count_cells(white & self._needs), count_cells(white)
        areas = self._hands.areas(hands, states[NEIGHBOURS])
        waste = areas[-1] - np.maximum(missing, needed[-1])
        spares = np.concatenate([areas - needed, waste[None]])
        holes = room - missing
        sizes_add_up = self._hands.can_waste(hands, np.maximum(areas[-1] - room, 0), waste)
        sizes_add_up |= states[USES].any(axis=0)
        is_viable = sizes_add_up & (spares.min(axis=0) >= 0) & (holes >= 0)
        return Slack(needed[-1], spares, holes, is_viable)

    def children(self, parents: States, first_column: int, cutter_count: int) -> States:
        """For each state, every way to settle its most constrained corner or card.

        The parents are the columns of a level from `first_column` on. Only those before
        `cutter_count` try a cut piece where a whole card would do.
        """
        index, states = self.index, parents.copy()
        states[PARENT] = np.arange(first_column, first_column + states.shape[1])
        moves = index.open_moves(
            states[WHITE], self._holds(states), self.slack(states).spares, states[USES]
        )
        place_counts = index.count_by_kind(moves)
        # A card that fits nowhere is lost, unless it can still be cut.
        states[HAND] &= np.where(states[CUTS] > 0, -1, (place_counts > 0) @ index.twins)
        slack = self.slack(states)
        is_due = self._due_kinds(states, slack)
        stuck_counts = (is_due & (place_counts == 0)).sum(axis=1)
        kept = np.flatnonzero(slack.is_viable & (stuck_counts <= states[CUTS]))
        states, moves = states.take(kept, axis=1), moves.take(kept, axis=0)
        if not len(kept):
            return states

        by_cell, cell_strain = self._best_cells(
            states, moves, slack.needed[kept], slack.holes[kept]
        )
        by_kind, kind_strain = self._best_kinds(place_counts[kept], is_due[kept])
        branchings = np.minimum(by_cell, by_kind)
        states[STRAIN] = cell_strain + kind_strain
        choices = branchings & _MAY_STAY - 1
        moves &= index.choices.take(choices, axis=0)
        moves[(states[PARENT] >= cutter_count) & (branchings >= _COST), index.whole_words :] = 0
        drawn = self._draw(states, moves)
        staying = np.flatnonzero(branchings & _MAY_STAY)
        if not len(staying):
            return drawn
        return np.concatenate([drawn, _give_up(states[:, staying], choices[staying])], axis=1)

    def _holds(self, states: States) -> Flags:
        """A row for each state, with a flag for each kind of slot in its hand."""
        holds: Flags = states[HAND, :, None] & self.index.twins != 0
        return holds

    def _due_kinds(self, states: States, slack: Slack) -> Flags:
        """The kinds of card that each state must draw to reach its goal."""
        least_spares = np.minimum.accumulate(slack.spares[::-1])[::-1]
        is_due: Flags = self._holds(states) & (self._sizes > least_spares[self._rounds].T)
        return is_due

    def _best_cells(
        self, states: States, moves: Bitsets, needed: Numbers, holes: Numbers
    ) -> tuple[Numbers, Numbers]:
        """For each state, the corner cell with the fewest moves, and how tight its corners are."""
        cells = np.bitwise_or.reduce(corners(states[WHITE] & self._regions), axis=0)
        cells = np.where(states[MISSING] > needed, cells, cells & self._needs[-1])
        owners, addresses = np.divmod(np.flatnonzero(by_address(cells)), ADDRESS_COUNT)
        counts = self.index.count_covering(moves, owners, addresses)
        holes = holes[owners]
        may_stay = ~self._is_needed[addresses] & (holes > 0)
        # A cell that may stay white narrows the search less, above all if many may. It costs more.
        costs = counts + (may_stay & (counts > 0)) * (2 + holes)
        branchings = costs * _CELL_COST | may_stay * _MAY_STAY | addresses
        firsts = np.searchsorted(owners, np.arange(states.shape[1]))
        strains = strain(counts + may_stay)
        return np.minimum.reduceat(branchings, firsts), np.add.reduceat(strains, firsts)

    def _best_kinds(self, place_counts: Numbers, is_due: Flags) -> tuple[Numbers, Numbers]:
        """For each state, the needed card with the fewest moves, and how tight those cards are."""
        branchings = place_counts * _SLOT_COST | np.arange(ADDRESS_COUNT, len(self.index.choices))
        strains = (is_due * strain(place_counts)).sum(axis=1) // 2
        return np.where(is_due, branchings, _NEVER).min(axis=1), strains

    def _draw(self, states: States, moves: Bitsets) -> States:
        owners, bits = members(moves)
        table, columns = self._table, self.index.columns[bits]
        drawn = states.take(owners, axis=1)
        twins = drawn[HAND] & table.twins[columns]
        drawn[WHITE] ^= table.boards.take(columns, axis=1)
        drawn[HAND] ^= twins & -twins
        drawn[MISSING] -= table.size[columns]
        drawn[CUTS] -= table.cuts[columns]
        drawn[NEIGHBOURS] -= table.neighbours[columns]
        drawn[MERIT] += merit(table, columns)
        drawn[MOVE] = columns
        return drawn


def _give_up(states: States, addresses: Numbers) -> States:
    """Give up one cell of each state: it stays white to the end."""
    words, bits = np.divmod(addresses, WORD_BITS)
    states[words, np.arange(len(addresses))] ^= 1 << bits
    states[MOVE] = NO_MOVE
    return states
