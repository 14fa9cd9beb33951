"""Every fault at full size."""

import re
import subprocess
import sys
from itertools import product
from pathlib import Path

from benchmarks.events import play, started
from benchmarks.faults import crowds, stops, storage
from benchmarks.faults.kills import kills
from benchmarks.server import HOST, serving
from tests import programs
from tests.cluster import Cluster
from tournament import Desk

# Most requests name a real tournament, so that they reach the rules.
_SCHEMATHESIS = """
[[operations]]
exclude-path-regex = "/live$"
parameters = { slug = "cup" }

[[operations]]
include-path-regex = "/live$"
enabled = false
"""


def odd_requests(folder: Path) -> None:
    """schemathesis, with a director's token, on all but the endless stream."""
    database = folder / "schemathesis.db"
    with Desk(database) as desk:
        started(desk, "cup", 24, format="swiss", breaker_minutes=8)
        play(desk, "cup/1")
        token = desk.tokens.create("director").token
    (folder / "schemathesis.toml").write_text(_SCHEMATHESIS)
    with serving(database) as port:
        command = [Path(sys.executable).with_name("schemathesis"), "run", "--seed=1"]
        command += ["--checks=not_a_server_error", "--max-examples=100"]
        command += [
            "--header",
            f"Authorization: Bearer {token}",
            f"http://{HOST}:{port}/openapi.json",
        ]
        report = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert report.returncode == 0, report.stdout
    print("  schemathesis:", *re.findall(r"\d+ generated, \d+ passed", report.stdout))
    with Desk(database) as desk:
        desk.database.verify()


def main(folder: Path) -> None:
    print("Faults")
    print("  kills survived:", dict(kills(folder, each=50)))
    for number, (way, workers) in enumerate(product(stops.WAYS, (1, 3))):
        (place := folder / f"stop-{number}").mkdir()
        print(f"  {way}, --workers {workers}: {stops.stopped(place, way, workers)} of 2 moves")
    for fault in ("full", "read-only"):
        print(f"  {fault}: {storage.failing_file(fault)}")
    with Cluster(programs.find("initdb", package="PostgreSQL"), durable=True) as cluster:
        files = (str(folder / f"crowd-{number}.db") for number in range(2))
        for name, new in ("SQLite", lambda: next(files)), ("PostgreSQL", cluster.new_database):
            print(f"  {name}, 8 processes and the server: {crowds.writers(new(), 8, 300):,} moves")
            moves, rounds = crowds.upkeep_during_play(new(), folder, matches=10)
            print(f"  {name}, {rounds} rounds of upkeep during play: {moves:,} moves")
            assert moves == 3000
        moves, outages = storage.restarting_postgresql(cluster, boards=8, restarts=5)
        print(f"  PostgreSQL crashed 5 times: {moves:,} moves, and {outages} told to try again")
    odd_requests(folder)
