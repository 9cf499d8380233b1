"""Runs in a server. The clock that times its stop goes no further than `limit` while `hold` exists.

So a test can act at one stage of the stop, however long a busy machine takes to let it.
"""

import time
from pathlib import Path

from patchwork_doodle.server import listening
from patchwork_doodle.serving.readiness import is_draining


class _StopClock:
    def __init__(self, hold, limit):
        self._hold, self._limit = Path(hold), limit
        self._seconds, self._read_at = 0, None

    def monotonic(self):
        if is_draining():
            now = time.monotonic()
            self._seconds += now - (self._read_at or now)
            self._read_at = now
            if self._hold.exists():
                self._seconds = min(self._seconds, self._limit)
        return self._seconds


def install(hold, limit):
    listening.time = _StopClock(hold, limit)
