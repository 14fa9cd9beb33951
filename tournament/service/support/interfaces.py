"""This computer's addresses, read from its interfaces. No packet is sent."""

import re
import socket
from ipaddress import ip_address
from typing import NamedTuple

_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|lx[cd]br|tap|u?tun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|bluetooth|hyper-v|tailscale|virtualbox|vmware|vpn|zerotier",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless", re.IGNORECASE)


class Interface(NamedTuple):
    name: str
    host: str


def interfaces() -> list[Interface]:
    """Those that are up and lead off this computer, with the likeliest to be the hall's first."""
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = (
        Interface(name, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family in (socket.AF_INET, socket.AF_INET6)
    )
    return sorted(filter(_leads_out, found), key=_unlikelihood)


def is_loopback(host: str) -> bool:
    """False for a name. An IPv6 socket gives IPv4's addresses as `::ffff:127.0.0.1`."""
    try:
        return ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False


def _leads_out(interface: Interface) -> bool:
    return not (is_loopback(interface.host) or ip_address(interface.host).is_link_local)


def _unlikelihood(interface: Interface) -> tuple[bool, ...]:
    name, host = interface
    return (
        bool(_VIRTUAL.search(name)),
        not ip_address(host).is_private,
        not _WIRELESS.search(name),
        not host.startswith("192.168."),
    )
