"""Lists the moves worth rating: tight placements of a card or its cut pieces, a pass, shading."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from patchwork_doodle.rules.cuts import cut_pieces
from patchwork_doodle.rules.options import TURN_COUNT, TURNS_PER_ROUND, CutRule
from patchwork_doodle.rules.shapes import Shape, free_shape
from patchwork_doodle.search.hints import kits
from patchwork_doodle.search.hints.boards import (
    RING,
    Boards,
    Exact,
    Numbers,
    blocked_sides,
    placements,
    round_scores,
)
from patchwork_doodle.search.hints.positions import Positions
from patchwork_doodle.search.hints.shading import finish_best_area

MAX_PIECES = 10  # of one card, for each number of cuts
EVERY_PLACEMENT = 512  # more than any shape has

_PIECE_SHARE = 4  # a piece's shortlist is this many times shorter than the whole patch's
_SIDE_APPEAL = 8
_CORNER_APPEAL = (3 * (RING.max() - RING)).astype(np.uint8)
_COLOURED_APPEAL = -8192  # outweighs all the other cells together


class Candidates(NamedTuple):
    """Each array has a row for each move."""

    source: Numbers  # the position that it is made in
    drawn: Boards  # the grid with the patch, before any shading
    cuts: Numbers
    points: Numbers  # what it adds to the total at once
    after: Positions


def list_moves(positions: Positions, cards: Numbers, width: int, most_cuts: int = 1) -> Candidates:
    """For each position, a pass and about `width` ways to play its card."""
    appeal = _appeal(positions.boards)
    found = [(np.arange(len(positions)), positions.boards, np.zeros(len(positions), np.int64))]
    for (shape, cut_count), rows in _drawable(positions, cards, most_cuts):
        count = -(-width // _PIECE_SHARE) if cut_count else width
        picked, patches = shortlist(appeal[rows], shape, count)
        source = rows[picked]
        found.append((source, positions.boards[source] | patches, np.full(len(source), cut_count)))
    source, drawn, cuts = (np.concatenate(column) for column in zip(*found, strict=True))

    kit = positions.kits[source]
    for cut_count in range(most_cuts):
        kit = np.where(cuts > cut_count, kits.after("cut")[kit], kit)
    played = positions.turns_played + 1
    after = Positions(
        positions.setting, played, drawn, kit, positions.decks[source], positions.face_up[source]
    )
    moves = Candidates(source, drawn, cuts, np.zeros_like(source), after)
    return moves if played % TURNS_PER_ROUND else _end_round(moves)


def shortlist(appeal: Exact, shape: Shape, count: int) -> tuple[Numbers, Boards]:
    """Up to `count` promising placements for each grid, with the grid that each belongs to."""
    options = placements(shape)
    # No two keys are equal, so every machine keeps the same placements.
    keys = (appeal @ options.T.astype(np.float32)).astype(np.int32)
    keys *= EVERY_PLACEMENT
    keys += np.arange(len(options), dtype=np.int32)
    best = np.sort(keys, axis=1)[:, : -count - 1 : -1]
    rows, ranks = np.nonzero(best >= 0)
    return rows, options[best[rows, ranks] % EVERY_PLACEMENT]


def _appeal(boards: Boards) -> Exact:
    """A quick rating of each cell: higher if it is enclosed, and near the corner."""
    sides = blocked_sides(np.ascontiguousarray(~boards.T).view(np.uint8)).T
    appeal: Exact = (_SIDE_APPEAL * sides + _CORNER_APPEAL).astype(np.float32, order="C")
    appeal += boards * np.float32(_COLOURED_APPEAL)
    return appeal


def _drawable(
    positions: Positions, cards: Numbers, most_cuts: int
) -> Iterator[tuple[tuple[Shape, int], Numbers]]:
    """Each shape with the number of cuts that it takes, and the positions that may draw it."""
    cuts_left = np.minimum(kits.uses("cut")[positions.kits], most_cuts)
    takers = defaultdict(list)
    for card in sorted(set(cards.tolist())):
        shape, rows = positions.setting.shapes[card], np.flatnonzero(cards == card)
        takers[shape, 0].append(rows)
        for cut_count in range(1, cuts_left[rows].max() + 1):
            able = rows[cuts_left[rows] >= cut_count]
            for piece in _pieces(shape, positions.setting.rules.cut, cut_count):
                takers[piece, cut_count].append(able)
    return ((drawing, np.concatenate(rows)) for drawing, rows in takers.items())


@lru_cache(maxsize=256)
def _pieces(shape: Shape, rule: CutRule, cut_count: int) -> tuple[Shape, ...]:
    """A sample, of all sizes, of the pieces that need `cut_count` cuts. There may be thousands."""
    sample = _spread(list(cut_pieces(shape, rule, cut_count)), 4 * MAX_PIECES)
    cheaper = _pieces(shape, rule, cut_count - 1) if cut_count > 1 else ()
    return _spread(list(set(map(free_shape, sample)).difference(cheaper)), MAX_PIECES)


def _spread(shapes: Sequence[Shape], count: int) -> tuple[Shape, ...]:
    by_size = sorted(shapes, key=lambda shape: (shape.bit_count(), shape))
    if len(by_size) <= count:
        return tuple(by_size)
    return tuple(by_size[step * (len(by_size) - 1) // (count - 1)] for step in range(count))


def _end_round(moves: Candidates) -> Candidates:
    """Adds the round's score to each move, and adds versions of the moves with shading.

    Shading is only tried here, since shading earlier in a round never gains anything.
    """
    after = moves.after
    scoring, is_last = after.setting.rules.scoring, after.turns_played == TURN_COUNT
    scores = round_scores(after.boards, scoring)
    found = [(np.arange(len(after)), after.boards, after.kits, scores)]
    for steps in ((1,), (2,), (1, 1)) if is_last else ((1,), (2,)):
        rows = np.flatnonzero(kits.uses("shade")[after.kits] >= sum(steps))
        if not len(rows):
            break
        boards, kit = after.boards[rows], after.kits[rows]
        for cell_count in steps:
            boards = finish_best_area(boards, cell_count, scoring)
        for _ in range(sum(steps)):
            kit = kits.after("shade")[kit]
        raised = round_scores(boards, scoring)
        pays = is_last | (raised > scores[rows])
        found.append((rows[pays], boards[pays], kit[pays], raised[pays]))
    rows, boards, kit, points = (np.concatenate(column) for column in zip(*found, strict=True))
    if is_last:
        points -= (~boards).sum(axis=1)
    ended = replace(after.take(rows), boards=boards, kits=kit, face_up=after.face_up[rows, :0])
    return Candidates(moves.source[rows], moves.drawn[rows], moves.cuts[rows], points, ended)
