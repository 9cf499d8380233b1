import re
from typing import BinaryIO

import click

from patchwork_doodle.cli.options import file_argument, language_option, read_grids
from patchwork_doodle.cli.output import print_json
from patchwork_doodle.locales import Language
from patchwork_doodle.schemas.documents import load
from patchwork_doodle.schemas.placements import PlacementRequestSchema, describe_placement

_CELL = re.compile(r"(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})")
_BETWEEN_CELLS = re.compile(r"[\s,;()\[\]]*")


def _parse_cells(_: click.Context, __: click.Parameter, text: str | None) -> list[list[int]] | None:
    if text is None:
        return None
    if not _BETWEEN_CELLS.fullmatch(_CELL.sub("", text)):
        raise click.BadParameter('Give each cell as row,column, such as "0,0 0,1 1,0".')
    return [[int(row), int(column)] for row, column in _CELL.findall(text)]


@click.command("validate")
@file_argument
@click.option("--patch", metavar="TEXT", help="A card such as P3, or a shape such as ##./.##.")
@click.option(
    "--cells",
    metavar="LIST",
    callback=_parse_cells,
    help='Where it is drawn, each as row,column from 0: "0,0 0,1 1,0".',
)
@language_option
def command(
    file: BinaryIO, patch: str | None, cells: list[list[int]] | None, language: Language
) -> None:
    """Judge the placement of a patch on the grid in FILE or standard input.

    The grid is as for `score`. In place of the options, FILE may be a whole body for
    /v1/placements/validate. An illegal move is an answer too, so the exit status is 0.
    """
    options = {"patch": patch, "cells": cells}
    given = {name: value for name, value in options.items() if value is not None}
    body = load(PlacementRequestSchema(), read_grids(file) | given)
    print_json(describe_placement(body, language))
