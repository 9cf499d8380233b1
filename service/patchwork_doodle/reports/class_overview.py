"""The report's first page: work for the teacher to check, a table, and pupils by their slips."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from patchwork_doodle.grading.results import Result
from patchwork_doodle.grading.submissions import Exercise
from patchwork_doodle.locales import Language, catalogue, explain, say
from patchwork_doodle.reports.svg import draw_shape
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.schedule import offers_by_card

MARKED_KINDS = ("drawing", "arithmetic")
KINDS = (*MARKED_KINDS, "numbering")

_CARD_BOX = 5
_MAX_TURNS_LISTED = 4
_LOW_RULES_MARK = 75


class Slip(NamedTuple):
    code: str
    turn: int | None = None
    item: str | None = None


class SlipCell(NamedTuple):
    """One kind of slip in one pupil's row. `tone` is its class in the style sheet."""

    tone: str
    text: str


class PupilRow(NamedTuple):
    number: int
    """The pupil's place among the cards, from 1."""
    result: Result
    reasons: list[str]
    """Why the teacher should look at this work herself."""
    slips: dict[str, list[Slip]]
    cells: list[SlipCell]


class TurnCard(NamedTuple):
    turn: int
    picture: str
    name: str


def rows_of(results: Sequence[Result], language: Language) -> list[PupilRow]:
    """The rows that the teacher should look at come first. Otherwise the order is kept."""
    rows = [_row(number, result, language) for number, result in enumerate(results, start=1)]
    return sorted(rows, key=lambda row: not row.reasons)


def groups_of(
    rows: Sequence[PupilRow], kind: str, language: Language
) -> list[tuple[str, list[PupilRow]]]:
    """Each slip of one kind and the pupils who made it, commonest first."""
    groups: dict[str, list[PupilRow]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.number):
        for name in dict.fromkeys(_name(slip, kind, language) for slip in row.slips[kind]):
            groups[name].append(row)
    return sorted(groups.items(), key=lambda group: -len(group[1]))


def by_reason(rows: Sequence[PupilRow]) -> dict[str, list[PupilRow]]:
    """Groups pupils by the reason to look at their work, so that each reason is said once."""
    reasons = dict.fromkeys(reason for row in rows for reason in row.reasons)
    return {reason: [row for row in rows if reason in row.reasons] for reason in reasons}


def turn_cards(deal: Deal | None, exercise: Exercise) -> Iterator[TurnCard]:
    """Each turn's card. A turn with a choice of cards, the last at the table, is left out."""
    for turn, offer in enumerate(offers_by_card(deal, exercise.rules.mode) if deal else (), 1):
        if len(offer.patches) == 1:
            card = offer.patches[0]
            name = card.name if card.name.isalnum() else ""
            yield TurnCard(turn, draw_shape(card.shape, card.name, box=_CARD_BOX), name)


def verdict_of(result: Result) -> str:
    finding = result.finding
    proves_little = finding.verdict == "legal" and finding.credited_grids is None
    return "possible" if proves_little else finding.verdict


def _row(number: int, result: Result, language: Language) -> PupilRow:
    finding = result.finding
    faults = finding.violations if finding.verdict == "illegal" else ()
    slips = {
        "drawing": [Slip(fault.code, fault.turn_number) for fault in faults],
        "numbering": [Slip(note.code, note.turn_number) for note in finding.notes],
        "arithmetic": [
            Slip(claim.diagnosis or claim.item.rstrip("_123"), item=claim.item)
            for claim in result.claims
            if claim.earns_marks is False
        ],
    }
    cells = [
        _drawing(result, slips["drawing"], language),
        _arithmetic(result, slips["arithmetic"], language),
    ]
    return PupilRow(number, result, _reasons_to_look(result, language), slips, cells)


def _reasons_to_look(result: Result, language: Language) -> list[str]:
    finding = result.finding
    reasons = [reason.message.say(language) for reason in finding.review if result.needs_review]
    if finding.verdict == "unreadable":
        reasons.insert(0, explain(finding.violations[0], language))
    return list(dict.fromkeys(reasons))


def _drawing(result: Result, slips: Sequence[Slip], language: Language) -> SlipCell:
    verdict = verdict_of(result)
    if turns := sorted({slip.turn for slip in slips if slip.turn}):
        return SlipCell("fault", _turns(turns, language))
    if verdict != "illegal" and any(doubt.cells for doubt in result.submission.doubts):
        return SlipCell("unknown", say("report.verdict.in_doubt", language))
    count, mark = result.finding.patches_right, result.parts.rules
    if verdict == "legal" and count and mark is not None and mark < _LOW_RULES_MARK:
        return SlipCell("slip", say("report.verdict.few", language, count=count))
    tone = {"legal": "right", "illegal": "fault"}.get(verdict, "unknown")
    return SlipCell(tone, say(f"report.verdict.{verdict}", language))


def _arithmetic(result: Result, slips: Sequence[Slip], language: Language) -> SlipCell:
    if slips:
        items = [slip.item or "" for slip in slips]
        rounds = [item[-1] for item in items if item.startswith("round")]
        numbers = ", ".join(rounds)
        words = [say("report.rounds", language, count=len(rounds), numbers=numbers)] * bool(rounds)
        words += [say(f"report.item.{item}", language).lower() for item in items[len(rounds) :]]
        return SlipCell("slip", "; ".join(words))
    is_unchecked = any(claim.is_correct is None for claim in result.claims)
    if any(doubt.item or is_unchecked for doubt in result.submission.doubts):
        return SlipCell("unknown", say("report.verdict.in_doubt", language))
    if any(claim.earns_marks for claim in result.claims):
        is_whole = result.parts.sums in (None, 100) or not result.finding.grid
        name = "sums_right" if is_whole else "sums_unfinished"
        return SlipCell("right" if is_whole else "slip", say(f"report.verdict.{name}", language))
    if result.parts.sums == 0:
        return SlipCell("slip", say("report.verdict.sums_blank", language))
    return SlipCell("unknown", "–")


def _turns(turns: Sequence[int], language: Language) -> str:
    if len(turns) > _MAX_TURNS_LISTED:
        return say("report.many_turns", language, count=len(turns), first=turns[0])
    return say("report.turns", language, count=len(turns), numbers=", ".join(map(str, turns)))


def _name(slip: Slip, kind: str, language: Language) -> str:
    name = f"slip.{slip.code}"
    known = name if name in catalogue("report", language) else f"slip.other_{kind}"
    return say(f"report.{known}", language)
