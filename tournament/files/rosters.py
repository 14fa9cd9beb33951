"""Reading a roster."""

from pathlib import Path

from tournament.domain.text import fold
from tournament.files.cells import ungrouped
from tournament.files.headers import Layout
from tournament.files.tables import Record, read_table
from tournament.messages import Label
from tournament.service.intake.rosters import Entry

_ROSTER = Layout(
    Label("kind of table", "roster"),
    {
        "name": "full name, player name, player's name, name, names, your name, your full name, "
        "what is your name, name and surname, first and last name, participant name, student name, "
        "player, players, participant, participants, entrant, entrants, competitor, student, "
        "pupil, نام و نام خانوادگی, نام کامل, نام بازیکن, نام, اسم, اسامی, بازیکن, شرکت کننده",
        "first name": "first name, given name, given names, forename, first, نام کوچک",
        "last name": "last name, surname, family name, last, نام خانوادگی, فامیل, فامیلی, شهرت",
        "club": "club, club name, your club, club or school, club/school, school/club, team, "
        "team name, school, school name, باشگاه, نام باشگاه, تیم, مدرسه",
        "rating": "rating, your rating, current rating, player rating, elo, elo rating, rtg, "
        "ریتینگ, ریتنگ, درجه, امتیاز",
        "category": "category, cat, age group, age category, division, section, class, رده, "
        "رده سنی, دسته, گروه سنی, کلاس",
    },
    ["name"],
    ["first name", "last name"],
)
_NOTHING = frozenset({"-", "--", "–", "—", "?", "n/a", "#n/a", "null", "ندارد"})
_UNRATED = _NOTHING | {"na", "nan", "none", "unrated", "unr"}


def read_roster(
    source: Path | bytes, *, encoding: str | None = None, worksheet: str | None = None
) -> list[Entry]:
    table = read_table(source, [_ROSTER], encoding=encoding, worksheet=worksheet)
    return [
        Entry(
            record.row,
            _name(record),
            club=_unless(_NOTHING, record.get("club")),
            rating=_unless(_UNRATED, ungrouped(record.get("rating"))),
            category=_unless(_NOTHING, record.get("category")),
            fault=record.fault,
        )
        for record in table.records
    ]


def _name(record: Record) -> str:
    name, first, last = map(record.get, ("name", "first name", "last name"))
    # Beside a surname, `Name` (and نام) is the first name, unless it holds the surname already.
    if name and (first or f" {fold(last)}" in fold(name) or not last):
        return name
    return f"{name or first} {last}".strip()


def _unless(blanks: frozenset[str], cell: str) -> str | None:
    return cell if cell and fold(cell) not in blanks else None
