"""The cards, the rules and the rubric, where a file states them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.class_files.cells.field_labels import TERM_KINDS, UNUSED_TERM, Label
from patchwork_doodle.class_files.cells.terms import read_term
from patchwork_doodle.class_files.errors import ClassFileError, UnreadableWorkError, refusal
from patchwork_doodle.class_files.layouts.captions import Caption
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.circles import CIRCLE_SIZES
from patchwork_doodle.rules.options import TURNS_PER_ROUND

_WHOLE_ROUND = {"cards": CIRCLE_SIZES, "rolls": (TURNS_PER_ROUND,)}


class _Stated(NamedTuple):
    value: Any
    place: Phrase


@dataclass
class StatedTerms:
    """Gathers a file's terms from all its tabs. Stated twice, a term must be the same."""

    _stated: dict[Label, _Stated] = field(default_factory=dict)

    def add(self, tab: Tab, captions: Iterable[Caption]) -> None:
        for label, cell, values in captions:
            if label.kind not in TERM_KINDS or label.kind == UNUSED_TERM or not values:
                continue
            try:
                value = read_term(label.kind, values, tab.place)
            except UnreadableWorkError as error:
                raise ClassFileError("bad_terms", error.work.reason) from None
            first = self._stated.setdefault(label, _Stated(value, tab.place(cell)))
            if first.value != value:
                raise refusal("bad_terms.conflict", place=tab.place(cell), other=first.place)

    def terms(self) -> Terms:
        whole = {label.kind: stated.value for label, stated in self._stated.items()}
        return Terms(**whole | {kind: self._listed(kind) for kind in _WHOLE_ROUND})

    def _listed(self, kind: str) -> Any:
        """Joins a list given round by round. A short round is refused: it would shift the rest."""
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
