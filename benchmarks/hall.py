"""A hall well into its day: every player on a phone, and spectators watching."""

import asyncio
import random
import shutil
import statistics
import time
from collections import deque
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, closing, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import psutil
from playwright.async_api import async_playwright

from benchmarks.crowd import Meter, Phone, Screen
from benchmarks.events import CODE, GUESSES, ready, started
from benchmarks.measure import in_turns, judge, timed
from benchmarks.server import HOST, client, route, serving
from tests import programs
from tournament import Desk
from tournament.domain.play.palette import STANDARD_COLOURS

PACE = 7.5
"""The seconds between one board's moves."""
SECONDS = 45
LARGER_HALLS = (750, 900, 1200, 1500, 1800, 2400)
SLOWEST_TAP = 0.3


class Move(NamedTuple):
    entrant: int
    path: str
    body: dict[str, object]


class Round(NamedTuple):
    """A database, and what is left to play in it."""

    database: Path
    tokens: dict[int, str]
    boards: list[list[Move]]
    still: int
    """An entrant whose board makes no move."""


def _script(match: str, entrants: Sequence[int], rng: random.Random) -> Iterator[Move]:
    for game, (maker, breaker) in enumerate([entrants, entrants[::-1]], 1):
        yield Move(maker, route(match, "code"), {"pegs": CODE, "game": game})
        for row, pegs in enumerate([*rng.choices(GUESSES[:-1], k=rng.randint(3, 7)), CODE], 1):
            yield Move(breaker, route(match, "guesses"), {"pegs": pegs, "game": game, "row": row})


def _in_matches(desk: Desk, rng: random.Random) -> list[list[Move]]:
    """Everybody has played about twice."""
    for _ in range(2):
        for match in desk.matches.all("cup", open_only=True):
            scores = {str(entrant): rng.randint(4, 8) for entrant in match.entrants}
            desk.matches.result(match.match, scores)
        if not desk.matches.all("cup", open_only=True):
            desk.rounds.next("cup")
    boards = []
    for match in desk.matches.all("cup", open_only=True):
        script = list(_script(match.match, match.entrants, rng))
        played = rng.randrange(len(script) - 2)
        for move in script[:played]:
            desk.moves.line(match.match, move.body["pegs"])
        boards.append(script[played:])
    return boards


def _alone(desk: Desk, rng: random.Random) -> list[list[Move]]:
    """Everybody is in their third game. It is cracked in time, and the fourth is begun."""

    def game(match: str) -> list[object]:
        code = desk.history.replay(match, reveal=True)[-1].code
        misses = [rng.sample(STANDARD_COLOURS[:8], 4) for _ in range(rng.randint(3, 7))]
        return [*(miss for miss in misses if miss != code), code]

    boards = []
    for match in desk.matches.all("cup"):
        for _ in range(2):
            for pegs in game(match.match):
                desk.moves.guess(match.match, pegs)
        rows = game(match.match)
        for pegs in rows[: (played := rng.randrange(len(rows)))]:
            desk.moves.guess(match.match, pegs)
        path, left = route(match.match, "guesses"), [*rows[played:], *GUESSES]
        boards.append([Move(match.entrants[0], path, {"pegs": pegs}) for pegs in left])
    return boards


@cache
def _prepared(folder: Path, players: int, format: str) -> Round:
    """Each board is at some point of its match, so that games and matches end all the while."""
    rng, path = random.Random(players), folder / f"{format}-of-{players}.db"
    with Desk(path) as desk:
        started(desk, "cup", players, format=format)
        with desk.batch() as batch:
            boards = (_alone if format == "solo" else _in_matches)(batch, rng)
        dealt = desk.tokens.deal("cup", url=f"http://{HOST}")
    still = boards.pop(len(boards) // 2)  # In mid-table, where other results move their place.
    return Round(path, {new.entrant: new.token for new in dealt}, boards, still[0].entrant)


class Sitting(NamedTuple):
    """A server on a fresh copy of a round."""

    round: Round
    port: int
    server: psutil.Process

    @property
    def cpu(self) -> float:
        return sum(self.server.cpu_times()[:2])

    async def play(self, phones: dict[int, Phone]) -> list[float]:
        """Boards take turns, at a full hall's pace even as some finish. Gives each tap's wait."""
        boards = deque(deque(script) for script in self.round.boards)
        gap, start, taps = PACE / (len(boards) + 1), time.perf_counter(), []
        last: dict[int, asyncio.Task[float]] = {}

        async def after(earlier: asyncio.Task[float] | None, move: Move, due: float) -> float:
            if earlier:
                await earlier
            late = time.perf_counter() - due  # A late move counts from when it was due.
            return late + await phones[move.entrant].move(move.path, move.body)

        for number in range(int(SECONDS / gap)):
            await asyncio.sleep((due := start + number * gap) - time.perf_counter())
            board = boards.popleft()
            taps.append(asyncio.create_task(after(last.get(id(board)), board.popleft(), due)))
            last[id(board)] = taps[-1]
            boards.extend([board] if board else [])
        return await asyncio.gather(*taps)

    @asynccontextmanager
    async def crowd(
        self, spectators: int, *, watching: bool = True
    ) -> AsyncIterator[tuple[dict[int, Phone], list[Screen]]]:
        """Half the spectators have the tournament's page open, and each of the rest a child's."""
        phones = {e: Phone(self.port, e, token) for e, token in self.round.tokens.items()}
        pages = [f"/t/cup/players/{n}" if n % 2 else "/t/cup" for n in range(spectators)]
        screens = [Screen(self.port, page) for page in pages]
        everyone = [*phones.values(), *screens]
        for at in range(0, len(everyone) * watching, 100):
            await asyncio.gather(*(each.open() for each in everyone[at : at + 100]))
        for each in everyone:
            each.meter.bytes = 0
        yield phones, screens
        for each in everyone:
            each.close()


@contextmanager
def _sitting(folder: Path, players: int, format: str = "swiss") -> Iterator[Sitting]:
    prepared = _prepared(folder, players, format)
    with serving(shutil.copy(prepared.database, folder / "hall.db")) as port:
        (server,) = (p for p in psutil.Process().children() if str(port) in p.cmdline())
        yield Sitting(prepared, port, server)


async def _load(sitting: Sitting, spectators: int, *, watching: bool = True) -> dict[str, float]:
    async with sitting.crowd(spectators, watching=watching) as (phones, screens):
        cpu = sitting.cpu
        taps = await sitting.play(phones)
        return {
            "cpu": (sitting.cpu - cpu) / len(taps),
            "median": statistics.median(taps),
            "95%": statistics.quantiles(taps, n=20)[-1],
            "spectator": max((screen.meter.bytes for screen in screens), default=0) / SECONDS,
            "still": phones[sitting.round.still].meter.bytes / SECONDS,
        }


def _measured(
    folder: Path, players: int, spectators: int, format: str = "swiss", **how: bool
) -> dict[str, float]:
    with _sitting(folder, players, format) as sitting:
        return asyncio.run(_load(sitting, spectators, **how))


async def _relay(port: int, meter: Meter) -> asyncio.Server:
    """Stands between a real browser and the server, and counts."""

    async def pump(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        with closing(sink):
            while data := await source.read(65536):
                meter.bytes += len(data)
                sink.write(data)

    async def join(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, requests = await asyncio.open_connection(HOST, port)
        await asyncio.gather(pump(reader, requests), pump(answers, writer), return_exceptions=True)

    return await asyncio.start_server(join, HOST, 0)


async def _beside_a_browser(sitting: Sitting) -> None:
    still, token = sitting.round.still, sitting.round.tokens[sitting.round.still]
    pages = {"a spectator": "/t/cup?lang=en", "a still phone": f"/t/cup/play?lang=en#{token}"}
    meters = {name: Meter() for name in pages}
    async with sitting.crowd(200) as (phones, screens), async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=programs.chromium())
        for name, address in pages.items():
            _, port = (await _relay(sitting.port, meters[name])).sockets[0].getsockname()
            await (await browser.new_page()).goto(f"http://{HOST}:{port}{address}")
        await asyncio.sleep(3)
        models = dict(zip(pages, (screens[0].meter, phones[still].meter), strict=True))
        for meter in *meters.values(), *models.values():
            meter.bytes = 0
        await sitting.play(phones)
        for name in pages:
            real, model = meters[name].bytes, models[name].bytes
            print(f"  {name}: {real:,} bytes in Chromium, {model:,} in the model")
            judge("  their difference, in per cent", 100 * abs(real - model) / real, most=10)
        await browser.close()


def page_after_a_move(folder: Path) -> None:
    def turn(slug: str, match: str, pegs: Iterator[str]) -> float:
        desk.moves.line(match, next(pegs))
        return timed(lambda: web.get(f"/t/{slug}").raise_for_status())

    with Desk(folder / "fields.db") as desk:
        sides = {}
        for players in 60, 4000:
            started(desk, slug := f"field-of-{players}", players, format="swiss", max_guesses=30)
            matches = list(ready(desk, slug))
            with desk.batch() as batch:
                for match in matches:
                    batch.moves.code(match, CODE)
            sides[f"{players:,} players"] = partial(turn, slug, matches[0], iter(GUESSES[:-1] * 5))
        with serving(folder / "fields.db") as port, client(port) as web:
            took = in_turns(sides, 25)
    judge("4,000 players over 60", took["4,000 players"] / took["60 players"], most=3)


def main(folder: Path) -> None:
    print(f"300 players and 200 spectators, each board moving every {PACE} s")
    alone, hall = _measured(folder, 300, 0, watching=False), _measured(folder, 300, 200)
    judge("the busiest spectator's KB/s", hall["spectator"] / 1000, most=5)
    judge("a still phone's KB/s", hall["still"] / 1000, most=0.5)
    print(f"  CPU for a move: {alone['cpu'] * 1000:.1f} ms alone, {hall['cpu'] * 1000:.1f} watched")
    judge("watched over alone", hall["cpu"] / alone["cpu"], most=3)
    with _sitting(folder, 300) as sitting:
        asyncio.run(_beside_a_browser(sitting))

    print("From a tap to its marks, with two spectators to three players")
    largest = 0
    for players in 600, *LARGER_HALLS:
        hall = _measured(folder, players, 2 * players // 3)
        print(f"  {players:,} players: median {hall['median']:.2f} s, 95% in {hall['95%']:.2f} s")
        if players == 600:
            judge("  95% in seconds", hall["95%"], most=SLOWEST_TAP)
        if hall["95%"] > SLOWEST_TAP:
            break
        largest = players
    print(f"  The largest of these that one worker holds: {largest:,} players")

    for format in "arena", "solo":
        hall = _measured(folder, 600, 400, format)
        print(f"  600 players, {format}: median {hall['median']:.2f} s")
        judge("  95% in seconds", hall["95%"], most=SLOWEST_TAP)

    print("The tournament's page after a move")
    page_after_a_move(folder)
