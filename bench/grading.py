"""How often the search decides a last grid, and how grading grows with the class.

python -m bench.grading
"""

import random
import time
import tracemalloc
from collections import Counter
from statistics import fmean

import orjson

from patchwork_doodle import Deal, Game, Rules
from patchwork_doodle.grading.classes import grade_class
from patchwork_doodle.schemas.grades import GradeRequestSchema
from patchwork_doodle.schemas.records import dump_deal, dump_turn
from patchwork_doodle.schemas.results import dump_grades
from patchwork_doodle.search.hints import hint
from tests.games import as_grid, as_grids, as_sheet, play, random_rules


def grade(body):
    answer = dump_grades(grade_class(*GradeRequestSchema().load(body)), "en")
    orjson.dumps(answer)
    return answer["results"]


def by_hints(seed):
    deal = Deal.from_seed(f"hinted {seed}", replacement=seed % 2 == 0)
    game, turns = Game.begin(deal), []
    while not game.finished:
        turns.append(hint(game).turn)
        game = game.play(turns[-1])
    return {"deal": dump_deal(deal), "turns": [dump_turn(turn) for turn in turns]}


def spoil(rows, chance):
    row, column = chance.randrange(9), chance.randrange(9)
    flipped = rows[row][:column] + "#."[rows[row][column] == "#"] + rows[row][column + 1 :]
    return [*rows[:row], flipped, *rows[row + 1 :]]


def decisions():
    chance = random.Random(0)
    tidy = [play(seed) for seed in range(500)]
    print("| last grids | legal | illegal | undecided | mean par |\n|---|--:|--:|--:|--:|")
    for name, records, change in (
        ("random play", [play(seed, tidy=False) for seed in range(500)], list),
        ("tidy play", tidy, list),
        ("play by hints", [by_hints(seed) for seed in range(300)], list),
        (
            "tidy play, random variants",
            [play(seed, random_rules(seed)) for seed in range(300)],
            list,
        ),
        ("tidy play, one cell changed", tidy, lambda rows: spoil(rows, chance)),
    ):
        results = []
        for record in records:
            submission = {"id": "A", "grid": change(as_grid(record["turns"]))}
            exercise = {"rules": record.get("rules", {}), "deal": record["deal"]}
            results += grade(exercise | {"submissions": [submission]})
        verdicts = Counter(result["verdict"] for result in results)
        counts = " | ".join(str(verdicts[each]) for each in ("legal", "illegal", "undecided"))
        print(f"| {name} | {counts} | {fmean(result['par'] for result in results):.1f} |")


def growth():
    deal = Deal.from_seed("a class")
    games = [play(seed, Rules(), deal=deal)["turns"] for seed in range(300)]
    print("\n| work | 30 pupils, s | time, 300 : 30 | memory, 300 : 30 |\n|---|--:|--:|--:|")
    for way, show in (("sheet", as_sheet), ("grids", as_grids), ("grid", as_grid)):
        seconds, peaks = [], []
        for size in (30, 300):
            submissions = [{"id": "A", way: show(turns)} for turns in games[:size]]
            body = {"deal": dump_deal(deal), "submissions": submissions}
            began = time.process_time()
            grade(body)
            seconds.append(time.process_time() - began)
            tracemalloc.start()
            grade(body)
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
        ratios = f"{seconds[1] / seconds[0]:.1f} | {peaks[1] / peaks[0]:.1f}"
        print(f"| `{way}` | {seconds[0]:.2f} | {ratios} |")


if __name__ == "__main__":
    decisions()
    growth()
