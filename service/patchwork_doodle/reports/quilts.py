"""Draws a pupil's work so that the pupil can recognise it, in their own colours or labels."""

import re
from collections.abc import Iterator, Sequence

from patchwork_doodle.grading.results import Result
from patchwork_doodle.grading.submissions import STAR, START, UNLABELLED, Moves, Quilt, Sheet
from patchwork_doodle.locales import LANGUAGES, Language, catalogue
from patchwork_doodle.reports.svg import GREY, DrawnPiece, contrasting_colours, draw_grid
from patchwork_doodle.rules.grid import Bitboard, board_of, components
from patchwork_doodle.rules.scoring import score_round

_LONGEST_LABEL = 3  # characters that fit in a cell
_HEX_COLOUR = re.compile(r"#[0-9a-f]{6}")
_PENCIL = "b3"  # the opacity of a pupil's own colour, so that lines and crosses show on any

_PENCIL_COLOURS = {
    "red": "#e6194b",
    "orange": "#f58231",
    "yellow": "#ffe119",
    "green": "#3cb44b",
    "light_blue": "#42c4f4",
    "blue": "#4363d8",
    "purple": "#911eb4",
    "pink": "#fa8ec4",
    "magenta": "#f032e6",
    "brown": "#9a6324",
    "grey": "#999999",
    "black": "#333333",
}
_COLOUR_BY_NAME = {
    name: colour
    for key, colour in _PENCIL_COLOURS.items()
    for language in LANGUAGES
    for name in catalogue("report", language)[f"colour.{key}"].split(", ")
}


def draw_work(result: Result, language: Language, *, show_answer: bool = True) -> str:
    """Draws the pupil's grid. `show_answer` adds its scoring area and its faults."""
    finding = result.finding
    has_turns = isinstance(result.submission.work, Moves)
    pieces = turn_pieces(finding.quilt) if finding.quilt and has_turns else work_pieces(result)
    if not show_answer:
        return draw_grid(pieces, language)
    return draw_grid(
        pieces,
        language,
        area=score_round(finding.grid or 0, result.exercise.rules.scoring).area,
        faults=board_of(cell for fault in finding.violations for cell in fault.cells),
    )


def work_pieces(result: Result) -> list[DrawnPiece]:
    """The work patch by patch, as it was read. It has no label that the pupil did not write."""
    finding, work = result.finding, result.submission.work
    grid = finding.grid or 0
    patches = [cells for _, cells in _by_turn(finding.quilt)] if finding.quilt else []
    if not isinstance(work, Sheet):
        boards = [*patches, grid & ~sum(patches)]
        return list(map(DrawnPiece, boards, contrasting_colours(boards)))

    unread = grid & ~sum(patches)
    boards = patches + [part for _, cells in work.labels for part in components(cells & unread)]
    pieces = []
    for board, spare_colour in zip(boards, contrasting_colours(boards), strict=True):
        labelled = [(label, cells & board) for label, cells in work.labels if cells & board]
        main_label = max(labelled, key=lambda pair: pair[1].bit_count(), default=("", 0))[0]
        is_unknown = main_label == UNLABELLED and board & unread
        colour = GREY if is_unknown else _own_colour(main_label) or spare_colour
        written = tuple((label, cells) for label, cells in labelled if _is_written(label))
        pieces.append(DrawnPiece(board, colour, written))
    return pieces


def turn_pieces(quilt: Quilt) -> list[DrawnPiece]:
    """A game with the turn's number in every cell."""
    turns = list(_by_turn(quilt))
    colours = contrasting_colours([cells for _, cells in turns])
    return [
        DrawnPiece(turn[1], colour, (turn,)) for turn, colour in zip(turns, colours, strict=True)
    ]


def pieces_within(pieces: Sequence[DrawnPiece], grid: Bitboard) -> list[DrawnPiece]:
    """The same picture at an earlier moment, without labels."""
    shown = [DrawnPiece(piece.cells & grid, piece.colour) for piece in pieces if piece.cells & grid]
    erased_later = grid & ~sum(piece.cells for piece in pieces)
    return [*shown, DrawnPiece(erased_later, GREY)]


def _by_turn(quilt: Quilt) -> Iterator[tuple[str, Bitboard]]:
    """Each patch's turn and its cells. A cell that was coloured twice belongs to the first."""
    labelled = [(START, quilt.start)]
    for number, (drawn, shaded) in enumerate(zip(quilt.drawn, quilt.shaded, strict=True), start=1):
        labelled += [(str(number), drawn), *((f"{number}{STAR}", s) for s in components(shaded))]
    covered = 0
    for label, board in labelled:
        if board & ~covered:
            yield label, board & ~covered
        covered |= board


def _own_colour(label: str) -> str | None:
    name = label.removesuffix(STAR).lower()
    colour = name if _HEX_COLOUR.fullmatch(name) else _COLOUR_BY_NAME.get(name)
    return colour and colour + _PENCIL


def _is_written(label: str) -> bool:
    """Whether the label is a number or a letter to show in its cells."""
    return len(label) <= _LONGEST_LABEL and label != UNLABELLED and not _own_colour(label)
