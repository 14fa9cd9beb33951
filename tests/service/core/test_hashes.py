"""No hash that is shown may be matched by trying rows."""

import json
from dataclasses import replace
from itertools import pairwise, product

import pytest

from tests.club import play, start
from tests.store.sql import reseal, run, unguard
from tests.web.hall import CUP, MATCH, Hall
from tournament import Desk
from tournament.store.chain import Stored, timestamp

WOPN = [7, 4, 5, 6]


def cracked_by_trying(log):
    """What a spectator can find from each hidden guess's hash and the one before it."""
    for before, shown in pairwise(log):
        if shown.data.get("guess") == []:
            for version, row in product((1, 2), product(range(4, 8), repeat=4)):
                data = shown.data | {"guess": row}
                data = {
                    k: v for k, v in data.items() if version == 2 or k not in ("salt", "arrived")
                }
                text = json.dumps(data, sort_keys=True, separators=(",", ":"))
                values = shown.seq, shown.type, version, timestamp(shown.at), shown.actor, 1
                if (
                    Stored(*values, shown.command, shown.via, text, "").digest(before.hash)
                    == shown.hash
                ):
                    return list(row)
    return None


@pytest.fixture
def undone(file_desk):
    start(file_desk)
    play(file_desk, "cup/1", "WOPN", "RRRR", "WOPN", "undo", "BBBB")
    return file_desk


@pytest.fixture
def old_log(undone, db_file):
    """The same play, as release 0.1 stored it."""
    unguard(db_file)
    bare = "json_remove(data, '$.salt', '$.arrived')"
    run(db_file, f"UPDATE events SET version = 1, data = {bare} WHERE type = 'GuessMade'")
    reseal(db_file)
    with Desk(db_file) as desk:
        yield desk


def test_a_hidden_guess_keeps_its_salt_hidden(undone):
    log = undone.history.log("cup")
    assert all(event.hash for event in log)
    assert cracked_by_trying(log) is None
    guesses = [event.data for event in log if event.type == "GuessMade"]
    assert [(bool(g["guess"]), bool(g["salt"])) for g in guesses] == [(1, 1), (0, 0), (1, 1)]


def test_a_row_corrected_to_the_code_is_salted_too(undone):
    undone.moves.correct("cup/1/1", "WOPN", row=2, reason="misread")
    undone.moves.undo("cup/1", reason="no, it was right")

    def corrected(**options):
        return next(e for e in undone.history.log("cup", **options) if e.type == "GuessCorrected")

    assert corrected(reveal=True).data["salt"]
    assert (corrected().data["guess"], corrected().data["salt"]) == ([], None)


def test_an_old_log_shows_no_hash_from_a_secret_guess_until_its_game_ends(old_log):
    revealed = old_log.history.log("cup", reveal=True)
    log = old_log.history.log("cup")
    with_hashes = [
        replace(event, hash=true.hash) for event, true in zip(log, revealed, strict=True)
    ]
    assert cracked_by_trying(with_hashes) == WOPN

    secret = next(event.seq for event in log if event.data.get("guess") == [])
    assert [event.seq for event in log if event.hash] == list(range(1, secret))
    hall = Hall(old_log)
    paths = CUP, f"{CUP}/log", f"{CUP}/bracket", f"{MATCH}/games/1", "/api/tournaments", "/t/cup"
    shown = [hall.request("GET", path).text for path in paths]
    shown += [str(old_log.feed.after("cup", 0, limit=99)), str(old_log.reports.standings("cup"))]
    for file in "standings.html", "standings.md", "bracket.svg":
        shown.append(hall.download("director", f"{CUP}/exports/{file}").decode())
    assert [e.seq for e in revealed[secret - 1 :] if e.hash in "".join(shown)] == []
    assert "db verify" not in "".join(shown)
    assert old_log.reports.standings("cup", as_of=5).head == revealed[4].hash

    play(old_log, "cup/1", "WOPN")
    assert all(event.hash for event in old_log.history.log("cup"))
    assert old_log.tournaments.show("cup").head


def test_a_guess_that_a_corrected_code_made_the_winner_is_hidden_when_undone(file_desk):
    start(file_desk)
    play(file_desk, "cup/1", "WOPB", "WOPN")
    file_desk.moves.correct("cup/1/1", "WOPN", reason="misread")
    file_desk.moves.undo("cup/1", reason="not guessed yet")
    shown = file_desk.history.log("cup/1"), file_desk.history.replay("cup/1", as_of=7)
    assert "'brown'" not in str([shown, file_desk.feed.after("cup", 5, limit=99)])
