"""The base game as a plain model for OR-Tools CP-SAT, to compare the solver with."""

import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import product

from ortools.sat.python import cp_model

from patchwork_doodle import Grid, Turn, list_placements
from patchwork_doodle.rules.grid import CELL_COUNT, SIDE
from patchwork_doodle.rules.options import ROUND_COUNT, TURNS_PER_ROUND

CELLS = list(product(range(SIDE), repeat=2))


def solve_with_cp_sat(deal, seconds):
    """The turns of the best game found by one worker, and whether it is proven best."""
    model = cp_model.CpModel()
    choices = [
        {cells: model.new_bool_var("") for cells, _ in list_placements(Grid(), card)}
        for card in deal.cards
    ]
    covers = defaultdict(list)
    for turn, placements in enumerate(choices):
        model.add_at_most_one(placements.values())
        for cells, chosen in placements.items():
            for cell in cells:
                covers[turn // TURNS_PER_ROUND, cell].append(chosen)

    coloured, scores = dict.fromkeys(CELLS, 0), []
    for end in range(ROUND_COUNT):
        before, coloured = coloured, {cell: model.new_bool_var("") for cell in CELLS}
        for cell in CELLS:
            model.add(coloured[cell] == before[cell] + sum(covers[end, cell]))
        scores.append(_round_score(model, coloured))
    model.maximize(sum(scores) + sum(coloured.values()) - CELL_COUNT)

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    status = _solve_for(solver, model, seconds)
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return None, False
    drawn = [[cells for cells, chosen in it.items() if solver.value(chosen)] for it in choices]
    return tuple(Turn(*cells) for cells in drawn), status == cp_model.OPTIMAL


def _solve_for(solver, model, seconds):
    """Its own limit goes by the clock, which would short-change it on a busy machine."""
    stop = time.process_time() + seconds
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(solver.solve, model)
        while wait([running], timeout=0.02).not_done:
            if time.process_time() > stop:
                solver.stop_search()
        return running.result()


def _round_score(model, coloured):
    """At most one square is claimed, and all its cells are coloured."""
    claims = []
    for side in range(1, SIDE + 1):
        for top, left in product(range(SIDE - side + 1), repeat=2):
            claimed = model.new_bool_var("")
            inside = product(range(top, top + side), range(left, left + side))
            model.add_bool_and(coloured[cell] for cell in inside).only_enforce_if(claimed)
            claims.append((side * side, claimed))
    model.add_at_most_one(claimed for _, claimed in claims)
    return sum(points * claimed for points, claimed in claims)
