"""In how many ways some patches fill a region."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import Bitboard
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.shapes import free_shape
from patchwork_doodle.search.cover import Cover, NodeBudget, Option, OutOfNodesError, Placed, Stock

TILING_NODES = 150_000
MAX_SOLUTIONS_SHOWN = 12

Tiling = tuple[tuple[Patch, Bitboard], ...]


class Tilings(NamedTuple):
    found: int
    complete: bool
    shown: tuple[Tiling, ...] = ()
    violations: tuple[Violation, ...] = ()


def count_tilings(region: Patch, patches: Sequence[Patch]) -> Tilings:
    """Alike patches are one stock, so that two tilings differ only if they split the region so."""
    # A region, unlike a patch, may be in several parts.
    faults = [] if region.shape else list(region.violations)
    faults += dict.fromkeys(fault for patch in patches for fault in patch.violations)
    if faults:
        return Tilings(0, True, violations=tuple(faults))

    copies = Counter(free_shape(patch.shape) for patch in patches)
    stocks = [Stock((Option(shape),), count) for shape, count in copies.items()]
    alike = [[patch for patch in patches if free_shape(patch.shape) == shape] for shape in copies]
    budget = NodeBudget(TILING_NODES)
    found, shown = 0, []
    try:
        for pieces in Cover(region.shape, stocks, budget).solutions(budget):
            found += 1
            if found <= MAX_SOLUTIONS_SHOWN:
                shown.append(_name_pieces(pieces, alike))
    except OutOfNodesError:
        return Tilings(found, False, tuple(shown))
    return Tilings(found, True, tuple(shown))


def _name_pieces(pieces: Sequence[Placed], alike: Sequence[Sequence[Patch]]) -> Tiling:
    unused = [iter(patches) for patches in alike]
    in_reading_order = sorted(pieces, key=lambda piece: piece.board & -piece.board)
    return tuple((next(unused[piece.stock]), piece.board) for piece in in_reading_order)
