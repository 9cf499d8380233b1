"""Reads a grid's patches, and marks the cells that a nearly as likely reading would change."""

from dataclasses import replace

import numpy as np

from patchwork_doodle.grading.reading.turn_shapes import START_TURN
from patchwork_doodle.grading.submissions import Exercise, Sheet
from patchwork_doodle.photos.evidence import PictureEvidence
from patchwork_doodle.photos.labels import FoundPatch, label_patches
from patchwork_doodle.photos.patches import WHITE, Role, expected_numbers, list_patches
from patchwork_doodle.photos.results import GridReading
from patchwork_doodle.photos.search import find_cover
from patchwork_doodle.photos.sides import FIRST, SECOND, Masks, board_of_mask
from patchwork_doodle.rules.grid import CELL_COUNT, FULL, Bitboard
from patchwork_doodle.rules.schedule import lay_out

# How much dearer another reading must be for this one to stand.
_SURE_OF_WHITE = 2.0
_SURE_OF_NO_FAULT = 2.5
_SURE_OF_SPLIT = 2.0
# The most evidence that the cards may overrule with no question.
_MOST_AGAINST_A_CELL = 0.5
_MOST_AGAINST_A_SIDE = 6.0
_MOST_UNLIKE = 3.0  # the most that being unlike every patch can excuse
_PLAINLY_COLOURED = 3.0
_UNLIKE_PAPER = 3.0  # in a cell's odds of being coloured, above the usual white cell's


def read_grid(evidence: PictureEvidence, exercise: Exercise, is_grey: bool = False) -> GridReading:
    if (evidence.coloured > _PLAINLY_COLOURED).sum() < 2:
        return GridReading(Sheet())  # blank: one such cell may be the edge of a shadow
    if exercise.deal and lay_out(exercise.deal, exercise.rules.mode).violations:
        exercise = replace(exercise, deal=None)  # the grader will report the bad deal
    patches = list_patches(evidence, exercise)
    chosen, margins = find_cover(patches)
    drawn = [(patches.masks[at], patches.roles[at]) for at in chosen if patches.roles[at] != WHITE]
    roles = {board_of_mask(mask): role for mask, role in drawn}
    grid = sum(roles)
    unclear, ties, with_other_turns = _overruled(evidence, [mask for mask, _ in drawn]), [], set()
    for at in np.flatnonzero(margins < max(_SURE_OF_WHITE, _SURE_OF_NO_FAULT, _SURE_OF_SPLIT)):
        board, role, margin = board_of_mask(patches.masks[at]), patches.roles[at], margins[at]
        if margin < _SURE_OF_WHITE:
            unclear |= board & (grid if role == WHITE else ~grid)
        if board in roles:
            with_other_turns |= {board} if role.turn != roles[board].turn else set()
        elif role.kind == "faulty" and board != sum(other for other in roles if other & board):
            unclear |= board if margin < _SURE_OF_NO_FAULT else 0
        elif role != WHITE and margin < _SURE_OF_SPLIT and exercise.deal:
            # Another split, or whole patches that may be a single faulty one: the grader decides.
            ties.append(board)

    found = [_found(mask, role, evidence, exercise, with_other_turns) for mask, role in drawn]
    faulty = tuple(board for board, role in roles.items() if role.kind == "faulty")
    if (unclear or faulty) and grid != FULL:  # one pale cell may be all that shows of a patch
        paper = np.median(evidence.coloured[chosen[chosen < CELL_COUNT]])
        unclear |= board_of_mask(evidence.coloured > paper + _UNLIKE_PAPER) & ~grid
    if is_grey and not all(patch.has_writing for patch in found):
        unclear |= FULL & ~grid  # a grey copier leaves no trace of yellow
    ties = [tie for tie in ties if not tie & sum(faulty)]
    return GridReading(label_patches(found, ties), unclear, faulty)


def _overruled(evidence: PictureEvidence, patches: list[Masks]) -> Bitboard:
    """The cells that were read against their looks to fit the cards, which may hide a fault.

    A pale cell is excused if it looks like the rest of its patch. A tinted one that was read as
    white is excused if it looks like none of the patches beside it.
    """
    owners = sum(
        (number * mask for number, mask in enumerate(patches, 1)), np.zeros(CELL_COUNT, int)
    )
    likeness = np.zeros((CELL_COUNT, len(patches) + 1))  # by cell and owner, over their sides
    np.add.at(likeness, (FIRST, owners[SECOND]), evidence.joined)
    np.add.at(likeness, (SECOND, owners[FIRST]), evidence.joined)
    to_own = likeness[np.arange(CELL_COUNT), owners]
    to_others = likeness[:, 1:].max(axis=1, where=likeness[:, 1:] != 0, initial=-_MOST_UNLIKE)
    against = np.where(
        owners, -evidence.coloured - to_own.clip(min=0), evidence.coloured + to_others.clip(max=0)
    )
    cells = against > _MOST_AGAINST_A_CELL
    is_inside = (owners[FIRST] == owners[SECOND]) & (owners[FIRST] > 0)
    sides = is_inside & (evidence.joined < -_MOST_AGAINST_A_SIDE)
    cells[FIRST[sides]] = cells[SECOND[sides]] = True
    return board_of_mask(cells)


def _found(
    mask: Masks, role: Role, evidence: PictureEvidence, exercise: Exercise, unsure: set[Bitboard]
) -> FoundPatch:
    board, cells = board_of_mask(mask), np.flatnonzero(mask)
    expected = expected_numbers(role, exercise.rules.mode == "team")
    is_unasked = role.turn == START_TURN and not exercise.start_patches
    is_starred = role.kind == "shade" or (len(cells) == 1 and evidence.starred[cells[0]] > 3)
    return FoundPatch(
        board,
        has_writing=bool(evidence.written[cells].max() > 0.8),
        odds=evidence.numbers_in(cells),
        expected=expected,
        is_turn_known=expected.sum() == 1 and board not in unsure and not is_unasked,
        is_starred=bool(is_starred),
    )
