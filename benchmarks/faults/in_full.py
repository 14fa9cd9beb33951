"""Every fault at full size."""

from itertools import product
from pathlib import Path

from benchmarks.faults import crowds, stops, storage
from benchmarks.faults.followers import followers
from benchmarks.faults.kills import kills
from benchmarks.faults.odd_requests import odd_requests
from benchmarks.faults.power_cuts import power_cuts
from tests import programs
from tests.cluster import Cluster


def main(folder: Path) -> None:
    print("Faults")
    for name in "kills", "cuts":
        (folder / name).mkdir()
    print(f"  kills survived: {kills(folder / 'kills', each=100).total():,}")
    survived, careless, lost = power_cuts(folder / "cuts")
    print(f"  power cuts survived: {survived:,}; unsynced, {lost} of {careless} lose a move")
    for number, (way, workers) in enumerate(product(stops.WAYS, (1, 3))):
        (place := folder / f"stop-{number}").mkdir()
        print(f"  {way}, --workers {workers}: {stops.stopped(place, way, workers)} of 2 moves")
    for fault in ("full", "read-only"):
        print(f"  {fault}: {storage.failing_file(fault)}")
    with Cluster(programs.find("initdb", package="PostgreSQL"), durable=True) as cluster:
        files = (str(folder / f"crowd-{number}.db") for number in range(3))
        for name, new in ("SQLite", lambda: next(files)), ("PostgreSQL", cluster.new_database):
            print(f"  {name}, 8 processes and the server: {crowds.writers(new(), 8, 300):,} moves")
            moves, rounds = crowds.upkeep_during_play(new(), folder, matches=10)
            print(f"  {name}, {rounds} rounds of upkeep during play: {moves:,} moves")
            assert moves == 3000
            crash = cluster.restart if name == "PostgreSQL" else None
            events, overtaken = followers(new(), folder, writers=8, restarts=10, crash=crash)
            print(
                f"  {name}, 3 followers killed 10 times: {events:,} events, {overtaken} overtaken"
            )
        moves, outages = storage.restarting_postgresql(cluster, boards=8, restarts=5)
        print(f"  PostgreSQL crashed 5 times: {moves:,} moves, and {outages} told to try again")
    print(f"  schemathesis: {odd_requests(folder, examples=100):,} requests")
