"""How often grader 2 keeps each of its laws, over simulated children.

python -m bench.laws [children for each row] [seed]

A trial plays one child, and says whether the law held, or None if it did not arise.
"""

import random
import sys
import time
from collections import Counter
from dataclasses import replace
from functools import partial
from statistics import quantiles
from typing import NamedTuple

from bench import children
from bench.children import NEAR_MISSES, SLIPS, some_child, with_fault
from patchwork_doodle.grading.classes import grade_class, grade_submission
from patchwork_doodle.rules.grid import rows_of
from patchwork_doodle.schemas.grades import GradeRequestSchema
from patchwork_doodle.schemas.results import dump_grades, dump_result

_SCHEMA = GradeRequestSchema()
WAYS = {
    "sheet": lambda paper: {"sheet": paper.sheet()},
    "turns": lambda paper: paper.moves(),
    "grids": lambda paper: {"grids": paper.grids()},
}


def grade(paper, work=None, **options):
    """The result for a paper: its tidy sheet with right sums, unless the work says otherwise."""
    submission = {"claimed": paper.sums(), **(work or {"sheet": paper.sheet()})}
    exercise, submissions = _SCHEMA.load(paper.lesson.request(submission, **options))
    return dump_result(grade_submission(exercise, submissions[0]), "en")


def faulty_turns(result):
    return {fault["turn_number"] for fault in result["violations"]}


def slip_is_no_fault(slip, lesson, chance):
    paper = some_child(lesson, chance)
    if (sheet := slip(paper, chance)) == paper.sheet():
        return None
    twin, result = grade(paper), grade(paper, {"sheet": sheet})
    is_noted = result["verdict"] == "legal" and bool(result["notes"])
    return is_noted and abs(result["grade"] - twin["grade"]) <= 5


def tidy_sheet_has_no_note(lesson, chance):
    result = grade(some_child(lesson, chance))
    return result["verdict"] == "legal" and not result["notes"] and not result["needs_review"]


def scores_are_true_or_null(lesson, chance):
    """With no sums to decide between readings."""
    paper = some_child(lesson, chance)
    sheet = chance.choice(SLIPS)(paper, chance)
    scores = grade(paper, {"sheet": sheet, "claimed": None})["round_scores"]
    pairs = zip(scores, paper.sums()["round_scores"], strict=True)
    return all(score in (None, true) for score, true in pairs)


def _with_a_real_fault(faults, lesson, chance):
    """Half of the children play on from the fault. One that an action explains is no fault."""
    fault = chance.choice(faults)
    if chance.random() < 0.5:
        paper = some_child(lesson, chance, faults={chance.randint(1, 18): fault})
    else:
        paper = with_fault(some_child(lesson, chance), fault, chance)
    if paper and paper.faults and grade(paper, grader_version="1")["verdict"] == "illegal":
        return paper
    return None


def fault_is_found(slips, lesson, chance):
    if not (paper := _with_a_real_fault(NEAR_MISSES, lesson, chance)):
        return None
    sheet = chance.choice(slips)(paper, chance) if slips else paper.sheet()
    result = grade(paper, {"sheet": sheet})
    return result["verdict"] == "illegal" and faulty_turns(result) == set(paper.faults)


def overlap_is_the_later_fault(lesson, chance):
    if not (paper := _with_a_real_fault([children.overlapping], lesson, chance)):
        return None
    result = grade(paper)
    codes = {fault["code"] for fault in result["violations"]}
    return faulty_turns(result) == set(paper.faults) and "overlap" in codes


def near_miss_is_near_a_pass(way, lesson, chance):
    if not (paper := with_fault(some_child(lesson, chance), chance.choice(NEAR_MISSES), chance)):
        return None
    passed = paper.with_cells(paper.faults[0], ())
    return grade(paper, WAYS[way](paper))["grade"] >= grade(passed, WAYS[way](passed))["grade"] - 4


def extra_cell_never_pays(way, lesson, chance):
    honest = some_child(lesson, chance)
    if not (paper := with_fault(honest, children.too_many, chance)):
        return None
    return grade(paper, WAYS[way](paper))["grade"] <= grade(honest, WAYS[way](honest))["grade"]


def work_beats_passing(lesson, chance):
    whole = children.play(lesson, chance)
    for _ in range(2):
        if not (whole := with_fault(whole, chance.choice(NEAR_MISSES), chance)):
            return None
    five = grade(children.play(lesson, chance, passes=range(6, 19)))["grade"]
    return five < 55 and grade(whole)["grade"] >= five + 15


def tried_sum_beats_a_blank(lesson, chance):
    paper = some_child(lesson, chance)
    sheet = chance.choice(SLIPS)(paper, chance)
    true = [*paper.sums()["round_scores"], paper.sums()["empty_cells"]]
    tried = [chance.choice([number, number, number + 1, round(number**0.5)]) for number in true]
    used = [chance.choice(pair) for pair in zip(true, tried, strict=True)]
    tried.append(sum(used[:3]) - used[3] + chance.choice([0, 0, 10]))
    blank = list(tried)
    blank[chance.randrange(5)] = None

    def with_sums(sums):
        claimed = {"round_scores": sums[:3], "empty_cells": sums[3], "total": sums[4]}
        return grade(paper, {"sheet": sheet, "claimed": claimed})["grade"]

    grades = with_sums(tried), with_sums(blank)
    return None if None in grades else grades[0] >= grades[1]


def habit_is_charged_once(lesson, chance):
    paper = some_child(replace(lesson, rules=replace(lesson.rules, scoring="square")), chance)
    sums = paper.sums()
    sides = [round(score**0.5) for score in sums["round_scores"]]
    claimed = sums | {"round_scores": sides, "total": sum(sides) - sums["empty_cells"]}
    return grade(paper, {"sheet": paper.sheet(), "claimed": claimed})["parts"]["sums"] >= 80


def unchecked_earns_no_grade(lesson, chance):
    paper = some_child(lesson, chance)
    results = grade(paper, {"grid": rows_of(paper.grid_after())}), grade(paper, deal={"cards": []})
    return all(r["grade"] is r["band"] is None and r["parts"]["sums"] == 100 for r in results)


def short_game_is_a_game(lesson, chance):
    whole, last = some_child(lesson, chance), chance.randint(3, 17)
    paper = replace(whole, turns=whole.turns[:last])
    sums = paper.sums()
    scores = [*sums["round_scores"], None, None, None][:3]
    claimed = sums | {"round_scores": [99 if score is None else score for score in scores]}
    work = chance.choice(list(WAYS.values()))(paper) | {"claimed": claimed}
    result = grade(paper, work | {"last_turn": last})
    if lesson.rules.mode != "table":
        dealt = replace(lesson, deal=replace(lesson.deal, cards=lesson.deal.cards[:last]))
        if grade(replace(paper, lesson=dealt), work) != result:
            return False
    found = result["verdict"], result["round_scores"], result["total"], result["parts"]["sums"]
    return found == ("legal", scores, sums["total"], 100)


def paint_log_is_a_game(lesson, chance):
    paper = some_child(lesson, chance)
    result = grade(paper, {"paint_log": children.paint_log(paper, chance), "claimed": None})
    sums = paper.sums()
    return (result["round_scores"], result["total"]) == (sums["round_scores"], sums["total"])


def classmates_do_not_matter(lesson, chance):
    papers = [some_child(lesson, chance) for _ in range(3)]
    work = [{"sheet": chance.choice(SLIPS)(p, chance), "claimed": p.sums()} for p in papers]
    together = dump_grades(grade_class(*_SCHEMA.load(lesson.request(*work))), "en")["results"][-1]
    return together | {"id": "Pupil 1", "rank": None} == grade(papers[-1], work[-1])


class Law(NamedTuple):
    name: str
    trial: object
    share: int | None = 100
    """The percentage that is promised, if any is."""


LAWS = (
    *(Law(f"1. `{s.__name__}` is no fault", partial(slip_is_no_fault, s), 95) for s in SLIPS),
    *(
        Law(f"1. `{slip.__name__}` is no fault", partial(slip_is_no_fault, slip), None)
        for slip in children.OTHER_SLIPS
    ),
    Law("1. a tidy sheet has no note", tidy_sheet_has_no_note),
    Law("1. with no sums, a round is true or null", scores_are_true_or_null, None),
    Law("2. a fault is found at its turn", partial(fault_is_found, ()), 98),
    Law("2. also behind a slip", partial(fault_is_found, SLIPS), 90),
    Law("2. an overlap is the later patch's", overlap_is_the_later_fault, 98),
    *(
        Law(f"3. a near miss is near a pass: `{w}`", partial(near_miss_is_near_a_pass, w))
        for w in WAYS
    ),
    *(Law(f"3. an extra cell never pays: `{w}`", partial(extra_cell_never_pays, w)) for w in WAYS),
    Law("3. two faults beat five patches", work_beats_passing),
    Law("4. a sum tried beats a blank", tried_sum_beats_a_blank),
    Law("4. a habit is charged once", habit_is_charged_once),
    Law("5. unchecked work has no grade", unchecked_earns_no_grade),
    Law("6. a short game is a game", short_game_is_a_game),
    Law("8. a paint log is a game", paint_log_is_a_game, 90),
    Law("9. classmates do not matter", classmates_do_not_matter),
)
LESSONS = (children.base_lesson, children.variant_lesson)
CLASS_SIZE = 4  # children to a deal


def pupils(kind, seed):
    """Without end: a lesson, and a child's own dice."""
    for number in range(sys.maxsize):
        lesson = kind(random.Random(f"{seed} lesson {number // CLASS_SIZE}"))
        yield lesson, random.Random(f"{seed} child {number}")


def held(trial, kind, count, seed):
    """In how many of so many cases the law held."""
    outcomes = Counter()
    for lesson, chance in pupils(kind, seed):
        outcomes[trial(lesson, chance)] += 1
        if outcomes[True] + outcomes[False] == count:
            break
    return outcomes[True]


def grades_of(style, kind, count, seed):
    cases = zip(range(count), pupils(kind, seed), strict=False)
    return [grade(children.play(*case, style))["grade"] for _, case in cases]


def main(count=2000, seed="laws"):
    print(f"| law, over {count} children | promised | base game | variants |\n|---|--:|--:|--:|")
    for name, trial, share in LAWS:
        shares = (f"{held(trial, kind, int(count), seed) / int(count):.1%}" for kind in LESSONS)
        print(f"| {name} | {f'{share}%' if share else ''} | {' | '.join(shares)} |", flush=True)
    print("\n| 7. grades: tenth, median, ninth tenth | base game | variants |\n|---|--:|--:|")
    for style in children.STYLES:
        tenths = (quantiles(grades_of(style, kind, int(count), seed), n=10) for kind in LESSONS)
        spreads = (f"{each[0]:.0f}, {each[4]:.0f}, {each[8]:.0f}" for each in tenths)
        print(f"| `{style.__name__}` | {' | '.join(spreads)} |", flush=True)
    seconds = []
    for body in (children.a_class(f"{seed} {number}") for number in range(20)):
        began = time.process_time()
        dump_grades(grade_class(*_SCHEMA.load(body)), "en")
        seconds.append(time.process_time() - began)
    print(f"\n30 sheets with slips: at most {max(seconds):.2f} CPU seconds, over 20 classes.")


if __name__ == "__main__":
    main(*sys.argv[1:])
