import click

from patchwork_doodle.api.spec import spec_text
from patchwork_doodle.settings import Settings


@click.command("spec")
def command() -> None:
    """Print the OpenAPI document."""
    click.echo(spec_text(Settings()).encode(), nl=False)
