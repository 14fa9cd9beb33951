"""Times as they are typed and shown, in the computer's own zone."""

import time

import pytest
from freezegun import freeze_time

from tests.club import play, refused, start
from tournament.files.exports import Exports


@pytest.fixture
def zone():
    """Sets the computer's zone."""
    if not hasattr(time, "tzset"):
        pytest.skip("Windows has no way to give one process another time zone")
    with pytest.MonkeyPatch.context() as patch:

        def set_to(rule):
            patch.setenv("TZ", rule)
            time.tzset()

        yield set_to
    time.tzset()


TEHRAN, BERLIN = "<+0330>-3:30", "CET-1CEST,M3.5.0,M10.5.0/3"
EVENING = ["03-01T18:00+03:30", "03-01T18:30+03:30", "03-01T21:30+03:30"]
MORNING = ["03-01T09:00+03:30", "03-01T11:00+03:30"]
LATE = ["03-01T22:00+03:30", "03-01T23:00+03:30", "03-01T23:50+03:30"]
WEEKEND = ["03-07T10:00+03:30", "03-07T15:00+03:30", "03-08T12:00+03:30"]
CLOCKS_BACK = ["10-25T01:00+02:00", "10-25T02:20+02:00", "10-25T02:40+02:00"]


def played(desk, times):
    """Drawn at the first of these times, with a result at each of the others."""
    with freeze_time(f"2026-{times[0]}"):
        start(desk, 4, format="round-robin")
    for number, at in enumerate(times[1:], 1):
        scores = dict(zip(desk.matches.show(f"cup/{number}").players, (4, 5), strict=True))
        with freeze_time(f"2026-{at}"):
            desk.matches.result(f"cup/{number}", scores)


def results(desk, moment):
    return sum(row.won for row in desk.reports.standings("cup", as_of=moment).rows)


@pytest.mark.parametrize(
    ("rule", "times", "expected"),
    [
        (TEHRAN, EVENING, {"18:00": 0, "18:45": 1, "۱۸:۴۵": 1, "21:30": 2, "22:00": 2}),
        (TEHRAN, EVENING, {"15:15Z": 1, "15:15 UTC": 1, "0:15+09:00": 1, "18:45 UTC+03:30": 1}),
        (TEHRAN, EVENING, {"2026-03-01 18:45:00 UTC+03:30": 1, "2026-03-01T18:45": 1}),
        (TEHRAN, MORNING, {"10:00": 0, "23:59": 1}),
        (TEHRAN, LATE, {"23:30": 1, "00:05": 2}),
        (TEHRAN, [*LATE, "03-02T00:05+03:30"], {"23:30": 1, "00:01": 2, "00:10": 3}),
        (TEHRAN, WEEKEND, {"16:00": 1, "11:00": 1, "13:00": 2}),
        (BERLIN, CLOCKS_BACK, {"02:30": 1}),
        (BERLIN, [*CLOCKS_BACK, "10-25T02:35+01:00"], {"02:30": 2, "02:30+02:00": 1}),
        (BERLIN, ["03-28T18:00+01:00", "03-28T18:30+01:00", "03-29T10:00+02:00"], {"18:45": 1}),
    ],
)
def test_a_bare_time_is_found_from_the_tournaments_own_events(
    file_desk, zone, rule, times, expected
):
    zone(rule)
    played(file_desk, times)
    assert {moment: results(file_desk, moment) for moment in expected} == expected


@pytest.mark.parametrize("now", ["2026-03-02T00:10+03:30", "2026-03-09T12:00+03:30"])
def test_it_makes_no_difference_when_the_question_is_asked(file_desk, zone, now):
    zone(TEHRAN)
    played(file_desk, LATE)
    with freeze_time(now):
        assert results(file_desk, "23:30") == 1


def test_a_time_before_the_first_event_is_refused_with_its_day_and_zone(file_desk, zone):
    zone(TEHRAN)
    played(file_desk, EVENING)
    with refused("before-the-start") as caught:
        results(file_desk, "17:00")
    assert str(caught.value) == "cup did not exist yet at 2026-03-01 17:00:00 UTC+03:30."
    assert caught.value.fields["moment"] == "17:00"
    with refused("bad-moment"):
        results(file_desk, "25:00")


def test_every_time_that_is_shown_names_its_zone(cli, file_desk, zone):
    zone(TEHRAN)
    with freeze_time("2026-03-01T21:00Z"):
        start(file_desk)
        play(file_desk, "cup/1", "BRBG", "RBGY", "undo")
        file_desk.tokens.create("director")
    assert "2026-03-02 (UTC+03:30)" in cli("log cup").stdout
    assert "2026-03-02 UTC+03:30" in cli("token list").stdout
    for shown in cli("replay cup/1").stdout, file_desk.group(Exports).replay("cup/1").text:
        assert "2026-03-02 00:30:00 UTC+03:30" in " ".join(shown.split())


def test_the_log_begins_a_new_table_when_the_clocks_change(cli, file_desk, zone):
    zone(BERLIN)
    played(file_desk, [*CLOCKS_BACK, "10-25T02:35+01:00"])
    headings = [line for line in cli("log cup").stdout.splitlines() if "UTC" in line]
    assert headings == ["2026-10-25 (UTC+02:00)", "2026-10-25 (UTC+01:00)"]
