from patchwork_doodle.locales import Language
from patchwork_doodle.rules.faults import IllegalMoveError
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.solve import (
    BestGameSchema,
    SolveRequest,
    SolveRequestSchema,
    dump_best_game,
    dump_unsolved,
)
from patchwork_doodle.search.solver import solve
from patchwork_doodle.web.api.operations import JsonBody, operation
from patchwork_doodle.web.server.lanes import SEARCH

_EXAMPLE = {
    "deal": {"cards": ["P22", *["P21"] * 14, "P16", "P11", "P7"]},
    "turns": [{"cells": [[0, 0], [0, 1], [1, 0], [1, 1]]}, *({} for _ in range(14))],
    "effort": "quick",
}


@operation(
    "POST /v1/games/solve",
    tag="Best play",
    takes=JsonBody(SolveRequestSchema(), _EXAMPLE),
    answer=BestGameSchema,
    lane=SEARCH,
    best_play=True,
)
def solve_game(request: SolveRequest, language: Language) -> Json:
    """Find the best game

    The best way found to finish a game, knowing every card to come, and a total that no game can
    beat. The deal must be whole, or the answer is `bad_deal`. The same request always gets the
    same answer, though a later release may find a better game or a lower bound.
    """
    try:
        best = solve(request.record, request.effort)
    except IllegalMoveError as error:
        return dump_unsolved(error.violations, language)
    return dump_best_game(best, language)
