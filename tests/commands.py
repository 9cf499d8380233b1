"""The command that starts a server, changed for one test."""

import sys

_HELD_DRAIN = """
import gevent, os
from patchwork_doodle.web.server import connections

def held_drain(seconds, drain=connections.drain):
    drain(0)
    while os.path.exists({hold!r}):
        gevent.sleep(0.02)
    drain(seconds)

connections.drain = held_drain
"""


def after(preparation, command):
    """The command, once some lines of Python have run in its process."""
    start = command[2] if command[1] == "-c" else "import patchwork_doodle.__main__"
    # The command line comes first, since it sets how many threads numpy starts.
    return (sys.executable, "-c", f"import patchwork_doodle.cli\n{preparation}\n{start}", "serve")


def with_limits(command, module, **values):
    """The command, with other values for some constants of a server module."""
    start = f"from patchwork_doodle.web.server import {module}"
    return after(f"{start}; vars({module}).update({values!r})", command)


def with_its_drain_held(command, hold):
    """Its drain lasts until the file `hold`, which is made here, is removed."""
    hold.touch()
    return after(_HELD_DRAIN.format(hold=str(hold)), command)
