"""A festival and a season over HTTP, and a token that serves in one festival."""

from tests import club, festival
from tests.web.hall import Hall, answer

SPRING = "/api/festivals/spring"


def test_a_festival_and_a_season_from_start_to_table(file_desk):
    hall = Hall(file_desk)
    hall.post("director", "/api/festivals", slug="spring", date="2027-03-14", places=[10, 8])
    hall.post("director", "/api/tournaments", slug="u8")
    hall.post("director", f"{SPRING}/add", tournaments=["u8"], categories=["U8"])
    sheet = "name,school,category\nAda,North,U8\nBen,South,U8\nCy,South,U8\n"
    refusal = hall.upload("director", f"{SPRING}/imports/roster", sheet + "Di,East,U9", status=422)
    assert list(refusal["fields"]["faults"]) == ["5"]
    hall.upload("director", f"{SPRING}/imports/roster", sheet)
    ticked = [
        hall.post("scorekeeper", f"{SPRING}/check-in", players=["Ada", "Ben"], key="k")
        for _ in "12"
    ]
    assert ticked[0] == ticked[1]
    assert hall.get(f"{SPRING}/check-in")["checked_in"] == 2
    hall.post("scorekeeper", f"{SPRING}/start", status=403)
    hall.post("director", f"{SPRING}/start", checked_in=True)
    club.win(file_desk, "u8/1", "Ben")
    assert hall.get(SPRING)["date"] == "2027-03-14"
    clubs = [(row["rank"], row["club"], row["points"]) for row in hall.get(f"{SPRING}/standings")]
    assert clubs == [(1, "South", 10), (2, "North", 8)]

    hall.post("director", "/api/seasons", slug="club", best=6)
    hall.post("director", "/api/seasons/club/add", tournaments=["u8"])
    assert hall.get("/api/seasons/club/standings")[0]["player"] == "Ben"
    assert hall.get("/api/seasons/club/standings/Ada")["above"]["separated_by"] == "points"
    assert hall.get("/api/seasons/spring", status=404)["code"] == "unknown-season"


def test_a_festivals_token_serves_in_its_sections_and_nowhere_else(file_desk):
    festival.set_up(file_desk)
    file_desk.rosters.enter_festival("spring", festival.roster(u8=2, u10=2))
    club.start(file_desk)
    hall = Hall(file_desk)

    def post(token, path, status, **body):
        headers = {"Authorization": f"Bearer {token.token}"}
        answer(hall.request("POST", path, headers=headers, json=body), status)

    whole, part = (file_desk.tokens.create("director", tournament=s) for s in ("spring", "u8"))
    post(part, f"{SPRING}/start", 403)
    post(whole, f"{SPRING}/start", 200)
    post(whole, "/api/tournaments/u10/matches/1/code", 200, pegs="RRRR")
    post(part, "/api/tournaments/u10/matches/1/guesses", 403, pegs="RRRR")
    post(whole, "/api/tournaments/cup/matches/1/code", 403, pegs="RRRR")
    post(whole, f"{SPRING}/add", 403, tournaments=["cup"])
