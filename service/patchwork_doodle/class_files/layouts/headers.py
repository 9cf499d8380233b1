"""What a header row says that its columns hold, leaving aside those that a quiz tool adds."""

import re
from collections.abc import Iterable

from patchwork_doodle.class_files.cells.field_labels import Label, fold, read_header, read_label

Row = dict[int, str]

MAX_COLUMNS = 200  # those further right are ignored, like any unknown column
TOOLS_OWN = Label("tool")

_RESPONSE_TIMES = ("start time", "ora di inizio")  # Microsoft Forms, whose ID counts responses
_MARK = r"score|points|feedback|punteggio|punti|commenti?o?"
_MARK_ONLY = re.compile(_MARK)
_IN_BRACKETS = re.compile(r" \[(Score|Punteggio|Feedback)\]$")  # Google Forms
_OUT_OF = re.compile(r"/\s?[0-9]+[.,][0-9]+$")  # Moodle's Grade/10.00
_MOODLE = re.compile(
    r"(?:(?P<response>response|risposta)|(?P<question>question|domanda)"
    r"|right answer|risposta (?:corretta|esatta)) (?P<number>[0-9]+)"
)
_SCORE = re.compile(
    r"((total|final|current|overall|unposted final|unposted current) ?)?(score|points)"
    r"|punteggio( totale| finale| attuale)?|punti totali|totale( dei)? punti"
)
_QUIZ_SIGN = re.compile(
    r"quiz feedback|(feedback|commenti) (del |sul |al )?(quiz|test)|n (in)?correct|n corrett[ei]"
    r"|number ?of ?correct|current score|punteggio attuale"
)
_FORM_OPENING = re.compile(r"timestamp|informazioni cronologiche")
_FORM_SCORE = re.compile(r"(total )?score|punteggio( totale)?")
_FRACTION = re.compile(r"(-+|[0-9.,]*) ?/ ?[0-9.,]+")
_NEGATIVE = re.compile(r"[-−] ?[0-9]")  # a quiz gives no such mark
_ZERO = re.compile(r"0([.,]0+)?")


def opening_kind(texts: Row) -> str | None:
    """The kind of the label that the row begins with."""
    label = read_label(next(iter(texts.values())).partition(":")[0])
    return label.kind if label else None


def read_headers(row: Row) -> dict[int, Label]:
    """Exact labels come first, so that they prevail over questions that merely hold a keyword."""
    texts = dict(list(row.items())[:MAX_COLUMNS])
    found = {column: label for column, text in texts.items() if (label := read_label(text))}
    if any(fold(text) in _RESPONSE_TIMES for text in texts.values()):
        found = {column: label for column, label in found.items() if label.kind != "lms_id"}
    found |= {
        column: label
        for column, text in texts.items()
        if not read_label(text) and (label := read_header(text))
    }
    return found | dict.fromkeys(_about_questions(texts), TOOLS_OWN)


def questions_asked(header: Row, first: Row) -> Row:
    """Moodle heads an answer `Response 2`, and may give its question in the column before."""
    asked = {}
    for column, text in list(header.items())[:MAX_COLUMNS]:
        one, before = (_MOODLE.fullmatch(fold(each)) for each in (text, header.get(column - 1, "")))
        is_answer = one and before and one["response"] and before["question"]
        if is_answer and read_header(question := first.get(column - 1, "")):
            asked[column] = question
    return asked


def quiz_scores(header: Row, columns: dict[int, Label], body: Iterable[Row]) -> list[int]:
    """The columns that sound like the pupil's total, but are the mark that the tool gave."""
    totals = [column for column in sorted(columns) if columns[column].kind == "total"]
    scores = [column for column in totals if _SCORE.fullmatch(fold(header[column]))]
    answers = _marked_questions(header)
    is_quiz = bool(answers) or any(_QUIZ_SIGN.fullmatch(fold(text)) for text in header.values())
    values: dict[int, list[str]] = {column: [] for column in totals}
    for row in body:
        for column in values.keys() & row.keys():
            values[column].append(row[column])
    found = []
    for column, texts in values.items():
        is_out_of = bool(texts) and all(map(_FRACTION.fullmatch, texts))
        is_unmarked = len(texts) > 1 and all(map(_ZERO.fullmatch, texts))
        may_be = column in scores and column not in answers
        may_be = may_be and not any(map(_NEGATIVE.match, texts))
        if is_out_of or (may_be and (is_quiz or is_unmarked or _opens_a_form(header, column))):
            found.append(column)
    return found


def _opens_a_form(header: Row, column: int) -> bool:
    """Google Forms puts its score after the time and the address, before any question."""
    before = [text for at, text in header.items() if at < column]
    if not before or not _FORM_OPENING.fullmatch(fold(before[0])):
        return False
    is_first = all(read_label(text) in (Label("email"), Label("username")) for text in before[1:])
    return is_first and bool(_FORM_SCORE.fullmatch(fold(header[column])))


def _marked_questions(header: Row) -> set[int]:
    """The questions with both of a quiz's columns after them, for its points and its feedback."""
    return {
        column
        for column, text in list(header.items())[:MAX_COLUMNS]
        if all(_is_about(header.get(column + step, ""), text) for step in (1, 2))
    }


def _is_about(text: str, question: str) -> bool:
    """As `Your name [Score]` or `Points - Your name` is."""
    rest = text.removeprefix(question) if text.endswith("]") else text.removesuffix(question)
    return rest != text and bool(_MARK_ONLY.fullmatch(fold(rest)))


def _about_questions(header: Row) -> list[int]:
    """A question's points, feedback, wording and right answer."""
    found = [column + step for column in _marked_questions(header) for step in (1, 2)]
    found += [column for column, text in header.items() if _OUT_OF.search(text[-20:])]
    found += [column for column, text in header.items() if _IN_BRACKETS.search(text[-20:])]
    moodle = {at: each for at, text in header.items() if (each := _MOODLE.fullmatch(fold(text)))}
    answered = {each["number"] for each in moodle.values() if each["response"]}
    return found + [
        column
        for column, each in moodle.items()
        if not each["response"] and each["number"] in answered
    ]
