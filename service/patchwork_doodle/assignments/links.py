"""An assignment: all that a teacher chooses, as a short code for a link or an LMS to carry."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from urllib.parse import unquote_plus

from patchwork_doodle.assignments.codes import Reader, Writer
from patchwork_doodle.grading.rubric import Band, Rubric, Weights
from patchwork_doodle.grading.submissions import Exercise
from patchwork_doodle.rules.chance import pick
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.options import BASE_RULES, Action, CutRule, Mode, Rules, Scoring
from patchwork_doodle.rules.patches import START_DECK, Patch

MAX_TEXT_LENGTH = 60  # a text in a code has at most 255 bytes, and a letter may take 4
MAX_BANDS = 12

# A pasted link may be in brackets, have HTML's `&amp;`, or be wrapped in a mail filter's link.
_IN_A_LINK = re.compile(r"(?:[?&]|&amp;)a=([^&#<>)\]]*)")
_NAMED_LOT = re.compile(r"#lot=([0-9]{1,6})$")

# A code holds indexes into these lists, so they are copies that stay fixed if the rules gain more.
_TAG = "A1"
_MODES: tuple[Mode, ...] = ("classroom", "team", "table")
_SCORINGS: tuple[Scoring, ...] = ("square", "rectangle", "largest_rectangle")
_ACTIONS: tuple[Action, ...] = ("shade", "cut", "neighbour", "repeat")
_CUT_RULES: tuple[CutRule, ...] = ("full", "partial")
_CIRCLE_SIZES = (6, 8)
_EDITIONS = (1, 2, 3, 4)
_LATEST_EDITION = 2
_USUAL_WEIGHTS = Weights(50, 30, 20)
_PERCENT = range(101)
_BAND_COUNTS = range(MAX_BANDS + 1)
_OWN_DEALS = 1_000_000

_deal_from_seed = lru_cache(maxsize=256)(Deal.from_seed)  # a class asks for it at every move


@dataclass(frozen=True, slots=True, kw_only=True)
class Assignment:
    """What a link holds: how the play page deals and plays a game, and how it is graded.

    Unlike an `Exercise` it has no cards, only a seed that may deal each player different ones. Its
    code is neither secret nor signed, so a link still works after the service's keys change.
    """

    seed: str
    rules: Rules = BASE_RULES
    own_deals: bool = False
    circle_size: int = 6
    start_patches: bool = False
    rubric: Rubric = Rubric()  # noqa: RUF009
    hints: bool = False
    own_sums: bool = False
    edition: int = field(default=_LATEST_EDITION, compare=False)
    """A number in the code that has no effect on the game. It is kept because browsers save a game
    under its assignment's code, so a code that is read must be written back the same."""

    @property
    def lots(self) -> range:
        """A lot is the number that picks one player's own deal and start patch."""
        return range(_OWN_DEALS if self.own_deals else len(START_DECK) if self.start_patches else 1)

    def lot_of(self, player: str) -> int:
        """The same name always gets the same lot. One such as `ada#lot=7` gets the lot it names."""
        if named := _NAMED_LOT.search(player):
            return int(named[1]) % len(self.lots)
        return pick(f"{self.seed}/{player}", "lots", 0, len(self.lots))

    def deal(self, lot: int) -> Deal:
        seed = f"{self.seed}/{lot}" if self.own_deals else self.seed
        return _deal_from_seed(seed, mode=self.rules.mode, circle_size=self.circle_size)

    def exercise(self, lot: int) -> Exercise:
        return Exercise(
            self.rules,
            self.deal(lot),
            self.rubric,
            self.start_patches,
            own_sums=self.own_sums,
        )

    def start_patch(self, lot: int) -> Patch | None:
        return START_DECK[lot % len(START_DECK)] if self.start_patches else None


BASE_ASSIGNMENT = Assignment(seed="base", own_deals=True)


def encode_assignment(assignment: Assignment) -> str:
    """The assignment's code, which has only capital letters and digits."""
    writer = Writer()
    write_game(writer, assignment)
    bands = assignment.rubric.bands
    if writer.put_flag(bands != Rubric().bands):
        writer.put(len(bands), _BAND_COUNTS)
        for band in bands:
            writer.put_text(str(band.name))
            writer.put(band.minimum, _PERCENT)
    return writer.code(_TAG)


def decode_assignment(text: str) -> Assignment:
    """Read a code, or a whole link that carries one. Raises `CodeError`."""
    link = _IN_A_LINK.search(unquote_plus(text))
    reader = Reader(link[1] if link else text, (_TAG,), "assignment")
    assignment = read_game(reader)
    if reader.take_flag():
        count = reader.take(_BAND_COUNTS)
        bands = tuple(Band(reader.take_text(), reader.take(_PERCENT)) for _ in range(count))
        assignment = replace(assignment, rubric=replace(assignment.rubric, bands=bands))
    reader.finish()
    return assignment


def same_game(one: Assignment, other: Assignment) -> bool:
    """Whether the two differ in nothing but how they are graded, which may change after play."""
    return game_of(one) == game_of(other)


def game_of(assignment: Assignment) -> str:
    """A text that two assignments share if they differ only in their weights and bands."""
    return encode_assignment(replace(assignment, rubric=Rubric(), edition=_LATEST_EDITION))


def write_game(writer: Writer, assignment: Assignment) -> None:
    """Writes the part that links and hand-in codes share: everything but the bands."""
    rules = assignment.rules
    writer.put(assignment.edition, _EDITIONS)
    writer.put(rules.mode, _MODES)
    writer.put(rules.scoring, _SCORINGS)
    for action in _ACTIONS:
        writer.put_flag(action in rules.actions)
    writer.put(rules.cut, _CUT_RULES)
    writer.put(assignment.circle_size, _CIRCLE_SIZES)
    writer.put_flag(assignment.own_deals)
    writer.put_flag(assignment.start_patches)
    writer.put_flag(assignment.hints)
    writer.put_flag(assignment.own_sums)
    writer.put_text(assignment.seed)
    if writer.put_flag(assignment.rubric.weights != _USUAL_WEIGHTS):
        for weight in assignment.rubric.weights:
            writer.put(weight, _PERCENT)


def read_game(reader: Reader) -> Assignment:
    if (edition := reader.take(_EDITIONS)) > _LATEST_EDITION:
        raise reader.error("newer")
    return Assignment(
        edition=edition,
        rules=Rules(
            mode=reader.take(_MODES),
            scoring=reader.take(_SCORINGS),
            actions=tuple(action for action in _ACTIONS if reader.take_flag()),
            cut=reader.take(_CUT_RULES),
        ),
        circle_size=reader.take(_CIRCLE_SIZES),
        own_deals=reader.take_flag(),
        start_patches=reader.take_flag(),
        hints=reader.take_flag(),
        own_sums=reader.take_flag(),
        seed=reader.take_text(),
        rubric=Rubric(_read_weights(reader)),
    )


def _read_weights(reader: Reader) -> Weights:
    if not reader.take_flag():
        return _USUAL_WEIGHTS
    return Weights(*(reader.take(_PERCENT) for _ in _USUAL_WEIGHTS))
