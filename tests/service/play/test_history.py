from datetime import UTC, datetime

import pytest
from freezegun import freeze_time

from tests.club import play, ranks, refused, start, win
from tournament.domain.events import EVENT_TYPES
from tournament.service.core.receipts.narration import OF_A_MATCH, OF_THE_TOURNAMENT


def test_each_event_has_its_time_actor_and_way_in(desk):
    with freeze_time("2026-03-01 18:45:00"):
        start(desk)
        play(desk.signed("kim", "phone"), "cup/1", "BRBG", "RBGY")
    moves = desk.history.log("cup/1")[1:]
    assert [event.type for event in moves] == ["CodeSet", "GuessMade", "FeedbackGiven"]
    assert {(e.at, e.actor, e.via, e.match) for e in moves} == {
        (datetime(2026, 3, 1, 18, 45, tzinfo=UTC), "kim", "phone", "cup/1")
    }


def test_time_never_runs_backwards_when_the_clock_does(desk):
    with freeze_time("2026-03-01 19:00:00"):
        start(desk)
    with freeze_time("2026-03-01 18:00:00"):
        play(desk, "cup/1", "BRBG")
    assert desk.history.log("cup")[-1].at.hour == 19


def test_as_of_takes_whole_commands(desk):
    start(desk)
    guess = play(desk, "cup/1", "BRBG", "RBGY").first_seq
    play(desk, "cup/1", "BRBG")

    def marks(seq):
        return [(r.black, r.white) for r in desk.history.replay("cup/1/1", as_of=seq)[0].rows]

    assert (marks(guess - 1), marks(guess), marks(guess + 1)) == ([], [(0, 3)], [(0, 3)])
    assert marks(10_000) == [(0, 3), (4, 0)]


@pytest.mark.parametrize(
    ("moment", "leader"),
    [
        ("2026-03-01T18:45:00Z", "Ada"),
        ("2026-03-01T22:15:00+03:30", "Ada"),
        ("۲۰۲۶-۰۳-۰۲", "Ada"),
        (datetime(2026, 3, 5, 12, 0, 1, tzinfo=UTC), "Ben"),
        ("9:30", "Ada"),
        ("12:00", "Ben"),
    ],
)
def test_the_standings_as_they_stood_at_a_time(file_desk, moment, leader):
    with freeze_time("2026-03-01 18:45:00.400") as clock:
        start(file_desk)
        win(file_desk, "cup/1", "Ada")
        clock.move_to("2026-03-05 12:00:00")
        file_desk.matches.correct("cup/1", {"Ada": 6, "Ben": 5}, reason="swapped")
    assert [name for name, rank in ranks(file_desk, as_of=moment).items() if rank == 1] == [leader]


@pytest.mark.parametrize(
    ("moment", "code"),
    [("0", "before-the-start"), ("1999-01-01", "before-the-start"), ("noon", "bad-moment")],
)
def test_a_moment_that_never_was_is_refused(file_desk, moment, code):
    start(file_desk)
    with refused(code):
        ranks(file_desk, as_of=moment)


def test_the_log_can_be_read_in_pages(desk):
    start(desk, 4)
    play(desk, "cup/1", "BRBG", "RBGY", "BRBG")
    whole = desk.history.log("cup")
    assert [
        e for at in range(0, 20, 3) for e in desk.history.log("cup", after=at, limit=3)
    ] == whole


def test_every_event_can_be_told():
    assert set(OF_THE_TOURNAMENT | OF_A_MATCH) == set(EVENT_TYPES.values())


def test_a_time_without_its_colon_is_not_taken_for_an_event(file_desk):
    start(file_desk)
    with refused("bad-moment"):
        file_desk.reports.standings("cup", as_of="0826")
