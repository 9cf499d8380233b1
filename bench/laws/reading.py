"""Laws 1, 2, 8, 10, 11 and 12: what the grader makes of a child's work."""

from dataclasses import replace
from functools import partial

from bench import children
from bench.children import OTHER_SLIPS, SLIPS, some_child
from bench.habits import HABITS, NON_GAMES, PENCILS, blots, confetti, six_pencils
from bench.laws.checks import Check, Outcome, faulty_child, grade, grade_without_sums, tidy
from patchwork_doodle import Deal
from patchwork_doodle.rules.grid import rows_of
from patchwork_doodle.rules.schedule import offers_by_card
from patchwork_doodle.rules.shapes import free_shape

IMPOSSIBLE_SCORE = 83


def _like_her_twin(paper, habit, **work):
    got, twin = grade(paper, **work), tidy(paper)
    is_near = None not in (got.grade, twin.grade) and abs(got.grade - twin.grade) <= 5
    expected = f"legal, within 5 of {twin.grade}; rounds {paper.sums()['round_scores']}"
    return Outcome(got.verdict == "legal" and is_near, expected, (got,), habit)


def _with_a_slip(paper, chance, slips):
    """A slip that changes nothing is no slip, so she makes another."""
    while True:
        slip = chance.choice(slips)
        if (sheet := slip(paper, chance)) != paper.sheet():
            return slip.__name__, sheet


def slip_is_no_fault(slips, lesson, chance):
    paper = some_child(lesson, chance)
    name, sheet = _with_a_slip(paper, chance, slips)
    yield _like_her_twin(paper, name, sheet=sheet)


def _is_laid_on_its_card(paper, got):
    (turn,) = paper.faults
    return got.verdict == "illegal" and got.faulty_turns in ({turn}, {paper.place_in_deal(turn)})


def _fault_expected(paper):
    (turn,) = paper.faults
    return f"illegal at turn {turn} alone, drawn as {list(paper.turns[turn - 1].cells)}"


def fault_is_found(slips, lesson, chance):
    if paper := faulty_child(lesson, chance):
        name, sheet = _with_a_slip(paper, chance, slips) if slips else ("tidy", paper.sheet())
        got = grade(paper, sheet=sheet)
        yield Outcome(_is_laid_on_its_card(paper, got), _fault_expected(paper), (got,), name)


def overlap_is_one_fault(lesson, chance):
    if paper := faulty_child(lesson, chance, [children.overlapping]):
        got = tidy(paper)
        held = got.verdict == "illegal" and len(got.faulty_turns) == 1
        yield Outcome(held, _fault_expected(paper), (got,))


def nonsense_is_flagged(lesson, chance):
    for make in (blots, confetti):
        got = grade_without_sums(lesson, sheet=make(chance, range(1, 19)))
        yield Outcome(got.needs_review, "needs_review", (got,), f"numbered {make.__name__}")


def paint_log_is_a_game(lesson, chance):
    paper = some_child(lesson, chance)
    got = grade_without_sums(lesson, paint_log=children.paint_log(paper, chance))
    true = paper.sums()["round_scores"], paper.sums()["total"]
    yield Outcome((got.round_scores, got.total) == true, f"{true}", (got,), "paint log")


def habit_does_not_matter(name, lesson, chance):
    paper = some_child(lesson, chance)
    yield _like_her_twin(paper, name, sheet=HABITS[name].label(paper, chance))


def round_grids_are_a_game(lesson, chance):
    paper = some_child(lesson, chance)
    yield _like_her_twin(paper, "round grids", grids=paper.grids())


def last_grid_is_no_fault(lesson, chance):
    paper = some_child(lesson, chance)
    got, true = grade(paper, grid=rows_of(paper.grid_after())), paper.sums()["round_scores"][-1]
    held = got.verdict != "illegal" and got.round_scores[-1] == true
    yield Outcome(held, f"not illegal, and round 3 is {true}", (got,), "last grid")


def no_slip_has_no_note(lesson, chance):
    paper = some_child(lesson, chance)
    for name in ("six pencils", "turn numbers"):
        got = grade(paper, sheet=HABITS[name].label(paper, chance))
        yield Outcome(not got.notes, "no note", (got,), name)


def _coloured(lesson, chance):
    """A right quilt in six pencils, with no numbers and no sums; and its true rounds."""
    paper = some_child(lesson, chance)
    got = grade_without_sums(lesson, sheet=six_pencils(paper, chance))
    return got, paper.sums()["round_scores"]


def rounds_are_known(lesson, chance):
    got, true = _coloured(lesson, chance)
    yield Outcome(None not in got.round_scores, f"rounds {true}", (got,), "six pencils")


def given_rounds_are_true(names, lesson, chance):
    paper = some_child(lesson, chance)
    true = paper.sums()["round_scores"]
    for name in names or HABITS:
        got = grade_without_sums(lesson, sheet=HABITS[name].label(paper, chance))
        for number, (score, right) in enumerate(zip(got.round_scores, true, strict=True), 1):
            if score is not None:
                yield Outcome(score == right, f"round {number} is {right}", (got,), name)


def own_sum_decides(lesson, chance):
    paper = some_child(lesson, chance)
    got, true = grade(paper, sheet=six_pencils(paper, chance)), paper.sums()["round_scores"]
    yield Outcome(got.round_scores == true, f"rounds {true}", (got,), "six pencils")


def impossible_sum_does_not_decide(lesson, chance):
    paper = some_child(lesson, chance)
    claimed = {"round_scores": [IMPOSSIBLE_SCORE] * 3}
    got = grade(paper, sheet=six_pencils(paper, chance), claimed=claimed)
    believed = IMPOSSIBLE_SCORE in got.round_scores or any(c["is_correct"] for c in got.claims)
    yield Outcome(not believed, f"{IMPOSSIBLE_SCORE} is not believed", (got,), "six pencils")


def null_round_leaves_a_grade(lesson, chance):
    got, _ = _coloured(lesson, chance)
    if got.verdict == "legal" and None in got.round_scores:
        yield Outcome(got.grade is not None, "a grade", (got,), "six pencils")


def colours_show_a_fault(is_found, lesson, chance):
    if paper := faulty_child(lesson, chance):
        got = grade_without_sums(lesson, sheet=six_pencils(paper, chance))
        yield Outcome(is_found(paper, got), _fault_expected(paper), (got,), "six pencils")


def non_game_does_not_pass(lesson, chance):
    for name, make in NON_GAMES.items():
        got = grade_without_sums(lesson, sheet=make(chance, PENCILS))
        yield Outcome((got.grade or 0) < 55, "no grade, or under 55", (got,), name)


def other_deal_is_not_legal(lesson, chance):
    deal = Deal.from_seed(str(chance.random()), mode=lesson.rules.mode)
    paper = some_child(replace(lesson, deal=deal), chance)
    got = grade_without_sums(lesson, sheet=six_pencils(paper, chance))
    yield Outcome(got.verdict != "legal", "not legal", (got,), "another deal, six pencils")


def _is_laid_on_a_like_card(paper, got):
    """Colours cannot tell apart two turns that have the same card."""
    cards = offers_by_card(paper.lesson.deal, paper.lesson.rules.mode)
    true = cards[paper.place_in_deal(*paper.faults) - 1].patches
    blamed = [cards[turn - 1].patches if turn else () for turn in got.faulty_turns]
    shapes = [{free_shape(card.shape) for card in each} for each in (true, *blamed)]
    return got.verdict == "illegal" and shapes[:1] == shapes[1:]


def _is_illegal(paper, got):
    return got.verdict == "illegal"


def _habit_check(name, habit):
    targets = (90, 80) if habit.shares_labels else (97, 90)
    return Check(10, f"like her twin: {name}", partial(habit_does_not_matter, name), *targets)


CHECKS = (
    Check(1, "a slip of numbering is no fault", partial(slip_is_no_fault, SLIPS), 98),
    Check(1, "nor a rarer slip, or two", partial(slip_is_no_fault, OTHER_SLIPS), 98),
    Check(2, "a near miss is found at its turn", partial(fault_is_found, ()), 98),
    Check(2, "also behind a slip", partial(fault_is_found, SLIPS), 90),
    Check(2, "an overlap is one fault", overlap_is_one_fault, 98),
    Check(2, "what nothing explains is flagged", nonsense_is_flagged),
    Check(8, "a paint log gives rounds and total", paint_log_is_a_game, 90),
    *(_habit_check(name, habit) for name, habit in HABITS.items()),
    Check(10, "like her twin: round grids", round_grids_are_a_game, 90, 80),
    Check(10, "a right last grid is no fault", last_grid_is_no_fault),
    Check(10, "colours and tidy numbers get no note", no_slip_has_no_note),
    Check(11, "in colours, all rounds are known", rounds_are_known, 80),
    Check(11, "a round given is true", partial(given_rounds_are_true, ["six pencils"]), 99),
    Check(11, "also by any habit", partial(given_rounds_are_true, None), 99),
    Check(11, "her right sums decide", own_sum_decides, 97, 90),
    Check(11, "an impossible sum does not", impossible_sum_does_not_decide),
    Check(11, "a null round leaves a grade", null_round_leaves_a_grade),
    Check(12, "in colours, a near miss is found", partial(colours_show_a_fault, _is_illegal), 90),
    Check(12, "and laid on its card", partial(colours_show_a_fault, _is_laid_on_a_like_card), 85),
    Check(12, "a non-game never gets 55", non_game_does_not_pass),
    Check(12, "another deal's quilt is not legal", other_deal_is_not_legal, 90),
)
