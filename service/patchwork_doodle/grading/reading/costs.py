"""What each slip or fault adds to the cost of a reading. The cheapest reading is believed.

A common slip costs less than a fault, so a pupil has the benefit of the doubt. Two slips cost
more, so that a fault is not explained away. Grades rest on these numbers: they are frozen.
"""

ACTION = 15
UNNUMBERED_PATCH = 20
SHIFT = 70
FURTHER_SHIFT = 15  # one who counts patches falls further behind at every pass
OUT_OF_ORDER = 45  # for each of the patches that have one another's numbers
LONE_NUMBER = 85  # on top of that, for a patch that has the number of a turn that was passed
CHAINED = 20  # and beside such a patch, for each other stray that is not one of a swapped pair
MISWRITTEN_CELL = 70

NEAR_MISS = 100  # a cell too few, too many or misplaced; or a patch partly under another
UNLIKE_ITS_CARD = 160
LONG_SHOT = 60  # on top, for a near miss with no number at all
BEYOND_THE_END = 100

# A paint log has colours in place of numbers, and shows the grid as it was at every pass.
MIXED_COLOURS = 40
COLOUR_KEPT = 10
PASS_WITH_ROOM = 30

NEVER = 1_000_000

UNIT = 5
"""Every cost is a multiple of this."""

RIVALRY = 25
"""A reading that costs at most this much more than the cheapest is just as believable."""
