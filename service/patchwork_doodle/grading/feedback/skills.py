"""Finds what a pupil's work proves that they can do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from patchwork_doodle.grading.feedback.sentences import Sentence
from patchwork_doodle.grading.feedback.turns import is_surely_of_turn
from patchwork_doodle.grading.results import CheckedClaim, Result
from patchwork_doodle.grading.submissions import Moves, Sheet
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.grid import Bitboard, board_of, cells_of, components, rectangle
from patchwork_doodle.rules.options import TURN_COUNT
from patchwork_doodle.rules.placements import find_pose
from patchwork_doodle.rules.schedule import lay_out
from patchwork_doodle.rules.scoring import game_total

_PLANNED_SIDE = 5  # patches put anywhere seldom make a square this large
_FINE_SIDE = 6
_OFTEN = 3


class _Skill(NamedTuple):
    sentence: Sentence
    merit: int
    """Higher for a rarer or harder skill, which is then said first."""


def skills(result: Result) -> tuple[Sentence, ...]:
    """At most one of each: copying a shape, counting a square, the total, planning the space."""
    if not result.finding.grid:
        return ()
    found = (next(skill(result), None) for skill in (_copying, _counting, _adding, _planning))
    return tuple(skill.sentence for skill in sorted(filter(None, found), key=lambda s: -s.merit))


def _skill(name: str, merit: int, /, turn: int | None = None, **facts: object) -> _Skill:
    return _Skill(Sentence(Phrase(f"grading.skill.{name}", {"turn": turn, **facts}), turn), merit)


def _right_patches(result: Result) -> dict[int, Bitboard]:
    """The patches that match their cards, by turn. Those with a doubtful cell are left out."""
    finding = result.finding
    if finding.quilt is None or finding.credited_grids is None:
        return {}
    faulty = {fault.turn_number for fault in finding.violations}
    drawn = enumerate(finding.quilt.drawn[: finding.turn_count], start=1)
    sound = finding.credited_grids[-1] if finding.credited_grids else 0
    doubted = board_of(cell for doubt in result.submission.doubts for cell in doubt.cells)
    return {
        turn: board
        for turn, board in drawn
        if board & sound and turn not in faulty and not board & doubted
    }


def _visible(result: Result, patches: dict[int, Bitboard]) -> dict[int, Bitboard]:
    """The patches whose edges the pupil's own work shows. The others are only our reading."""
    work = result.submission.work
    if isinstance(work, Moves):
        return patches
    labels = work.labels if isinstance(work, Sheet) else ()
    regions = {region for _, cells in labels for region in components(cells)}
    return {turn: board for turn, board in patches.items() if board in regions}


def _copying(result: Result) -> Iterator[_Skill]:
    finding, right = result.finding, _right_patches(result)
    if not right:
        was_built = finding.verdict == "legal" and finding.credited_grids and not finding.quilt
        yield from [_skill("copy.grids", 2)] if was_built else ()
        return
    is_all = finding.verdict == "legal" and len(right) > 2 and not result.submission.doubts
    visible = _visible(result, right)
    name = "some" if not is_all else "all" if visible == right else "uncounted"
    patches = Phrase(f"grading.skill.patches.{name}", {"count": len(right)})
    turned, mirrored = _turned_and_mirrored(result, visible)

    def example(turns: list[int]) -> int | None:
        """The turn of the largest of these patches, leaving out those whose turn is a guess."""
        by_size = sorted(turns, key=lambda turn: (right[turn].bit_count(), turn), reverse=True)
        return next(
            (turn for turn in by_size if is_surely_of_turn(result, turn, right[turn])), None
        )

    if finding.verdict != "legal":
        # A pupil who is about to hear of a fault first hears how much was right.
        yield _skill("copy.plain", 6, patches=patches)
    elif len(mirrored) >= min(_OFTEN, len(turned) + 1) and (turn := example(mirrored)):
        yield _skill("copy.mirrored", 2, patches=patches, turn=turn)
    elif turn := example(turned):
        yield _skill("copy.turned", 2, patches=patches, turn=turn)
    else:
        yield _skill("copy.plain", 2, patches=patches)


def _turned_and_mirrored(result: Result, right: dict[int, Bitboard]) -> tuple[list[int], list[int]]:
    """The turns whose card was turned, and those whose card had to be mirrored."""
    deal, mode = result.exercise.deal, result.exercise.rules.mode
    offers = dict(enumerate(lay_out(deal, mode).offers if deal else (), start=1))
    turned, mirrored = [], []
    for turn, board in right.items():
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
        yield _skill(f"count.{shape}", 3, scores=listed)
    for number, scored in reversed(list(enumerate(result.rounds, start=1))):
        if f"round_{number}" in right and scored and scored.area and scored.score > 1:
            is_square = scored.area.height == scored.area.width
            name, merit = ("count.square", 1) if is_square else ("count.rectangle", 3)
            yield _skill(name, merit, round=number, working=scored.explanation)
    if "empty_cells" in right and result.empty_cells:
        yield _skill("count.white", 0, count=result.empty_cells)


def _adding(result: Result) -> Iterator[_Skill]:
    """Checks the total against the pupil's own numbers, so a wrong round score does not matter."""
    total = own_total(result)
    written = {claim.item: claim.claimed for claim in result.claims}
    played = enumerate(result.round_scores[: result.finding.round_count], start=1)
    numbers = [written.get(f"round_{number}", true) for number, true in played]
    scores = [score for score in numbers if score is not None and score >= 0]
    white = written.get("empty_cells", result.empty_cells)
    if not (total and total.earns_marks and scores == numbers != [] and white and white > 0):
        return
    if game_total(scores, white) == total.claimed:
        working = sum_text(scores, white)
        name = "add.below_zero" if total.claimed < 0 else "add.plain"
        is_true = total.is_correct and white == result.empty_cells
        yield _skill(name if is_true else "add.own", 4 if total.claimed < 0 else 1, working=working)


def own_total(result: Result) -> CheckedClaim | None:
    """The total that the pupil wrote, if the card should show it.

    In a short game a pupil may also score the round that was cut off. That is no slip, but showing
    it would put two different totals on the card, both marked right.
    """
    claim = next((claim for claim in result.claims if claim.item == "total"), None)
    is_short = result.finding.turn_count < TURN_COUNT
    if claim and is_short and claim.earns_marks and result.total not in (None, claim.claimed):
        return None
    return claim


def sum_text(scores: Sequence[int], white: int) -> str:
    """The working of a total: `9 + 16 + 25 − 12 = 38`."""
    total = str(game_total(scores, white)).replace("-", "−")
    return f"{' + '.join(map(str, scores)) or 0} − {white} = {total}"


def _planning(result: Result) -> Iterator[_Skill]:
    """Praises the area that scored in the last known round, if no faulty patch is part of it."""
    finding = result.finding
    areas = [(n, each.area) for n, each in enumerate(result.rounds, start=1) if each and each.area]
    if not (areas and finding.credited_grids):
        return
    number, area = areas[-1]
    cells, side = rectangle(*area), min(area.height, area.width)
    right = _right_patches(result)
    sound = finding.credited_grids[-1]
    if finding.quilt and finding.verdict != "legal":
        sound &= board_of(cell for board in right.values() for cell in cells_of(board))
    if side < _PLANNED_SIDE or cells & ~sound:
        return
    shape = "square" if area.height == area.width else "rectangle"
    facts = {"round": number, "height": area.height, "width": area.width}
    filled = Phrase(f"grading.skill.plan.{shape}", facts)
    merit = 3 if side >= _FINE_SIDE else 0
    inside = [board & cells for board in _visible(result, right).values() if board & cells]
    if len(inside) > 1 and sum(inside) == cells:
        yield _skill("plan.patches", merit, area=filled, round=number, count=len(inside))
    else:
        yield _skill("plan.filled", merit, area=filled, round=number)
