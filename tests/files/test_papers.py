import re

import pytest

from tests.club import play, play_out, refused, start
from tests.render.markup import parsed, rows, text, with_class
from tests.web.hall import Hall
from tournament.files.exports import Exports
from tournament.files.papers import Papers
from tournament.messages import Reader

AWKWARD = '<b>&"{{ 7 }}</svg>'
CHILDREN = [
    ("Ada", "South", "U8"),
    ("Ben", "North", "U8"),
    ("Cy", "north", "U8"),
    (AWKWARD, None, "U8"),
    ("Elif", "South", "U12"),
    ("Femi", "North", "U12"),
    ("Gil", "North", "U12"),
]


@pytest.fixture
def desk(file_desk):
    """A festival that has begun without Cy."""
    desk = file_desk
    desk.festivals.create("day", name="Spring", date="2027-03-14", venue="Hall", arbiter="Joan")
    for slug in "u8", "u12":
        desk.tournaments.create(slug, name=f"Under {slug[1:]}", format="round-robin")
        desk.festivals.add("day", slug, categories=[slug.upper()])
    for name, club, category in CHILDREN:
        desk.players.add(name, club=club, category=category)
    desk.festivals.enter("day", *(name for name, *_ in CHILDREN))
    desk.festivals.check_in("day", [name for name, *_ in CHILDREN if name != "Cy"])
    desk.festivals.start("day", checked_in=True)
    return desk


def finish(desk):
    desk.tournaments.withdraw("u12", "Gil", reason="went home")
    play_out(desk, "u8")
    play_out(desk, "u12")


def page(desk, paper, slug="day", lang="en", **options):
    return parsed(
        getattr(desk.speaking_to(Reader(lang)).group(Papers), paper)(slug, **options).text
    )


def certificates(desk, **options):
    return [
        (text(each.find(".//h2")), [text(honour) for honour in with_class(each, "honour")])
        for each in with_class(page(desk, "certificates", **options), "certificate")
    ]


def test_certificates_are_for_those_who_played_school_by_school(desk):
    with refused("not-played"):
        certificates(desk)
    finish(desk)
    assert certificates(desk, top=1, top_clubs=1) == [
        ("Ben", []),
        ("Femi", []),
        ("South", ["First place Clubs and schools Ada, Elif"]),
        ("Ada", ["First place Under 8"]),
        ("Elif", ["First place Under 12"]),
        (AWKWARD, []),
    ]
    assert certificates(desk, players=["ben"]) == [("Ben", [])]
    desk.festivals.amend("day", top=3, top_clubs=3)
    assert certificates(desk, players=["ben"]) == [("Ben", ["Second place Under 8"])]
    assert [name for name, _ in certificates(desk, clubs=["NORTH"])] == ["North", "Ben", "Femi"]
    for absent in "Cy", "Gil":
        with refused("not-played"):
            certificates(desk, players=["Ben", absent])

    desk.players.erase("Femi")
    desk.tournaments.disqualify("u8", "Ada", reason="peeked")
    desk.matches.reset("u8/1", reason="play it again")
    theirs = dict(certificates(desk))
    assert list(theirs) == ["North", "Ben", "South", "Ada", "Elif", AWKWARD]
    assert theirs["Ada"] == []
    assert theirs["Ben"][0].endswith("Provisional")
    assert theirs["Elif"] == ["First place Under 12"]


def test_every_paper_stands_alone_and_is_dated_in_its_readers_calendar(desk):
    play_out(desk, "u8")
    desk.matches.reset("u8/1", reason="play it again")
    for lang, day in ("en", "14 March 2027"), ("fa", "۲۳ اسفند ۱۴۰۵"):
        exports = desk.speaking_to(Reader(lang)).group(Exports)
        new = [page(desk, p, lang=lang) for p in ("check_in", "prizes", "certificates", "report")]
        old = [exports.standings("u8", "html"), exports.bracket("u8", "html")]
        old += [exports.replay("u8/1"), exports.round_sheets("day")]
        for paper in *new, *(parsed(document.text) for document in old):
            words = text(paper.find("body"))
            assert day in words
            assert lang == "en" or not re.search(r"\b(20\d\d|۲۰[۰-۹]{2})\b", words)
            assert all(each.get("href")[0] == "#" for each in paper.iterfind(".//*[@href]"))
        assert all(AWKWARD in text(paper) for paper in new)
        assert [len(with_class(paper, "warning")) for paper in new] == [0, 1, 0, 3]
        assert day in exports.bracket("u8", "svg").text


def test_the_report_has_each_ruling_with_its_result_and_heads_that_verify(desk):
    finish(desk)
    first, second = desk.matches.show("u8/1").players
    desk.signed("joan").matches.correct("u8/1", {first: 3, second: 7}, reason="misread")
    desk.festivals.amend("day", best=1, reason="as announced")
    report = page(desk, "report")
    own, under_8, under_12 = (rows(table) for table in with_class(report, "rulings"))
    assert [row[1:3] for row in own] == [["Amended Spring.", "as announced"]]
    ((_, ruling, reason, signed),) = under_8
    assert f"is void. {first} beats {second}, 3 guesses to 7. The result had been: " in ruling
    assert (reason, signed[:5]) == ("misread", "joan ")
    assert under_12[0][1:3] == ["Gil withdraws.", "went home"]
    assert [row[:3] for row in rows(with_class(report, "clubs")[0])] == [
        ["1", "South", "2"],
        ["2", "North", "1"],
    ]
    heads = [text(code).split()[-1] for code in report.iter("code")]
    day = desk.festivals.show("day")
    assert heads == [f"{log.slug}:{log.head}" for log in (day, *day.tournaments)]
    assert desk.database.verify(heads=heads[1:])


def test_the_report_words_the_rules_and_gives_no_code_away(file_desk):
    start(file_desk, 4, rules="olympiad", rounds=2, top_cut=2, extra_pairs=1, code_duplicates=False)
    play(file_desk, "cup/1", "BRGY", "RRRR", "undo slip")
    report = page(file_desk, "report", "cup")
    assert [text(rule) for rule in with_class(report, "rules")[0]][:3] == [
        "Format: Swiss. There are 2 rounds. The best 2 go on to a knockout playoff.",
        "A code is 4 pegs, out of 8 colours. No colour may be repeated in a code. The codebreaker "
        "has 12 guesses, and scores 13 if the code holds. A wrong mark ends the game, which is "
        "awarded to the codebreaker.",
        "A match is 2 games, and the lower total of guesses wins. A level knockout match has up to "
        "2 more games, and then goes to the better seed.",
    ]
    assert rows(with_class(report, "rulings")[0])[0][1:3] == ["Row 1 of game 1 is undone.", "slip"]
    assert not with_class(report, "peg")
    assert not re.search("BRGY|blue", text(report.find("body")))


def test_the_check_in_list_has_a_box_for_each_child_by_school(desk):
    north, south, nowhere = with_class(page(desk, "check_in"), "roll")
    assert text(north.find(".//h2")) == "North 4 players entered"
    assert rows(north)[:2] == [
        ["✓", "2 Ben", "U8", "Under 8"],
        ["", "3 Cy left out of the draw", "U8", "Under 8"],
    ]
    assert (len(rows(south)), text(nowhere.find(".//h2/bdi"))) == (2, "No club")


def test_a_festivals_own_director_gets_its_cards_and_papers_over_http(desk):
    hall, secret = Hall(desk), desk.tokens.create("director", tournament="day", name="Joan").token
    headers = {"Authorization": f"Bearer {secret}"}

    def ask(method, path, **sent):
        response = hall.request(method, f"/api/{path}", headers=headers, **sent)
        assert response.status_code == 200, response.text
        return response

    cards = list(parsed(ask("POST", "festivals/day/cards").text).iter("article"))
    assert [[text(each) for each in card.iterfind(".//b")] for card in cards[:3]] == [
        ["North", "Under 8"],
        ["North", "Under 8"],
        ["North", "Under 12"],
    ]
    secrets = [text(card.find("code")).partition("#")[2] for card in cards]
    assert [desk.play.seat(each).player for each in secrets] == (
        ["Ben", "Cy", "Femi", "Gil", "Ada", "Elif", AWKWARD]
    )
    ask("POST", "festivals/day/cards", json={"players": ["Cy", "Elif"], "replace": True})
    assert [token.player for token in desk.tokens.all() if token.revoked] == ["Cy", "Elif"]

    ask("POST", "tournaments/u8/adjust", json={"player": "Ben", "points": 1, "reason": "kind"})
    play_out(desk, "u8")
    prizes = ask("GET", "festivals/day/prizes?top=1&top_clubs=0").json()["prizes"]
    assert [winner["player"] for winner in prizes[0]["winners"]] == ["Ada"]
    one = ask("GET", "festivals/day/exports/certificates.html?players=Ada")
    assert len(with_class(parsed(one.text), "certificate")) == 1
    report = parsed(ask("GET", "festivals/day/exports/report.html").text)
    assert rows(with_class(report, "rulings")[0])[0][3].startswith("Joan ")


def test_a_festivals_sheets_are_those_of_the_sections_still_playing(desk):
    def sections(**options):
        sheets = parsed(desk.group(Exports).round_sheets("day", **options).text)
        return [text(sheet.find(".//h1")) for sheet in with_class(sheets, "score-sheet")]

    assert sections() == ["Under 8", "Under 12"]
    play_out(desk, "u8")
    assert (sections(), sections(round=2)) == (["Under 12"], ["Under 8", "Under 12"])
    play_out(desk, "u12")
    for options in {}, {"round": 4}:
        with refused("unknown-round"):
            sections(**options)
