"""A dry run is a way of calling any write."""

import sqlite3
from contextlib import closing

import pytest

from tests import club
from tests.web.hall import Hall
from tournament import Desk, NotFound
from tournament.service.core.access.declarations import USE_CASES
from tournament.web import app  # noqa: F401  It imports every use case.

CALLS = {
    "players.add": lambda d, **k: d.players.add("Zed", **k),
    "players.edit": lambda d, **k: d.players.edit("Ada", club="South", **k),
    "players.erase": lambda d, **k: d.players.erase("Ada", **k),
    "tournaments.create": lambda d, **k: d.tournaments.create("new", top=1, **k),
    "tournaments.enter": lambda d, **k: d.tournaments.enter("open", "Ada", **k),
    "tournaments.enter_new": lambda d, **k: d.tournaments.enter_new("open", "Zed", **k),
    "tournaments.check_in": lambda d, **k: d.tournaments.check_in("open", ["Ben"], **k),
    "tournaments.withdraw": lambda d, **k: d.tournaments.withdraw("cup", "Ada", **k),
    "cells.scores": lambda d, **k: d.cells.scores("cup/1", {"Ada": 3, "Ben": 4}, **k),
    "festivals.add_sections": lambda d, **k: d.festivals.add_sections("day", ["U8"], **k),
    "seasons.create": lambda d, **k: d.seasons.create("year", **k),
}


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


@pytest.mark.parametrize("in_a_batch", [False, True])
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_it_stores_nothing_and_the_real_call_does(file_desk, db_file, call, in_a_batch):
    club.start(file_desk)
    file_desk.tournaments.create("open")
    file_desk.tournaments.enter("open", "Ben")
    file_desk.festivals.create("day")
    before = dump(db_file)
    if in_a_batch:
        with file_desk.batch() as batch:
            tried = call(batch, dry_run=True)
    else:
        tried = call(file_desk, dry_run=True)
    assert dump(db_file) == before
    done = call(file_desk)
    assert dump(db_file) != before
    if hasattr(done, "changes"):
        assert tried.changes[: len(done.changes)] == done.changes
        assert (tried.dry_run, done.dry_run) == (True, False)
        assert tried.next == "This was a dry run, and nothing was stored."
    if hasattr(done, "first_seq"):
        assert (tried.first_seq, tried.tried_at) == (None, done.first_seq - 1)


def test_it_creates_no_database(tmp_path):
    with Desk(tmp_path / "club.db") as desk:
        assert desk.tournaments.create("cup", dry_run=True).dry_run
        with pytest.raises(NotFound, match=r"club\.db"):
            desk.tournaments.finish("cup", dry_run=True)
    assert list(tmp_path.iterdir()) == []


def test_only_moves_and_tokens_go_without_one():
    """The first would mark a guess without spending it, and the second give a dead link."""
    without = {
        name
        for name, each in USE_CASES.items()
        if each.writes and not each.repeatable and not each.has_dry_run
    }
    assert without == {
        *("moves.code", "moves.guess", "moves.line", "cells.row"),
        *("tokens.create", "tokens.deal", "tokens.replace_spectator_link", "tokens.website"),
        *("joining.open", "joining.ask", "joining.leave"),
    }


def test_a_route_whose_answer_could_not_say_so_refuses_one(file_desk):
    Hall(file_desk).post("director", "/api/players", name="Zed", dry_run=True, status=422)
    assert not file_desk.players.find("Zed")
