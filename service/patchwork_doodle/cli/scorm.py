import re
from pathlib import Path

import click

from patchwork_doodle.assignments.links import decode_assignment
from patchwork_doodle.cli.output import check_output, overwrite_option, write_output
from patchwork_doodle.reports.scorm import FILENAME, scorm_package

_PAGE = re.compile(r"/(play|embed|teacher)\?.*")


@click.command("scorm")
@click.argument("assignment")
@click.option(
    "--address",
    metavar="URL",
    help="Where pupils reach the service.  [default: the link's]",
)
@click.option("--local", is_flag=True, help="Accept an address that is not public https.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default=FILENAME,
    show_default=True,
    help="The file to write.",
)
@overwrite_option
def command(
    assignment: str, address: str | None, local: bool, output: Path, overwrite: bool
) -> None:
    """Write a SCORM 1.2 package, which a teacher can upload to an LMS.

    ASSIGNMENT is the link from the teacher's page, or its code.
    """
    address = address or _PAGE.sub("", assignment)
    package = scorm_package(decode_assignment(assignment), address, local=local)
    check_output(output, overwrite, "en")
    write_output(package, output, "zip")
