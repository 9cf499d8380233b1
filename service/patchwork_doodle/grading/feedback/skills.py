"""What a pupil's work proves that they can do, each with its evidence."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from patchwork_doodle.grading.results import Result
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.grid import Bitboard, board_of, cells_of, rectangle
from patchwork_doodle.rules.placements import find_pose
from patchwork_doodle.rules.schedule import lay_out
from patchwork_doodle.rules.scoring import game_total, score_round

_PLANNED_SIDE = 5  # patches put anywhere seldom make a square this large
_FINE_SIDE = 6
_OFTEN = 3


class _Skill(NamedTuple):
    phrase: Phrase
    merit: int
    """The rarer and harder come first."""


def skills(result: Result) -> tuple[Phrase, ...]:
    """At most one of each: copying a shape, counting a square, the total, planning the space."""
    if not result.finding.grid:
        return ()
    found = (next(skill(result), None) for skill in (_copying, _counting, _adding, _planning))
    return tuple(skill.phrase for skill in sorted(filter(None, found), key=lambda s: -s.merit))


def _say(name: str, /, **facts: object) -> Phrase:
    return Phrase(f"grading.skill.{name}", facts)


def _right_patches(result: Result) -> dict[int, Bitboard]:
    """By turn number. A patch counts only if it was checked, and is there as it was drawn."""
    finding = result.finding
    if finding.sheet is None or finding.sound_grids is None:
        return {}
    faulty = {fault.turn_number for fault in finding.violations}
    drawn = enumerate(finding.sheet.drawn[: finding.turn_count], start=1)
    sound = finding.sound_grids[-1] if finding.sound_grids else 0
    doubted = board_of(cell for doubt in result.submission.doubts for cell in doubt.cells)
    return {
        turn: board
        for turn, board in drawn
        if board & sound and turn not in faulty and not board & doubted
    }


def _copying(result: Result) -> Iterator[_Skill]:
    finding, right = result.finding, _right_patches(result)
    if not right:
        was_built = finding.verdict == "legal" and finding.sound_grids and not finding.sheet
        yield from [_Skill(_say("copy.grids"), 2)] if was_built else ()
        return
    is_all = finding.verdict == "legal" and len(right) > 2 and not result.submission.doubts
    patches = _say("patches.all" if is_all else "patches.some", count=len(right))
    turned, mirrored = _reoriented(result, right)

    def largest(turns: list[int]) -> int:
        return max(turns, key=lambda turn: (right[turn].bit_count(), turn))

    if finding.verdict != "legal":
        # One who has a fault to hear about should first hear, simply, how much was right.
        yield _Skill(_say("copy.plain", patches=patches), 6)
    elif len(mirrored) >= _OFTEN or len(mirrored) > len(turned):
        yield _Skill(_say("copy.mirrored", patches=patches, turn=largest(mirrored)), 2)
    elif turned:
        yield _Skill(_say("copy.turned", patches=patches, turn=largest(turned)), 2)
    else:
        yield _Skill(_say("copy.plain", patches=patches), 2)


def _reoriented(result: Result, right: dict[int, Bitboard]) -> tuple[list[int], list[int]]:
    """The turns whose card was turned, and those whose card had to be mirrored."""
    deal, mode = result.exercise.deal, result.exercise.rules.mode
    offers = dict(enumerate(lay_out(deal, mode).offers if deal else (), start=1))
    turned, mirrored = [], []
    written = result.finding.written
    for turn, board in right.items():
        if written and not written.drawn[turn - 1] & board:
            continue  # the pupil would not find this patch by its number
        cards = offers[turn].patches + offers[turn].neighbours if turn in offers else ()
        poses = [pose for card in cards if (pose := find_pose(card, cells_of(board)))]
        # Where several cards have the shape, only what holds for all of them is sure.
        if poses and all(pose.mirrored for pose in poses):
            mirrored.append(turn)
        elif poses and all(pose.rotation and not pose.mirrored for pose in poses):
            turned.append(turn)
    return turned, mirrored


def _counting(result: Result) -> Iterator[_Skill]:
    right = {claim.item for claim in result.claims if claim.is_correct}
    scores = [score for score in result.round_scores if score]
    if right >= {"round_1", "round_2", "round_3"} and len(set(scores)) == len(result.rounds):
        shape = "squares" if result.exercise.rules.scoring == "square" else "rectangles"
        listed = Phrase("words.and", {"first": f"{scores[0]}, {scores[1]}", "last": scores[2]})
        yield _Skill(_say(f"count.{shape}", scores=listed), 3)
    for number, scored in reversed(list(enumerate(result.rounds, start=1))):
        if f"round_{number}" in right and scored and scored.area and scored.score > 1:
            is_square = scored.area.height == scored.area.width
            name = "count.square" if is_square else "count.rectangle"
            merit = 1 if is_square else 3
            yield _Skill(_say(name, round=number, working=scored.explanation), merit)
    if "empty_cells" in right and result.empty_cells:
        yield _Skill(_say("count.white", count=result.empty_cells), 0)


def _adding(result: Result) -> Iterator[_Skill]:
    """The sum is the pupil's own, so a wrong round score takes nothing from it."""
    written = {claim.item: claim.claimed for claim in result.claims}
    total = next((claim for claim in result.claims if claim.item == "total"), None)
    scores = [
        score
        for number, true in enumerate(result.round_scores, start=1)
        if true is not None and (score := written.get(f"round_{number}", true)) >= 0
    ]
    white = written.get("empty_cells", result.empty_cells)
    if total is None or total.is_correct is None or not scores or not white or white < 0:
        return
    if game_total(scores, white) == total.claimed:
        answer = str(total.claimed).replace("-", "−")
        working = f"{' + '.join(map(str, scores))} − {white} = {answer}"
        if total.claimed < 0:
            yield _Skill(_say("add.below_zero", working=working), 4)
        else:
            name = "add.plain" if total.is_correct else "add.own"
            yield _Skill(_say(name, working=working), 1)


def _planning(result: Result) -> Iterator[_Skill]:
    """Only right patches count, so that a scribble earns no praise."""
    finding, total, par = result.finding, result.total, result.par
    if not finding.sound_grids or finding.grid is None:
        return
    if finding.verdict == "legal" and total is not None and par is not None and total > max(par, 0):
        yield _Skill(_say("plan.beat_par", total=total, par=str(par).replace("-", "−")), 5)
    sound = finding.sound_grids[-1] & finding.grid
    if finding.sheet and finding.verdict != "legal":
        sound &= finding.sheet.start | reduce(or_, _right_patches(result).values(), 0)
    if (area := score_round(sound).area) and area.height >= _PLANNED_SIDE:
        square = rectangle(*area)
        count = sum(bool(board & square) for board in _right_patches(result).values())
        is_of_patches = finding.sheet and not square & ~reduce(or_, finding.sheet.drawn)
        name = "plan.patches" if is_of_patches and count > 1 else "plan.square"
        merit = 3 if area.height >= _FINE_SIDE else 0
        yield _Skill(_say(name, side=area.height, count=count), merit)
