"""A finished game turn by turn, for a page to step through."""

from patchwork_doodle.assignments.attempts import FinishedAttempt
from patchwork_doodle.locales import Language, say
from patchwork_doodle.rules.game import Game, Turn, cards_for
from patchwork_doodle.rules.options import TURN_COUNT
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.placements import fits
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.web.pages.cards import dump_card
from patchwork_doodle.web.pages.play_routes import card_of


def dump_steps(finished: FinishedAttempt, language: Language) -> list[Json]:
    """The start, then each turn: what it added, the card that it used, and a sentence."""
    assignment, lot, attempt, positions = finished
    patch = assignment.start_patch(lot)
    start = say("lti_work.step.start_patch" if patch else "lti_work.step.blank", language)
    steps = [_step(start, Turn(attempt.start), patch)]
    for turn, before, after in zip(attempt.turns, positions, positions[1:], strict=False):
        is_one_card = turn.cells or len(cards_for(before, turn)) == 1
        card = card_of(before, turn) if is_one_card else None
        steps.append(_step(_describe(turn, before, after, language), turn, card))
    return steps


def _step(text: str, turn: Turn, card: Patch | None) -> Json:
    return {
        "text": text,
        "cells": turn.cells,
        "shade": turn.shade,
        "card": card and dump_card(card),
    }


def _describe(turn: Turn, before: Game, after: Game, language: Language) -> str:
    deeds: list[str] = sorted(set(turn.actions), reverse=True)
    if not turn.cells:
        had_room = any(fits(before.grid, card.shape) for card in cards_for(before, turn))
        deeds.append("passed" if had_room else "no_room")
    if turn.shade:
        deeds.append("shade")
    sentences = [
        say("lti_work.step.turn", language, number=after.turns_played, count=TURN_COUNT),
        *(say(f"lti_work.step.{deed}", language) for deed in deeds),
    ]
    if len(after.rounds) > len(before.rounds):
        number, working = len(after.rounds), after.rounds[-1].explanation.replace(" ", "\u00a0")
        sentences.append(say("lti_work.step.round", language, number=number, sum=working))
    return " ".join(sentences)
