"""In how many ways some patches fill a region."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import Bitboard
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.shapes import free_shape
from patchwork_doodle.search.cover import ExactCover, Placed, Stock
from patchwork_doodle.search.nodes import NodeBudget, OutOfNodesError
from patchwork_doodle.search.pausing import let_others_run
from patchwork_doodle.search.sweep import count_by_sweep

TILING_NODES = 150_000
MAX_SOLUTIONS_SHOWN = 12

Tiling = tuple[tuple[Patch, Bitboard], ...]


class Tilings(NamedTuple):
    found: int
    complete: bool
    shown: tuple[Tiling, ...] = ()
    violations: tuple[Violation, ...] = ()


def count_tilings(region: Patch, patches: Sequence[Patch]) -> Tilings:
    """Counts the tilings. Patches of one shape are alike, so swapping them counts as one."""
    # A region, unlike a patch, may be in several parts.
    faults = [] if region.shape else list(region.violations)
    faults += dict.fromkeys(fault for patch in patches for fault in patch.violations)
    if faults:
        return Tilings(0, True, violations=tuple(faults))

    copies = Counter(free_shape(patch.shape) for patch in patches)
    stocks = [Stock(shape, count) for shape, count in copies.items()]
    alike = [[patch for patch in patches if free_shape(patch.shape) == shape] for shape in copies]
    listing = _Listing(region.shape, stocks)
    shown = tuple(_name_pieces(pieces, alike) for pieces in islice(listing, MAX_SOLUTIONS_SHOWN))
    if not listing.is_complete and (count := count_by_sweep(region.shape, copies)) is not None:
        return Tilings(count, True, shown)
    # If the sweep gave up, list the rest. Should the budget run out, the count is a lower bound.
    found = len(shown) + sum(1 for _ in listing)
    return Tilings(found, listing.is_complete, shown)


class _Listing:
    """Lists tilings until the budget runs out. A second loop continues where the first stopped."""

    def __init__(self, region: Bitboard, stocks: Sequence[Stock]) -> None:
        self.is_complete = False
        self._tilings = self._search(region, stocks)

    def __iter__(self) -> Iterator[tuple[Placed, ...]]:
        return self._tilings

    def _search(self, region: Bitboard, stocks: Sequence[Stock]) -> Iterator[tuple[Placed, ...]]:
        budget = NodeBudget(TILING_NODES)
        with suppress(OutOfNodesError):
            for tiling in ExactCover(region, stocks, budget).solutions():
                let_others_run()
                yield tiling
            self.is_complete = True


def _name_pieces(pieces: Sequence[Placed], alike: Sequence[Sequence[Patch]]) -> Tiling:
    unused = [iter(patches) for patches in alike]
    in_reading_order = sorted(pieces, key=lambda piece: piece.board & -piece.board)
    return tuple((next(unused[piece.stock]), piece.board) for piece in in_reading_order)
