"""A patch drawn over another. A cell shows one number, so one of the two looks too small.

Mostly the first number stays, and the later patch lacks cells. If the later number was written on
top, it is the earlier patch that lacks them. Either way it is one fault, and the later patch's.
"""

from collections.abc import Sequence
from dataclasses import replace

from patchwork_doodle.grading.reading.pieces import is_half_hidden
from patchwork_doodle.grading.reading.readings import Reading
from patchwork_doodle.grading.submissions import Quilt
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import Bitboard, cells_of, components
from patchwork_doodle.rules.placements import placement_boards
from patchwork_doodle.rules.schedule import Offer


def uncover(reading: Reading, offers: Sequence[Offer]) -> Reading:
    """Give earlier patches back the cells that a later number was plainly written over.

    One cell off the edge of one patch is not plain: it may never have been drawn.
    """
    drawn, faulty = list(reading.sheet.drawn), set(reading.faulty)
    for later, cover in enumerate(reading.sheet.drawn[: len(offers)], start=1):
        if later in reading.faulty or not cover:
            continue
        lost = {
            turn: hidden
            for turn in sorted(faulty)
            if 0 < turn < later
            and not _hidden(drawn[turn - 1], offers[turn - 1], reading.sheet.grid_after(turn - 1))
            and (hidden := _hidden(drawn[turn - 1], offers[turn - 1], cover))
        }
        is_torn = any(len(components(drawn[turn - 1])) > 1 for turn in lost)
        if is_torn or sum(hidden.bit_count() for hidden in lost.values()) > 1:
            for turn, hidden in lost.items():
                drawn[turn - 1] |= hidden
            faulty -= lost.keys()
    sheet = replace(reading.sheet, drawn=tuple(drawn))
    return reading._replace(sheet=sheet, faulty=frozenset(faulty))


def word_overlaps(
    faults: Sequence[Violation], sheet: Quilt, offers: Sequence[Offer]
) -> tuple[Violation, ...]:
    """Where another patch would explain a patch's missing cells, the fault says so."""
    return tuple(_worded(fault, sheet, offers) for fault in faults)


def _worded(fault: Violation, sheet: Quilt, offers: Sequence[Offer]) -> Violation:
    turn = fault.turn_number
    if fault.code != "wrong_shape" or turn is None or turn > len(offers):
        return fault
    seen, offer = sheet.drawn[turn - 1], offers[turn - 1]
    if hidden := _hidden(seen, offer, sheet.grid_after(turn - 1)):
        facts = {"size": (seen | hidden).bit_count(), "drawn": seen.bit_count()}
        return Violation("overlap", cells_of(hidden), turn, "hidden", facts)
    for later, cover in enumerate(sheet.drawn[turn:], start=turn + 1):
        if fault.variant == "size" and _hidden(seen, offer, cover).bit_count() == 1:
            return replace(fault, variant="short_or_covered", facts={**fault.facts, "later": later})
    return fault


def _hidden(seen: Bitboard, offer: Offer, cover: Bitboard) -> Bitboard:
    """Cells of the cover that would make a card of what is seen; 0 if there are none."""
    outside = ~(seen | cover)
    boards = (board for card in offer.patches for board in placement_boards(outside, card.shape))
    return next((board ^ seen for board in boards if is_half_hidden(seen, board, cover)), 0)
