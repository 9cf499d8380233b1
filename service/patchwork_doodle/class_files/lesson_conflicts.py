"""Chooses between a file's terms and the teacher's lesson's, and reports where they differ."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.class_files.errors import notice, phrase
from patchwork_doodle.grading.notices import Notice, listed
from patchwork_doodle.grading.rubric import Rubric
from patchwork_doodle.grading.submissions import Exercise
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.deals import cards_of

_CARDS_SHOWN = 3
_RUBRIC = ("weights", "bands")


def combine(file: Terms, lesson: Terms, prefers_lesson: bool) -> tuple[Terms, list[Notice]]:
    """The file prevails for cards and rules, and the lesson for weights and bands that were set.

    With `prefers_lesson`, the lesson prevails in everything.
    """
    by_file, by_lesson = _over(file, lesson), _over(lesson, file)
    differences = dict(_differences(by_file.exercise(), by_lesson.exercise()))
    if prefers_lesson:
        return by_lesson, _notices("terms_differ.lesson", list(differences.values()))
    rubric, usual = lesson.exercise().rubric, Rubric()
    changed = [part for part in _RUBRIC if getattr(rubric, part) != getattr(usual, part)]
    if "weights" in changed:
        rules, sums, play = rubric.weights
        by_file = replace(by_file, rules_weight=rules, sums_weight=sums, play_weight=play)
    if "bands" in changed:
        by_file = replace(by_file, bands=rubric.bands)
    overruled = [differences.pop(part) for part in changed if part in differences]
    notices = _notices("terms_differ.file", list(differences.values()))
    return by_file, notices + _notices("rubric_differs.lesson", overruled)


def _over(top: Terms, base: Terms) -> Terms:
    """`top` laid over `base`. Rolls imply table mode, and any other mode drops `base`'s rolls."""
    if top.rolls and not top.mode:
        top = replace(top, mode="table")
    return top.over(base if top.mode in (None, "table") else replace(base, rolls=None))


def _notices(key: str, differences: list[Phrase]) -> list[Notice]:
    return [notice(key, differences=reduce(_and_then, differences))] if differences else []


def _and_then(first: Phrase, second: Phrase) -> Phrase:
    return phrase("difference.two", first=first, second=second)


def _differences(file: Exercise, lesson: Exercise) -> Iterator[tuple[str, Phrase]]:
    if file.deal != lesson.deal:
        yield "cards", _other_deal(file, lesson)
    theirs = _shown(lesson)
    for term, value in _shown(file).items():
        if value != theirs[term]:
            name = phrase(f"workbook.{term}")
            yield term, phrase("difference.term", term=name, file=value, lesson=theirs[term])


def _other_deal(file: Exercise, lesson: Exercise) -> Phrase:
    one, other = (
        [card.name for card in cards_of(each.deal)] if each.deal else [] for each in (file, lesson)
    )
    if one == other:
        return phrase("difference.rolls")
    first = next(at for at in range(len(one) + 1) if one[at : at + 1] != other[at : at + 1])
    ours, theirs = (
        " ".join(cards[first : first + _CARDS_SHOWN]) or phrase("difference.none")
        for cards in (one, other)
    )
    return phrase("difference.cards", number=first + 1, file=ours, lesson=theirs)


def _shown(exercise: Exercise) -> dict[str, object]:
    rules, rubric = exercise.rules, exercise.rubric
    actions = [phrase(f"choice.actions.{action}") for action in sorted(rules.actions)]
    bands = [phrase("difference.band", name=name, minimum=low) for name, low in rubric.bands]
    return {
        "mode": phrase(f"choice.mode.{rules.mode}"),
        "scoring": phrase(f"choice.scoring.{rules.scoring}"),
        "actions": listed(actions) if actions else phrase("difference.none"),
        "cut": phrase(f"choice.cut.{rules.cut}"),
        "start_patches": phrase(f"choice.start_patches.{str(exercise.start_patches).lower()}"),
        "own_sums": phrase(f"choice.own_sums.{str(exercise.own_sums is not False).lower()}"),
        "weights": "/".join(map(str, rubric.weights)),
        "bands": listed(bands),
    }
