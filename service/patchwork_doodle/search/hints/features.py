"""What the network is told about a position, as small whole numbers.

In this module an array has a column for each position, so that numpy works along long rows.
"""

from functools import cache

import numpy as np

from patchwork_doodle.rules.grid import CELL_COUNT, SIDE
from patchwork_doodle.rules.options import TURNS_PER_ROUND
from patchwork_doodle.search.hints import kits
from patchwork_doodle.search.hints.boards import Numbers, Small, blocked_sides, placements
from patchwork_doodle.search.hints.positions import DECK_SHAPES, Positions

ON = 8  # the feature value that stands for 1
MAX_FEATURE = 4 * ON

_SQUARE_SIDES = range(3, SIDE + 1)
# The cells that a square lacks are counted on several scales, each a (limit, step).
_LACK_SCALES = ((1, 8), (4, 2), (8, 1), (24, 1))


def describe(positions: Positions) -> Small:
    white = np.ascontiguousarray(~positions.boards.T).view(np.uint8)
    decks = np.ascontiguousarray(positions.decks.T)
    reach = _reach(white)
    room = reach.sum(axis=1, dtype=np.uint8)
    fits = np.minimum(room, 1)
    hardness = _hardness(white, reach, decks)
    sides = blocked_sides(white)
    counts = [
        white.sum(axis=0, dtype=np.uint8) // 2,
        sides.sum(axis=0, dtype=np.uint8) // 3,
        (sides >= 3).sum(axis=0, dtype=np.uint8) * 2,
        (hardness == ON).sum(axis=0, dtype=np.uint8) * 2,
        (fits * decks).sum(axis=0, dtype=np.uint8),
    ]
    return np.concatenate(
        [
            (1 - white) * ON,
            hardness,
            sides * 3,
            decks * (ON // 2),
            fits * (ON // 2) + np.minimum(room, 32) // 4,
            *_square_lacks(white),
            *_square_lacks(white + hardness * hardness // 4, divisor=2),
            np.minimum(counts, MAX_FEATURE),
            _circumstances(positions),
        ],
        dtype=np.uint8,
    )


def _reach(white: Small) -> Small:
    """By deck shape and cell, whether the shape still fits somewhere over that cell."""
    # Eight positions to a byte: one AND tries a placement on all of them.
    packed = np.packbits(white, axis=1)
    packed = np.concatenate([packed, np.zeros_like(packed[:1])])
    covered = []
    for cells, covering in _placement_tables():
        is_free = np.bitwise_and.reduce(packed.take(cells, axis=0))
        covered.append(np.bitwise_or.reduce(is_free.take(covering, axis=0)))
    return np.unpackbits(np.array(covered), axis=2, count=white.shape[1])


@cache
def _placement_tables() -> list[tuple[Numbers, Numbers]]:
    """For each deck shape, the cells of each placement and the placements over each cell."""
    tables = []
    for shape in DECK_SHAPES:
        options = placements(shape)
        cells = np.nonzero(options)[1].reshape(len(options), -1)
        # A dummy placement, on a cell that is never white, pads the lists to one length.
        cells = np.vstack([cells, np.full_like(cells[:1], CELL_COUNT)])
        over = np.where(options, np.arange(len(options))[:, None], len(options))
        covering = np.sort(over, axis=0)[: options.sum(axis=0).max()]
        tables.append((np.ascontiguousarray(cells.T), covering.copy()))
    return tables


def _hardness(white: Small, reach: Small, decks: Small) -> Small:
    """For each white cell, the share of the cards to come that cannot cover it, out of `ON`."""
    card_count = decks.sum(axis=0, dtype=np.uint8)
    able = (reach * decks[:, None]).sum(axis=0, dtype=np.uint8)
    unable = ((card_count - able) * white * ON).astype(np.uint16)
    # Multiplying and shifting is far quicker than dividing by an array.
    hardness: Small = (unable * (255 // card_count + np.uint16(1)) >> 8).astype(np.uint8)
    return hardness


def _square_lacks(costs: Small, divisor: int = 1) -> list[Small]:
    """How near to finished the best square of each size is, on each of `_LACK_SCALES`.

    A square's lack is the sum of the `costs` of its white cells.
    """
    sums = np.zeros((SIDE + 1, SIDE + 1, costs.shape[1]), np.int16)
    sums[1:, 1:] = costs.reshape(SIDE, SIDE, -1)
    for line in range(SIDE):  # several times quicker than cumsum
        sums[line + 1] += sums[line]
    for line in range(SIDE):
        sums[:, line + 1] += sums[:, line]
    bands = ((side, sums[side:] - sums[:-side]) for side in _SQUARE_SIDES)
    least = np.array([(band[:, side:] - band[:, :-side]).min(axis=(0, 1)) for side, band in bands])
    lack = -(-least // divisor)
    return [(np.maximum(most - lack, 0) * step).astype(np.uint8) for most, step in _LACK_SCALES]


def _circumstances(positions: Positions) -> Small:
    scoring = positions.setting.rules.scoring
    shades, cuts = kits.uses("shade"), kits.uses("cut")
    cuts_beside_shade = cuts[kits.after("shade")]
    by_kit = np.array([shades > 0, shades > 1, cuts > 0, cuts > 1, cuts_beside_shade > 0])
    shared = [positions.turns_played % TURNS_PER_ROUND == turn for turn in range(TURNS_PER_ROUND)]
    shared += [scoring != "square", scoring == "largest_rectangle", positions.setting.cards_return]
    flags = [np.repeat(np.c_[shared], len(positions), axis=1), by_kit[:, positions.kits]]
    return np.concatenate(flags).astype(np.uint8) * np.uint8(2 * ON)
