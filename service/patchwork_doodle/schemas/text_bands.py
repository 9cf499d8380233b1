"""Bands as a class file holds them: `Great=90, "Good, well done"=70`.

A name goes in quotes if it holds a separator or a quote, and a quote inside them is doubled.
Quotes around any other name are part of the name, since stored workbooks mean them so.
"""

import re
from collections.abc import Iterable

from marshmallow import ValidationError

from patchwork_doodle.assignments.links import MAX_BANDS
from patchwork_doodle.grading.rubric import Band
from patchwork_doodle.schemas.grades import MAX_BAND_NAME_LENGTH
from patchwork_doodle.schemas.text_lists import MAX_LIST_LENGTH, TypedBands

_NEEDS_QUOTES = re.compile('[=,;"“”]')
# A spreadsheet may curl the quotes as they are typed.
_ITEM = re.compile(
    r' *(?:"(?P<straight>(?:[^"]|"")+)"|“(?P<curly>[^“”]+)”)(?P<rest> *=[^,;]*)|[^,;]+'
)
_LONGEST = 2 * MAX_LIST_LENGTH  # leaves room for every doubled quote
_PLAIN = TypedBands()


def write_bands(bands: Iterable[Band]) -> str:
    """Writes the teacher's own bands. The default ones give an empty text."""
    return ", ".join(f"{_quoted(name)}={low}" for name, low in bands if isinstance(name, str))


def read_bands(text: str) -> tuple[Band, ...]:
    """Raises `ValidationError`."""
    if len(text) > _LONGEST:
        raise ValidationError(f"This must be text of at most {_LONGEST} characters.")
    bands = tuple(map(_read_band, _ITEM.finditer(text)))
    if len(bands) > MAX_BANDS:
        raise ValidationError(f"{MAX_BANDS} bands is the most.")
    return bands


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if _NEEDS_QUOTES.search(name) else name


def _read_band(item: re.Match[str]) -> Band:
    name = item["curly"] or (item["straight"] or "").replace('""', '"')
    is_quoted = bool(_NEEDS_QUOTES.search(name))
    if is_quoted and len(name) > MAX_BAND_NAME_LENGTH:
        raise ValidationError(f"A band's name has at most {MAX_BAND_NAME_LENGTH} characters.")
    band: Band = _PLAIN.parse(f"name{item['rest']}" if is_quoted else item[0])[0]
    return band._replace(name=name) if is_quoted else band
