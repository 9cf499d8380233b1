"""The best game for a deal, and a total that no game can beat.

1. Each turn left is a slot, with the shapes that it may draw. Order within a round changes nothing.
2. An ambition gives each round's scoring area a size, which fixes the round scores. A layout puts
   those areas in places.
3. A layout is a covering problem. Each area must be covered by the cards of its round or earlier,
   with enough cells in all to beat the best game so far.
4. One beam search both finds games and refutes layouts. If it dies out without ever dropping a
   state, the layout is refuted. If it overflowed, it proves nothing, and is widened next time.
5. Each way to spend the actions has a search of its own, so more actions never lower the total.

The bound is the highest total of any layout that is not yet refuted. It holds because the search
leaves out only these: mirror images that leave the grid unchanged, layouts that belong to a better
ambition, areas and moves that need more cells than the cards have, later shades, other orders of
equal cards, and repeated positions. Tests compare the solver with brute force, and check that it
never refutes a planted game.

Effort is counted in steps of about a microsecond. With every action at the table, all the searches
together take at most 5.3 million for `quick` and 17 million for `thorough`. A large card is cut
only once (see `slots`), and only so many shapes and moves are listed (see `moves`). Past those
limits, the bound rests on the cards' sizes alone.
"""

from dataclasses import dataclass
from typing import Literal, get_args

from patchwork_doodle.rules.faults import IllegalMoveError, Violation
from patchwork_doodle.rules.game import Game, Turn
from patchwork_doodle.rules.grid import CELL_COUNT
from patchwork_doodle.rules.options import TURN_COUNT, Mode, require_choice
from patchwork_doodle.rules.records import Record, replay
from patchwork_doodle.search.solver.budget import StepBudget
from patchwork_doodle.search.solver.planner import Planner
from patchwork_doodle.search.solver.position import Position
from patchwork_doodle.search.solver.slots import ActionLimits, limits_to_try

Effort = Literal["quick", "thorough"]
EFFORTS: tuple[Effort, ...] = get_args(Effort)

# The steps of one search: with no actions, with some, and for a mixture that leaves out a kind of
# action in table mode, which has many such mixtures.
_STEPS = {
    "quick": (700_000, 400_000, 150_000),
    "thorough": (5_000_000, 1_200_000, 300_000),
}


@dataclass(frozen=True, slots=True)
class Solution:
    """A whole legal game that reaches `total`. No game goes beyond `upper_bound`."""

    total: int
    upper_bound: int
    turns: tuple[Turn, ...]

    @property
    def optimal(self) -> bool:
        return self.total == self.upper_bound


def solve(record: Record, effort: Effort = "quick") -> Solution:
    """The best way found to finish the record's game, knowing the whole deal.

    Raises `IllegalMoveError` if the record breaks a rule, or its deal is not complete.
    """
    require_choice(effort, EFFORTS)
    game, violations = replay(record)
    if violations := violations or _missing_cards(game):
        raise IllegalMoveError(violations)
    turns, bound = ((), game.total) if game.total is not None else _search(game, effort)
    for turn in turns:
        game = game.play(turn)  # the referee checks the moves, and gives the total
    assert game.total is not None
    assert game.total <= bound
    return Solution(game.total, bound, (*record.turns, *turns))


def _missing_cards(game: Game) -> tuple[Violation, ...]:
    known = len(game.schedule.offers)
    if known == TURN_COUNT:
        return ()
    return (Violation("bad_deal", turn_number=known + 1, variant="no_card"),)


def _search(game: Game, effort: Effort) -> tuple[tuple[Turn, ...], int]:
    """The best turns of one search for each set of action limits, and the bound.

    No search depends on another, and one is cut short only when it cannot beat the best so far.
    More actions only add searches, so they never lower the total.
    """
    total = -CELL_COUNT - 1
    turns: tuple[Turn, ...] = ()
    bounds: dict[ActionLimits, int] = {}
    for limits in limits_to_try(game):
        wider = [bound for other, bound in bounds.items() if other.includes(limits)]
        if all(bound > total for bound in wider):
            found = _search_with(limits, game, effort, rival=total)
            bounds[limits] = min([found.upper_bound, *wider])
            if found.total > total:
                total, turns = found.total, found.turns
    return turns, max(bounds.values())


def _search_with(limits: ActionLimits, game: Game, effort: Effort, rival: int) -> Solution:
    """The solution holds only the turns still to come."""
    position = Position(game, limits)
    planner = Planner(position, StepBudget(_steps(effort, limits, game.rules.mode)))
    planner.run(rival)
    return Solution(planner.best.total, planner.upper_bound(), position.turns(planner.best.moves))


def _steps(effort: Effort, limits: ActionLimits, mode: Mode) -> int:
    """The budget of one search. It depends only on that search's action limits."""
    plain, with_actions, lesser = _STEPS[effort]
    if mode == "table" and sum(limits) > 1 and not all(limits):
        return lesser
    return with_actions if any(limits) else plain
