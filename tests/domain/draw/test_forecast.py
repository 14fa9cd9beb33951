"""What is said before the draw is what the draw comes to."""

import pytest

from tournament.domain import events
from tournament.domain.draw import rounds
from tournament.domain.draw.forecast import forecast
from tournament.domain.draw.formats.overrides import PairingOverrides
from tournament.domain.events import Fact
from tournament.domain.settings import resolve
from tournament.domain.tournament import NoPast, Tournament


def drawn(rules, players):
    seeds = tuple(range(1, players + 1))
    opening = events.TournamentCreated("", None, rules), events.PlayersEntered(seeds)
    entered = Tournament(NoPast()).after([Fact(None, event) for event in opening])
    facts = rounds.start(entered, "entry", seeds, PairingOverrides())
    return [event for _, event in facts if isinstance(event, events.MatchScheduled)]


@pytest.mark.parametrize(
    "settings",
    [
        {"format": "single-elimination", "third_place": True},
        {"format": "double-elimination"},
        {"format": "round-robin", "groups": 2, "cycles": 2},
    ],
)
def test_rounds_and_tables_are_those_of_the_draw(settings):
    rules = resolve(settings)
    for players in range(2 * rules.groups, 35):
        matches = drawn(rules, players)
        last = max(match.stage or match.round for match in matches)
        assert forecast(rules, players) == (players, last, len({m.table for m in matches}))


def test_a_playoff_adds_its_rounds():
    assert forecast(resolve({"format": "swiss", "top_cut": 6}), 25) == (25, 5 + 3, 12)
