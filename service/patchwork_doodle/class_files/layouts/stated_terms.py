"""The cards, the rules and the rubric, where a file states them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from marshmallow import ValidationError

from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.links import decode_assignment
from patchwork_doodle.class_files.cells.labels import LIST_KINDS, TERM_KINDS, Label, fold
from patchwork_doodle.class_files.layouts.captions import Caption
from patchwork_doodle.class_files.pupils import (
    ClassFileError,
    UnreadableWorkError,
    phrase,
    refusal,
)
from patchwork_doodle.class_files.tabs import Tab, quote
from patchwork_doodle.locales import LANGUAGES, Phrase, catalogue
from patchwork_doodle.rules.circles import CIRCLE_SIZES
from patchwork_doodle.rules.grid import Cell
from patchwork_doodle.rules.options import TURNS_PER_ROUND
from patchwork_doodle.schemas.terms import MAX_LIST_LENGTH, Terms, TermsSchema, from_texts

_SCHEMA = TermsSchema()
_CHOICES = ("mode", "scoring", "cut", "start_patches")
_ACTION_WORDS = {
    "shade": "shade|colora|colorare",
    "cut": "cut|taglia|taglio|tagliare",
    "neighbour": "neighbou?r|vicin[ao]",
    "repeat": "repeat|ripeti|ripetere",
}
_FILLERS = {"none", "no", "nessuna", "and", "e", "a", "cell", "una", "casella", "carta", "card"}
_WHOLE_ROUND = {"cards": CIRCLE_SIZES, "rolls": (TURNS_PER_ROUND,)}


class _Stated(NamedTuple):
    value: Any
    place: Phrase


@dataclass
class StatedTerms:
    """Gathers a file's terms from all its tabs. Stated twice, a term must be the same."""

    _stated: dict[Label, _Stated] = field(default_factory=dict)

    def add(self, tab: Tab, captions: Iterable[Caption]) -> None:
        for label, cell, cells in captions:
            if label.kind not in TERM_KINDS or not cells:
                continue
            try:
                value = read_term(label.kind, tab, cells)
            except UnreadableWorkError as error:
                raise ClassFileError("bad_terms", error.work.reason) from None
            first = self._stated.setdefault(label, _Stated(value, tab.place(cell)))
            if first.value != value:
                raise refusal("bad_terms.conflict", place=tab.place(cell), other=first.place)

    def terms(self) -> Terms:
        whole = {label.kind: stated.value for label, stated in self._stated.items()}
        return Terms(**whole | {kind: self._listed(kind) for kind in _WHOLE_ROUND})

    def _listed(self, kind: str) -> Any:
        """A list may be given round by round. A short round would shift all that follows it."""
        whole, first, second, third = (
            self._stated.get(Label(kind, number)) for number in (None, 1, 2, 3)
        )
        for earlier, later in ((first, second), (second, third)):
            if later and not (earlier and len(earlier.value) in _WHOLE_ROUND[kind]):
                raise refusal("bad_terms.short_round", place=(earlier or later).place)
        if not first:
            return whole.value if whole else None
        joined = tuple(item for part in (first, second, third) if part for item in part.value)
        if whole and whole.value != joined:
            raise refusal("bad_terms.conflict", place=first.place, other=whole.place)
        return joined


def read_term(kind: str, tab: Tab, cells: Sequence[Cell]) -> Any:
    """A list may take a cell an item, or have several in a cell."""
    texts = [tab.texts[cell] for cell in cells]
    try:
        return _parse(kind, ",".join(texts) if kind in LIST_KINDS else texts[0])
    except (ValidationError, CodeError):
        cell = next((cell for cell in cells if not _is_valid(kind, tab.texts[cell])), cells[-1])
        text = quote(_culprit(kind, tab.texts[cell]))
        wanted = phrase("wanted.weight" if kind.endswith("_weight") else f"wanted.{kind}")
        raise UnreadableWorkError(tab.place(cell), "bad_term", text=text, wanted=wanted) from None


def _parse(kind: str, text: str) -> Any:
    if kind == "assignment":
        return decode_assignment(text)
    if kind in _CHOICES:
        text = _in_english(kind, text)
    elif kind == "actions":
        text = " ".join(_action(word) for word in fold(text).split() if word not in _FILLERS)
    elif kind in _WHOLE_ROUND:
        text = unicodedata.normalize("NFKC", text[: MAX_LIST_LENGTH + 1])
    return _SCHEMA.fields[kind].deserialize(from_texts(_SCHEMA, {kind: text})[kind])


def _is_valid(kind: str, text: str) -> bool:
    try:
        _parse(kind, text)
    except (ValidationError, CodeError):
        return False
    return True


def _culprit(kind: str, text: str) -> str:
    words = re.findall(r"[^\s,;]+", text[:MAX_LIST_LENGTH]) if kind in _WHOLE_ROUND else []
    return next((word for word in words if not _is_valid(kind, word)), text)


def _in_english(kind: str, text: str) -> str:
    """A rule's value may be written as the blank workbook has it, in either language."""
    words = fold(text)
    for language in LANGUAGES:
        for key, name in catalogue("class_files", language).items():
            if key.startswith(f"choice.{kind}.") and fold(name) == words:
                return key.rpartition(".")[2]
    return words.replace(" ", "_")


def _action(word: str) -> str:
    return next((name for name, words in _ACTION_WORDS.items() if re.fullmatch(words, word)), word)
