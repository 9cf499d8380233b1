"""From a pupil's work to a verdict, a grade and feedback.

Start at `classes.grade_submission`. Its input is in `submissions` and its output in `results`. On
the way, `reading` works out which cells are which turn's patch, `judging` applies the rules,
`marking` gives the marks, and `feedback` writes to the pupil.
"""
