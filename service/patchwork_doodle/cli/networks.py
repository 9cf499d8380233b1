"""The addresses at which other devices could reach this computer. Finding them sends nothing."""

import re
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

# Adapters that lead to virtual machines and tunnels, and not to a classroom.
_VIRTUAL = re.compile(
    r"virtual|vmware|vethernet|vpn|wireguard|tailscale|^(br-|bridge|docker|tap|u?tun|veth|v[im])",
    re.IGNORECASE,
)


class Network(NamedTuple):
    address: str
    name: str


def local_networks() -> list[Network]:
    found = [
        Network(each.ip, each.nice_name)
        for adapter in ifaddr.get_adapters()
        if not _VIRTUAL.search(adapter.nice_name)
        for each in adapter.ips
        if isinstance(each.ip, str) and _is_reachable(IPv4Address(each.ip))
    ]
    return sorted(found, key=lambda network: not IPv4Address(network.address).is_private)


def _is_reachable(address: IPv4Address) -> bool:
    """An adapter with no network gives itself a link-local address."""
    return not (address.is_loopback or address.is_link_local or address.is_unspecified)
