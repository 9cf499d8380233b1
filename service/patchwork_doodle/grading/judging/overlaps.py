"""A sheet shows an overlap as a patch that is too small. It is one fault, the later patch's."""

from collections.abc import Sequence
from dataclasses import replace

from patchwork_doodle.grading.reading.readings import Reading
from patchwork_doodle.grading.submissions import Quilt
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import Bitboard, cells_of, components
from patchwork_doodle.rules.placements import placement_boards
from patchwork_doodle.rules.schedule import Offer


def is_half_hidden(seen: Bitboard, patch: Bitboard, cover: Bitboard) -> bool:
    """Whether what is seen is at least half of the patch, and the cover hides the rest."""
    hidden = patch & ~seen
    return (
        bool(hidden)
        and not (seen & ~patch or hidden & ~cover)
        and hidden.bit_count() <= seen.bit_count()
    )


def uncover(reading: Reading, offers: Sequence[Offer]) -> Quilt:
    """Give earlier patches back the cells that a later patch was plainly drawn over.

    A single cell missing from the edge of one patch is left: it may never have been drawn.
    """
    quilt, faulty = reading.quilt, {candidate.turn for candidate in reading.faulty}
    drawn = list(quilt.drawn)
    for later, cover in enumerate(quilt.drawn[: len(offers)], start=1):
        if later in faulty or not cover:
            continue
        lost = {
            turn: hidden
            for turn in sorted(faulty)
            if 0 < turn < later
            and not _hidden(drawn[turn - 1], offers[turn - 1], quilt.grid_after(turn - 1))
            and (hidden := _hidden(drawn[turn - 1], offers[turn - 1], cover))
        }
        is_torn = any(len(components(drawn[turn - 1])) > 1 for turn in lost)
        if is_torn or sum(hidden.bit_count() for hidden in lost.values()) > 1:
            for turn, hidden in lost.items():
                drawn[turn - 1] |= hidden
            faulty -= lost.keys()
    return replace(quilt, drawn=tuple(drawn))


def explain_overlaps(
    faults: Sequence[Violation], quilt: Quilt, offers: Sequence[Offer]
) -> tuple[Violation, ...]:
    """Rewords a wrong shape as an overlap, where another patch may hide its missing cells."""
    return tuple(_explained(fault, quilt, offers) for fault in faults)


def _explained(fault: Violation, quilt: Quilt, offers: Sequence[Offer]) -> Violation:
    turn = fault.turn_number
    if fault.code != "wrong_shape" or turn is None or turn > len(offers):
        return fault
    seen, offer = quilt.drawn[turn - 1], offers[turn - 1]
    if hidden := _hidden(seen, offer, quilt.grid_after(turn - 1)):
        facts = {"size": (seen | hidden).bit_count(), "drawn": seen.bit_count()}
        return Violation("overlap", cells_of(hidden), turn, "hidden", facts)
    for later, cover in enumerate(quilt.drawn[turn:], start=turn + 1):
        if fault.variant == "size" and _hidden(seen, offer, cover).bit_count() == 1:
            return replace(fault, variant="short_or_covered", facts={**fault.facts, "later": later})
    return fault


def _hidden(seen: Bitboard, offer: Offer, cover: Bitboard) -> Bitboard:
    """Cells of the cover that would make a card of what is seen; 0 if there are none."""
    outside = ~(seen | cover)
    boards = (board for card in offer.patches for board in placement_boards(outside, card.shape))
    return next((board ^ seen for board in boards if is_half_hidden(seen, board, cover)), 0)
