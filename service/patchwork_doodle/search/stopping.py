"""Long work asks often whether anyone still wants it. That never changes an answer.

The server also takes the moment to let quick requests go first.
"""

from collections.abc import Callable
from contextvars import ContextVar

is_unwanted: ContextVar[Callable[[], bool]] = ContextVar("is_unwanted", default=lambda: False)


class UnwantedError(Exception):
    """Whoever asked for this work has left."""


def stop_if_unwanted() -> None:
    if is_unwanted.get()():
        raise UnwantedError
