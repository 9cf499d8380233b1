"""Prometheus metrics. Under `serve` each worker counts in a file, and a scrape adds them up."""

import os
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

_REGISTRY = CollectorRegistry()
_REQUESTS = Counter(
    "patchwork_requests", "Requests answered.", ["method", "route", "status"], registry=_REGISTRY
)
_DURATIONS = Histogram(
    "patchwork_request_duration_seconds",
    "Time from a request's headers to its answer.",
    ["route"],
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 30),
    registry=_REGISTRY,
)


def record(method: str, route: str, status: int, seconds: float) -> None:
    requests, durations = _series(method, route, status)
    requests.inc()
    durations.observe(seconds)


def scrape() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(_REGISTRY)
    all_workers = CollectorRegistry()
    MultiProcessCollector(all_workers)  # type: ignore[no-untyped-call]
    return generate_latest(all_workers)


@cache  # bounded, because callers pass only known methods and routes
def _series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(method, route, status), _DURATIONS.labels(route)
