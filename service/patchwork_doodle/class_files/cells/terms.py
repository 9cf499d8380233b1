"""The value of one term, such as the cards or the scoring rule, in English or Italian."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from marshmallow import ValidationError

from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.links import decode_assignment
from patchwork_doodle.class_files.cells.field_labels import LIST_KINDS, fold
from patchwork_doodle.class_files.cells.symbols import read_symbol
from patchwork_doodle.class_files.errors import UnreadableWorkError, phrase
from patchwork_doodle.class_files.text_cleanup import quote
from patchwork_doodle.locales import LANGUAGES, Phrase, catalogue
from patchwork_doodle.rules.grid import Cell
from patchwork_doodle.schemas.terms import TermsSchema, from_texts
from patchwork_doodle.schemas.text_bands import read_bands
from patchwork_doodle.schemas.text_lists import MAX_LIST_LENGTH

_SCHEMA = TermsSchema()
_CHOICES = ("mode", "scoring", "cut", "start_patches", "own_sums")
_ACTION_WORDS = {
    "shade": "shade|colora|colorare",
    "cut": "cut|taglia|taglio|tagliare",
    "neighbour": "neighbou?r|vicin[ao]",
    "repeat": "repeat|ripeti|ripetere",
}
_FILLERS = {"none", "no", "nessuna", "and", "e", "a", "cell", "una", "casella", "carta", "card"}
_TICKS = {"vero": "true", "falso": "false"}
_NUMBERED = ("cards", "rolls")


def read_term(kind: str, values: Mapping[Cell, str], place_of: Callable[[Cell], Phrase]) -> Any:
    """`values` holds each cell's text. A list may be in one cell, or spread over several."""
    cells, texts = list(values), list(values.values())
    try:
        return _parse(kind, ",".join(texts) if kind in LIST_KINDS else texts[0])
    except (ValidationError, CodeError):
        cell = next((cell for cell in cells if not _is_valid(kind, values[cell])), cells[-1])
        text = quote(_culprit(kind, values[cell]))
        wanted = phrase("wanted.weight" if kind.endswith("_weight") else f"wanted.{kind}")
        raise UnreadableWorkError(place_of(cell), "bad_term", text=text, wanted=wanted) from None


def _parse(kind: str, text: str) -> Any:
    if kind == "assignment":
        return decode_assignment(text)
    if kind == "bands":
        return read_bands(text)
    if kind in _CHOICES:
        text = _in_english(kind, text)
    elif kind == "actions":
        text = " ".join(_action(word) for word in fold(text).split() if word not in _FILLERS)
    elif kind == "last_turn":
        text = read_symbol(text) or text
    elif kind in _NUMBERED:
        text = unicodedata.normalize("NFKC", text[: MAX_LIST_LENGTH + 1])
    return _SCHEMA.fields[kind].deserialize(from_texts(_SCHEMA, {kind: text})[kind])


def _is_valid(kind: str, text: str) -> bool:
    try:
        _parse(kind, text)
    except (ValidationError, CodeError):
        return False
    return True


def _culprit(kind: str, text: str) -> str:
    words = re.findall(r"[^\s,;]+", text[:MAX_LIST_LENGTH]) if kind in _NUMBERED else []
    return next((word for word in words if not _is_valid(kind, word)), text)


def _in_english(kind: str, text: str) -> str:
    """A rule's value may be written as the blank workbook has it, in either language."""
    words = fold(text)
    for language in LANGUAGES:
        for key, name in catalogue("class_files", language).items():
            if key.startswith(f"choice.{kind}.") and fold(name) == words:
                return key.rpartition(".")[2]
    return _TICKS.get(words, words.replace(" ", "_"))


def _action(word: str) -> str:
    return next((name for name, words in _ACTION_WORDS.items() if re.fullmatch(words, word)), word)
