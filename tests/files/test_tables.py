from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.club import refused
from tests.files.workbooks import ods, ods_cell, ods_row, parts_of, xlsx, zipped
from tournament import Refusal
from tournament.files.rosters import read_roster
from tournament.files.sheets import read_sheet

TWO = [("Ada Lovelace", "North, Old Town", "1620"), ("مریم احمدی", None, None)]
CLEAN = 'name,club,rating\nAda Lovelace,"North, Old Town",1620\nمریم احمدی,,\n'
ROWS = [["Name", "Club", "Rating"], ["Ada Lovelace", "North, Old Town", 1620.0], ["مریم احمدی"]]
AS_SAVED = {
    "clean": CLEAN,
    "excel": "\ufeffsep=;\r\nName;Club;Rating\r\nAda Lovelace;North, Old Town;1620,0\r\n;;\r\n"
    "مریم احمدی;;",
    "old mac": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "utf-16 in Persian": "نام\tنام‌خانوادگي\tباشگاه\tریتینگ\nAda\tLovelace\tNorth, Old Town\t۱۶۲۰\n"
    "مریم\tاحمدی\n".encode("utf-16"),
    "form": "Players\n\nTime, First_Name*,SURNAME , Club (if any),Elo\n"
    '9:00, Ada ,Lovelace, "North, Old Town" ,"1,620"\n9:05,مریم,احمدی,-,unrated\n',
    "name beside surname": "Full name|Surname|Club|Rating\nAda Lovelace|Lovelace|North, Old Town|"
    "1.62E+03\nمریم احمدی|احمدی||\n",
    "pasted twice over": "```csv\n" + CLEAN + "name,club,rating\nTotal,,1620\n```\n",
    "xlsx": xlsx(Notes=[["Bring a pen"]], Entries=[["Winter Cup"], [], *ROWS]),
    "ods": ods(
        *(ods_row(*map(ods_cell, row), ods_cell(times=16_000)) for row in ROWS),
        ods_row(ods_cell(times=16_384), times=1_048_000),
    ),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved, form):
    assert [entry[1:4] for entry in read_roster(saved(AS_SAVED[form]))] == TWO


@pytest.mark.parametrize(
    "content",
    [
        "Ada\n\nOkri, Ben\nCy",
        "Name\nAda\nOkri, Ben\nCy\n",
        '1. Ada;;\n"2. Okri, Ben";;\n3. Cy;;\n',
        xlsx(List={"B2": "Ada", "B3": "Okri, Ben", "B5": "Cy"}),
    ],
    ids=["bare", "headed", "numbered", "xlsx"],
)
def test_a_plain_list_has_one_name_a_line(saved, content):
    assert [entry.name for entry in read_roster(saved(content))] == ["Ada", "Okri, Ben", "Cy"]


def test_rows_are_numbered_as_a_spreadsheet_numbers_them(saved):
    text = 'Cup\n\nname,notes\nAda,"two\nlines"\n\nBen,\n'
    assert [entry.row for entry in read_roster(saved(text))] == [4, 6]
    book = xlsx(Cup={"B3": "name", "B4": "Ada", "B6": "Ben"})
    assert [entry.row for entry in read_roster(saved(book))] == [4, 6]


def test_another_encoding_must_be_named(saved):
    path = saved("name\nJosé Müller\n".encode("cp1252"))
    with refused("wrong-encoding") as caught:
        read_roster(path)
    assert "`encoding=cp1252`" in str(caught.value)
    assert read_roster(path, encoding="cp1252")[0].name == "José Müller"
    with refused("unknown-encoding"):
        read_roster(path, encoding="klingon")


def test_of_two_fitting_worksheets_one_must_be_named(saved):
    path = saved(xlsx(Juniors=[["name"], ["Ada"]], Seniors=[["name"], ["Ben"]]))
    with refused("several-worksheets"):
        read_roster(path)
    with refused("unknown-worksheet"):
        read_roster(path, worksheet="Veterans")
    assert [entry.name for entry in read_roster(path, worksheet="seniors")] == ["Ben"]


@pytest.mark.parametrize(
    ("content", "code", "cause"),
    [
        ("", "empty-file", "no rows"),
        ("name,club\n", "empty-file", "no rows"),
        ("Ada,North\nBen,South\n", "no-header", "`name`"),
        ("wer,club,rating\nAda,North,1\n", "missing-column", "no column for name"),
        ("name,club,Name\nAda,North,Ben\n", "column-twice", "`column=name=C`"),
        ('name,club\nAda,"North\nBen,South\n', "unreadable-file", "row 2 opens a quotation"),
        (b"\xd0\xcf\x11\xe0 and so on", "unreadable-file", "damaged"),
        (xlsx(Cup=ROWS)[:-200], "unreadable-file", "damaged"),
        (zipped({"word/document.xml": "<a/>"}), "unreadable-file", "not an xlsx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_an_ambiguous_or_broken_file_is_refused_with_its_cause(saved, content, code, cause):
    with refused(code) as caught:
        read_roster(saved(content))
    assert cause in str(caught.value)


def padded_xlsx():
    return zipped(parts_of(xlsx(Cup=ROWS)) | {"xl/worksheets/sheet1.xml": b" " * 210_000_000})


OVERSIZE = {
    "bytes": (lambda: b"x" * 21_000_000, "20 MB"),
    "lines": (lambda: "name\n" + "x\n" * 501_000, "500,000 rows"),
    "padding": (padded_xlsx, "unpacks"),
    "last cell": (lambda: xlsx(Cup={"A1": "name", "XFD1048576": "x"}), "500,000 rows"),
    "wide and tall": (lambda: xlsx(Cup={"XFD1": "name", "A2000": "x"}), "cells"),
    "one text shared": (lambda: xlsx(Cup=[["x" * 32_000] * 100] * 70), "unpacks"),
    "ods rows": (lambda: ods(ods_row(ods_cell("x"), times=10**6)), "500,000 rows"),
    "ods cells": (lambda: ods(ods_row(ods_cell("x", times=16_000), times=2000)), "cells"),
    "ods text": (lambda: ods(ods_row(ods_cell("x" * 9000, times=100), times=1000)), "unpacks"),
    "ods spaces": (lambda: ods(ods_row(ods_cell('<text:s text:c="300000000"/>'))), "unpacks"),
}


@pytest.mark.parametrize("kind", OVERSIZE)
def test_a_file_past_a_limit_is_refused_with_that_limit(saved, kind):
    make, limit = OVERSIZE[kind]
    with refused("file-too-large") as caught:
        read_roster(saved(make()))
    assert limit in str(caught.value)


def test_bytes_are_read_and_limited_as_a_file_is(saved):
    assert read_roster(AS_SAVED["xlsx"]) == read_roster(saved(AS_SAVED["xlsx"]))
    with refused("file-too-large") as caught:
        read_sheet(b"x" * 21_000_000)
    assert str(caught.value) == "The file is too large: the limit is 20 MB."


def read_both_ways(path):
    """Rows in order, or a refusal. Anything else raises."""
    for read in read_roster, lambda path: max(read_sheet(path), key=len):
        with suppress(Refusal):
            rows = [entry.row for entry in read(path)]
            assert rows
            assert rows == sorted(set(rows))


WORDS = st.sampled_from(
    [
        *("name", "club", "last", "first", "match", "game", "code", "guess", "black", "1.0", "۱"),
        *("match,game,code,guess\n", "player,guesses,opponent,guesses against\n"),
        *"='\",;|\ufeff\t\n\r ",
    ]
)


@settings(max_examples=200)
@given(content=st.binary() | st.lists(WORDS | st.text(max_size=3), max_size=30).map("".join))
def test_any_text_gives_rows_or_a_refusal(saved, content):
    read_both_ways(saved(content))


@settings(max_examples=200)
@given(data=st.data(), form=st.sampled_from(["xlsx", "ods"]))
def test_any_damage_to_a_workbook_gives_rows_or_a_refusal(saved, data, form):
    parts = parts_of(AS_SAVED[form])
    name = data.draw(
        st.sampled_from([n for n in parts if "heet" in n or "content" in n or "xl/w" in n])
    )
    pieces = parts[name].split('"')
    at = data.draw(st.integers(0, len(pieces) - 1))
    pieces[at] = data.draw(
        st.sampled_from(["", "-1", "0", "9" * 12, "A0", "ZZZZZ9", "<", "s", "d"])
    )
    raw = bytearray(zipped(parts | {name: '"'.join(pieces)}))
    for at in data.draw(st.lists(st.integers(4, len(raw) - 1), max_size=1)):
        raw[at] ^= 0x55
    read_both_ways(saved(bytes(raw)))
