import pytest

from tests.games import as_grid, as_grids, as_sheet, grid, play, random_rules, read_cases
from tests.grading.examples import codes, faults

BARS = {"deal": {"cards": ["P14"] * 18}}
START = [[8, 0], [8, 1], [8, 2], [7, 1], [6, 1], [6, 2], [5, 2]]


def bar(row, length=4):
    return {"cells": [[row, column] for column in range(length)]}


@pytest.mark.parametrize("seed", range(30))
def test_a_legal_game_is_legal_however_it_is_shown(ask, grade, seed):
    record = play(seed, random_rules(seed), tidy=seed % 3 > 0)
    turns, truth = record["turns"], ask("/v1/games/replay", record)
    scores = [scored["score"] for scored in truth["rounds"]]
    for work in ({"turns": turns}, {"sheet": as_sheet(turns)}, {"grids": as_grids(turns)}):
        result = grade(record, **work)
        assert (result["verdict"], result["round_scores"]) == ("legal", scores)
        assert (
            ask("/v1/games/replay", record | {"turns": result["turns"]})["total"] == truth["total"]
        )
    last = grade(record, grid=truth["grid"])
    assert (last["verdict"], last["round_scores"]) == ("legal", [None, None, scores[2]])
    assert (last["total"], last["rank"], last["parts"]["following_rules"]) == (None, None, None)
    way = ask("/v1/games/replay", record | {"turns": last["turns"]})
    assert (way["legal"], way["grid"]) == (True, truth["grid"])


@pytest.mark.parametrize("game", read_cases("best-games.jsonl"))
def test_even_a_tightly_packed_last_grid_is_decided(grade, game):
    assert (
        grade({"deal": {"cards": game["cards"]}}, grid=as_grid(game["turns"]))["verdict"] == "legal"
    )


@pytest.mark.parametrize("way", ["turns", "sheet"])
def test_every_faulty_patch_is_reported_and_the_grid_is_scored_as_drawn(grade, way):
    turns = [bar(0), bar(1, 3), bar(2), bar(3, 5), *[{}] * 14]
    result = grade(BARS, **{way: turns if way == "turns" else as_sheet(turns)})
    assert faults(result) == [(2, "wrong_shape"), (4, "wrong_shape")]
    assert (result["round_scores"], result["total"], result["rank"]) == ([9, 9, 9], -38, None)


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        (["cut", "repeat"], []),
        (["cut"], [(1, "wrong_shape")]),  # the cut goes to the patch that is no near miss
        (["shade", "repeat"], [(1, "wrong_shape"), (2, "wrong_shape")]),
    ],
)
def test_a_sheet_is_explained_only_within_the_actions_allowed(grade, actions, expected):
    sheet = as_sheet([bar(0, 3), bar(1, 2)])
    assert faults(grade(BARS | {"rules": {"actions": actions}}, sheet=sheet)) == expected


def test_an_early_turn_leaves_the_action_that_a_later_one_needs(grade):
    circle = {"cards": ["P14", "P16", "P22", "P22", "P22", "P22"], "rolls": [1, 1]}
    record = {
        "rules": {"mode": "table", "actions": ["cut", "neighbour"]},
        "deal": {"circles": [circle]},
    }
    turns = grade(record, sheet=as_sheet([bar(0, 3), bar(1, 1)]))["turns"]
    assert [turn["actions"] for turn in turns] == [["neighbour"], ["cut"]]


def test_an_illegal_turn_still_spends_its_action(grade):
    turns = [bar(0), *(bar(row, 3) | {"actions": ["cut"]} for row in (0, 1))]
    result = grade(BARS | {"rules": {"actions": ["cut"]}}, turns=turns)
    assert faults(result) == [(2, "overlap"), (3, "action_used_up")]


def test_a_star_needs_the_shade_action(grade):
    result = grade(BARS, sheet=as_sheet([{"shade": [[4, 4]]}]))
    assert faults(result) == [(1, "action_not_allowed")]
    assert result["violations"][0]["cells"] == [[4, 4]]


@pytest.mark.parametrize(("cells", "expected"), [(START, []), (START[1:], [(None, "wrong_shape")])])
def test_s_marks_one_of_the_start_patches(grade, cells, expected):
    sheet = as_sheet([bar(0)])
    for row, column in cells:
        sheet[row][column] = "S"
    assert faults(grade(BARS, sheet=sheet)) == expected


def test_plain_grids_may_hold_a_start_patch_when_the_class_had_them(grade):
    grids = as_grids([{"cells": START}])
    assert grade(BARS, grids=grids)["verdict"] == "illegal"
    assert grade(BARS | {"start_patches": True}, grids=grids)["start"]["patch"] == "S1"


@pytest.mark.parametrize("passes", [6, 12])
def test_plain_grids_hold_no_start_patch_after_the_first_round(grade, passes):
    grids = as_grids([*[{}] * passes, {"cells": START}])
    result = grade(BARS | {"start_patches": True}, grids=grids)
    assert faults(result) == [(None, "not_buildable")]
    assert result["violations"][0]["cells"] == sorted(START)


def test_the_three_rounds_share_one_set_of_actions(grade):
    grids = [grid("###"), grid("###", "###"), grid("###", "###", "####")]
    assert (
        grade(BARS | {"rules": {"actions": ["cut", "repeat"]}}, grids=grids)["verdict"] == "legal"
    )
    result = grade(BARS | {"rules": {"actions": ["cut"]}}, grids=grids)
    assert faults(result) == [(None, "not_buildable")]
    assert result["violations"][0]["cells"] == [[1, 0], [1, 1], [1, 2]]


def test_what_the_cards_cannot_build_is_illegal(grade):
    assert faults(grade(BARS, grid=grid("##", "##"))) == [(None, "not_buildable")]


def test_what_was_rubbed_out_of_a_paint_log_leaves_no_trace(grade):
    result = grade(BARS, paint_log="99R+CLEAR+11G+12B 13R+14R+15R+15X+")
    assert (result["verdict"], result["empty_cells"]) == ("legal", 77)
    assert result == grade(BARS, paint_log="11G+12B+13R+14R+")


def test_without_a_deal_only_what_needs_no_cards_is_judged(grade):
    assert grade({}, sheet=as_sheet([bar(0)]))["verdict"] == "undecided"
    assert faults(grade({}, turns=[bar(0), bar(0)])) == [(2, "overlap")]
    assert faults(grade({}, grids=[grid("#"), grid(), grid()])) == [(None, "cell_erased")]


def test_the_order_of_a_team_is_judged_with_or_without_cards_and_blames_no_one_else(grade):
    turns = [bar(row) | {"player": player} for row, player in enumerate([2, 2, 1, 3, 4, 5, 2])]
    for deal in ({}, BARS):
        result = grade(deal | {"rules": {"mode": "team"}}, turns=turns)
        assert faults(result) == [(2, "player_repeated")]


@pytest.mark.parametrize("deal", [{}, {"cards": []}])
def test_an_empty_deal_is_no_deal(grade, deal):
    assert grade({"deal": deal}, turns=[bar(0)]) == grade({}, turns=[bar(0)])


def test_a_pupil_cannot_bring_a_larger_start_patch(grade):
    start = {"patch": "#" * 9, **bar(0, 9)}
    assert faults(grade(BARS, turns=[], start=start)) == [(None, "wrong_shape")]


def test_a_round_that_cannot_be_built_counts_even_if_the_search_runs_out_on_another(ask, grade):
    rules = {"mode": "table", "cut": "partial", "actions": ["shade", "cut", "neighbour", "repeat"]}
    deal = ask("/v1/deals", {"seed": "0", "mode": "table", "circle_size": 8})["deal"]
    grids = [grid("#.#.#.#.#", "", "#.#.#.#.#"), grid(*["#" * 9] * 4), grid(*["#" * 9] * 7)]
    result = grade({"rules": rules, "deal": deal}, grids=grids)
    assert "round 1" in result["violations"][0]["message"]
    assert result["verdict"] == "illegal"


def test_a_deal_that_makes_no_sense_is_not_held_against_the_pupil(grade):
    result = grade(BARS | {"rules": {"mode": "table"}}, sheet=as_sheet([bar(0)]))
    assert (result["verdict"], faults(result)) == ("undecided", [(None, "bad_deal")])


def test_an_unfinished_game_gets_no_invented_scores(grade):
    result = grade(BARS, turns=[bar(row) for row in range(7)])
    assert (result["round_scores"], result["total"]) == ([16, None, None], 16 - 53)
    assert (result["grade"], codes(result["review"])) == (None, ["unfinished"])


@pytest.mark.parametrize(
    ("work", "pointer"),
    [
        ({}, ""),
        ({"grid": grid(), "turns": []}, ""),
        ({"grid": grid(), "start": {"patch": "S1", "cells": []}}, "/start"),
        ({"sheet": [[0] * 8 + ["r" * 41]] * 9}, "/sheet/0/8"),
        ({"sheet": [[True] * 9] * 9}, "/sheet/0/0"),
        ({"paint_log": "11R+10R+"}, "/paint_log"),
    ],
)
def test_work_that_does_not_fit_is_pointed_at(client, work, pointer):
    response = client.post("/v1/grades", json={"submissions": [{"id": "Pupil", **work}]})
    assert [error["pointer"] for error in response.json["errors"]] == [f"/submissions/0{pointer}"]
