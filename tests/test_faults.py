"""The faults of `make bench`, at a small size. Each ends by checking the log."""

import pytest

from benchmarks.faults import check, crowds, followers, storage
from benchmarks.faults.kills import kills
from tests import programs
from tests.club import play, start
from tests.cluster import Cluster

pytestmark = [pytest.mark.slow, pytest.mark.on_disk]


def test_the_check_notices_a_lost_or_a_doubled_move(file_desk, db_file):
    start(file_desk)
    seq = play(file_desk, "cup/1", "RRRR").first_seq
    assert check(db_file, [seq]) == 1
    for acknowledged in ([seq, seq + 1], [seq, seq], []):
        with pytest.raises(AssertionError):
            check(db_file, acknowledged)


def test_a_kill_at_any_moment_loses_nothing(tmp_path):
    assert kills(tmp_path, each=1, kinds=13).total() == 13


def test_writers_at_once_never_share_a_turn(database):
    assert crowds.writers(database, count=3, moves=30) > 200


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_first_writers_at_once_create_one_database(request, tmp_path, kind):
    new = (
        tmp_path / "new.db"
        if kind == "sqlite"
        else request.getfixturevalue("cluster").new_database()
    )
    assert crowds.first_writers(str(new), 6) == 6


def test_verify_backup_and_export_fail_no_move(database, tmp_path):
    moves, _ = crowds.upkeep_during_play(database, tmp_path, matches=1)
    assert moves == 300


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        pytest.param("full", "free some", marks=programs.not_on_windows("limit on a file's size")),
        pytest.param("read-only", "writable", marks=programs.not_as_root_under_wine),
    ],
)
def test_a_failing_file_gets_a_message_and_the_service_recovers(fault, advice):
    assert advice in storage.failing_file(fault)


def test_the_service_outlives_a_crash_of_postgresql():
    with Cluster(programs.find("initdb", package="PostgreSQL")) as cluster:
        moves, outages = storage.restarting_postgresql(cluster, boards=3, restarts=1)
    assert moves
    assert outages


def test_the_check_notices_an_event_missed_or_seen_twice():
    first, second = ["cup", "1", "09:01", "a"], ["cup", "2", "09:00", "b"]
    assert followers.check([first, second], {"cup": 2}) == 1
    for kept in [first], [first, second, second], [second, first]:
        with pytest.raises(AssertionError):
            followers.check(kept, {"cup": 2})


def test_followers_miss_nothing_and_see_nothing_twice(tmp_path):
    with Cluster(programs.find("initdb", package="PostgreSQL")) as cluster:
        followed = followers.followers(cluster.new_database(), tmp_path, 3, 1, cluster.restart)
    assert followed.events > 300
