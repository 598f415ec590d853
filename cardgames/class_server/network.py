"""This computer's addresses on the local network, read from its interfaces without contacting anything."""

import socket
from ipaddress import IPv4Address

import psutil

# Interfaces of virtual machines, containers and tunnels, which phones seldom reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "tun", "utun", "tap", "wg")


def lan_addresses() -> list[str]:
    """The likeliest first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name, IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    ranked = sorted(
        found, key=lambda each: (each[1].is_link_local, each[0].lower().startswith(_VIRTUAL), not each[1].is_private)
    )
    return [str(address) for _, address in ranked if not address.is_loopback]
