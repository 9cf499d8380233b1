"""Each reason is checked cell by cell, without the bitboards that found it."""

from dataclasses import replace
from itertools import product

import pytest

from patchwork_doodle import Deal, Game, Rules, Turn, list_placements, score_round
from patchwork_doodle.locales import LANGUAGES, catalogue
from patchwork_doodle.rules.records import replay
from patchwork_doodle.search.hints import Hint, hint
from patchwork_doodle.search.hints.reasons import find_reason, which_neighbour
from tests.search.hints.games import (
    grid,
    mixed_record,
    position,
    prefixes,
    remembered_hint,
    seat_card,
)

CELLS = set(product(range(9), repeat=2))


def blocks(height, width):
    corners = product(range(10 - height), range(10 - width))
    return [set(product(range(r, r + height), range(c, c + width))) for r, c in corners]


def cells_in(area):
    row, column, height, width = area
    return set(product(range(row, row + height), range(column, column + width)))


def around(cells):
    return {(r + dr, c + dc) for r, c in cells for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))}


def gaps(white):
    found, white = [], set(white)
    while white:
        gap = {white.pop()}
        while more := around(gap) & white:
            gap, white = gap | more, white - more
        found.append(gap)
    return found


class Claims:
    """Each method is what the sentence of that name says about a turn."""

    def __init__(self, game, turn):
        self.game, self.turn, self.next = game, turn, game.play(turn)
        self.before, self.after = set(game.grid.cells), set(self.next.grid.cells)
        self.added = self.after - self.before

    def square(self, side, points, area):
        return self.rectangle(side, side, points, area)

    def rectangle(self, height, width, points, area):
        block = cells_in(area)
        is_new = block in blocks(height, width) and block <= self.after and block & self.added
        return is_new and score_round(self.next.grid, self.game.rules.scoring).score == points

    def corner(self):
        return not self.before and self.added & set(product((0, 8), repeat=2))

    def nearly(self, side, count, area):
        at = cells_in(area)
        return at in self._goals(side) and len(at - self.after) == count and at & self.added

    def fills_gap(self):
        return self.added in gaps(CELLS - self.before)

    def towards(self, side, count, area):
        return cells_in(area) in self._goals(side) and len(cells_in(area) & self.added) == count

    def aside(self, side, area):
        return cells_in(area) in self._goals(side) and not cells_in(area) & self.added

    def snug(self):
        return around(self.added) & self.before and self._makes_no_hole()

    def edge(self):
        return around(self.added) - CELLS and self._makes_no_hole()

    def fewer_white(self, count):
        return len(self.added) == count

    def no_room(self, count):
        is_stuck = not self._options() and not self._neighbour_fits()
        return not self.added and is_stuck and len(self._cards()) == count

    def keep_neighbour(self):
        return not self.added and not self._options() and self._neighbour_fits()

    def keep_room(self):
        return not self.added and self._options() and not self.next.finished

    def nothing_to_gain(self):
        totals = [self.game.play(Turn(at.cells)).total for at in self._options()]
        return not self.added and max(totals) <= self.next.total

    def _goals(self, side):
        """The squares of a size that the grid does not have yet, while there are turns to go."""
        squares = blocks(side, side)
        return [] if self.next.finished or any(at <= self.after for at in squares) else squares

    def _makes_no_hole(self):
        return len(gaps(CELLS - self.after)) <= len(gaps(CELLS - self.before))

    def _cards(self):
        is_team = self.game.rules.mode == "team"
        return [seat_card(self.game, self.turn)] if is_team else self.game.offer.patches

    def _neighbour_fits(self):
        cards = self.game.offer.neighbours if self.game.uses_left("neighbour") else ()
        return any(list_placements(self.game.grid, card) for card in cards)

    def _options(self):
        return [at for card in self._cards() for at in list_placements(self.game.grid, card)]


def is_true(game, found):
    name = found.reason.key.removeprefix("hints.why.")
    return bool(getattr(Claims(game, found.turn), name)(**found.reason.facts))


@pytest.mark.parametrize("number", range(18))
def test_under_any_rules_a_hint_is_legal_and_its_reason_true(number):
    for record in prefixes(mixed_record(number, careless_share=number % 2 * 0.7)):
        game = replay(record).game
        found = remembered_hint(game)
        assert is_true(game, found), (game, found)
        assert all(found.explain(language).endswith(".") for language in LANGUAGES)


WALLED_IN = grid(*["#########", "#.##.##.#", "#########"] * 3)
LINE = ((0, 0), (0, 1), (0, 2), (0, 3))
EXAMPLES = {
    "square": (position(grid("##"), 2, "P11"), ((1, 0), (1, 1))),
    "rectangle": (position(grid("", "####"), 2, "P14", scoring="rectangle"), LINE),
    "corner": (position(grid(), 1, "P14"), LINE),
    "nearly": (position(grid("", "###", "##"), 3, "P14"), LINE),
    "fills_gap": (position(grid("....#", "####", "", "", *["####"] * 4), 9, "P14"), LINE),
    "towards": (position(grid("....", *["####"] * 4), 5, "P11"), ((0, 0), (0, 1))),
    "aside": (position(grid(*["####"] * 4), 5, "P11"), ((8, 7), (8, 8))),
    "snug": (position(grid(*["#" * 6] * 6), 17, "P11"), ((6, 0), (6, 1))),
    "edge": (position(grid(*["#" * 6] * 6), 17, "P11"), ((8, 7), (8, 8))),
    "fewer_white": (position(grid(*["####"] * 4), 18, "P11"), ((8, 7), (8, 8))),
    "no_room": (position(WALLED_IN, 9, "P11"), ()),
    "keep_room": (position(grid("#"), 9, "P11"), ()),
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_reason_is_given_where_it_is_the_most_telling(name):
    game, cells = EXAMPLES[name]
    found = Hint(Turn(cells), find_reason(game, Turn(cells)))
    assert found.reason.key == f"hints.why.{name}"
    assert is_true(game, found)
    assert found.explain("en") != found.explain("it")


def test_the_last_patch_is_passed_if_it_would_spoil_the_score():
    rows = ["#####"] * 5 + ["........#", "#########", "#########"]
    game = position(grid(*rows), 18, "#########", scoring="largest_rectangle")
    found = hint(game)
    assert found.reason.key == "hints.why.nothing_to_gain"
    assert is_true(game, found)


def at_the_table(*rows):
    """The pawn's card is a line of four, between a domino and a line of three."""
    deal = Deal.from_circles([(["##", "####", "###", "P20", "P21", "P22"], [2])])
    game = Game.begin(deal, Rules(mode="table", actions=("neighbour",)))
    return replace(game, grid=position(grid(*rows), 1, "P11").grid)


def test_a_pass_does_not_deny_that_a_neighbour_fits():
    game = at_the_table("..#######", *["#########"] * 8)
    found = Hint(Turn(), find_reason(game, Turn()))
    assert found.reason.key == "hints.why.keep_neighbour"
    assert is_true(game, found)


@pytest.mark.parametrize(("size", "side"), [(2, "before"), (3, "after")])
def test_a_hint_says_which_neighbour(size, side):
    words = which_neighbour(at_the_table(), Turn(LINE[:size], ("neighbour",))).say("en")
    assert words == f"Take the neighbour just {side} the pawn: the card with {size} cells."


def test_every_reason_has_an_example():
    names = {key.removeprefix("why.") for key in catalogue("hints", "en") if key.startswith("why.")}
    assert names == {*EXAMPLES, "nothing_to_gain", "keep_neighbour"}


def test_a_hint_says_what_to_do_and_then_why():
    game, cells = EXAMPLES["square"]
    found = Hint(Turn(cells, ("cut", "cut"), ((2, 0),), 3), find_reason(game, Turn(cells)))
    assert found.explain() == (
        "Player 3 goes next. Cut the patch twice and draw just this piece. "
        "Shade the cell in row 3, column 1. This finishes your 2×2 square, worth 4 points."
    )
