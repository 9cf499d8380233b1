import click

from patchwork_doodle.settings import Settings
from patchwork_doodle.web.api.spec import spec_text


@click.command("spec")
def command() -> None:
    """Print the OpenAPI document."""
    click.echo(spec_text(Settings()).encode(), nl=False)
