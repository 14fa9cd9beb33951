"""A country's heats: importing them one by one, and filling a final from them."""

import random
from functools import partial
from pathlib import Path

from benchmarks.measure import judge, timed
from tournament import Desk
from tournament.files.archives import archive_bytes, read_archive
from tournament.service.console.today import Today

FEW, MANY, CHILDREN = 100, 500, 30


def a_name(rng: random.Random) -> str:
    def word() -> str:
        return "".join(rng.choice("bdfghklmnprstvz") + rng.choice("aeiou") for _ in range(3))

    return f"{word()} {word()}".title()


def archives(folder: Path) -> list[bytes]:
    """Each school's Swiss of five rounds, entered as results."""
    rng, made = random.Random(0), []
    with Desk(folder / "schools.db") as desk, desk.batch() as batch:
        for number in range(MANY):
            slug, names = f"heat-{number}", [a_name(rng) for _ in range(CHILDREN)]
            batch.players.add(*names, club=f"School {number}")
            tiebreaks = "buchholz-cut1,guess-difference,seed"  # So that nothing has to be asked.
            batch.tournaments.create(
                slug, name=f"School {number}", format="swiss", tiebreaks=tiebreaks
            )
            batch.tournaments.enter(slug, *names)
            step = batch.rounds.start(slug).next_step
            while step != "finished":
                for match in batch.matches.all(slug, open_only=True):
                    scores = {str(entrant): rng.randint(4, 8) for entrant in match.entrants}
                    step = batch.matches.result(match.match, scores).next_step
                if step == "next-round":
                    batch.rounds.next(slug)
            made.append(archive_bytes(batch.archives.export(slug)))
    return made


def measure(path: Path, files: list[bytes]) -> dict[str, float]:
    with Desk(path) as desk:
        desk.tournaments.create("final", format="swiss")
        heats = [f"heat-{number}" for number in range(len(files))]
        files = random.Random(0).sample(files, len(files))  # Not in the order of play.
        took = {
            "import": timed(lambda: [desk.archives.import_(read_archive(file)) for file in files]),
            "promote": timed(partial(desk.finals.promote, "final", heats=heats, top=2)),
            "Today": timed(partial(desk.group(Today).of, "final")),
            "draw": timed(partial(desk.rounds.start, "final")),
        }
        assert len(desk.tournaments.show("final").entrants) == 2 * len(files)
    print(f"  {len(files)} heats:", ", ".join(f"{name} {s:.2f} s" for name, s in took.items()))
    return took


def main(folder: Path) -> None:
    print(f"Heats of {CHILDREN}, each in an archive of its own")
    files = archives(folder)
    few, many = (measure(folder / f"of-{count}.db", files[:count]) for count in (FEW, MANY))
    for step in "import", "promote":
        judge(f"{step}: {MANY} over {FEW}", many[step] / few[step], most=1.3 * MANY / FEW)
