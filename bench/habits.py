"""How simulated children tell their patches apart, and sheets that are no game at all.

To add a habit, add a row to `HABITS`: `bench.laws` then measures it.
"""

from collections.abc import Callable
from string import ascii_lowercase
from typing import NamedTuple

from bench import children
from patchwork_doodle.rules.game import cards_for
from patchwork_doodle.rules.grid import FULL, board_of, cells_of, grow

PENCILS = ("rosso", "blu", "giallo", "verde", "viola", "arancione")


def _sheet(labels):
    return [[labels.get((row, column), 0) for column in range(9)] for row in range(9)]


def _pieces(paper):
    """What was coloured in one go, in order: the start patch, patches and shaded cells."""
    pieces = [cells_of(paper.start)]
    for turn in paper.turns:
        pieces += [turn.cells, *([cell] for cell in turn.shade)]
    return [cells for cells in pieces if cells]


# Written labels. The start patch has an S, and a shaded cell a star.


def writes(label_of):
    """The habit of writing `label_of(paper, turn number)` in every cell of a patch."""

    def label(paper, chance):
        labels = dict.fromkeys(cells_of(paper.start), "S")
        for number, turn in enumerate(paper.turns, 1):
            written = label_of(paper, number)
            labels = dict.fromkeys(turn.cells, written) | labels
            labels = dict.fromkeys(turn.shade, f"{written}*") | labels
        return _sheet(labels)

    return label


def _patch_count(paper, number):
    return max(1, sum(turn <= number for turn in paper.drawn))


def _size(paper, number):
    return len(paper.turns[number - 1].cells) or 1


def _card_number(paper, number):
    """Where the turn offers several cards, she copies the number of the nearest in size."""
    turn = paper.turns[number - 1]
    cards = cards_for(paper.game_before(number), turn)
    card = min(cards, key=lambda card: abs(card.size - len(turn.cells)))
    return int(card.name.removeprefix("P"))


# Colours. The start patch and a shaded cell are coloured like any patch.


def six_pencils(paper, chance):
    """Takes a colour that the patch's neighbours lack, or else the one that touches it least."""
    boards, labels = dict.fromkeys(PENCILS, 0), {}
    for cells in _pieces(paper):
        beside = grow(board_of(cells))
        pencils = chance.sample(PENCILS, len(PENCILS))
        pencil = min(pencils, key=lambda pencil: (boards[pencil] & beside).bit_count())
        boards[pencil] |= board_of(cells)
        labels = dict.fromkeys(cells, pencil) | labels
    return _sheet(labels)


def random_pencils(paper, chance):
    labels = {}
    for cells in _pieces(paper):
        labels = dict.fromkeys(cells, chance.choice(PENCILS)) | labels
    return _sheet(labels)


def one_number_in_colour(paper, chance):
    """Colours each patch, and writes its turn in one of its cells."""
    sheet = six_pencils(paper, chance)
    for number in paper.drawn:
        row, column = chance.choice(paper.turns[number - 1].cells)
        sheet[row][column] = number
    return sheet


class Habit(NamedTuple):
    label: Callable  # from a paper and a source of chance to the rows of a sheet
    shares_labels: bool = False  # whether touching patches often have the same label


def _roman(number):
    tens, units = divmod(number, 10)
    return "X" * tens + ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"][units] + "°"


def numbers_then_colours(paper, chance):
    """Tires of numbering at some turn, and only colours from then on."""
    last, numbered, coloured = chance.randint(3, 14), paper.sheet(), six_pencils(paper, chance)
    for row, column in cells_of(paper.grid_after(last)):
        coloured[row][column] = numbered[row][column]
    return coloured


def four_pencils_in_turn(paper, chance):
    pieces = enumerate(_pieces(paper))
    return _sheet({cell: PENCILS[index % 4] for index, cells in pieces for cell in cells})


HABITS = {
    "turn numbers": Habit(writes(lambda paper, number: number)),
    "counts patches": Habit(writes(_patch_count)),
    "no tens": Habit(writes(lambda paper, number: number % 10 or 10)),
    "the card's number": Habit(writes(_card_number)),
    "letters": Habit(writes(lambda paper, number: ascii_lowercase[number - 1])),
    "one number, the rest x": Habit(children.one_number),
    "one number, the rest coloured": Habit(one_number_in_colour),
    "six pencils": Habit(six_pencils),
    "pencils at random": Habit(random_pencils, shares_labels=True),
    "1 to 6 in each round": Habit(writes(lambda paper, n: (n - 1) % 6 + 1), shares_labels=True),
    "the round": Habit(writes(lambda paper, n: (n - 1) // 6 + 1), shares_labels=True),
    "the patch's size": Habit(writes(_size), shares_labels=True),
    # The reader was not written or tuned with the habits below in view.
    "counts down from 18": Habit(writes(lambda paper, number: 19 - number)),
    "counts in twos": Habit(writes(lambda paper, number: 2 * number)),
    "round and turn, as 23": Habit(writes(lambda paper, n: (n + 5) // 6 * 10 + (n - 1) % 6 + 1)),
    "Roman numerals": Habit(writes(lambda paper, number: _roman(number))),
    "numbers, then colours": Habit(numbers_then_colours),
    "four pencils in turn": Habit(four_pencils_in_turn, shares_labels=True),
}


# Sheets that are no game. Each is made from some labels, and fills most or all of the grid.


def _filled(chance, label_of):
    height, width = chance.choice([(9, 9), (9, 8), (8, 8)])
    cells = [(row, column) for row in range(height) for column in range(width)]
    return _sheet({cell: label_of(*cell) for cell in cells})


def blots(chance, labels):
    """Patches of any shape, grown at random to about the size of a card."""
    white, found = FULL, {}
    for count in range(chance.randint(12, 18)):
        blot = board_of([chance.choice(cells_of(white))]) if white else 0
        for _ in range(chance.randint(2, 7)):
            if edge := cells_of(grow(blot) & white & ~blot):
                blot |= board_of([chance.choice(edge)])
        white &= ~blot
        found |= dict.fromkeys(cells_of(blot), labels[count % len(labels)])
    return _sheet(found)


def stripes(chance, labels):
    width, axis = chance.randint(1, 3), chance.randrange(2)
    return _filled(chance, lambda *cell: labels[cell[axis] // width % len(labels)])


def confetti(chance, labels):
    return _filled(chance, lambda *cell: chance.choice(labels))


def one_colour(chance, labels):
    return _filled(chance, lambda *cell: labels[0])


NON_GAMES = {"blots": blots, "stripes": stripes, "confetti": confetti, "one colour": one_colour}
