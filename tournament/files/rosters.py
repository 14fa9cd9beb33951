"""Reading a roster."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from tournament.domain.errors import BadInput
from tournament.domain.text import MAX_NAME, fold
from tournament.files.cells import is_error, ungrouped
from tournament.files.headers import Layout, key_of
from tournament.files.labels import HEADINGS
from tournament.files.letters import damage_in
from tournament.files.records import Record, is_rule
from tournament.files.tables import read_table
from tournament.messages import Label
from tournament.service.intake.reading import Reading, Rows, is_bye
from tournament.service.intake.roster_rows import Entry, require_rows

_WHOLE_NAME = (
    "full name, your full name, name and surname, first and last name, نام و نام خانوادگی, "
    "نام کامل, نام و نام خانوادگی دانش آموز"
)
ROSTER = Layout(
    Label("kind of table", "roster"),
    {
        "name": f"{_WHOLE_NAME}, player name, player's name, name, names, your name, "
        "what is your name, participant name, student name, pupil name, player, players, "
        "participant, participants, entrant, entrants, competitor, student, pupil, نام بازیکن, "
        "نام دانش آموز, نام شرکت کننده, نام, اسم, اسامی, بازیکن, شرکت کننده, دانش آموز",
        "first name": "first name, given name, given names, forename, first, نام کوچک",
        "last name": "last name, surname, family name, last, نام خانوادگی, فامیل, فامیلی, شهرت, "
        "نام خانوادگی دانش آموز",
        "club": "club, club name, your club, club or school, club/school, school/club, team, "
        "team name, school, school name, باشگاه, نام باشگاه, نام تیم, تیم, نام مدرسه, مدرسه, "
        "نام آموزشگاه, آموزشگاه, نام دبستان, دبستان, نام دبیرستان, دبیرستان",
        "rating": "rating, your rating, current rating, player rating, elo, elo rating, rtg, "
        "ریتینگ, ریتنگ, درجه, امتیاز",
        "category": "category, cat, age group, age category, division, section, class, رده, "
        "رده سنی, دسته, گروه سنی, پایه, پایه تحصیلی, کلاس",
    },
    ["name"],
    ["first name", "last name"],
    unshared=["name", "first name"],
    optional=["club", "rating", "category"],
)
_NOTHING = frozenset({"-", "--", "–", "—", "?", "n/a", "null", "ندارد"})
_UNRATED = _NOTHING | {"na", "nan", "none", "unrated", "unr"}


def read_roster(
    source: Path | bytes,
    *,
    encoding: str | None = None,
    worksheet: str | None = None,
    column: list[str] | None = None,
    header_row: int | None = None,
    mend: list[str] | None = None,
) -> list[Entry]:
    """Each of `column` is a `FIELD=HEADER`, for a heading that is not known or is mistaken.

    `header_row` is 0 if there is none. Each of `mend` retypes a cell, as in `7.rating=900`.
    """
    table = read_table(
        source,
        [ROSTER],
        encoding=encoding,
        worksheet=worksheet,
        column=column,
        header_row=header_row,
    )
    records, reading = list(table.records), table.reading
    _complete_surnames(records, reading)
    return Rows(_entries(_mended(records, mend or ()), reading), reading)


def _mended(records: Sequence[Record], mends: Sequence[str]) -> list[Record]:
    by_row = {record.row: record for record in records}
    for typed in mends:
        found = re.fullmatch(r"(\d{1,9})\.(name|club|rating|category)=(.*)", typed, re.DOTALL)
        if not found:
            raise BadInput(
                "bad-decision",
                "Retype a cell as ROW.FIELD=TEXT, not '{typed}'. The fields are {fields}.",
                typed=typed,
                fields=["name", *ROSTER.optional],
            )
        row, column = int(found[1]), found[2]
        require_rows([row], by_row)
        cells = by_row[row].cells | {column: found[3].strip()}
        if column == "name":
            cells |= {"first name": "", "last name": ""}
        still_broken = any(map(is_error, cells.values()))
        by_row[row] = Record(row, cells, by_row[row].fault if still_broken else None)
    return list(by_row.values())


def _entries(records: Sequence[Record], reading: Reading) -> Iterator[Entry]:
    for record in records:
        name = _name(record)
        parts = list(filter(None, map(record.get, ("name", "first name", "last name"))))
        bye = is_bye(name) or (bool(parts) and all(map(is_bye, parts)))
        if bye or is_rule(name):
            reading.skipped[record.row] = "bye" if bye else "rule"
            continue
        club, category = (_unless(_NOTHING, record.get(column)) for column in ("club", "category"))
        texts = [text[:MAX_NAME] for text in (name, club, category) if text]
        if any("?" in text for text in texts):
            reading.doubts.add((record.row, "question-mark"))
        rating = _unless(_UNRATED, ungrouped(record.get("rating")))
        fault = record.fault or next(filter(None, map(damage_in, texts)), None)
        yield Entry(record.row, name, club, rating, category, fault)


def _complete_surnames(records: Sequence[Record], reading: Reading) -> None:
    """Beside a first name, `Name` may be the surname or the whole name. Most rows show which."""
    headings = {column.field: column.heading for column in reading.columns.values()}
    if "last name" in headings or not headings.keys() >= {"name", "first name"}:
        return
    if key_of(headings["name"]) in map(key_of, _WHOLE_NAME.split(",")):
        return
    surnames, whole, unclear = list[Record](), list[Record](), list[Record]()
    for record in records:
        first, name = _words(record.get("first name")), _words(record.get("name"))
        if first and name:
            one_word = len(record.get("name").split()) == 1
            (whole if first <= name else surnames if one_word else unclear).append(record)
    # `van Dijk, Ida` and `Robert Smith, Bob` look alike, so they go with the other rows.
    if bool(surnames) == bool(whole):
        reading.doubts.update((record.row, "surname") for record in unclear)
    if len(surnames) >= len(whole):  # A surname can hold the first name, as علی پور does.
        reading.doubts.update((record.row, "surname") for record in whole)
    mostly_surnames = len(surnames) > len(whole)
    for record in surnames + unclear * mostly_surnames:
        record.cells["last name"] = record.cells.pop("name")
    for at, column in reading.columns.items():
        if column.field == "name" and mostly_surnames:
            reading.columns[at] = column._replace(field="last name", label=HEADINGS["last name"])


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", fold(text)))


def _name(record: Record) -> str:
    name, first, last = map(record.get, ("name", "first name", "last name"))
    # Beside a surname, `Name` (and نام) is the first name, unless it holds the surname already.
    if name and (first or not last or _words(last) < _words(name)):
        return name
    return f"{name or first} {last}".strip()


def _unless(blanks: frozenset[str], cell: str) -> str | None:
    return cell if cell and fold(cell) not in blanks else None
