"""Simulated children: how they play, what they get wrong, and what they hand in.

They know the rules and nothing of the grader. A child's game is a `Paper`; a fault changes its
patches, and a slip only the numbers that are written in them. `bench/habits.py` has the other
ways of telling patches apart.
"""

from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product

from patchwork_doodle import Deal, Game, Rules, Turn
from patchwork_doodle.rules.cuts import cut_pieces
from patchwork_doodle.rules.game import cards_for, check_turn, push
from patchwork_doodle.rules.grid import FULL, Grid, board_of, cells_of, components, grow, rows_of
from patchwork_doodle.rules.options import ACTIONS, CUT_RULES, MODES, ROUND_ENDS, SCORINGS
from patchwork_doodle.rules.patches import START_DECK
from patchwork_doodle.rules.placements import can_draw, placement_boards
from patchwork_doodle.rules.scoring import score_round
from patchwork_doodle.rules.shapes import trim
from patchwork_doodle.schemas.records import dump_deal, dump_rules, dump_turn


@dataclass(frozen=True)
class Lesson:
    deal: Deal
    rules: Rules = Rules()  # noqa: RUF009
    start_patches: bool = False
    any_order: bool = False  # a team draws each round's cards in an order of its own

    def request(self, *submissions, **options):
        """A body for `POST /v1/grades`."""
        return {
            "own_sums": True,
            "rules": dump_rules(self.rules),
            "deal": dump_deal(self.deal),
            "start_patches": self.start_patches,
            "submissions": [{"id": f"Pupil {n}", **each} for n, each in enumerate(submissions, 1)],
        } | options


def base_lesson(chance, *, replacement=False):
    return Lesson(Deal.from_seed(str(chance.random()), replacement=replacement))


def variant_lesson(chance):
    rules = Rules(
        mode=chance.choice(MODES),
        scoring=chance.choice(SCORINGS),
        actions=tuple(action for action in ACTIONS if chance.random() < 0.5),
        cut=chance.choice(CUT_RULES),
    )
    seed, size = str(chance.random()), chance.choice([6, 8])
    deal = Deal.from_seed(seed, mode=rules.mode, circle_size=size)
    return Lesson(deal, rules, start_patches=chance.random() < 0.3)


def lesson_with(chance, mode="classroom", action=None, *, start_patches=False):
    """The base game with one thing changed. Half the time, an action may be used twice."""
    actions = (action, "repeat")[: chance.randint(1, 2)] if action else ()
    rules = Rules(mode=mode, actions=actions, cut=chance.choice(CUT_RULES))
    deal = Deal.from_seed(str(chance.random()), mode=mode, circle_size=chance.choice([6, 8]))
    return Lesson(deal, rules, start_patches, any_order=mode == "team")


VARIANTS = {
    "base": base_lesson,
    "cuts": partial(lesson_with, action="cut"),
    "shades": partial(lesson_with, action="shade"),
    "neighbours": partial(lesson_with, mode="table", action="neighbour"),
    "starts": partial(lesson_with, start_patches=True),
    "teams": partial(lesson_with, mode="team"),
    "table": partial(lesson_with, mode="table"),
    "repeats": partial(base_lesson, replacement=True),
    "mixed": variant_lesson,
}


@dataclass(frozen=True)
class Paper:
    """A game as it was really played."""

    lesson: Lesson
    turns: tuple
    start: int = 0
    faults: tuple = ()

    @property
    def drawn(self):
        """The turns that have a patch."""
        return [number for number, turn in enumerate(self.turns, 1) if turn.cells]

    def grid_after(self, count=18):
        cells = [cell for turn in self.turns[:count] for cell in (*turn.cells, *turn.shade)]
        return self.start | board_of(cells)

    def game_before(self, number):
        game = replace(Game.begin(self.lesson.deal, self.lesson.rules), grid=Grid(self.start))
        for turn in self.turns[: number - 1]:
            game = push(game, turn)
        return game

    def place_in_deal(self, number):
        """The turn at which the deal lists this turn's card. Only in a team can the two differ."""
        seat = self.turns[number - 1].player
        return (number - 1) // 6 * 6 + seat if seat else number

    def with_cells(self, number, cells):
        turn = replace(self.turns[number - 1], cells=cells)
        turn = turn if cells else replace(turn, actions=())
        return replace(self, turns=(*self.turns[: number - 1], turn, *self.turns[number:]))

    def sums(self):
        """All right, for the grid as it was drawn."""
        scoring = self.lesson.rules.scoring
        ends = [end for end in ROUND_ENDS if end <= len(self.turns)]
        scores = [score_round(self.grid_after(end), scoring).score for end in ends]
        white = 81 - self.grid_after().bit_count()
        return {"round_scores": scores, "empty_cells": white, "total": sum(scores) - white}

    def sheet(self, numbers=None):
        """`numbers` says what is written for each turn. In an overlap, the first number stays."""
        sheet = [[0] * 9 for _ in range(9)]
        for number, turn in reversed(list(enumerate(self.turns, 1))):
            written = (numbers or {}).get(number, number)
            for cells, symbol in ((turn.cells, written), (turn.shade, f"{written}*")):
                for row, column in cells:
                    sheet[row][column] = symbol
        for row, column in cells_of(self.start):
            sheet[row][column] = "S"
        return sheet

    def grids(self):
        return [rows_of(self.grid_after(end)) for end in ROUND_ENDS if end - 6 < len(self.turns)]

    def moves(self):
        work = {"turns": [dump_turn(turn) for turn in self.turns]}
        for patch in START_DECK:
            if self.start and can_draw(trim(self.start), patch):
                work["start"] = {"patch": patch.name, "cells": [*map(list, cells_of(self.start))]}
        return work


# How a child picks among the places where a patch can go.


@cache
def _from_the_corner(board):
    """The sum of the cells' distances, and of their squares."""
    distances = [max(cell) for cell in cells_of(board)]
    return sum(distances), sum(distance**2 for distance in distances)


def careful(grid, boards, chance):
    """Builds a block from a corner, with few gaps, and now and then overlooks a better place."""

    def raggedness(board):
        white = FULL & ~(grid | board)
        reach = _from_the_corner(board)[1]
        edge = (grow(grid | board) & white).bit_count()
        gaps = sum(part.bit_count() < 4 for part in components(white))
        return reach + 8 * edge + 25 * gaps + chance.uniform(0, 6)

    nearest = sorted(boards, key=lambda board: _from_the_corner(board)[0])
    return min(nearest[:20], key=raggedness)


def hasty(grid, boards, chance):
    """Puts each patch against the others, wherever comes to hand."""
    beside = grow(grid)
    return chance.choice([board for board in boards if board & beside] or boards)


def anywhere(grid, boards, chance):
    return chance.choice(boards)


STYLES = (careful, hasty, anywhere)


def play(lesson, chance, style=careful, *, passes=(), faults=None):
    """`faults` gives a fault for some turns. The child goes on from the grid as it then is."""
    game, start, turns, made = Game.begin(lesson.deal, lesson.rules), 0, [], []
    if lesson.start_patches:
        start = style(0, list(placement_boards(0, chance.choice(START_DECK).shape)), chance)
        game = replace(game, grid=Grid(start))
    while game.offer:
        number = game.turns_played + 1
        seat = chance.choice(game.seats_left) if lesson.any_order else None
        turn = Turn(player=seat) if number in passes else _turn(game, chance, style, seat)
        if turn.cells and (fault := (faults or {}).get(number)) and not turn.actions:
            taken = game.grid | board_of(turn.shade)
            if cells := spoil(fault, board_of(turn.cells), taken, chance, game.grid):
                turn = replace(turn, cells=cells)
                made.append(number)
        turns.append(turn)
        game = push(game, turn)
    return Paper(lesson, tuple(turns), start, tuple(made))


def _turn(game, chance, style, seat):
    """Actions are mostly kept for when the card does not fit."""
    offer = game.offer
    turn = Turn(player=seat)
    cards = cards_for(game, turn)
    ways = [((), [card.shape for card in cards])]
    if game.uses_left("neighbour") and offer.neighbours:
        ways.append((("neighbour",), [card.shape for card in offer.neighbours]))
    if game.uses_left("cut"):
        ways.append((("cut",), sorted(cut_pieces(cards[0].shape, game.rules.cut))))
    if chance.random() < 0.05:
        ways.reverse()
    for actions, shapes in ways:
        if boards := [board for shape in shapes for board in placement_boards(game.grid, shape)]:
            most = max(board.bit_count() for board in boards)
            largest = [board for board in boards if board.bit_count() == most]
            turn = Turn(cells_of(style(game.grid, largest, chance)), actions, player=seat)
            break
    after = push(game, turn)
    wants_shade = chance.random() < (0.6 if after.turns_played in ROUND_ENDS else 0.03)
    if wants_shade and after.uses_left("shade") and after.empty_cells:
        cell = style(after.grid, list(placement_boards(after.grid, 1)), chance)
        turn = replace(turn, shade=cells_of(cell))
    return turn


# Faults of drawing. Each lists what a child might have drawn in place of a patch.


def _singles(board):
    return [board_of([cell]) for cell in cells_of(board)]


def too_few(board, taken, earlier):
    return [board ^ cell for cell in _singles(board)]


def too_many(board, taken, earlier):
    return [board | cell for cell in _singles(grow(board) & ~board & ~taken)]


def misplaced(board, taken, earlier):
    return [
        moved
        for fewer in too_few(board, taken, earlier)
        for moved in too_many(fewer, taken | board, earlier)
        if not can_draw(trim(moved), replace(START_DECK[0], shape=trim(board)))
    ]


def overlapping(board, taken, earlier):
    return [
        moved
        for moved in placement_boards(taken & ~earlier, trim(board))
        if 0 < (moved & earlier).bit_count() <= min(2, board.bit_count() // 2) and moved & board
    ]


NEAR_MISSES = (too_few, too_many, misplaced)


def spoil(fault, board, taken, chance, earlier=0):
    """The faulty cells, which are all in one piece; None if there is no room for the fault."""
    boards = [each for each in fault(board, taken, earlier) if len(components(each)) == 1]
    return cells_of(chance.choice(boards)) if boards else None


def with_fault(paper, fault, chance):
    """The same game but for one patch; None if no patch has room for the fault."""
    for number in chance.sample(paper.drawn, len(paper.drawn)):
        turn = paper.turns[number - 1]
        board, earlier = board_of(turn.cells), paper.grid_after(number - 1)
        cells = spoil(fault, board, paper.grid_after() & ~board, chance, earlier)
        if cells and not turn.actions and number not in paper.faults:
            return replace(paper.with_cells(number, cells), faults=(*paper.faults, number))
    return None


def looks_legal(paper, number):
    """Whether what shows of a faulty patch is a legal move, such as a cut or another's card."""
    game = paper.game_before(number)
    cells = cells_of(board_of(paper.turns[number - 1].cells) & ~game.grid)
    seats = game.seats_left if game.rules.mode == "team" else [None]
    return any(
        not check_turn(game, Turn(cells, neighbour + ("cut",) * cuts, player=seat))
        for neighbour, cuts, seat in product([(), ("neighbour",)], range(3), seats)
    )


# Slips of numbering. Each gives the sheet as the child wrote it.


def shifted(paper, chance):
    """Forgets to count one of the passes."""
    passed = [number for number in range(1, max(paper.drawn)) if number not in paper.drawn]
    slip = chance.choice(passed or [18])
    return paper.sheet({number: number - 1 for number in range(slip + 1, 19)})


def counts_patches(paper, chance):
    """Never counts a pass."""
    return paper.sheet({n: max(1, sum(turn <= n for turn in paper.drawn)) for n in range(1, 19)})


def skipped(paper, chance):
    slip = chance.choice(paper.drawn[1:])
    return paper.sheet({number: number + 1 for number in range(slip, 19)})


def swapped(paper, chance):
    at = chance.randrange(len(paper.drawn) - 1)
    is_adjacent = chance.random() < 0.5
    first, second = paper.drawn[at : at + 2] if is_adjacent else chance.sample(paper.drawn, 2)
    return paper.sheet({first: second, second: first})


def unnumbered(paper, chance, sheet=None):
    """Leaves up to a quarter of the cells without a number, and sometimes a whole patch."""
    cells = cells_of(paper.grid_after())
    blank = chance.sample(cells, chance.randint(1, len(cells) // 4))
    if chance.random() < 0.3:
        blank += paper.turns[chance.choice(paper.drawn) - 1].cells
    return _blanked(sheet or paper.sheet(), blank)


def one_number(paper, chance, sheet=None):
    """Writes the number once in each patch."""
    patches = [cells_of(paper.start), *(turn.cells for turn in paper.turns)]
    blank = [cell for cells in patches if cells for cell in chance.sample(cells, len(cells) - 1)]
    return _blanked(sheet or paper.sheet(), blank)


def repeated(paper, chance):
    """Uses a number twice, and is one behind from then on."""
    slip = chance.choice(paper.drawn[1:])
    return paper.sheet({number: number - 1 for number in range(slip, 19)})


def miswritten(paper, chance):
    """Writes another patch's number in one cell."""
    sheet, (right, wrong) = paper.sheet(), chance.sample(paper.drawn, 2)
    row, column = chance.choice(paper.turns[right - 1].cells)
    sheet[row][column] = wrong
    return sheet


def two_slips(paper, chance):
    numbering = chance.choice([shifted, counts_patches, skipped, swapped])(paper, chance)
    return chance.choice([unnumbered, one_number])(paper, chance, numbering)


def _blanked(sheet, cells):
    for row, column in cells:
        sheet[row][column] = "x"
    return sheet


SLIPS = (shifted, counts_patches, skipped, swapped, unnumbered, one_number)
OTHER_SLIPS = (repeated, miswritten, two_slips)


def paint_log(paper, chance):
    """Some children change colour at every patch, some at times, some never. All mis-tap."""
    changes, colour = chance.choice([1, 1, 0.5, 0]), "R"
    tokens = ["55R", "CLEAR"] if chance.random() < 0.3 else []
    patches = [cells_of(paper.start)] + [c for t in paper.turns for c in (t.cells, t.shade)]
    white = set(cells_of(FULL))
    for cells in filter(None, patches):
        colour = chance.choice("RBYVMFNG") if chance.random() < changes else colour
        for row, column in chance.sample(cells, len(cells)):
            if chance.random() < 0.05:
                stray = "".join(str(index + 1) for index in chance.choice(sorted(white)))
                tokens += [stray + colour, stray + "X"]
            tokens.append(f"{row + 1}{column + 1}{colour}")
            white.discard((row, column))
    return "".join(f"{token}+" for token in tokens)


def some_child(lesson, chance, **mistakes):
    """Any style of play, and for one child in two a needless pass."""
    passes = chance.sample(range(2, 18), chance.choice([0, 1]))
    return play(lesson, chance, chance.choice(STYLES), passes=passes, **mistakes)
