"""The words, in English and Italian, that say what a cell or a column holds."""

import re
import unicodedata
from typing import NamedTuple

from patchwork_doodle.grading.submissions import Contact
from patchwork_doodle.schemas.terms import TermsSchema

CONTACT_KINDS = Contact._fields
UNUSED_TERM = "grader_version"  # older files state it, and its row must not be taken for a pupil
TERM_KINDS = tuple(TermsSchema().fields)
LIST_KINDS = ("cards", "rolls", "actions", "bands")
SUM_KINDS = ("round", "empty_cells", "total")

_FOOTER = re.compile(
    r"total[sei]?|sum|somma|mean|((overall|group) )?average|media( generale)?|points possible"
)
_LONGEST_LABEL = 200
_PUPIL = r"pupil|student|child|player|team|alunn[oaie]|studente(ssa)?|allieva|allievo|bambin[oa]"
_PUPIL += r"|figli[oa]|giocatore|giocatrice|squadra|gruppo"
_PARENT = r"parents?|guardians?|carers?|caregivers?|mother|father|mum|mom|dad|family|home|adult"
_PARENT += r"|emergency|genitor[ei]|tutor[ei]|tutrice|madre|padre|mamma|papa|famiglia|familiare"

# Each pattern matches a whole label, once `fold` has made it plain and its round is taken out.
_LABELS = {
    "name": rf"(({_PUPIL})( s| a| o)? ?)?(full )?(names?)?|(nome|cognome) (e )?(cognome|nome)"
    rf"|(nome|nominativo|nome completo)( (dell |del |della )?({_PUPIL})( a)?)?"
    r"|(name|surname) (and )?(surname|name)|first name|given name|alunno alunna",
    "surname": r"surname|last name|family name|cognome",
    "email": r"(indirizzo )?e ?mail( address)?|(indirizzo di )?posta elettronica",
    "username": r"user ?name|nome utente|login|sis login id",
    "id_number": r"id number|sis ?(user )?id|(student|pupil) (id|number)|(numero di )?matricola"
    r"|codice identificativo|id (alunno|studente)",
    "lms_id": r"(canvas )?id",
    "section": r"section|class|classe|sezione",
    "round": r"(score |punteggio |punti )?(del )?(round|manche|r)( score| punteggio| punti)?",
    "empty_cells": r"(white|empty|blank)( cells| squares)?( left)?"
    r"|((caselle|celle|quadretti|spazi) )?(bianch[ei]|vuot[ei])",
    "total": r"total( score)?|(final )?score|tot|totale|punteggio( totale| finale)?",
    "cards": r"(the )?cards?( drawn)?|deck|carte( estratte| pescate| uscite)?|mazzo",
    "rolls": r"(die |dice )?rolls|dice|dadi|(lanci|tiri)( del dado)?",
    "circle_size": r"circle size|carte nel cerchio",
    "seed": r"seed|seme",
    "assignment": r"assignment (link|code)|(link|codice) del compito",
    "mode": r"(game )?mode|modalita( di gioco)?",
    "scoring": r"scoring( rule)?|(calcolo|regola) del punteggio",
    "actions": r"(special )?actions|azioni( speciali)?",
    "cut": r"cut( rule)?|(regola del )?taglio",
    "start_patches": r"start(ing)? patch(es)?|pezz[ae] inizial[ei]",
    "rules_weight": r"rules weight|weight of the rules|peso (delle )?regole",
    "sums_weight": r"sums weight|weight of the sums|peso (dei )?(conti|calcoli)",
    "play_weight": r"play weight|weight of the play|peso (del )?gioco",
    "bands": r"bands|giudizi|fasce",
    UNUSED_TERM: r"grader version|versione (del )?correttore",
    "own_sums": r"own sums|sums asked( for)?|(conti|calcoli) richiesti",
    "last_turn": r"last turn( played)?|left after turn|ultimo turno( giocato)?"
    r"|uscit[oa] dopo il turno",
    "other": r"timestamp|informazioni cronologiche|date|data|time|ora|(start|completion) time"
    r"|ora di (inizio|completamento)|teacher|insegnante|docente|maestr[ao]|school|scuola",
}

# A form heads a column with a whole question, so one keyword is enough. The first match wins.
_KEYWORDS = {
    "other": r"teacher|insegnante|docente|maestr[ao]|school|scuola|comment[sio]?|feedback"
    r"|(assignment|quiz|file|course|form) name|nome (del )?(compito|quiz|corso|file|modulo)"
    # A parent's address or name is not the pupil's. "Parents: your child's name" is.
    rf"|^(?=.*\b(e ?mail|posta)\b).*\b({_PARENT})"
    rf"|(?!family name)({_PARENT})( s)?( (full|first|last))? (sur)?name"
    rf"|(nome|cognome|nominativo)( di un| del| della| dei)? ({_PARENT})"
    rf"|name of (a |the )?({_PARENT})",
    "email": r"e ?mail",
    "empty_cells": r"white|empty|bianch[ei]|vuot[ei]",
    "total": r"total|totale|final score|punteggio finale",
    "round": r"scores?|points|punteggio|punti",
    "work": r"grid|sheet|board|log|griglia|foglio|scheda|dati di gioco|game data|hand in|consegna",
    "surname": r"^(?!.*\b(nome|first)\b).*\b(cognome|last name)",
    "name": rf"name|nome|nominativo|chiami|{_PUPIL}",
}

_ORDINALS = {"first": 1, "second": 2, "third": 3, "prim": 1, "terz": 3}
_ROUND = re.compile(
    r"(?<![0-9])(?P<digit>[123])(st|nd|rd|o|a)?\b|\b(?P<word>first|second|third|prim|terz)[oa]?\b"
)
_ANY_LABEL = re.compile("|".join(f"(?P<{kind}>{words})" for kind, words in _LABELS.items()))
_ANY_KEYWORD = {kind: re.compile(rf"\b({words})\b") for kind, words in _KEYWORDS.items()}
_QUESTION_NUMBER = re.compile(r"\A[QD]?[0-9]+[.):]\s+")
_NUMBERED_GRID = re.compile(
    r"round|manche|\b(grid|griglia|r|g) ?[123]\b|\b([123](st|nd|rd|o|a)|first|second[oa]?|third"
    r"|prim[oa]|terz[oa])\b"
)
_ROUND_WORD = re.compile(r" ?\b((of|del|for) )?(round|manche)\b ?")


class Label(NamedTuple):
    """The kind `other` stands for all that is known to be of no use for grading."""

    kind: str
    round_number: int | None = None


def fold(text: str) -> str:
    """Lower-case words and numbers, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text[:_LONGEST_LABEL]).casefold()[:_LONGEST_LABEL]
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))


def read_label(text: str) -> Label | None:
    """What the text is a label for, if it is nothing but a label."""
    if not (words := fold(text)):
        return None
    if (kind := _kind(words)) and kind != "round":
        return Label(kind)
    rest, number = _without_round_number(words)
    if number and _kind(rest) == "round":
        return Label("round", number)
    if number and (kind := _kind(_ROUND_WORD.sub("", rest))) in ("cards", "rolls"):
        return Label(kind, number)
    return None


def is_footer(text: str) -> bool:
    """Whether it heads a row of totals or averages under a table."""
    return bool(_FOOTER.fullmatch(fold(text)))


def read_header(text: str) -> Label | None:
    """What a column holds, going by the words of its header."""
    if label := read_label(text):
        return label
    question = _QUESTION_NUMBER.sub("", text)
    words, number = _without_round_number(fold(question if question.count(" ") > 1 else text))
    kind = next((kind for kind, pattern in _ANY_KEYWORD.items() if pattern.search(words)), None)
    if kind is None and _ROUND_WORD.search(words):
        kind = "round"
    if kind == "total" and number and _ROUND_WORD.search(words):
        kind = "round"
    if kind is None or (kind == "round" and not number):
        return None
    return Label(kind, number)


def names_a_round(header: str) -> bool:
    """Whether a number in it counts rounds or grids, and not a form's questions."""
    return bool(_NUMBERED_GRID.search(fold(header)))


def _kind(words: str) -> str | None:
    found = _ANY_LABEL.fullmatch(words) if words else None
    return found.lastgroup if found else None


def _without_round_number(words: str) -> tuple[str, int | None]:
    if not (found := _ROUND.search(words)):
        return words, None
    rest = " ".join(f"{words[: found.start()]} {words[found.end() :]}".split())
    return rest, int(found["digit"]) if found["digit"] else _ORDINALS[found["word"]]
