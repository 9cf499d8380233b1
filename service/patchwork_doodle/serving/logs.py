"""Logs: one JSON object a line, on standard error. They hold nothing that a request said."""

import logging
import os
import select
import stat
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import Any

import orjson
from flask import has_request_context, request

REQUEST_ID_KEY = "patchwork.request_id"

_STANDARD_ERROR = 2


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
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
        return orjson.dumps(entry, option=orjson.OPT_UTC_Z).decode()


def log_request(request_id: str, method: str, route: str, status: int, seconds: float) -> None:
    """Written directly, because `logging` takes longer over a line than scoring a grid does."""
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
    _write(orjson.dumps(entry, option=orjson.OPT_UTC_Z | orjson.OPT_APPEND_NEWLINE))


def log_config(level: str) -> dict[str, Any]:
    level = level.upper()
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": JsonFormatter}},
        "handlers": {"stderr": {"()": _Handler, "formatter": "json"}},
        "root": {"level": level, "handlers": ["stderr"]},
        "loggers": {"gunicorn.error": {"level": level, "handlers": [], "propagate": True}},
    }


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _write(f"{self.format(record)}\n".encode())


def _write(line: bytes) -> None:
    """A line is lost, rather than a request, if the disk is full or nobody reads the log."""
    with suppress(OSError):
        if not _can_fill_up():
            os.write(_STANDARD_ERROR, line)
            return
        while line and select.select((), (_STANDARD_ERROR,), (), 0)[1]:
            line = line[os.write(_STANDARD_ERROR, line[: select.PIPE_BUF]) :]  # so much surely fits


@cache
def _can_fill_up() -> bool:
    """Whether a write may have to wait for a reader. Windows cannot tell us when it would."""
    return os.name == "posix" and not stat.S_ISREG(os.fstat(_STANDARD_ERROR).st_mode)
