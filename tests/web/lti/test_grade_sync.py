"""The gradebook keeps each pupil's best game, and she is told the truth about it."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from werkzeug import Response

from patchwork_doodle import Turn
from patchwork_doodle.assignments.attempts import Attempt, finish
from patchwork_doodle.assignments.handins import decode_handin
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.grading.rubric import Rubric, Weights
from patchwork_doodle.web.app import create_app
from patchwork_doodle.web.lti import connections, grade_sync
from tests.attempts import as_json, random_assignment, random_attempt
from tests.servers import wait_until
from tests.web.lti.gradebooks import Canvas, Moodle
from tests.web.lti.lms import json_response
from tests.web.lti.school import open_school
from tests.web.lti.visitors import PASSES, Visitor, cells_of, tidy, tidy_game

CELL = ("link-1", "pupil-1")
TEACHER = {"user": "teacher", "role": "instructor"}
QUILT = Assignment(seed="quilt")
POOR, FAIR, BEST = 6, 13, 18  # how many turns of a tidy game are played
NEARLY = 15
THROTTLED = "403 Forbidden (Rate Limit Exceeded)"


def grade_of(turn_count):
    turns = [Turn(turn["cells"]) for turn in tidy_game(QUILT, 0)["turns"][:turn_count]]
    return finish(QUILT, 0, Attempt((*turns, *[Turn()] * (18 - turn_count)))).grade().grade


GRADES = {turn_count: grade_of(turn_count) for turn_count in (POOR, FAIR, BEST)}


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    with open_school(tmp_path_factory.mktemp("school")) as opened:
        opened.start()
        yield opened


@pytest.fixture
def lms(school):
    school.lms.begin_afresh()
    return school.lms


@pytest.fixture
def moodle(lms, monkeypatch):
    """No score really waits for the next second."""
    lms.gradebook = Moodle()
    monkeypatch.setattr(grade_sync, "wait_for_a_later_timestamp", lms.gradebook.let_time_pass)
    lms.members = [{"user_id": "teacher", "roles": ["Instructor"]}]
    assign(lms, QUILT)
    return lms.gradebook


def assign(lms, assignment):
    lms.links["link-1"] = {"custom": {"assignment": encode_assignment(assignment)}}


def play(visitor, turns, **launch):
    page = visitor.launch(**launch)
    return visitor.finish(page, tidy(page, turns))


def words_of(answer):
    """Without the game's code, which may follow them."""
    return answer["message"].partition("this line:")[0]


def numbers_in(answer):
    return set(map(int, re.findall(r"\d+", words_of(answer)))) - {100}


def test_the_games_of_these_tests_lie_between_the_grades_that_teachers_type():
    assert 0 < GRADES[POOR] < 40 < GRADES[FAIR] < GRADES[BEST] < 99


def test_the_comment_ends_with_the_game_s_hand_in_code(moodle, visitor):
    play(visitor, FAIR)
    feedback, _, last_line = moodle.comment(*CELL).rpartition("\n")
    assignment, _, attempt = decode_handin(last_line.split()[-1])
    assert feedback.strip()
    assert assignment == QUILT
    assert sum(bool(turn.cells) for turn in attempt.turns) == FAIR


def test_another_device_finds_her_best_game_and_nobody_else_s(school, moodle, visitor):
    for turns in (FAIR, POOR):
        play(visitor, turns)
    elsewhere = Visitor(school)
    page = elsewhere.launch()
    game = elsewhere.best_game(page)
    assert cells_of(game) == cells_of(tidy(page, FAIR))
    assert elsewhere.finish(page, game)["saved"]
    assert len(school.lms.requests_to("scores")) == 1
    assert elsewhere.best_game(elsewhere.launch(user="pupil-2")) is None
    school.lms.mishaps["results"].append(Response(status=503))
    assert elsewhere.best_game(page) is None


@pytest.mark.parametrize("seed", range(8))
def test_any_kind_of_game_comes_back_finished_and_can_be_stepped_through(lms, visitor, ask, seed):
    assign(lms, assignment := random_assignment(seed))
    page = visitor.launch()
    game = as_json(random_attempt(assignment, page.lot, seed))
    assert visitor.finish(page, game)["saved"]
    asked = {name: page.setup[name] for name in ("assignment", "player")}
    assert ask("/pages/game", asked | {"game": visitor.best_game(page)})["stage"] == "end"
    assert visitor.launch(review="pupil-1").games == [cells_of(game)]


@pytest.mark.parametrize("has_played", [False, True])
def test_under_an_override_nothing_is_called_saved_and_the_best_stays_beneath(
    moodle, visitor, has_played
):
    if has_played:
        play(visitor, POOR)
    moodle.override(*CELL, 40)
    for turns in (BEST, FAIR):
        answer = play(visitor, turns)
        assert (answer["saved"], answer["can_retry"]) == (False, False)
        assert "teacher" in answer["message"]
        assert numbers_in(answer) <= {GRADES[turns]}
        assert moodle.grade(*CELL) == GRADES[BEST]

    moodle.overrides.clear()
    assert play(visitor, BEST)["saved"]
    assert cells_of(visitor.best_game(page := visitor.launch())) == cells_of(tidy(page))


@pytest.mark.parametrize("typed", [GRADES[POOR], None], ids=["her own grade", "an empty cell"])
def test_nor_is_the_best_lowered_beneath_an_override_that_does_not_show(moodle, visitor, typed):
    play(visitor, POOR)
    moodle.override(*CELL, typed)
    for turns in (BEST, FAIR, NEARLY):
        assert not play(visitor, turns)["saved"]
        assert moodle.grade(*CELL) == GRADES[BEST]


def test_a_hidden_grade_reads_the_same_whether_or_not_the_game_beats_it(moodle, visitor):
    moodle.override(*CELL, GRADES[FAIR] + 1)
    below, above = play(visitor, FAIR), play(visitor, BEST)
    assert numbers_in(below) == {GRADES[FAIR]}
    assert re.sub(r"\d", "", words_of(below)) == re.sub(r"\d", "", words_of(above))
    assert below | {"message": ""} == above | {"message": ""}
    assert not below["saved"]


def test_her_own_last_game_decides_and_not_a_higher_override(school, moodle, visitor):
    play(visitor, POOR)
    moodle.override(*CELL, 99)
    answer = play(Visitor(school), FAIR)
    assert moodle.grade(*CELL) == GRADES[FAIR]
    assert "that one stays" in answer["message"]
    assert numbers_in(answer) == {GRADES[FAIR]}


def test_a_higher_grade_that_no_override_protects_is_not_left_lowered(school, moodle, visitor):
    play(visitor, POOR)
    moodle.override(*CELL, 40)
    play(visitor, BEST)
    moodle.overrides.clear()  # the best grade shows now, beside the poor game's comment
    assert not play(Visitor(school), FAIR)["saved"]
    assert moodle.grade(*CELL) == GRADES[BEST]


def test_nor_is_it_left_lowered_when_the_gradebook_cannot_be_read_back(school, moodle, visitor):
    play(visitor, POOR)
    moodle.scores[CELL]["scoreGiven"] = 99
    moodle.let_time_pass()
    before = json_response(moodle.results(*CELL))
    school.lms.mishaps["results"].extend([before, Response(status=503)])
    assert not play(visitor, FAIR)["saved"]
    assert moodle.grade(*CELL) == 99


@pytest.mark.parametrize("steps", [None, 6])
def test_an_override_that_matches_the_game_by_chance_is_not_called_saved(moodle, visitor, steps):
    moodle.steps = steps
    play(visitor, POOR)
    moodle.override(*CELL, 5 if steps else GRADES[FAIR])
    answer = play(visitor, FAIR)
    assert not answer["saved"]
    assert "that one stays" in answer["message"]


def test_on_a_scale_a_better_game_is_sent_though_it_reads_back_the_same(moodle, visitor):
    moodle.steps = 2
    assert "scale of its own" in play(visitor, 0)["message"]
    for turns in (FAIR, BEST):
        answer = play(visitor, turns)
        assert answer["saved"]
        assert moodle.grade(*CELL) == GRADES[turns]
    assert numbers_in(play(visitor, POOR)) == {GRADES[POOR], GRADES[BEST]}


def test_a_locked_grade_is_not_one_to_try_again(moodle, visitor):
    moodle.is_locked = True
    answer = play(visitor, FAIR)
    assert (answer["saved"], answer["can_retry"]) == (False, False)
    assert "locked" in answer["message"]
    moodle.is_locked = False
    assert play(visitor, FAIR)["saved"]


def test_a_500_from_another_platform_is_one_to_try_again(lms, visitor):
    lms.gradebook = Canvas()
    lms.mishaps["scores"].extend([Response(status=500)] * 2)
    assert visitor.finish(visitor.launch(), PASSES)["can_retry"]


def test_one_passing_500_is_no_lock(lms, moodle, visitor):
    lms.mishaps["scores"].append(Response(status=500))
    assert play(visitor, FAIR)["saved"]


def test_a_deleted_grade_is_sent_again_and_an_emptied_one_is_not_called_saved(moodle, visitor):
    play(visitor, FAIR)
    moodle.scores.clear()
    assert play(visitor, FAIR)["saved"]
    assert moodle.grade(*CELL) == GRADES[FAIR]
    moodle.override(*CELL, None)
    answer = play(visitor, FAIR)
    assert not answer["saved"]
    assert "cleared your grade" in answer["message"]


def test_a_grade_that_cannot_be_read_back_is_not_called_saved(lms, moodle, visitor):
    lms.mishaps["results"].extend([json_response([]), Response(status=503)])
    answer = play(visitor, FAIR)
    assert (answer["saved"], answer["can_retry"]) == (False, True)
    assert play(visitor, FAIR)["saved"]
    assert len(lms.requests_to("scores")) == 1


def test_a_grade_with_no_code_is_never_lowered_and_gains_one_from_an_equal_game(moodle, visitor):
    moodle.enter(*CELL, GRADES[FAIR], comment="Well done.")
    assert numbers_in(play(visitor, POOR)) == {GRADES[POOR]}
    assert (moodle.grade(*CELL), moodle.comment(*CELL)) == (GRADES[FAIR], "Well done.")
    assert play(visitor, FAIR)["saved"]
    assert "PD1-" in moodle.comment(*CELL)


SPOILED = {
    "erased": lambda comment: None,
    "reworded": lambda comment: "Brava!",
    "cut short": lambda comment: comment[:-8],
    "mistyped": lambda comment: comment[:-1] + ("2" if comment[-1] != "2" else "3"),
    "a number": lambda comment: 7,
    "all codes": lambda comment: "PD1-00000 " * 20_000,
}


@pytest.mark.parametrize("spoil", SPOILED.values(), ids=SPOILED)
def test_a_spoiled_comment_is_no_work_and_its_grade_stays(moodle, visitor, spoil):
    play(visitor, FAIR)
    moodle.edit_comment(*CELL, spoil(moodle.comment(*CELL)))
    assert "no work to show" in visitor.launch(review="pupil-1").text
    assert "that one stays" in play(visitor, POOR)["message"]
    assert moodle.grade(*CELL) == GRADES[FAIR]


def test_a_teacher_s_own_words_around_the_code_do_no_harm(moodle, visitor):
    play(visitor, FAIR)
    moodle.edit_comment(*CELL, f"<p>{moodle.comment(*CELL)}</p><p>Brava! PD1-OOPS</p>")
    moodle.override(*CELL, 100)
    assert visitor.best_game(visitor.launch())


def test_a_classmate_s_better_code_is_no_work_and_blocks_no_grade(moodle, visitor):
    play(visitor, BEST, user="pupil-2")
    play(visitor, POOR)
    moodle.edit_comment(*CELL, moodle.comment("link-1", "pupil-2"))
    assert visitor.best_game(visitor.launch()) is None
    assert len(visitor.launch(**TEACHER).games) == 1
    assert numbers_in(play(visitor, FAIR)) == {GRADES[FAIR]}
    assert moodle.grade(*CELL) == GRADES[FAIR]


def test_after_the_keys_have_changed_the_grade_vouches_for_the_code(
    school, moodle, visitor, monkeypatch
):
    play(visitor, FAIR)
    changed = create_app(school.settings(secrets=["every-key-has-been-changed"]))
    monkeypatch.setattr(school, "replicas", [changed])
    assert visitor.best_game(visitor.launch())


def test_another_assignment_s_code_is_no_work_but_other_weights_are_no_bar(lms, moodle, visitor):
    play(visitor, FAIR)
    assign(lms, replace(QUILT, seed="other"))
    assert visitor.best_game(visitor.launch()) is None
    assign(lms, replace(QUILT, rubric=Rubric(Weights(0, 0, 100))))
    assert visitor.best_game(visitor.launch())
    assert "that one stays" in play(visitor, POOR)["message"]
    assert f"<mark>{GRADES[FAIR]} / 100</mark>" in visitor.launch(**TEACHER).text


@pytest.mark.parametrize("gradebook", [Moodle, Canvas])
def test_a_game_that_was_once_marked_lower_does_not_cap_her_grade(lms, moodle, visitor, gradebook):
    lms.gradebook = moodle if gradebook is Moodle else Canvas()
    play(visitor, BEST)
    lms.gradebook.scores[CELL]["scoreGiven"] = lower = GRADES[BEST] - 6
    lms.gradebook.let_time_pass()
    assert "that one stays" in play(visitor, BEST)["message"]
    assert lms.gradebook.grade(*CELL) == lower

    page = visitor.launch()
    mirrored = [{"cells": [cell[::-1] for cell in turn]} for turn in cells_of(tidy(page))]
    assert visitor.finish(page, {"turns": mirrored})["saved"]
    assert lms.gradebook.grade(*CELL) == GRADES[BEST]


@pytest.mark.parametrize("gradebook", [Moodle, Canvas])
@pytest.mark.parametrize("cause", ["new weights", "a fairer grader"])
def test_a_game_between_the_old_grade_and_the_new_raises_the_gradebook(
    lms, moodle, visitor, gradebook, cause
):
    lms.gradebook = moodle if gradebook is Moodle else Canvas()
    if cause == "new weights":
        assign(lms, replace(QUILT, rubric=Rubric(Weights(0, 0, 100))))
    play(visitor, BEST)
    if cause == "a fairer grader":
        lms.gradebook.scores[CELL]["scoreGiven"] = GRADES[POOR] + 1
    assign(lms, QUILT)
    lms.gradebook.let_time_pass()
    old = lms.gradebook.grade(*CELL)
    assert GRADES[POOR] < old < grade_of(NEARLY) < GRADES[BEST]

    play(visitor, POOR)
    assert lms.gradebook.grade(*CELL) == old
    assert numbers_in(play(visitor, NEARLY)) == {grade_of(NEARLY), GRADES[BEST]}
    assert lms.gradebook.grade(*CELL) == GRADES[BEST]
    assert cells_of(visitor.best_game(page := visitor.launch())) == cells_of(tidy(page))


def test_a_column_of_no_points_holds_back_no_game(lms, visitor):
    lms.gradebook.enter(*CELL, 5, maximum=0)
    assert "It is saved" in visitor.finish(visitor.launch(), PASSES)["message"]


def test_canvas_is_given_a_launch_of_the_quilt_and_keeps_a_teacher_s_higher_grade(lms, visitor):
    lms.gradebook = Canvas()
    assign(lms, QUILT)
    play(visitor, POOR)
    submission = lms.requests_to("scores")[0].json["https://canvas.instructure.com/lti/submission"]
    assert submission["submission_type"] == "basic_lti_launch"
    assert urlsplit(submission["submission_data"]).path == "/lti/launch"

    lms.gradebook.scores[CELL]["scoreGiven"] = 99
    assert not play(visitor, FAIR)["saved"]
    assert len(lms.requests_to("scores")) == 1


def test_no_other_platform_is_sent_canvas_s_extension(lms, visitor):
    visitor.finish(visitor.launch(), PASSES)
    assert not any("://" in name for name in lms.requests_to("scores")[0].json)


@pytest.mark.parametrize("route", ["results", "scores"])
def test_canvas_s_throttling_is_waited_out(lms, visitor, monkeypatch, route):
    monkeypatch.setattr(connections, "THROTTLE_PAUSES", (0, 0))
    page = visitor.launch()
    lms.mishaps[route].extend(Response(THROTTLED, status) for status in (403, 429, 403, 403, 429))
    assert visitor.finish(page, PASSES)["can_retry"]
    assert visitor.finish(page, PASSES)["saved"]


def test_a_class_makes_fewer_calls_at_once_than_canvas_throttles(school, lms, visitor, monkeypatch):
    monkeypatch.setattr(connections, "TURN_SECONDS", 0)
    page, released = visitor.launch(), threading.Event()
    visitor.finish(page, PASSES)
    lms.calls.clear()
    lms.gates["results"] = released
    with ThreadPoolExecutor(12) as pool:
        answers = [pool.submit(Visitor(school).finish, page, PASSES) for _ in range(12)]
        wait_until(lambda: len(lms.calls) + sum(answer.done() for answer in answers) == 12)
        at_once = len(lms.calls)
        released.set()
    assert at_once == 8
