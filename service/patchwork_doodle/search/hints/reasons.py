"""Why a turn is good: the first of a few plain things that is true of it."""

from collections.abc import Iterator

from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.game import Game, Turn, cards_for
from patchwork_doodle.rules.grid import (
    FULL,
    SIDE,
    Bitboard,
    board_of,
    components,
    first_cell,
    grow,
    rectangle,
)
from patchwork_doodle.rules.options import TURN_COUNT, Scoring
from patchwork_doodle.rules.placements import can_draw, fits
from patchwork_doodle.rules.scoring import Area, score_round
from patchwork_doodle.rules.shapes import shape_of

_SMALLEST_GOAL = 3  # the side of the smallest square worth aiming for
_NEARLY_DONE = 6  # cells
_CELLS_A_TURN = 4  # about as many as a turn can hope to add to a square
_RIM = FULL & ~rectangle(1, 1, SIDE - 2, SIDE - 2)
_CORNERS = board_of((row, column) for row in (0, SIDE - 1) for column in (0, SIDE - 1))


def find_reason(game: Game, turn: Turn) -> Phrase:
    after = game.play(turn)
    if after.grid == game.grid:
        return _why_pass(game, turn, after.finished)
    if finished := _finished_area(game.grid, after.grid, game.rules.scoring):
        return finished
    added = after.grid & ~game.grid
    turns_left = TURN_COUNT - after.turns_played
    plain = next(_merits(game.grid, added, turns_left), None) if turns_left else None
    return plain or _reason("fewer_white", count=added.bit_count())


def which_neighbour(game: Game, turn: Turn) -> Phrase | None:
    """Which card beside the pawn the turn takes, if it takes one."""
    if "neighbour" not in turn.actions:
        return None
    cards, cuts = cards_for(game, turn), turn.actions.count("cut")
    card = next(c for c in cards if can_draw(shape_of(turn.cells), c, cuts, game.rules.cut))
    side = "only" if len(cards) == 1 else "before" if card is cards[0] else "after"
    return Phrase(f"hints.do.neighbour.{side}", {"count": card.size})


def directions(turn: Turn, neighbour: Phrase | None) -> Iterator[Phrase]:
    """The parts of the turn that must be said in words, since a picture would not show them."""
    if turn.player:
        yield Phrase("hints.do.player", {"player": turn.player})
    if neighbour:
        yield neighbour
    if cuts := turn.actions.count("cut"):
        yield Phrase("hints.do.cut", {"cuts": cuts})
    if turn.shade and not turn.cells:
        yield Phrase("hints.do.skip")
    for row, column in turn.shade:
        yield Phrase("hints.do.shade", {"row": row + 1, "column": column + 1})


def _reason(name: str, **facts: int | Area | None) -> Phrase:
    """A reason that speaks of a square or a rectangle has it as the fact `area`."""
    return Phrase(f"hints.why.{name}", facts)


def _why_pass(game: Game, turn: Turn, is_last: bool) -> Phrase:
    patches = cards_for(game, turn)
    if any(fits(game.grid, patch.shape) for patch in patches):
        return _reason("nothing_to_gain" if is_last else "keep_room")
    neighbours = game.schedule.offers[game.turns_played].neighbours
    if game.uses_left("neighbour") and any(fits(game.grid, card.shape) for card in neighbours):
        return _reason("keep_neighbour")
    return _reason("no_room", count=len(patches))


def _finished_area(before: Bitboard, after: Bitboard, scoring: Scoring) -> Phrase | None:
    score, area = score_round(after, scoring)
    if not area or min(area.height, area.width) < 2 or score <= score_round(before, scoring).score:
        return None
    if area.height == area.width:
        return _reason("square", side=area.height, points=score, area=area)
    return _reason("rectangle", height=area.height, width=area.width, points=score, area=area)


def _merits(before: Bitboard, added: Bitboard, turns_left: int) -> Iterator[Phrase]:
    """The good points of colouring these cells, the most important first."""
    after = before | added
    gaps = components(FULL & ~before)
    splits_white = any(len(components(gap & ~added)) > 1 for gap in gaps)
    side, goal = _next_square(after, turns_left)
    lacking = (goal & ~after).bit_count()
    area = Area(*first_cell(goal), side, side) if goal else None
    if not before and added & _CORNERS:
        yield _reason("corner")
    if goal & added and lacking <= _NEARLY_DONE:
        yield _reason("nearly", side=side, count=lacking, area=area)
    if added in gaps:
        yield _reason("fills_gap")
    if goal & added and 2 * (goal & added).bit_count() >= added.bit_count():
        yield _reason("towards", side=side, count=(goal & added).bit_count(), area=area)
    if goal and not goal & added:
        yield _reason("aside", side=side, area=area)
    if not splits_white and grow(added) & before:
        yield _reason("snug")
    if not splits_white and added & _RIM:
        yield _reason("edge")


def _next_square(grid: Bitboard, turns_left: int) -> tuple[int, Bitboard]:
    """The next size of square, and the one nearest to done; 0 if none is within reach."""
    area = score_round(grid).area
    side = max(area.height + 1 if area else 0, _SMALLEST_GOAL)
    walled_in = sum(gap for gap in components(FULL & ~grid) if gap.bit_count() == 1)
    starts = range(SIDE - side + 1)
    squares = (rectangle(row, column, side, side) for row in starts for column in starts)
    hopeful = (
        square
        for square in squares
        if not square & walled_in and (square & ~grid).bit_count() <= _CELLS_A_TURN * turns_left
    )
    return side, min(hopeful, key=lambda square: (square & ~grid).bit_count(), default=0)
