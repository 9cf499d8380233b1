"""Laws 4, 9 and 13, where they speak of a whole class."""

import time
from dataclasses import replace
from statistics import median

from bench.children import some_child
from bench.habits import HABITS, PENCILS, confetti
from bench.laws.checks import Check, Graded, Outcome, ask, faulty_child, post, without
from patchwork_doodle import Deal, Game, Patch
from patchwork_doodle.rules.deals import cards_of
from patchwork_doodle.rules.patches import DECK
from patchwork_doodle.rules.shapes import orientations

CLASS_SIZE = 12
_SUSPICIONS = {"card_suspect", "cards_swapped", "card_missing", "card_extra", "roll_suspect"}


def _class_work(lesson, chance, size=CLASS_SIZE):
    """Each child has one of two habits, and one in six has a fault. Returns their names too."""
    names, work = chance.choices(list(HABITS), k=2), []
    for index in range(size):
        paper = (index % 6 == 5 and faulty_child(lesson, chance)) or some_child(lesson, chance)
        sheet = HABITS[names[index % 2]].label(paper, chance)
        work.append({"sheet": sheet, "claimed": paper.sums()})
    return " and ".join(names), work


def _results(request, answer):
    return [
        Graded(request | {"submissions": [submission]}, result)
        for submission, result in zip(request["submissions"], answer["results"], strict=True)
    ]


def _codes(answer):
    return {notice["code"] for notice in answer["notices"]}


def sums_count_for_all(lesson, chance):
    papers = [some_child(lesson, chance) for _ in range(2)]
    work = [{"sheet": paper.sheet()} for paper in papers]
    asked = lesson.request(work[0], work[1] | {"claimed": papers[1].sums()})
    request = without(asked, "own_sums")
    answer, when_asked = post(request), post(asked)
    held = answer["results"] == when_asked["results"] and bool(_codes(answer) - _codes(when_asked))
    expected = f"as with own_sums, and a notice more; the notices are {_codes(answer)}"
    yield Outcome(held, expected, tuple(_results(request, answer)))
    got = ask(without(lesson.request(work[0]), "own_sums"))
    yield Outcome(got.parts["sums"] is None, "sums null, as nobody has one", (got,))


def classmates_do_not_matter(lesson, chance):
    habits, work = _class_work(lesson, chance, size=6)
    request = lesson.request({"sheet": confetti(chance, PENCILS[:2])}, *work)
    for together in _results(request, post(request))[1:]:
        alone = ask(together.request)
        held = without(together.result, "rank") == without(alone.result, "rank")
        yield Outcome(held, "the same in class and alone", (together, alone), habits)


def _shapes(cards):
    return [min(orientations(card.shape)) for card in cards]


def _with_a_wrong_card(lesson, chance):
    """One of the first twelve cards, which nearly everyone draws, is listed as another."""
    deal, turn = lesson.deal, chance.randrange(12)
    dealt = _shapes(cards_of(deal))
    wrong = chance.choice([card for card in DECK if _shapes([card])[0] not in dealt])
    if deal.cards:
        return replace(lesson, deal=Deal((*deal.cards[:turn], wrong, *deal.cards[turn + 1 :])))
    right = Game.begin(deal, lesson.rules).schedule.offers[turn].patches[0]
    circles = (
        circle._replace(cards=tuple(wrong if card == right else card for card in circle.cards))
        for circle in deal.circles
    )
    return replace(lesson, deal=Deal(circles=tuple(circles)))


def _corrections(answer):
    return [notice["correction"]["cards"] for notice in answer["notices"] if notice["correction"]]


def wrong_card_is_named(lesson, chance):
    habits, work = _class_work(lesson, chance)
    request = _with_a_wrong_card(lesson, chance).request(*work)
    answer, true = post(request), list(cards_of(lesson.deal))
    held = [_shapes(map(Patch.parse, cards)) for cards in _corrections(answer)] == [_shapes(true)]
    expected = f"corrected to {[card.name for card in true]}, not {_corrections(answer)}"
    yield Outcome(held, expected, tuple(_results(request, answer)[:2]), habits)


def right_list_is_not_suspect(lesson, chance):
    habits, work = _class_work(lesson, chance)
    answer = post(request := lesson.request(*work))
    held = not _corrections(answer) and not _codes(answer) & _SUSPICIONS
    expected = f"no suspicion among {_codes(answer)}"
    yield Outcome(held, expected, tuple(_results(request, answer)[:2]), habits)


def _seconds(request):
    began = time.process_time()
    post(request)
    return time.process_time() - began


def cost_of_a_wrong_list(lesson, chance):
    """A deal of its own, so that nothing remembered from another check makes it quicker."""
    lesson = replace(lesson, deal=Deal.from_seed(str(chance.random()), mode=lesson.rules.mode))
    habits, work = _class_work(lesson, chance)
    right, wrong = (
        _seconds(each.request(*work)) for each in (lesson, _with_a_wrong_card(lesson, chance))
    )
    yield Outcome(wrong / right, f"{wrong:.2f} s within five times {right:.2f} s", (), habits)


CHECKS = (
    Check(4, "one pupil's sums make them count for all", sums_count_for_all),
    Check(9, "classmates do not matter", classmates_do_not_matter),
    Check(13, "a wrong card is named and corrected", wrong_card_is_named),
    Check(13, "a right list is never suspect", right_list_is_not_suspect),
    Check(
        13,
        "CPU, wrong list : right, median",
        cost_of_a_wrong_list,
        5,
        statistic=median,
        is_ceiling=True,
        is_timed=True,
    ),
    Check(
        13,
        "CPU, wrong list : right, at worst",
        cost_of_a_wrong_list,
        5,
        statistic=max,
        is_ceiling=True,
        is_timed=True,
    ),
)
