"""A day with every kind of write in it, for kills and power cuts to interrupt."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.events import CODE, GUESSES
from tournament import Desk
from tournament.files.archives import read_archive
from tournament.files.rosters import read_roster
from tournament.files.sheets import read_sheet
from tournament.service.core.access.declarations import USE_CASES
from tournament.service.core.access.permissions import Attempt
from tournament.service.core.access.retries import IdempotencyKey

Command = Callable[[Desk], object]

DATABASE = "club.db"
ERASED = "Zuleika"
FIRST_RELEASE = Path(__file__).parents[2] / "tests" / "fixtures" / "0.1" / "season.sqlite"

_CHILDREN = "name,club,category\n" + "".join(
    f"Child {n},School {n % 3},U{8 + n % 2 * 2}\n" for n in range(8)
)
_SHEET = "match,game,code,guess\n" + "".join(
    f"5,{game},{CODE},{guess}\n" for game in (1, 2) for guess in GUESSES[-3:]
)


def _beside(desk: Desk, name: str) -> Path:
    return desk.database.path.with_name(name)


def _give_a_link(desk: Desk) -> None:
    _beside(desk, "link").write_text(desk.tokens.create("director", name="Noor").token)


def _from_afar(use_case: str, desk: Desk, **inputs: object) -> None:
    """As the service does it: with a record for a retry, and a backup before a pairing."""
    attempt = Attempt(_beside(desk, "link").read_text(), USE_CASES[use_case], inputs)
    key = IdempotencyKey(f"{use_case} {inputs}", "0" * 64)
    desk.serving("http://127.0.0.1", backs_up=True).attempt(attempt, key)


def _result(match: str, desk: Desk) -> None:
    desk.matches.result(match, dict(zip(desk.matches.show(match).players, (4, 5), strict=True)))


def _publish(desk: Desk, **options: str) -> None:
    from tournament.web.site.publishing import Sites  # Slow, and most processes do without it.

    desk.group(Sites).publish("spring-u10", _beside(desk, "site"), **options)


def _import_an_archive(desk: Desk) -> None:
    desk.archives.import_(read_archive(FIRST_RELEASE.with_name("cup.jsonl")), slug="guests")


DAY: dict[str, list[Command]] = {
    "the first migration": [lambda d: d.database.upgrade()],
    "entries": [
        lambda d: d.players.add("Ana", "Bo", "Cas", ERASED, club="North"),
        lambda d: d.players.edit("Bo", club="South"),
        lambda d: d.tournaments.create("cup", format="swiss", rounds=3, scoring="fair"),
        lambda d: d.tournaments.enter("cup", "Ana", "Bo", "Cas", ERASED),
        lambda d: d.tournaments.enter_new("cup", "Dov"),
        lambda d: d.tournaments.enter_new("cup", "Eda"),
        lambda d: d.tournaments.amend("cup", name="The Cup", breaker_minutes=60),
    ],
    "tokens": [
        lambda d: d.tokens.deal("cup"),
        lambda d: d.tokens.deal("cup", ["Ana"], replace=True),
        lambda d: d.tokens.create("scorekeeper", tournament="cup"),
        lambda d: d.tokens.revoke(next(t.id for t in d.tokens.all() if t.role == "scorekeeper")),
        lambda d: d.tokens.replace_spectator_link(),
        lambda d: d.address.choose("http://127.0.0.1:8000"),
        _give_a_link,
    ],
    "pairing": [
        lambda d: d.rounds.start("cup"),
        lambda d: d.rounds.undo("cup"),
        partial(_from_afar, "rounds.next", slug="cup"),
        lambda d: d.matches.set_table("cup/4", 9),
    ],
    "moves": [
        *(lambda d, line=line: d.moves.line("cup/4", line) for line in (CODE, *GUESSES[-3:])),
        lambda d: d.clocks.pause_hall("cup"),
        lambda d: d.clocks.resume_hall("cup"),
        *(
            partial(_from_afar, "moves.line", match="cup/4", line=line)
            for line in ("RRGG", "RBGY", "RGRG", "rrgg")
        ),
    ],
    "sheets": [lambda d: d.sheets.import_("cup", read_sheet(_SHEET.encode()))],
    "results": [
        partial(_result, "cup/6"),
        lambda d: d.rounds.next("cup"),
        partial(_result, "cup/7"),
        lambda d: d.matches.forfeit("cup/8", d.matches.show("cup/8").players[0]),
    ],
    "corrections": [
        lambda d: d.matches.reset("cup/7", reason="A slip"),
        lambda d: d.moves.correct("cup/4/1", "YYYY", row=1, reason="A slip"),
        lambda d: d.moves.undo("cup/5", reason="A slip", cascade=True),
    ],
    "rulings": [
        lambda d: d.tournaments.adjust("cup", "Ana", -0.5),
        lambda d: d.tournaments.disqualify("cup", "Bo"),
        lambda d: d.tournaments.reinstate("cup", "Bo", cascade=True),
        lambda d: d.tournaments.withdraw("cup", "Dov"),
        lambda d: d.tournaments.finish("cup"),
    ],
    "kept reviews": [lambda d: d.reviews.review("cup/4/2")],
    "rosters": [
        lambda d: d.festivals.create("spring"),
        lambda d: d.festivals.add_sections("spring", ["U8", "U10"], format="round-robin"),
        lambda d: d.rosters.enter_festival("spring", read_roster(_CHILDREN.encode())),
        lambda d: d.rosters.register(read_roster(b"name,club\nAna,East\nAnna,East\n"), update=True),
    ],
    "check-in": [
        lambda d: d.festivals.check_in("spring", clubs=["School 0"]),
        lambda d: d.festivals.check_in("spring", everyone=True),
        lambda d: d.festivals.check_in("spring", ["Child 7"], undo=True),
    ],
    "a festival's start and moves": [
        lambda d: d.festivals.move("spring", "Child 1", "spring-u8"),
        lambda d: d.festivals.start("spring", checked_in=True),
    ],
    "seasons": [
        lambda d: d.seasons.create("year"),
        lambda d: d.seasons.add("year", "cup", "spring-u8", "spring-u10"),
        lambda d: d.seasons.remove("year", "spring-u10"),
    ],
    "merging": [lambda d: d.players.merge("Anna", "Ana")],
    "erasing": [lambda d: d.erasures.erase(ERASED)],
    "publishing": [_publish, partial(_publish, lang="fa")],
    "backing up and restoring": [
        lambda d: d.database.backup(_beside(d, "backup.db"), replace=True),
        lambda d: d.players.add("Too late"),
        lambda d: d.database.restore(_beside(d, "backup.db")),
    ],
    "rebuilding": [lambda d: d.database.rebuild()],
    "archives": [_import_an_archive],
    "the upgrade from 0.1": [lambda d: d.database.upgrade()],
}
"""Each kind of write begins where the one before has ended."""


def set_out(kind: str, folder: Path, after: Path | None) -> None:
    """The folder in which this kind begins, given that in which the last one ended."""
    if after and kind != "the upgrade from 0.1":
        shutil.copytree(after, folder, copy_function=shutil.copy)
        return
    folder.mkdir()
    if after:
        shutil.copyfile(FIRST_RELEASE, folder / DATABASE)
