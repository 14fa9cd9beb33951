"""Events of other shapes: older ones are lifted, and newer ones are refused as such."""

from dataclasses import dataclass
from typing import Annotated

import pytest

from tests.club import play, refused, start
from tests.store.sql import reseal, run, unguard
from tests.test_releases import RELEASES, events_of
from tournament import Desk
from tournament.domain import events
from tournament.domain.event_shape import Holds
from tournament.domain.events import EVENT_TYPES, Fact
from tournament.domain.play import game
from tournament.domain.play.game import Ending
from tournament.domain.series.events import SERIES_EVENT_TYPES
from tournament.messages import Message
from tournament.service.archives.archives import Archive, ArchivedEntrant, ArchivedEvent
from tournament.service.core.receipts import event_views
from tournament.service.integrity import editions
from tournament.store import codec

pytestmark = pytest.mark.on_disk

SEEDED, STARTED, CODE_SET = 3, 4, 6

NEWER = {
    "type": f"type = 'CodeWhispered' WHERE seq = {CODE_SET}",
    "version": f"version = 99 WHERE seq = {CODE_SET}",
    "field": f"""data = replace(data, '"game"', '"ink":1,"game"') WHERE seq = {CODE_SET}""",
    "rule": f"""data = replace(data, '"pegs"', '"handicap":2,"pegs"') WHERE seq = {STARTED}""",
    "format": f"data = replace(data, 'single-elimination', 'ladder') WHERE seq = {STARTED}",
    "tournament's type": f"type = 'HandicapsSet' WHERE seq = {SEEDED}",
    "tournament's version": f"version = 2 WHERE seq = {SEEDED}",
}


@pytest.fixture
def altered(file_desk, db_file):
    """Gives a desk that has not seen the log before it was altered."""
    start(file_desk)
    play(file_desk, "cup/1", "BRBG", "RBGY")
    unguard(db_file)

    def alter(change, *, sealed=True):
        run(db_file, f"UPDATE events SET {change}")
        if sealed:
            reseal(db_file)
        return Desk(db_file)

    return alter


USES = {
    "move": lambda desk: desk.moves.guess("cup/1", "RRRR"),
    "log": lambda desk: desk.history.log("cup"),
    "verify": lambda desk: desk.database.verify(),
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("unknown", NEWER)
def test_what_a_newer_release_wrote_is_refused_and_not_called_damage(altered, unknown, use):
    with altered(NEWER[unknown]) as desk, refused("newer-log") as caught:
        USES[use](desk)
    assert "of cup was written by a newer release; upgrade" in str(caught.value)


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("unknown", ["type", "field", "tournament's version"])
def test_the_same_with_a_broken_hash_is_damage(altered, unknown, use):
    with altered(NEWER[unknown], sealed=False) as desk, refused("unsound-log"):
        USES[use](desk)


def test_a_list_of_tournaments_names_the_one_that_is_newer(altered):
    with altered(NEWER["rule"]) as desk, refused("newer-log") as caught:
        desk.tournaments.all()
    assert caught.value.fields == {"seq": STARTED, "slug": "cup"}


@pytest.mark.parametrize("unknown", ["type", "version", "rule"])
def test_an_archive_from_a_newer_release_is_refused_as_such(altered, db_file, tmp_path, unknown):
    altered(NEWER[unknown]).close()
    columns = "seq, type, version, at, actor, match_number, command, via, data, hash"
    log = run(db_file, f"SELECT {columns} FROM events ORDER BY seq")
    entrants = [ArchivedEntrant(n, name, None, None, None) for n, name in ((1, "A"), (2, "B"))]
    with Desk(tmp_path / "other.db") as other, refused("newer-log"):
        other.archives.import_(Archive("cup", entrants, [ArchivedEvent(*row) for row in log]))


def test_an_old_shape_is_lifted_step_by_step_and_its_text_is_left_alone(
    altered, db_file, monkeypatch
):
    desk = altered(f"""data = replace(data, '"code"', '"secret"') WHERE seq = {CODE_SET}""")
    stored = run(db_file, "SELECT * FROM events")

    def renamed(old, new):
        return lambda data: {new if key == old else key: value for key, value in data.items()}

    monkeypatch.setattr(events.CodeSet, "VERSION", 4)
    monkeypatch.setitem(codec.UPCASTERS, (events.CodeSet, 2), renamed("secret", "pegs"))
    monkeypatch.setitem(codec.UPCASTERS, (events.CodeSet, 3), renamed("pegs", "code"))
    with desk:
        assert play(desk, "cup/1", "BRBG").game.status == "cracked"
        play(desk, "cup/1", "WWWW")
        with refused("unguarded"):  # The last check: all before it have passed.
            desk.database.verify()
    now = run(db_file, "SELECT * FROM events")
    assert now[: len(stored)] == stored
    assert [row.version for row in now if row.type == "CodeSet"] == [2, 4]
    assert {row.version for row in now if row.type == "FeedbackGiven"} == {1}


def test_verify_judges_each_event_by_the_rule_of_its_version(file_desk, monkeypatch):
    def dearer(played, rules):
        ending = game.judge(played, rules)
        return ending and Ending(ending.status, ending.score + 1, ending.rows)

    start(file_desk)
    play(file_desk, "cup/1", "BRBG", "BRBG")
    monkeypatch.setattr("tournament.domain.settle.judge", dearer)
    monkeypatch.setattr(events.GameFinished, "VERSION", 2)
    monkeypatch.setitem(codec.UPCASTERS, (events.GameFinished, 1), lambda data: data)
    monkeypatch.setitem(editions.ENDINGS, 2, dearer)
    assert play(file_desk, "cup/1", "WWWW", "WWWW").match.score == [2, 1]
    assert file_desk.database.verify()
    monkeypatch.setitem(editions.ENDINGS, 1, dearer)
    with refused("unsound-log"):
        file_desk.database.verify()


def test_every_version_there_has_been_can_be_read_and_judged():
    old = {(kind, n) for kind in EVENT_TYPES.values() for n in range(1, kind.VERSION)}
    assert set(codec.UPCASTERS) == old
    for kind, rules in {
        events.FeedbackGiven: editions.MARKS,
        events.FeedbackCorrected: editions.MARKS,
        events.GameFinished: editions.ENDINGS,
        events.MatchFinished: editions.VERDICTS,
        events.MatchSeated: editions.SEATS,
    }.items():
        assert list(rules) == list(range(1, kind.VERSION + 1))


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_no_shape_has_changed_without_its_version(release):
    for line in events_of(release):
        if line["version"] == (EVENT_TYPES | SERIES_EVENT_TYPES)[line["type"]].VERSION:
            stored = line["type"], line["version"], line["data"]
            assert codec.encode(codec.decode(line["seq"], *stored)) == stored


def test_a_new_event_is_shown_as_it_declares_whatever_its_fields_are_called(file_desk, monkeypatch):
    @dataclass(frozen=True)
    class CodeWitnessed(events.GameEvent):
        witness: events.Entrant
        seen: events.Code
        pepper: events.Salt
        why: Annotated[str, Holds.REASON]
        maker: int = 2

    monkeypatch.setitem(EVENT_TYPES, "CodeWitnessed", CodeWitnessed)
    monkeypatch.setattr(event_views, "narrate", lambda *_: Message(""))
    start(file_desk)
    play(file_desk, "cup/1", "BRBG")
    with file_desk._session.changing("cup") as stream:
        witnessed = CodeWitnessed(1, 2, (1, 0, 1, 2), "hot", "asked to")
        stream.commit(stream.settled([Fact(1, witnessed)]), cascade=False)

    shown = {"game": 1, "witness": "Ben", "why": "asked to", "maker": 2}
    for log in file_desk.history.log("cup"), file_desk.feed.after("cup", 0, limit=99):
        assert log[-1].data == shown | {"seen": None, "pepper": None}
    revealed = file_desk.history.log("cup", reveal=True)[-1]
    assert revealed.pegs == ["blue", "red", "blue", "green"]
    assert [event.reason for event in file_desk.history.replay("cup/1")[0].corrections] == [
        "asked to"
    ]
