"""Comparing readings with the truth."""

from collections import Counter

from patchwork_doodle.grading.classes import grade_submission
from patchwork_doodle.grading.submissions import Submission
from patchwork_doodle.photos.doubts import doubts_against
from patchwork_doodle.rules.grid import board_of


def patches_of(sheet):
    return {board for _, board in sheet.labels}


def doubted_cells(reading):
    return board_of(cell for doubt in reading.doubts for cell in doubt.cells)


def sums_of(claimed):
    return [*claimed.round_scores, claimed.empty_cells, claimed.total]


class Tally:
    """Counts of sheets."""

    def __init__(self):
        self.counts = Counter()
        self.silent = []
        """The names of the sheets that were graded wrongly, with no question."""

    def add(self, name, read, truth, exercise):
        """`read` and `truth` are submissions. `read` is None if the photo must be taken again."""
        true = grade_submission(exercise, truth)
        is_faultless = not doubts_against(truth, exercise)
        self.counts.update(sheets=1, faultless=is_faultless, retakes=not read)
        if not read:
            return
        got = grade_submission(exercise, Submission("", read.work, read.claimed))
        is_whole = patches_of(read.work) == patches_of(truth.work)
        has_other_scores = any(
            None not in scores and scores[0] != scores[1]
            for scores in zip(got.round_scores, true.round_scores, strict=True)
        )
        has_other_result = has_other_scores or got.finding.verdict != true.finding.verdict
        is_misread = read.work.grid != truth.work.grid or read.claimed != truth.claimed
        is_graded = got.grade is not None and not read.doubts
        if is_graded and (is_misread or (has_other_result and not is_whole)):
            self.silent.append(name)
        self.counts.update(
            whole=is_whole,
            unasked=is_faultless and is_graded,
            grid_unasked=is_faultless and got.grade is not None and not doubted_cells(read),
            open_round=is_faultless and is_graded and None in got.round_scores,
            hidden=is_graded and is_whole and has_other_result,
        )

    def figures(self):
        counts = self.counts
        sheets, faultless = counts["sheets"], counts["faultless"]
        return {
            "faultless, and graded with no question": share(counts["unasked"], faultless),
            "the same, questions on sums aside": share(counts["grid_unasked"], faultless),
            "misread, and graded wrongly with no question": share(len(self.silent), sheets),
            "read rightly, but the patches fit another game": share(counts["hidden"], sheets),
            "every patch right": share(counts["whole"], sheets),
            "graded, with a round's score left open": share(counts["open_round"], faultless),
            "to take again": share(counts["retakes"], sheets),
        }


def print_tallies(tallies):
    columns = [tally.figures() for tally in tallies.values()]
    print("| |", " | ".join(tallies), "|\n|---|" + "--:|" * len(tallies))
    for name in columns[0]:
        print(f"| {name} |", " | ".join(column[name] for column in columns), "|")
    for title, tally in tallies.items():
        if tally.silent:
            print(f"Silently wrong ({title}):", ", ".join(sorted(tally.silent)))


def share(count, among):
    return f"{count}/{among} ({count / among:.0%})" if among else "-"
