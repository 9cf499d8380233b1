"""Notices when the teacher's list of cards is probably wrong, and suggests a correction.

If most of a class drew something else, the list is the likelier fault. The sheets vote, turn by
turn, on the shape that was drawn: first as they were numbered, then as they were read, and last
as they read with one turn left open. The list is corrected one slip at a time, each time by the
edit that agrees best with the votes.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from patchwork_doodle.grading.notices import Notice, listed
from patchwork_doodle.grading.results import Result
from patchwork_doodle.grading.suspect_cards.edits import (
    CardList,
    Edit,
    as_list,
    card_edits,
    table_edits,
)
from patchwork_doodle.grading.suspect_cards.open_turns import with_a_turn_open
from patchwork_doodle.grading.suspect_cards.votes import (
    FEWEST_WITNESSES,
    Votes,
    as_read,
    gathered,
    numbered_sheets,
    shapes_offered,
)
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.options import ROUND_COUNT, TURN_COUNT, TURNS_PER_ROUND, Rules
from patchwork_doodle.rules.patches import DECK, Patch
from patchwork_doodle.rules.schedule import lay_out
from patchwork_doodle.rules.shapes import Shape, free_shape, shape_text
from patchwork_doodle.search.pausing import let_others_run

MAX_EDITS = 3  # a list that needs more is another game's


def suspect_cards(deal: Deal, rules: Rules, results: Sequence[Result]) -> list[Notice]:
    """`results` are of the pupils who played this deal. Each notice has the whole correction."""
    given = as_list(deal)
    offers = given.offers()
    numbered = numbered_sheets(results, offers)
    read = [sheet for result in results if (sheet := as_read(result))]
    if max(len(numbered), len(read)) < FEWEST_WITNESSES:
        return list(_suspect_rounds(results))
    if bool(deal.circles) != (rules.mode == "table"):
        return []

    def ballots() -> Iterator[Votes]:
        """Each is counted only if those before it found nothing."""
        if len(numbered) >= max(FEWEST_WITNESSES, len(read) / 3):
            votes = Votes(numbered, offers, rules)
            # Teams that number in their own order of play agree on a few turns only, by chance.
            if rules.mode != "team" or 4 * len(votes.agreed) >= 3 * len(votes.commonest):
                yield votes
        yield Votes(gathered(read, offers), offers, rules)
        yield from (Votes(games, offers, rules) for games in with_a_turn_open(results, offers))

    attempts = (_mend(given, votes, rules) for votes in ballots())
    return next(filter(None, attempts), [])


def _mend(given: CardList, votes: Votes, rules: Rules) -> list[Notice]:
    current = given
    edits: list[Edit] = []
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


def _is_a_pass(edit: Edit, before: CardList, votes: Votes) -> bool:
    """A class that has no room for a card, and goes on counting patches, seems to skip it."""
    if edit.code not in ("card_extra", "card_suspect") or before.circle_size:
        return False
    card, *following = before.cards[edit.place : edit.place + 3]
    drew_a_later_card = votes.agreed.get(edit.place) in {free_shape(c.shape) for c in following}
    is_skipped = card not in edit.result.cards and (edit.code == "card_extra" or drew_a_later_card)
    return is_skipped and not votes.had_room(edit.place, card)


def _best_edit(current: CardList, votes: Votes) -> Edit | None:
    """The best of the edits that correct the first wrong turn. A tie goes to the first tried."""
    let_others_run()
    given = current.offers()
    first, *_ = wrong = votes.against(given)
    # At the table, a card that is wrong in one circle may not be drawn until a later round.
    last = TURN_COUNT if current.circle_size else first
    unlisted = (
        s for at, s in votes.commonest.items() if at <= last and s not in shapes_offered(given, at)
    )
    shapes = dict.fromkeys([votes.agreed[first], *unlisted])
    wanted = [_card_for(shape, current.cards) for shape in shapes]
    edits = table_edits(current, wanted) if current.circle_size else card_edits(current, wanted)
    ranked: list[tuple[tuple[int, int], int, Edit]] = []
    for edit in edits:
        offers = edit.result.offers()
        left = votes.against(offers)
        if left and (left[0] <= first or len(left) >= len(wrong)):
            continue
        ranked.append((votes.misfit(offers), len(ranked), edit))
    return min(ranked)[-1] if ranked else None


def _card_for(shape: Shape, cards: Sequence[Patch]) -> Patch:
    """Two printed cards have one shape, and the likelier is the one not yet listed."""
    printed = [card for card in DECK if free_shape(card.shape) == shape]
    return min(printed, key=cards.__contains__) if printed else Patch.parse(shape_text(shape))


def _notice(edit: Edit, before: CardList, votes: Votes, corrected: CardList) -> Notice:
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


def _another_game(given: CardList, votes: Votes) -> Notice:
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
    """Round grids show only which round the cards cannot build."""
    failed = Counter(
        fault.facts["round"]
        for result in results
        for fault in result.finding.violations
        if (fault.code, fault.variant) == ("not_buildable", "round")
    )
    checked = sum(result.finding.credited_grids is not None for result in results)
    for number in range(1, ROUND_COUNT + 1):
        if failed[number] >= FEWEST_WITNESSES and 2 * failed[number] > checked:
            facts = {"round": number, "count": failed[number], "checked": checked}
            turns = range((number - 1) * TURNS_PER_ROUND + 1, number * TURNS_PER_ROUND + 1)
            yield Notice("card_suspect", Phrase("notices.suspect.round", facts), turns=tuple(turns))
