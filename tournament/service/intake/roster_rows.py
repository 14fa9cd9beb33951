"""A roster's rows, what the director has decided about them, and checking each by itself."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tournament.domain.errors import BadInput
from tournament.domain.people import Details, club_key, player_name
from tournament.domain.text import fold, whole_number
from tournament.messages import Message, Way, option
from tournament.service.intake.faults import Faults
from tournament.service.intake.reading import Rows, reading_of
from tournament.service.intake.roster_links import TO_PART
from tournament.service.presentation.progress import Progress, quietly
from tournament.store.register import Player

NEW, SKIP = "new", "skip"


class Entry(NamedTuple):
    row: int
    name: str
    club: str | None = None
    rating: str | None = None
    category: str | None = None
    fault: Message | None = None
    """Why the row could not be read."""


class Decisions:
    """`decide` has `ROW=@ID`, `ROW=new` or `ROW=skip`, and `respell` has `WRONG=RIGHT`."""

    def __init__(self, decide: Sequence[str] = (), respell: Sequence[str] = ()) -> None:
        self.rows = dict(map(_decision, decide))
        self.spellings = {club_key(old): new for old, new in map(_respelling, respell)}

    def respelt(self, entry: Entry) -> Entry:
        return entry._replace(club=self.read(entry.club), category=self.read(entry.category))

    def read(self, written: str | None) -> str | None:
        """One that is respelt as another follows that one's respelling too."""
        left = dict(self.spellings)
        while respelt := left.pop(club_key(written), None):
            written = respelt
        return written

    def applied(self, roster: Sequence[Entry]) -> Rows[Entry]:
        require_rows(self.rows, (entry.row for entry in roster))
        reading = reading_of(roster).copy()
        reading.skipped.update((row, "decided") for row, how in self.rows.items() if how == SKIP)
        kept = (entry for entry in roster if self.rows.get(entry.row) != SKIP)
        return Rows(map(self.respelt, kept), reading)


class CheckedRoster(Rows[Entry]):
    """A roster with a player for every row. Checking needs no database, and so no lock."""

    def __init__(
        self,
        roster: Sequence[Entry],
        namesakes: bool,
        decisions: Decisions,
        progress: Progress = quietly,
        admit: Callable[[Player], object] = lambda _: None,
    ) -> None:
        """`admit` refuses a row that has no place where the roster is going."""
        rows = decisions.applied(roster)
        super().__init__(rows, rows.reading)
        self.decided = decisions.rows
        faults = Faults(self.reading)
        self.players = players_in(progress(rows, Message("Registering")), faults)
        """By row."""
        for row, player in self.players.items():
            if self.decided.get(row, NEW) == NEW:  # A registered player may have a category.
                with faults.at(row):
                    admit(player)
        for row, first in repeats(self.players).items():
            same = _identity(self.players[row]) == _identity(self.players[first])
            if row not in self.decided and (same or not namesakes):
                faults.add(
                    row, (_repeated if same else _namesake)(self.players[row], first).message
                )
        faults.refuse_if_any()


def players_in(rows: Iterable[Entry], faults: Faults) -> dict[int, Player]:
    """By row, for those that can be read."""
    players = {}
    for entry in rows:
        with faults.at(entry.row):
            players[entry.row] = _player(entry)
    return players


def repeats(players: dict[int, Player]) -> dict[int, int]:
    """For each row whose name has come before, the first with its details too, or else its name."""
    names: dict[str, int] = {}
    people: dict[tuple[str, ...], int] = {}
    found = {}
    for row, player in players.items():
        first = names.setdefault(fold(player.name or ""), row)
        twin = people.setdefault(_identity(player), row)
        if first != row:
            found[row] = first if twin == row else twin
    return found


def require_rows(named: Iterable[int], present: Iterable[int]) -> None:
    if unknown := sorted(set(named).difference(present)):
        raise BadInput("unknown-row", "The roster has no player in row {row}.", row=unknown[0])


def _decision(typed: str) -> tuple[int, str]:
    number, _, how = fold(typed).replace(" ", "").partition("=")
    if (row := whole_number(number)) is None or not (how in (NEW, SKIP) or how.startswith("@")):
        raise BadInput(
            "bad-decision",
            "Decide a row as ROW=@ID, ROW=new or ROW=skip, not '{typed}'.",
            typed=typed,
        )
    return row, how


def _respelling(typed: str) -> tuple[str, str]:
    old, _, new = map(str.strip, typed.partition("="))
    if not (club_key(old) and new):
        raise BadInput("bad-decision", "Respell a club as WRONG=RIGHT, not '{typed}'.", typed=typed)
    return old, new


def _player(entry: Entry) -> Player:
    if entry.fault:
        raise BadInput("bad-row", entry.fault)
    details = Details().edited(entry.club, entry.rating, entry.category)
    return Player(name=player_name(entry.name), details=details)


def _identity(player: Player) -> tuple[str, ...]:
    return fold(player.name or ""), *player.details.telling


def _repeated(player: Player, first: int) -> BadInput:
    return BadInput(
        "bad-row",
        "'{name}' is in row {first} too; delete one row.",
        Way(
            "If they are two people, give each their own club or category, and use {how}.",
            option("namesakes"),
        ),
        name=player.name,
        first=first,
    )


def _namesake(player: Player, first: int) -> BadInput:
    return BadInput(
        "bad-row",
        "'{name}' is in row {first} too, with another club or category.",
        TO_PART,
        name=player.name,
        first=first,
    )
