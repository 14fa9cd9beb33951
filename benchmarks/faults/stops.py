"""Stopping the service in each orderly way, then carrying off nothing but the database's file."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.events import CODE, started
from benchmarks.faults import check
from benchmarks.server import client, route, wait_for
from tests import programs
from tests.cluster import free_port
from tournament import Desk

# A terminal signals every process in the group, and `kill` only the first.
WAYS = {
    "Ctrl+C": ("killpg", ["SIGINT"]),
    "Ctrl+C twice": ("killpg", ["SIGINT", "SIGINT"]),
    "a closed terminal": ("killpg", ["SIGHUP", "SIGHUP"]),
    "kill": ("kill", ["SIGTERM"]),
    "kill -HUP": ("kill", ["SIGHUP"]),
}


def hear_hangups() -> None:
    """A child inherits that they are ignored, if we ourselves run under nohup."""
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def _stop(server: subprocess.Popen, way: str) -> None:
    send, signals = WAYS[way]
    if programs.WINDOWS:
        assert set(signals) == {"SIGINT"}, "Windows has only Ctrl+C."
        programs.interrupt(server, times=len(signals))
        return
    for name in signals:
        getattr(os, send)(server.pid, signal.Signals[name])
        time.sleep(0.02)


def stopped(folder: Path, way: str, workers: int) -> int:
    """With a stream and a kept-alive connection open. Gives the moves that the copy holds."""
    database, port = folder / "club.db", free_port()
    with Desk(database) as desk:
        started(desk, "cup", 2)
        token = desk.tokens.create("scorekeeper").token
    command = [sys.executable, "-m", "tournament_cli", "--db", str(database), "serve"]
    command += ["--port", str(port), "--workers", str(workers), "--no-private"]
    with (
        programs.start(
            command,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            start_new_session=True,
            preexec_fn=None if programs.WINDOWS else hear_hangups,
        ) as server,
        client(port, token) as http,
    ):
        try:
            wait_for(port)
            with http.stream("GET", "/api/tournaments/cup/live") as stream:
                stream.raise_for_status()
                acknowledged = [
                    http.post(route("cup/1", "lines"), json={"line": line}).json()["first_seq"]
                    for line in (CODE, "RRRR")
                ]
                _stop(server, way)
                _, errors = server.communicate(timeout=30)
        finally:
            if server.poll() is None:
                server.kill() if programs.WINDOWS else os.killpg(server.pid, signal.SIGKILL)
    assert not errors, errors.decode()
    assert not list(folder.glob("club.db-*")), "A side file is left."
    return check(shutil.copy(database, folder / "copy.db"), acknowledged)
