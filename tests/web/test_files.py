"""Uploads and downloads."""

import pytest

from tests import club
from tests.web.hall import CUP, MATCH, Hall, answer
from tournament import Desk

UPLOADS = {
    "/api/imports/roster": 2,
    f"{CUP}/imports/roster": 2,
    f"{CUP}/imports/sheet": 5,
    "/api/imports/archive": 50,
}
RESULTS = "player,guesses,opponent,opponent_guesses\nAda,4,Dara,5\n"


@pytest.fixture
def hall(desk):
    club.start(desk, 4, format="swiss")
    return Hall(desk)


@pytest.fixture
def file_hall(file_desk):
    club.start(file_desk, 4)
    return Hall(file_desk)


@pytest.mark.parametrize(("path", "megabytes"), UPLOADS.items())
def test_the_token_and_then_the_size_are_checked_before_an_upload_is_read(
    file_hall, path, megabytes
):
    read = []

    async def file():
        read.append(True)
        yield b"Ada"

    for who, size, status in (None, 3, 401), ("scorekeeper", 3, 403), ("director", 1, 413):
        length = size if status != 413 else megabytes * 2**20 + size
        headers = file_hall.bearer(who) | {"Content-Length": str(length)}
        refusal = answer(file_hall.request("POST", path, headers=headers, content=file()), status)
    assert f"{megabytes} MB" in refusal["detail"]
    assert not read


def test_an_upload_of_no_stated_length_is_cut_off_at_its_limit(file_hall):
    async def endless():
        while True:
            yield b"Ada\n" * 10_000

    file_hall.upload("director", "/api/imports/roster", endless(), status=413)


def test_a_roster_larger_than_a_plain_request_is_tried_dry_and_then_stored(file_hall):
    roster = "name;club\n" + "".join(f"Zoé {n};Écoles réunies du Nord\n" for n in range(3000))
    saved, path = roster.encode("cp1252"), "/api/imports/roster?encoding=cp1252"
    refusal = file_hall.upload("director", "/api/imports/roster", saved, status=422)
    assert "encoding" in [way["field"] for way in refusal["ways_out"]]
    file_hall.upload("director", f"{path}&dryrun=true", saved, status=422)
    assert len(file_hall.upload("director", f"{path}&dry_run=true", saved)["added"]) == 3000
    assert len(file_hall.get("/api/players")) == 4
    file_hall.upload("director", f"{path}&lang=fa", saved)
    assert len(file_hall.get("/api/players")) == 3004


def test_a_dry_or_refused_upload_leaves_nothing_behind(hall):
    seq = hall.seq
    sheet = RESULTS.replace("Dara", "Cy")
    assert hall.upload("director", f"{CUP}/imports/roster?dry_run=1", "Zed")["entered"] == ["Zed"]
    assert hall.upload("director", f"{CUP}/imports/sheet?dry_run=1", sheet)["matches"]
    bad = hall.upload("director", f"{CUP}/imports/sheet", sheet + "Ben,4,Zed,5", status=422)
    assert list(bad["fields"]["faults"]) == ["3"]
    assert (hall.seq, hall.desk.players.find("Zed")) == (seq, None)
    assert hall.upload("director", f"{CUP}/imports/sheet", sheet)["next_step"] == "play"
    last = hall.desk.history.log("cup")[-1]
    assert (last.actor, last.via) == (hall.token("director").id, "import")
    hall.desk.database.verify()


def test_a_form_is_refused_with_what_to_send_instead(file_hall):
    headers, files = file_hall.bearer("director"), {"file": ("roster.csv", b"Zed")}
    response = file_hall.request("POST", "/api/imports/roster", headers=headers, files=files)
    assert "--data-binary" in answer(response, 422)["detail"]


def test_an_archive_goes_from_one_service_to_another(hall, tmp_path):
    club.play_out(hall.desk)
    archive = hall.download("director", f"{CUP}/exports/archive.jsonl")
    with Desk(tmp_path / "other.db") as desk:
        other = Hall(desk)
        assert other.upload("director", "/api/imports/archive?dry_run=true", archive)["dry_run"]
        assert other.get("/api/tournaments") == other.get("/api/players") == []
        other.upload("director", "/api/imports/archive", archive)
        assert other.get(f"{CUP}/standings") == hall.get(f"{CUP}/standings")
        again = other.upload("director", "/api/imports/archive", archive, status=409)
        assert (again["code"], again["ways_out"]) == ("already-imported", [])


def test_a_season_goes_with_its_tournaments(file_hall, tmp_path):
    club.play_out(file_hall.desk)
    file_hall.desk.seasons.create("club")
    file_hall.desk.seasons.add("club", "cup")
    archive = file_hall.download("director", "/api/seasons/club/exports/archive.jsonl")
    with Desk(tmp_path / "other.db") as desk:
        other, table = Hall(desk), "/api/seasons/club/standings"
        assert other.upload("director", "/api/imports/archive", archive)["kind"] == "season"
        assert other.get(table) == file_hall.get(table)


@pytest.mark.parametrize(
    ("path", "command"),
    [
        (f"{CUP}/exports/standings.csv", "standings cup"),
        (f"{CUP}/exports/standings.md?lang=fa", "standings cup --lang fa"),
        (f"{CUP}/exports/bracket.svg", "bracket cup"),
        (f"{CUP}/exports/round.html?round=1", "sheet print cup --round 1"),
        (f"{CUP}/exports/sheet.tsv", "sheet export cup"),
        (f"{CUP}/exports/archive.jsonl", "tournament export cup"),
        (f"{MATCH}/games/1/exports/replay.html", "replay cup/1/1"),
    ],
)
def test_a_download_is_the_file_that_the_command_writes(file_hall, cli, tmp_path, path, command):
    club.play(file_hall.desk, "cup/1", "BRBG", "BRBG")
    file = tmp_path / path.partition("?")[0].rpartition("/")[2]
    cli(f"{command} -o {file}")
    assert file_hall.download("director", path) == file.read_bytes()


def test_an_upload_names_its_columns_and_is_told_how_it_was_read(file_hall):
    roster, path = b"Kind,Ort,Tel\nIda,Nord,1\nBYE,,\n", "/api/imports/roster"
    refusal = file_hall.upload("director", path, roster, status=422)
    assert [(way["field"], way["value"]) for way in refusal["ways_out"]] == [
        ("column", "name=HEADER")
    ]
    done = file_hall.upload("director", f"{path}?column=name=Kind&column=club=Ort", roster)
    assert [(player["name"], player["club"]) for player in done["added"]] == [("Ida", "Nord")]
    assert [column["field"] for column in done["reading"]["columns"]] == ["name", "club", None]
    assert done["reading"]["skipped_rows"] == {"bye": [3]}


@pytest.mark.parametrize("path", ["/api/imports/roster", f"{CUP}/imports/roster"])
def test_a_bad_roster_is_refused_without_the_write_lock(file_hall, path, monkeypatch):
    file_hall.bearer("director")
    monkeypatch.delattr("tournament.store.database.Database.writing")
    refusal = file_hall.upload("director", path, b"name,elo\nIda,high\n", status=422)
    assert refusal["fields"]["columns"] == {"name": "name", "rating": "elo"}
