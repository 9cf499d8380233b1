"""The `patchwork-doodle` command. Each subcommand is the `command` of a module here."""

import importlib
import io
import os
import sys
from typing import Any

import click

from patchwork_doodle.locales.controls import printable
from patchwork_doodle.rules.faults import PatchworkError

# Our matrices are small, and numpy would otherwise start a spinning thread for every core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")  # and OpenCV would in every worker

# Sent to a file, Windows would write its own code page and line ends, and fail on a minus sign.
if sys.platform == "win32":
    for _stream in (sys.stdout, sys.stderr):
        if isinstance(_stream, io.TextIOWrapper) and not _stream.isatty():
            _stream.reconfigure(encoding="utf-8", newline="\n")

_COMMANDS = (
    "serve",
    "classroom",
    "validate",
    "score",
    "replay",
    "read",
    "grade",
    "workbook",
    "scorm",
    "solve",
    "hint",
    "lti-setup",
    "spec",
)


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    """Imports only the subcommand that runs, so that scoring a grid does not wait for Flask."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = importlib.import_module(f"{__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PatchworkError as error:
            raise _BadInput("\n".join(map(printable, str(error).split("\n")))) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="patchwork-doodle")
def main() -> None:
    """An unofficial referee, scorer and grader for Patchwork Doodle."""
