"""Comparing readings with the truth."""

from dataclasses import dataclass, field

from patchwork_doodle.grading.submissions import CLAIM_ITEMS
from patchwork_doodle.rules.grid import board_of


def wrong_cells(read, truth):
    """A bitboard of the cells in which two sheets differ."""
    read, truth = read.as_numbered(), truth.as_numbered()
    wrong = (read.start ^ truth.start) | (read.unnumbered ^ truth.unnumbered)
    for one, other in zip(read.drawn + read.shaded, truth.drawn + truth.shaded, strict=True):
        wrong |= one ^ other
    return wrong


def doubted_cells(reading):
    return board_of(cell for doubt in reading.doubts for cell in doubt.cells)


def sums_of(claimed):
    return [*claimed.round_scores, claimed.empty_cells, claimed.total]


@dataclass
class Tally:
    """Counts of sheets, except where a name says sums."""

    sheets: int = 0
    retakes: int = 0
    whole: int = 0
    silent: list = field(default_factory=list)
    """The names of those with a wrong cell that is in no doubt."""
    faultless: list = field(default_factory=list)
    """For each sheet with no mistake of the child's, how many cells are in doubt."""
    sums: int = 0
    right_sums: int = 0
    doubted_sums: int = 0
    silent_sums: int = 0

    def add(self, name, reading, sheet, truth, sums=(), is_faultless=True):
        """`reading` has the `claimed` and the `doubts` that go with the `sheet` as it was read."""
        wrong, doubted = wrong_cells(sheet, truth), doubted_cells(reading)
        self.sheets += 1
        self.whole += not wrong
        self.silent += [name] if wrong & ~doubted else []
        self.faultless += [doubted.bit_count()] if is_faultless else []
        asked = {doubt.item for doubt in reading.doubts}
        for item, read, true in zip(CLAIM_ITEMS, sums_of(reading.claimed), sums, strict=False):
            self.sums += 1
            self.right_sums += read == true
            self.doubted_sums += item in asked
            self.silent_sums += read != true and item not in asked

    def figures(self):
        faultless = self.faultless
        mean = f"{sum(faultless) / len(faultless):.1f}" if faultless else "-"
        return {
            "sheets read": self.sheets,
            "to take again": self.retakes,
            "every cell right": share(self.whole, self.sheets),
            "a wrong cell in no doubt": share(len(self.silent), self.sheets),
            "faultless, no question on the grid": share(faultless.count(0), len(faultless)),
            "doubted cells a faultless sheet": mean,
            "sums right": share(self.right_sums, self.sums),
            "sums in doubt": share(self.doubted_sums, self.sums),
            "sums misread, in no doubt": share(self.silent_sums, self.sums),
        }


def print_tallies(tallies):
    columns = [tally.figures() for tally in tallies.values()]
    print("| |", " | ".join(tallies), "|\n|---|" + "--:|" * len(tallies))
    for name in columns[0]:
        print(f"| {name} |", " | ".join(str(column[name]) for column in columns), "|")
    for title, tally in tallies.items():
        if tally.silent:
            print(f"Silently wrong ({title}):", ", ".join(map(str, sorted(tally.silent))))


def share(count, among):
    return f"{count}/{among} ({count / among:.1%})" if among else "-"
