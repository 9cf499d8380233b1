"""Logs: one JSON object a line, on standard error. They never quote a request."""

import logging
import os
import select
import stat
import sys
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

import gevent
import orjson
from flask import has_request_context, request

REQUEST_ID_KEY = "patchwork.request_id"

_STANDARD_OUTPUT, _STANDARD_ERROR = 1, 2
_ONE_LINE = orjson.OPT_UTC_Z | orjson.OPT_APPEND_NEWLINE

_log_file = _STANDARD_ERROR


def log_request(request_id: str, method: str, route: str, status: int, seconds: float) -> None:
    """Bypasses `logging`, which needs more time for one line than we need to score a grid."""
    entry = {
        "time": datetime.now(UTC),
        "level": "info",
        "message": "request",
        "request_id": request_id,
        "method": method,
        "route": route,
        "status": status,
        "duration_ms": int(seconds * 100_000) / 100,
    }
    _write(orjson.dumps(entry, option=_ONE_LINE))


def configure(level: str) -> None:
    """Libraries log only warnings and errors: their other lines can quote an uploaded file."""
    least = logging.getLevelNamesMapping()[level.upper()]
    logging.basicConfig(level=max(least, logging.WARNING), handlers=[_JsonHandler()], force=True)
    logging.getLogger("patchwork_doodle").setLevel(least)


def silence_libraries() -> None:
    """From now on only the log's own lines leave this process.

    Picture libraries print from C, so the file descriptors are redirected, not only `sys.stderr`.
    Errors that nobody catches would be printed too, and are logged instead.
    """
    global _log_file
    _log_file = os.dup(_log_file)
    sys.stdout.flush()
    sys.stdout = sys.stderr = nowhere = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    for file in (_STANDARD_OUTPUT, _STANDARD_ERROR):
        os.dup2(nowhere.fileno(), file)
    sys.excepthook = _log_uncaught
    hub: Any = gevent.get_hub()
    hub.print_exception = lambda _context, *error: _log_uncaught(*error)


def _log_uncaught(*error: Any) -> None:
    logging.getLogger(__name__).error("An error was not caught", exc_info=error)


class _JsonHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(Exception):  # a line that cannot be formatted must not fail its request
            _write(orjson.dumps(_entry(record), option=_ONE_LINE))


def _entry(record: logging.LogRecord) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "time": datetime.fromtimestamp(record.created, UTC),
        "level": record.levelname.lower(),
        "message": record.getMessage(),
    }
    if has_request_context():
        entry["request_id"] = request.environ.get(REQUEST_ID_KEY)
    if record.exc_info and record.exc_info[0]:
        # An exception's own message can quote the request, so the message is not logged.
        entry["exception"] = record.exc_info[0].__name__
        entry["traceback"] = [
            f"{frame.filename}:{frame.lineno} in {frame.name}"
            for frame in traceback.extract_tb(record.exc_info[2])
        ]
    return entry


def _write(line: bytes) -> None:
    """Drops the line if the disk is full or nobody reads the log, so that no request waits."""
    with suppress(OSError):
        if not _can_fill_up():
            os.write(_log_file, line)
            return
        while line and select.select((), (_log_file,), (), 0)[1]:
            # A pipe that is ready takes this many bytes without blocking.
            line = line[os.write(_log_file, line[: select.PIPE_BUF]) :]


@cache
def _can_fill_up() -> bool:
    """Whether a write may have to wait for a reader. Windows cannot tell us when it would."""
    return os.name == "posix" and not stat.S_ISREG(os.fstat(_log_file).st_mode)
