"""Judging a numbered sheet: work out the actions that it does not show, then judge its moves."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import cast

from patchwork_doodle.grading.judging.action_sharing import (
    allowed_uses,
    includes,
    share_out,
    sources,
)
from patchwork_doodle.grading.judging.moves import judge_moves
from patchwork_doodle.grading.results import Finding
from patchwork_doodle.grading.submissions import Moves, Quilt
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.game import Turn
from patchwork_doodle.rules.grid import Bitboard, cells_of
from patchwork_doodle.rules.options import Rules, TurnAction
from patchwork_doodle.rules.patches import START_DECK
from patchwork_doodle.rules.placements import can_draw
from patchwork_doodle.rules.records import Start
from patchwork_doodle.rules.schedule import Offer, offers_by_card
from patchwork_doodle.rules.shapes import trim
from patchwork_doodle.search.cover import ActionUses


def judge_sheet(
    sheet: Quilt, rules: Rules, deal: Deal | None, without_actions: Collection[int] = ()
) -> Finding:
    """The turns `without_actions` get none, though one might have explained them."""
    allowed = allowed_uses(rules)
    offers = offers_by_card(deal, rules.mode) if deal else ()
    needs = [
        _needs(board, offer, rules, allowed)
        for board, offer in zip(sheet.drawn, offers, strict=False)
    ]
    wishes = [[] if turn in without_actions else need for turn, need in enumerate(needs, start=1)]
    plan = dict(enumerate(share_out(wishes, allowed, shades_starred(sheet, allowed))))

    turns = tuple(
        Turn(cells_of(drawn), as_turn_actions(plan.get(index) or ()), cells_of(shaded))
        for index, (drawn, shaded) in enumerate(zip(sheet.drawn, sheet.shaded, strict=True))
    )
    finding = judge_moves(Moves(turns, identify_start(sheet.start)), rules, deal)
    last_action = max((index + 1 for index, uses in plan.items() if uses), default=0)
    simply_wrong = {turn for turn in without_actions if turn < last_action}
    one_action_short = [
        _used_up(needs[index][0], sheet.drawn[index], index + 1)
        for index, uses in plan.items()
        if uses is None and any(needs[index]) and index + 1 not in simply_wrong
    ]
    violations = [*one_action_short, *map(_name_start_fault, finding.violations)]
    in_order = sorted(violations, key=lambda fault: fault.turn_number or 0)
    return replace(finding, violations=tuple(in_order))


def shades_starred(sheet: Quilt, allowed: Sequence[ActionUses]) -> ActionUses:
    """A star says for certain that the pupil shaded, so shades get `repeat` before any guess."""
    stars = sum(board.bit_count() for board in sheet.shaded)
    return max((s for s in allowed if set(s) <= {"shade"} and len(s) <= stars), key=len)


def _used_up(need: ActionUses, board: Bitboard, turn_number: int) -> Violation:
    return Violation("action_used_up", cells_of(board), turn_number, variant=need[0])


def as_turn_actions(uses: ActionUses) -> tuple[TurnAction, ...]:
    return cast(tuple[TurnAction, ...], tuple(reversed(uses)))


def identify_start(board: Bitboard) -> Start | None:
    """The start patch that these cells draw. If they draw none, any will do to refuse them."""
    if not board:
        return None
    matching = (patch for patch in START_DECK if can_draw(trim(board), patch))
    return Start(next(matching, START_DECK[0]), cells_of(board))


def _needs(
    board: Bitboard, offer: Offer, rules: Rules, allowed: list[ActionUses]
) -> list[ActionUses]:
    """The fewest uses of actions that would make these cells a legal drawing."""
    if not board:
        return [()]
    needs: list[ActionUses] = []
    for card, uses in sources(offer, allowed):
        if not any(includes(uses, need) for need in needs) and can_draw(
            trim(board), card, uses.count("cut"), rules.cut
        ):
            needs.append(uses)
    return needs


def _name_start_fault(fault: Violation) -> Violation:
    return fault if fault.turn_number else replace(fault, variant="start")
