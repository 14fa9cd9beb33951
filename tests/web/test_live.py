import json
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from tests import club, programs
from tests.web.hall import CODE, CUP, MATCH, Hall, client_for, served, until, watching
from tournament import Desk
from tournament.service.live.feed import Feed
from tournament.web import broadcast


@pytest.fixture
def hall(file_desk, monkeypatch):
    monkeypatch.setattr(broadcast, "POLL", 0.01)
    club.start(file_desk)
    return Hall(file_desk)


def seqs(events):
    return [event["seq"] for event in events]


def test_a_stream_resumes_with_nothing_lost_or_repeated(hall, monkeypatch):
    # So small that watchers fall behind what is held, and that a command spans pages.
    monkeypatch.setattr(broadcast, "PAGE", 3)
    monkeypatch.setattr(broadcast, "KEPT", 2)
    start = hall.seq
    with (
        served(hall.app) as client,
        watching(client) as from_first,
        watching(client, params={"after": 1}, headers={"Last-Event-ID": "3"}) as resumed,
        watching(client, params={"after": 9999}) as from_now,
    ):
        assert from_first(start) == hall.get(f"{CUP}/log")
        end = club.play(hall.desk, "cup/1", "BRBG", *["RRRR"] * 9).last_seq
        assert seqs(from_first(end)) == seqs(from_now(end)) == list(range(start + 1, end + 1))
        assert seqs(resumed(end)) == list(range(4, end + 1))
        assert client.get("/api/tournaments/vase/live").status_code == 404


def test_the_stream_carries_no_code_even_of_a_finished_game(hall):
    club.play(hall.desk, "cup/1", "WWWW", "RRRR", "BRBG", "BRBG")
    hall.desk.moves.correct("cup/1/1", CODE, reason="slip")
    end = hall.desk.moves.correct("cup/1/1", "GGGG", row=2, reason="slip").last_seq
    log = hall.get(f"{CUP}/log")
    salts = [
        e["data"]["salt"] for e in log if CODE in (e["data"].get(k) for k in ("code", "guess"))
    ]
    assert len(salts) == 3
    with served(hall.app) as client, watching(client) as read:
        stream = json.dumps(read(end))
    assert json.dumps(["red"] * 4) in stream
    for secret in json.dumps(CODE), *salts:
        assert secret in json.dumps(log)
        assert secret not in stream


def test_a_crowd_costs_one_read_of_each_event(hall, monkeypatch):
    read_from_log = []

    def after(*arguments, read=Feed.after, **options):
        events = read(*arguments, **options)
        read_from_log.extend(event.seq for event in events)
        return events

    monkeypatch.setattr(Feed, "after", after)
    start = hall.seq
    with served(hall.app) as client, ExitStack() as crowd:
        watchers = [
            crowd.enter_context(watching(client, params={"after": start})) for _ in range(25)
        ]
        end = club.play(hall.desk, "cup/1", "BRBG", "RRRR", "GGGG").last_seq
        new = list(range(start + 1, end + 1))
        assert all(seqs(read(end)) == new for read in watchers)
    assert read_from_log == new


def test_the_service_outlives_a_restart_of_postgresql(cluster, caplog):
    url = cluster.new_database()
    with Desk(url) as desk:
        club.start(desk)
        hall = Hall(desk)
        start, ada = hall.seq, hall.bearer("Ada")
        with served(hall.app) as client, watching(client, params={"after": start}) as read:
            cluster.stop()
            try:
                assert client.get("/healthz").status_code == 503
                down = client.post(f"{MATCH}/code", headers=ada, json={"pegs": CODE})
                assert (down.status_code, down.headers["retry-after"]) == (503, "1")
                until(lambda: "The stream of cup is waiting" in caplog.text)
            finally:
                cluster.start()
            assert client.post(f"{MATCH}/code", headers=ada, json={"pegs": CODE}).is_success
            assert [event["type"] for event in read(start + 1)] == ["CodeSet"]


@contextmanager
def serving(database, *options):
    """`mastermind serve` as a process, and a client of it."""
    command = [sys.executable, "-m", "tournament_cli", "--db", database, "serve", "--no-private"]
    command += options
    with programs.start(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        try:
            url = re.search(r"http://127.0.0.1:\d+", run.stdout.readline())[0]
            with client_for(url) as client:
                assert is_up(client), "it gave its address before it was listening"
                yield run, client
        finally:
            run.terminate()


def is_up(client):
    try:
        return client.get("/healthz").is_success
    except httpx.ConnectError:
        return False


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_two_workers_stream_every_move_and_stop_when_told(desk, database):
    club.start(desk)
    ben = Hall(desk).bearer("Ben")
    with serving(database, "--workers", "2", "--port", "0") as (run, client), ExitStack() as crowd:
        watchers = [crowd.enter_context(watching(client)) for _ in range(6)]
        desk.moves.code("cup/1", CODE)
        for _ in range(6):  # Each on a new connection, which either worker may take.
            headers = ben | {"Connection": "close"}
            receipt = client.post(f"{MATCH}/guesses", headers=headers, json={"pegs": "RRRR"}).json()
        end = receipt["last_seq"]
        assert all(seqs(read(end)) == list(range(1, end + 1)) for read in watchers)

        programs.interrupt(run)
        assert all(read() == [] for read in watchers)
        advice, errors = run.stdout.read(), run.stderr.read()
        run.wait()
    assert "--host 0.0.0.0" in advice
    assert "TLS" in advice
    assert (run.returncode, errors) == (0, "")


def test_serve_refuses_in_a_sentence(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in cli(f"serve --port {taken.getsockname()[1]}", exits=1).stderr
    assert "Cannot listen" in cli("serve --port 99999", exits=1).stderr
    assert "PEM" in cli(f"serve --certificate {tmp_path}/none.pem", exits=1).stderr
