import numpy as np
import pytest

from patchwork_doodle.photos.layout import PRINTED
from patchwork_doodle.photos.network import CLASSES, nats
from patchwork_doodle.photos.sums import SumReading, read_sums


@pytest.mark.parametrize(
    ("squares", "total"),
    [
        (". . .", SumReading(None)),
        ("4 3 .", SumReading(43)),
        (". 4 3", SumReading(43)),
        ("1 0 2", SumReading(102)),
        ("- 1 2", SumReading(-12)),
        (". . 0", SumReading(0)),
        (". 16 .", SumReading(16)),
        (". 2 S|5", SumReading(25)),
        (". 2 1|7", SumReading(21, nats(1), rivals=(27,))),
        (". ? 4", SumReading(None, 0)),
        ("4 - .", SumReading(None, 0)),
    ],
)
def test_the_total_is_read_from_whichever_squares_were_used(squares, total):
    seen = np.zeros((11, len(CLASSES) + 1), int)
    for row, names in zip(seen, [*"." * 8, *squares.split()], strict=True):
        for rank, name in enumerate(names.split("|")):
            row[CLASSES.index(name)] = nats(20 - rank)
    assert read_sums(seen, PRINTED) == [*[SumReading()] * 4, total]
