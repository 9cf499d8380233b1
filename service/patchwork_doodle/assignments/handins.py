"""Hand-in codes: a game with its assignment, short enough to paste into a form.

Each move is stored as its index among the legal ones, so a code can only hold a legal game.
A finished game's code starts with PD1. An unfinished game's starts with PD2, and also says how
far the game has come.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import product
from textwrap import wrap
from typing import NamedTuple

from patchwork_doodle.assignments.attempts import (
    Attempt,
    FinishedAttempt,
    right_sums,
    submission_of,
)
from patchwork_doodle.assignments.codes import CodeError, Reader, Writer, tidy
from patchwork_doodle.assignments.links import Assignment, game_of, read_game, same_game, write_game
from patchwork_doodle.grading.submissions import Submission, Unreadable
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.faults import IllegalMoveError
from patchwork_doodle.rules.game import Game, Turn, seat_of
from patchwork_doodle.rules.grid import FULL, Bitboard, board_of, cells_of
from patchwork_doodle.rules.options import TURN_COUNT, Action, TurnAction
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.placements import placement_boards
from patchwork_doodle.rules.turn_options import count_drawings, drawings
from patchwork_doodle.search.pausing import let_others_run

_FINISHED, _UNFINISHED = "PD1", "PD2"
_TURN_COUNTS = range(TURN_COUNT + 1)
_USES: tuple[tuple[int, Action], ...] = tuple(
    product(range(TURN_COUNT), ("neighbour", "cut", "shade"))
)
_CLAIMS = range(-9999, 10_000)
_GROUP_LENGTH = 5
_LOOKS_LIKE_A_CODE = re.compile(r"PD[0-9][0-9A-Z]{8}")


class HandIn(NamedTuple):
    """What a hand-in code holds."""

    assignment: Assignment
    lot: int
    attempt: Attempt


def handin_code(finished: FinishedAttempt) -> str:
    assignment, lot, attempt, positions = finished
    return write_code(HandIn(assignment, lot, attempt), positions, is_finished=True)


def write_code(handin: HandIn, positions: Sequence[Game], *, is_finished: bool) -> str:
    """The code of a legal game. `positions` are before each of its turns, and after the last."""
    assignment, lot, attempt = handin
    writer = Writer()
    write_game(writer, assignment)
    writer.put(lot, assignment.lots)
    if not is_finished:
        writer.put(len(attempt.turns), _TURN_COUNTS)
        writer.put_flag(bool(attempt.start))
    if attempt.start:
        writer.put(board_of(attempt.start), _start_boards(assignment.start_patch(lot)))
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
    answers = right_sums(positions[-1])
    sums = attempt.sums[: len(answers)]
    if not is_finished:
        writer.put(len(sums), range(len(answers) + 1))
    if assignment.own_sums:
        for claim, right in zip(sums, answers, strict=False):
            if writer.put_flag(claim != right):
                writer.put(claim, _CLAIMS)
    tag = _FINISHED if is_finished else _UNFINISHED
    return "-".join([tag, *wrap(writer.code(tag).removeprefix(tag), _GROUP_LENGTH)])


def decode_handin(text: str) -> HandIn:
    """Raises `CodeError`. The assignment comes back with the default bands."""
    reader = Reader(text, (_FINISHED, _UNFINISHED), "handin")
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
    """Decodes each (name, code) into a submission, and returns the class's assignment with them.

    If no assignment is given, the one in most codes is taken. A code from any other game is
    unreadable, as a mistyped one is. The rest are graded by that assignment's rubric.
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


def superseded(entries: Sequence[tuple[Hashable, str]]) -> set[int]:
    """The index of each (sender, code) whose game that sender handed in again, further on.

    A child who hands in at the bell, and again once she has finished, has played one game.
    """
    senders = Counter(sender for sender, _ in entries)
    stopped = {sender for sender, code in entries if tidy(code).startswith(_UNFINISHED)}
    by_deal: dict[Hashable, dict[int, Attempt]] = defaultdict(dict)
    for place, (sender, code) in enumerate(entries):
        handin = sender in stopped and senders[sender] > 1 and _decode_or_explain(code)
        if isinstance(handin, HandIn):
            by_deal[sender, game_of(handin.assignment), handin.lot][place] = handin.attempt
    return {
        place
        for attempts in by_deal.values()
        for place, attempt in attempts.items()
        if any(_goes_on_from(later, attempt) for later in attempts.values())
    }


def _goes_on_from(later: Attempt, earlier: Attempt) -> bool:
    # A cell may still be shaded in a round's last turn, so only the patches are compared.
    turns = zip(earlier.turns, later.turns, strict=False)
    return (
        _progress(earlier) < _progress(later)
        and earlier.start == later.start
        and all(one.cells == other.cells for one, other in turns)
    )


def _progress(attempt: Attempt) -> tuple[int, int]:
    return len(attempt.turns), len(attempt.counted_sums)


def _decode_or_explain(text: str) -> HandIn | Phrase:
    let_others_run()
    try:
        return decode_handin(text)
    except CodeError as error:
        return error.reason


def _read_attempt(reader: Reader, assignment: Assignment, lot: int) -> Attempt:
    is_finished = reader.tag == _FINISHED
    turn_count = TURN_COUNT if is_finished else reader.take(_TURN_COUNTS)
    patch = assignment.start_patch(lot)
    has_start = bool(patch) if is_finished else reader.take_flag()
    start = cells_of(reader.take(_start_boards(patch))) if has_start else ()
    game = Game.begin(assignment.deal(lot), assignment.rules)
    if patch and (start or turn_count):
        game = game.with_start(patch, start)
    use_count = reader.take(range(len(assignment.rules.actions) + 1))
    uses = [reader.take(_USES) for _ in range(use_count)]
    turns = []
    for index in range(turn_count):
        turns.append(_read_turn(reader, game, [action for at, action in uses if at == index]))
        game = game.play(turns[-1])
    answers = right_sums(game)
    if not is_finished:
        answers = answers[: reader.take(range(len(answers) + 1))]
    sums: tuple[int | None, ...] = () if is_finished else (None,) * len(answers)
    if assignment.own_sums:
        sums = tuple(reader.take(_CLAIMS) if reader.take_flag() else right for right in answers)
    return Attempt(tuple(turns), start, sums)


def _write_turn(writer: Writer, game: Game, turn: Turn) -> None:
    if game.rules.mode == "team":
        writer.put(seat_of(game, turn), game.seats_left)
    drawn = board_of(turn.cells)
    # Counting the smaller moves gives this one's index in `_drawings`, without listing them all.
    less, count = count_drawings(game, turn, below=drawn)
    writer.put(less + 1 if drawn else 0, range(count + 1))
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
    """Lists every legal move of the turn, including a pass.

    A code holds an index into this list, so its order must never change.
    """
    return sorted({0, *drawings(game, turn)})


def _start_boards(patch: Patch | None) -> list[Bitboard]:
    return sorted(placement_boards(0, patch.shape)) if patch else []
