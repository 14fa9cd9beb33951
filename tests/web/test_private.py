"""A private service: who is let in, and what the cookie is good for."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from freezegun import freeze_time

from tests import club
from tests.web.hall import CODE, CUP, MATCH, Hall, answer, served, watching
from tournament import Desk
from tournament.service.admin.passes import Passes
from tournament.web import broadcast, gate, server
from tournament.web.pages import routes as pages
from tournament.web.signins import MAX_FAILURES


@pytest.fixture
def hall(file_desk):
    club.start(file_desk, 4)
    return Hall(file_desk, private=True)


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


def cookie_for(hall, secret):
    given = hall.request("GET", "/door", headers=bearer(secret)).headers["set-cookie"]
    return {"Cookie": given.partition(";")[0]}


def addresses(routes):
    for route in routes:
        if hasattr(route, "original_router"):
            yield from addresses(route.original_router.routes)
        else:
            path = re.sub("{.*?}", "1", route.path.replace("{slug}", "cup"))
            yield from ((method, path) for method in getattr(route, "methods", ["GET"]))


def test_every_address_gives_a_stranger_the_same_refusal(hall):
    hall.app.get("/added-later")(lambda: "Ada")
    asked = {each for each in addresses(hall.app.routes) if each[1] != "/healthz"}
    assert {*addresses(pages.router.routes), ("GET", "/t/cup/play"), ("GET", CUP)} < asked
    asked.remove(("GET", "/embed/1.1"))  # Its token is in its address.
    odd = "/t/cupp", "/api/players/Adda", "/t/cup?live=1", "/static/site.css", "/healthz/", "/door"
    asked |= {(method, path) for method in ("GET", "HEAD", "OPTIONS") for path in odd}
    answers = [hall.request(method, path) for method, path in asked]
    assert {each.status_code for each in answers} == {401}
    problem, page = sorted({each.text for each in answers} - {""}, key=len)
    assert "no-token" in problem
    assert "scan your card" in page
    assert hall.get("/healthz") == {"status": "ok"}


def test_the_spectator_link_reads_every_event(hall):
    club.start(hall.desk, slug="vase")
    secret = hall.desk.tokens.spectator_link().token
    for headers in bearer(secret), cookie_for(hall, secret):
        for path in "/", "/api/players", "/api/tournaments/vase", "/static/site.css":
            assert hall.request("GET", path, headers=headers).status_code == 200


def test_a_card_reads_its_own_event_and_career_and_cannot_tell_what_else_exists(hall):
    club.start(hall.desk, slug="vase")
    secret = hall.token("Ada").token
    for headers in bearer(secret), cookie_for(hall, secret):
        for path in "/t/cup", "/t/CUP/matches/1", "/player?name=ada", "/player?name=Ada&t=cup":
            assert hall.request("GET", path, headers=headers).status_code == 200
        others = "/api/players/Ben", "/api/players/Nobody", "/api/players/Ben?tournament=cup"
        others += "/api/tournaments/vase", "/api/tournaments/none", "/api/players/Ada/../Ben"
        assert len({hall.request("GET", path, headers=headers).text for path in others}) == 1
        twice = hall.request("GET", "/player?name=Ada&name=Ben", headers=headers)
        assert twice.status_code == 403
    hall.post("Ada", "code", pegs=CODE)


def test_a_card_lapses_30_days_after_its_whole_event_is_over(hall):
    desk, headers = hall.desk, hall.bearer("Ada")
    club.start(desk, slug="vase")
    desk.seasons.create("year")
    desk.seasons.add("year", "cup", "vase")
    desk.tournaments.cancel("cup", reason="snow")

    def after(days):
        with freeze_time(datetime.now(UTC) + timedelta(days)):
            return hall.request("GET", "/api/tournaments/vase", headers=headers)

    assert after(400).status_code == 200
    desk.tournaments.cancel("vase", reason="snow")
    assert after(29).status_code == 200
    assert answer(after(31), 401)["code"] == "lapsed-token"


def test_two_services_on_one_host_have_a_cookie_each(hall, tmp_path):
    with Desk(tmp_path / "other.db") as desk:
        club.start(desk)
        halls = hall, Hall(desk, private=True)
        cookies = [cookie_for(each, each.token("Ada").token)["Cookie"] for each in halls]
        assert len({cookie.partition("=")[0] for cookie in cookies}) == 2
        for each in halls:
            both = {"Cookie": "; ".join(cookies)}
            assert each.request("GET", "/t/cup", headers=both).status_code == 200


def test_every_answer_asks_search_engines_not_to_list_it(hall):
    for service in hall, Hall(hall.desk):
        for path in "/", "/t/cup", "/t/none", "/console", CUP:
            assert "noindex" in service.request("GET", path).headers["x-robots-tag"]


def test_a_directors_cookie_has_no_role(hall):
    secret = hall.token("director").token
    given = hall.request("GET", "https://hall/", headers=bearer(secret)).headers["set-cookie"]
    assert {"HttpOnly", "SameSite=lax", "Secure"} < set(given.split("; "))
    assert secret not in given
    cookie = cookie_for(hall, secret)
    for headers in cookie, bearer(cookie["Cookie"].partition("=")[2]):
        for method, path in ("POST", f"{CUP}/finish"), ("GET", "/api/tokens"), ("GET", "/api/me"):
            answer(hall.request(method, path, headers=headers), 401)
    assert "Ada" not in hall.request("GET", "/desk", headers=cookie).text


def test_the_spectator_link_has_no_role(hall):
    headers = bearer(hall.desk.tokens.spectator_link().token)
    for path in f"{MATCH}/ready", f"{MATCH}/undo", "/api/tokens/spectator":
        assert answer(hall.request("POST", path, headers=headers), 403)["code"] == "wrong-role"
    for path in "/desk", "/t/cup/play":
        assert hall.request("GET", path, headers=headers).status_code == 403


def test_the_link_lasts_until_it_is_replaced(desk):
    hall = Hall(desk, private=True)
    first = desk.tokens.spectator_link()
    cookie = cookie_for(hall, first.token)
    for _ in range(2):
        shown = hall.post("director", "/api/tokens/spectator", page="/t/cup?lang=fa", key="k")
        assert shown["link"] == f"http://hall/t/cup?lang=fa#{first.token}"
    assert Hall(desk, private=True).request("GET", "/", headers=cookie).status_code == 200
    new = hall.post("director", "/api/tokens/spectator/replace")
    assert desk.tokens.spectator_link().token == new["token"] != first.token
    assert desk.group(Passes).ended() == {first.id}
    name = cookie["Cookie"].partition("=")[0]
    for headers in cookie, bearer(first.token), {"Cookie": f'{name}="\\000"'}:
        assert answer(hall.request("GET", CUP, headers=headers), 401)["code"] == "bad-token"


def test_wrong_secrets_are_slowed_and_lock_nobody_out(hall):
    good, old = (cookie_for(hall, hall.token(who).token) for who in ("Ada", "Ben"))
    hall.desk.tokens.revoke(hall.token("Ben").id)
    assert "Max-Age=0" in hall.request("GET", "/", headers=old).headers["set-cookie"]
    tries = [hall.request("GET", "/", headers=bearer("guess")) for _ in range(MAX_FAILURES)]
    assert [each.status_code for each in tries] == [401] * (MAX_FAILURES - 1) + [429]
    assert int(tries[-1].headers["retry-after"]) > 0
    for headers in good, cookie_for(hall, hall.token("Cy").token):
        assert hall.request("GET", "/t/cup", headers=headers).status_code == 200


def test_streams_share_one_look_at_the_tokens_and_end_with_their_own(hall, monkeypatch):
    looks, ended = [], Passes.ended
    monkeypatch.setattr(Passes, "ended", lambda self: looks.append(1) or ended(self))
    monkeypatch.setattr(broadcast, "POLL", 0.01)
    monkeypatch.setattr(gate, "RECHECK", 3600)
    with (
        served(hall.app) as client,
        watching(client, headers=cookie_for(hall, hall.token("Ada").token)) as ada,
        watching(client, headers=hall.bearer("Ben")) as ben,
    ):
        seq = hall.desk.moves.code("cup/1", CODE).last_seq
        assert ada(seq) == ben(seq)
        assert len(looks) == 1
        hall.desk.tokens.revoke(hall.token("Ada").id)
        monkeypatch.setattr(gate, "RECHECK", 0)
        seq = hall.desk.moves.guess("cup/1", "RRRR").last_seq
        assert ada() == []
        assert ben(seq)[-1]["seq"] == seq


def test_a_lost_database_lets_nobody_in(hall, db_file):
    headers = hall.bearer("Ada")
    hall.desk.close()
    db_file.write_text("This is no database, though it is long enough to be one." * 9)
    for path in "/", CUP:
        refused = hall.request("GET", path, headers=headers)
        assert refused.status_code == 503
        assert "club.db" not in refused.text


def test_serve_prints_the_link_and_starts_private_workers(cli, monkeypatch):
    started = []

    def run(self):
        started.append(self.config.app)
        self._on_listening()

    monkeypatch.setattr(server.uvicorn.Server, "run", run)
    monkeypatch.setattr(server.uvicorn.Config, "configure_logging", lambda self: None)
    said = cli("serve --port 0 --url http://hall", exits=server.STARTUP_FAILURE).stdout
    assert cli.json("token spectator --url http://hall")["link"] in said.splitlines()
    assert started == ["tournament.web.server:worker"]


def test_a_tokens_name_is_in_the_log_for_a_director_alone(desk):
    club.start(desk, 4)
    club.start(desk, slug="vase")
    hall, seq = Hall(desk), desk.tournaments.show("cup").seq
    named = hall.post("director", "/api/tokens", role="scorekeeper", name=" Mrs  Rahimi")
    hall.post("Ada", "code", pegs=CODE)
    hall.request("POST", f"{MATCH}/guesses", headers=bearer(named["token"]), json={"pegs": "RRRR"})
    stale = hall.post("director", "undo", reason="slip", expected_seq=seq, status=409)
    assert "By a scorekeeper (Mrs Rahimi)" in stale["detail"]
    assert stale["fields"]["actor"] == named["id"]

    def names(headers):
        log = answer(hall.request("GET", f"{CUP}/log", headers=headers), 200)
        return {event["actor_name"] for event in log}

    everyone = {event.actor_name for event in desk.history.log("cup")}
    assert everyone == names(hall.bearer("cup's director")) == {None, "Ada", "Mrs Rahimi"}
    elsewhere = desk.tokens.create("director", tournament="vase")
    for headers in {}, bearer("guess"), bearer(named["token"]), bearer(elsewhere.token):
        assert names(headers) == {None}
