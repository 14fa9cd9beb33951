"""A published site, crawled for dead links and for what it must not hold."""

import html
import io
import posixpath
import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests import club
from tests.web.hall import CUP, Hall
from tournament import Sites
from tournament.service.admin.folders import MANIFEST

CHILDREN = {
    "Ada Lovelace": ("Saadi", "U8"),
    "Ada Lindqvist": ("Saadi", "U8"),
    "Kingsley, Ben": ("Hafez", "U8"),
    "Cy": ("Hafez", "U8"),
    "Ada Larsen": ("Hafez", "زیر ۱۰"),
    "سارا کریمی": ("Hafez", "زیر ۱۰"),
    "Dara Okafor": ("Saadi", "زیر ۱۰"),
}
SURNAMES = "Lovelace", "Lindqvist", "Kingsley", "Larsen", "کریمی", "Okafor"
LIVE = "<form", 'type="module"', "data-seq", 'id="offline"', "my-match", "tag running", "projector"


def read(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


def crawled(folder):
    """Its files' text, once every link is known to lead to one, and every page to be linked."""
    files, reached, waiting = read(folder), {"index.html"}, ["index.html"]
    while waiting:
        name = waiting.pop()
        for link in re.findall(r'\b(?:href|src|action)="([^"]*)"', files[name]):
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), link))
            assert target in files, f"{name} leads to {link}"
            waiting += {target} - reached
            reached.add(target)
        assert not name.endswith(".html") or [x for x in LIVE if x in files[name]] == [], name
    assert files.keys() - reached == {MANIFEST}
    return {name: html.unescape(re.sub("[\u2066-\u2069]", "", x)) for name, x in files.items()}


def holding(files, *texts):
    return {(name, x) for name, text in files.items() for x in texts if x in name + text}


def publish(desk, slug, folder, **options):
    desk.group(Sites).publish(slug, folder, **options)
    return crawled(folder)


def festival(desk):
    """A league and a knockout, whose slugs would be no good as file names."""
    desk.festivals.create("spring", name="Spring Day", venue="Town Hall", arbiter="Ms Whistle")
    for name, (school, category) in CHILDREN.items():
        desk.players.add(name, club=school, category=category)
    for slug, format, category in (
        ("con", "round-robin", "U8"),
        ("ده", "single-elimination", "زیر ۱۰"),
    ):
        desk.tournaments.create(slug, format=format)
        desk.festivals.add("spring", slug, categories=[category])
    desk.festivals.enter("spring", *CHILDREN)
    desk.players.add("Nora Noshow", category="U8")
    desk.festivals.enter("spring", "Nora Noshow")
    desk.players.surnames_first("spring", undo=True)
    desk.festivals.check_in("spring", list(CHILDREN))
    desk.festivals.start("spring", checked_in=True)
    club.play(desk, "con/1", "BRBG", "RRRR", "BRBG", "GGYY", "GGYY")
    club.play_out(desk, "con")
    club.play_out(desk, "ده")


def test_a_festival_with_short_names_has_no_surname_and_no_id(desk, tmp_path):
    festival(desk)
    ids = [player.id for player in desk.players.all()]
    files = publish(desk, "spring", tmp_path / "site", short_names=True)
    assert holding(files, *SURNAMES, *ids, "Whistle", "Nora") == set()
    assert all(re.fullmatch(r"[a-z0-9./_-]+", name) and name[:4] != "con/" for name in files)
    for label in "Ada L. (1)", "Ada L. (2)", "Ada L. (Hafez)", "Ben K.", "سارا ک.", "Cy":
        assert label in files["everyone.html"]
    assert "<title>Ada L. (2)</title>" in files["t-con/players/2.html"]
    assert "Town Hall" in files["index.html"]
    assert "First: Ada L. (1)." in files["index.html"]
    assert holding(files, "K..", "L..", "O..", "ک..") == set()
    assert desk.tournaments.show("con").entrants[0].name == "Ada Lovelace"


def test_a_season_keeps_no_trace_of_an_erased_name(file_desk, tmp_path):
    desk, site = file_desk, tmp_path / "site"
    festival(desk)
    desk.seasons.create("club")
    desk.seasons.add("club", "con", "ده")
    files = publish(desk, "club", site, lang="fa")
    assert holding(files, *SURNAMES) == set()
    assert "Ben K." in files["category-u8/index.html"]
    assert "Dara O." not in files["category-u8/index.html"]
    assert 'dir="rtl"' in files["index.html"]
    assert "Ada L. (۲)" in files["index.html"]
    assert holding(publish(desk, "club", site, short_names=False), "Okafor")
    desk.players.erase("Dara Okafor")
    assert holding(publish(desk, "club", site, short_names=False), "Dara", "Okafor") == set()
    desk.seasons.remove("club", "con")
    assert holding(publish(desk, "club", site, short_names=False), "Lovelace", "t-con/") == set()


def test_the_route_of_a_series_gives_its_site(file_desk):
    festival(file_desk)
    address = "/api/festivals/spring/exports/site.zip?short_names=true"
    with ZipFile(io.BytesIO(Hall(file_desk).download("director", address))) as packed:
        assert "Ben K." in packed.read("t-con/standings.html").decode()


def test_it_holds_no_secret_and_nobodys_words(file_desk, tmp_path):
    desk = file_desk.signed("Mr Quill")
    club.start(desk, 4, format="swiss", rounds=2)
    token = desk.tokens.create("scorekeeper", name="Table Tom")
    club.play(desk, "cup/1", "BRBG", "RRRR")
    club.play(desk.signed(token.id), "cup/2", "YGYG", "RRRR", "YGYG")
    desk.moves.undo("cup/2", reason="she peeked")
    desk.tournaments.adjust("cup", "Ada", points=-1, reason="was rude")
    log = desk.history.log("cup", reveal=True)
    salts = [event.data["salt"] for event in log if event.data.get("salt")]
    files = publish(desk, "cup", tmp_path / "site", reviews=True)
    codes = "blue, red, blue, green", "yellow, green, yellow, green"
    words = "Quill", "Table Tom", "peeked", "rude", token.id, token.token
    assert salts
    assert holding(files, *codes, *salts, *words) == set()
    assert "red, red, red, red" in files["matches/1.html"]
    assert "Row 2 was taken back." in files["matches/2.html"]


@pytest.mark.parametrize(("players", "format"), [(5, "double-elimination"), (43, "swiss")])
def test_no_link_is_dead(file_desk, tmp_path, players, format):
    club.start(file_desk, players, format=format)
    file_desk.tournaments.withdraw("cup", "Ben", reason="ill")
    assert f"players/{players}.html" in publish(file_desk, "cup", tmp_path / "site")


def test_every_page_is_of_one_moment_and_play_goes_on(desk, tmp_path):
    club.start(desk, 2)

    def meanwhile(pages, _):
        club.win(desk, "cup/1", "Ada")
        desk.players.edit("Ben", name="Zed")
        return pages

    files = publish(desk, "cup", tmp_path / "site", progress=meanwhile)
    assert holding(files, "Zed", "Ada wins", "won by", "Finished") == set()
    assert desk.tournaments.show("cup").winners == ["Ada"]


def test_the_command_and_the_route_give_the_same_site(file_desk, cli, tmp_path):
    site = tmp_path / "site"
    assert "no tournament" in cli(f"publish cup -o {site}", exits=1).output
    assert not site.exists()
    file_desk.tournaments.create("cup")
    assert "player public-names cup" in cli(f"publish cup -o {site}").output
    file_desk.players.add("Ada Lovelace", "Cy")
    file_desk.tournaments.enter("cup", "Ada Lovelace", "Cy")
    assert "shown whole: Cy." in cli(f"publish cup -o {site} --lang fa").output
    done = cli.json(f"publish cup -o {site}.zip --lang fa")
    assert done["files"] == len(crawled(site)) - 1
    sent = Hall(file_desk).download("director", f"{CUP}/exports/site.zip?lang=fa")
    for packed in ZipFile(f"{site}.zip"), ZipFile(io.BytesIO(sent)):
        with packed:
            assert {name: packed.read(name).decode() for name in packed.namelist()} == read(site)
            assert {each.external_attr >> 16 & 0o777 for each in packed.infolist()} == {0o644}
    assert holding(read(site), "Lovelace") == set()
    cli(f"publish cup -o {site} --full-names")
    assert holding(read(site), "Lovelace")
    file_desk.tournaments.cancel("cup", reason="snow")
    assert "cancelled" in cli(f"publish cup -o {site}", exits=1).output


def test_a_replay_can_be_stepped_through_from_a_disk(browser, file_desk, tmp_path):
    club.start(file_desk)
    club.play(file_desk, "cup/1", "BRBG", "RRRR", "BRBG")
    file_desk.group(Sites).publish("cup", tmp_path / "site", reviews=True)
    with browser.new_context() as device:
        page, faults = device.new_page(), []
        for event in "pageerror", "requestfailed":
            page.on(event, lambda fault: faults.append(fault))
        page.goto((tmp_path / "site/index.html").as_uri())
        page.click("td.result a")
        page.click("[data-step='-1']")
        expect(page.locator(".turn.ahead, .chart .ahead, .judged .ahead")).to_have_count(3)
    assert not faults
