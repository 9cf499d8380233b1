import pytest

from tests.games import grid


@pytest.fixture
def grade(ask):
    """The result for one pupil's work, under a record's rules and deal."""

    def one(record, language="en", **work):
        exercise = {name: value for name, value in record.items() if name != "turns"}
        body = {**exercise, "submissions": [{"id": "Pupil", **work}]}
        return ask("/v1/grades", body, language)["results"][0]

    return one


@pytest.fixture
def hand_in(ask):
    """The result for a paper: its tidy sheet and right sums, unless other work is given."""

    def one(paper, work=None, language="en", **options):
        submission = {"claimed": paper.sums(), **(work or {"sheet": paper.sheet()})}
        body = paper.lesson.request(submission, **options)
        return ask("/v1/grades", body, language)["results"][0]

    return one


@pytest.fixture
def read(grade):
    """The result for a few cards, and the top left of a sheet with one symbol to a cell."""

    def one(cards, *rows, rules=None, **work):
        exercise = {"deal": {"cards": cards}, "rules": rules or {}}
        return grade(exercise, sheet=[list(row) for row in grid(*rows)], **work)

    return one
