"""Prometheus metrics, counted in memory that the workers share.

prometheus_client shares counts through files, and fails requests if their folder fills or is
emptied. So we use it only to format the text. Each worker counts in a table of its own, and needs
no lock. A worker that replaces a dead one takes over its table, and a scrape adds up all tables.
"""

import mmap
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from ctypes import Structure, c_char, c_double, c_uint64, sizeof
from functools import cache
from itertools import accumulate, takewhile

from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from patchwork_doodle.settings import MAX_WORKERS

_BOUNDS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10.0, 30.0)
_BUCKETS = (*map(str, _BOUNDS), "+Inf")
_TABLES = 2 * MAX_WORKERS  # during a reload, the old workers and the new run together
_ROWS = 2048


class _Row(Structure):
    """The requests of one method, route and status. A row with no labels is free."""

    _fields_ = (
        ("labels", c_char * 128),
        ("counts", c_uint64 * len(_BUCKETS)),
        ("seconds", c_double),
    )


# Mapped before the workers fork. Only the rows in use take up memory.
_Tables = _Row * _ROWS * _TABLES
_tables = _Tables.from_buffer(mmap.mmap(-1, sizeof(_Tables)))
_own_table = _tables[0]


def use_table(number: int) -> None:
    global _own_table
    _own_table = _tables[number % _TABLES]
    _row.cache_clear()


def record(method: str, route: str, status: int, seconds: float) -> None:
    row = _row(method, route, status)
    row.counts[bisect_left(_BOUNDS, seconds)] += 1
    row.seconds += seconds


def scrape() -> bytes:
    return generate_latest(_AllWorkers())


@cache  # bounded, because callers pass only known methods and routes
def _row(method: str, route: str, status: int) -> _Row:
    labels = f"{method} {status} {route}".encode()[: _Row.labels.size]
    # If the table is full, the request is counted in a row that no scrape sees.
    row = next((row for row in _own_table if row.labels in (labels, b"")), _Row())
    row.labels = labels
    return row


def _counted_rows() -> Iterator[_Row]:
    for table in _tables:
        # A row that has no count yet may have only half of its labels.
        yield from (row for row in takewhile(lambda row: row.labels, table) if any(row.counts))


class _AllWorkers(Collector):
    def collect(self) -> Iterator[Metric]:
        answered: Counter[tuple[str, str, str]] = Counter()
        by_route: defaultdict[str, list[_Row]] = defaultdict(list)
        for row in _counted_rows():
            method, status, route = row.labels.decode().split(" ", 2)
            answered[method, route, status] += sum(row.counts)
            by_route[route].append(row)

        requests = CounterMetricFamily(
            "patchwork_requests", "Requests answered.", labels=["method", "route", "status"]
        )
        for labels, total in answered.items():
            requests.add_metric(labels, total)
        yield requests

        durations = HistogramMetricFamily(
            "patchwork_request_duration_seconds",
            "Time from a request's headers to its answer.",
            labels=["route"],
        )
        for route, rows in by_route.items():
            counts = (sum(row.counts[at] for row in rows) for at in range(len(_BUCKETS)))
            buckets = list(zip(_BUCKETS, accumulate(counts), strict=True))
            durations.add_metric([route], buckets, sum(row.seconds for row in rows))
        yield durations
