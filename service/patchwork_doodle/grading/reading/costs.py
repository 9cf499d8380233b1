"""What each assumption adds to the cost of a reading. The cheapest reading is believed.

One slip of numbering costs less than a fault of drawing, so a child has the benefit of the doubt.
Two slips cost more, so that a fault is not explained away.
"""

# For each patch.
PART_OF_A_REGION = 3  # it shares a small region with another patch
ACTION = 2  # a cut, a neighbour or a shade
PASS_WITH_ROOM = 3
EARLY_PASS = 2  # added to that before the last round, when room is easy to see
FAULT = 10  # a cell too few or too many
MISPLACED_CELL = 11  # dearer, since moving one cell turns most shapes into many cards
WRONG_NUMBER = 13  # a right patch with another turn's number, which is rarer than a fault
PART_OR_OTHER_CARD = 13  # what an overlap leaves of its card, or exactly another card
UNLIKE_ITS_CARD = 16

# For the whole work.
SLIP_OF_THE_PEN = 8  # one cell has another patch's number, or two patches have each other's
ONLY_AN_ORDER = 9  # the numbers are in order, but are not those of the turns
MIXED_COLOURS = 9  # a paint log changes colour inside patches
NO_ORDER = 22  # the numbers, or the order of the taps, say nothing of the turns

RIVALRY = 2
"""A reading that costs at most this much more than the cheapest is just as believable."""

MOST_BY_SHAPES = 46
"""About four faults. With more, shapes alone cannot say which patch was meant for which card."""

MOST_BY_NUMBERS = 85
"""About seven faults, on a sheet numbered by turn. With more, it may be no game at all."""
