"""Judging work that shows each turn. Unlike the referee, it carries on after a fault."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from operator import or_

from patchwork_doodle.grading.results import Finding
from patchwork_doodle.grading.submissions import Moves, Sheet
from patchwork_doodle.rules.actions import spend
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.faults import IllegalMoveError, Violation, in_turn
from patchwork_doodle.rules.game import Game, Turn, crossing_order
from patchwork_doodle.rules.grid import Bitboard, Grid, board_of
from patchwork_doodle.rules.options import TURN_COUNT, TURNS_PER_ROUND, Action, Rules
from patchwork_doodle.rules.placements import colour, place, shade
from patchwork_doodle.rules.records import Record

Faults = tuple[Violation, ...]

ROUND_ENDS = tuple(range(TURNS_PER_ROUND, TURN_COUNT + 1, TURNS_PER_ROUND))


def judge_moves(moves: Moves, rules: Rules, deal: Deal | None) -> Finding:
    start_faults = place(0, *moves.start)[1] if moves.start else []
    start = board_of(moves.start.cells) if moves.start else 0
    if deal is None:
        turn_faults = _faults_without_cards(moves.turns, rules, start)
    else:
        turn_faults = _faults(moves.turns, replace(Game.begin(deal, rules), grid=Grid(start)))
    faults = [tuple(start_faults), *turn_faults]

    sheet = sheet_of(moves.turns, start)
    boards = [start, *map(or_, sheet.drawn, sheet.shaded)][: len(faults)]
    sound = [
        *accumulate((0 if bad else board for board, bad in zip(boards, faults, strict=True)), or_)
    ]
    violations = tuple(fault for step in faults for fault in step)
    return Finding(
        verdict="illegal" if violations else "legal" if deal else "undecided",
        violations=violations,
        grid=sheet.grid_after(),
        round_ends=tuple(
            sheet.grid_after(end) if end <= len(moves.turns) else None for end in ROUND_ENDS
        ),
        sheet=sheet,
        record=Record(deal, rules, moves.turns, moves.start) if deal and not violations else None,
        start_patch=moves.start.patch if moves.start and not start_faults else None,
        sound_grids=tuple(sound[min(end, len(moves.turns))] for end in ROUND_ENDS)
        if deal
        else None,
        fault_count=sum(map(bool, faults)),
    )


def _faults(turns: Sequence[Turn], game: Game) -> list[Faults]:
    faults: list[Faults] = []
    for number, turn in enumerate(turns, start=1):
        if game.offer is None and not (turn.cells or turn.shade):
            faults.append(())  # a blank turn beyond a short deal is nothing that the pupil did
            game = replace(game, turns_played=number)
            continue
        try:
            game = game.play(turn)
            faults.append(())
        except IllegalMoveError as error:
            faults.append(tuple(_with_cells(fault, turn) for fault in error.violations))
            game = _carry_on(game, turn)
    return faults


def _carry_on(game: Game, turn: Turn) -> Game:
    """The position as the pupil left it, with as much of the turn as the referee will take."""
    after = replace(game, turns_played=game.turns_played + 1)
    for attempt in (Turn(), Turn(player=turn.player)):
        with suppress(IllegalMoveError):
            after = game.play(attempt)
    used, _ = spend(crossing_order(turn), game.rules.actions, game.actions_used)
    grid = Grid(game.grid | board_of([*turn.cells, *turn.shade]))
    return replace(after, grid=grid, actions_used=used)


def _faults_without_cards(turns: Sequence[Turn], rules: Rules, grid: Bitboard) -> list[Faults]:
    faults = []
    used: tuple[Action, ...] = ()
    for number, turn in enumerate(turns, start=1):
        used, action_faults = spend(crossing_order(turn), rules.actions, used)
        drawn, cell_faults = colour(grid, turn.cells)
        shaded, shade_faults = shade(grid | drawn, turn.shade)
        grid |= drawn | shaded
        found = (_with_cells(fault, turn) for fault in action_faults + cell_faults + shade_faults)
        faults.append(in_turn(number, found))
    return faults


def _with_cells(fault: Violation, turn: Turn) -> Violation:
    """Every fault gets a place on the grid, so that a picture can mark it."""
    cells = turn.shade if fault.variant == "shade" else turn.cells or turn.shade
    return fault if fault.cells else replace(fault, cells=tuple(cells))


def sheet_of(turns: Sequence[Turn], start: Bitboard) -> Sheet:
    turns = [*turns, *[Turn()] * (TURN_COUNT - len(turns))]
    return Sheet(
        tuple(board_of(turn.cells) for turn in turns),
        tuple(board_of(turn.shade) for turn in turns),
        start,
    )
