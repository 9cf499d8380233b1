import sys
from pathlib import Path

import click
import orjson
from marshmallow import ValidationError

from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.cli.options import language_option
from patchwork_doodle.cli.output import check_output, output_options, tell, write_output
from patchwork_doodle.cli.photo_pile import FoundSheet, PhotoPile, files_in, phrase
from patchwork_doodle.cli.terms import terms_options
from patchwork_doodle.grading.submissions import MAX_ID_LENGTH, MAX_PUPILS, Doubt
from patchwork_doodle.locales import Language, Phrase, name_cells
from patchwork_doodle.photos.files import has_extra
from patchwork_doodle.photos.layout import Point
from patchwork_doodle.photos.results import MissingExtraError
from patchwork_doodle.rules.faults import PatchworkError
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.photos import CornersField, dump_class_terms, dump_work


def _parse_corners(_: click.Context, __: click.Parameter, text: str | None) -> list[Point] | None:
    try:
        return None if text is None else CornersField().parse(text)
    except ValidationError as error:
        raise click.BadParameter(str(error)) from None


@click.command("read")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@output_options
@click.option(
    "--corners",
    metavar="X,Y,...",
    callback=_parse_corners,
    help="For sheets without markers: the grid's four corners, clockwise from its top left, in "
    "pixels (points in a PDF). They hold for every page.",
)
@language_option
@terms_options
def command(
    paths: tuple[Path, ...],
    output: Path | None,
    overwrite: bool,
    corners: list[Point] | None,
    language: Language,
    terms: Terms,
) -> None:
    """Read photographed sheets into a class file for `grade`. This is a trial.

    PATHS are JPEGs, PNGs, PDFs, or folders of them. Each sheet is named after its file. Options
    prevail over the QR code on the sheets. Doubts are listed, and kept in the class file, where
    they count against nobody. The exit status is 0 if any sheet was read.
    """
    if not has_extra():
        raise PatchworkError(MissingExtraError.reason.say(language))
    files = [file for path in paths for file in _files_at(path, language)]
    if output and output.resolve() in [file.resolve() for file in files]:
        raise click.UsageError("--output would overwrite one of the photos.")
    check_output(output, overwrite, language)
    pile = PhotoPile(terms, corners)
    for file in files:
        pile.add(file)
    with click.progressbar(
        length=pile.page_count,
        label=phrase("reading").say(language),
        show_pos=True,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    ) as bar:
        pile.read(lambda: bar.update(1))
    _list_doubts(pile, language)
    if not 0 < len(pile.found) <= MAX_PUPILS:
        reason = phrase("too_many", most=MAX_PUPILS) if pile.found else phrase("nothing")
        raise PatchworkError(reason.say(language))
    write_output(_class_file(pile, language), output, "json")
    for sentence in _summary(pile, terms):
        tell(sentence.say(language))


def _files_at(path: Path, language: Language) -> list[Path]:
    if not path.is_dir():
        return [path]
    if files := files_in(path):
        return files
    raise PatchworkError(phrase("no_files", folder=click.format_filename(path)).say(language))


def _list_doubts(pile: PhotoPile, language: Language) -> None:
    for place, reading in pile.found:
        if reading.doubts:
            tell(_worded(place, language))
        for doubt in reading.doubts:
            tell(f"  - {_question(doubt, language)}")
    for place, message in pile.remarks:
        tell(f"{_worded(place, language)}: {message.say(language)}")


def _question(doubt: Doubt, language: Language) -> str:
    """With its place, since no picture shows it here."""
    message = _worded(doubt.message, language)
    return f"({name_cells(doubt.cells, language)}) {message}" if doubt.cells else message


def _summary(pile: PhotoPile, given: Terms) -> list[Phrase]:
    doubts = sum(len(reading.doubts) for _, reading in pile.found)
    sentences = [phrase("summary", count=len(pile.found), doubts=doubts), phrase("trial")]
    if not pile.terms.exercise().deal:
        return [phrase("no_cards"), *sentences]
    if not given.exercise().deal:
        return [phrase("printed_cards", code=pile.printed_code), *sentences]
    return sentences


def _class_file(pile: PhotoPile, language: Language) -> bytes:
    exercise = pile.terms.exercise()
    submissions = [_submission(found, pile.terms.last_turn, language) for found in pile.found]
    document = dump_class_terms(exercise) | {"submissions": submissions}
    return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _submission(found: FoundSheet, last_turn: int | None, language: Language) -> Json:
    """To be corrected by hand, so a row or a doubt stays on one line."""
    work = dump_work(found.reading, language)
    return {
        "id": _worded(found.place, language)[-MAX_ID_LENGTH:],
        "sheet": [_one_line(row) for row in work["sheet"]],
        "claimed": _one_line(work["claimed"]),
        "doubts": [_one_line(doubt) for doubt in work["doubts"]],
        **({"last_turn": last_turn} if last_turn else {}),
    }


def _one_line(value: object) -> orjson.Fragment:
    return orjson.Fragment(orjson.dumps(value))


def _worded(text: Phrase | str, language: Language) -> str:
    return text if isinstance(text, str) else text.say(language)
