import json

from click.testing import CliRunner

from patchwork_doodle.cli import main


def test_it_prints_the_answer_of_the_api(ask):
    record = {"deal": {"cards": ["P22"]}}
    result = CliRunner().invoke(main, ["hint", "--language", "it"], input=json.dumps(record))
    assert result.exit_code == 0
    assert json.loads(result.output) == ask("/v1/games/hint", record, "it")


def test_a_malformed_record_is_refused_by_name():
    result = CliRunner().invoke(main, ["hint"], input='{"deal": {"cards": ["P99"]}}')
    assert result.exit_code == 2
    assert "P99" in result.output
