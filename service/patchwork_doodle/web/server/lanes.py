"""Costly work runs in a few threads beside a worker's event loop, which stays free for quick work.

Nothing is monkey-patched, so anything that computes or waits for long must go through a lane.
A lane is a few threads and a bounded queue. Each kind of work has its own lane, so that a long
search never keeps a class from playing.
"""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property, partial
from threading import Event as ThreadEvent
from time import monotonic
from typing import Any, ParamSpec, TypeVar, cast

import gevent
from gevent.event import Event
from gevent.threadpool import ThreadPool
from werkzeug.exceptions import ServiceUnavailable

from patchwork_doodle.search.pausing import pause

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

RETRY_AFTER_SECONDS = 2

_LONGEST_PAUSE_SECONDS = 0.2
_STINT_SECONDS = 0.005

_is_in_a_lane: ContextVar[bool] = ContextVar("is_in_a_lane", default=False)


def busy() -> ServiceUnavailable:
    return ServiceUnavailable(
        "The service is busy with other costly work. Try again shortly.",
        retry_after=RETRY_AFTER_SECONDS,
    )


def _is_on_event_loop() -> bool:
    """False outside the server and inside a lane. Work then runs directly, with no queue."""
    # A lane's thread has greenlets too, but must not touch the event loop's queues and threads.
    return gevent.getcurrent().parent is not None and not _is_in_a_lane.get()


@dataclass(kw_only=True)
class Lane:
    """At most `running` jobs run at once. Up to `waiting` more queue, for `patience` seconds."""

    running: int
    waiting: int
    patience: float
    _line: deque[Event] = field(default_factory=deque, init=False)
    """One for each job, in order of arrival. The first `running` jobs may run."""

    def run(
        self,
        work: Callable[Arguments, Result],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Runs the work in a thread and returns its result. Raises a 503 if the lane is full.

        The work cannot see Flask's request or app.
        """
        if not _is_on_event_loop():
            return work(*args, **kwargs)
        if len(self._line) >= self.running + self.waiting:
            raise busy()
        turn = Event()
        self._line.append(turn)
        try:
            if len(self._line) > self.running and not turn.wait(self.patience):
                raise busy()
            checkpoint = _Checkpoint(gevent.get_hub().loop)
            job = self._threads.spawn(_outcome, partial(work, *args, **kwargs), checkpoint)
            return cast(Future[Result], job.get()).result()
        finally:
            self._line.remove(turn)
            if len(self._line) >= self.running:
                self._line[self.running - 1].set()

    @cached_property
    def _threads(self) -> ThreadPool:
        """Made on first use, which is after the worker has forked."""
        return ThreadPool(self.running)


@dataclass
class _Checkpoint:
    """What a job's thread does at each `let_others_run`.

    The event loop gives up the GIL at every system call, and must then wait for it. So now and
    then the job pauses until the loop has caught up. Otherwise grading would delay moves.
    """

    loop: Any
    _due: float = field(default_factory=lambda: monotonic() + _STINT_SECONDS)

    def __call__(self) -> None:
        if monotonic() > self._due:
            caught_up = ThreadEvent()
            self.loop.run_callback_threadsafe(caught_up.set)
            caught_up.wait(_LONGEST_PAUSE_SECONDS)
            self._due = monotonic() + _STINT_SECONDS


def _outcome(work: Callable[[], Result], checkpoint: _Checkpoint) -> Future[Result]:
    """Runs the work and catches its exception: gevent would print it, with any name in it."""
    _is_in_a_lane.set(True)
    pause.set(checkpoint)
    outcome: Future[Result] = Future()
    try:
        outcome.set_result(work())
    except Exception as error:
        outcome.set_exception(error)
    return outcome


SEARCH = Lane(running=1, waiting=32, patience=60)
"""Solving and tilings, which can take seconds."""

GRADING = Lane(running=2, waiting=64, patience=120)
"""Grading a whole class, which can take seconds."""

PHOTOS = Lane(running=1, waiting=32, patience=60)
"""Reading pictures, which takes much memory."""

BATCH = Lane(running=1, waiting=32, patience=30)
"""Large bodies and awkward cuts: tenths of a second."""

BRIEF = Lane(running=1, waiting=512, patience=30)
"""One pupil's hint or grade. Whole schools ask at once."""

PLATFORM = Lane(running=32, waiting=256, patience=60)
"""Calls to an LMS, which only wait."""
