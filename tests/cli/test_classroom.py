"""The teacher's own computer. 127.0.0.2 and 127.0.0.3 stand in for a school's networks."""

import signal
import socket
import sys

import ifaddr
import pytest
from click.testing import CliRunner

from patchwork_doodle.cli import classroom, main
from patchwork_doodle.cli.networks import Network, local_networks
from tests.ports import free_port
from tests.servers import call, running_service

WIFI, CABLE = Network("127.0.0.2", "Wi-Fi"), Network("127.0.0.3", "Ethernet")

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")


@pytest.fixture
def start(monkeypatch):
    """Runs the command up to the point of serving. Gives its result, and what it would serve."""

    def run(*arguments, typed="", networks=(WIFI,)):
        served = {}

        def serve(app, settings, *, host, other_hosts, on_ready, **_):
            served.update(hosts=[host, *other_hosts], links=settings.pupils_url)
            on_ready()

        monkeypatch.setattr(classroom, "serve", serve)
        monkeypatch.setattr(classroom, "local_networks", lambda: list(networks))
        options = ["classroom", "--no-browser", "--port", str(free_port()), *arguments]
        return CliRunner().invoke(main, options, input=typed), served

    return run


@pytest.mark.parametrize("typed", ["", "\n", "n\n", "No\n", "boh\n\n", "boh\n"])
def test_the_network_stays_out_unless_she_says_yes(start, typed):
    result, served = start(typed=typed)
    assert served == {"hosts": ["127.0.0.1"], "links": ""}
    assert "Funziona solo su questo computer" in result.output


@pytest.mark.parametrize("typed", ["s\n", " Sì \n", "y\n", "ss\nsi\n"])
def test_a_yes_in_either_language_lets_the_tablets_in(start, typed):
    result, served = start(typed=typed)
    assert served["hosts"] == ["127.0.0.1", WIFI.address]
    assert f"per i tablet degli alunni:  {served['links']}" in result.output
    assert f"for the pupils' tablets:  http://{WIFI.address}:" in result.output


@pytest.mark.parametrize(("typed", "chosen"), [("\n", WIFI), ("2\n", CABLE), ("7\n2\n", CABLE)])
def test_of_two_networks_she_picks_one(start, typed, chosen):
    _, served = start(typed=f"y\n{typed}", networks=(WIFI, CABLE))
    assert served["hosts"] == ["127.0.0.1", chosen.address]


def test_with_no_network_it_says_so_and_serves_her_alone(start):
    result, served = start("--tablets", networks=())
    assert "is on no network" in result.output
    assert served["hosts"] == ["127.0.0.1"]


def test_another_program_on_the_port_is_named_as_the_cause(start, monkeypatch):
    monkeypatch.setattr(classroom, "_ANSWER_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result, served = start("--port", str(port))
    assert (result.exit_code, served) == (1, {})
    assert f"Un altro programma sta usando la porta {port}" in result.output


def test_her_links_hold_the_tablets_address_and_a_second_click_starts_nothing(start):
    command = (sys.executable, "-m", "patchwork_doodle", "classroom", "--no-browser")
    with running_service(command=(*command, "--address", WIFI.address), workers=None) as service:
        assert f"http://{WIFI.address}:{service.port}" in call(service.port, "/teacher").text
        socket.create_connection((WIFI.address, service.port)).close()
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection((CABLE.address, service.port))
        result, served = start("--port", str(service.port))
        service.process.send_signal(signal.SIGHUP)  # she closes the first window
        assert service.process.wait(60) == 0
    assert (result.exit_code, served) == (0, {})
    assert "è già aperto" in result.output


def test_adapters_that_lead_to_no_classroom_are_left_out(monkeypatch):
    adapters = {
        "Software Loopback Interface 1": "127.0.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
        "Realtek PCIe GbE Family Controller": "169.254.7.9",
        "docker0": "172.17.0.1",
        "Intel(R) Wi-Fi 6 AX201": "192.168.1.20",
    }
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert local_networks() == [("192.168.1.20", "Intel(R) Wi-Fi 6 AX201")]
