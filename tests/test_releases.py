"""What each release stored must open, whole, in every later one. Never edit the fixtures."""

import json
import shutil
from pathlib import Path

import pytest

from tournament.domain.events import EVENT_TYPES
from tournament.domain.series.events import SERIES_EVENT_TYPES
from tournament.files.archives import read_archive

FIXTURES = Path(__file__).parent / "fixtures"
RELEASES = sorted(FIXTURES.iterdir())
UNRELEASED = set()
"""The next release's fixtures must hold these."""


def lines_of(archive):
    return [json.loads(line) for line in archive.read_text("utf-8").splitlines()]


def events_of(release):
    return [line for file in release.glob("*.jsonl") for line in lines_of(file) if "type" in line]


@pytest.mark.parametrize("stored", ["club.sqlite", "cup.jsonl"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_released_database_or_archive_opens_whole(cli, db_file, release, stored):
    if stored == "club.sqlite":
        shutil.copy(release / stored, db_file)
    else:
        cli(f"tournament import '{release / stored}'")
    header = lines_of(release / "cup.jsonl")[0]
    cli(f"db verify --head cup:{header['head']}")
    cli("db rebuild")
    assert len(cli.json("log cup")) == header["events"]
    expected = json.loads((release / "standings.json").read_text("utf-8"))
    # A later release may add keys.
    assert [{key: row[key] for key in expected[0]} for row in cli.json("standings cup")] == expected


def as_far_as(expected, answer):
    """The answer without the keys that a later release has added, and without its advice."""
    if isinstance(expected, dict) and isinstance(answer, dict):
        return {key: as_far_as(expected[key], answer[key]) for key in expected.keys() - {"next"}}
    if isinstance(expected, list) and isinstance(answer, list) and len(expected) == len(answer):
        return list(map(as_far_as, expected, answer))
    return answer


AFRESH = {
    # Ada won the one match of a knockout that was finished early, in which Ben and Cy never played.
    ("0.2", "season standings year"): [(1, "Ada", 4), (2, "Ben", 3), (3, "Cy", 2), (4, "Elif", 2)],
}
"""Combined tables are worked out by today's rules. These lead the ones that have changed."""


def check_the_answer(cli, release, line, expected):
    answer = cli.json(line)
    if leaders := AFRESH.get((release.name, line)):
        rows = [(row["rank"], row["player"], row["points"]) for row in answer]
        assert rows[: len(leaders)] == leaders
        assert {row[1] for row in rows} == {row["player"] for row in expected}
    else:
        assert as_far_as(expected, answer) == as_far_as(expected, expected), line


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_season_gives_every_answer_that_its_release_gave(cli, db_file, release):
    shutil.copy(release / "season.sqlite", db_file)
    for line, expected in json.loads((release / "season.json").read_text("utf-8")).items():
        check_the_answer(cli, release, line, expected)


def test_an_upgrade_leaves_each_entry_with_details_of_its_own(cli, db_file):
    shutil.copy(RELEASES[0] / "season.sqlite", db_file)
    before = cli.json("standings sep --category U12"), cli.json("db info")["tournaments"][0]
    cli("player edit Ada --club South --category U14")
    assert (
        cli.json("standings sep --category U12"),
        cli.json("db info")["tournaments"][0],
    ) == before
    assert cli.json("tournament show dec")["entrants"][0]["category"] == "U14"

    cli("tournament edit-entry sep Ada --club East")
    assert cli.json(f"standings sep --category U12 --as-of {before[1]['events']}") == before[0]
    ids = [player["id"] for player in cli.json("player list")]
    assert len(set(ids)) == len(ids) == len(list(filter(None, ids)))
    cli("db verify")


@pytest.mark.parametrize(("kind", "slug"), [("festival", "spring"), ("season", "year")])
@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda release: release.name)
def test_a_released_archive_of_a_series_gives_the_same_table(cli, release, kind, slug):
    cli(f"{kind} import '{release / slug}.jsonl'")
    cli(f"db verify --head {slug}:{lines_of(release / f'{slug}.jsonl')[0]['head']}")
    line = f"{kind} standings {slug}"
    expected = json.loads((release / "season.json").read_text("utf-8"))[line]
    check_the_answer(cli, release, line, expected)


@pytest.mark.parametrize(
    "archive", sorted(FIXTURES.glob("*/*.jsonl")), ids=lambda e: f"{e.parent.name}/{e.name}"
)
def test_every_kind_of_archive_opens(file_desk, archive):
    header = lines_of(archive)[0]
    report = file_desk.archives.import_(read_archive(archive), name="Oak School")
    file_desk.database.verify()
    assert report.is_from_a_template or report.head == header["head"]


def test_a_released_rules_file_is_read(cli):
    rules = cli.json(f"rules show '{RELEASES[2] / 'club.toml'}'")
    assert (rules["format"], rules["boards"], rules["max_guesses"]) == ("arena", 6, 12)


def test_the_fixtures_hold_every_type_of_event_that_has_been_released():
    held = {line["type"] for release in RELEASES for line in events_of(release)}
    assert held == {*EVENT_TYPES, *SERIES_EVENT_TYPES} - UNRELEASED
