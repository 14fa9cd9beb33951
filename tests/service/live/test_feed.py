import json
import random
import shutil
import threading
import zlib
from base64 import urlsafe_b64encode
from itertools import pairwise

import pytest

from tests import club, heats
from tests.club import refused
from tournament import Desk
from tournament.service.live import feed


def places(events):
    return [(event.tournament, event.seq) for event in events]


def everything(desk, *slugs):
    return sorted(place for slug in slugs for place in places(desk.history.log(slug)))


def test_pages_of_any_size_give_every_log_once_while_it_grows(desk):
    chance, seen, cursor = random.Random(1), [], None
    club.start(desk, 4, format="round-robin")
    club.start(desk, 2, "vase")
    desk.seasons.create("winter")
    desk.seasons.add("winter", "cup")
    for match in "cup/1", "vase/1", "cup/2":
        for line in "BRBG", "RRRR", "BRBG":
            page = desk.feed.events(cursor, limit=chance.randint(1, 6))
            seen, cursor = seen + page.events, page.cursor
            desk.moves.line(match, line)
    seen += desk.feed.follow(cursor)
    assert sorted(places(seen)) == everything(desk, "cup", "vase", "winter")
    assert [event.at for event in seen] == sorted(event.at for event in seen)
    for before, event in pairwise(seen):
        assert places(desk.feed.events(before.cursor, limit=1).events) == places([event])
    assert desk.feed.events(seen[-1].cursor) == feed.FeedPage([], seen[-1].cursor)


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_a_commit_that_is_overtaken_is_not_missed(desk, database):
    club.start(desk)
    club.start(desk, 2, "vase")
    cursor = desk.feed.events("now").cursor
    with Desk(database) as slow, slow.batch() as batch:
        batch.moves.code("cup/1", "BRBG")
        desk.moves.code("vase/1", "BRBG")
        first = desk.feed.events(cursor)
    (early,), (late,) = desk.feed.events(first.cursor).events, first.events
    assert (early.tournament, late.tournament, early.at < late.at) == ("cup", "vase", True)


def test_an_import_is_news_however_old_its_events_are(file_desk, another_desk):
    club.start(school := another_desk(), 2, "heat")
    club.start(file_desk)
    cursor = file_desk.feed.events("now").cursor
    file_desk.archives.import_(school.archives.export("heat"))
    assert places(file_desk.feed.follow(cursor)) == everything(file_desk, "heat")


def test_the_iterator_waits_for_more(file_desk, monkeypatch):
    monkeypatch.setattr(feed, "POLL", 0.01)
    club.start(file_desk)
    events = file_desk.feed.follow(file_desk.feed.events("now").cursor, wait=True)
    threading.Timer(0.05, file_desk.moves.code, ["cup/1", "BRBG"]).start()
    assert next(events).type == "CodeSet"


def test_a_player_keeps_their_id_through_a_new_name_and_loses_it_by_erasure(file_desk):
    club.start(file_desk)
    club.win(file_desk, "cup/1", "Ada")

    def finalists():
        (event,) = (e for e in file_desk.feed.follow() if e.type == "MatchFinished")
        return event.data["winner"], [(p.label, p.id, p.entrant) for p in event.players]

    ada, ben = (file_desk.players.find(name).id for name in ("Ada", "Ben"))
    assert finalists() == ("Ada", [("Ada", ada, 1), ("Ben", ben, 2)])
    file_desk.players.edit("Ada", name="Ada King")
    file_desk.players.erase("Ben")
    assert finalists() == ("Ada King", [("Ada King", ada, 1), ("Erased player 2", None, 2)])


def test_no_code_is_given_in_play_or_after(file_desk):
    club.start(file_desk, format="solo", games=2)
    first = club.secret_of(file_desk, "cup/1")
    club.crack(file_desk, "cup/1", misses=1)
    events = list(file_desk.feed.follow())
    rows = [event.data.get(key) for event in events for key in ("code", "guess")]
    assert len(list(filter(None, rows))) == 1
    assert first not in rows
    assert [p.label for p in events[-1].players] == ["Ada"]


def test_after_a_restore_a_follower_is_told_to_begin_again(db_file, tmp_path):
    with Desk(db_file) as desk:
        club.start(desk)
        behind = desk.feed.events(limit=1).cursor
        desk.database.backup(tmp_path / "backup.db")
        desk.moves.code("cup/1", "BRBG")
        ahead = desk.feed.events().cursor
        desk.database.restore(tmp_path / "backup.db")
    with Desk(db_file) as desk:
        for cursor in behind, ahead:
            with refused("begin-again"):
                desk.feed.events(cursor)
        assert desk.feed.events(desk.feed.events().cursor).events == []


def test_and_so_it_is_once_an_archives_copy_has_replaced_ours(file_desk, another_desk):
    heats.heat(school := another_desk(), "oak", 4)
    file_desk.archives.import_(heats.sent(school, "oak"))
    heats.overturn(school, "oak", 3, 2), heats.overturn(file_desk, "oak", 4, 3)
    cursor = file_desk.feed.events("now").cursor
    file_desk.archives.import_(heats.sent(school, "oak"), take=["ours"])
    cursor = file_desk.feed.events(cursor).cursor
    file_desk.archives.import_(heats.sent(school, "oak"), take=["theirs"])
    with refused("begin-again"):
        file_desk.feed.events(cursor)


def test_a_database_that_is_not_there_is_not_waited_for(tmp_path):
    with Desk(tmp_path / "typo.db") as desk, refused("no-database"):
        next(desk.feed.follow(wait=True))


def test_a_file_put_back_by_hand_is_noticed_even_once_its_log_is_as_long(db_file, tmp_path):
    with Desk(db_file) as desk:
        club.start(desk)
    shutil.copy(db_file, tmp_path / "copy.db")
    with Desk(db_file) as desk:
        desk.moves.code("cup/1", "BRBG")
        cursor = desk.feed.events().cursor
    with Desk(tmp_path / "copy.db") as desk:
        for line in "BRBG", "RRRR", "GGGG":
            with refused("begin-again"):
                desk.feed.events(cursor)
            desk.moves.line("cup/1", line)


def packed(value):
    return urlsafe_b64encode(zlib.compress(json.dumps(value).encode())).decode()


@pytest.mark.parametrize(
    "cursor",
    [
        "12",
        "سلام",
        "\0",
        *map(packed, ([], {}, [1, -1], [1, "2"])),
        packed([1])[:-4],
        pytest.param(packed([0] * 400_000), id="huge"),
    ],
)
def test_what_is_no_cursor_is_refused(file_desk, cursor):
    with refused("bad-cursor"):
        file_desk.feed.events(cursor)
