"""Asks the referee about each turn of a game, and carries on after a fault."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import cast

from patchwork_doodle.grading.reading.turn_shapes import Uses
from patchwork_doodle.grading.results import Finding
from patchwork_doodle.grading.submissions import Moves, Quilt
from patchwork_doodle.rules.circles import CIRCLE_SIZES
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.game import Game, Turn, cards_for, check_turn, push
from patchwork_doodle.rules.grid import Bitboard, Grid, board_of, cells_of
from patchwork_doodle.rules.options import ROUND_ENDS, TURN_COUNT, Rules, TurnAction
from patchwork_doodle.rules.patches import START_DECK
from patchwork_doodle.rules.placements import can_draw, place
from patchwork_doodle.rules.records import Record, Start
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.rules.shapes import trim

Faults = tuple[Violation, ...]

_START_SIZE = START_DECK[0].size


def judge_moves(moves: Moves, rules: Rules, deal: Deal | None) -> Finding:
    start = board_of(moves.start.cells) if moves.start else 0
    # Without a deal, any cards serve to check every rule but the shapes.
    cards = deal or Deal.from_seed("any", mode=rules.mode, circle_size=max(CIRCLE_SIZES))
    game = replace(Game.begin(cards, rules), grid=Grid(start))
    start_faults = _start_faults(moves.start) if moves.start else ()
    steps = [start_faults]
    for faults in _turn_faults(moves.turns, game):
        steps.append(tuple(fault for fault in faults if deal or fault.code != "wrong_shape"))

    quilt = quilt_of(moves.turns, start)
    violations = tuple(fault for faults in steps for fault in faults)
    dealt_turns = moves.turns[: len(game.schedule.offers)]
    return Finding(
        verdict="illegal" if violations else "legal" if deal else "undecided",
        violations=violations,
        grid=quilt.grid_after(),
        round_ends=tuple(
            quilt.grid_after(end) if end <= len(moves.turns) else None for end in ROUND_ENDS
        ),
        quilt=quilt,
        record=Record(deal, rules, dealt_turns, moves.start) if deal and not violations else None,
        start_patch=moves.start.patch if moves.start and not start_faults else None,
    )


def judge_quilt(quilt: Quilt, rules: Rules, deal: Deal | None, uses: Mapping[int, Uses]) -> Finding:
    """`uses` has the actions of each turn that took any."""
    turns = tuple(
        Turn(cells_of(drawn), cast(list[TurnAction], uses.get(turn, ())[::-1]), cells_of(shaded))
        for turn, (drawn, shaded) in enumerate(zip(quilt.drawn, quilt.shaded, strict=True), 1)
    )
    finding = judge_moves(Moves(turns, _start_of(quilt.start)), rules, deal)
    faults = (f if f.turn_number else replace(f, variant="start") for f in finding.violations)
    return replace(finding, violations=tuple(faults))


def offers_of(turns: Sequence[Turn], rules: Rules, deal: Deal) -> list[Offer]:
    """The cards that each turn drew from, given its player and its actions."""
    games = accumulate(turns, push, initial=Game.begin(deal, rules))
    return [Offer(cards_for(game, turn)) for turn, game in zip(turns, games, strict=False)]


def _start_of(board: Bitboard) -> Start | None:
    """The start patch that these cells draw. If none does, any patch, so that they are refused."""
    if not board:
        return None
    matching = (patch for patch in START_DECK if can_draw(trim(board), patch))
    return Start(next(matching, START_DECK[0]), cells_of(board))


def _start_faults(start: Start) -> Faults:
    """The referee takes any shape as a start. A pupil could gain by that, so check its size."""
    faults = place(0, *start)[1]
    if not faults and start.patch.size != _START_SIZE:
        facts = {"size": _START_SIZE}
        faults.append(Violation("wrong_shape", start.cells, variant="start_size", facts=facts))
    return tuple(faults)


def _turn_faults(turns: Sequence[Turn], game: Game) -> Iterator[Faults]:
    for turn in turns:
        # A blank turn beyond a short deal is nothing that the pupil did.
        is_blank = not (turn.cells or turn.shade) and game.offer is None
        faults = () if is_blank else check_turn(game, turn)
        yield tuple(_with_cells(fault, turn) for fault in faults)
        game = push(game, turn)


def _with_cells(fault: Violation, turn: Turn) -> Violation:
    """Every fault gets a place on the grid, so that a picture can point to it."""
    cells = turn.shade if fault.variant == "shade" else turn.cells or turn.shade
    return fault if fault.cells else replace(fault, cells=tuple(cells))


def quilt_of(turns: Sequence[Turn], start: Bitboard) -> Quilt:
    turns = [*turns, *[Turn()] * (TURN_COUNT - len(turns))]
    return Quilt(
        tuple(board_of(turn.cells) for turn in turns),
        tuple(board_of(turn.shade) for turn in turns),
        start,
    )
