"""What goes wrong only on Windows, staged so that it is tested everywhere."""

import asyncio
import mimetypes
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import AsyncMock, Mock

import pytest
import tournament_cli
from tournament_cli import output, streams

from tests import programs
from tests.club import start
from tests.web.hall import Hall
from tournament.web import server, windows


def test_the_registry_has_no_say_in_media_types(file_desk):
    static = Path(server.__file__).with_name("static")
    one_of_each = {file.suffix: file for file in static.rglob("*.*") if file.suffix != ".LICENSE"}
    for suffix in one_of_each:
        mimetypes.add_type("text/plain", suffix)
    hall = Hall(file_desk)
    served = [
        hall.request("GET", f"/static/{file.relative_to(static).as_posix()}")
        for file in one_of_each.values()
    ]
    types = {each.headers["content-type"].partition(";")[0] for each in served}
    assert types == {"text/css", "text/javascript", "image/svg+xml"}


def test_nul_is_no_terminal(monkeypatch):
    with Path(os.devnull).open("r+", encoding="utf-8") as nul:
        if not programs.WINDOWS:
            nul.isatty = lambda: True
            monkeypatch.setattr(streams, "_is_a_console", lambda _: False)
        for name in "stdin", "stdout", "stderr":
            monkeypatch.setattr(sys, name, nul)
        streams.prepare()
        output.say("Ada is added.")
        assert not any(each.isatty() for each in (sys.stdin, sys.stdout, sys.stderr))


def test_windows_has_one_worker_and_says_so(cli, monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(windows, "HERE", True)
    monkeypatch.setattr(server, "Multiprocess", None)

    def run(alone):
        alone.started = alone.config.workers == 1
        alone._on_listening()

    monkeypatch.setattr(server._Announcing, "run", run)
    assert "as one process" in cli("serve --port 0 --workers 4").stdout
    assert "as one process" not in cli("serve --port 0").stdout


def test_a_phone_that_hangs_up_before_it_is_accepted_does_not_close_the_port():
    gone, closed = OSError("The specified network name is no longer available"), OSError("closed")
    gone.winerror = 64
    accept = AsyncMock(side_effect=[gone, ConnectionResetError(), "Ada's phone", closed])
    assert asyncio.run(windows.next_to_stay(accept)) == "Ada's phone"
    with pytest.raises(OSError, match="closed"):
        asyncio.run(windows.next_to_stay(accept))


@pytest.mark.parametrize(
    ("number", "cause"),
    [(10048, "already in use"), (10049, "cannot assign"), (10013, "permission denied")],
)
def test_a_port_is_refused_in_words(cli, monkeypatch, number, cause):
    refusal = OSError(number, f"Windows Error {number:#x}")
    monkeypatch.setattr("socket.create_server", Mock(side_effect=refusal))
    assert cause in cli("serve", exits=1).stderr


def test_a_hint_names_a_command_that_runs(cli, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda _: None)
    monkeypatch.setattr(sys, "argv", [str(Path(*tournament_cli.__path__, "__main__.py"))])
    said = cli("demo --players 2 --seed 1").stdout.splitlines()
    (hint,) = (line for line in said if line.endswith("stats demo"))
    assert "__main__" not in hint
    subprocess.run(programs.words(hint), capture_output=True, check=True)


def test_a_file_that_a_spreadsheet_has_open_is_kept_and_the_cause_is_named(
    cli, file_desk, monkeypatch, tmp_path
):
    start(file_desk)
    (file := tmp_path / "players.csv").write_bytes(b"earlier")
    if not programs.WINDOWS:
        (denied := PermissionError(13, "Access is denied")).winerror = 5
        monkeypatch.setattr(Path, "replace", Mock(side_effect=denied))
    with file.open("rb"):
        assert "open in another program" in cli(f"standings cup -o {file}", exits=1).stderr
    assert file.read_bytes() == b"earlier"
