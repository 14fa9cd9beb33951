"""After an orderly stop, the one file holds everything."""

import gc
import shutil
import signal
import subprocess
import sys

import pytest

from benchmarks.faults import stops
from tests.club import start
from tests.cluster import free_port
from tests.programs import not_on_windows
from tournament import Desk

pytestmark = [pytest.mark.slow, pytest.mark.on_disk]


def events_in_a_copy_of(file):
    with Desk(shutil.copy(file, file.with_name("copy.db"))) as copy:
        return copy.database.info().events


def test_whoever_closes_leaves_it_all_in_the_file_though_others_have_it_open(file_desk, db_file):
    file_desk.ping()
    with Desk(db_file) as writer:
        start(writer)
    assert events_in_a_copy_of(db_file) == file_desk.database.info().events > 0


def test_closing_does_not_wait_for_the_garbage_collector(db_file):
    gc.disable()
    try:
        with Desk(db_file) as desk:
            start(desk)
            desk.tokens.create("director")
        assert not list(db_file.parent.glob("club.db-*"))
    finally:
        gc.enable()


def test_what_a_reader_held_back_goes_in_when_it_closes(file_desk, db_file):
    file_desk.ping()
    with Desk(db_file) as reader, reader._session.reading(), Desk(db_file) as writer:
        start(writer)
    assert events_in_a_copy_of(db_file) == file_desk.database.info().events > 0


@not_on_windows("SIGHUP")
def test_a_sitting_that_loses_its_terminal_closes_the_database(file_desk, db_file):
    start(file_desk)
    file_desk.close()
    command = [sys.executable, "-m", "tournament_cli", "--db", db_file, "record", "cup/1"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, preexec_fn=stops.hear_hangups
    ) as sitting:
        sitting.stdin.write(b"BRBG\n")
        sitting.stdin.flush()
        sitting.stdout.readline()
        sitting.send_signal(signal.SIGHUP)
        assert sitting.wait() == -signal.SIGHUP
    assert events_in_a_copy_of(db_file) == file_desk.database.info().events


@pytest.mark.parametrize(
    ("way", "workers"),
    [("Ctrl+C twice", 1), pytest.param("a closed terminal", 2, marks=not_on_windows("SIGHUP"))],
)
def test_a_stopped_service_leaves_one_whole_file(tmp_path, way, workers):
    assert stops.stopped(tmp_path, way, workers) == 2


_INTERRUPTED_WHILE_LOADING = """
import signal
from tournament.web import app
from tournament_cli.main import main

def create_app(*args, create=app.create_app, **options):
    signal.raise_signal(signal.SIGINT)
    signal.raise_signal(signal.SIGINT)
    return create(*args, **options)

app.create_app = create_app
main()
"""


def test_ctrl_c_twice_before_the_service_is_up_stops_it_quietly(file_desk, db_file):
    file_desk.tokens.create("director")
    serve = ["--db", str(db_file), "serve", "--port", str(free_port())]
    command = [sys.executable, "-c", _INTERRUPTED_WHILE_LOADING, *serve]
    stopped = subprocess.run(command, capture_output=True, timeout=60)
    assert (stopped.returncode, stopped.stderr) == (0, b"")
