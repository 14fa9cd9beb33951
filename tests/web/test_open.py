"""`mastermind open`, on loopback."""

import re
import socket
import struct
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from tests import programs
from tests.web.hall import client_for, until
from tournament import Desk
from tournament.service.admin.interfaces import interfaces, kind_in_windows_row
from tournament.web import server

LINK = r"(http://127\.0\.0\.1:\d+)/console#(\S+)"


def test_a_second_start_signs_in_to_the_first_and_no_tokens_pile_up(cli, db_file, monkeypatch):
    options = ["open", "--host", "127.0.0.1", "--port", "0"]
    command = [sys.executable, "-m", "tournament_cli", "--db", db_file, *options, "--no-browser"]
    opened = []
    cli("player add Ada")
    monkeypatch.setattr("webbrowser.open", lambda link: opened.append(link) or True)
    with programs.start(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        try:
            url, first = next(filter(None, map(re.compile(LINK).match, run.stdout))).groups()
            with client_for(url) as client, Desk(db_file) as desk:

                def status(token):
                    bearer = {"authorization": f"Bearer {token}"}
                    return client.get("/api/database", headers=bearer).status_code

                assert status(first) == 200
                assert client.get("/api/tournaments").status_code == 401
                assert "already running" in cli(" ".join(options)).stdout
                again, second = re.fullmatch(LINK, *opened).groups()
                assert (again, status(first), status(second)) == (url, 401, 200)
                assert [each.role for each in desk.tokens.all() if not each.revoked] == ["director"]
                until(lambda: desk.backups.all().backups)
        finally:
            programs.interrupt(run)
        assert (run.stderr.read(), run.wait()) == ("", 0)


def test_a_start_keeps_the_last_port_unless_it_is_taken(monkeypatch):
    listener = server.Listener("127.0.0.1", 0, None, None)
    monkeypatch.setattr(server, "USUAL_PORTS", [])
    with socket.create_server(("127.0.0.1", 0)) as taken:
        last = f"http://127.0.0.1:{taken.getsockname()[1]}"
        assert listener.on_a_usual_port(last).url != last
    assert listener.on_a_usual_port(last).url == last


def test_the_halls_network_is_offered_first_whatever_the_adapters_are_called(monkeypatch):
    adapters = {
        "Wi-Fi of the office VPN": ("192.168.80.1", "virtual"),
        "Tunnel": ("192.168.81.1", "wired"),
        "Loopback Pseudo-Interface 1": ("127.0.0.1", "virtual"),
        "Ethernet 2": ("169.254.3.4", "wired"),
        "Unplugged": ("192.168.0.9", "wired"),
        "Ethernet": ("192.168.7.2", "wired"),
        "بی‌سیم": ("10.1.2.3", "wireless"),
    }
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=host)]
        for name, (host, _) in adapters.items()
    }
    states = {name: SimpleNamespace(isup=name != "Unplugged", flags="") for name in adapters}
    states["Tunnel"].flags = "up,pointopoint"
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(f"{interfaces.__module__}.kind_of", lambda name: adapters[name][1])
    assert [each.name for each in interfaces()][:2] == ["بی‌سیم", "Ethernet"]
    assert len(interfaces()) == 4


@pytest.mark.parametrize(
    ("type_", "flags", "kind"), [(71, 1, "wireless"), (6, 5, "wired"), (71, 2, "virtual")]
)
def test_windows_says_what_an_adapter_is(type_, flags, kind):
    """The layout is MIB_IF_ROW2's, in netioapi.h."""
    head = struct.pack("<QI16s514s514sI32s32sI", 0, 0, b"", b"", b"", 0, b"", b"", 1500)
    assert kind_in_windows_row(head + struct.pack("<6IB", type_, *[0] * 5, flags)) == kind


def test_the_terminal_offers_the_real_address(cli, monkeypatch, tmp_path):
    found = "tournament.service.admin.interfaces.interfaces"
    monkeypatch.setattr(found, lambda: [("Wi-Fi", "192.168.1.20")])
    monkeypatch.setattr(server.Listener, "checked", lambda listener: listener)
    monkeypatch.setattr(server, "serve", lambda *_, on_listening, **__: on_listening())
    cli("player add Ada")
    real, poster = "http://192.168.1.20:8123", f"token poster -o {tmp_path / 'poster.html'}"
    warned = " ".join(cli(f"{poster} --url http://localhost:8123").stderr.split())
    assert "No phone can open" in warned
    assert real in warned

    served = cli("serve --host 0.0.0.0 --port 8123").stdout
    assert real in served
    assert "0.0.0.0" not in served
    assert not cli(poster).stderr
    assert f"{real}/#mm_" in (tmp_path / "poster.html").read_text()
    assert "does not answer there" in " ".join(cli("token address 10.0.0.7").stdout.split())
    assert real in cli("token address --forget").stdout
    assert "newest first" in cli("db backups").stdout
