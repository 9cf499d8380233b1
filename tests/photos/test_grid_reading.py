"""Finding patches and raising doubts, from made-up evidence, so that no picture is involved."""

import random
from dataclasses import replace

import numpy as np
import pytest

from bench.photos.children import FAULTS, any_assignment, do_work
from bench.photos.tally import doubted_cells, patches_of
from patchwork_doodle import Deal, Patch
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.grading.classes import grade_submission
from patchwork_doodle.grading.submissions import Exercise, Submission
from patchwork_doodle.photos.doubts import check_reading, doubts_against
from patchwork_doodle.photos.duplicates import look_alike
from patchwork_doodle.photos.evidence import NUMBERS, PictureEvidence
from patchwork_doodle.photos.grid_reading import read_grid
from patchwork_doodle.photos.network import nats
from patchwork_doodle.photos.results import GridReading
from patchwork_doodle.photos.sides import FIRST, SECOND, board_of_mask
from patchwork_doodle.photos.sums import SumReading
from patchwork_doodle.reports.class_overview import rows_of
from patchwork_doodle.rules.grid import FULL

LESSON = Assignment(seed="photos")
EXERCISE = replace(LESSON.exercise(0), own_sums=None)


def labels_of(work):
    return np.array([str(label) for row in work.rows for label in row])


def plainly(work, numbered=True):
    """As if each patch had a pencil of its own, and the light were perfect."""
    labels = labels_of(work)
    is_coloured = labels != "0"
    is_inside = (labels[FIRST] == labels[SECOND]) & is_coloured[FIRST]
    is_number = np.char.rstrip(labels, "*")[:, None] == np.array(NUMBERS)
    return PictureEvidence(
        coloured=np.where(is_coloured, 10.0, -8.0),
        joined=np.where(is_inside, 3.0, -8.0),
        written=(is_coloured & numbered) * 1.0,
        numbers=np.where(is_number & numbered, 0.0, -6.0),
        starred=np.where(np.char.endswith(labels, "*") & numbered, 5.0, -5.0),
    )


def read(evidence, exercise=EXERCISE, sums=(), **options):
    return check_reading(read_grid(evidence, exercise, **options), sums, exercise)


def codes(submission):
    return [doubt.code for doubt in submission.doubts]


def work_with(mistake):
    return do_work(random.Random(0), LESSON, mistake)


@pytest.fixture(scope="module")
def work():
    return work_with(None)


@pytest.mark.parametrize("numbered", [True, False])
@pytest.mark.parametrize("mistake", [None, *FAULTS])
def test_plain_patches_are_found_and_nothing_counts_before_it_is_settled(mistake, numbered):
    chance = random.Random(str(mistake))
    lesson = any_assignment(chance)
    work, exercise = do_work(chance, lesson, mistake), lesson.exercise(0)
    got = read(plainly(work, numbered), exercise, [SumReading(number) for number in work.sums])
    assert patches_of(got.work) == patches_of(work.sheet)
    assert mistake or got.doubts == ()
    result = grade_submission(exercise, got)
    assert result.finding.violations == ()
    assert False not in [claim.is_correct for claim in result.claims]


@pytest.mark.parametrize("slip", [None, "swapped", "counts_patches"])
def test_plain_numbers_are_given_as_written_and_a_slip_is_not_unclear(slip):
    work = work_with(slip)
    got = read_grid(plainly(work), EXERCISE)
    assert (got.sheet, got.unclear) == (work.sheet, 0)


@pytest.mark.parametrize("looks_like", [None, "2"])
def test_an_illegible_or_misread_number_is_no_question_and_no_slip(work, looks_like):
    evidence, is_first = plainly(work), labels_of(work) == "1"
    evidence.numbers[is_first] = np.where(np.array(NUMBERS) == looks_like, 0, -6)
    got = read(evidence)
    assert (got.work, got.doubts) == (work.sheet, ())
    assert grade_submission(EXERCISE, got).finding.notes == ()


def test_the_cards_part_two_patches_of_one_colour(work):
    labels, evidence = labels_of(work), plainly(work, numbered=False)
    is_touching = (
        (labels[FIRST] != labels[SECOND]) & (labels[FIRST] != "0") & (labels[SECOND] != "0")
    )
    side = is_touching.argmax()
    pair = [labels[FIRST[side]], labels[SECOND[side]]]
    evidence.joined[np.isin(labels[FIRST], pair) & np.isin(labels[SECOND], pair)] = 1.5
    got = read(evidence)
    assert (patches_of(got.work), got.doubts) == (patches_of(work.sheet), ())


@pytest.mark.parametrize("mistake", ["too_few", "too_many", "misplaced"])
@pytest.mark.parametrize("plainness", [1, 3, 8])
def test_a_faint_fault_is_never_mended_without_a_question(work, mistake, plainness):
    faulty = work_with(mistake)
    changed = labels_of(work) != labels_of(faulty)
    assert 0 < changed.sum() <= 2
    evidence = plainly(faulty, numbered=False)
    evidence.coloured[changed] = np.sign(evidence.coloured[changed]) * plainness
    evidence.joined[changed[FIRST] | changed[SECOND]] /= 8 / plainness
    got = read(evidence)
    assert doubted_cells(got)
    assert not (got.work.grid ^ faulty.sheet.grid) & ~doubted_cells(got)


def test_the_cards_vouch_for_a_pale_cell_but_without_them_it_is_asked_about(work):
    evidence, labels = plainly(work, numbered=False), labels_of(work)
    is_pale = np.arange(81) == np.flatnonzero(labels == "1")[0]
    evidence.coloured[is_pale] = 0.2
    evidence.joined[is_pale[FIRST] | is_pale[SECOND]] /= 8
    assert read(evidence).doubts == ()
    assert doubted_cells(read(evidence, Exercise())) == board_of_mask(is_pale)


def test_a_pale_cell_that_looks_like_the_rest_of_its_patch_is_no_question(work):
    evidence = plainly(work, numbered=False)
    evidence.coloured[(labels_of(work) == "1").argmax()] = -1
    got = read(evidence)
    assert (patches_of(got.work), got.doubts) == (patches_of(work.sheet), ())


@pytest.mark.parametrize(("tint", "is_asked"), [(1.5, False), (6, True)])
def test_a_smudge_that_is_unlike_every_patch_is_asked_about_only_if_strong(work, tint, is_asked):
    evidence = plainly(work, numbered=False)
    is_smudged = np.arange(81) == (labels_of(work) == "0").argmax()
    evidence.coloured[is_smudged] = tint
    assert doubted_cells(read(evidence)) == board_of_mask(is_smudged) * is_asked


def test_a_patch_that_looks_faulty_is_asked_about_though_the_grader_blames_nothing(work):
    patch = work.sheet.cells("1")
    assert (
        doubted_cells(check_reading(GridReading(work.sheet, faulty=(patch,)), [], EXERCISE))
        == patch
    )


@pytest.mark.parametrize("numbered", [True, False])
def test_in_grey_any_white_cell_may_be_yellow_unless_the_patches_are_numbered(work, numbered):
    got = read(plainly(work, numbered), is_grey=True)
    assert doubted_cells(got) == (0 if numbered else FULL & ~work.sheet.grid)


def checked(work, sums):
    return check_reading(GridReading(work.sheet), sums, EXERCISE)


def test_each_sum_that_is_illegible_wrong_or_missing_is_asked_about(work):
    _, second, _, white, total = work.sums
    doubts = checked(
        work,
        [
            SumReading(None, 0),
            SumReading(second + 1),
            SumReading(),
            SumReading(white, 0),
            SumReading(total),
        ],
    ).doubts
    assert [(doubt.item, doubt.code) for doubt in doubts] == [
        ("round_1", "unclear_sum"),
        ("round_2", "wrong_sum"),
        ("round_3", "missing_sum"),
    ]
    assert doubts[1].message.say("it").startswith(f"Round 2: c'è scritto proprio {second + 1}?")


def test_a_number_needs_a_wider_margin_than_a_blank_if_nothing_vouches_for_it(work):
    unchecked = GridReading(read(plainly(work, numbered=False)).work)
    sums = [SumReading(12, nats(2)), *[SumReading(None, nats(2))] * 4]
    doubts = check_reading(unchecked, sums, Exercise(own_sums=False)).doubts
    assert [(doubt.item, doubt.code) for doubt in doubts] == [("round_1", "unclear_sum")]


def test_a_box_that_may_well_hold_the_right_sum_is_read_so(work):
    first, *others = work.sums
    got = checked(work, [SumReading(first + 6, nats(1), (first,)), *map(SumReading, others)])
    assert (got.claimed, got.doubts) == (work.claimed, ())
    got = checked(work, [SumReading(first + 6, nats(1), (first + 1,)), *map(SumReading, others)])
    assert (got.claimed.round_scores[0], codes(got)) == (first + 6, ["wrong_sum"])


def test_a_grid_with_no_boxes_has_no_missing_sums(work):
    exercise = Exercise(deal=EXERCISE.deal, own_sums=True)
    assert check_reading(GridReading(work.sheet), [], exercise).doubts == ()
    assert set(codes(check_reading(GridReading(work.sheet), [SumReading()] * 5, exercise))) == {
        "missing_sum"
    }


def test_the_report_says_what_is_in_doubt(work):
    def words(grid, sums):
        result = grade_submission(EXERCISE, check_reading(grid, sums, EXERCISE))
        return [cell.text for cell in rows_of([result], "en")[0].cells]

    sums = [*map(SumReading, work.sums)]
    assert words(GridReading(work.sheet), sums) == ["right", "right"]
    assert words(GridReading(work.sheet, unclear=1), sums)[0] == "in doubt"
    assert words(GridReading(work.sheet), [SumReading(99), *sums[1:]]) == ["right", "in doubt"]


def test_a_card_that_is_no_patch_is_not_blamed_on_the_child(work):
    exercise = Exercise(deal=Deal((Patch.parse("#.#"),)))
    assert doubts_against(Submission("", work.sheet, work.claimed), exercise) == ()
    got = read(plainly(work), exercise)
    assert (got.work, got.doubts) == (work.sheet, ())


def test_a_round_that_was_not_played_has_no_missing_sum():
    short = do_work(random.Random(0), LESSON, turn_count=12)
    submission = Submission("", short.sheet, short.claimed)
    assert "round_3" in [doubt.item for doubt in doubts_against(submission, EXERCISE)]
    assert doubts_against(Submission("", short.sheet, short.claimed, last_turn=12), EXERCISE) == ()


def test_a_child_who_left_early_is_not_asked_for_the_last_sums():
    short = do_work(random.Random(0), LESSON, turn_count=12)
    rounds_only = short.claimed._replace(empty_cells=None, total=None)
    assert doubts_against(Submission("", short.sheet, rounds_only, last_turn=12), EXERCISE) == ()


def test_one_pale_cell_puts_the_fainter_ones_in_doubt_too(work):
    evidence, is_faint = plainly(work), labels_of(work) == "1"
    evidence.coloured[is_faint] = -4
    evidence.joined[is_faint[FIRST] | is_faint[SECOND]] = 0
    assert read(evidence).doubts == ()
    evidence.coloured[is_faint.argmax()] = 4
    assert not board_of_mask(is_faint) & ~doubted_cells(read(evidence))


def test_a_smudge_on_an_unused_sheet_is_no_patch(work):
    evidence = plainly(work, numbered=False)
    evidence.coloured[:] = np.where(labels_of(work) == "1", 2, -6)
    assert read_grid(evidence, EXERCISE).sheet.grid == 0
    evidence.coloured[labels_of(work) == "1"] = 8
    assert read_grid(evidence, EXERCISE).sheet.grid == work.sheet.cells("1")


def test_two_readings_that_letter_one_quilt_apart_look_alike(work):
    lettered = read(plainly(work, numbered=False)).work
    assert look_alike(lettered, work.sheet)
    assert not look_alike(lettered, do_work(random.Random(1), LESSON).sheet)
