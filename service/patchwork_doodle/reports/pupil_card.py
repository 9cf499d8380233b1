"""The card that a pupil takes home: their quilt, feedback with pictures, and the sums."""

from collections.abc import Sequence
from typing import NamedTuple

from patchwork_doodle.grading.feedback import feedback_for
from patchwork_doodle.grading.feedback.next_steps import own_faults
from patchwork_doodle.grading.feedback.sentences import Sentence
from patchwork_doodle.grading.feedback.skills import own_total, sum_text
from patchwork_doodle.grading.results import CheckedClaim, Result
from patchwork_doodle.locales import Language, Phrase, join_words, say
from patchwork_doodle.reports.best_play import what_if
from patchwork_doodle.reports.comparisons import (
    Figure,
    compare_faulty_patch,
    compare_right_patch,
    patch_of,
)
from patchwork_doodle.reports.quilts import pieces_within, work_pieces
from patchwork_doodle.reports.svg import DrawnPiece, draw_grid, draw_highlight
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import Bitboard, board_of, rectangle
from patchwork_doodle.search.pausing import let_others_run

_MAX_FAULTS_SHOWN = 3  # a longer list would only dishearten


class Paragraph(NamedTuple):
    """A sentence, and the pictures to check it against."""

    text: str
    figures: list[Figure]


class Sum(NamedTuple):
    """A round's score, the white cells or the total. `working` is None if we do not know it."""

    item: str
    working: str | int | None
    claim: CheckedClaim | None
    picture: str | None = None


class PupilCard(NamedTuple):
    result: Result
    quilt: str | None
    key: list[str]
    opening: list[str]
    skills: list[Paragraph]
    steps: list[Paragraph]
    """The next step, then any other faults."""
    rounds: list[Sum]
    totals: list[Sum]
    unknown_rounds: str | None
    what_if: Figure | None


def card_of(result: Result, language: Language, *, best_play: bool = False) -> PupilCard:
    let_others_run()
    feedback, pieces = feedback_for(result), work_pieces(result)
    steps = [feedback.next_step, *_other_faults(result, feedback.next_step)]
    faults = [step.fault for step in steps if step.fault]
    crossed = board_of(cell for fault in faults for cell in fault.cells)
    badges = _named_patches(result, feedback.skills, faults)
    quilt = draw_grid(pieces, language, faults=crossed, badges=badges)
    key = [name for name, is_used in (("badges", badges), ("faults", crossed)) if is_used]
    rounds, totals = _sums(result, pieces, language)
    return PupilCard(
        result=result,
        quilt=None if result.finding.grid is None else quilt,
        key=[say(f"report.key.{name}", language) for name in key],
        opening=[phrase.say(language) for phrase in feedback.opening],
        skills=[_paragraph(skill, result, pieces, language) for skill in feedback.skills],
        steps=[_paragraph(step, result, pieces, language) for step in steps],
        rounds=rounds,
        totals=totals,
        unknown_rounds=_unknown_rounds(result, language),
        what_if=what_if(result, language) if best_play else None,
    )


def _other_faults(result: Result, next_step: Sentence) -> list[Sentence]:
    """The first fault of each patch or round that the next step does not mention."""
    first: dict[object, Violation] = {}
    for fault in own_faults(result):
        first.setdefault(fault.turn_number or (fault.code, fault.facts.get("round")), fault)
    sentences = []
    for fault in list(first.values())[:_MAX_FAULTS_SHOWN]:
        name = "turn" if fault.turn_number else "grid"
        phrase = Phrase(f"grading.step.fault.{name}", {"fault": fault, "turn": fault.turn_number})
        sentences.append(Sentence(phrase, fault=fault))
    return [sentence for sentence in sentences if sentence.fault != next_step.fault]


def _named_patches(
    result: Result, skills: Sequence[Sentence], faults: Sequence[Violation]
) -> dict[int, Bitboard]:
    """The patches whose turn a sentence names. Only these get a turn number in the picture."""
    quilt = result.finding.quilt
    named = {skill.turn: quilt.drawn[skill.turn - 1] for skill in skills if quilt and skill.turn}
    for fault in faults:
        if fault.turn_number:
            patch = patch_of(result, fault)
            named[fault.turn_number] = patch & ~board_of(fault.cells) or patch
    return named


def _paragraph(
    sentence: Sentence, result: Result, pieces: Sequence[DrawnPiece], language: Language
) -> Paragraph:
    figures = []
    if sentence.fault:
        figures = compare_faulty_patch(result, sentence.fault, pieces, language)
    elif sentence.turn:
        figures = compare_right_patch(result, sentence.turn, pieces, language)
    elif sentence.highlight:
        grid, cells, target = sentence.highlight
        figures = [Figure(draw_highlight(grid, cells, language, target=target), "")]
    return Paragraph(sentence.phrase.say(language), figures)


def _sums(
    result: Result, pieces: Sequence[DrawnPiece], language: Language
) -> tuple[list[Sum], list[Sum]]:
    """The rounds, then the white cells and the total. What nobody worked out is left out."""
    claims: dict[str, CheckedClaim | None] = {claim.item: claim for claim in result.claims}
    rounds = []
    for index, grid in enumerate(result.finding.round_ends[: result.finding.round_count]):
        item, scored = f"round_{index + 1}", result.rounds[index]
        if grid is not None and scored:
            rest = grid & ~rectangle(*scored.area) if scored.area else 0
            picture = draw_grid(pieces_within(pieces, grid), language, area=scored.area, faded=rest)
            rounds.append(Sum(item, scored.explanation, claims.get(item), picture))
        elif item in claims:
            rounds.append(Sum(item, None, claims[item]))
    working = None
    if result.total is not None and result.empty_cells is not None:
        scores = [score for score in result.round_scores if score is not None]
        working = sum_text(scores, result.empty_cells)
    totals = [
        Sum("empty_cells", result.empty_cells, claims.get("empty_cells")),
        Sum("total", working, own_total(result)),
    ]
    return rounds, [each for each in totals if each.working is not None or each.claim]


def _unknown_rounds(result: Result, language: Language) -> str | None:
    """Says why a round has no picture, if the pupil played it."""
    played = enumerate(result.rounds[: result.finding.round_count], start=1)
    numbers = [str(number) for number, scored in played if scored is None]
    if not (numbers and result.finding.grid) or result.finding.is_unfinished:
        return None
    listed = join_words(numbers, language)
    return say("report.card.unknown_rounds", language, count=len(numbers), numbers=listed)
