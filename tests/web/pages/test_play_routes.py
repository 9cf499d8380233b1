import random
import re
from dataclasses import replace

import pytest

from patchwork_doodle import Rules
from patchwork_doodle.assignments.attempts import Attempt, finish, record_of, right_sums
from patchwork_doodle.assignments.handins import decode_handin
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.rules.game import Turn, check_turn
from patchwork_doodle.rules.grid import FULL, board_of, cells_of
from patchwork_doodle.rules.options import ACTIONS
from patchwork_doodle.rules.placements import placement_boards
from patchwork_doodle.rules.records import replay
from patchwork_doodle.rules.turn_options import turn_options
from tests.attempts import as_json, random_assignment, random_attempt, so_far

MONDAY = Assignment(seed="monday")


def body(assignment, attempt):
    return {"assignment": encode_assignment(assignment), "player": "one", "game": as_json(attempt)}


def names(view, use):
    return {card["name"] for card in view["cards"] if card["use"] == use}


@pytest.mark.parametrize("seed", range(12))
def test_each_turn_shows_what_the_referee_offers_and_no_card_to_come(client, seed):
    assignment = random_assignment(seed)
    lot = assignment.lot_of("one")
    attempt, deal = random_attempt(assignment, lot, seed), assignment.deal(lot)
    for played in range(18):
        game = replay(record_of(assignment, lot, so_far(attempt, played))).game
        response = client.post("/pages/game", json=body(assignment, so_far(attempt, played)))
        neighbours = game.offer.neighbours if game.uses_left("neighbour") else ()
        first = played - played % 6
        face_up = {
            "classroom": deal.cards[played : played + 1],
            "team": deal.cards[first : first + 6],
            "table": deal.circles and deal.circles[played // 6].cards,
        }[assignment.rules.mode]
        assert names(response.json, "plain") == {card.name for card in game.offer.patches}
        assert names(response.json, "neighbour") == {card.name for card in neighbours}
        assert len(response.json["sewn"]["turns"]) == played
        shown = str(response.json | {"sewn": None})
        assert set(re.findall(r"P\d+", shown)) == {card.name for card in face_up}


def test_the_pawn_hops_from_where_it_stood_over_the_cards_that_are_left(ask):
    assignment = replace(MONDAY, rules=Rules(mode="table"))
    attempt, rolls = random_attempt(assignment), assignment.deal(0).circles[0].rolls
    stood, left = None, list(range(6))
    for played, roll in enumerate(rolls):
        pawn = ask("/pages/game", body(assignment, so_far(attempt, played)))["pawn"]
        clockwise = sorted(left, key=lambda place: (place - (-1 if stood is None else stood)) % 7)
        assert pawn == {"roll": roll, "path": [stood, *(clockwise * 3)[:roll]]}
        left.remove(stood := pawn["path"][-1])


def test_neither_the_score_nor_the_next_card_comes_before_the_pupils_own_sum(ask):
    assignment = replace(MONDAY, own_sums=True)
    attempt = random_attempt(assignment)
    asked = ask("/pages/game", body(assignment, Attempt(attempt.turns[:6])))
    answered = ask("/pages/game", body(assignment, Attempt(attempt.turns[:6], sums=(77,))))
    assert (asked["stage"], asked["item"], asked["sums"]) == ("sum", "round_1", [])
    assert "cards" not in asked
    assert answered["stage"] == "turn"
    assert (answered["sums"][0]["claimed"], answered["sums"][0]["right"]) == (77, attempt.sums[0])


def test_a_start_patch_comes_before_any_card(ask):
    view = ask("/pages/game", body(replace(MONDAY, start_patches=True), Attempt()))
    assert view["stage"] == "start"
    assert [card["name"][0] for card in view["cards"]] == ["S"]


def test_an_illegal_move_is_explained_and_shows_nothing_new(ask):
    request = body(MONDAY, Attempt()) | {"game": {"turns": [{"cells": [[0, 0], [5, 5]]}]}}
    view = ask("/pages/game", request, "it")
    assert set(view) == {"legal", "violations"}
    assert "pezza" in view["violations"][0]["message"]


def test_a_piece_in_hand_comes_with_its_turns_its_mirror_and_where_it_fits(ask):
    assignment = Assignment(seed="s383", rules=Rules(actions=("cut", "shade")))
    piece = ask("/pages/cuts", {"patch": "###/..#", "cut": "full"})["cuts"][1]["pieces"][1]
    hand = {"piece": piece["shape"], "cuts": 1, "shade": [[0, 1]]}
    view = ask("/pages/game", body(assignment, Attempt()) | {"hand": hand})
    ways = view["orientations"]
    assert (ways[0]["shape"], ways[0]["fits"][:2]) == ("##/.#", ["..######.", "########."])
    assert ways[ways[0]["turned"]]["shape"] == ".#/##"
    assert ways[ways[0]["mirrored"]]["shape"] == "##/#."
    assert (view["actions"], view["uses_left"]) == (["cut"], {"cut": 0, "shade": 0})


@pytest.mark.parametrize("seed", range(12))
def test_what_is_said_of_room_and_of_actions_is_what_the_referee_allows(ask, seed):
    chance, assignment = random.Random(seed), replace(random_assignment(seed), own_sums=False)
    lot = assignment.lot_of("one")
    attempt = random_attempt(assignment, lot, seed)
    for played in range(10, 18):
        request = body(assignment, so_far(attempt, played))
        game = replay(record_of(assignment, lot, so_far(attempt, played))).game
        cards = ask("/pages/game", request)["cards"]
        place = chance.choice([p for p, c in enumerate(cards) if c["use"] == "plain"])
        shade = chance.sample(cells_of(FULL & ~game.grid), min(game.uses_left("shade"), 1))
        view = ask("/pages/game", request | {"hand": {"card": place, "shade": shade}})
        seat = cards[place].get("seat")
        legal = {
            (option.patch.name, *option.actions)
            for option in turn_options(game)
            if option.player == seat
            for board in placement_boards(game.grid | board_of(shade), option.shape)
            if not check_turn(game, Turn(cells_of(board), option.actions, shade, seat))
        }
        assert (view["room"] == "nowhere") == (not legal)
        assert (view["room"] == "here") == ((cards[place]["name"],) in legal)
        assert (view["room"] == "here") == ("#" in str([w["fits"] for w in view["orientations"]]))
        if view["may"]["cut"]:
            assert not check_turn(game, Turn((), ("cut",), shade, seat))


def test_a_sum_is_filled_in_unless_a_cell_could_still_be_shaded(ask):
    shading = replace(MONDAY, rules=Rules(actions=("shade",)))
    six_turns = Attempt(random_attempt(MONDAY).turns[:6])
    assert ask("/pages/game", body(MONDAY, six_turns))["stage"] == "turn"
    assert ask("/pages/game", body(shading, six_turns))["may"] == {"shade": True}
    taken = {"hand": {"shade": six_turns.turns[0].cells[:1]}}
    assert not ask("/pages/game", body(shading, six_turns) | taken)["legal"]


@pytest.mark.parametrize(("rule", "legal"), [("full", [False]), ("partial", [True, False, True])])
def test_the_arms_of_a_u_come_off_only_under_the_partial_rule(ask, rule, legal):
    cuts = ask("/pages/cuts", {"patch": "###/#.#", "cut": rule})["cuts"]
    assert [cut["legal"] for cut in cuts if cut["axis"] == "horizontal"] == legal


@pytest.mark.parametrize("mode", ["classroom", "team", "table"])
def test_a_game_can_be_played_by_its_hints_alone(ask, mode):
    assignment = replace(MONDAY, rules=Rules(mode=mode, actions=ACTIONS), hints=True)
    request = body(assignment, Attempt())
    for played in range(18):
        request["game"]["sums"] = [None] * (played // 6)
        hint = ask("/pages/hint", request)
        view = ask("/pages/game", request | {"hand": hint["hand"]})
        card = view["cards"][view["card"]]
        rows = hint["shape"].split("/") if hint["at"] else []
        assert not rows or hint["shape"] in [way["shape"] for way in view["orientations"]]
        turn = {
            "cells": [
                [hint["at"][0] + row, hint["at"][1] + column]
                for row, marks in enumerate(rows)
                for column, mark in enumerate(marks)
                if mark == "#"
            ],
            "actions": view["actions"],
            "shade": hint["hand"]["shade"],
            "player": card.get("seat", 1),
        }
        request["game"]["turns"].append(turn)
    request["game"]["sums"] = [None] * 3
    assert ask("/pages/game", request)["stage"] == "end"


def test_there_is_no_hint_unless_the_teacher_allows_it(client):
    assert client.post("/pages/hint", json=body(MONDAY, Attempt())).status_code == 403


def test_the_view_holds_a_code_for_this_very_game(ask):
    attempt = random_attempt(MONDAY)
    finished = replace(attempt, sums=(None,) * 5)
    view = ask("/pages/game", body(MONDAY, finished))
    assert view["stage"] == "end"
    assert tuple(s["right"] for s in view["sums"]) == right_sums(
        finish(MONDAY, 0, attempt).positions[-1]
    )
    assert view["sewn"]["turns"] == [card.name for card in MONDAY.deal(0).cards]
    for played, held in [(finished, attempt), (so_far(attempt, 7),) * 2]:
        code = ask("/pages/game", body(MONDAY, played) | {"with_code": True})["code"]
        assert decode_handin(code).attempt == held
        resumed = ask("/pages/resume", {"assignment": encode_assignment(MONDAY), "code": code})
        again = ask("/pages/game", body(MONDAY, played) | resumed)
        assert again == ask("/pages/game", body(MONDAY, played))


@pytest.mark.parametrize(
    ("route", "request_body", "pointer"),
    [
        ("game", body(MONDAY, Attempt()) | {"assignment": "A1"}, "/assignment"),
        ("game", body(MONDAY, Attempt()) | {"assignment": 1}, "/assignment"),
        ("game", body(MONDAY, Attempt()) | {"hand": {"card": 1}}, "/hand"),
        ("game", body(MONDAY, Attempt()) | {"hand": {"piece": "#"}}, "/hand"),
        ("game", body(MONDAY, Attempt()) | {"hand": {"cuts": 3}}, "/hand/cuts"),
        ("game", body(MONDAY, Attempt(sums=(1,) * 6)), "/game/sums"),
        ("game", body(MONDAY, Attempt(start=((0, 0),))), "/game"),
        ("result", body(MONDAY, Attempt()), "/game"),
        (
            "game",
            body(replace(MONDAY, own_sums=True), Attempt(sums=(None,))) | {"with_code": True},
            "/game/sums",
        ),
        ("cuts", {"patch": "#########", "cut": "full"}, "/patch"),
        ("cuts", {"patch": "#.#", "cut": "full"}, "/patch"),
        ("assignment", {"seed": "x" * 61}, "/seed"),
    ],
)
def test_a_bad_request_names_its_place(client, route, request_body, pointer):
    response = client.post(f"/pages/{route}", json=request_body)
    assert response.status_code == 422
    assert [error["pointer"] for error in response.json["errors"]] == [pointer]


@pytest.mark.parametrize("mode", ["classroom", "team", "table"])
def test_the_page_hears_of_neighbour_only_at_the_table(client, mode):
    assignment = replace(MONDAY, rules=Rules(mode=mode, actions=("cut", "neighbour")))
    body = {"assignment": encode_assignment(assignment), "player": "one", "game": {}}
    uses_left = client.post("/pages/game", json=body).json["uses_left"]
    assert list(uses_left) == (["cut", "neighbour"] if mode == "table" else ["cut"])
