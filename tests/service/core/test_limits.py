"""The limit on a tournament's matches."""

import pytest

from tests.club import names, refused, start, win
from tournament import Desk
from tournament.domain.draw import entries
from tournament.domain.settings import resolve


@pytest.fixture
def desk(file_desk):
    return file_desk


@pytest.fixture
def limit(monkeypatch):
    return lambda most: monkeypatch.setattr(entries, "MAX_MATCHES", most)


def test_the_largest_events_fit_and_millions_of_matches_do_not():
    entries.require_within_limit(resolve({"format": "round-robin", "cycles": 3}), 256)
    entries.require_within_limit(resolve({"format": "swiss", "rounds": 48}), 4096)
    entries.require_within_limit(resolve({"format": "double-elimination"}), 4096)
    huge = resolve({"format": "round-robin", "groups": 16, "cycles": 10})
    with refused("too-many-matches") as caught:
        entries.require_within_limit(huge, 4096)
    assert caught.value.fields == {"field": 4096, "count": 5_222_400, "most": 100_000}
    assert "`tournaments.amend(cycles)` or `tournaments.amend(groups)`" in str(caught.value)


@pytest.mark.parametrize(
    ("settings", "count"),
    [
        ({"format": "single-elimination", "third_place": True}, 7),
        ({"format": "double-elimination"}, 13),
        ({"format": "round-robin", "groups": 2, "cycles": 2}, 18),
        ({"format": "swiss", "rounds": 4}, 12),
    ],
)
def test_a_start_is_refused_one_match_above_the_limit(desk, limit, settings, count):
    limit(count - 1)
    with refused("too-many-matches"):
        start(desk, 7, **settings)
    limit(count)
    desk.rounds.start("cup")
    drawn = sum(event.type == "MatchScheduled" for event in desk.history.log("cup"))
    assert drawn * settings.get("rounds", 1) == count


def test_neither_an_amendment_nor_a_latecomer_passes_the_limit(desk, limit):
    limit(9)
    start(desk, 7, format="swiss", rounds=3)
    with refused("too-many-matches"):
        desk.tournaments.amend("cup", rounds=4)
    desk.players.add("Zed")
    with refused("too-many-matches"):
        desk.tournaments.enter("cup", "Zed")


def test_an_amendment_before_the_start_is_refused_if_it_adds_too_many(desk, limit):
    limit(10)
    with refused("too-many-matches"):
        start(desk, 4, format="round-robin", cycles=3)
    with refused("too-many-matches"):
        desk.tournaments.amend("cup", cycles=4)
    desk.tournaments.amend("cup", groups=2)
    desk.rounds.start("cup")
    assert len(desk.matches.all("cup")) == 6


def test_one_drawn_above_the_limit_still_plays_verifies_and_imports(desk, limit, tmp_path):
    start(desk, 6, format="swiss", rounds=2)
    desk.tournaments.amend("cup", rounds=4)
    limit(5)
    desk.players.add(*names(8)[6:])
    desk.tournaments.enter("cup", *names(8)[6:])
    desk.tournaments.amend("cup", name="Long Cup", rounds=3, top_cut=2)
    win(desk, "cup/1", "Ada")
    desk.database.verify()
    with Desk(tmp_path / "other.db") as other:
        other.archives.import_(desk.archives.export("cup"))
        assert other.reports.standings("cup") == desk.reports.standings("cup")
