"""Pictures of one patch: whole, or cut."""

from patchwork_doodle.locales import Language, explain, say
from patchwork_doodle.reports.svg import COLOURS, DrawnPiece, contrasting_colours, draw_pieces
from patchwork_doodle.rules.cuts import Cut, split
from patchwork_doodle.rules.patches import Patch

_ONE_CELL = 1


def draw_patch(
    patch: Patch, language: Language, cut: Cut | None = None, *, show_answer: bool = True
) -> str:
    """A cut is drawn whether or not it is legal: as its pieces, which are the answer, or as a line.

    A shape that is no patch is a crossed cell.
    """
    if patch.violations:
        reason = explain(patch.violations[0], language)
        return draw_pieces([DrawnPiece(_ONE_CELL, COLOURS[0])], reason, faults=_ONE_CELL)
    pieces = split(patch.shape, cut) if cut and show_answer else [patch.shape]
    sentence = "pictures.cut" if len(pieces) > 1 else "pictures.patch"
    title = say(sentence, language, size=patch.size, count=len(pieces))
    coloured = list(map(DrawnPiece, pieces, contrasting_colours(pieces)))
    return draw_pieces(coloured, title, cut=None if show_answer else cut)
