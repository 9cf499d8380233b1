"""The tests' own packages would hide an import that an installed service lacks."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]


def imported_modules():
    for path in (ROOT / "service").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                yield node.module


def test_everything_that_the_source_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = [*project["dependencies"], *project["optional-dependencies"]["photos"]]
    declared = {re.match(r"[\w-]+", line)[0] for line in lines}
    provided = {
        package
        for package, distributions in packages_distributions().items()
        if declared & {name.lower().replace("_", "-") for name in distributions}
    }
    imported = {module.partition(".")[0] for module in imported_modules()}
    assert imported - provided - sys.stdlib_module_names == {"patchwork_doodle"}
