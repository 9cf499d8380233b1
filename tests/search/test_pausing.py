from contextvars import copy_context

import pytest

from patchwork_doodle import Patch
from patchwork_doodle.search.pausing import pause
from patchwork_doodle.search.solver.budget import StepBudget
from patchwork_doodle.search.sweep import count_by_sweep
from patchwork_doodle.search.tilings import count_tilings

SQUARE, DOMINO = Patch.parse("P22"), Patch.parse("P11")


@pytest.mark.parametrize(
    "search",
    [
        lambda: count_by_sweep(SQUARE.shape, {DOMINO.shape: 2}),
        lambda: count_tilings(SQUARE, [DOMINO] * 2),
        lambda: StepBudget(1).left,
    ],
)
def test_a_search_pauses_for_the_server_and_gives_the_same_answer(search):
    context, pauses = copy_context(), []
    context.run(pause.set, lambda: pauses.append("paused"))
    assert context.run(search) == search()
    assert pauses
