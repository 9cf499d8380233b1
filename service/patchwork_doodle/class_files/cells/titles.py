"""Recognises titles, headings and excuses such as "absent" by their words."""

import re

from patchwork_doodle.class_files.cells.field_labels import fold, read_label

_TOPIC = (
    r"codes?|codic[ei]|c[oó]digo|answers?|rispost[ae]|responses?|results?|risultat[oi]|questions?"
    r"|domand[ae]|columns?|colonn[ae]|fields?|camp[oi]|text|testo|paste|incolla|who|chi|names?"
    r"|nom[ei]|nombre|cognome|pupils?|students?|alunn[aeio]|alumn[oa]s?|kids?|bimb[aeio]|class"
    r"|classe|hand|handin|consegn[ae]|submissions?|work|lavoro|homework|compit[oi]|assignment"
    r"|patchwork|doodle|game|gioco|partita|untitled|what|cosa|grids?|grigli[ae]|[qd][0-9]{1,2}"
    r"|(column|colonna|field|campo)[0-9]{1,2}|lavori|partite|lezione|lesson|elenco"
    r"|(prima|seconda|terza|quarta|quinta) [a-h]"
)
_ANY_TOPIC = re.compile(rf"\b(?:{_TOPIC})\b")
_FILLER = (
    r"the|your|of|for|and|in|here|are|is|you|online|il|la|i|le|tuo|tua|di|del|della|dei|e|ecco|qui"
    r"|sei|senza|titolo|[0-9]{1,2}[a-z]?|[a-z]|(lune|marte|mercole|giove|vener)di"
)
_HEADING = re.compile(rf"(?=.*\b(?:{_TOPIC})\b)(?:(?>(?:{_TOPIC}|{_FILLER})\b) ?)+")
_NUMBERED = re.compile(r"(pupil|student|kid|alunn[oa]|bimb[oa]) ([0-9]+|[a-z])")
_EXCUSE = re.compile(
    r"\b(forg[oe]t\w*|lost|absent|away|ill|sick|missing|none|nothing|no|not|didn|don|sorry|late"
    r"|assente|malat[oa]|dimenticat[oa]|pers[oa]|manca\w*|niente|nessuno|non|scusa)\b"
)


def is_heading(text: str) -> bool:
    """Whether it is made only of words that head a list, and so is nobody's name."""
    words = fold(text)
    return bool(read_label(text) or _HEADING.fullmatch(words)) and not _NUMBERED.fullmatch(words)


def is_question(text: str) -> bool:
    return text.endswith("?") and " " in fold(text)  # "Marco?" is a doubt about a pupil


def sounds_like_a_header(text: str) -> bool:
    return is_heading(text) or is_question(text)


def sounds_like_a_title(text: str) -> bool:
    """Whether it has a word about the lesson, and is not written like a name such as Mia Code."""
    is_like_a_name = text.istitle() and text.count(" ") < 2
    return is_heading(text) or (bool(_ANY_TOPIC.search(fold(text))) and not is_like_a_name)


def is_excuse(text: str) -> bool:
    """Whether it is what stands in place of a pupil's missing work."""
    words = fold(text)
    return not words or bool(_EXCUSE.search(words))
