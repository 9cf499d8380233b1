"""Saying how some work was read: notes for the pupil, and reasons for the teacher to look."""

NOTE_CODES = {
    "numbering_shifted": "from some turn on, the numbers are behind or ahead of the turns",
    "numbers_swapped": "two patches have each other's numbers",
    "wrong_number": "a patch, or a cell of one, has another turn's number",
    "unnumbered_cells": "coloured cells with no number were given to their patches",
    "star_missing": "a shaded cell has no star",
}
REVIEW_CODES = {
    "unexplained": "no reading of the work explains it",
    "ambiguous": "the work can be read in ways that give a round different scores",
    "doubts": "some cells or sums may have been misread",
    "gave_up": "the search ran out",
    "beyond_the_end": "there are patches after the last card, or after `last_turn`",
    "needs_grader_2": "grader 1 cannot mark `x`, `doubts`, `last_turn` or fewer than three `grids`",
}
