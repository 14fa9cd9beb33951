"""The tournaments that the benchmarks play, all through the ordinary service."""

import math
import random
from collections.abc import Iterator
from pathlib import Path

from tournament import Desk

CODE = "BRBG"
GUESSES = ("RBGY", "BGRO", "OPNW", "BRGG", "BRBY", CODE)
_COLOURS = "RBGYOPNW"
EVENTS_A_MATCH = 2 * (2 + 2 * len(GUESSES)) + 2
SPARE_MATCHES = 150
"""Left unplayed in a filled log, for a benchmark to move in."""


def started(desk: Desk, slug: str, players: int, **settings: object) -> None:
    names = [f"{slug} player {number}" for number in range(1, players + 1)]
    desk.players.add(*names)
    desk.tournaments.create(slug, **settings)
    desk.tournaments.enter(slug, *names)
    desk.rounds.start(slug)


def ready(desk: Desk, slug: str) -> Iterator[str]:
    matches = desk.matches.all(slug, open_only=True)
    return (match.match for match in matches if match.status == "ready")


def a_game(seed: object) -> list[str]:
    """The code and its guesses with their colours shuffled, so that no cache has met them."""
    shuffled = str.maketrans(_COLOURS, "".join(random.Random(str(seed)).sample(_COLOURS, 8)))
    return [row.translate(shuffled) for row in (CODE, *GUESSES)]


def play(desk: Desk, match: str) -> None:
    for game in (1, 2):
        code, *guesses = a_game(f"{match}/{game}")
        desk.moves.code(match, code)
        for guess in guesses:
            desk.moves.guess(match, guess)


def filled(folder: Path, events: int) -> Path:
    """A database whose one tournament, `cup`, has at least this many events. Made once a folder."""
    path = folder / f"log-of-{events}.db"
    if not path.exists():
        print(f"  (playing a log of {events:,} events)", flush=True)
        matches = math.ceil(events / EVENTS_A_MATCH)
        players = math.ceil(math.sqrt(matches + SPARE_MATCHES)) + 1
        with Desk(path) as desk:
            started(desk, "cup", players, format="round-robin", cycles=2)
            with desk.batch() as batch:
                for number in range(1, matches + 1):
                    play(batch, f"cup/{number}")
    return path
