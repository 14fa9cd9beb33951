"""The storage failing under a running service: it says why, and goes on once the fault is gone."""

import os
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.events import CODE, started
from benchmarks.faults import ENDLESS, check, processes
from benchmarks.server import client, route, serving
from tests.cluster import Cluster
from tournament import Desk, StorageFault

_NOBODY = 65534


def _until_refused(desk: Desk, acknowledged: list[int | None]) -> str:
    try:
        for _ in range(25):
            acknowledged.append(desk.moves.guess("cup/1", "RRRR").first_seq)
    except StorageFault as fault:
        return str(fault)
    raise AssertionError("The fault stopped no move.")


def _fill_the_disk(database: Path) -> tuple[str, list[int | None]]:
    import resource  # Windows has none.

    unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
    with Desk(database) as desk:
        acknowledged = [desk.moves.code("cup/1", CODE).first_seq]
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, unlimited[1]))
        message = _until_refused(desk, acknowledged)
        resource.setrlimit(resource.RLIMIT_FSIZE, unlimited)
        return message, [*acknowledged, desk.moves.guess("cup/1", "RRRR").first_seq]


def _forbid_writing(database: Path) -> tuple[str, list[int | None]]:
    with Desk(database) as desk:
        acknowledged = [desk.moves.code("cup/1", CODE).first_seq]
        acknowledged.append(desk.moves.guess("cup/1", "RRRR").first_seq)
        desk.close()
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # Root may write to anything.
            for path in (database.parent, *database.parent.iterdir()):
                os.chown(path, _NOBODY, _NOBODY)
            os.seteuid(_NOBODY)
        database.chmod(0o444)
        message = _until_refused(desk, acknowledged)
        for file in database.parent.iterdir():
            file.chmod(0o644)
        return message, [*acknowledged, desk.moves.guess("cup/1", "RRRR").first_seq]


def failing_file(fault: str) -> str:
    """`full` or `read-only`. Gives the message that the director saw."""
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, processes) as pool:
        database = Path(folder, "club.db")
        with Desk(database) as desk:
            started(desk, "cup", 2, **ENDLESS)
        suffer = {"full": _fill_the_disk, "read-only": _forbid_writing}[fault]
        message, acknowledged = pool.submit(suffer, database).result()
        check(database, filter(None, acknowledged))
    return message


def restarting_postgresql(cluster: Cluster, boards: int, restarts: int) -> tuple[int, int]:
    """Boards retry with their idempotency keys. Gives the moves stored and the 503s met."""
    database, stop, outages = cluster.new_database(), threading.Event(), []
    with Desk(database) as desk:
        started(desk, "cup", 4, **ENDLESS)
        token = desk.tokens.create("scorekeeper").token

    def board(number: int) -> list[int]:
        acknowledged: list[int] = []
        with client(port, token) as http:
            for _ in range(5000):
                made = len(acknowledged)
                answer = http.post(
                    route(f"cup/{number + made // 310 * boards}", "lines"),
                    json={"line": "RRRR" if made % 31 else CODE},
                    headers={"Idempotency-Key": f"{number}-{made}"},
                )
                if answer.status_code == 503:
                    outages.append(answer.json()["detail"])
                else:
                    acknowledged.append(answer.raise_for_status().json()["first_seq"])
                    if stop.is_set():
                        return acknowledged
                time.sleep(0.02)
        raise TimeoutError("The service did not recover.")

    with serving(database, workers=2) as port, ThreadPoolExecutor(boards) as pool:
        jobs = [pool.submit(board, number) for number in range(1, boards + 1)]
        try:
            for _ in range(restarts):
                time.sleep(1)
                cluster.stop()
                time.sleep(0.3)
                cluster.start()
        finally:
            stop.set()
        acknowledged = [seq for job in jobs for seq in job.result()]
    return check(database, acknowledged), len(outages)
