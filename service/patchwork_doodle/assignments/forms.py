"""A teacher's Google or Microsoft form, which a pupil's hand-in button opens already filled in.

The teacher makes the form's pre-filled link, with the words "name" and "code" as its answers.
"""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from patchwork_doodle.assignments.codes import CodeError

MAX_FORM_LENGTH = 1000

# A child's name is sent to this address, so only these exact hosts and paths are accepted.
_FORM = re.compile(
    r"(?P<page>https://(?:"
    r"docs\.google\.com/(?:a/[\w.-]+/)?forms/(?:u/\d+/)?d/(?:e/)?[\w-]+/viewform"
    r"|forms\.(?:office\.com|microsoft\.com|cloud\.microsoft)/(?i:pages/responsepage\.aspx)"
    r"))(?:\?(?P<query>[!-\"$-~]*))?(?:#.*)?",
    re.ASCII,
)
_NAME_WORDS = ("name", "nome")
_CODE_WORDS = ("code", "codice")


class PrefilledForm(NamedTuple):
    """The page adds the name and the code to `url`, as the query parameters named here."""

    url: str
    name_field: str
    code_field: str


def read_form(link: str) -> PrefilledForm:
    """Raises `CodeError` unless it is a form's link with the answers "name" and "code"."""
    if len(link) > MAX_FORM_LENGTH:
        raise CodeError("form.too_long")
    if not (found := _FORM.fullmatch(link.strip())):
        raise CodeError("form.foreign")
    answers = parse_qsl(found["query"] or "")
    fields = _field_of(_NAME_WORDS, answers), _field_of(_CODE_WORDS, answers)
    others = [(field, answer) for field, answer in answers if field not in fields]
    return PrefilledForm(f"{found['page']}?{urlencode(others)}", *fields)


def _field_of(words: tuple[str, ...], answers: list[tuple[str, str]]) -> str:
    fields = [field for field, answer in answers if answer.strip(" \"'“”«».").lower() in words]
    if len(fields) != 1:
        raise CodeError("form.no_fields")
    return fields[0]
