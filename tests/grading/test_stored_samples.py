"""Requests that earlier releases graded, with their answers. Never rewrite a sample.

Marks, notes and reasons for review may differ: an unfair grade may be mended. So may the turn on
which a fault is laid, if the teacher is told that it is unsure. Verdicts may not differ, nor may
par or the scores of legal work.
"""

import pytest

from patchwork_doodle.rules.grid import Grid
from patchwork_doodle.rules.scoring import score_round
from tests.games import as_grid, read_cases
from tests.grading.examples import codes


@pytest.mark.parametrize("case", read_cases("grader-2.jsonl"), ids=lambda case: case["name"])
def test_stored_results_keep_their_verdicts_and_scores(ask, case):
    results = ask("/v1/grades", case["body"])["results"]
    for result, stored in zip(results, case["results"], strict=True):
        for name in ("verdict", "empty_cells", "par"):
            assert result[name] == stored[name]
        assert result["grade"] is not None or stored["grade"] is None
        if "fault_unplaced" not in codes(result["review"]):
            faults = [[each["turn_number"], each["code"]] for each in result["violations"]]
            assert faults == stored["violations"]
        if stored["verdict"] == "legal":
            assert result["round_scores"] == stored["round_scores"]
            assert result["total"] == stored["total"]


def round_grids(work):
    """The grid at each round's end, taking numbers for turns; None where the work does not say."""
    if "sheet" in work:
        turns = [[int(str(n).strip("*").replace("S", "1")) for n in row] for row in work["sheet"]]
        return [["".join(".#"[0 < n <= end] for n in row) for row in turns] for end in (6, 12, 18)]
    if "turns" in work:
        start = [work["start"]] if "start" in work else []
        return [as_grid(start + work["turns"][:end]) for end in (6, 12, 18)]
    return work.get("grids") or [None, None, work["grid"]]


@pytest.mark.parametrize("case", read_cases("grader-1.jsonl"))
def test_stored_requests_keep_their_par_and_get_the_referees_scores(ask, case):
    body = case["body"]
    scoring = body.get("rules", {}).get("scoring", "square")
    results = ask("/v1/grades", body)["results"]
    for work, result, (par, _) in zip(
        body["submissions"], results, case["pars_and_grades"], strict=True
    ):
        if "unfinished" in codes(result["review"]):
            assert (len(work["turns"]) < 18, result["grade"]) == (True, None)
            continue
        assert result["par"] == par
        if result["verdict"] == "legal":
            assert result["round_scores"] == [
                rows and score_round(Grid.parse(rows), scoring).score for rows in round_grids(work)
            ]
            assert (result["grade"] is None) == ("grid" in work)
