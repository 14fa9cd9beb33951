"""Whatever the command line can do has its place in the console."""

import re

from tests import club, festival
from tests.web.console.reading import Director
from tournament.service.access.declarations import USE_CASES, UseCase
from tournament.service.transaction.unit_of_work import UseCases

NO_PLACE = {
    "clocks.ready": "Only a player can say that they are ready.",
    **dict.fromkeys(["moves.code", "moves.guess"], "The desk's one box sends `moves.line`."),
}


def a_busy_club(desk):
    """Gives the pages that only a search leads to."""
    festival.set_up(desk)
    desk.rosters.enter_festival("spring", festival.roster(u8=2, u10=2))
    club.start(desk, 5, format="swiss", breaker_minutes=5, maker_minutes=5)
    club.play(desk, "cup/1", "RRRR", "BBBB")
    desk.clocks.pause("cup/1")
    club.win(desk, "cup/2", "Ben")
    desk.tournaments.withdraw("cup", "Dara")
    return []


def test_every_use_case_has_a_form_or_is_shown_on_a_page(desk, monkeypatch):
    waiting, director = ["/console", *a_busy_club(desk)], Director(desk)
    director.open("/console")
    asked = set()

    def noting(group, name):
        asked.add(getattr(type(group), name, None) if name[0] != "_" else None)
        return object.__getattribute__(group, name)

    call = UseCase.call
    monkeypatch.setattr(UseCases, "__getattribute__", noting, raising=False)
    monkeypatch.setattr(
        UseCase, "call", lambda self, *args: asked.add(self.method) or call(self, *args)
    )
    forms, seen = set(), set()
    while waiting:
        address = waiting.pop(0)
        if (kind := kind_of(address)) not in seen:
            seen.add(kind)
            page = director.open(address)
            forms |= {form["data-use-case"] for form in page.having("data-use-case")}
            links = (link["href"] for link in page.having("href"))
            waiting += [link for link in links if link.startswith(("/console", "/desk"))]
    print(len(seen))
    shown = {name for name, each in USE_CASES.items() if not each.writes and each.method in asked}
    assert set(USE_CASES) - forms - shown == set(NO_PLACE)


def kind_of(address):
    """Pages that differ only in whom they show are opened once."""
    return re.sub(r"(players/|explain=|player=|who=|row=|lang=)[^&]*", r"\1", address)
