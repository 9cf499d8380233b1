"""A simulated child's game as it ends up on paper, perhaps with one mistake."""

from typing import NamedTuple

from bench import children
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.grading.submissions import Claimed
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.grid import cells_of
from patchwork_doodle.rules.options import ROUND_COUNT, TURN_COUNT
from patchwork_doodle.schemas.sheets import parse_sheet

FAULTS = {fault.__name__: fault for fault in (*children.NEAR_MISSES, children.overlapping)}
SLIPS = {slip.__name__: slip for slip in (*children.SLIPS, children.miswritten)}
MISTAKES = (*FAULTS, *SLIPS, *FAULTS, "wrong_sum")


class Work(NamedTuple):
    patches: list  # the cells that were coloured together
    rows: list  # what a perfect reader would give
    sums: list

    @property
    def sheet(self):
        return parse_sheet(self.rows)

    @property
    def claimed(self):
        return Claimed(tuple(self.sums[:ROUND_COUNT]), *self.sums[ROUND_COUNT:])


def any_assignment(chance):
    """Half are the base game."""
    lesson = chance.choice([children.base_lesson, children.variant_lesson])(chance)
    return Assignment(
        seed="".join(chance.choices("abcdefgh2345", k=6)),
        rules=lesson.rules,
        start_patches=lesson.start_patches,
    )


def do_work(chance, assignment, mistake=None, turn_count=TURN_COUNT):
    """A game at the table is always played to its end."""
    deal = assignment.deal(0)
    deal = Deal(deal.cards[:turn_count], deal.circles)
    lesson = children.Lesson(deal, assignment.rules, assignment.start_patches)
    game = None
    while game is None:
        game = children.some_child(lesson, chance)
        if mistake in FAULTS:
            game = children.with_fault(game, FAULTS[mistake], chance)
    right = game.sums()
    scores = [*right["round_scores"], *[None] * ROUND_COUNT][:ROUND_COUNT]
    sums = [*scores, right["empty_cells"], right["total"]]
    if mistake == "wrong_sum":
        written = [at for at, number in enumerate(sums) if number is not None]
        sums[chance.choice(written)] += chance.choice([1, 2, 10])
    patches = [cells_of(game.start), *(c for turn in game.turns for c in (turn.cells, turn.shade))]
    rows = SLIPS[mistake](game, chance) if mistake in SLIPS else game.sheet()
    return Work([cells for cells in patches if cells], rows, sums)
