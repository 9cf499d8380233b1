"""Every sentence for a person, in English and Italian.

Each `topic.toml` beside this file holds tables with an `en` and an `it` text, named by the key
`topic.table.name`. `{count}` inserts a fact, and `{count:cell|cells}` picks the singular or plural.
`{fault!l}` starts a fact with a small letter, for a sentence inside a sentence.
"""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any, Literal, get_args

from patchwork_doodle.rules.faults import MalformedInputError, Violation
from patchwork_doodle.rules.grid import Cell
from patchwork_doodle.rules.options import require_choice

Language = Literal["en", "it"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

_MAX_CELLS_NAMED = 3


class _Formatter(Formatter):
    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return value[:1].lower() + value[1:] if conversion == "l" else value

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" not in format_spec:
            return format(value, format_spec)
        singular, plural = format_spec.split("|")
        return singular if abs(value) == 1 else plural


_FORMATTER = _Formatter()


@dataclass(frozen=True, slots=True)
class Phrase:
    """Something to say, in no language yet. A fact may itself be a phrase, or a violation."""

    key: str
    facts: Mapping[str, object] = field(default_factory=dict, hash=False)

    def say(self, language: Language) -> str:
        return say(self.key, language, **self.facts)


def language_of(tag: str) -> Language | None:
    """Our language for a tag such as `it-CH` or `en_GB`, if we have it."""
    primary = tag.lower().replace("_", "-").partition("-")[0]
    return next((language for language in LANGUAGES if language == primary), None)


def say(key: str, language: Language, /, **facts: object) -> str:
    topic, _, name = key.partition(".")
    worded = {fact: _worded(value, language) for fact, value in facts.items()}
    return _FORMATTER.vformat(catalogue(topic, language)[name], (), worded)


@cache
def catalogue(topic: str, language: Language) -> Mapping[str, str]:
    """A topic's texts in one language, by dotted name, with their facts not yet filled in."""
    require_choice(language, LANGUAGES)
    tables = tomllib.loads((files(__name__) / f"{topic}.toml").read_text(encoding="utf-8"))
    return {name: texts[language] for name, texts in _entries(tables)}


def explain(violation: Violation, language: Language = "en") -> str:
    """What is wrong, in words for a child. The language is `"en"` or `"it"`."""
    if not isinstance(violation, Violation):
        raise MalformedInputError("Only one of an error's `violations` can be explained.")
    return say(
        f"violations.{violation.code}.{violation.variant}",
        language,
        places=name_cells(violation.cells, language),
        cell_count=len(violation.cells),
        turn=violation.turn_number,
        **violation.facts,
    )


def name_cells(cells: Sequence[Cell], language: Language) -> str:
    """Where the first few cells are, counting from 1 as on paper."""
    names = [
        say("words.place", language, row=row + 1, column=column + 1)
        for row, column in cells[:_MAX_CELLS_NAMED]
    ]
    if unnamed := len(cells) - len(names):
        names.append(say("words.more_places", language, count=unnamed))
    return join_words(names, language, separator="; ")


def join_words(words: Sequence[str], language: Language, *, separator: str = ", ") -> str:
    """A list as it is spoken: "a, b and c"."""
    if len(words) < 2:
        return "".join(words)
    return say("words.and", language, first=separator.join(words[:-1]), last=words[-1])


def _worded(fact: object, language: Language) -> object:
    if isinstance(fact, Violation):
        return explain(fact, language)
    return fact.say(language) if isinstance(fact, Phrase) else fact


def _entries(tables: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, dict[str, str]]]:
    for name, table in tables.items():
        if "en" in table:
            yield prefix + name, table
        else:
            yield from _entries(table, f"{prefix}{name}.")
