import pytest

from tests import club, festival
from tests.club import refused
from tests.web.hall import Hall
from tournament.service.admin.origins import origin_of
from tournament.web.pages import embedded

SCHOOL = "https://school.example"


@pytest.fixture
def hall(file_desk, monkeypatch):
    monkeypatch.setattr(embedded, "KEPT", 0)
    file_desk.players.add("Sara Karimi", "Ben Okri")
    file_desk.tournaments.create("cup", format="round-robin")
    file_desk.tournaments.enter("cup", "Sara Karimi", "Ben Okri")
    file_desk.players.surnames_first("cup", undo=True)
    file_desk.rounds.start("cup")
    return Hall(file_desk, private=True)


def address(hall, slug="cup"):
    made = hall.post("director", "/api/tokens/website", slug=slug, origins=["school.example/news"])
    return made, f"/embed/{made['token']}"


def test_only_the_named_origin_may_frame_or_read_and_no_surname_or_id_is_given(hall):
    _, path = address(hall)
    club.win(hall.desk, "cup/1", "Ben Okri")
    page = hall.request("GET", f"{path}.html")
    assert page.headers["content-security-policy"].endswith(f"frame-ancestors {SCHOOL}")
    rows = hall.request("GET", f"{path}.json", headers={"Origin": SCHOOL})
    assert rows.headers["access-control-allow-origin"] == SCHOOL
    assert [row["player"] for row in rows.json()] == ["Ben O.", "Sara K."]
    for answer in page, rows:
        assert "Sara K." in answer.text
        assert "Karimi" not in answer.text
        assert hall.desk.players.find("Ben Okri").id not in answer.text
        assert "set-cookie" not in answer.headers
    other = hall.request("GET", f"{path}.json", headers={"Origin": f"{SCHOOL}.example"})
    assert "access-control-allow-origin" not in other.headers


def test_its_token_opens_nothing_else_and_no_other_opens_it(hall):
    made, path = address(hall)
    bearer = {"Authorization": f"Bearer {made['token']}"}
    for elsewhere in "/api/tournaments/cup/standings", "/api/events", "/t/cup", "/api/me", "/door":
        assert hall.request("GET", elsewhere, headers=bearer).status_code == 401
    assert hall.request("GET", f"/embed/{hall.token('Ben Okri').token}.json").status_code == 401
    assert hall.request("GET", f"{path}.csv").status_code == 404
    hall.desk.tokens.revoke(made["id"])
    problem, page = (hall.request("GET", f"{path}.{format}") for format in ("json", "html"))
    assert (problem.json()["code"], problem.headers["access-control-allow-origin"]) == (
        "bad-token",
        "*",
    )
    assert (page.status_code, "Sara" in page.text) == (401, False)


def test_a_festivals_link_reaches_its_own_sections_alone(hall):
    festival.set_up(hall.desk)
    hall.desk.rosters.enter_festival("spring", festival.roster(u8=2, u10=2))
    hall.desk.festivals.start("spring")
    made, path = address(hall, "spring")
    assert made["frame"].count("<iframe") == 3
    assert hall.request("GET", f"{path}.html").status_code == 200
    assert len(hall.request("GET", f"{path}.json?section=u8").json()) == 2
    assert hall.request("GET", f"{path}.json?section=cup").status_code == 404


def test_a_link_made_since_the_backup_ends_with_a_restore(hall, tmp_path):
    hall.token("director")
    hall.desk.database.backup(tmp_path / "backup.db")
    _, path = address(hall)
    hall.upload("director", "/api/database/restore", (tmp_path / "backup.db").read_bytes())
    assert hall.request("GET", f"{path}.json").status_code == 401


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" School.Example ", SCHOOL),
        ("https://school.example:443/a/b?c#d", SCHOOL),
        ("http://localhost:8080/", "http://localhost:8080"),
        ("https://مدرسه.example", "https://xn--ugbeg3en.example"),
    ],
)
def test_an_address_becomes_the_origin_that_a_browser_sends(typed, origin):
    assert origin_of(typed) == origin


@pytest.mark.parametrize("typed", ["", "*", "*.example", "a;b", "ftp://a", "a:b", "a..b", "'self'"])
def test_what_is_no_origin_is_refused(typed):
    with refused("bad-origin"):
        origin_of(typed)
