import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers import running_service

SPEC = Path(__file__).parents[2] / "openapi.yaml"
KEY = "a-key-for-the-contract-test"


def run_every_check(folder, *arguments):
    command = [Path(sys.executable).with_name("schemathesis"), "run", *arguments]
    options = ["--checks", "all", "--seed", "1", "--generation-database", "none", "--no-color"]
    result = subprocess.run([*command, *options], capture_output=True, text=True, cwd=folder)
    if result.returncode:
        pytest.fail(result.stdout + result.stderr, pytrace=False)
    assert "generated" in result.stdout


@pytest.mark.long
def test_the_service_keeps_its_contract(service, tmp_path):
    run_every_check(tmp_path, SPEC, "--url", service.url, "--max-examples", "30")


def test_it_keeps_the_contract_that_it_serves_when_it_has_api_keys(tmp_path):
    with running_service({"PATCHWORK_API_KEYS": KEY}) as service:
        spec = f"{service.url}/openapi.yaml"
        run_every_check(tmp_path, spec, "--header", f"X-API-Key: {KEY}", "--phases", "examples")
