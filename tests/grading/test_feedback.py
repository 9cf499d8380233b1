"""Every sentence for a pupil is checked against what that pupil really did."""

import random
import re
from functools import cache
from itertools import product

import pytest

from bench import children, habits
from bench.feedback import a_pupil, commonest_share, graded
from patchwork_doodle.grading.feedback import feedback_for
from patchwork_doodle.rules.schedule import offers_by_card
from tests.games import as_grid, as_sheet, grid, play

GRID = set(product(range(9), repeat=2))


def cells(board):
    return {(row, column) for row, column in GRID if board >> (10 * row + column) & 1}


def normal(shape):
    top, left = min(row for row, _ in shape), min(column for _, column in shape)
    return frozenset((row - top, column - left) for row, column in shape)


def rotations(shape):
    found = []
    for _ in range(4):
        found.append(normal(shape))
        shape = {(column, -row) for row, column in shape}
    return found


def all_ways(shape):
    return rotations(shape) + rotations({(row, -column) for row, column in shape})


def rectangles(height, width):
    for top, left in product(range(10 - height), range(10 - width)):
        yield {(top + row, left + column) for row, column in product(range(height), range(width))}


def squares(side):
    return rectangles(side, side)


def groups(some):
    some, found = set(some), []
    while some:
        group = [some.pop()]
        for row, column in group:
            beside = {(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)}
            group += beside & some
            some -= beside
        found.append(group)
    return found


class Truth:
    """One child's real game. Each method says whether a sentence of its name is true of it."""

    def __init__(self, paper, work):
        self.paper, self.sums = paper, paper.sums()
        self.wrote = work["claimed"] or {}
        self.is_misnumbered = work["sheet"] != paper.sheet()
        self.coloured = cells(paper.grid_after())
        self.offers = offers_by_card(paper.lesson.deal, paper.lesson.rules.mode)
        self.right = [turn for turn in paper.drawn if turn not in paper.faults]

    def is_read_in(self, result):
        return {fault.turn_number for fault in result.finding.violations} == set(self.paper.faults)

    def holds(self, phrase):
        name = phrase.key.split(".", 2)[2].replace(".", "_")
        if name.startswith("slip_"):
            return self.slip(name, **phrase.facts)
        facts = {fact: value for fact, value in phrase.facts.items() if value is not None}
        return getattr(self, name)(**facts)

    def patch(self, turn):
        return normal(self.paper.turns[turn - 1].cells)

    def cards(self, turn):
        offer = self.offers[turn - 1]
        return [cells(card.shape) for card in offer.patches + offer.neighbours]

    def copy_plain(self, patches):
        if patches.key.endswith("uncounted"):
            return not self.paper.faults
        is_all = patches.key.endswith("all")
        return patches.facts["count"] == len(self.right) and not (is_all and self.paper.faults)

    def copy_turned(self, patches, turn):
        ways = [way for card in self.cards(turn) for way in rotations(card) if way != normal(card)]
        return self.copy_plain(patches) and self.patch(turn) in ways

    def copy_mirrored(self, patches, turn):
        mirrored = [set(all_ways(card)) - set(rotations(card)) for card in self.cards(turn)]
        return self.copy_plain(patches) and any(self.patch(turn) in ways for ways in mirrored)

    def count_square(self, round, working):
        score = self.sums["round_scores"][round - 1]
        return self.wrote["round_scores"][round - 1] == score and working.endswith(f"= {score}")

    def count_squares(self, scores):
        said = list(map(int, re.findall(r"\d+", scores.say("en"))))
        return said == self.wrote["round_scores"] == self.sums["round_scores"]

    count_rectangle, count_rectangles = count_square, count_squares

    def count_white(self, count):
        return count == self.wrote["empty_cells"] == 81 - len(self.coloured)

    def add_own(self, working):
        *scores, white, total = map(int, re.findall(r"-?\d+", working.replace("= −", "= -")))
        said = {"round_scores": scores, "empty_cells": white, "total": total}
        return said == self.wrote and sum(scores) - white == total

    def add_plain(self, working):
        return self.add_own(working) and self.wrote["total"] == self.sums["total"]

    def add_below_zero(self, working):
        return self.add_plain(working) and self.wrote["total"] < 0

    def scoring_areas(self, area, round):
        """Every place where the area fits in that round, if it is worth the round's score."""
        height, width = area.facts["height"], area.facts["width"]
        score = min(height, width) ** 2 + abs(height - width)
        coloured = cells(self.paper.grid_after(6 * round))
        is_scored = score == self.sums["round_scores"][round - 1]
        return [each for each in rectangles(height, width) if is_scored and each <= coloured]

    def plan_filled(self, area, round):
        wrong = {cell for turn in self.paper.faults for cell in self.paper.turns[turn - 1].cells}
        return any(not each & wrong for each in self.scoring_areas(area, round))

    def plan_patches(self, area, round, count):
        patches = [set(self.paper.turns[turn - 1].cells) for turn in self.right]
        return any(
            each <= set().union(*patches) and count == sum(bool(each & p) for p in patches)
            for each in self.scoring_areas(area, round)
        )

    @property
    def passed_with_room(self):
        return [
            turn
            for turn in range(1, 19)
            if turn not in self.paper.drawn
            and any(
                {(row + top, column + left) for row, column in way} <= white
                for white in [GRID - cells(self.paper.grid_after(turn - 1))]
                for card in self.offers[turn - 1].patches
                for way in all_ways(cells(card.shape))
                for top, left in GRID
            )
        ]

    def passing(self):
        return len(self.passed_with_room) >= 3

    def fault_turn(self, fault, turn):
        return turn in self.paper.faults

    fault_turns = fault_turn

    def unclear(self):
        return bool(self.paper.faults) or self.is_misnumbered

    def slip(self, name, round, claimed, expected, working):
        if round.isdigit():
            pair = (each["round_scores"][int(round) - 1] for each in (self.wrote, self.sums))
        else:
            item = "empty_cells" if round else "total"
            pair = (self.wrote[item], self.sums[item])
        wrote, true = pair
        return claimed == wrote != expected and (expected == true or name == "slip_own_total")

    def try_sums(self):
        return not self.wrote

    def place_together(self, count):
        return count == len(groups(cells(self.paper.grid_after(6))))

    def place_nearly(self, count, side, row):
        holes = [square - self.coloured for square in squares(side)]
        return all(holes) and any((len(each), min(each)[0] + 1) == (count, row) for each in holes)

    def place_holes(self, count):
        return count == sum(len(group) == 1 for group in groups(GRID - self.coloured))

    def place_earlier(self):
        return any(square <= self.coloured for square in squares(8))

    def place_larger(self, side):
        return side <= 8 and not any(square <= self.coloured for square in squares(side))


@cache
def a_class(seed):
    chance = random.Random(seed)
    lesson = (children.variant_lesson if seed % 2 else children.base_lesson)(chance)
    pupils = [a_pupil(lesson, chance) for _ in range(25)]
    if seed in COLOURED_SEEDS:
        pupils = [
            (paper, work | {"sheet": habits.six_pencils(paper, chance)}) for paper, work in pupils
        ]
    results = graded(lesson, [work for _, work in pupils]).results
    return [Truth(*pupil) for pupil in pupils], results


SEEDS = range(6)
COLOURED_SEEDS = (4, 5)  # in these classes nobody writes a number


@pytest.mark.parametrize("seed", SEEDS)
def test_every_sentence_is_true_of_that_childs_game(seed):
    """A fault with another card's shape can mislead the reading; the laws count those."""
    pupils = zip(*a_class(seed), strict=True)
    well_read = [(truth, result) for truth, result in pupils if truth.is_read_in(result)]
    assert len(well_read) >= (18 if seed in COLOURED_SEEDS else 20)
    for truth, result in well_read:
        feedback = feedback_for(result)
        for phrase, *_ in (*feedback.skills, feedback.next_step):
            assert truth.holds(phrase), phrase.say("en")


@pytest.mark.parametrize("seed", SEEDS)
def test_no_sentence_is_on_most_cards(seed):
    assert commonest_share(a_class(seed)[1]) < 0.5


@pytest.mark.parametrize("seed", SEEDS)
def test_feedback_is_short_whole_and_has_no_grade(seed):
    for result, language in product(a_class(seed)[1], ("en", "it")):
        text = result.feedback_text(language)
        assert re.fullmatch(r"([A-Z][^.{}]+\. ?){2,3}", text)
        assert not re.search(r"None|[Gg]rade|[Vv]oto", text)


GAME = play(1)


@pytest.mark.parametrize(("passes", "is_mentioned"), [(2, False), (3, True), (13, True)])
def test_passing_is_mentioned_when_there_was_room_again_and_again(grade, passes, is_mentioned):
    last = max(passes + 1, 8)
    record = {"deal": {"cards": GAME["deal"]["cards"][:last]}}
    result = grade(record, sheet=as_sheet([{}] * passes + GAME["turns"][passes:last]))
    assert ("You passed when there was still room" in result["feedback"]) == is_mentioned


@pytest.mark.parametrize("record", [GAME, {}])
def test_a_scribble_is_not_praised(grade, record):
    full = grid(*["#" * 9] * 9)
    for work in ({"grid": full}, {"grids": [full] * 3}, {"sheet": [[1] * 9] * 9}):
        assert grade(record, **work)["feedback"].startswith("You coloured 81 cells of your grid.")


def test_a_fault_of_the_cards_is_not_told_to_the_pupil(grade):
    result = grade({"deal": {"cards": ["#.#"]}}, sheet=as_sheet(GAME["turns"]))
    assert "bad_patch" in [fault["code"] for fault in result["violations"]]
    assert "Look at" not in result["feedback"]


@pytest.mark.parametrize("seed", SEEDS)
def test_no_sentence_is_about_numbering(grade, seed):
    texts = [result.feedback_text("en") for result in a_class(seed)[1]]
    texts.append(grade(GAME, grid=as_grid(GAME["turns"]))["feedback"])
    for text in texts:
        assert not re.search(r"(turn|its|the|no) number(?! of cells)|numbering", text), text
