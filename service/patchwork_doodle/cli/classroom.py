"""The service on a teacher's own computer. Her language is not known, so it speaks both."""

import os
import socket
import subprocess
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

import click

from patchwork_doodle.cli.networks import local_networks
from patchwork_doodle.locales import say
from patchwork_doodle.settings import Settings
from patchwork_doodle.web.app import create_app
from patchwork_doodle.web.server.server import serve

# Her browser keeps her classes under this address, so it must be the same every day.
_HERE = "127.0.0.1"
_USUAL_PORT = 8981
_ANSWER_SECONDS = 5

_YES, _NO = ("y", "yes", "s", "si", "sì"), ("", "n", "no")


@click.command("classroom")
@click.option(
    "--tablets/--no-tablets",
    default=None,
    help="Whether others on the network may connect.  [default: ask]",
)
@click.option("--address", help="This computer's address on the tablets' network. It lets them in.")
@click.option("--port", type=click.IntRange(1, 65535), default=_USUAL_PORT, show_default=True)
@click.option("--browser/--no-browser", default=True, help="Whether to open the teacher's page.")
def command(tablets: bool | None, address: str | None, port: int, browser: bool) -> None:
    """Serve a class from this computer, and open the teacher's page."""
    page = f"http://{_HERE}:{port}/teacher"

    def show_page() -> None:
        _tell("teacher", url=page)
        if browser:  # in a process of its own, since opening a browser can wait until it closes
            subprocess.Popen([sys.executable, "-m", "webbrowser", page], stdout=subprocess.DEVNULL)

    if not _can_listen(_HERE, port):
        if not _is_ours(port):
            raise click.ClickException(_in_both("port_taken", port=port))
        _tell("already")
        return show_page()
    address = None if tablets is False else address or _choose_address(ask=tablets is None)
    if address and not _can_listen(address, 0):
        raise click.ClickException(_in_both("not_here", address=address))
    pupils_url = f"http://{address}:{port}" if address else ""

    def on_ready() -> None:
        show_page()
        _tell("tablets" if address else "alone", url=pupils_url)
        _tell("keep_open")

    usual = {"PATCHWORK_LOG_LEVEL": "error", "PATCHWORK_DRAIN_SECONDS": "0"}
    environ = {**usual, **os.environ, "PATCHWORK_PUPILS_URL": pupils_url}
    return serve(
        create_app(environ),
        Settings.from_environ(environ),
        host=_HERE,
        other_hosts=[address] if address and address != _HERE else [],
        port=port,
        workers=1,
        on_ready=on_ready,
        is_in_a_window=True,
    )


def _choose_address(*, ask: bool) -> str | None:
    # Windows also lists adapters that are unplugged, with the address that they last had.
    networks = [network for network in local_networks() if _can_listen(network.address, 0)]
    if not networks:
        _tell("no_network")
        return None
    if ask:
        _tell("ask", address=", ".join(network.address for network in networks))
        while (answer := _hear(_in_both("answers").replace("\n", " | "))) not in _YES + _NO:
            _tell("not_understood")
        if answer in _NO:
            return None
    numbered = {str(number): network for number, network in enumerate(networks, start=1)}
    while ask and len(networks) > 1:
        _tell("which")
        for number, network in numbered.items():
            click.echo(f"  {number}. {network.name} ({network.address})")
        if chosen := numbered.get(_hear("") or "1"):
            return chosen.address
    return networks[0].address


def _hear(prompt: str) -> str:
    """With nobody to ask, the answer is the one that Enter gives."""
    click.echo(f"{prompt} > ", nl=False)
    return (sys.stdin.readline() if sys.stdin else "").strip().lower()


def _tell(key: str, **facts: object) -> None:
    click.echo(f"\n{_in_both(key, **facts)}")


def _in_both(key: str, **facts: object) -> str:
    return "\n".join(say(f"classroom.{key}", language, **facts) for language in ("it", "en"))


def _can_listen(host: str, port: int) -> bool:
    with suppress(OSError), socket.create_server((host, port)):
        return True
    return False


def _is_ours(port: int) -> bool:
    with (
        suppress(OSError, HTTPException),
        closing(HTTPConnection(_HERE, port, timeout=_ANSWER_SECONDS)) as here,
    ):
        here.request("GET", "/")
        return b"<title>Patchwork Doodle" in here.getresponse().read(4096)
    return False
