import pytest


@pytest.fixture
def grade(ask):
    """The result for one pupil's work, under a record's rules and deal."""

    def one(record, language="en", **work):
        exercise = {name: value for name, value in record.items() if name != "turns"}
        body = {**exercise, "submissions": [{"id": "Pupil", **work}]}
        return ask("/v1/grades", body, language)["results"][0]

    return one
