"""What a check of a law is, and how its trials ask the grader."""

import json
import random
from collections.abc import Callable
from functools import cache, lru_cache
from statistics import fmean
from typing import NamedTuple

from bench import children
from patchwork_doodle.web.app import create_app


class Graded(NamedTuple):
    """One pupil's result, with the request that it answers."""

    request: dict
    result: dict

    def __getattr__(self, name):
        return self.result[name]

    @property
    def faulty_turns(self):
        return {violation["turn_number"] for violation in self.violations}


class Outcome(NamedTuple):
    value: float  # for a share, whether the law held
    expected: str
    got: tuple  # each `Graded` that was looked at
    habit: str = "turn numbers"


def share(values):
    return 100 * fmean(values)


class Check(NamedTuple):
    """One promise of a law. `trial(lesson, chance)` yields nothing if the case does not arise."""

    law: int
    name: str
    trial: Callable
    target: float = 100
    variant_target: float | None = None  # if it differs in the variants
    statistic: Callable = share
    is_ceiling: bool = False
    is_timed: bool = False

    def outcomes(self, variant, seed):
        """All checks start from the same chance, so many share their child and her results."""
        chance = random.Random(f"{variant} {seed}")
        return list(self.trial(children.VARIANTS[variant](chance), chance))

    def target_in(self, variant):
        return self.target if variant == "base" else self.variant_target or self.target

    def figure(self, outcomes):
        return self.statistic([outcome.value for outcome in outcomes])

    def is_met(self, variant, outcomes):
        figure, target = self.figure(outcomes), self.target_in(variant)
        return figure <= target if self.is_ceiling else figure >= target


@cache
def _client():
    return create_app({"PATCHWORK_LOG_LEVEL": "error"}).test_client()


def post(request):
    """The answer. Every request here is sound, so a refusal is an error."""
    response = _client().post("/v1/grades", json=request)
    if response.status_code != 200:
        raise RuntimeError(f"{response.status_code} {response.text}\n{json.dumps(request)}")
    return response.json


@lru_cache(maxsize=256)
def _only_result(request_text):
    return post(json.loads(request_text))["results"][0]


def without(request, name):
    return {key: value for key, value in request.items() if key != name}


def ask(request):
    return Graded(request, _only_result(json.dumps(request)))


def grade(paper, **work):
    """The result for some work, which has right sums unless it says otherwise."""
    return ask(paper.lesson.request({"claimed": paper.sums(), **work}))


def grade_without_sums(lesson, **work):
    return ask(lesson.request(work, own_sums=False))


def tidy(paper):
    """The result of the tidy twin, who writes the turn in every cell."""
    return grade(paper, sheet=paper.sheet())


def with_a_real_fault(paper, chance, faults=children.NEAR_MISSES):
    """The game with one more fault that no legal move explains; None if ten tries find none."""
    for _ in range(10):
        faulty = children.with_fault(paper, chance.choice(faults), chance)
        if faulty and not children.looks_legal(faulty, faulty.faults[-1]):
            return faulty
    return None


def faulty_child(lesson, chance, faults=children.NEAR_MISSES):
    """A child with one real fault. Half of them play on from it, and so build round it."""
    paper = children.some_child(lesson, chance)
    if chance.random() < 0.5:
        planned = {chance.choice(paper.drawn): chance.choice(faults)}
        other = children.some_child(lesson, chance, faults=planned)
        if other.faults and not children.looks_legal(other, other.faults[0]):
            return other
    return with_a_real_fault(paper, chance, faults)
