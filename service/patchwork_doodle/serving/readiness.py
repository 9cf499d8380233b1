"""Whether this process has been told to stop."""

from threading import Event

_draining = Event()

begin_draining = _draining.set
is_draining = _draining.is_set
