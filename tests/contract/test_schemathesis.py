import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.commands import after
from tests.servers import SERVE, running_service

SPEC = Path(__file__).parents[2] / "openapi.yaml"
KEY = "a-key-for-the-contract-test"
# Its own command, with a garbage collector that runs less often.
SCHEMATHESIS = (
    "import gc; gc.set_threshold(1_000_000); import schemathesis.cli as c; c.schemathesis()"
)
# The spec's example sheet and example deal come again and again, with other options beside them.
# These steps are pure, so the server does them once for each input.
REMEMBER_COSTLY_STEPS = """
from functools import cache
from patchwork_doodle.photos import decoding, files, views
from patchwork_doodle.search import solver

def view_sheets(picture, corners, view=views.view_sheets, known={}):
    key = (picture.shape, picture.tobytes(), repr(corners))
    if key not in known:
        known[key] = list(view(picture, corners))
    return known[key]

files.open_file = cache(files.open_file)
decoding.PhotoFile.decode = cache(decoding.PhotoFile.decode)
views.view_sheets = view_sheets
solver.solve = cache(solver.solve)
"""


def run_every_check(folder, *arguments):
    command = [sys.executable, "-c", SCHEMATHESIS, "run", *arguments]
    options = ["--checks", "all", "--seed", "1", "--generation-database", "none", "--no-color"]
    options += ["--request-timeout", "120"]  # on a busy machine, a search can outlast its own 10 s
    environment = os.environ | {"no_proxy": "127.0.0.1"}  # or each request looks for a proxy
    result = subprocess.run(
        [*command, *options], capture_output=True, text=True, cwd=folder, env=environment
    )
    if result.returncode:
        pytest.fail(result.stdout + result.stderr, pytrace=False)
    assert "generated" in result.stdout


def spelled_out(spec):
    """Adds what "exactly one of these fields" implies: that each rules out the others.

    The same bodies are valid. Without it, schemathesis draws hundreds of large ones, and sends
    none of them, before it gives up on a body that has every field.
    """
    for schema in spec["components"]["schemas"].values():
        if choices := schema.get("not", {}).get("not", {}).get("oneOf"):
            names = [choice["required"][0] for choice in choices]
            assert choices == [{"properties": {name: {}}, "required": [name]} for name in names]
            schema["dependentSchemas"] = {
                name: {"properties": {other: {"not": {}} for other in names if other != name}}
                for name in names
            }
    return spec


@pytest.mark.long
def test_the_service_keeps_its_contract(tmp_path):
    spec = tmp_path / "openapi.json"
    spec.write_text(json.dumps(spelled_out(yaml.safe_load(SPEC.read_bytes()))))
    with running_service(command=after(REMEMBER_COSTLY_STEPS, SERVE)) as service:
        run_every_check(tmp_path, spec, "--url", service.url, "--max-examples", "30")


def test_it_keeps_the_contract_that_it_serves_when_it_has_api_keys(tmp_path):
    with running_service({"PATCHWORK_API_KEYS": KEY}) as service:
        spec = f"{service.url}/openapi.yaml"
        run_every_check(tmp_path, spec, "--header", f"X-API-Key: {KEY}", "--phases", "examples")
