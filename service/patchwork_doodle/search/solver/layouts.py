"""Lists where the three rounds' scoring areas might lie, and the best total that each allows.

An ambition gives each round's area a size. A layout gives each of those areas a place.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, product
from operator import or_
from typing import NamedTuple

from patchwork_doodle.rules.grid import SIDE, Bitboard, cells_of, rectangle
from patchwork_doodle.rules.options import ROUND_COUNT, Scoring
from patchwork_doodle.rules.scoring import game_total, merit, points, score_round
from patchwork_doodle.rules.shapes import SYMMETRIES, Orientation, transform
from patchwork_doodle.search.pausing import let_others_run
from patchwork_doodle.search.solver.budget import StepBudget
from patchwork_doodle.search.solver.position import Position

Size = tuple[int, int]  # the short side, then the long one
NO_AREA: Size = (0, 0)
Layout = tuple[Bitboard, ...]  # the white cells of each round's scoring area
AreaTest = Callable[[int, Bitboard], bool]  # of a round, from 0, and an area


class Ambition(NamedTuple):
    """A size for each round's area. Such a game totals `base`, plus the cells that it colours."""

    base: int
    sizes: tuple[Size, ...]

    @property
    def is_square(self) -> bool:
        return all(short == long for short, long in self.sizes)


class Atlas:
    """All the ambitions and layouts of one position. An area is named by its white cells."""

    def __init__(self, position: Position, budget: StepBudget) -> None:
        self._position, self._budget = position, budget
        self._grid, self._scoring = position.game.grid, position.game.rules.scoring
        self._rounds = range(position.first_round, ROUND_COUNT)
        self._symmetries = [way for way in SYMMETRIES if transform(self._grid, way) == self._grid]
        self._images: dict[Bitboard, list[Bitboard]] = {}
        self._outlines = {0: 0}  # for each area, a rectangle with just those white cells
        self._scores: dict[Bitboard, int] = {}
        self._places = {(end, NO_AREA): [0] for end in range(position.first_round)}
        for size in _sizes(self._scoring):
            areas = self._areas(size)
            for end in self._rounds:
                self._places[end, size] = [it for it in areas if self._is_in_reach(end, it)]
            budget.spent += 10 + 2 * len(_rectangles(size))

    def ambitions(self) -> list[Ambition]:
        """All that are in reach, the highest first. No round's area ranks below the one before."""
        game = self._position.game
        merits = {size: merit(self._scoring, *size) for size in _sizes(self._scoring)}
        so_far = game_total((result.score for result in game.rounds), game.empty_cells)
        found = [Ambition(so_far, (NO_AREA,) * len(game.rounds))]
        for end in self._rounds:
            sizes = [size for size in merits if self._places[end, size]]
            shorter, found = found, []
            for base, earlier in shorter:
                let_others_run()
                found += [
                    Ambition(base + merits[size][-1], (*earlier, size))
                    for size in sizes
                    if not earlier or merits[size] >= merits[earlier[-1]]
                ]
        self._budget.spent += len(found)
        return sorted(found, key=lambda ambition: -ambition.base)

    def layouts(self, ambition: Ambition, is_possible: AreaTest) -> Iterator[Layout | None]:
        """The ambition's layouts, without mirror images, and with nested areas first.

        It yields `None` now and then, so that the caller can check its budget.
        """
        firsts, seconds, thirds = (
            [area for area in self._places[end, size] if is_possible(end, area)]
            for end, size in enumerate(ambition.sizes)
        )
        self._budget.spent += 5 + len(firsts + seconds + thirds) // 4
        for nested, third, second in product((True, False), thirds, seconds if firsts else []):
            self._budget.spent += 1
            yield None
            if (nested and second & ~third) or not is_possible(2, third):
                continue
            if is_possible(1, second) and self._is_due((0, second, third), ambition, since=1):
                self._budget.spent += len(firsts) // 2
                for first in firsts:
                    if (
                        nested != bool(first & ~second | second & ~third)
                        and is_possible(0, first)
                        and self._is_due((first, second, third), ambition, since=0)
                    ):
                        yield first, second, third

    def images(self, area: Bitboard) -> list[Bitboard]:
        """The area under each symmetry that leaves the grid as it is."""
        if area not in self._images:
            outline = self._outlines[area]
            self._images[area] = [_moved(outline, way) & ~self._grid for way in self._symmetries]
            self._budget.spent += 6 * len(self._symmetries)
        return self._images[area]

    def _areas(self, size: Size) -> list[Bitboard]:
        """The areas that would be scored at this size, those with the fewest white cells first."""
        outlines = {outline & ~self._grid: outline for outline in _rectangles(size)}
        self._outlines |= outlines
        areas = [area for area in outlines if self._is_in_reach(ROUND_COUNT - 1, area)]
        if self._grid:
            areas = [area for area in areas if self._score(area) == points(*size)]
        return sorted(areas, key=int.bit_count)

    def _is_due(self, layout: Layout, ambition: Ambition, since: int) -> bool:
        """Whether to search a layout, going by its rounds from `since` on.

        It must be in reach. Of its mirror images only the lowest is searched, comparing from the
        last round back. If its areas join into a better area, it is left to that better ambition.
        """
        self._budget.spent += 5
        needs = needs_of(layout)
        return (
            all(map(self._is_in_reach, range(ROUND_COUNT), needs))
            and min(zip(*map(self.images, layout[::-1]), strict=True)) == layout[::-1]
            and all(
                self._score(needs[end]) == points(*ambition.sizes[end])
                for end in self._rounds
                if end >= since
            )
        )

    def _is_in_reach(self, end: int, cells: Bitboard) -> bool:
        position = self._position
        most = min(position.areas[end], position.most_cells)
        return cells.bit_count() <= most and not cells & ~position.reach[end]

    def _score(self, cells: Bitboard) -> int:
        """What the grid would score with just these cells added."""
        if cells not in self._scores:
            self._scores[cells] = score_round(self._grid | cells, self._scoring).score
            self._budget.spent += 3 if self._scoring == "square" else 15
        return self._scores[cells]


def needs_of(layout: Layout) -> tuple[Bitboard, ...]:
    """The cells that must be coloured by the end of each round."""
    return tuple(accumulate(layout, or_))


def _moved(area: Bitboard, way: Orientation) -> Bitboard:
    """`transform` for a rectangle, which needs only two opposite corners moved."""
    if not area:
        return 0
    ends = area & -area | 1 << area.bit_length() - 1
    rows, columns = zip(*cells_of(transform(ends, way)), strict=True)
    top, left = min(rows), min(columns)
    return rectangle(top, left, max(rows) - top + 1, max(columns) - left + 1)


def _sizes(scoring: Scoring) -> list[Size]:
    sizes = [(short, long) for short in range(1, SIDE + 1) for long in range(short, SIDE + 1)]
    return [NO_AREA, *(size for size in sizes if scoring != "square" or size[0] == size[1])]


@lru_cache(maxsize=64)
def _rectangles(size: Size) -> tuple[Bitboard, ...]:
    """Every place for an area of this size, from the top left corner outwards."""
    if size == NO_AREA:
        return (0,)
    places = [
        (min(row, column), row + column, rectangle(row, column, height, width))
        for height, width in {size, size[::-1]}
        for row, column in product(range(SIDE - height + 1), range(SIDE - width + 1))
    ]
    return tuple(area for *_, area in sorted(places))
