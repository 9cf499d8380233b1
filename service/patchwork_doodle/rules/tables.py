"""What lies on the table before a turn, and what the deal still lacks for it."""

from typing import Literal, NamedTuple, get_args

from patchwork_doodle.rules.circles import Circle, leftovers
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.game import Game
from patchwork_doodle.rules.options import TURNS_PER_ROUND
from patchwork_doodle.rules.patches import Patch

Awaited = Literal["roll", "circle"]
AWAITED: tuple[Awaited, ...] = get_args(Awaited)


class Table(NamedTuple):
    """`circle` is as it lies before the next roll, clockwise from the first card ahead."""

    circle: tuple[Patch, ...] = ()
    awaiting: Awaited | None = None


def table_of(game: Game, deal: Deal) -> Table | None:
    """The table before the next turn of a game of this deal. None in the other modes."""
    if game.rules.mode != "table":
        return None
    if game.finished:
        return Table()
    index, step = divmod(game.turns_played, TURNS_PER_ROUND)
    lacking: Awaited
    if index < len(deal.circles):
        cards, rolls = deal.circles[index]
        circle, lacking = leftovers(Circle(cards, rolls[:step])), "roll"
    else:
        circle, lacking = leftovers(deal.circles[-1]) if index else (), "circle"
    return Table(circle, None if game.offer or _is_stuck(game) else lacking)


def _is_stuck(game: Game) -> bool:
    """Whether a fault in the deal stops the next turn, so that adding to it would not help."""
    faults = game.schedule.violations
    return any((fault.turn_number or 0) <= game.turns_played + 1 for fault in faults)
