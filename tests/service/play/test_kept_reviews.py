"""Each game's best guesses are searched for once, whoever asks and whatever befalls the store."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import pytest

from tests.club import play, refused, start
from tests.store import sql
from tests.web.hall import MATCH, Hall, served, until
from tournament import Desk
from tournament.analysis.review import basis, best_guesses
from tournament.domain.play.pegs import Feedback
from tournament.domain.rules import Rules
from tournament.service.play import judging
from tournament.service.play.backlog import Backlog
from tournament.store import files
from tournament.store.database import PATIENCE
from tournament.web import reviewer, server
from tournament.web.site.publishing import Sites

FIRST = "BRBG", "RRBB", "GGYY", "BRBG"
SECOND = "WOPN", "RBGY", "WOPN"


@pytest.fixture
def searches(monkeypatch):
    """How many rows each game had that was searched."""
    made = []

    def counted(rules, rows):
        made.append(len(rows))
        return best_guesses(rules, rows)

    monkeypatch.setattr(judging, "best_guesses", counted)
    monkeypatch.setattr(sys.modules[basis.__module__], "best_guesses", counted)
    return made


def played(desk):
    start(desk)
    play(desk, "cup/1", *FIRST, *SECOND)


def kept(database):
    return sql.run(database, "SELECT count(*) FROM best_guesses")[0][0]


def afresh(database, game="cup/1"):
    """As another process would have it."""
    with Desk(database) as other:
        return other.reviews.review(game)


def test_a_review_is_kept_until_a_rebuild(desk, database, searches):
    played(desk)
    first = desk.reviews.review("cup/1")
    assert afresh(database) == first
    assert searches == [3, 2]
    desk.database.rebuild()
    assert kept(database) == 0
    assert desk.reviews.review("cup/1") == first
    assert searches == [3, 2, 3, 2]


def in_a_batch(desk):
    with desk.batch() as batch:
        batch.reviews.review("cup/1")


@pytest.mark.parametrize(
    "read",
    [
        lambda desk: desk.reviews.stats("cup"),
        lambda desk: desk.group(Sites).site("cup", reviews=True),
        lambda desk: Hall(desk).request("GET", "/t/cup/matches/1"),
        lambda desk: [Hall(desk).get(f"{MATCH}/games/{game}/review") for game in (1, 2)],
        in_a_batch,
    ],
    ids=["stats", "site", "page", "api", "batch"],
)
def test_every_reader_keeps_what_it_finds_and_uses_what_is_kept(file_desk, db_file, searches, read):
    played(file_desk)
    read(file_desk)
    with Desk(db_file) as other:
        read(other)
    assert searches == [3, 2]


def test_a_correction_is_searched_anew_and_an_undo_closes_the_review(file_desk, db_file, searches):
    start(file_desk)
    play(file_desk, "cup/1", *FIRST)
    (before,) = file_desk.reviews.review("cup/1")
    file_desk.moves.correct("cup/1/1", "WWWO", row=1, reason="misread")
    (after,) = file_desk.reviews.review("cup/1")
    assert searches == [3, 3]
    assert after.rows[1].best_guess != before.rows[1].best_guess
    file_desk.moves.undo("cup/1", reason="not guessed yet")
    with refused("game-in-play"):
        file_desk.reviews.review("cup/1/1")
    assert file_desk.reviews.stats("cup").best_game is None


def test_the_digest_covers_all_that_the_search_reads_and_not_the_winning_row():
    rules = Rules()
    rows = [((0, 0, 1, 1), Feedback(1, 0)), ((0, 2, 3, 4), Feedback(4, 0))]
    changes = ("pegs", 5), ("colours", rules.colours[:6]), ("code_duplicates", False)
    changes += ("guess_duplicates", False), ("repeat_guesses", not rules.repeat_guesses)
    others = [basis(replace(rules, **{name: value}), rows) for name, value in changes]
    others += [basis(rules, [((0, 0, 1, 1), Feedback(0, 1)), rows[1]]), basis(rules, rows[:1])]
    assert len({basis(rules, rows), *others}) == 8
    assert basis(rules, [rows[0], ((0, 5, 5, 5), Feedback(4, 0))]) == basis(rules, rows)


def test_what_is_damaged_is_searched_again_and_mended(desk, database, searches):
    played(desk)
    right = desk.reviews.review("cup/1/2")
    for damage in "x", "7", "[null]", "[null,[0,1]]", "[null,[0,1,2,99]]", '["RBGY",null]':
        sql.run(database, f"UPDATE best_guesses SET guesses = '{damage}'")
        searches.clear()
        assert desk.reviews.review("cup/1/2") == desk.reviews.review("cup/1/2") == right
        assert searches == [2]


@contextmanager
def another_program(desk, database):
    with sql.connected(database) as connection:
        locking = "BEGIN; LOCK best_guesses IN EXCLUSIVE MODE"
        connection.exec_driver_sql(locking if "://" in database else "BEGIN IMMEDIATE")
        yield


@contextmanager
def another_worker(desk, database):
    with Desk(database) as other, other.batch():
        yield


@contextmanager
def another_thread(desk, database):
    batch = desk.batch()
    with ThreadPoolExecutor(1) as thread:
        thread.submit(batch.__enter__).result()
        try:
            yield
        finally:
            thread.submit(batch.__exit__, None, None, None).result()


def read_while_held(desk, database, holder):
    played(desk)
    with ThreadPoolExecutor(1) as visitor, holder(desk, database):
        one, other = visitor.map(desk.reviews.review, ["cup/1"] * 2, timeout=PATIENCE / 2)
        assert one == other
        assert kept(database) == 0
    desk.reviews.review("cup/1")
    assert kept(database) == 2


def test_a_reader_does_not_wait_for_another_program(desk, database, searches):
    read_while_held(desk, database, another_program)
    assert searches == [3, 2]


@pytest.mark.parametrize("holder", [another_worker, another_thread])
def test_a_reader_does_not_wait_for_a_writer(file_desk, db_file, holder):
    read_while_held(file_desk, db_file, holder)


def test_the_backlog_stores_later_what_a_busy_database_would_not_take(file_desk, db_file):
    start(file_desk)
    play(file_desk, "cup/1", *FIRST)
    backlog = file_desk.group(Backlog)
    with another_worker(file_desk, db_file):
        assert (backlog.step(), kept(db_file)) == (True, 0)
    assert (backlog.step(), kept(db_file)) == (False, 1)


def test_a_read_only_database_is_reviewed(desk, database, searches, monkeypatch, caplog):
    played(desk)
    connect = files.connect

    def read_only(path, patience):
        return connect(f"{path.as_uri()}?mode=ro", patience)

    with monkeypatch.context() as patch, Desk(database) as reader:
        patch.setattr(files, "connect", read_only)
        patch.setenv("PGOPTIONS", "-c default_transaction_read_only=on")
        assert reader.reviews.stats("cup").best_game == reader.reviews.review("cup/1/1")[0]
    assert (searches, kept(database), caplog.text) == ([3, 2], 0, "")


def test_two_visitors_at_once_share_one_search(file_desk, searches, monkeypatch):
    played(file_desk)
    both_missed, lock = threading.Barrier(2, timeout=60), threading.Lock()

    class Meeting:
        def __enter__(self):
            both_missed.wait()
            lock.acquire()

        def __exit__(self, *_):
            lock.release()

    monkeypatch.setattr(judging, "SEARCHING", Meeting())
    with ThreadPoolExecutor(2) as visitors:
        one, other = visitors.map(file_desk.reviews.review, ["cup/1/1"] * 2)
    assert one == other
    assert searches == [3]


def test_the_backlog_takes_each_game_once_it_has_ended_and_no_move_does(desk, database, searches):
    def work_off(backlog):
        while backlog.step():
            pass

    start(desk, 4, format="swiss")
    play(desk, "cup/1", *FIRST)
    play(desk, "cup/2", *SECOND)
    play(desk, "cup/2", "RRRR", "BBBB")
    assert searches == []
    work_off(backlog := desk.group(Backlog))
    assert searches == [2, 3]
    desk.moves.correct("cup/1/1", "WWWO", row=1, reason="misread")
    play(desk, "cup/2", "GGGG", "YYYY", "RRRR")
    desk.moves.undo("cup/2", reason="not guessed yet")
    work_off(backlog)
    assert searches == [2, 3, 3]
    with Desk(database) as restarted:
        work_off(restarted.group(Backlog))
    afresh(database, "cup/1/1")
    assert searches == [2, 3, 3]


def test_a_service_reviews_games_that_end_elsewhere(file_desk, db_file, searches, monkeypatch):
    monkeypatch.setattr(reviewer, "POLL", 0.01)
    monkeypatch.setattr(sys, "setswitchinterval", lambda _: None)
    monkeypatch.setenv("MASTERMIND_DB", str(db_file))
    monkeypatch.delenv(server._WORKERS, raising=False)
    with served(server.public_worker()) as client:
        played(file_desk)
        until(lambda: kept(db_file) == 2)
        assert client.get("/t/cup/matches/1").status_code == 200
    assert sorted(searches) == [2, 3]
    assert "reviewer" not in {thread.name for thread in threading.enumerate()}
