import pytest

from tests.club import names, play, play_out, start, win
from tests.render.markup import parsed, pegs, rows, text, with_class
from tests.web.hall import Hall
from tournament import Desk

AWKWARD = '../<b>&"?#'
PUBLIC = [
    "/",
    "/t/cup",
    "/t/cup/projector",
    "/t/cup/matches",
    "/t/cup/players/1",
    "/t/cup/matches/1",
]


@pytest.fixture
def desk(file_desk):
    return file_desk


@pytest.fixture
def hall(desk):
    return Hall(desk)


def read(hall, path, who=None, *, status=200, **headers):
    response = hall.request("GET", path, headers=hall.bearer(who) | headers)
    assert (response.status_code, response.headers["content-type"][:9]) == (status, "text/html")
    assert "<b>&" not in response.text
    assert "\ufffd" not in response.text
    return parsed(response.text)


@pytest.mark.parametrize("lang", ["en", "fa"])
@pytest.mark.parametrize("format", ["double-elimination", "round-robin", "swiss"])
def test_every_page_opens_before_during_and_after_play(hall, desk, format, lang):
    def visit(*paths):
        for path in paths:
            assert read(hall, f"{path}?lang={lang}").get("lang") == lang
        read(hall, f"/t/cup/play?lang={lang}", "Ben")
        read(hall, f"/desk?lang={lang}&t=cup{'&match=1' * (len(paths) > 5)}", "director")

    desk.players.add(AWKWARD, "Ben", "Cy")
    desk.tournaments.create("cup", name=AWKWARD, format=format, breaker_minutes=8)
    desk.tournaments.enter("cup", AWKWARD, "Ben", "Cy")
    visit(*PUBLIC[:5])
    desk.rounds.start("cup")
    play(desk, "cup/1", "BRBG", "RBGY")
    visit(*PUBLIC)
    desk.matches.reset("cup/1", reason=AWKWARD)
    play_out(desk)
    if desk.tournaments.show("cup").status == "running":
        desk.tournaments.finish("cup")
    visit(*PUBLIC)


def test_a_code_in_play_is_on_its_makers_page_alone_and_covered(hall, desk):
    start(desk)
    play(desk, "cup/1", "NOPW", "RBGY")
    others = [read(hall, path) for path in [*PUBLIC, "/t/cup/play"]]
    others += [read(hall, "/t/cup/play", "Ben"), read(hall, "/desk?match=1", "director")]
    assert {row for page in others for row in pegs(page)} == {"RBGY", "????", ""}
    (secret,) = with_class(read(hall, "/t/cup/play", "Ada"), "secret")
    assert (secret.tag, secret.get("open"), pegs(secret)) == ("details", None, ["NOPW"])


def test_only_a_finished_game_is_reviewed(hall, desk):
    start(desk)
    play(desk, "cup/1", "BRBG", "RBGY", "BRBG", "NOPW", "RBGY")
    finished, in_play = with_class(read(hall, "/t/cup/matches/1"), "replay")
    assert rows(finished.find(".//table"))[0][::3] == ["1", "100"]
    assert "4096 → 224" in text(finished)
    assert in_play.find(".//table") is None


def test_any_name_leads_to_its_own_page_and_on_to_its_career(hall, desk):
    start(desk, date="2027-03-14")
    desk.players.edit("Ada", name=AWKWARD)
    win(desk, "cup/1", AWKWARD)
    link = next(a for a in read(hall, "/t/cup").iter("a") if text(a) == AWKWARD)
    own_page = read(hall, link.get("href"))
    assert text(own_page.find(".//h1")) == AWKWARD
    career = read(hall, own_page.find(".//*[@id='to-career']").get("href"))
    assert text(career.find(".//h1")) == AWKWARD
    assert rows(career.find(".//table")) == [["cup 14 March 2027", "1 of 2", "1", "0", "0"]]


def test_a_player_sees_their_last_result_and_who_is_next(hall, desk):
    start(desk, 4, format="round-robin")
    win(desk, "cup/1", "Ada")
    win(desk, "cup/2", "Ben")
    outlook = text(read(hall, "/t/cup/play", "Ada").find(".//*[@id='outlook']"))
    assert "Ada wins, 4 guesses to 5." in outlook
    assert "Next: Cy (Round 3, table 2)" in outlook


def test_a_large_field_is_paged_with_nobody_left_out(hall, desk):
    start(desk, 130, format="swiss")

    def ranked(address):
        page = read(hall, address)
        found = [row[1] for table in with_class(page, "standings") for row in rows(table)]
        onward = page.find(".//a[@rel='next']")
        return found + ([] if onward is None else ranked(onward.get("href")))

    everyone = [f"{number} {name}" for number, name in enumerate(names(130), 1)]
    assert ranked("/t/cup") == ranked("/t/cup?show=standings") == everyone

    def on_the_wall():
        slides = int(with_class(read(hall, "/t/cup/projector"), "slide")[0].get("data-pages"))
        return {name for n in range(slides) for name in ranked(f"/t/cup/projector?page={n + 1}")}

    assert on_the_wall() == set(), "everybody would be first"
    win(desk, "cup/1", "Ada")
    hall = Hall(desk)  # The last one's tables may lag.
    assert on_the_wall() == set(everyone)


@pytest.mark.parametrize(
    ("query", "accepted", "lang"),
    [
        ("", "fa-IR,fa;q=0.9,en;q=0.8", "fa"),
        ("", "de, en;q=0.5, FA;q=0.7", "fa"),
        ("", "fa;q=0, *;q=x", "en"),
        ("?lang=en", "fa", "en"),
        ("?lang=de", "fa", "fa"),
    ],
)
def test_the_link_and_then_the_browser_choose_the_language(hall, query, accepted, lang):
    assert read(hall, f"/{query}", **{"Accept-Language": accepted}).get("lang") == lang


def test_a_device_remembers_its_language_for_pages_and_not_for_the_api(hall):
    chosen = hall.request("GET", "/?lang=fa", headers={"Accept": "text/html"})
    device = {"Cookie": chosen.headers["set-cookie"].split(";")[0], "Accept-Language": "en"}
    assert read(hall, "/", **device).get("lang") == "fa"
    assert read(hall, "/?lang=en", **device).get("lang") == "en"
    assert "set-cookie" not in hall.request("GET", "/?lang=en").headers  # A page updating itself.
    refusal = hall.request("GET", "/api/tournaments/cap", headers=device)
    assert refusal.json() == hall.get("/api/tournaments/cap", status=404)


def test_a_refusal_is_a_page_with_its_status(hall, desk):
    start(desk)
    desk.tournaments.create("other")
    for path, who, status, words in [
        ("/t/cap", None, 404, "no such tournament"),
        ("/t/cap/play", None, 404, "no such tournament"),
        ("/t/cup/matches/9", None, 404, "no such match"),
        ("/t/cup/matches/one", None, 404, "no such page"),
        ("/t/cup?page=2", None, 404, "no such page"),
        ("/player?name=Zed", None, 404, "no such player"),
        ("/t/cup/play", "scorekeeper", 403, "another page"),
        ("/t/other/play", "Ada", 403, "another page"),
        ("/desk", "Ada", 403, "for the director"),
    ]:
        assert words in text(read(hall, path, who, status=status))
    desk.tokens.revoke(hall.token("Ada").id)
    assert "no longer valid" in text(read(hall, "/t/cup/play", "Ada", status=401))


def test_a_persian_page_has_persian_stages_outcomes_and_apologies(hall, desk):
    start(desk, 4, format="round-robin")
    win(desk, "cup/1", "Ada")
    win(desk, "cup/2", "Ben")
    outlook = text(read(hall, "/t/cup/play?lang=fa", "Ada").find(".//*[@id='outlook']"))
    assert "با ۴ حدس در برابر ۵ حدس برنده شد." in outlook
    assert "(دور ۳، میز ۲)" in outlook
    assert "چنین تورنمنتی وجود ندارد." in text(read(hall, "/t/cap?lang=fa", status=404))


def test_a_server_with_no_database_says_that_there_are_no_tournaments(tmp_path):
    with Desk(tmp_path / "none.db") as desk:
        assert "no tournaments here yet" in Hall(desk).request("GET", "/").text


def test_a_career_page_is_for_one_player(desk, hall):
    start(desk)
    assert "Ben" not in text(read(hall, "/player?name=Ada&name=Ben", status=404).find(".//h1"))
