"""The words around a pasted class list that are not pupils' names, in English and Italian.

The patterns are matched against text as `fold` gives it.
"""

import re

from patchwork_doodle.class_files.cells.field_labels import fold, is_footer, read_label
from patchwork_doodle.class_files.layouts.headers import Row

NAME_KINDS = ("name", "surname")
EMAIL = re.compile(r"[^\s<>(),;:\"@]{1,64}@[^\s<>(),;\"]+")

# A school report's word, or what a register or Classroom shows beside a name.
REMARK = re.compile(
    r"ottimo|distinto|buono|discreto|(non |in)?sufficiente|avanzato|intermedio|excellent"
    r"|(very )?good|assente|presente|absent|present|(in )?ritardo|(consegnat|assegnat|invitat"
    r"|restituit|valutat)[oaie]|mancante|missing|assigned|turned in|invited|azioni|more vert"
)
NOT_A_NAME = re.compile(rf"[mf]|(fe)?male|maschio|femmina|[0-9] ?[a-z]|yes|no|si|{REMARK.pattern}")
GROUP = re.compile(
    r"(maschi|femmine|boys|girls|presenti|assenti|alunni|bambin[ie]|bimb[ie]|pupils|children"
    r"|gruppo|squadra|tavolo|fila|group|team|table|classe?)\b( \w+){0,3}"
)
STAFF = re.compile(
    r"(le |gli |i |l |il |la )?(insegnant[ei]|docent[ei]|maestr[ae]|teachers?"
    r"|dirigente( scolastic[oa])?)( di classe)?"
)
_CAPTION = re.compile(
    r"(class|classe|elenco|lista|list of|registro|register|anno scolastico|school year|scuola"
    r"|istituto|insegnante|docente|teacher|pag(ina)?|page [0-9]|totale?|average|media|points|punti"
    r"|stampato|printed|numero|number of|[0-9]+ (pupils|students|alunni|studenti)"
    r"|plesso|tel|fax|firma|maestra|prof|ins|gruppo|squadra|(tavolo|fila) [0-9]+"
    r"|ciao|buongiorno|buonasera|ecco|grazie|hello|thanks)\b.*"
    r"|(pupils|students|alunni|alunne|studenti|names|nomi|maschi|femmine|boys|girls)( .*[0-9].*)?"
    r"|.*\b(cognome|surname|last name|nominativo)\b.*|a s [0-9].*"
    rf"|([0-9] ?|(prima|seconda|terza|quarta|quinta) )[a-z]|presenti|assenti|{STAFF.pattern}"
)
_STREET = re.compile(r"(via|viale|piazza|corso) \D+ [0-9]+ [0-9]{5} ")


def is_caption(text: str) -> bool:
    """Whether it is a title, a heading, a total, a greeting or the like."""
    label = EMAIL.sub("", text).partition(":")[0]
    return is_footer(label) or bool(read_label(label) or _CAPTION.fullmatch(fold(label)))


def is_caption_row(row: Row) -> bool:
    """A remark or a street counts only as a whole row, since `Buono` and `Piazza` are surnames."""
    whole = fold(" ".join(row.values()))
    return is_caption(row[min(row)]) or bool(REMARK.fullmatch(whole) or _STREET.match(whole))


def is_words(text: str) -> bool:
    return fold(text).replace(" ", "").isalpha() and "@" not in text
