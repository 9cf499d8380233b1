import json

import pytest
from click.testing import CliRunner

from patchwork_doodle.cli import main
from tests.games import grid, play

ROWS = grid(*["######"] * 3)


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, arguments, input=stdin)


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(ROWS).encode(),
        ("\r\n".join(" ".join(row) for row in ROWS) + "\r\n\r\n").encode("utf-16"),
        "/".join(ROWS).encode("utf-8-sig"),
        json.dumps(ROWS).encode(),
        json.dumps({"grid": ROWS}).encode("utf-8-sig"),
    ],
)
def test_score_reads_a_grid_as_it_is_typed_or_saved(ask, content):
    printed = json.loads(run("score", "--scoring", "rectangle", stdin=content).stdout)
    assert printed == ask("/v1/scores/round", {"grid": ROWS, "scoring": "rectangle"})


def test_replay_prints_what_the_api_answers(ask, tmp_path):
    record = play(1)
    record["turns"][4]["cells"].pop()
    (tmp_path / "game.json").write_text(json.dumps(record))
    result = run("replay", str(tmp_path / "game.json"), "--language", "it")
    assert (result.exit_code, json.loads(result.stdout)) == (
        0,
        ask("/v1/games/replay", record, "it"),
    )


@pytest.mark.parametrize(
    ("command", "stdin", "said"),
    [
        ("score", "###", "A grid has 9 rows, and this one has 1."),
        ("replay", '{"deal":\n{', "line 2, column 2"),
        ("replay", '{"deal": {"cards": ["P99"]}}', "/deal/cards/0: 'P99' is neither a card"),
        pytest.param("replay", " " * 2_000_000, "larger than", id="oversized"),
    ],
)
def test_bad_input_is_one_clear_line(command, stdin, said):
    result = run(command, stdin=stdin)
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert said in result.stderr


def test_help_lists_every_command():
    assert {"serve", "score", "replay", "grade", "solve"} <= set(run("--help").stdout.split())
