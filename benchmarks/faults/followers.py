"""Followers of the feed, killed over and over while many write."""

import json
import random
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import accumulate, count
from multiprocessing.synchronize import Event
from pathlib import Path
from typing import Any, NamedTuple

import httpx
from pydantic_core import to_jsonable_python

from benchmarks.events import CODE, started
from benchmarks.faults import ENDLESS, processes
from benchmarks.server import client, serving
from tournament import Conflict, Desk, StorageFault

_Events = Iterator[dict[str, Any]]
_Way = Callable[[str, int, str], _Events]


class Followed(NamedTuple):
    events: int
    overtaken: int
    """How many reached a follower after one with a later time. A cursor by time would miss them."""


def _in_python(database: str, _: int, cursor: str) -> _Events:
    with Desk(database) as desk:
        yield from map(to_jsonable_python, desk.feed.follow(cursor, wait=True))


def _by_pages(_: str, port: int, cursor: str) -> _Events:
    with client(port) as http:
        while True:
            asked = {"after": cursor, "limit": random.randint(1, 2000)}
            page = http.get("/api/events", params=asked).raise_for_status().json()
            yield from page["events"]
            cursor = page["cursor"]
            time.sleep(0.02)


def _by_the_stream(_: str, port: int, cursor: str) -> _Events:
    headers = {"Last-Event-ID": cursor}
    with client(port) as http, http.stream("GET", "/api/events/live", headers=headers) as stream:
        lines = stream.raise_for_status().iter_lines()
        yield from (json.loads(line[6:]) for line in lines if line.startswith("data: "))


_WAYS: list[_Way] = [_in_python, _by_pages, _by_the_stream]


def _kept(notes: Path) -> list[list[str]]:
    return [line.split() for line in notes.read_text().splitlines()]


def _follow(way: _Way, database: str, port: int, notes: Path) -> None:
    """An event and its cursor are kept in one write, so a kill loses both or neither."""
    cursor = next((line[-1] for line in reversed(_kept(notes))), "")
    with notes.open("a", buffering=1) as file, suppress(StorageFault, httpx.HTTPError):
        for event in way(database, port, cursor):
            file.write("{tournament} {seq} {at} {cursor}\n".format_map(event))


def _play(database: str, slug: str, stop: Event) -> None:
    with Desk(database) as desk:
        for move in count():
            if stop.wait(0.02):
                return
            with suppress(Conflict, StorageFault):
                desk.moves.line(f"{slug}/{move // 310 + 1}", "RRRR" if move % 31 else CODE)


def _dawdle(database: str, _: str, stop: Event) -> None:
    """New tournaments, each committed long after its events were made."""
    with Desk(database) as desk:
        for number in count():
            if stop.wait(0.3):
                return
            with suppress(StorageFault), desk.batch() as batch:
                started(batch, f"late-{number}", 2)
                time.sleep(0.5)


def followers(
    database: str, folder: Path, writers: int, restarts: int, crash: Callable[[], None] | None
) -> Followed:
    """Each restart kills all three followers, stops the service and may `crash` the database."""
    slugs, stop = [f"cup-{number}" for number in range(writers)], processes.Event()
    with Desk(database) as desk:
        for slug in slugs:
            started(desk, slug, 4, **ENDLESS)
    notes = {way: folder / way.__name__ for way in _WAYS}
    for path in notes.values():
        path.write_text("")

    def run_followers(until: Callable[[], None]) -> None:
        with serving(database) as port:
            running = [_spawn(_follow, way, database, port, notes[way]) for way in _WAYS]
            until()
            for follower in running:
                follower.kill()
                follower.join()

    def for_a_while() -> None:
        time.sleep(2 + random.random())
        if crash:
            crash()

    jobs = [*(_spawn(_play, database, s, stop) for s in slugs), _spawn(_dawdle, database, "", stop)]
    try:
        for _ in range(restarts):
            run_followers(for_a_while)
    finally:
        stop.set()
    for job in jobs:
        job.join()
        assert job.exitcode == 0
    with Desk(database) as desk:
        ends = {each.slug: desk.feed.end(each.slug)[1] for each in desk.tournaments.all()}

    def to_the_end() -> None:
        for _ in range(600):
            time.sleep(0.2)
            if all(len(_kept(path)) >= sum(ends.values()) for path in notes.values()):
                return

    run_followers(to_the_end)
    return Followed(sum(ends.values()), max(check(_kept(path), ends) for path in notes.values()))


def check(kept: list[list[str]], ends: dict[str, int]) -> int:
    """Every log came whole, once and in order. Gives the number that were overtaken."""
    seen: dict[str, list[int]] = {}
    for slug, seq, *_ in kept:
        seen.setdefault(slug, []).append(int(seq))
    assert seen == {slug: list(range(1, end + 1)) for slug, end in ends.items()}
    times = [at for _, _, at, _ in kept]
    return sum(at < latest for at, latest in zip(times, accumulate(times, max), strict=True))


def _spawn(work: Callable[..., None], *arguments: object) -> Any:
    process = processes.Process(target=work, args=arguments, daemon=True)
    process.start()
    return process
