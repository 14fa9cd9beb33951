"""This computer's addresses, read from its interfaces. No packet is sent."""

import ctypes
import socket
import sys
from ipaddress import ip_address
from pathlib import Path
from typing import Literal, NamedTuple

Kind = Literal["wireless", "wired", "virtual"]

_LINUX_ADAPTERS = Path("/sys/class/net")
# Windows's MIB_IF_ROW2: its size, and where it has the adapter's type and its flags.
_ROW, _TYPE_AT, _FLAGS_AT = 1352, 1128, 1152
_IEEE_802_11, _HARDWARE = 71, 1


class Interface(NamedTuple):
    name: str
    host: str


def interfaces() -> list[Interface]:
    """Those that are up and lead off this computer, with the likeliest to be the hall's first."""
    import psutil

    states = psutil.net_if_stats()
    found = [
        Interface(name, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in states and states[name].isup and each.family in (socket.AF_INET, socket.AF_INET6)
    ]
    tunnels = {name for name, state in states.items() if "pointopoint" in state.flags}

    def unlikelihood(interface: Interface) -> tuple[bool, ...]:
        name, host = interface
        kind = "virtual" if name in tunnels else kind_of(name)
        is_private = ip_address(host).is_private
        return (
            kind == "virtual",
            not is_private,
            kind != "wireless",
            not host.startswith("192.168."),
        )

    return sorted(filter(_leads_out, found), key=unlikelihood)


def kind_of(adapter: str) -> Kind:
    """As the system says. On Windows a name tells nothing: it is translated, and can be changed."""
    if sys.platform == "win32":
        row, library = ctypes.create_string_buffer(_ROW), ctypes.windll.iphlpapi
        if library.ConvertInterfaceAliasToLuid(adapter, row) or library.GetIfEntry2(row):
            return "wired"
        return kind_in_windows_row(row.raw)
    if sys.platform == "linux":
        if (_LINUX_ADAPTERS / adapter / "wireless").exists():
            return "wireless"
        return "wired" if (_LINUX_ADAPTERS / adapter / "device").exists() else "virtual"
    # macOS names an adapter after its driver, and a laptop's first is its Wi-Fi.
    return "wireless" if adapter == "en0" else "wired" if adapter.startswith("en") else "virtual"


def kind_in_windows_row(row: bytes) -> Kind:
    if not row[_FLAGS_AT] & _HARDWARE:
        return "virtual"
    kind = int.from_bytes(row[_TYPE_AT : _TYPE_AT + 4], "little")
    return "wireless" if kind == _IEEE_802_11 else "wired"


def is_loopback(host: str) -> bool:
    """False for a name. An IPv6 socket gives IPv4's addresses as `::ffff:127.0.0.1`."""
    try:
        return ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False


def _leads_out(interface: Interface) -> bool:
    return not (is_loopback(interface.host) or ip_address(interface.host).is_link_local)
