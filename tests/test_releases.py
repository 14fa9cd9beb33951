"""What each release stored must open, whole, in every later one. Never edit the fixtures."""

import json
import shutil
from pathlib import Path

import pytest

from tournament.domain.events import EVENT_TYPES

RELEASES = sorted((Path(__file__).parent / "fixtures").iterdir())


def lines_of(archive):
    return [json.loads(line) for line in archive.read_text("utf-8").splitlines()]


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


def test_the_fixtures_hold_every_type_of_event():
    lines = [line for release in RELEASES for line in lines_of(release / "cup.jsonl")]
    assert {line["type"] for line in lines if "type" in line} == set(EVENT_TYPES)
