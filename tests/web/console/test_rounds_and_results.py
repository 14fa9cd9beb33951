import io
import re
import zipfile

import pytest

from tests.web.console.reading import Director, Shown
from tournament import BadInput, Pairing
from tournament.service.console.journal import PAGE, Journal
from tournament.web.readers import ADDRESSES

NAMES = ["Ada King", "Ben <b>", "Cy", "Dara", "Eli", "Fay", "Gus", "Hana"]
CUP = "/console/t/cup"


@pytest.fixture
def create(desk):
    for number, name in enumerate(NAMES):
        desk.players.add(name, club=["Saadi", "Hafez"][number % 2], category=f"U{8 + number // 4}")

    def create(slug="cup", players=NAMES, **settings):
        desk.tournaments.create(slug, **settings)
        desk.tournaments.enter(slug, *players)

    return create


def play(desk, slug="cup", second=5):
    for match in desk.matches.all(slug, open_only=True):
        desk.matches.result(match.match, dict(zip(match.players, (4, second), strict=True)))


def previewed(draw):
    return [(table.table, [seat.player for seat in table.seats]) for table in draw.tables]


def published(desk, slug):
    ready = [m for m in desk.matches.all(slug) if m.status == "ready" and m.round == 1]
    return sorted((match.table, match.players) for match in ready)


@pytest.mark.parametrize("format", ["swiss", "round-robin", "double-elimination"])
def test_a_dry_run_names_the_lot_that_repeats_its_draw(desk, create, format):
    create(format=format, players=NAMES[:7])
    trial = desk.rounds.start("cup", seeding="random", dry_run=True)
    lot = re.search(r"lot=(\d+)", trial.next)[1]

    made = desk.rounds.start("cup", seeding="random", lot=lot)

    assert made.draw == trial.draw
    assert previewed(trial.draw) == published(desk, "cup")
    assert len(trial.draw.waiting) == (format != "swiss")


def test_lots_differ_and_are_for_a_random_draw_only(desk, create, cli):
    create(format="swiss")
    trials = (desk.rounds.start("cup", seeding="random", lot=lot, dry_run=True) for lot in "ab")
    assert previewed(next(trials).draw) != previewed(next(trials).draw)
    with pytest.raises(BadInput, match="random draw only"):
        desk.rounds.start("cup", lot="a")
    assert "add --lot 7." in cli("tournament start cup --seeding random --lot 7 --dry-run").stdout


def test_a_festival_publishes_the_tables_that_it_previewed(desk, create):
    create("u8", NAMES[:4], format="swiss", name="Under 8")
    create("u9", NAMES[4:])
    desk.festivals.create("day")
    desk.festivals.add("day", "u8", "u9")
    form = {"data-url": "/api/festivals/day/start?wording=console", "data-method": "POST"}
    director, draw = Director(desk), {"seeding": "random", "lot": "x"}

    preview = Shown(director.send(form, dry_run=True, **draw).json()["html"]).text
    assert "Started: Under 8 and u9." in director.send(form, **draw).json()["html"]

    tables = published(desk, "u8") + published(desk, "u9")
    assert [table for table, _ in tables] == [1, 2, 3, 4]
    seated = [name for _, players in tables for name in players]
    assert sorted(NAMES, key=preview.index) == seated


def test_picked_names_go_into_the_pairing_that_they_were_picked_for(desk, create):
    create(format="swiss")
    director, address = Director(desk), f"{CUP}/rounds?lang=en"
    for sought, kind in ("ben", "absent"), ("cy", "bye"), ("ada", "pairs"), ("6", "pairs"):
        address = director.open(f"{address}&find={sought}").having("data-pick", kind)[0]["href"]

    director.send(director.open(address)["rounds-start"])

    assert desk.matches.show("cup/1").players == ["Ada King", "Fay"]
    page = director.open(address)
    assert "Absent 2 Ben <b>" in page.text
    assert "Bye 3 Cy" in page.text
    assert "data-sends" not in page["rounds-repair"]
    assert page["out-2"]["href"] == "/desk?t=cup&match=2&lang=en"

    (come,) = page.having("data-pick", "present")
    director.send(director.open(come["href"])["rounds-repair"])
    assert len(desk.matches.all("cup", open_only=True)) == 4


def test_a_repair_shows_which_tables_stay_as_they_were(desk, create):
    create(format="swiss")
    first, *others = previewed(desk.rounds.start("cup").draw)

    draw = desk.rounds.repair("cup", Pairing([tuple(first[1])], absent=["Cy"]), dry_run=True).draw

    assert [each.as_before for each in draw.tables] == [
        table in (first, *others) for table in previewed(draw)
    ]
    assert {each.as_before for each in draw.tables} == {True, False}


def test_those_level_across_the_line_are_offered_for_the_playoff(desk, create):
    create(players=NAMES[:3], format="round-robin", top_cut=2)
    desk.rounds.start("cup")
    play(desk, second=4)
    director = Director(desk)
    page = director.open(f"{CUP}/rounds")

    assert {each["value"] for each in page.having("name", "qualify[]")} == set(NAMES[:3])
    (table,) = director.send(page["rounds-next"], qualify=["Cy", NAMES[0]]).json()["answer"][
        "draw"
    ]["tables"]
    assert "Cy" in [seat["player"] for seat in table["seats"]]


def test_a_shared_prize_leads_to_its_tie_and_back_with_the_options_kept(desk, create):
    create(players=NAMES[:3], format="round-robin")
    desk.festivals.create("day")
    desk.festivals.add("day", "cup")
    desk.rounds.start("cup")
    play(desk, second=4)
    director = Director(desk)

    address = "/console/t/day/results?show=prizes"
    director.send(director.open(address)["offer-options"], top="2", top_category="0")
    prizes = director.open(address)
    assert prizes.having("name", "top")[0]["value"] == "2"
    page = director.open(prizes.having("class", "button settle")[0]["href"])
    for number in 3, 1:
        assert not page.having("id", "tournaments-decide")
        page = director.open(page[f"place-{number}"]["href"])
    director.send(page["tournaments-decide"])

    assert [row.player for row in desk.reports.standings("cup").rows] == ["Cy", *NAMES[:2]]
    prizes = director.open(page["tournaments-decide"]["data-then"])
    assert "Second place Ada King" in prizes.text
    assert "Ben" not in prizes.text.partition("Clubs and schools")[0]
    assert "Third place" not in director.send(prizes["exports-prizes"]).text

    director.send(director.open(f"{CUP}/results?show=ties")["undecide-1"])
    assert {row.rank for row in desk.reports.standings("cup").rows} == {1}


def test_how_clubs_are_scored_is_kept_for_every_paper(desk, create):
    create()
    desk.rounds.start("cup")
    director = Director(desk)
    form = director.open(f"{CUP}/results?show=table")["scoring-options"]
    director.send(form, best="1", places="10, 8")
    kept = desk.prizes.show("cup")
    assert (kept.best, kept.places) == (1, [10, 8])
    assert "Points go by place (10, 8)" in director.open(f"{CUP}/results?show=table").text


def test_every_part_of_the_results_opens_and_each_of_its_files_comes(desk, create):
    create(players=NAMES[:4], format="swiss", rounds=1)
    desk.rounds.start("cup")
    play(desk)
    desk.festivals.create("day")
    desk.festivals.add("day", "cup")
    desk.seasons.create("year")
    director = Director(desk)
    director.send(director.open("/console/t/day/results?show=files")["add-to-year"])

    pages = [director.open(f"{CUP}/results?why=1")]
    assert "Ada King: rank 1, points 1 Level with Ben <b>" in pages[0].text
    for slug, holder in ("cup", "Saadi"), ("day", "Saadi"), ("year", "Cy"):
        first = director.open(f"/console/t/{slug}/results")
        pages += [director.open(e["href"]) for e in first.having("id") if e["id"][:5] == "show-"]
        assert (
            f"{holder}: rank"
            in director.open(f"/console/t/{slug}/results?show=table&of={holder}").text
        )
    pages.append(director.open(f"{CUP}/site"))
    forms = {form["data-url"]: form for page in pages for form in page.having("data-method", "GET")}

    sent = {form["data-use-case"]: director.send(form) for form in forms.values()}

    assert "Ben &lt;b&gt;" in sent["reviews.stats"].json()["html"]
    assert "index.html" in zipfile.ZipFile(io.BytesIO(sent["exports.site"].content)).namelist()
    exports = {name for name in ADDRESSES if name.startswith("exports.")}
    elsewhere = "check_in", "round_sheets", "ladder", "qualifiers", "template"
    assert exports - set(sent) == {f"exports.{name}" for name in elsewhere}


def test_the_log_names_a_link_and_keeps_a_code_in_play_secret(desk, create):
    create(players=NAMES[:2])
    desk.rounds.start("cup")
    helper = desk.signed(desk.tokens.create("scorekeeper", name="Mr Lee").id)
    helper.moves.code("cup/1", "PPOO")
    helper.moves.guess("cup/1", "RRBB")
    desk.moves.undo("cup/1", reason="Wrong board")
    director = Director(desk)

    page = director.open(f"{CUP}/log")
    assert page.text.index("Wrong board") < page.text.index("Mr Lee") < page.text.index("Created")
    assert "purple" not in page.html
    rulings = director.open(page["log-rulings"]["href"]).text
    assert "Wrong board" in rulings
    assert "Mr Lee" not in rulings

    desk.moves.guess("cup/1", "PPOO")
    assert "purple" in director.open(f"{CUP}/log").html


def test_a_festivals_log_holds_its_sections_and_its_pages_hold_still(desk, create):
    journal = desk.group(Journal)
    desk.festivals.create("day")
    create(format="round-robin")
    desk.festivals.add("day", "cup")
    desk.rounds.start("cup")
    play(desk)
    first = journal.page("day")
    desk.tournaments.adjust("cup", "Cy", 1)

    second = journal.page("day", 2, until=first.until)

    listed = [(each.slug, each.events[0].seq) for each in first.commands + second.commands]
    commands = {(slug, e.command) for slug in ("day", "cup") for e in desk.history.log(slug)[:-1]}
    assert sorted(listed) == sorted(commands | {("day", 2)})
    assert (len(first.commands), first.has_older, second.has_older) == (PAGE, True, False)
    (draw,) = (each for each in second.commands if each.more)
    assert len(journal.command("cup", draw.events[0].seq).events) == len(draw.events) + draw.more
