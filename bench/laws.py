"""How often grader 2 keeps each of its laws, over simulated children.

python -m bench.laws [sheets] [seed] [processes]

A trial takes a child's faultless game, and says whether the law held, or None if it did not arise.
Reading is what takes the time, so the laws share a child's slip and her fault.
"""

import random
import sys
import time
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache, partial
from itertools import tee
from multiprocessing import Pool
from statistics import fmean, quantiles
from typing import NamedTuple
from unittest.mock import patch

from bench import children
from bench.children import NEAR_MISSES, OTHER_SLIPS, SLIPS, some_child, with_fault
from patchwork_doodle.grading.classes import grade_class, grade_submission
from patchwork_doodle.grading.examining import turns
from patchwork_doodle.grading.reading.sheets import read_sheet
from patchwork_doodle.rules.grid import rows_of
from patchwork_doodle.rules.options import ROUND_ENDS
from patchwork_doodle.rules.scoring import score_round
from patchwork_doodle.schemas.grades import GradeRequestSchema, SubmissionSchema
from patchwork_doodle.schemas.results import dump_grades

CLASS_SIZE = 12  # children to a deal
LESSONS = {"base game": children.base_lesson, "variants": children.variant_lesson}

_REQUEST, _SUBMISSION = GradeRequestSchema(), SubmissionSchema()


def as_sheet(paper):
    return {"sheet": paper.sheet()}


def as_turns(paper):
    return paper.moves()


def as_grids(paper):
    return {"grids": paper.grids()}


@lru_cache
def _exercise(lesson):
    return _REQUEST.load(lesson.request()).exercise


def grade(paper, work, **changes):
    """The result for some work on a paper, with right sums unless the work says otherwise."""
    submission = _SUBMISSION.load({"id": "Pupil 1", "claimed": paper.sums(), **work})
    return grade_submission(replace(_exercise(paper.lesson), **changes), submission)


@lru_cache(maxsize=256)
def _tidy(paper, way):
    return grade(paper, way(paper))


def tidy(paper, way=as_sheet):
    return _tidy(paper, way)


def faulty_turns(result):
    return {fault.turn_number for fault in result.finding.violations}


def _chance_of(paper):
    return random.Random(repr(paper.turns))


def with_a_slip(paper, chance, slips=SLIPS):
    """A slip that changes nothing is no slip, so she makes another."""
    while (sheet := chance.choice(slips)(paper, chance)) == paper.sheet():
        pass
    return sheet


@lru_cache
def her_slip(paper):
    return with_a_slip(paper, _chance_of(paper))


@lru_cache
def with_her_slip(paper):
    return grade(paper, {"sheet": her_slip(paper)})


@lru_cache
def her_near_miss(paper):
    chance = _chance_of(paper)
    return with_fault(paper, chance.choice(NEAR_MISSES), chance)


def _is_only_a_slip(paper, result):
    is_noted = result.finding.verdict == "legal" and bool(result.finding.notes)
    return is_noted and abs(result.grade - tidy(paper).grade) <= 5


def her_slip_is_no_fault(paper, chance):
    return _is_only_a_slip(paper, with_her_slip(paper))


def slip_is_no_fault(slips, paper, chance):
    if (sheet := chance.choice(slips)(paper, chance)) == paper.sheet():
        return None
    return _is_only_a_slip(paper, grade(paper, {"sheet": sheet}))


def tidy_sheet_has_no_note(paper, chance):
    finding = tidy(paper).finding
    return finding.verdict == "legal" and not finding.notes and not finding.review


def round_is_true_or_null(paper, chance):
    result = grade(paper, {"sheet": her_slip(paper), "claimed": None})
    pairs = zip(result.round_scores, paper.sums()["round_scores"], strict=True)
    return all(score in (None, true) for score, true in pairs)


@lru_cache
def _with_a_real_fault(faults, paper):
    """Half of the children play on from the fault. A piece that is a legal cut is no fault."""
    chance = random.Random(repr(paper.drawn) + repr(paper.turns))
    fault = chance.choice(faults)
    if chance.random() < 0.5:
        paper = some_child(paper.lesson, chance, faults={chance.choice(paper.drawn): fault})
    else:
        paper = her_near_miss(paper) if faults == NEAR_MISSES else with_fault(paper, fault, chance)
    if not (paper and paper.faults):
        return None
    if paper.lesson.rules.actions:
        literal = grade(paper, as_sheet(paper), grader_version="1")
        return paper if faulty_turns(literal) == set(paper.faults) else None
    return paper


def fault_is_found(slips, paper, chance):
    if not (paper := _with_a_real_fault(NEAR_MISSES, paper)):
        return None
    result = grade(paper, {"sheet": with_a_slip(paper, chance, slips)}) if slips else tidy(paper)
    return result.finding.verdict == "illegal" and faulty_turns(result) == set(paper.faults)


def overlap_is_the_later_fault(paper, chance):
    if not (paper := _with_a_real_fault((children.overlapping,), paper)):
        return None
    codes = {fault.code for fault in tidy(paper).finding.violations}
    return faulty_turns(tidy(paper)) == set(paper.faults) and "overlap" in codes


def near_miss_is_near_a_pass(ways, paper, chance):
    if not (missed := her_near_miss(paper)):
        return None
    way, passed = chance.choice(ways), missed.with_cells(missed.faults[-1], ())
    grades = tidy(missed, way).grade, tidy(passed, way).grade
    return None if None in grades else grades[0] >= grades[1] - 4


def extra_cell_never_pays(ways, paper, chance):
    """A cell that makes a legal move, such as a neighbour's card, is not extra."""
    if not (larger := with_fault(paper, children.too_many, chance)):
        return None
    way = chance.choice(ways)
    if grade(larger, way(larger), grader_version="1").finding.verdict == "legal":
        return None
    grades = tidy(larger, way).grade, tidy(paper, way).grade
    return None if None in grades else grades[0] <= grades[1]


def beside_another_fault(paper, chance):
    if not (paper := with_fault(paper, chance.choice(NEAR_MISSES), chance)):
        return None
    trial = chance.choice([near_miss_is_near_a_pass, extra_cell_never_pays])
    return trial([as_sheet], paper, chance)


def work_beats_passing(paper, chance):
    """Five right patches of the same game, against all of it with two faults."""
    five = paper
    for number in paper.drawn[5:]:
        five = five.with_cells(number, ())
    for _ in range(2):
        if not (paper := with_fault(paper, chance.choice(NEAR_MISSES), chance)):
            return None
    return tidy(five).grade < 55 and tidy(paper).grade >= tidy(five).grade + 15


def tried_sum_beats_a_blank(paper, chance):
    sheet = her_slip(paper)
    true = [*paper.sums()["round_scores"], paper.sums()["empty_cells"]]
    tried = [chance.choice([number, number, number + 1, round(number**0.5)]) for number in true]
    if chance.random() < 0.3:  # she goes by the numbers that she wrote
        written = _SUBMISSION.load({"id": "Pupil 1", "sheet": sheet}).work
        scoring = paper.lesson.rules.scoring
        tried[:3] = (score_round(written.grid_after(end), scoring).score for end in ROUND_ENDS)
    used = [chance.choice(pair) for pair in zip(true, tried, strict=True)]
    tried.append(sum(used[:3]) - used[3] + chance.choice([0, 0, 10]))
    blank = list(tried)
    blank[chance.randrange(5)] = None

    def with_sums(sums):
        claimed = {"round_scores": sums[:3], "empty_cells": sums[3], "total": sums[4]}
        return grade(paper, {"sheet": sheet, "claimed": claimed}).grade

    grades = with_sums(tried), with_sums(blank)
    return None if None in grades else grades[0] >= grades[1]


def habit_is_charged_once(paper, chance):
    """The child writes the side of each square, and adds up what she wrote."""
    sides = [min(scored.area.height, scored.area.width) for scored in tidy(paper).rounds]
    white = tidy(paper).empty_cells
    claimed = {"round_scores": sides, "empty_cells": white, "total": sum(sides) - white}
    return grade(paper, as_sheet(paper) | {"claimed": claimed}).parts.sums >= 80


def unchecked_earns_no_grade(paper, chance):
    if chance.random() < 0.5:
        result = grade(paper, {"grid": rows_of(paper.grid_after())})
    else:
        result = grade(paper, as_sheet(paper), deal=None)
    return (result.grade, result.band, result.parts.sums) == (None, None, 100)


def short_game_is_a_game(paper, chance):
    """The child leaves early, and writes a number for the rounds that she did not finish."""
    last = chance.randint(3, 17)
    paper = replace(paper, turns=paper.turns[:last])
    sums = paper.sums()
    scores = [*sums["round_scores"], None, None, None][:3]
    claimed = sums | {"round_scores": [99 if score is None else score for score in scores]}
    work = chance.choice([as_sheet, as_turns, as_grids])(paper)
    result = grade(paper, work | {"claimed": claimed, "last_turn": last})
    verdict = "undecided" if result.finding.gave_up else "legal"  # as law 5 has it
    found = result.finding.verdict, result.round_scores, result.total, result.parts.sums
    return found == (verdict, scores, sums["total"], 100)


def paint_log_is_a_game(paper, chance):
    result = grade(paper, {"paint_log": children.paint_log(paper, chance), "claimed": None})
    return (result.round_scores, result.total) == (tidy(paper).round_scores, tidy(paper).total)


class Law(NamedTuple):
    name: str
    trial: object
    share: int | None = 100
    """The percentage that is promised, if any is."""
    one_in: int = 1
    """What is promised nothing, and is slow to try, is tried on fewer children."""


_BY_TURN = (as_sheet, as_turns)
LAWS = (
    Law("1. a slip of numbering is no fault", her_slip_is_no_fault, 95),
    Law("1. nor are other slips, or two at once", partial(slip_is_no_fault, OTHER_SLIPS), None, 4),
    Law("1. a tidy sheet has no note", tidy_sheet_has_no_note),
    Law("1. with no sums, a round is true or null", round_is_true_or_null, None),
    Law("2. a fault is found at its turn", partial(fault_is_found, ()), 98),
    Law("2. also behind a slip", partial(fault_is_found, SLIPS), 90),
    Law("2. an overlap is the later patch's", overlap_is_the_later_fault, 98),
    Law("3. a near miss is within 4 of a pass", partial(near_miss_is_near_a_pass, _BY_TURN)),
    Law("3. an extra cell never pays", partial(extra_cell_never_pays, _BY_TURN)),
    Law("3. either, beside another fault", beside_another_fault, None, 4),
    Law("3. a near miss, on round grids", partial(near_miss_is_near_a_pass, [as_grids]), None, 4),
    Law("3. an extra cell, on round grids", partial(extra_cell_never_pays, [as_grids]), None, 4),
    Law("3. two faults beat five patches", work_beats_passing),
    Law("4. a sum tried is never below a blank", tried_sum_beats_a_blank),
    Law("4. a habit is charged once", habit_is_charged_once),
    Law("5. unchecked work has no grade", unchecked_earns_no_grade),
    Law("6. a short game is a game", short_game_is_a_game),
    Law("8. a paint log is a game", paint_log_is_a_game, 90),
)
CLASSMATES = Law("9. classmates do not matter", None)


def outcome(trial, paper, chance, others=None):
    """Where the law does not arise, another child takes the place."""
    others = others or iter(partial(some_child, paper.lesson, chance), None)
    while (held := trial(paper, chance)) is None:
        paper = next(others)
    return held


def same_alone(papers):
    work = [{"sheet": her_slip(paper), "claimed": paper.sums()} for paper in papers]
    results = grade_class(*_REQUEST.load(papers[0].lesson.request(*work))).results
    return [
        replace(with_her_slip(paper), submission=result.submission, rank=result.rank) == result
        for paper, result in zip(papers, results, strict=True)
    ]


def _reading_each_sheet_once():
    """A reading does not depend on the sums, which several laws vary. For one lesson only."""
    known = {}

    def read(sheet, offers, *rest):
        if (sheet, offers) not in known:
            known[sheet, offers] = read_sheet(sheet, offers, *rest)
        return known[sheet, offers]

    return patch.object(turns, "read_sheet", read)


def try_a_class(kind, seed, size=CLASS_SIZE):
    """By a law's name, each child's outcome; and by a style's, each grade."""
    chance = random.Random(seed)
    lesson = LESSONS[kind](chance)
    papers = [some_child(lesson, chance) for _ in range(size)]
    stand_ins = tee(iter(partial(some_child, lesson, chance), None), len(LAWS))
    with _reading_each_sheet_once():
        found = {
            law.name: [outcome(law.trial, paper, chance, others) for paper in papers[:: law.one_in]]
            for law, others in zip(LAWS, stand_ins, strict=True)
        }
    found[CLASSMATES.name] = same_alone(papers)
    for style in children.STYLES:
        games = (children.play(lesson, chance, style) for _ in papers[:: len(children.STYLES)])
        found[style.__name__] = [tidy(game).grade for game in games]
    return found


def seconds_for_a_class(seed):
    body = children.a_class(seed)
    began = time.process_time()
    dump_grades(grade_class(*_REQUEST.load(body)), "en")
    return time.process_time() - began


def same_among_300(seed):
    """How many of a class that large get the result that they get alone."""
    chance = random.Random(seed)
    lesson = children.base_lesson(chance)
    return sum(same_alone([some_child(lesson, chance) for _ in range(300)]))


def main(count=2000, seed="laws", processes=2):
    seconds = [seconds_for_a_class(f"{seed} {number}") for number in range(10)]
    print(f"30 sheets with slips: {min(seconds):.2f} to {max(seconds):.2f} CPU seconds")
    print(f"300 sheets with slips: {same_among_300(seed)} get the same result alone\n")
    columns = [defaultdict(list) for _ in LESSONS]
    seeds = [f"{seed} {number}" for number in range(-(-int(count) // CLASS_SIZE))]
    with Pool(int(processes)) as pool:
        for kind, column in zip(LESSONS, columns, strict=True):
            for found in pool.imap(partial(try_a_class, kind), seeds):
                for name, outcomes in found.items():
                    column[name] += outcomes
    print("| law | sheets in a column | promised | base game | variants |\n|---|--:|--:|--:|--:|")
    for name, _, share, _ in (*LAWS, CLASSMATES):
        shares = " | ".join(f"{fmean(column[name]):.2%}" for column in columns)
        print(f"| {name} | {len(columns[0][name]):,} | {f'{share}%' if share else ''} | {shares} |")
    print("\n| 7. grades: first decile, median, last | sheets in a column | base game | variants |")
    print("|---|--:|--:|--:|")
    for name in (style.__name__ for style in children.STYLES):
        deciles = (quantiles(column[name], n=10)[::4] for column in columns)
        spreads = (", ".join(f"{grade:.0f}" for grade in each) for each in deciles)
        print(f"| {name} | {len(columns[0][name]):,} | {' | '.join(spreads)} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
