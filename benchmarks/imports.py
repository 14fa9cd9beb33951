"""Imports as whole commands, at two sizes, to show that time and memory grow with the file."""

import time
from pathlib import Path

from benchmarks.events import CODE, GUESSES, filled, started
from benchmarks.measure import peak_megabytes
from tournament import Desk
from tournament.files.archives import archive_bytes


def report(what: str, database: Path, *arguments: str | Path) -> None:
    start = time.perf_counter()
    megabytes = peak_megabytes(database, *arguments)
    print(f"  {what}: {time.perf_counter() - start:.1f} s, {megabytes:.0f} MB", flush=True)


def main(folder: Path) -> None:
    print("Imports")
    file = folder / "import"
    for rows in (50_000, 500_000):
        file.write_text("name,club\n" + "".join(f"Player {n},North\n" for n in range(rows)))
        report(f"a roster of {rows:,}", folder / f"roster-{rows}.db", "player", "import", file)
    for players in (29, 91):
        with Desk(database := folder / f"sheet-{players}.db") as desk:
            started(desk, "cup", players, format="round-robin")
            games = [(match.number, game) for match in desk.matches.all("cup") for game in (1, 2)]
        lines = [f"{match},{game},{CODE},{guess}\n" for match, game in games for guess in GUESSES]
        file.write_text("match,game,code,guess\n" + "".join(lines))
        report(f"a sheet of {len(lines):,}", database, "sheet", "import", "cup", file)
    for events in (10_000, 100_000):
        with Desk(filled(folder, events)) as desk:
            file.write_bytes(archive_bytes(desk.archives.export("cup")))
        database = folder / f"archive-{events}.db"
        report(f"an archive of {events:,}", database, "tournament", "import", file)
