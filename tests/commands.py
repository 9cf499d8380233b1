"""The command that starts a server, changed for one test."""

import sys
from pathlib import Path

_STOP_CLOCK = Path(__file__).parent / "server/stop_clock.py"


def after(preparation, command):
    """The command, once some lines of Python have run in its process."""
    start = command[2] if command[1] == "-c" else "import patchwork_doodle.__main__"
    return (sys.executable, "-c", f"{preparation}\n{start}", "serve")


def with_its_stop_held(command, hold, *, at=0):
    """Its stop waits `at` so many seconds until the file `hold`, which is made here, is removed."""
    hold.touch()
    install = f"runpy.run_path({str(_STOP_CLOCK)!r})['install']({str(hold)!r}, {at})"
    # The command line comes first, since it sets how many threads numpy starts.
    return after(f"import runpy, patchwork_doodle.cli; {install}", command)
