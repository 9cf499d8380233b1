"""The laws of grader 2 over a few simulated children. `python -m bench.laws` tries thousands."""

import random
from dataclasses import replace
from functools import cache
from statistics import median

import pytest

from bench import children, laws

SEEDS = {"base game": 3, "variants": 3}  # deals of each kind


@cache
def papers():
    lessons = [laws.LESSONS[kind](random.Random(n)) for kind in SEEDS for n in range(SEEDS[kind])]
    return [children.some_child(lesson, random.Random(n)) for n, lesson in enumerate(lessons)]


@pytest.mark.parametrize("law", laws.LAWS, ids=lambda law: law.name)
def test_a_law_holds(law):
    """A law with a share may fail for one child in six. The others hold for all."""
    chance = random.Random(law.name)
    failures = [paper for paper in papers() if not laws.outcome(law.trial, paper, chance)]
    assert len(failures) <= (law.share != 100)


@pytest.mark.parametrize("slip", children.SLIPS + children.OTHER_SLIPS)
def test_each_slip_is_read_as_a_slip(slip):
    paper = children.play(papers()[0].lesson, random.Random(1), passes=[5, 9])
    assert laws.slip_is_no_fault([slip], paper, random.Random(2))


def test_the_grade_tells_children_apart():
    def median_grade(style):
        games = (children.play(paper.lesson, random.Random(0), style) for paper in papers())
        return median(laws.tidy(game).grade for game in games)

    assert 60 <= median_grade(children.anywhere) <= 80
    assert median_grade(children.careful) >= 92


def test_classmates_do_not_matter():
    pupils = [children.some_child(papers()[0].lesson, random.Random(n)) for n in range(5)]
    assert laws.same_alone(pupils) == [True] * 5


@pytest.mark.parametrize("way", [laws.as_sheet, laws.as_turns, laws.as_grids])
@pytest.mark.parametrize("last", [4, 12, 14])
def test_leaving_early_is_the_same_as_fewer_cards(way, last):
    whole = papers()[0]
    left = replace(whole, turns=whole.turns[:last])
    deal = replace(whole.lesson.deal, cards=whole.lesson.deal.cards[:last])
    one, other = (
        laws.grade(left, way(left) | {"last_turn": last}),
        laws.grade(left, way(left), deal=deal),
    )
    assert (one.finding.verdict, one.total) == ("legal", left.sums()["total"])
    assert (one.par, one.parts, one.total) == (other.par, other.parts, other.total)


def test_a_fault_is_found_among_cuts_with_one_number_a_patch():
    chance = random.Random("cuts")
    base = papers()[0].lesson
    lesson = replace(base, rules=replace(base.rules, actions=("cut", "repeat")))
    paper = children.with_fault(children.play(lesson, chance), children.too_many, chance)
    finding = laws.grade(paper, {"sheet": children.one_number(paper, chance)}).finding
    assert (finding.verdict, len(finding.violations)) == ("illegal", 1)
