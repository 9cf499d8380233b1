from dataclasses import asdict
from typing import Any, BinaryIO

import click
from click.core import ParameterSource

from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.cli.options import file_argument, language_option, read_input, rules_options
from patchwork_doodle.cli.output import print_json
from patchwork_doodle.locales import Language
from patchwork_doodle.rules.circles import CIRCLE_SIZES
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.faults import IllegalMoveError
from patchwork_doodle.rules.options import Rules
from patchwork_doodle.rules.records import Record
from patchwork_doodle.schemas.documents import InvalidDocumentError, load, parse_json
from patchwork_doodle.schemas.solve import (
    SolveRequest,
    SolveRequestSchema,
    dump_best_game,
    dump_unsolved,
)
from patchwork_doodle.schemas.terms import TermsSchema
from patchwork_doodle.search.solver import EFFORTS, Effort, solve


@click.command("solve")
@file_argument
@click.option("--cards", metavar="LIST", help='The whole deal, such as "P7 P3 ##/#. ...".')
@click.option("--rolls", metavar="LIST", help="For table mode, where --cards lists each circle.")
@click.option("--seed", help="Deals the cards.")
@click.option("--circle-size", type=click.Choice(CIRCLE_SIZES), help="For table mode.")
@rules_options
@click.option("--effort", type=click.Choice(EFFORTS), help=f"[default: {EFFORTS[0]}]")
@language_option
def command(
    file: BinaryIO, rules: Rules | None, effort: Effort | None, language: Language, **deal: Any
) -> None:
    """Find the best game for a deal, and a total that no game can beat.

    Starts from an empty grid with --cards or --seed, or else goes on from the game record in FILE
    or standard input. Prints the API's answer.
    """
    options = {name: value for name, value in deal.items() if value is not None}
    if options or rules:
        request = SolveRequest(_new_game(options, rules), EFFORTS[0])
    else:
        request = load(SolveRequestSchema(), parse_json(read_input(file)))
    try:
        best = solve(request.record, effort or request.effort)
    except IllegalMoveError as error:
        print_json(dump_unsolved(error.violations, language))
    else:
        print_json(dump_best_game(best, language))


def _new_game(options: dict[str, Any], rules: Rules | None) -> Record:
    context = click.get_current_context()
    if context.get_parameter_source("file") is not ParameterSource.DEFAULT:
        raise click.UsageError("A record holds its own deal and rules. Leave out those options.")
    if ("cards" in options) == ("seed" in options):
        raise click.UsageError("Give one of --cards and --seed, or else a record.")
    if "seed" in options and "rolls" in options:
        raise click.UsageError("A seed rolls its own die. Leave out --rolls.")
    try:
        stated = load(TermsSchema(), options)
    except InvalidDocumentError as error:
        pointer, detail = error.errors[0]
        raise click.BadParameter(detail, param_hint=f"--{pointer[1:]}") from None

    # With no --mode, the terms tell it from the rolls.
    chosen = (asdict(rules) if rules else {}) | {"mode": context.params["mode"]}
    exercise = Terms.loaded(stated | chosen).exercise()
    if exercise.rules.mode != "table" and options.keys() & {"rolls", "circle_size"}:
        raise click.UsageError("--rolls and --circle-size are for --mode table.")
    return Record(exercise.deal or Deal(), exercise.rules)
