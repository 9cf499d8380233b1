"""How varied the pupils' cards are, and how well a suspect list of cards is mended.

python -m bench.feedback [classes]

The children are simulated, 25 to a class.

Slips are put among the list's first 12 cards. Later in a game most children pass, so a slip there
may have too few witnesses to be found.
"""

import random
import sys
from collections import Counter
from dataclasses import replace
from statistics import mean

from bench import children
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.class_files import GradeRequestSchema
from patchwork_doodle.grading.feedback import feedback_for
from patchwork_doodle.rules.deals import cards_of
from patchwork_doodle.rules.patches import DECK
from patchwork_doodle.rules.schedule import offers_by_card
from patchwork_doodle.rules.shapes import free_shape

CLASS_SIZE = 25


def a_pupil(lesson, chance):
    """A game and what is handed in for it. Some pass too often, misdraw, misnumber or miscount."""
    passes = chance.sample(range(2, 18), chance.choice([0, 0, 0, 1, 1, 5]))
    fault_count = chance.choice([0, 0, 0, 1, 2])
    faults = {
        chance.randint(1, 18): chance.choice(children.NEAR_MISSES) for _ in range(fault_count)
    }
    style = chance.choice(children.STYLES)
    paper = children.play(lesson, chance, style, passes=passes, faults=faults)
    has_slip = chance.random() < 0.3
    sheet = chance.choice(children.SLIPS)(paper, chance) if has_slip else paper.sheet()
    return paper, {"sheet": sheet, "claimed": _sums(paper, chance)}


def _sums(paper, chance):
    sums = paper.sums()
    scores, white = sums["round_scores"], sums["empty_cells"]
    sides = [int(score**0.5) for score in scores]
    slips = [
        {"round_scores": sides, "total": sum(sides) - white},
        {"round_scores": [*scores[:-1], scores[-1] + 3]},
        {"empty_cells": white + 1, "total": sum(scores) - white - 1},
        {"total": sum(scores)},
        {"total": sums["total"] + 10},
    ]
    return None if chance.random() < 0.05 else sums | chance.choice([*slips, *[{}] * 8])


def graded(lesson, works):
    return GradeRequestSchema().load(lesson.request(*works)).to_class().grade()


def commonest_share(results, *, numbers=True):
    """The share of a class's cards that have its commonest sentence, or its commonest frame."""
    cards = map(feedback_for, results)
    said = Counter(
        phrase.say("it") if numbers else phrase.key
        for card in cards
        for phrase in (*card.opening, *(each.phrase for each in (*card.skills, card.next_step)))
    )
    return said.most_common(1)[0][1] / len(results)


def _wrong(cards, at, chance):
    others = [card for card in DECK if free_shape(card.shape) != free_shape(cards[at].shape)]
    return [*cards[:at], chance.choice(others), *cards[at + 1 :]]


LIST_SLIPS = {
    "wrong": _wrong,
    "swapped": lambda cards, at, _: [*cards[:at], cards[at + 1], cards[at], *cards[at + 2 :]],
    "missing": lambda cards, at, _: cards[:at] + cards[at + 1 :],
    "doubled": lambda cards, at, _: cards[: at + 1] + cards[at:],
}


def _is_mended(lesson, works, slip, chance):
    """For a slip in the first 12 cards: whether the correction gives the true first 12 turns."""
    cards = tuple(slip(list(cards_of(lesson.deal)), chance.randrange(11), chance))
    rolls = tuple(roll for circle in lesson.deal.circles for roll in circle.rolls)
    deal = Terms(cards=cards if rolls else cards[:18], rolls=rolls or None).exercise().deal

    def shapes(deal):
        offers = offers_by_card(deal, lesson.rules.mode)[:12]
        return [free_shape(offer.patches[0].shape) for offer in offers]

    if shapes(deal) == shapes(lesson.deal):
        return None
    notices = graded(replace(lesson, deal=deal), works).notices
    return any(
        each.correction and shapes(each.correction) == shapes(lesson.deal) for each in notices
    )


def main(class_count):
    for name, make in (("base game", children.base_lesson), ("variants", children.variant_lesson)):
        chance, shares, frames, distinct, alarms = random.Random(name), [], [], [], 0
        mended = {slip: [] for slip in LIST_SLIPS}
        for _ in range(class_count):
            lesson = make(chance)
            works = [a_pupil(lesson, chance)[1] for _ in range(CLASS_SIZE)]
            result = graded(lesson, works)
            shares.append(commonest_share(result.results))
            frames.append(commonest_share(result.results, numbers=False))
            distinct.append(len({each.feedback_text("it") for each in result.results}))
            alarms += any(notice.turns for notice in result.notices)
            for slip, outcomes in mended.items():
                outcome = _is_mended(lesson, works, LIST_SLIPS[slip], chance)
                if outcome is not None:
                    outcomes.append(outcome)
        print(f"{name}, {class_count} classes")
        print(f"  commonest sentence: on {mean(shares):.0%} of cards, at most {max(shares):.0%}")
        print(f"  the same but for its numbers: on {mean(frames):.0%}, at most {max(frames):.0%}")
        print(f"  different feedback texts: {mean(distinct):.1f} of {CLASS_SIZE}")
        print(f"  right lists suspected: {alarms}")
        for slip, outcomes in mended.items():
            print(f"  a card {slip}: mended in {sum(outcomes)} of {len(outcomes)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20)
