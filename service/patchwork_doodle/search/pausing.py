"""Long loops pause often, so that the server can answer quick requests in between."""

from collections.abc import Callable
from contextvars import ContextVar

pause: ContextVar[Callable[[], None]] = ContextVar("pause", default=lambda: None)
"""The server sets this for each costly job. Elsewhere there is nobody to wait for."""


def let_others_run() -> None:
    pause.get()()
