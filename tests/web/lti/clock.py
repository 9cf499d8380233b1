import time


def skip_ahead(monkeypatch, seconds):
    """Move both clocks, for the tool and the platform alike."""
    for name in ("time", "monotonic"):
        clock = getattr(time, name)
        monkeypatch.setattr(time, name, lambda clock=clock: clock() + seconds)
