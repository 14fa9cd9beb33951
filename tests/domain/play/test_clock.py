"""The clock as a function of events. Ada (1) makes the first code, and Ben (2) breaks it."""

from datetime import UTC, datetime, timedelta

import pytest

from tournament.domain import events as e
from tournament.domain.play.clock import ClockEvent, read
from tournament.domain.rules import Rules

RULES = Rules(breaker_minutes=8, maker_minutes=3)
NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)
FIXTURE = e.MatchScheduled("main", 1, 1, (e.Source("entrant", 1), e.Source("entrant", 2)))
CODE = e.CodeSet(1, 1, (0, 1, 2, 3), "salt")
GUESS = e.GuessMade(1, 1, (0, 0, 0, 0))
READY = [e.PlayerReady(1), e.PlayerReady(2)]
TIMEOUT = [e.TimeRanOut(1, 1, 2, None), e.GameFinished(1, "uncracked", 11, 1)]


def desk(event):
    return [event]


def clock_after(*story, rules=RULES):
    """A number is that many seconds going by. Events come from phones, but for `desk` ones."""
    now, history = NOON, [ClockEvent(NOON, FIXTURE, False)]
    for step in story:
        if isinstance(step, int):
            now += timedelta(seconds=step)
        elif isinstance(step, list):
            history.append(ClockEvent(now, step[0], False))
        else:
            history.append(ClockEvent(now, step, True))
    return read(1, rules, history, now)


STORIES = {
    "one ready player starts nothing": ([e.PlayerReady(1), 999], "waiting", 180, 480),
    "the maker's time runs first": ([50, *READY, 30], "running", 150, 480),
    "then the breaker's, over all rows": ([*READY, 30, CODE, 60, GUESS, 5], "running", 150, 415),
    "to move is to be ready": ([9, CODE, 99, GUESS, 5], "running", 180, 475),
    "each game has its own time": ([*READY, 9, CODE, 500, *TIMEOUT, 7], "running", 480, 173),
    "a pause stops it": ([*READY, 10, e.ClockPaused(None), 999], "paused", 170, 480),
    "and is not charged": (
        [*READY, 10, e.ClockPaused(None), 999, e.ClockResumed(), 5],
        *("running", 165, 480),
    ),
    "a match's pause outlasts the hall's": (
        [*READY, e.ClockPaused(None), e.HallPaused(0, None), e.HallResumed(), 9],
        *("paused", 180, 480),
    ),
    "an outage is given back": ([*READY, 620, e.HallPaused(600, None)], "paused", 160, 480),
    "but no more than the move took": (
        [*READY, CODE, 60, GUESS, 20, e.HallPaused(600, None)],
        *("paused", 180, 420),
    ),
    "time given adds up": ([*READY, 30, e.TimeGiven(1, 60, None)], "running", 210, 480),
    "from zero at the least": ([*READY, 900, e.TimeGiven(1, 60, None), 1], "running", 59, 480),
    "a desk move is free": ([*READY, 30, CODE, 900, desk(GUESS), 900], "waiting", 150, 480),
    "an undone timeout leaves what the last move left": (
        [*READY, CODE, 60, GUESS, 900, *TIMEOUT, 9, desk(e.TimeoutUndone(1, "wifi")), 99],
        *("waiting", 180, 420),
    ),
    "an undone code is timed afresh": (
        [*READY, 170, CODE, 9, desk(e.CodeUndone(1, "seen")), *READY, 1],
        *("running", 179, 480),
    ),
    "a reset starts over": ([*READY, 9, CODE, 9, desk(e.MatchReset("")), 9], "waiting", 180, 480),
    "as do new seats": ([*READY, 99, desk(e.MatchSeated((2, 1))), 9], "waiting", 480, 180),
}


@pytest.mark.parametrize(("story", "state", "ada", "ben"), STORIES.values(), ids=STORIES)
def test_time_left(story, state, ada, ben):
    clock = clock_after(*story)
    assert (clock.state, clock.left(1), clock.left(2)) == (state, ada, ben)


def test_time_is_out_at_zero_and_only_while_the_clock_runs():
    assert not clock_after(*READY, 179).expired
    assert clock_after(*READY, 180).expired
    assert not clock_after(*READY, 180, e.ClockPaused(None)).expired


def test_a_side_without_minutes_never_runs_out():
    clock = clock_after(*READY, 9999, rules=Rules(breaker_minutes=8))
    assert (clock.left(1), clock.left(2), clock.expired) == (None, 480, False)


def test_a_computer_clock_set_back_gives_nobody_time():
    assert clock_after(*READY, 30, CODE, -20).left(2) == 480
