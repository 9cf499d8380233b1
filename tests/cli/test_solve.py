import json

import pytest
from click.testing import CliRunner

from patchwork_doodle.cli import main
from tests.games import play

ROUTE = "/v1/games/solve"


def run(*arguments, record=None):
    return CliRunner().invoke(main, ["solve", *arguments], input=json.dumps(record))


def test_a_record_comes_from_standard_input_or_a_file(ask, tmp_path):
    record = play(1)
    record |= {"turns": record["turns"][:13], "effort": "thorough"}
    (path := tmp_path / "game.json").write_text(json.dumps(record))
    assert json.loads(run(record=record).output) == ask(ROUTE, record)
    assert json.loads(run(str(path), "--effort", "quick").output) == ask(ROUTE, record)


def test_cards_are_taken_as_a_teacher_types_them(ask):
    result = run("--cards", "11, p11 ## " * 6, "--scoring", "rectangle")
    record = {"deal": {"cards": ["P11"] * 18}, "rules": {"scoring": "rectangle"}}
    assert json.loads(result.output) == ask(ROUTE, record)


def test_a_table_deal_comes_from_a_seed_or_from_its_cards_and_rolls(ask):
    deal = ask("/v1/deals", {"seed": "3B", "mode": "table", "circle_size": 8})["deal"]
    cards = " ".join(card for circle in deal["circles"] for card in circle["cards"])
    rolls = " ".join(str(roll) for circle in deal["circles"] for roll in circle["rolls"])
    expected = ask(ROUTE, {"deal": deal, "rules": {"mode": "table", "actions": ["shade"]}})
    seeded = run("--seed", "3B", "--mode", "table", "--circle-size", "8", "--actions", "shade")
    listed = run("--cards", cards, "--rolls", rolls, "--actions", "shade")
    assert json.loads(seeded.output) == json.loads(listed.output) == expected


def test_an_unfinished_deal_is_an_answer():
    result = run("--cards", "P1", "--language", "it")
    assert result.exit_code == 0
    assert "turno 2" in json.loads(result.output)["violations"][0]["message"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--cards", "P1 P99"], "'P99' is not a card"),
        (["--cards", "P1", "--seed", "1"], "one of --cards and --seed"),
        (["--scoring", "rectangle"], "one of --cards and --seed"),
        (["-", "--seed", "1"], "holds its own deal"),
        (["--seed", "1", "--rolls", "1"], "rolls its own die"),
        (["--seed", "1", "--circle-size", "8"], "for --mode table"),
        (["--cards", "P1", "--rolls", "1", "--mode", "team"], "for --mode table"),
    ],
)
def test_no_option_is_silently_dropped(arguments, complaint):
    result = run(*arguments)
    assert result.exit_code == 2
    assert complaint in result.output
