"""Connect, Helpers and Backups, and the address and the backups behind them."""

import html
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests import club, festival
from tests.web.console.reading import page
from tests.web.hall import CUP, MATCH, Hall
from tournament import Desk
from tournament.service.admin import backups, interfaces
from tournament.service.admin.interfaces import Interface
from tournament.service.admin.opening import Opening

EVERYWHERE = "http://0.0.0.0:8000"
WIFI, CABLE = "http://192.168.1.20:8000", "http://10.0.0.7:8000"


@pytest.fixture
def networks(monkeypatch):
    """In place of this computer's. No request here leaves the process."""
    found = [Interface("Wi-Fi", "192.168.1.20"), Interface("Ethernet", "10.0.0.7")]
    monkeypatch.setattr(interfaces, "interfaces", lambda: list(found))
    return found


@pytest.fixture
def hall(desk, networks):
    club.start(desk, 4, format="swiss", name="Winter Cup")
    desk.group(Opening).note_start(EVERYWHERE)
    return Hall(desk.serving(EVERYWHERE, backs_up=True), url="http://127.0.0.1:8000", private=True)


def cards(hall, **body):
    return hall.request("POST", f"{CUP}/cards", headers=hall.bearer("director"), json=body).text


def warnings(hall):
    return " ".join(hall.get("/api/address", "director")["warnings"])


def poll(hall, address, etag="", who="director"):
    return hall.request("GET", address, headers=hall.bearer(who) | {"If-None-Match": etag})


def test_a_page_is_not_sent_again_until_it_has_changed(hall):
    etag = poll(hall, "/console/t/cup").headers["etag"]
    for sent in etag, etag.removeprefix("W/"), f'"another", {etag}':
        answer = poll(hall, "/console/t/cup", sent)
        assert (answer.status_code, answer.headers["etag"], answer.text) == (304, etag, "")
    assert poll(hall, "/console/t/cup", etag, "scorekeeper").status_code == 403
    # A guess changes no ETag, so a score sheet has none.
    assert "etag" not in poll(hall, "/desk?t=cup&match=1").headers
    hall.desk.players.edit("Ada", name="Augusta")
    assert poll(hall, "/console/t/cup", etag).status_code == 200


def test_cards_lead_to_the_hall_and_are_missed_when_it_moves(hall, networks):
    assert cards(hall).count(f"{WIFI}/t/cup/play#") == 4
    assert not warnings(hall)
    etag = poll(hall, "/console/t/cup").headers["etag"]

    del networks[0]
    moved = f"4 cards of Winter Cup lead to {WIFI}, but the hall's address is now {CABLE}."
    assert moved in page(hall, "/console/connect").text
    assert poll(hall, "/console/t/cup", etag).status_code == 200
    cards(hall, players=["Ada"])
    assert "3 cards" in page(hall, "/console/helpers", "cup's director").text
    hall.desk.tournaments.cancel("cup")
    assert not warnings(hall)
    networks.clear()
    assert "on no network" in warnings(hall)


@pytest.mark.parametrize(
    ("typed", "url", "warning"),
    [
        ("۱۰.۰.۰.۷", CABLE, "^$"),
        ("HTTPS://Hall.example/", "https://hall.example", "^$"),
        ("192.168.1.99", "http://192.168.1.99:8000", "does not answer there"),
        ("localhost", "http://localhost:8000", f"No phone can open.*this computer is {WIFI}"),
        (EVERYWHERE, EVERYWHERE, "No phone can open"),
        (" ", WIFI, "^$"),
    ],
)
def test_the_director_chooses_the_address(hall, typed, url, warning):
    assert hall.post("director", "/api/address", address=typed)["url"] == url
    assert re.search(warning, warnings(hall))
    printed = cards(hall)
    assert f"{url}/t/cup/play#" in printed
    assert ("No phone can open" in printed) == ("No phone" in warning)


def test_what_is_no_address_is_refused(hall):
    for typed in "192.168.1", "hall:99999", "http://hall/cup", "ftp://hall", "[", '"><b>':
        assert hall.post("director", "/api/address", address=typed, status=422)["code"] == "bad-url"
    hall.post("scorekeeper", "/api/address", address=CABLE, status=403)


def test_connect_shows_when_a_phone_has_got_through_at_the_halls_address(hall):
    def knock(url, client="192.168.1.55"):
        assert Hall(hall.desk, client, url, private=True).request("GET", "/").status_code == 401
        return "has got through." in page(hall, "/console/connect").text

    assert not knock(WIFI, "127.0.0.1")
    assert not knock(CABLE)
    assert knock(WIFI)
    hall.post("director", "/api/address", address=CABLE)
    assert not knock(WIFI)

    links = re.findall(r'<code dir="ltr">(.*)</code>', page(hall, "/console/connect?lang=fa").html)
    token = hall.desk.tokens.spectator_link().token
    assert links == [f"{CABLE}/?lang=fa#{token}", f"{CABLE}/t/cup/projector?lang=fa#{token}"]


def test_a_helper_is_known_by_name_on_pages_and_by_id_in_the_data(hall):
    made = hall.post("director", "/api/tokens?wording=console", role="scorekeeper", name="<Desk>")
    new, desk = made["answer"], hall.desk
    assert f"{WIFI}/desk#{new['token']}" in made["html"]
    desk.moves.code("cup/1", "BRBG")
    for who in {"authorization": f"Bearer {new['token']}"}, hall.bearer("director"):
        desk.moves.guess("cup/1", "RRRR")
        assert hall.request(
            "POST", f"{MATCH}/undo", headers=who, json={"reason": "slip"}
        ).is_success
    first, second = desk.history.replay("cup/1")[0].corrections
    assert (first.actor, second.actor) == (new["id"], hall.token("director").id)
    for path in "/t/cup/matches/1", f"{CUP}/exports/report.html":
        shown = html.unescape(page(hall, path).html)
        assert "<Desk>" in shown
        assert "a director" in shown
        assert not re.search("t[0-9a-f]{12}", shown)

    assert "<Desk>" in page(hall, "/console/helpers").text
    assert "<Desk>" not in page(hall, "/console/helpers", "cup's director").text
    hall.post("director", f"/api/tokens/{new['id']}/revoke")
    assert "<Desk>" not in page(hall, "/console/helpers").text


def test_a_lost_card_is_found_in_any_section_of_a_festival(hall):
    festival.set_up(hall.desk)
    hall.desk.rosters.enter_festival("spring", festival.roster(u8=12, u10=2))
    found = page(hall, "/console/helpers?event=spring&lost=U10+2").html
    assert re.findall(r'id="replace-.*?data-url="(.*?)\?', found) == ["/api/tournaments/u10/cards"]
    assert "There are more" in page(hall, "/console/helpers?lost=u8").text
    assert "u10 2" not in page(hall, "/console/helpers?event=spring&lost=u", "cup's director").text


def kept(hall):
    return hall.get("/api/database/backups", "director")["backups"]


def pair(hall, **body):
    club.play_out(hall.desk)
    return hall.post("director", f"{CUP}/rounds/next", **body)


def test_a_pairing_is_backed_up_first_unless_it_is_only_tried_or_refused(hall, tmp_path):
    hall.post("director", f"{CUP}/rounds/next", status=409)
    hall.post("scorekeeper", f"{CUP}/rounds/next", status=403)
    pair(hall, dry_run=True)
    assert kept(hall) == []
    before = hall.seq
    pair(hall)
    assert "Before a pairing in Winter Cup" in page(hall, "/console/data").text

    path = f"/api/database/backups/file?name={kept(hall)[0]['name']}"
    (tmp_path / "copy.db").write_bytes(hall.download("director", path))
    with Desk(tmp_path / "restored.db") as restored:
        restored.database.restore(tmp_path / "copy.db")
        assert restored.tournaments.show("cup").seq == before
    hall.get(path, "cup's director", status=403)
    Hall(hall.desk, "192.168.1.55").get(path, "director", status=403)
    hall.get(
        f"/api/database/backups/file?name=../{hall.desk.database.path.name}", "director", status=404
    )


def test_a_backup_that_fails_holds_up_no_pairing(hall):
    (in_the_way := Path(hall.desk.backups.all().folder)).touch()
    assert "could not be written to" in pair(hall)["warnings"][-1]
    assert "could not be written to" in page(hall, "/console/data").text
    in_the_way.unlink()
    hall.desk.backups.take()
    assert hall.desk.backups.all().fault is None


def test_a_few_timed_backups_are_kept_and_none_that_adds_nothing(db_file, monkeypatch):
    monkeypatch.setattr(backups, "TIMED_KEPT", 2)
    start, minutes = datetime(2026, 3, 1, tzinfo=UTC), 0
    monkeypatch.setattr("tournament.service.desk.now", lambda: start + timedelta(minutes=minutes))
    with Desk(db_file) as desk:
        for minutes, changes in (0, True), (10, True), (11, True), (20, True), (30, False):
            if changes:
                desk.players.add(f"Player {minutes}")
            desk.backups.take()
        assert [each.taken.minute for each in desk.backups.all().backups] == [20, 10]


def test_a_club_that_is_kept_stays_in_the_backups_and_one_that_is_not_is_in_no_receipt(hall):
    desk = hall.desk
    desk.players.add("Zebedee Quux", club="Xanadu", category="Yearling")
    desk.players.add("Wanda", club="Vinland")
    desk.tournaments.enter("cup", "Zebedee Quux", "Wanda")
    desk.tournaments.create("duel", format="round-robin")
    desk.tournaments.enter("duel", "Zebedee Quux", "Wanda")
    desk.rounds.start("duel")
    desk.matches.result("duel/1", [("Zebedee Quux", "4"), ("Wanda", "5")])
    desk.backups.take()
    erase = "/api/players/Wanda/erase"
    assert hall.post("director", erase, key="k", keep_club=False, dry_run=True)["club_tables"] == [
        "duel"
    ]
    done = hall.post("director", erase, key="k", keep_club=False)
    assert "has changed the club table" in done["warnings"][0]
    assert hall.post("director", erase, key="k", keep_club=False) == done
    hall.post("director", "/api/players/Zebedee Quux/erase")

    backup = Path(desk.backups.all().folder, kept(hall)[0]["name"])
    assert not re.search(b"(?i)quux|yearling|vinland", backup.read_bytes())
    assert "Vinland" not in str(done)
    with Desk(backup) as copy:
        assert copy.database.verify()
        assert [row.club for row in copy.clubs.standings("duel").rows] == ["Xanadu"]


def test_an_archive_is_told_in_words_before_it_is_brought_in(hall, tmp_path):
    archive = hall.download("director", f"{CUP}/exports/archive.jsonl")
    with Desk(tmp_path / "other.db") as other:
        path = "/api/imports/archive?wording=console&dry_run=true"
        told = Hall(other).upload("director", path, archive)["html"]
    assert "It is new here." in told
    assert "New players (4):" in told
