"""Slips that put cells under the wrong label: one number on two patches, or a cell miswritten."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from patchwork_doodle.grading.reading import costs
from patchwork_doodle.grading.reading.numberings import Label
from patchwork_doodle.grading.reading.pieces import TurnPieces
from patchwork_doodle.grading.reading.readings import Reading
from patchwork_doodle.rules.grid import Bitboard, bit_indices

_MOST_SUSPECTS = 4  # with more, it is not the writing that went wrong


def corrections(
    labels: Sequence[Label], best: Reading | None, spare: Bitboard, turns: Sequence[TurnPieces]
) -> Iterator[tuple[list[Label], int]]:
    """Other labels that may do better than the best reading so far, and what each change costs."""
    if best:
        suspects = [(m.label, m.turn) for m in best.numbering if m.turn in best.faulty]
    else:
        suspects = [(label, label.number) for label in labels]
    suspects = [
        (label, turn)
        for label, turn in suspects
        if turn < len(turns) and not turns[turn].right(label.cells, spare)
    ]
    if len(suspects) > _MOST_SUSPECTS:
        return
    for label, turn in suspects:
        at = labels.index(label)
        for first, second in _as_two_patches(label.cells, turn, spare, turns):
            two = [label._replace(cells=first), label._replace(cells=second)]
            yield [*labels[:at], *two, *labels[at + 1 :]], 0  # the numbering pays for it
    for (giver, its_turn), (taker, turn) in permutations(suspects, 2):
        for cell in (1 << index for index in bit_indices(giver.cells)):
            cells = {giver: giver.cells ^ cell, taker: taker.cells | cell}
            is_mended = not cells[giver] or turns[its_turn].right(cells[giver], spare)
            if is_mended and turns[turn].right(cells[taker], spare):
                moved = (label._replace(cells=cells.get(label, label.cells)) for label in labels)
                yield [label for label in moved if label.cells], costs.MISWRITTEN_CELL


def _as_two_patches(
    cells: Bitboard, turn: int, spare: Bitboard, turns: Sequence[TurnPieces]
) -> Iterator[tuple[Bitboard, Bitboard]]:
    """The cells as the whole cards of this turn, or the one before, and of some other turn."""
    firsts = {
        piece.board & cells
        for source in turns[max(1, turn - 1) : turn + 1]
        for piece in source.right(0, cells | spare)
        if not piece.uses
    }
    for first in sorted(firsts - {0, cells}):
        rest = cells ^ first
        if any(not piece.uses for source in turns[1:] for piece in source.right(rest, spare)):
            yield first, rest
