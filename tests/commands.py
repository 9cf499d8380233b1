"""The command that starts a server, changed for one test."""

import sys
from pathlib import Path

_TESTS = Path(__file__).parent


def after(preparation, command):
    """The command, once some lines of Python have run in its process."""
    start = command[2] if command[1] == "-c" else "import patchwork_doodle.__main__"
    return (sys.executable, "-c", f"{preparation}\n{start}", "serve")


def with_installed(script, command, *arguments):
    """The command, once the `install` of a script under tests/ has run in its process."""
    # The command line comes first, since it sets how many threads numpy and OpenCV start.
    install = f"runpy.run_path({str(_TESTS / script)!r})['install'](*{arguments!r})"
    return after(f"import runpy, patchwork_doodle.cli; {install}", command)


def with_its_stop_held(command, hold, *, at=0):
    """Its stop waits `at` so many seconds until the file `hold`, which is made here, is removed."""
    hold.touch()
    return with_installed("server/stop_clock.py", command, str(hold), at)
