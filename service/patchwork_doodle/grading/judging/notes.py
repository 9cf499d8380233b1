"""Notes on the slips of a child who numbers her patches by turn. Not numbering is no slip."""

from collections.abc import Iterator

from patchwork_doodle.grading.reading.evidence import is_number
from patchwork_doodle.grading.reading.readings import Reading
from patchwork_doodle.grading.reading.turn_shapes import TurnShapes
from patchwork_doodle.grading.results import Note
from patchwork_doodle.grading.submissions import Sheet
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.grid import Bitboard, cells_of


def notes_on(written: Sheet, reading: Reading, turn_shapes: TurnShapes) -> tuple[Note, ...]:
    evidence = reading.evidence
    if evidence.kind not in ("turns", "order") or (
        turn_shapes.is_team and evidence.kind == "turns"
    ):
        return ()
    return tuple(_slips(written, reading))


def _slips(written: Sheet, reading: Reading) -> Iterator[Note]:
    patches = dict(enumerate(reading.quilt.drawn, start=1))
    numbers = {}
    for turn, patch in patches.items():
        found = [(label, cells & patch) for label, cells in written.labels if is_number(label)]
        found = [(label, cells) for label, cells in found if cells]
        if len(found) > 1:
            miswritten = sum(cells for label, cells in found if int(label) != turn)
            yield _note("wrong_number", "cell", turn, miswritten)
        elif found and int(found[0][0]) != turn:
            numbers[turn] = int(found[0][0])
    if len(numbers) > 1 and reading.evidence.kind == "order":
        # One note, however often the count slipped.
        yield _note(
            "numbering_shifted", "plain", min(numbers), sum(map(patches.__getitem__, numbers))
        )
        return
    for turn, number in sorted(numbers.items()):
        if numbers.get(number) != turn:
            yield _note("wrong_number", "patch", turn, patches[turn], number)
        elif turn < number:
            yield _note("numbers_swapped", "plain", turn, patches[turn] | patches[number], number)


def _note(code: str, variant: str, turn: int, cells: Bitboard, number: int = 0) -> Note:
    message = Phrase(f"reading.{code}.{variant}", {"turn": turn, "number": number})
    return Note(code, message, turn, cells_of(cells))
