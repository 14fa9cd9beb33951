import json
import re
from functools import reduce
from operator import getitem

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.club import play, play_out, refused, start, win
from tests.files import evenings
from tournament import Desk, Refusal
from tournament.files.archives import archive_bytes, read_archive
from tournament.render.printouts import bracket_page, standings_page


def everything_shown(desk):
    matches = desk.matches.all("cup")
    return (
        desk.tournaments.show("cup"),
        desk.history.log("cup", reveal=True),
        standings_page(desk.reports.standings("cup")),
        bracket_page(desk.reports.bracket("cup")),
        [desk.history.replay(match.match, reveal=True) for match in matches],
    )


def rehashed(archive, seq, data=None, **changes):
    """The archive with one event changed, and a chain that holds all the same."""
    events, previous = [], ""
    for event in archive.events:
        if event.seq == seq:
            text = json.dumps(json.loads(event.data) | (data or {}))
            event = event._replace(data=text, **changes)
        previous = event.digest(previous)
        events.append(event._replace(hash=previous))
    return archive._replace(events=events)


@pytest.fixture
def finished(another_desk):
    desk = another_desk()
    desk.players.add("Ada", club="North")
    start(desk, 3)
    play(desk, "cup/1", "RRBB", "RRBB", "GGYY", "RRRR", "GGYY")
    play_out(desk)
    return desk.archives.export("cup")


@pytest.fixture(scope="module")
def eventful(tmp_path_factory):
    archives = []
    for seed, rules in enumerate(evenings.SETTINGS):
        with Desk(tmp_path_factory.mktemp("evening") / "club.db") as desk:
            evenings.drawn(desk, rules)
            evenings.play_at_random(desk, seed, steps=30)
            desk.tournaments.withdraw("cup", "2", reason="unwell")
            archives.append(desk.archives.export("cup", reveal=True))
    return archives


@pytest.mark.parametrize("seed", range(4))
def test_an_imported_tournament_is_identical(file_desk, another_desk, seed):
    evenings.drawn(file_desk, evenings.SETTINGS[seed])
    evenings.play_at_random(file_desk, seed, steps=200)
    file_desk.players.erase(evenings.PLAYERS[1])
    content = archive_bytes(file_desk.archives.export("cup", reveal=True))
    copy = another_desk()
    assert copy.archives.import_(read_archive(content)).erased == 1
    assert everything_shown(copy) == everything_shown(file_desk)
    assert copy.players.all() == file_desk.players.all()
    copy.database.verify()


def test_a_draw_taken_back_and_the_clocks_travel_too(file_desk, another_desk):
    start(file_desk, 4, format="swiss", breaker_minutes=5)
    file_desk.rounds.undo("cup")
    file_desk.tournaments.withdraw("cup", "Dara")
    file_desk.tournaments.amend("cup", name="Spring")
    file_desk.rounds.next("cup")
    file_desk.tournaments.enter("cup", "Dara")
    file_desk.rounds.repair("cup")
    file_desk.clocks.pause_hall("cup", reason="fire drill")
    file_desk.tournaments.finish("cup")
    copy = another_desk()
    copy.archives.import_(file_desk.archives.export("cup"))
    assert everything_shown(copy) == everything_shown(file_desk)


def test_players_are_linked_by_name_and_a_tournament_comes_in_once(desk, finished):
    desk.players.add("ADA", club="South")
    desk.tournaments.create("cup")
    with refused("slug-taken"):
        desk.archives.import_(finished)
    with refused("ambiguous-player"):
        desk.archives.import_(finished, slug="old-cup")
    report = desk.archives.import_(finished, slug="old-cup", decide=["1=same"])
    assert (report.linked, report.added) == (["ADA"], ["Ben", "Cy"])
    with refused("already-imported"):
        desk.archives.import_(finished, slug="third")


def test_a_secret_code_leaves_only_with_reveal(cli, file_desk, tmp_path):
    start(file_desk)
    line = f"tournament export cup -o {tmp_path / 'cup.jsonl'}"
    for move in "RRBB", "undo":  # An undone code is often entered again.
        play(file_desk, "cup/1", move)
        assert "--reveal" in cli(line, exits=1).stderr
    assert not (tmp_path / "cup.jsonl").exists()
    cli(f"{line} --reveal")
    win(file_desk, "cup/1", "Ada")
    cli(line)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text.replace("[0,0,1,1]", "[0,0,1,2]", 1), "event 7 of the archive"),
        (lambda text: text[: text.rindex('{"seq')], "should hold"),
        (lambda text: text[:-30], "is not whole"),
        (lambda text: text.replace('"version": 2', '"version": 6', 1), "upgrade"),
        (lambda text: re.sub('"id": "[^"]*"', '"id": "abc"', text), "same id"),
        (
            lambda text: re.sub('"id": "[^"]*"', '"id": null', text).replace("Ben", "ada"),
            "same name",
        ),
        (lambda text: text.replace('"id": "', '"id": "<'), "an id or a salt"),
        (lambda text: text.replace("North", "South"), "category of entrant 1"),
        (lambda text: text.replace('"Ben"', '"B\\ud800"'), "line 3"),
        (lambda text: text.replace('"rating": null', f'"rating": {10**30}'), "rating"),
        (lambda text: "name,club\n", "not an archive"),
    ],
)
def test_a_damaged_archive_is_refused(cli, finished, saved, damage, cause):
    path = saved(damage(archive_bytes(finished).decode()))
    assert cause in cli(f"tournament import {path}", exits=1).stderr
    assert cli.json("tournament list") == cli.json("player list") == []


@pytest.mark.parametrize(
    ("kind", "data", "changes"),
    [
        ("TournamentCreated", {"rules": {"pegs": 10**9}}, {}),
        ("TournamentCreated", {"name": "\x1b[2J"}, {}),
        ("TournamentCreated", {}, {"at": "0000-13-01"}),
        ("PlayersEntered", {"entrants": [1, 2, 9]}, {}),
        ("PlayersSeeded", {"seeds": [1, 1, 2]}, {}),
        ("PlayersSeeded", {}, {"actor": "sam\ud800"}),
        ("MatchScheduled", {"feeds": [1]}, {}),
        ("MatchScheduled", {"round": 10**20}, {}),
        ("MatchScheduled", {"bracket": "plate"}, {}),
        ("CodeSet", {"maker": 1}, {}),
        ("CodeSet", {}, {"match_number": None}),
        ("GameReported", {"score": 0}, {}),
    ],
)
def test_a_rehashed_but_senseless_archive_is_refused(file_desk, finished, kind, data, changes):
    seq = next(event.seq for event in finished.events if event.type == kind)
    with refused("bad-archive"):
        file_desk.archives.import_(rehashed(finished, seq, data, **changes))


def places_in(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places_in(value[key], (*path, key))


ODD = st.integers(-1, 7) | st.sampled_from(
    [None, True, [], [1, 1], 4096, 2**70, 1e300, "", "\0", "\ud800", "winner", "void", "swiss"]
)


@settings(max_examples=150)
@given(data=st.data())
def test_any_rehashed_change_is_refused_or_can_be_shown(file_desk, eventful, data):
    archive = data.draw(st.sampled_from(eventful))
    kind = data.draw(st.sampled_from(sorted({event.type for event in archive.events})))
    event = data.draw(st.sampled_from([e for e in archive.events if e.type == kind]))
    fields = {"data": json.loads(event.data), "match_number": event.match_number}
    *path, last = data.draw(st.sampled_from(list(places_in(fields))[1:]))
    reduce(getitem, path, fields)[last] = data.draw(ODD if path else st.none() | st.integers(0, 9))
    with file_desk.batch(dry_run=True) as desk:
        try:
            desk.archives.import_(rehashed(archive, event.seq, **fields))
        except Refusal as refusal:
            code = refusal.code
        else:
            everything_shown(desk)
            return
    assert code == "bad-archive"


@settings(max_examples=100)
@given(data=st.data())
def test_any_damage_to_the_file_gives_an_archive_or_a_refusal(eventful, saved, data):
    raw = archive_bytes(eventful[0])
    at = data.draw(st.integers(0, 600) | st.integers(0, len(raw)))
    junk = data.draw(st.binary(max_size=4) | st.sampled_from([b"9" * 30, b"[" * 9000, b"-", b"\n"]))
    try:
        archive = read_archive(saved(raw[:at] + junk + raw[at + 1 :]))
    except Refusal:
        return
    assert len(archive.events) == len(eventful[0].events)
