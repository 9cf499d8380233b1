"""Long work asks now and then whether anyone still wants it. That never changes an answer."""

from collections.abc import Callable
from contextvars import ContextVar

is_unwanted: ContextVar[Callable[[], bool]] = ContextVar("is_unwanted", default=lambda: False)


class UnwantedError(Exception):
    """Whoever asked for this work has left."""


def stop_if_unwanted() -> None:
    if is_unwanted.get()():
        raise UnwantedError
