"""The search and its doubts, on evidence made by hand, so that no network is involved."""

import random

import numpy as np
import pytest

from bench.photos.children import FAULTS, SLIPS, any_assignment, do_work
from patchwork_doodle import Deal, Patch
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.grading.classes import grade_submission
from patchwork_doodle.grading.submissions import Exercise, Submission
from patchwork_doodle.photos.doubts import doubts_against, find_doubts
from patchwork_doodle.photos.search import read_cells
from patchwork_doodle.photos.sums import Sum
from patchwork_doodle.photos.symbols import START, SYMBOL_COUNT, UNNUMBERED, WHITE, nats, sheet_of

LESSON = Assignment(seed="photos")
EXERCISE = LESSON.exercise(0)


def symbols_of(work):
    def index(symbol):
        if isinstance(symbol, int):
            return symbol
        return {"S": START, "x": UNNUMBERED}.get(symbol) or UNNUMBERED + int(symbol[:-1])

    return np.array([index(symbol) for row in work.rows for symbol in row])


def plainly(symbols):
    return np.where(symbols[:, None] == np.arange(SYMBOL_COUNT), 0, -nats(14))


def asked(doubts):
    return {9 * row + column for doubt in doubts for row, column in doubt.cells}


@pytest.fixture(scope="module")
def work():
    return do_work(random.Random(0), LESSON)


@pytest.mark.parametrize("mistake", [None, *FAULTS, *SLIPS])
def test_what_is_plainly_written_is_reported_and_nothing_counts_before_it_is_settled(mistake):
    chance = random.Random(str(mistake))
    lesson = any_assignment(chance)
    work, exercise = do_work(chance, lesson, mistake), lesson.exercise(0)
    cells = read_cells(plainly(symbols_of(work)), exercise)
    assert sheet_of(cells.symbols) == work.sheet
    doubts = find_doubts(cells, [Sum(number) for number in work.sums], exercise)
    assert mistake or doubts == ()
    result = grade_submission(exercise, Submission("", work.sheet, work.claimed, doubts=doubts))
    assert result.finding.violations == ()
    assert False not in [claim.is_correct for claim in result.claims]


@pytest.mark.parametrize("mistake", ["too_few", "too_many", "misplaced", "miswritten"])
@pytest.mark.parametrize("plainness", [1, 5])
def test_a_faint_mistake_is_never_mended_without_a_question(work, mistake, plainness):
    right, written = symbols_of(work), symbols_of(do_work(random.Random(0), LESSON, mistake))
    [changed] = np.nonzero(right != written)
    assert 0 < len(changed) <= 2
    evidence = plainly(written)
    # A lone wrong number, barely legible, is the one thing that cannot be told from a right one.
    evidence[changed, right[changed]] = -nats(plainness + 4 * (mistake == "miswritten"))
    cells = read_cells(evidence, EXERCISE)
    assert {*np.flatnonzero(cells.symbols != written)} <= asked(find_doubts(cells, [], EXERCISE))


def test_the_cards_settle_an_illegible_number_and_without_them_it_is_asked_about(work):
    symbols = symbols_of(work)
    cell = np.flatnonzero(symbols == np.bincount(symbols)[1:].argmax() + 1)[0]
    evidence = plainly(symbols)
    evidence[cell, 1:START] = 0
    cells = read_cells(evidence, EXERCISE)
    assert (cells.symbols.tolist(), cells.unsure.any()) == (symbols.tolist(), False)
    assert asked(find_doubts(read_cells(evidence, Exercise()), [], Exercise())) == {cell}


def largest_patches(symbols):
    """Three numbers, each with its cells."""
    numbers = np.bincount(symbols)[1:].argsort(kind="stable")[-3:] + 1
    return [(number, np.flatnonzero(symbols == number)) for number in numbers]


def asked_about(evidence):
    return asked(find_doubts(read_cells(evidence, EXERCISE), [], EXERCISE))


def test_a_cell_that_looks_just_like_another_patchs_is_not_overruled_in_silence(work):
    symbols = symbols_of(work)
    (own, [cell, *_]), (other, others), _ = largest_patches(symbols)
    evidence = plainly(symbols)
    evidence[cell, 1:START] = -nats(7)
    evidence[cell, [own, other]] = -nats(4.5), 0
    assert asked_about(evidence) == set()
    evidence[others] = evidence[cell]
    assert cell in asked_about(evidence)


@pytest.mark.parametrize("trouble", ["illegible", "too_many", "skipped", "unnumbered"])
def test_any_other_trouble_on_the_grid_widens_the_margin(work, trouble):
    def with_shaky_cell(symbols):
        evidence = plainly(symbols)
        evidence[cell, 1:START] = 0
        evidence[cell, symbols[cell]] = -nats(4)
        return evidence

    symbols = symbols_of(work)
    written = symbols
    if trouble != "illegible":
        written = symbols_of(do_work(random.Random(0), LESSON, trouble))
    (_, first), _, (_, cells) = largest_patches(symbols)
    cell = next(cell for cell in cells if written[cell] != UNNUMBERED)
    assert asked_about(with_shaky_cell(symbols)) == set()
    evidence = with_shaky_cell(written)
    if trouble == "illegible":
        evidence[first, 1:START] = 0
    assert cell not in asked_about(plainly(written))
    assert cell in asked_about(evidence)


def test_a_patch_with_no_legible_number_is_asked_about_whole(work):
    symbols = symbols_of(work)
    evidence = plainly(symbols)
    evidence[symbols == 1, 1:START] = 0
    assert read_cells(evidence, EXERCISE).unsure.tolist() == (symbols == 1).tolist()


def test_a_cell_with_no_number_is_asked_about_unless_that_is_the_habit(work):
    symbols = symbols_of(work)
    cell = np.flatnonzero(symbols != WHITE)[0]
    symbols[cell] = UNNUMBERED
    [doubt] = find_doubts(read_cells(plainly(symbols), EXERCISE), [], EXERCISE)
    assert (doubt.code, doubt.cells) == ("no_number", (divmod(cell, 9),))
    sparing = symbols_of(do_work(random.Random(0), LESSON, "one_number"))
    assert find_doubts(read_cells(plainly(sparing), EXERCISE), [], EXERCISE) == ()


def test_pale_colour_is_asked_about_where_numbers_are_left_out():
    symbols = symbols_of(do_work(random.Random(0), LESSON, "one_number"))
    cell = np.flatnonzero(symbols == WHITE)[-1]
    evidence = plainly(symbols)
    evidence[cell, UNNUMBERED] = -nats(4)
    assert np.flatnonzero(read_cells(evidence, EXERCISE).unsure).tolist() == [cell]


@pytest.mark.parametrize("mistake", [None, "unnumbered", "skipped"])
def test_in_grey_any_white_cell_may_be_yellow_once_a_number_may_be_missing(mistake):
    symbols = symbols_of(do_work(random.Random(0), LESSON, mistake))
    in_colour, in_grey = (
        read_cells(plainly(symbols), EXERCISE, is_grey=is_grey).unsure for is_grey in (False, True)
    )
    assert not in_colour.any()
    assert in_grey.tolist() == ((symbols == WHITE) & bool(mistake)).tolist()


def test_a_faint_lone_number_is_not_dropped_in_silence():
    symbols = symbols_of(do_work(random.Random(0), LESSON, "one_number"))
    cell = np.flatnonzero(symbols == 1)[0]
    evidence = plainly(symbols)
    evidence[cell, UNNUMBERED] = -nats(0.5)
    cells = read_cells(evidence, EXERCISE)
    assert cells.symbols[cell] == UNNUMBERED
    assert np.flatnonzero(cells.unsure).tolist() == [cell]


def test_a_five_that_looks_like_an_s_is_legible_in_a_lesson_with_no_start_patch(work):
    symbols = symbols_of(work)
    assert 5 in symbols
    evidence = plainly(symbols)
    evidence[symbols == 5, 5], evidence[symbols == 5, START] = -nats(1), 0
    assert asked_about(evidence) == set()


@pytest.mark.parametrize(("odds", "is_asked"), [(2.5, False), (4, True)])
def test_a_scrawl_is_asked_about_and_a_hint_of_one_only_with_other_trouble(work, odds, is_asked):
    symbols = symbols_of(work)
    is_cell = np.arange(len(symbols)) == np.flatnonzero(symbols)[0]
    cells = read_cells(plainly(symbols), EXERCISE, is_cell * nats(odds))
    assert cells.unsure.tolist() == (is_cell & is_asked).tolist()
    assert cells.shaky.tolist() == is_cell.tolist()


def test_a_faint_patch_is_likelier_than_a_pass_with_room_to_spare(work):
    symbols = symbols_of(work)
    evidence = plainly(symbols)
    evidence[symbols == 1, WHITE] = -nats(0.3)
    cells = read_cells(evidence, EXERCISE)
    assert cells.symbols.tolist() == symbols.tolist()
    assert cells.unsure.tolist() == (symbols == 1).tolist()


def test_each_sum_that_is_unclear_wrong_or_missing_is_asked_about(work):
    first, second, _, white, total = work.sums
    sums = [Sum(first, margin=0), Sum(second + 1), Sum(), Sum(white), Sum(total)]
    doubts = find_doubts(read_cells(plainly(symbols_of(work)), EXERCISE), sums, EXERCISE)
    assert [(doubt.item, doubt.code) for doubt in doubts] == [
        ("round_1", "unclear_sum"),
        ("round_2", "wrong_sum"),
        ("round_3", "missing_sum"),
    ]
    assert doubts[1].message.say("it").startswith(f"Round 2: c'è scritto proprio {second + 1}?")


def test_a_card_that_is_no_patch_is_not_blamed_on_the_child(work):
    exercise = Exercise(deal=Deal((Patch.parse("#.#"),)))
    assert doubts_against(Submission("", work.sheet, work.claimed), exercise) == ()


def test_a_round_that_was_not_played_has_no_missing_sum():
    short = do_work(random.Random(0), LESSON, turn_count=12)
    submission = Submission("", short.sheet, short.claimed)
    assert "round_3" in [doubt.item for doubt in doubts_against(submission, EXERCISE)]
    assert doubts_against(Submission("", short.sheet, short.claimed, last_turn=12), EXERCISE) == ()
