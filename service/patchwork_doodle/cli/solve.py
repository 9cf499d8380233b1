from functools import partial
from typing import BinaryIO

import click
from click.core import ParameterSource

from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.cli.options import file_argument, language_option, read_input
from patchwork_doodle.cli.output import print_json
from patchwork_doodle.cli.terms import terms_options
from patchwork_doodle.locales import Language
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.faults import IllegalMoveError
from patchwork_doodle.rules.records import Record
from patchwork_doodle.schemas.documents import load, parse_json
from patchwork_doodle.schemas.solve import (
    SolveRequest,
    SolveRequestSchema,
    dump_best_game,
    dump_unsolved,
)
from patchwork_doodle.search.solver import EFFORTS, Effort, solve

_DEAL_AND_RULES = ("cards", "rolls", "seed", "circle_size", "mode", "scoring", "actions", "cut")


@click.command("solve")
@file_argument
@partial(terms_options, names=_DEAL_AND_RULES)
@click.option("--effort", type=click.Choice(EFFORTS), help=f"[default: {EFFORTS[0]}]")
@language_option
def command(file: BinaryIO, terms: Terms, effort: Effort | None, language: Language) -> None:
    """Find the best game for a deal, and a total that no game can beat.

    Starts from an empty grid with --cards or --seed, or else goes on from the game record in FILE
    or standard input. Prints the API's answer.
    """
    if terms != Terms():
        request = SolveRequest(_new_game(terms), EFFORTS[0])
    else:
        request = load(SolveRequestSchema(), parse_json(read_input(file)))
    try:
        best = solve(request.record, effort or request.effort)
    except IllegalMoveError as error:
        print_json(dump_unsolved(error.violations, language))
    else:
        print_json(dump_best_game(best, language))


def _new_game(terms: Terms) -> Record:
    if click.get_current_context().get_parameter_source("file") is not ParameterSource.DEFAULT:
        raise click.UsageError("A record holds its own deal and rules. Leave out those options.")
    if (terms.cards is None) == (terms.seed is None):
        raise click.UsageError("Give one of --cards and --seed, or else a record.")
    if terms.seed and terms.rolls:
        raise click.UsageError("A seed rolls its own die. Leave out --rolls.")
    exercise = terms.exercise()
    if exercise.rules.mode != "table" and (terms.rolls or terms.circle_size):
        raise click.UsageError("--rolls and --circle-size are for --mode table.")
    return Record(exercise.deal or Deal(), exercise.rules)
