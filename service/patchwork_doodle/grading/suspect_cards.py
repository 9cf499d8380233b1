"""When most of a class agrees against the list of cards, the list is the likelier fault.

The sheets vote, turn by turn and as they were written, on the shape that was drawn. Then the list
is mended one slip at a time, each time by the edit that agrees best with the votes.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from patchwork_doodle.grading.notices import Notice, listed
from patchwork_doodle.grading.results import Result
from patchwork_doodle.grading.submissions import Moves, Quilt
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.circles import CIRCLE_SIZES, DIE_FACES, Circle
from patchwork_doodle.rules.cuts import MAX_CUTS
from patchwork_doodle.rules.deals import ROLLS_PER_ROUND, Deal, cards_of
from patchwork_doodle.rules.grid import components
from patchwork_doodle.rules.options import ROUND_COUNT, TURN_COUNT, TURNS_PER_ROUND, Rules
from patchwork_doodle.rules.patches import DECK, Patch
from patchwork_doodle.rules.placements import can_draw, fits
from patchwork_doodle.rules.schedule import Offer, lay_out
from patchwork_doodle.rules.shapes import Shape, free_shape, shape_text, trim
from patchwork_doodle.search.stopping import stop_if_unwanted

FEWEST_WITNESSES = 3
MAX_EDITS = 3  # a list that needs more is another game's


class _List(NamedTuple):
    """A deal as the teacher gives it. At the table, one whole circle follows another."""

    cards: tuple[Patch, ...]
    rolls: tuple[int, ...] = ()
    circle_size: int = 0

    def deal(self) -> Deal:
        if not (size := self.circle_size):
            return Deal(self.cards[:TURN_COUNT])
        rolls = pairwise(accumulate(ROLLS_PER_ROUND, initial=0))
        circles = (
            Circle(self.cards[index * size : (index + 1) * size], self.rolls[first:end])
            for index, (first, end) in enumerate(rolls)
        )
        return Deal(circles=tuple(circle for circle in circles if circle.cards))

    def offers(self) -> tuple[Offer, ...]:
        return lay_out(self.deal(), "table" if self.circle_size else "classroom").offers


class _Edit(NamedTuple):
    code: str
    result: _List
    place: int
    """From 0, in the cards or the rolls. For a swap, the first of the two."""
    facts: Mapping[str, object]


class _Votes:
    """What the class drew in each turn. Turns count from 0."""

    def __init__(self, sheets: Sequence[Quilt], offers: Sequence[Offer], rules: Rules) -> None:
        self.sheets = sheets
        self.counts = [
            Counter(free_shape(trim(board)) for board in boards if board)
            for boards in zip(*(sheet.drawn for sheet in sheets), strict=True)
        ]
        self.commonest = {
            turn: shape
            for turn, counts in enumerate(self.counts)
            for shape, _ in counts.most_common(1)
            if len(components(shape)) == 1
        }
        self.agreed = {
            turn: shape
            for turn, shape in self.commonest.items()
            if self._is_most(turn, shape)
            if turn >= len(offers) or not self._may_be_choice(turn, shape, offers[turn], rules)
        }

    def against(self, offers: Sequence[Offer]) -> list[int]:
        """The turns in which the class agrees on a shape that was not offered."""
        return [turn for turn, shape in self.agreed.items() if shape not in _shapes(offers, turn)]

    def misfit(self, offers: Sequence[Offer]) -> tuple[int, int]:
        explained = (
            counts[shape]
            for turn, counts in enumerate(self.counts)
            for shape in _shapes(offers, turn)
        )
        return len(self.against(offers)), -sum(explained)

    def had_room(self, turn: int, card: Patch) -> bool:
        roomy = sum(fits(sheet.grid_after(turn), card.shape) for sheet in self.sheets)
        return 2 * roomy > len(self.sheets)

    def _is_most(self, turn: int, shape: Shape) -> bool:
        count, cast = self.counts[turn][shape], self.counts[turn].total()
        return count >= FEWEST_WITNESSES and 2 * count > cast and 3 * count >= len(self.sheets)

    def _may_be_choice(self, turn: int, shape: Shape, offer: Offer, rules: Rules) -> bool:
        """An action may explain the shape, unless nearly all took it and had no need to."""
        if shape in _shapes([offer], 0):
            return False
        cards = offer.patches + (offer.neighbours if "neighbour" in rules.actions else ())
        cut_counts = range(MAX_CUTS + 1 if "cut" in rules.actions else 1)
        if not any(can_draw(shape, card, cuts, rules.cut) for card in cards for cuts in cut_counts):
            return False
        is_nearly_all = 5 * self.counts[turn][shape] >= 4 * len(self.sheets)
        return not (is_nearly_all and self.had_room(turn, offer.patches[0]))


def suspect_cards(deal: Deal, rules: Rules, results: Sequence[Result]) -> list[Notice]:
    """`results` are of the pupils who played this deal. Each notice has the whole correction."""
    sheets = [sheet for result in results if (sheet := _by_card(result))]
    if len(sheets) < FEWEST_WITNESSES:
        return list(_suspect_rounds(results))
    if bool(deal.circles) != (rules.mode == "table"):
        return []
    given = current = _as_list(deal)
    votes = _Votes(sheets, given.offers(), rules)
    edits: list[_Edit] = []
    while votes.against(current.offers()):
        if len(edits) == MAX_EDITS or (edit := _best_edit(current, votes)) is None:
            return [_another_game(given, votes)]
        edits.append(edit)
        current = edit.result
    if edits and lay_out(current.deal(), rules.mode).violations:
        return [_another_game(given, votes)]
    befores = [given, *(edit.result for edit in edits)]
    steps = list(zip(edits, befores, strict=False))
    for index, (edit, before) in enumerate(steps):
        if _is_a_pass(edit, before, votes):
            steps, current = steps[:index], before
            break
    return [_notice(edit, before, votes, current) for edit, before in steps]


def _is_a_pass(edit: _Edit, before: _List, votes: _Votes) -> bool:
    """A class that has no room for a card, and goes on counting patches, seems to skip it."""
    if edit.code != "card_extra" or before.circle_size:
        return False
    card = before.cards[edit.place]
    return card not in edit.result.cards and not votes.had_room(edit.place, card)


def _by_card(result: Result) -> Quilt | None:
    """The sheet as written, with a team's turns in the order of its seats."""
    work, sheet = result.submission.work, result.finding.written or result.finding.sheet
    if sheet is None or not any(sheet.drawn):
        return None
    if not isinstance(work, Moves) or not any(turn.player for turn in work.turns):
        return sheet
    drawn = list(sheet.drawn)
    for index, turn in enumerate(work.turns):
        if turn.player:
            drawn[index - index % TURNS_PER_ROUND + turn.player - 1] = sheet.drawn[index]
    return Quilt(tuple(drawn), sheet.shaded, sheet.start)


def _as_list(deal: Deal) -> _List:
    cards = tuple(cards_of(deal))
    rolls = tuple(roll for circle in deal.circles for roll in circle.rolls)
    size = len(deal.circles[0].cards) if deal.circles else 0
    return _List(cards, rolls, size)


def _shapes(offers: Sequence[Offer], turn: int) -> set[Shape]:
    return {free_shape(card.shape) for offer in offers[turn : turn + 1] for card in offer.patches}


def _best_edit(current: _List, votes: _Votes) -> _Edit | None:
    """Of those that mend the first turn at fault. Among equals, the first that is tried."""
    stop_if_unwanted()
    given = current.offers()
    first, *_ = wrong = votes.against(given)
    # At the table, a card that is wrong in one circle may not be drawn until a later round.
    last = TURN_COUNT if current.circle_size else first
    unlisted = (
        s for at, s in votes.commonest.items() if at <= last and s not in _shapes(given, at)
    )
    shapes = dict.fromkeys([votes.agreed[first], *unlisted])
    wanted = [_card_for(shape, current.cards) for shape in shapes]
    edits = _table_edits(current, wanted) if current.circle_size else _edits(current, wanted)
    ranked: list[tuple[tuple[int, int], int, _Edit]] = []
    for edit in edits:
        offers = edit.result.offers()
        left = votes.against(offers)
        if left and (left[0] <= first or len(left) >= len(wrong)):
            continue
        ranked.append((votes.misfit(offers), len(ranked), edit))
    return min(ranked)[-1] if ranked else None


def _edits(current: _List, wanted: Sequence[Patch]) -> Iterator[_Edit]:
    """Every slip that could have been made in writing down the cards, undone."""
    cards = current.cards

    def spliced(code: str, at: int, dropped: int, *added: Patch) -> _Edit:
        facts = {
            "card": added[0].name if added else "",
            "listed": cards[at].name if dropped else "",
        }
        edited = current._replace(cards=(*cards[:at], *added, *cards[at + dropped :]))
        return _Edit(code, edited, at, facts)

    for at in range(len(cards)):
        yield from (spliced("card_suspect", at, 1, card) for card in wanted)
    for one, other in combinations(range(len(cards)), 2):
        swapped = list(cards)
        swapped[one], swapped[other] = cards[other], cards[one]
        facts = {"listed": cards[one].name, "card": cards[other].name, "other": other + 1}
        yield _Edit("cards_swapped", current._replace(cards=tuple(swapped)), one, facts)
    for at in reversed(range(len(cards))):  # of a card written twice, the second goes
        yield spliced("card_extra", at, 1)
    for at in reversed(range(len(cards) + 1)):
        yield from (spliced("card_missing", at, 0, card) for card in wanted)


def _table_edits(current: _List, wanted: Sequence[Patch]) -> Iterator[_Edit]:
    rolls = current.rolls

    def rolled(variant: str, at: int, dropped: int, *added: int) -> _Edit:
        facts = {"variant": variant, "roll": added[0] if added else rolls[at]}
        edited = current._replace(rolls=(*rolls[:at], *added, *rolls[at + dropped :]))
        return _Edit("roll_suspect", edited, at, facts)

    for at in range(len(rolls)):
        yield from (rolled("other", at, 1, face) for face in DIE_FACES if face != rolls[at])
    for edit in _edits(current, wanted):
        # One card too many makes circles of 6 look like circles of 8.
        count = len(edit.result.cards)
        size = next((n for n in CIRCLE_SIZES if n * ROUND_COUNT == count), current.circle_size)
        yield edit._replace(result=edit.result._replace(circle_size=size))
    for at, card in enumerate(current.cards):  # a card left over is listed again in each circle
        cards = tuple(wanted[0] if each == card else each for each in current.cards)
        facts = {"card": wanted[0].name, "listed": card.name}
        yield _Edit("card_suspect", current._replace(cards=cards), at, facts)
    for at in reversed(range(len(rolls))):
        yield rolled("extra", at, 1)
    for at in reversed(range(len(rolls) + 1)):
        yield from (rolled("missing", at, 0, face) for face in DIE_FACES)


def _card_for(shape: Shape, cards: Sequence[Patch]) -> Patch:
    """Two printed cards have one shape, and the likelier is the one not yet listed."""
    printed = [card for card in DECK if free_shape(card.shape) == shape]
    return min(printed, key=cards.__contains__) if printed else Patch.parse(shape_text(shape))


def _notice(edit: _Edit, before: _List, votes: _Votes, corrected: _List) -> Notice:
    still_wrong = votes.against(edit.result.offers())
    turns = [turn for turn in votes.against(before.offers()) if turn not in still_wrong]
    first = turns[0]
    evidence = {
        "turn": first + 1,
        "count": votes.counts[first][votes.agreed[first]],
        "drawers": votes.counts[first].total(),
        "card": _card_for(votes.agreed[first], before.cards).name,
    }
    size = before.circle_size and edit.result.circle_size
    where = Phrase(
        "notices.suspect.in_circle" if size else "notices.suspect.in_list",
        {
            "place": edit.place % (size or TURN_COUNT + 1) + 1,
            "round": edit.place // (size or 1) + 1,
        },
    )
    name = edit.code
    if edit.code == "roll_suspect":
        name = f"roll_{edit.facts['variant']}"
    elif edit.code == "card_extra" and before.cards[edit.place] in edit.result.cards and not size:
        name = "card_doubled"
    facts = {**edit.facts, "where": where, "number": edit.place + 1}
    message = Phrase(
        "notices.suspect.message",
        {
            "evidence": Phrase("notices.suspect.evidence", evidence),
            "guess": Phrase(f"notices.suspect.{name}", facts),
        },
    )
    numbers = tuple(turn + 1 for turn in turns)
    return Notice(edit.code, message, turns=numbers, correction=corrected.deal())


def _another_game(given: _List, votes: _Votes) -> Notice:
    turns = tuple(turn + 1 for turn in votes.against(given.offers()))
    facts: dict[str, object] = {"turns": listed(turns), "count": len(turns)}
    if given.circle_size:
        return Notice("card_suspect", Phrase("notices.suspect.many", facts), turns=turns)
    cards = list(given.cards[:TURN_COUNT])
    for turn in (number - 1 for number in turns):
        if turn <= len(cards):
            cards[turn : turn + 1] = [_card_for(votes.agreed[turn], cards)]
    fitting = [_card_for(votes.agreed[number - 1], ()).name for number in turns]
    message = Phrase("notices.suspect.many_known", facts | {"cards": " ".join(fitting)})
    return Notice("card_suspect", message, turns=turns, correction=Deal(tuple(cards)))


def _suspect_rounds(results: Sequence[Result]) -> Iterator[Notice]:
    """Grids with no numbers show only which round the cards cannot build."""
    failed = Counter(
        fault.facts["round"]
        for result in results
        for fault in result.finding.violations
        if (fault.code, fault.variant) == ("not_buildable", "round")
    )
    checked = sum(result.finding.sound_grids is not None for result in results)
    for number in range(1, ROUND_COUNT + 1):
        if failed[number] >= FEWEST_WITNESSES and 2 * failed[number] > checked:
            facts = {"round": number, "count": failed[number], "checked": checked}
            turns = range((number - 1) * TURNS_PER_ROUND + 1, number * TURNS_PER_ROUND + 1)
            yield Notice("card_suspect", Phrase("notices.suspect.round", facts), turns=tuple(turns))
