"""The live service under load: a hall's pages, moves over HTTP, and the stream of events."""

import asyncio
import json
import resource
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path

from benchmarks import hall
from benchmarks.events import CODE, GUESSES, ready, started
from benchmarks.measure import in_turns, judge, timed
from benchmarks.server import Line, route, serving
from tests import programs
from tests.cluster import Cluster
from tournament import Desk

BOARDS = 200
SPECTATORS, MOVES_A_SECOND, SECONDS = 500, 20, 30
GAME = [("code", CODE), *(("guesses", pegs) for pegs in GUESSES)]


def rates(database: str | Path, workers: int) -> None:
    """Each turn is one game on every board of a new tournament, the boards moving side by side."""
    slugs = (f"boards-{number}" for number in count())
    with Desk(database) as desk:

        def boards() -> list[str]:
            started(desk, slug := next(slugs), 2 * BOARDS, format="swiss")
            return list(ready(desk, slug))

        def in_process(matches: list[str]) -> None:
            for action, pegs in GAME:
                for match in matches:
                    (desk.moves.code if action == "code" else desk.moves.guess)(match, pegs)

        async def board(match: str) -> None:
            line = await Line.to(port)
            for action, pegs in GAME:
                await line.move(route(match, action), token, pegs)
            line.writer.close()

        async def over_http(matches: list[str]) -> None:
            await asyncio.gather(*map(board, matches))

        def turn(work: Callable[[list[str]], None]) -> float:
            matches = boards()
            return timed(partial(work, matches)) / (BOARDS * len(GAME))

        sides = {"in process": in_process, "HTTP": lambda matches: asyncio.run(over_http(matches))}
        boards()
        token = desk.tokens.create("scorekeeper").token
        with serving(database, workers) as port:
            took = in_turns({name: partial(turn, work) for name, work in sides.items()}, 5)
        desk.database.verify()
    judge("HTTP's rate over that in process", took["in process"] / took["HTTP"], least=0.3)


async def delays(port: int, token: str, head: int, moves: list[tuple[str, str]]) -> list[float]:
    """For every event and spectator, the seconds from its move being sent to its arrival."""
    sent: dict[int, float] = {}
    lines = [await Line.to(port) for _ in range(SPECTATORS)]
    for line in lines:
        await line.ask("GET", f"/api/tournaments/cup/live?after={head}")
    arrivals: list[list[tuple[int, float]]] = [[] for _ in lines]

    async def watch(line: Line, seen: list[tuple[int, float]]) -> None:
        async for text in line.reader:
            if text.startswith(b"id: "):
                seen.append((int(text[4:]), time.perf_counter()))

    watchers = [
        asyncio.create_task(watch(*spectator)) for spectator in zip(lines, arrivals, strict=True)
    ]
    desk, start = await Line.to(port), time.perf_counter()
    for number, (path, pegs) in enumerate(moves):
        due = start + number / MOVES_A_SECOND  # A late move counts from when it was due.
        await asyncio.sleep(due - time.perf_counter())
        receipt = json.loads(await desk.move(path, token, pegs))
        sent |= dict.fromkeys(range(receipt["first_seq"], receipt["last_seq"] + 1), due)
    await asyncio.sleep(3)
    for line, watcher in zip(lines, watchers, strict=True):
        assert not watcher.done(), "A stream broke."
        watcher.cancel()
        line.writer.close()
    assert all([seq for seq, _ in seen] == list(sent) for seen in arrivals), "Events were missed."
    return [at - sent[seq] for seen in arrivals for seq, at in seen]


def spectators(database: Path) -> None:
    def moves() -> Iterator[tuple[str, str]]:
        for match in ready(desk, "cup"):
            yield from ((route(match, action), pegs) for action, pegs in 2 * GAME)

    with Desk(database) as desk:
        started(desk, "cup", 2 * BOARDS, format="swiss")
        token, head = desk.tokens.create("scorekeeper").token, desk.tournaments.show("cup").seq
        script = list(islice(moves(), MOVES_A_SECOND * SECONDS))
    with serving(database) as port:
        seconds = asyncio.run(delays(port, token, head, script))
    print(f"  {len(seconds):,} deliveries, none missed; the slowest took {max(seconds):.2f} s")
    judge("95th percentile in seconds", statistics.quantiles(seconds, n=20)[-1], most=1)


def main(folder: Path) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 16384), most_files))
    hall.main(folder)
    print(f"Moves on {BOARDS} boards, SQLite, 2 workers")
    rates(folder / "live.db", workers=2)
    print(f"Moves on {BOARDS} boards, PostgreSQL, 2 workers")
    with Cluster(programs.find("initdb", package="PostgreSQL"), durable=True) as cluster:
        rates(cluster.new_database(), workers=2)
    print(f"{MOVES_A_SECOND} moves a second with {SPECTATORS} programs on the stream of events")
    spectators(folder / "spectators.db")
