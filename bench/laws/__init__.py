"""How often the grader keeps each of its laws, over seeded simulated children.

python -m bench.laws [--laws 1,2] [--deals N] [--seed S] [--variant V,W] [--only TEXT] [--show]

The grader is asked only through the JSON of `POST /v1/grades`.
"""

from bench.laws import classes, marks, reading

CHECKS = sorted([*reading.CHECKS, *marks.CHECKS, *classes.CHECKS], key=lambda check: check.law)
