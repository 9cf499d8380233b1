"""What grader 2 gave when it was released. Add samples; never rewrite one."""

import pytest

from tests.games import read_cases

_NUMBERS = ("verdict", "round_scores", "empty_cells", "total", "par", "parts", "grade")


def without_wording(result):
    return {name: result[name] for name in _NUMBERS} | {
        "violations": [[each["turn_number"], each["code"]] for each in result["violations"]],
        "notes": [[each["turn_number"], each["code"]] for each in result["notes"]],
        "review": [each["code"] for each in result["review"]],
    }


@pytest.mark.parametrize("case", read_cases("grader-2.jsonl"), ids=lambda case: case["name"])
def test_the_same_work_gets_the_result_that_it_always_did(ask, case):
    answer = ask("/v1/grades", case["body"])
    assert answer["grader_version"] == "2"
    assert [without_wording(result) for result in answer["results"]] == case["results"]
