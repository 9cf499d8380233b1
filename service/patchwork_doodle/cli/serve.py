import os

import click

from patchwork_doodle.settings import MAX_WORKERS, Settings
from patchwork_doodle.web.app import create_app
from patchwork_doodle.web.server.server import serve


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option(
    "--workers",
    type=click.IntRange(1, MAX_WORKERS),
    help="Worker processes.  [default: one a core, up to 4; always 1 on Windows]",
)
def command(host: str, port: int, workers: int | None) -> None:
    """Serve the API and the pages.

    Settings come from PATCHWORK_* environment variables; none is needed.
    """
    serve(create_app(), Settings.from_environ(os.environ), host=host, port=port, workers=workers)
