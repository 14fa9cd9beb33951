"""Whatever the command line can do has its place in the console."""

import re
from urllib.parse import parse_qsl

from tests import club, festival, heats
from tests.web.console.reading import Director, Shown
from tests.web.hall import until
from tournament.practice import Practice
from tournament.service.core.access.declarations import USE_CASES, UseCase
from tournament.service.core.unit_of_work import UseCases

NO_PLACE = {
    "Only a player can say that they are ready.": "clocks.ready",
    "The feed is for programs.": "feed.events",
    "Only a phone can ask to join.": "joining.ask joining.leave",
    "The desk's cells do these, by address.": "moves.code moves.guess moves.line matches.result",
    "The first page lists all three kinds together.": "tournaments.all festivals.all seasons.all",
    "Today and the desk show the same, and more.": "tournaments.show matches.show clocks.show",
    "Setting up shows a preset's rules in words.": "presets.show",
    "The console links to the public replay, which has them.": "history.replay reviews.review",
}
BY_TYPING = ["/console/t/cup/people?q=u8", "/console/t/spring/people?q=Ada"]
LISTS_DROPPED_ON = ["/console/players", "/console/t/cup/people", "/console/t/spring/people"]


def a_busy_club(director):
    """Something in every state."""
    desk = director.hall.desk
    festival.set_up(desk)
    desk.rosters.enter_festival("spring", festival.roster(u8=2, u10=2))
    desk.players.add("Ada", "Ben", club="North")
    desk.players.add("Ada King")
    desk.group(Practice).begin()
    desk.festivals.start("practice")
    club.start(desk, 8, format="swiss", breaker_minutes=5, maker_minutes=5)
    director.hall.post("director", "/api/tournaments/cup/matches/1/code", pegs="RRRR")
    director.hall.post("director", "/api/tournaments/cup/matches/2/code", pegs="RRRR")
    desk.clocks.pause("cup/1")
    desk.tournaments.withdraw("cup", "Femi")
    club.start(desk, 2, "jan", format="swiss", rounds=1)
    club.play(desk, "jan/1", "RRRR", "RRRR", "BBBB", "BBBB")
    club.start(desk, 4, "feb", format="swiss", breaker_minutes=5, maker_minutes=5)
    club.play_out(desk, "feb")
    desk.clocks.pause_hall("feb")
    club.start(desk, 2, "mar", breaker_minutes=0.001, maker_minutes=0.001)
    phone = desk.signed(via="phone")
    for player in "Ada", "Ben":
        phone.clocks.ready("mar/1", player)
    until(lambda: desk.clocks.show("mar/1").expired)
    with club.refused("too-late"):
        phone.moves.code("mar/1", "RRRR")
    desk.festivals.create("summer")
    desk.festivals.add("summer", "mar")
    desk.clocks.pause_festival("summer")
    desk.festivals.create("winter")
    desk.festivals.add("winter", "jan")
    desk.seasons.create("club")
    desk.seasons.add("club", "jan")
    for group in desk.tournaments, desk.festivals, desk.seasons:
        group.create(slug := f"old-{type(group).__name__.lower()}")
        group.cancel(slug)
    club.start(desk, 5, "hour", format="arena")
    club.start(desk, 2, "last-week")
    club.play_out(desk, "last-week")
    heats.heat(desk, "oak", 3)
    desk.tournaments.create("final")
    desk.finals.promote("final", heats=["oak"], top=2)
    heats.overturn(desk, "oak", 3, 2)
    desk.joining.open("hour")
    desk.joining.ask("hour", "Kim")
    desk.tokens.create("scorekeeper")
    desk.backups.take()


def kind_of(address):
    """Pages that differ only in whom they show are opened once, and robots' pages hardly at all."""
    path, _, query = address.partition("?")
    asked = dict(parse_qsl(query))
    if "practice" in address:
        return path == "/console/t/practice"
    telling = (asked.get(key) for key in ("show", "t", "match"))
    placed = asked.get("order", "").count("-")
    return re.sub(r"players/(?!ladder)\w+", "players/ID", path), *sorted(asked), *telling, placed


def every_page(director):
    """That links lead to, and what is said of a list that is dropped in."""
    waiting, seen = ["/console", *BY_TYPING], set()
    yield director.open(f"/console/players/{director.hall.desk.players.find('Ada King').id}")
    while waiting:
        address = waiting.pop(0)
        if kind_of(address) not in seen:
            seen.add(kind_of(address))
            assert len(seen) < 500, "Some link leads on for ever."
            yield (page := director.open(address))
            links = (link["href"] for link in page.having("href"))
            waiting += [link for link in links if link.startswith(("/console", "/desk"))]
    for address in LISTS_DROPPED_ON:
        (form,) = director.open(address).having("data-use-case", "rosters.review")
        answer = director.hall.upload("director", form["data-url"], "name,category\nZed,U10")
        yield Shown(answer["html"])


def test_every_use_case_has_a_form_or_is_shown_on_a_page(desk, monkeypatch):
    director = Director(desk.serving("http://127.0.0.1:8000", backs_up=True), private=True)
    a_busy_club(director)
    asked, call = set(), UseCase.call

    def noting_a_method(group, name):
        asked.add(None if name.startswith("_") else getattr(type(group), name, None))
        return object.__getattribute__(group, name)

    def noting_a_call(use_case, *arguments):
        asked.add(use_case.method)
        return call(use_case, *arguments)

    monkeypatch.setattr(UseCases, "__getattribute__", noting_a_method, raising=False)
    monkeypatch.setattr(UseCase, "call", noting_a_call)
    pages = every_page(director)
    forms = {form["data-use-case"] for page in pages for form in page.having("data-use-case")}
    shown = {name for name, use_case in USE_CASES.items() if use_case.method in asked}
    assert set(USE_CASES) - forms - shown == set(" ".join(NO_PLACE.values()).split()), (
        "If it has a form already, give `a_busy_club` the state in which that is shown."
    )
