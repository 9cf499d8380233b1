"""Ports for the servers that tests start.

A server takes a second to bind its port, and some tests restart one. Meanwhile the system could
give a port of its own choosing to any other socket, so these lie below the range that it uses.
"""

import atexit
import os
import socket
from contextlib import suppress

_PORTS = range(20_000, 32_000)


def free_port():
    """It stays ours until this process ends: a UDP socket of the same number tells other tests."""
    first = os.getpid() % len(_PORTS)  # a script may ask from one brief process after another
    for port in (*_PORTS[first:], *_PORTS[:first]):
        claim = socket.socket(type=socket.SOCK_DGRAM)
        with suppress(OSError), socket.socket() as trial:
            for each in (claim, trial):
                each.bind(("127.0.0.1", port))
            atexit.register(claim.close)
            return port
        claim.close()
    raise AssertionError("No port is free.")
