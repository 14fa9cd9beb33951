"""Reading a roster."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Literal

from tournament.domain.errors import BadInput
from tournament.domain.people import club_key
from tournament.domain.short_names import last_name_in
from tournament.domain.text import MAX_NAME, fold
from tournament.files.cells import is_error, ungrouped
from tournament.files.headers import Layout
from tournament.files.records import Record, is_rule
from tournament.files.roster_headings import (
    has_a_word_of_a_heading,
    has_the_surname_first,
    is_whole_name,
    meanings,
)
from tournament.files.tables import read_table
from tournament.messages import Label, Message
from tournament.render.headings import HEADINGS
from tournament.service.core.rows.decisions import require_rows
from tournament.service.core.rows.reading import Reading, Rows, is_bye
from tournament.service.people.rosters.rows import Entry

ROSTER = Layout(
    Label("kind of table", "roster"),
    dict.fromkeys(["name", "first name", "last name", "club", "rating", "category", "born"], "")
    | {"label": "label"},
    ["name"],
    ["first name", "last name"],
    unshared=["name", "first name"],
    optional=["club", "rating", "category", "born", "label"],
    meanings=meanings,
)
_MENDABLE = "name", "club", "rating", "category", "born", "label"
_NOTHING = frozenset({"-", "--", "–", "—", "?", "n/a", "null", "ندارد"})
_UNRATED = _NOTHING | {"na", "nan", "none", "unrated", "unr"}
_DITTO = frozenset({'"', "''", "”", "“", "〃", "//", "ditto", "same as above", "ایضا", "همان"})
_NO_ONE_NAME = re.compile(
    r"\A(?:tb[acd]|test|unknown)\Z| (?:and|&|\+|و) "
    r"|\b(?:withdr[ae]wn?|cancell?ed|not coming|انصراف)"
)
_COMPARED = 20
_OF_A_HEADING: tuple[Callable[[str], bool], ...] = (
    lambda text: len(text.split()) == 1,
    lambda text: text.endswith((":", "?", "؟")),
    lambda text: any(map(str.isdigit, text)),
    has_a_word_of_a_heading,
)


def read_roster(
    source: Path | bytes,
    *,
    encoding: str | None = None,
    worksheet: str | None = None,
    all_worksheets: bool = False,
    worksheet_as: Literal["category", "club"] | None = None,
    column: list[str] | None = None,
    header_row: int | None = None,
    mend: list[str] | None = None,
) -> list[Entry]:
    """Each of `column` is a `FIELD=HEADER`, for a heading that is not known or is mistaken.

    `header_row` is 0 if there is none. Each of `mend` retypes a cell, as in `7.rating=900`.
    `worksheet_as` fills a field with each sheet's name, and reads all unless one is named.
    """
    table = read_table(
        source,
        [ROSTER],
        encoding=encoding,
        worksheet=worksheet,
        column=column,
        header_row=header_row,
        all_worksheets=all_worksheets,
        worksheet_as=worksheet_as,
    )
    records, reading = list(table.records), table.reading
    reading.chosen = table.layout.chosen.keys()
    if reading.header_row is None:
        _doubt_the_first(records, reading)
    unclear = _complete_surnames(records, reading)
    mended = _mended(records, mend or (), reading)
    return Rows(_entries(mended, reading, unclear), reading)


def _mended(records: Sequence[Record], mends: Sequence[str], reading: Reading) -> list[Record]:
    by_row = {record.row: record for record in records}
    for typed in mends:
        found = re.fullmatch(rf"(\d{{1,9}})\.({'|'.join(_MENDABLE)})=(.*)", typed, re.DOTALL)
        if not found:
            raise BadInput(
                "bad-decision",
                "Retype a cell as ROW.FIELD=TEXT, not '{typed}'. The fields are {fields}.",
                typed=typed,
                fields=list(_MENDABLE),
            )
        row, column = int(found[1]), found[2]
        require_rows([row], by_row)
        cells = by_row[row].cells | {column: found[3].strip()}
        if column == "name":
            cells |= {"first name": "", "last name": ""}
            reading.doubts -= {(row, "surname"), (row, "heading")}
        still_broken = any(map(is_error, cells.values()))
        fault = by_row[row].fault if still_broken else None
        by_row[row] = by_row[row]._replace(cells=cells, fault=fault)
    return list(by_row.values())


def _entries(records: Sequence[Record], reading: Reading, unclear: set[int]) -> Iterator[Entry]:
    above: dict[str, str] = {}
    headings = (column.heading for column in reading.columns.values() if column.field == "name")
    is_turned = any(map(has_the_surname_first, headings))
    for record in records:
        for field in "club", "category":
            if fold(record.get(field)) not in _DITTO:
                above[field] = record.get(field)
        name = _name(record, "name" in reading.chosen)
        parts = list(filter(None, map(record.get, ("name", "first name", "last name"))))
        bye = is_bye(name) or (bool(parts) and all(map(is_bye, parts)))
        if bye or is_rule(name):
            reading.skipped[record.row] = "bye" if bye else "rule"
            continue
        club, category, born, label = (
            _unless(_NOTHING, above.get(each, record.get(each)))
            for each in ("club", "category", "born", "label")
        )
        texts = [text[:MAX_NAME] for text in (name, club, category) if text]
        if any(text.endswith("?") for text in texts):  # It may be meant, as in `Guess Who?`.
            reading.doubts.add((record.row, "question-mark"))
        if _NO_ONE_NAME.search(fold(name[:MAX_NAME])):
            reading.doubts.add((record.row, "odd-name"))
        given = record.get("first name") or (record.get("last name") and record.get("name"))
        yield Entry(
            record.row,
            name,
            club if club_key(club) else club and "",
            _unless(_UNRATED, ungrouped(record.get("rating"))),
            category,
            record.fault or next(filter(None, map(_damage_in, texts)), None),
            born,
            label,
            f"{record.get('first name')} {name}" if record.row in unclear else None,
            record.others,
            last_name_in(name) if is_turned else given or None,
            bool(record.get("last name")) and not given,
        )


def _damage_in(text: str) -> Message | None:
    if "\ufffd" in text or "?" in text.removesuffix("?").replace("(?)", ""):
        return Message(
            "'{text}' has lost letters, most likely when the file was saved in an encoding that "
            "lacks them; save the original as xlsx or CSV UTF-8, or type it again.",
            text=text,
        )
    if not text.isascii():
        from ftfy.badness import is_bad

        if is_bad(text):
            return Message(
                "'{text}' looks as if it was opened in the wrong encoding; import the original as "
                "UTF-8, or type it again.",
                text=text,
            )
    return None


def _doubt_the_first(records: Sequence[Record], reading: Reading) -> None:
    """A list's first line may be a heading that is not known, if it is unlike those below it."""
    for first in (each for at, each in enumerate(records) if _begins_a_list(records, at, reading)):
        below = [each.get("name") for each in records if each.row > first.row][:_COMPARED]
        text = first.get("name")
        unlike = (
            trait(text) and 4 * sum(map(trait, below)) < len(below) for trait in _OF_A_HEADING
        )
        if any(unlike):
            reading.doubts.add((first.row, "heading"))


def _begins_a_list(records: Sequence[Record], at: int, reading: Reading) -> bool:
    return not at or reading.sheet_of(records[at].row) != reading.sheet_of(records[at - 1].row)


def _complete_surnames(records: Sequence[Record], reading: Reading) -> set[int]:
    """Beside a first name, `Name` may be the surname or the whole name. Most rows show which.

    Gives the rows for which they do not.
    """
    headings = {column.field: column.heading for column in reading.columns.values()}
    if "last name" in headings or not headings.keys() >= {"name", "first name"}:
        return set()
    if is_whole_name(headings["name"]):
        return set()
    surnames, whole, unclear = list[Record](), list[Record](), list[Record]()
    for record in records:
        first, name = _words(record.get("first name")), _words(record.get("name"))
        if first and name:
            one_word = len(record.get("name").split()) == 1
            (whole if first <= name else surnames if one_word else unclear).append(record)
    # `van Dijk, Ida` and `Robert Smith, Bob` look alike, so they go with the other rows.
    doubted = unclear if bool(surnames) == bool(whole) else []
    if len(surnames) >= len(whole):  # A surname can hold the first name, as علی پور does.
        doubted = doubted + whole
    reading.doubts.update((record.row, "surname") for record in doubted)
    for record in surnames + unclear * (not whole and bool(surnames)):
        record.cells["last name"] = record.cells.pop("name")
    for at, column in reading.columns.items():
        if column.field == "name" and len(surnames) > len(whole):
            reading.columns[at] = column._replace(field="last name", label=HEADINGS["last name"])
    return {record.row for record in doubted}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", fold(text)))


def _name(record: Record, chosen: bool) -> str:
    name, first, last = map(record.get, ("name", "first name", "last name"))
    if first and last and not (chosen and name) and not _words(f"{first} {last}") <= _words(name):
        return f"{first} {last}"  # `Name` is somebody else's, such as whoever filled a form in.
    # Beside a surname, `Name` (and نام) is the first name, unless it holds the surname already.
    if name and (first or not last or _words(last) < _words(name)):
        return name
    return f"{name or first} {last}".strip()


def _unless(blanks: frozenset[str], cell: str) -> str | None:
    return cell if cell and fold(cell) not in blanks else None
