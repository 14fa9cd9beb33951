"""How long each command holds the write lock, in a Swiss of 4,096 players."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

from benchmarks.events import CODE, GUESSES, ready
from tournament import Desk, Refusal
from tournament.files.rosters import read_roster
from tournament.files.sheets import read_sheet
from tournament.service.core.access.permissions import Attempt
from tournament.service.core.access.retries import IdempotencyKey
from tournament.service.desk import use_case_named
from tournament.store.sqlite import Sqlite

PLAYERS = 4096
RESULTS = "player,guesses,opponent,opponent_guesses\n"


def main(folder: Path) -> None:
    print(f"The longest hold on the write lock, with {PLAYERS:,} players, as the API calls each")
    holds: list[float] = []
    lock = Sqlite._write_lock

    @contextmanager
    def timed_lock(database: Sqlite, *patience: float) -> Iterator[None]:
        with lock(database, *patience):
            start = time.perf_counter()
            try:
                yield
            finally:
                holds.append(time.perf_counter() - start)

    def caller(desk: Desk) -> Callable[..., None]:
        secret = desk.tokens.create("director").token

        def call(what: str, name: str, /, **inputs: object) -> None:
            holds.clear()
            start = time.perf_counter()
            attempt = Attempt(secret, use_case_named(name), inputs, overheard=False)
            desk.attempt(attempt, IdempotencyKey(what, "digest"))
            whole = time.perf_counter() - start
            print(f"  {what}: {max(holds, default=0):.2f} s of {whole:.2f} s", flush=True)

        return call

    with patch.object(Sqlite, "_write_lock", timed_lock), Desk(folder / "locks.db") as desk:
        call = caller(desk)
        a_day(desk, call)
        with Desk(folder / "locks-other.db") as other:
            archive = desk.archives.export("cup").verified()
            what = f"importing its archive of {len(archive.events):,} events"
            caller(other)(what, "archives.import_", archive=archive)
        holds.clear()
        misspelt = "".join(f"Pupl {n},4,Pupl {n + 1},5\n" for n in range(1, 2000, 2))
        start = time.perf_counter()
        with suppress(Refusal):
            desk.sheets.import_("cup", read_sheet((RESULTS + misspelt).encode()))
        whole = time.perf_counter() - start
        print(f"  refusing 1,000 misspelt rows: {max(holds, default=0):.2f} s of {whole:.2f} s")


def a_day(desk: Desk, call: Callable[..., None]) -> None:
    roster = read_roster("".join(f"Pupil {n}\n" for n in range(PLAYERS)).encode())
    desk.tournaments.create("cup", format="swiss", rounds=4)
    call("entering a roster", "rosters.enter", slug="cup", roster=roster)
    call("dealing cards", "tokens.deal", slug="cup")
    call("starting", "rounds.start", slug="cup")
    pairs = (match.players for match in desk.matches.all("cup"))
    results = RESULTS + "".join(f"{first},4,{second},5\n" for first, second in pairs)
    call("a round's results", "sheets.import_", slug="cup", sheet=read_sheet(results.encode()))
    call("pairing round 2", "rounds.next", slug="cup")
    games = ((match, game) for match in ready(desk, "cup") for game in (1, 2))
    rows = [f"{match},{game},{CODE},{guess}\n" for match, game in games for guess in GUESSES]
    moves = read_sheet(("match,game,code,guess\n" + "".join(rows)).encode())
    call(f"a round's {len(rows):,} guesses", "sheets.import_", slug="cup", sheet=moves)
    call("pairing round 3", "rounds.next", slug="cup")
    call("withdrawing", "tournaments.withdraw", slug="cup", player="Pupil 7")
    call("pairing afresh", "rounds.repair", slug="cup")
    call("amending", "tournaments.amend", slug="cup", rounds=3)
    call("correcting", "matches.reset", match="cup/1", reason="slip")
    call("taking a round back", "rounds.undo", slug="cup")
    desk.tournaments.amend("cup", rounds=2)
    call("the last result", "matches.result", match="cup/1", scores=_scores(desk))
    call("erasing", "players.erase", player="Pupil 8")
    call("rebuilding", "database.rebuild")
    names = [player.name for player in desk.players.all()]
    for format in "single-elimination", "double-elimination":
        desk.tournaments.create(format, format=format)
        desk.tournaments.enter(format, *names)
        call(f"starting {format}", "rounds.start", slug=format)
    call("finishing it early", "tournaments.finish", slug="double-elimination")
    desk.tournaments.create("largest", format="round-robin", cycles=3)
    desk.tournaments.enter("largest", *names[:256])
    call("starting a round robin of 97,920 matches", "rounds.start", slug="largest")


def _scores(desk: Desk) -> dict[str, int]:
    return dict(zip(desk.matches.show("cup/1").players, (4, 5), strict=True))
