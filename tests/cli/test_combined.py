"""The combined tables in the terminal and in files, and the demo's school day."""

import csv
import io
import json
import random

import pytest

from tests import club
from tests.files.workbooks import tables
from tests.web.hall import Hall
from tournament import demo

MONTHS = ["january", "february", "march"]
TRICKY = "=Oak|<b>[red]"


@pytest.fixture
def season(file_desk):
    """Ada beats Ben on each evening, and the festival is the first of them."""
    file_desk.players.add("Ada", club=TRICKY)
    file_desk.players.add("Ben", club="River")
    file_desk.seasons.create("club", best=2)
    file_desk.festivals.create("spring", date="2027-03-14", venue="Town Hall")
    evenings(file_desk, MONTHS)
    file_desk.festivals.add("spring", "january")
    return file_desk


def evenings(desk, slugs):
    with desk.batch() as batch:
        for slug in slugs:
            club.start(batch, slug=slug, format="round-robin")
            club.play_out(batch, slug)
        batch.seasons.add("club", *slugs)


def lines(shown):
    return [" ".join(line.split()) for line in shown.stdout.splitlines()]


def test_each_table_from_the_terminal(cli, season):
    for line in "festival standings spring", "standings spring", "standings march --clubs --best 1":
        rows = [(row["rank"], row["club"], row["points"]) for row in cli.json(line)]
        assert rows == [(1, TRICKY, 1), (2, "River", 0)]
    assert f"1 {TRICKY} 10 Ada 10" in lines(cli("standings march --clubs --places 10,8"))
    rows = [(row["rank"], row["player"], row["points"]) for row in cli.json("standings club")]
    assert rows == [(1, "Ada", 2), (2, "Ben", 0)]
    shown = lines(cli("season standings club"))
    assert {"Player Club Pts january february march", f"1 Ada {TRICKY} 2 1 1 (1)"} < set(shown)
    working = lines(cli("season standings club --explain ada"))
    assert {"march 1 1 dropped", "1 + 1 = 2"} < set(working)
    assert cli.json("festival standings spring --explain river")["above"]["name"] == TRICKY

    assert "--clubs" in cli("standings march --best 2", exits=1).stderr
    assert "`season amend club`" in cli("standings club --best 2", exits=1).stderr
    assert "--as-of" in cli("standings club --as-of 3", exits=1).stderr

    season.tournaments.edit_entry("march", "Ada", club="Rivver")
    shown = cli("standings march --clubs --json")
    assert len(json.loads(shown.stdout)) == 2
    assert "'River' and 'Rivver' are counted as two clubs" in shown.stderr


def test_a_long_season_loses_no_result_in_a_narrow_terminal(cli, season, monkeypatch):
    evenings(season, [f"week-{n}" for n in range(4, 13)])
    for columns, blocks in (80, 1), (40, 2):
        monkeypatch.setenv("COLUMNS", str(columns))
        shown = cli("season standings club")
        assert max(map(len, shown.stdout.splitlines())) <= columns
        hers = [line.split()[3:] for line in lines(shown) if line.startswith("1 Ada 2 ")]
        assert len(hers) == blocks
        assert [result for block in hers for result in block] == ["1"] * 2 + ["(1)"] * 10
        assert "12=week-12" in shown.stdout


@pytest.mark.parametrize(
    ("line", "route", "first"),
    [
        ("season standings club", "seasons/club/exports/standings", "Ada"),
        ("festival standings spring", "festivals/spring/exports/standings", TRICKY),
        ("standings march --clubs", "tournaments/march/exports/clubs", TRICKY),
    ],
)
def test_every_export_is_a_command_and_a_route(cli, season, tmp_path, line, route, first):
    hall, files = Hall(season), {}
    for format in "csv", "json", "md", "html", "xlsx":
        cli(f"{line} -o {tmp_path}/table.{format}")
        files[format] = hall.download("director", f"/api/{route}.{format}")
        assert format == "xlsx" or files[format] == (tmp_path / f"table.{format}").read_bytes()
    top = next(csv.DictReader(io.StringIO(files["csv"].decode("utf-8-sig"))))
    assert (top["rank"], top["club"]) == ("1", f"'{TRICKY}")
    assert json.loads(files["json"]) == cli.json(line)
    assert tables(files["xlsx"])["Standings"][1][:2] == [1, first]
    head = season.tournaments.show("january" if "spring" in line else "march").head
    assert head in [row[3] for row in tables(files["xlsx"])["About"]]
    for page in files["md"].decode(), files["html"].decode():
        assert head not in page
        assert "&lt;b&gt;" in page
        assert ("(1)" in page) == (first == "Ada")
        assert ("Town Hall" in page) == ("spring" in line)
    assert "باشگاه" in hall.download("director", f"/api/{route}.md?lang=fa").decode()


def test_the_demo_plays_a_school_day(cli):
    assert "--players" in cli("demo --festival --players 4", exits=1).stderr
    shown = cli("demo --festival --seed 1").stdout
    clubs = cli.json("festival standings demo")
    assert f"{clubs[0]['club']} wins demo." in shown
    assert sum(len(row["results"]) for row in clubs) == 24 - 2  # The latecomer has played.
    assert cli.json("festival show demo")["status"] == "finished"
    assert "sound" in cli("db verify").stdout


def test_a_practice_is_built_again_in_a_batch_and_leaves_peoples_matches_to_them(file_desk):
    rng = random.Random(1)
    with file_desk.batch() as batch:
        demo.set_up_festival(batch, rng, "first", "fa")
        day = demo.set_up_festival(batch, rng, "second", "fa")
        assert len(batch.players.all()) == 24
        batch.players.add("Sam", category="U8")
        batch.festivals.enter("second", "Sam")
        batch.festivals.check_in("second", ["Sam"])
        demo.start_festival(batch, day)
        assert len(list(demo.play_round(batch, "second-u8", day.players, rng))) == 3
    (left,) = file_desk.matches.all("second-u8", open_only=True)
    assert "Sam" in left.players
