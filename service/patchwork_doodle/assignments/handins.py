"""Hand-in codes: a finished game with its assignment, short enough to paste into a form.

Each move is stored as its place among the legal ones, so a code can only hold a legal game.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from textwrap import wrap
from typing import NamedTuple

from patchwork_doodle.assignments.attempts import (
    Attempt,
    FinishedAttempt,
    finish,
    right_sums,
    submission_of,
)
from patchwork_doodle.assignments.codes import CodeError, Reader, Writer, tidy
from patchwork_doodle.assignments.links import Assignment, game_of, read_game, same_game, write_game
from patchwork_doodle.grading.submissions import Submission, Unreadable
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.faults import IllegalMoveError
from patchwork_doodle.rules.game import Game, Turn, seat_of
from patchwork_doodle.rules.grid import FULL, Bitboard, Cell, board_of, cells_of
from patchwork_doodle.rules.options import TURN_COUNT, Action, TurnAction
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.placements import placement_boards
from patchwork_doodle.rules.turn_options import drawings
from patchwork_doodle.search.stopping import stop_if_unwanted

# Version 1 of the code.
_TAG = "PD1"
_USES: tuple[tuple[int, Action], ...] = tuple(
    product(range(TURN_COUNT), ("neighbour", "cut", "shade"))
)
_CLAIMS = range(-9999, 10_000)
_GROUP_LENGTH = 5
_LOOKS_LIKE_A_CODE = re.compile(r"PD[0-9][0-9A-Z]{8}")


class HandIn(NamedTuple):
    assignment: Assignment
    lot: int
    attempt: Attempt


def encode_handin(assignment: Assignment, lot: int, attempt: Attempt) -> str:
    """The reverse of `decode_handin`. Raises `AttemptError` unless the game is legal and over."""
    return handin_code(finish(assignment, lot, attempt))


def handin_code(finished: FinishedAttempt) -> str:
    assignment, lot, attempt, positions = finished
    writer = Writer()
    write_game(writer, assignment)
    writer.put(lot, assignment.lots)
    if patch := assignment.start_patch(lot):
        writer.put(board_of(attempt.start), _start_boards(patch))
    uses = [
        (index, action)
        for index, turn in enumerate(attempt.turns)
        for action in (*sorted(turn.actions), *["shade"] * len(turn.shade))
    ]
    writer.put(len(uses), range(len(assignment.rules.actions) + 1))
    for use in uses:
        writer.put(use, _USES)
    for game, turn in zip(positions[:-1], attempt.turns, strict=True):
        _write_turn(writer, game, turn)
    if assignment.own_sums:
        for claim, right in zip(attempt.sums, right_sums(positions[-1]), strict=True):
            if writer.put_flag(claim != right):
                writer.put(claim, _CLAIMS)
    return "-".join([_TAG, *wrap(writer.code(_TAG).removeprefix(_TAG), _GROUP_LENGTH)])


def decode_handin(text: str) -> HandIn:
    """Raises `CodeError`. The assignment comes back with the default bands."""
    reader = Reader(text, _TAG, "handin")
    assignment = read_game(reader)
    lot = reader.take(assignment.lots)
    try:
        attempt = _read_attempt(reader, assignment, lot)
    except IllegalMoveError:
        raise reader.error("mistyped") from None
    reader.finish()
    return HandIn(assignment, lot, attempt)


def looks_like_handin(text: str) -> bool:
    """Whether the text is meant as a code, even a mistyped one."""
    return bool(_LOOKS_LIKE_A_CODE.match(tidy(text)))


def read_handins(
    entries: Sequence[tuple[str, str]], assignment: Assignment | None = None
) -> tuple[Assignment | None, list[Submission]]:
    """The class's assignment, and a submission for each pupil's name and code.

    Without the teacher's assignment, the class's is the one that most codes have. A code from any
    other game is unreadable, as a mistyped one is. The rest get the assignment's rubric.
    """
    found = [_decode_or_explain(text) for _, text in entries]
    if assignment is None:
        counts = Counter(handin.assignment for handin in found if isinstance(handin, HandIn))
        games = Counter(map(game_of, counts.elements()))
        game = max(games, key=games.__getitem__, default=None)
        versions = (each for each in counts if game_of(each) == game)
        assignment = max(versions, key=counts.__getitem__, default=None)
        stray = Phrase("pages_codes.handin.not_the_class")
    else:
        stray = Phrase("pages_codes.handin.not_the_teacher")
    submissions = []
    for (pupil, code), handin in zip(entries, found, strict=True):
        if isinstance(handin, Phrase):
            submissions.append(Submission(pupil, Unreadable(handin)))
        elif assignment and same_game(assignment, handin.assignment):
            submission = submission_of(assignment, handin.lot, handin.attempt, pupil)
            submissions.append(replace(submission, handin=code))
        else:
            submissions.append(Submission(pupil, Unreadable(stray)))
    return assignment, submissions


def _decode_or_explain(text: str) -> HandIn | Phrase:
    stop_if_unwanted()
    try:
        return decode_handin(text)
    except CodeError as error:
        return error.reason


def _read_attempt(reader: Reader, assignment: Assignment, lot: int) -> Attempt:
    game = Game.begin(assignment.deal(lot), assignment.rules)
    start: tuple[Cell, ...] = ()
    if patch := assignment.start_patch(lot):
        start = cells_of(reader.take(_start_boards(patch)))
        game = game.with_start(patch, start)
    use_count = reader.take(range(len(assignment.rules.actions) + 1))
    uses = [reader.take(_USES) for _ in range(use_count)]
    turns = []
    for index in range(TURN_COUNT):
        turns.append(_read_turn(reader, game, [action for at, action in uses if at == index]))
        game = game.play(turns[-1])
    asked = right_sums(game) if assignment.own_sums else ()
    sums = tuple(reader.take(_CLAIMS) if reader.take_flag() else right for right in asked)
    return Attempt(tuple(turns), start, sums)


def _write_turn(writer: Writer, game: Game, turn: Turn) -> None:
    if game.rules.mode == "team":
        writer.put(seat_of(game, turn), game.seats_left)
    drawn = board_of(turn.cells)
    writer.put(drawn, _drawings(game, turn))
    for cell in turn.shade:
        writer.put(cell, cells_of(FULL & ~game.grid & ~drawn))


def _read_turn(reader: Reader, game: Game, used: Sequence[Action]) -> Turn:
    actions: tuple[TurnAction, ...] = tuple(
        action for action in sorted(used) if action == "cut" or action == "neighbour"
    )
    player = reader.take(game.seats_left) if game.rules.mode == "team" else None
    drawn = reader.take(_drawings(game, Turn(actions=actions, player=player)))
    white = cells_of(FULL & ~game.grid & ~drawn)
    shade = tuple(reader.take(white) for _ in range(used.count("shade")))
    return Turn(cells_of(drawn), actions, shade, player)


def _drawings(game: Game, turn: Turn) -> list[Bitboard]:
    """A pass, and all that the turn's player and actions could draw.

    A code holds a place in this list, so its order must never change.
    """
    return sorted({0, *drawings(game, turn)})


def _start_boards(patch: Patch) -> list[Bitboard]:
    return sorted(placement_boards(0, patch.shape))
