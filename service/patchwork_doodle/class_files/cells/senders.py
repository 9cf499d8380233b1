"""Finds the sender's name in a message that holds a code, among greetings, dates and times."""

import re
from urllib.parse import unquote_plus

from patchwork_doodle.class_files.cells.field_labels import fold
from patchwork_doodle.class_files.text_cleanup import one_line, tidy

_TIME = r"[0-9]{1,2}[:.][0-9]{2}(:[0-9]{2})?( ?[AP]M)?( [A-Z]{3,4}\b([+-][0-9]{1,2})?)?"
_DATE = r"[0-9]{1,4}[/.-][0-9]{1,2}([/.-][0-9]{2,4})?"
_WHEN = re.compile(rf"\[?({_DATE},? {_TIME}|{_TIME},? {_DATE}|{_TIME}|{_DATE})\]?")
_BULLET = re.compile(r"^([0-9]{1,3}[.)]|[-*•>]+)\s")
_EMAIL = re.compile(r"<?([^\s<>,;:()]+@[^\s<>,;:()]+)>?")
_INTRODUCTION = re.compile(
    r"\b((here is|here's|this is|ecco|questo è) )?((il|the) )?((my|mio) )?(hand-in )?(code|codice)"
    r"( di consegna| del compito)?( is| è)?\W*$|^\W*(name|nome|from|da|pupil|alunn[oa]) ?:",
    re.IGNORECASE,
)
_HELLO = "thanks?|thank you|grazie|ciao|bye|hi|hello|buongiorno|ecco(lo)?|here"
_PLEASANTRY = re.compile(rf"({_HELLO})\b")
_GREETING = re.compile(rf"({_HELLO})( (maestr[ao]|teacher|miss|mille))?")
_PUNCTUATION = ' \t,;:|=>-–—"“”«»()[]*_`'
_HAND_IN_LINK = re.compile(r"#name=([^&\s]{1,600})&(amp;)?code=$")  # as far as its code
_ON_BEHALF = re.compile(r"\b(?:codice di|code (?:of|for)) (?=[A-ZÀ-Ý])")
_ABSENT = re.compile(r"(?<=\w)\W{1,4}(assente|absent)\W{0,3}$", re.IGNORECASE)


def is_chatter(text: str) -> bool:
    """A greeting, or a line such as "My code:" between a name and its code."""
    words = fold(_INTRODUCTION.sub("", text))
    return not words or bool(_GREETING.fullmatch(words))


def sender(text: str) -> tuple[str, str]:
    """The name and the address among the words beside a code."""
    if link := _HAND_IN_LINK.search(text[-700:]):
        return one_line(tidy(unquote_plus(link[1]))), ""
    text = " ".join(text.split())[:400]
    email = _EMAIL.search(text)
    text = _BULLET.sub("", _WHEN.sub("", _EMAIL.sub("", text)).strip(" ,"))
    text = _ON_BEHALF.split(text)[-1].removesuffix(" è")
    text = _INTRODUCTION.sub("", text).strip(_PUNCTUATION).partition(": ")[0].strip(_PUNCTUATION)
    is_name = not is_chatter(text) and (text.istitle() or not _PLEASANTRY.match(fold(text)))
    return text * is_name, email[1] if email else ""


def bare_name(line: str) -> str:
    """The name on a line that has no code, such as `2) Bruno - absent`."""
    return _ABSENT.sub("", _BULLET.sub("", one_line(line)))
