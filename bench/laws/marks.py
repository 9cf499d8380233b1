"""Laws 3 to 7: what one child's work earns."""

from dataclasses import replace
from functools import partial
from statistics import median

from bench import children
from bench.children import some_child
from bench.habits import six_pencils
from bench.laws.checks import (
    Check,
    Outcome,
    ask,
    grade,
    grade_without_sums,
    tidy,
    with_a_real_fault,
    without,
)
from patchwork_doodle import Deal
from patchwork_doodle.rules.grid import rows_of

WAYS = {
    "turn numbers": lambda paper, chance: {"sheet": paper.sheet()},
    "six pencils": lambda paper, chance: {"sheet": six_pencils(paper, chance)},
    "turns": lambda paper, chance: paper.moves(),
    "round grids": lambda paper, chance: {"grids": paper.grids()},
}
_PATCH_BY_PATCH = ("turn numbers", "six pencils", "turns")


def _beats(margin, higher, lower, habit="turn numbers"):
    held = None not in (higher.grade, lower.grade) and higher.grade >= lower.grade + margin
    return Outcome(held, f"first grade - second >= {margin}", (higher, lower), habit)


def _compare(margin, higher, lower, chance):
    for name in _PATCH_BY_PATCH:
        pair = (grade(paper, **WAYS[name](paper, chance)) for paper in (higher, lower))
        yield _beats(margin, *pair, name)


def near_miss_is_near_a_pass(lesson, chance):
    if missed := with_a_real_fault(some_child(lesson, chance), chance):
        yield from _compare(-4, missed, missed.with_cells(missed.faults[0], ()), chance)


def extra_cell_never_pays(lesson, chance):
    paper = some_child(lesson, chance)
    if larger := with_a_real_fault(paper, chance, [children.too_many]):
        yield from _compare(0, paper, larger, chance)


def _five_patches(paper):
    for number in paper.drawn[5:]:
        paper = paper.with_cells(number, ())
    return paper


def two_faults_beat_five_patches(lesson, chance):
    paper = some_child(lesson, chance)
    if (once := with_a_real_fault(paper, chance)) and (twice := with_a_real_fault(once, chance)):
        yield _beats(15, tidy(twice), tidy(_five_patches(paper)))


def five_patches_do_not_pass(lesson, chance):
    got = tidy(_five_patches(some_child(lesson, chance)))
    yield Outcome(got.grade is not None and got.grade < 55, "under 55", (got,))


def flawless_is_100(lesson, chance):
    paper = children.play(lesson, chance, chance.choice(children.STYLES))
    for name in _PATCH_BY_PATCH:
        got = grade(paper, **WAYS[name](paper, chance))
        yield Outcome(got.parts["following_rules"] == 100, "100 for the rules", (got,), name)


def _claimed(sums):
    return {"round_scores": sums[:3], "empty_cells": sums[3], "total": sums[4]}


def tried_sum_beats_a_blank(lesson, chance):
    paper = some_child(lesson, chance)
    true = [*paper.sums()["round_scores"], paper.sums()["empty_cells"]]
    for name in ("six pencils", "turn numbers"):
        tried = [chance.choice([right, right, right + 1, round(right**0.5)]) for right in true]
        used = [chance.choice(pair) for pair in zip(true, tried, strict=True)]
        tried.append(sum(used[:3]) - used[3] + chance.choice([0, 0, 10]))
        blank, work = list(tried), WAYS[name](paper, chance)
        blank[chance.randrange(5)] = None
        pair = (grade(paper, **work, claimed=_claimed(sums)) for sums in (tried, blank))
        yield _beats(0, *pair, name)


def slip_is_charged_once(lesson, chance):
    """The child writes the side of each square, and adds up what she wrote."""
    paper = some_child(lesson, chance)
    if lesson.rules.scoring == "square":
        sides = [round(score**0.5) for score in paper.sums()["round_scores"]]
        white = paper.sums()["empty_cells"]
        claimed = _claimed([*sides, white, sum(sides) - white])
        got = grade(paper, sheet=paper.sheet(), claimed=claimed)
        yield Outcome((got.parts["sums"] or 0) >= 80, "80 or more for sums", (got,))


def _stopped(paper, last_turn):
    return replace(paper, turns=paper.turns[:last_turn])


def unreached_sum_is_not_charged(lesson, chance):
    paper = _stopped(some_child(lesson, chance), last_turn := chance.randint(3, 17))
    claimed = {"round_scores": paper.sums()["round_scores"]}
    got = grade(paper, sheet=paper.sheet(), claimed=claimed, last_turn=last_turn)
    yield Outcome(got.parts["sums"] in (None, 100), "sums null or 100", (got,))


def unchecked_earns_no_grade(lesson, chance):
    paper = some_child(lesson, chance)
    all_red = [[label and "rosso" for label in row] for row in paper.sheet()]
    cases = {
        "no deal": ask(without(tidy(paper).request, "deal")),
        "last grid": grade(paper, grid=rows_of(paper.grid_after())),
        "one colour": grade(paper, sheet=all_red),
    }
    for name, got in cases.items():
        yield Outcome((got.grade, got.band) == (None, None), "no grade", (got,), name)


def _ran_out(got):
    return "gave_up" in [reason["code"] for reason in got.review]


def search_that_ran_out_earns_no_grade(lesson, chance):
    """Two colours taken at random make large regions, which are slow to cover."""
    paper = some_child(lesson, chance)
    pencils = {label: chance.choice(["rosso", "blu"]) for label in range(1, 19)}
    sheet = [[pencils.get(label, label) for label in row] for row in paper.sheet()]
    if _ran_out(got := grade(paper, sheet=sheet)):
        yield Outcome(got.grade is None, "no grade", (got,), "two pencils")


def thrice_the_last_grid_is_decided(lesson, chance):
    paper = some_child(lesson, chance)
    got = grade_without_sums(lesson, grids=[rows_of(paper.grid_after())] * 3)
    held = not _ran_out(got) and got.verdict != "legal"
    yield Outcome(held, "not legal, and no giving up", (got,), "round grids")


def _is_a_whole_game(paper, got, habit):
    """In colours a round may be null, and then so is the total."""
    sums = paper.sums()
    true = [*[*sums["round_scores"], None, None, None][:3], sums["total"]]
    pairs = zip([*got.round_scores, got.total], true, strict=True)
    held = all(found == right or (found, habit) == (None, "six pencils") for found, right in pairs)
    held = held and got.verdict == "legal" and got.grade is not None
    return Outcome(held, f"legal, graded; rounds and total {true}", (got,), habit)


def teacher_shortens_a_game(lesson, chance):
    paper = _stopped(some_child(lesson, chance), last_turn := chance.randint(3, 17))
    for name, way in WAYS.items():
        got = grade(paper, **way(paper, chance), last_turn=last_turn)
        yield _is_a_whole_game(paper, got, name)


def short_deal_is_a_game(lesson, chance):
    cards, circles, rounds = lesson.deal.cards, lesson.deal.circles, chance.randint(1, 2)
    paper = some_child(replace(lesson, deal=Deal(cards[: 6 * rounds], circles[:rounds])), chance)
    for name, way in WAYS.items():
        yield _is_a_whole_game(paper, grade(paper, **way(paper, chance)), name)


def child_does_not_shorten_a_game(name, lesson, chance):
    paper = _stopped(some_child(lesson, chance), chance.choice([6, 12]))
    got, true = grade(paper, **WAYS[name](paper, chance)), paper.sums()["round_scores"]
    held = got.grade is None and got.needs_review and got.round_scores[: len(true)] == true
    yield Outcome(held, f"rounds {true}, no grade, needs_review", (got,), name)


def grade_of_style(style, lesson, chance):
    got = tidy(children.play(lesson, chance, style))
    yield Outcome(got.grade or 0, f"a grade for {style.__name__} play", (got,))


_ANYWHERE, _CAREFUL = (partial(grade_of_style, s) for s in (children.anywhere, children.careful))
CHECKS = (
    Check(3, "a near miss is within 4 of a pass", near_miss_is_near_a_pass, 97),
    Check(3, "an extra cell never pays", extra_cell_never_pays, 97),
    Check(3, "two faults beat five patches by 15", two_faults_beat_five_patches),
    Check(3, "five patches get less than 55", five_patches_do_not_pass),
    Check(3, "a flawless game is 100 for the rules", flawless_is_100),
    Check(4, "a sum tried is never below a blank", tried_sum_beats_a_blank),
    Check(4, "one kind of slip is charged once", slip_is_charged_once),
    Check(4, "a sum never reached is not charged", unreached_sum_is_not_charged),
    Check(5, "unchecked work has no grade", unchecked_earns_no_grade),
    Check(5, "nor has a search that ran out", search_that_ran_out_earns_no_grade),
    Check(5, "thrice the last grid is decided", thrice_the_last_grid_is_decided),
    Check(6, "last_turn makes a short game", teacher_shortens_a_game),
    Check(6, "so does a short deal", short_deal_is_a_game),
    Check(6, "too few grids wait", partial(child_does_not_shorten_a_game, "round grids")),
    Check(6, "too few turns wait", partial(child_does_not_shorten_a_game, "turns")),
    Check(7, "median grade, placing anywhere", _ANYWHERE, 85, statistic=median, is_ceiling=True),
    Check(7, "median grade, careful play", _CAREFUL, 95, statistic=median),
)
