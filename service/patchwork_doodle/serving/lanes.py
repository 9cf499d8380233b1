"""Costly work runs in a few threads beside a worker's event loop, which stays free for quick work.

Nothing is monkey-patched, so anything that computes or waits for long must go through a lane.
Each kind of work has its own, so that a search never keeps a class from playing.
"""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import ParamSpec, TypeVar

import gevent
from gevent.lock import BoundedSemaphore
from gevent.threadpool import ThreadPool
from werkzeug.exceptions import ServiceUnavailable

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

RETRY_AFTER_SECONDS = 2

_MAX_WAITS = 8  # a job waits at most this many times `patience`, even in a lane that moves


def busy() -> ServiceUnavailable:
    return ServiceUnavailable(
        "The service is busy with other costly work. Try again shortly.",
        retry_after=RETRY_AFTER_SECONDS,
    )


@dataclass(kw_only=True)
class Lane:
    """At most `running` jobs run, and `waiting` more wait.

    A job is refused once the lane has finished nothing for `patience` seconds. So a burst of small
    jobs gets through, and one that is stuck behind a long job is refused quickly.
    """

    running: int
    waiting: int
    patience: float
    _admitted: int = field(default=0, init=False)
    _finished: int = field(default=0, init=False)

    def run(
        self,
        work: Callable[Arguments, Result],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """The work's result, or a 503. The work cannot see Flask's request or app."""
        if gevent.getcurrent().parent is None:
            return work(*args, **kwargs)  # not under gevent, so there is no event loop to block
        if self._admitted >= self.running + self.waiting:
            raise busy()
        self._admitted += 1
        try:
            self._take_slot()
            try:
                job = partial(work, *args, **kwargs)
                outcome: Future[Result] = self._threads.apply(_outcome, (job,))
                return outcome.result()
            finally:
                self._finished += 1
                self._slots.release()
        finally:
            self._admitted -= 1

    def _take_slot(self) -> None:
        for _ in range(_MAX_WAITS):
            finished = self._finished
            if self._slots.acquire(timeout=self.patience):
                return
            if self._finished == finished:
                break
        raise busy()

    # Both are made on first use, which is after the worker has forked.

    @cached_property
    def _slots(self) -> BoundedSemaphore:
        return BoundedSemaphore(self.running)

    @cached_property
    def _threads(self) -> ThreadPool:
        return ThreadPool(self.running)


def _outcome(work: Callable[[], Result]) -> Future[Result]:
    """Hands an exception to the caller. Uncaught, gevent would print it, with any pupil's name."""
    outcome: Future[Result] = Future()
    try:
        outcome.set_result(work())
    except Exception as error:
        outcome.set_exception(error)
    return outcome


SEARCH = Lane(running=1, waiting=32, patience=0.25)
"""Solving and tilings, which can take seconds."""

GRADING = Lane(running=2, waiting=64, patience=0.25)
"""Grading a whole class, which can take seconds."""

BATCH = Lane(running=1, waiting=32, patience=0.5)
"""Large bodies and awkward cuts: tenths of a second."""

BRIEF = Lane(running=1, waiting=128, patience=3)
"""One pupil's hint or grade. Whole classes ask at once, so they wait rather than fail."""

PLATFORM = Lane(running=32, waiting=128, patience=12)
"""Calls to an LMS, which only wait."""
