"""Short ways to bring a tournament to a given point."""

from contextlib import contextmanager

import pytest

from tournament import Refusal

NAMES = ["Ada", "Ben", "Cy", "Dara", "Elif", "Femi", "Gil", "Hana"]


def names(count):
    return [*NAMES, *(f"Player {n}" for n in range(len(NAMES) + 1, count + 1))][:count]


def start(desk, players=2, slug="cup", **settings):
    """A started tournament of Ada, Ben and so on, seeded in that order."""
    desk.players.add(*(name for name in names(players) if not desk.players.find(name)))
    desk.tournaments.create(slug, **settings)
    desk.tournaments.enter(slug, *names(players))
    return desk.rounds.start(slug)


def play(desk, match, *lines, **options):
    """Codes and guesses, as `record` reads them. Gives the last receipt."""
    return [desk.moves.line(match, line, **options) for line in lines][-1]


def win(desk, match, winner):
    (loser,) = set(desk.matches.show(match).players) - {winner}
    return desk.matches.result(match, {winner: 4, loser: 5})


def play_out(desk, slug="cup"):
    """Finish every match that is drawn, the better seed winning."""
    while ready := [match for match in desk.matches.all(slug) if match.status == "ready"]:
        for match in ready:
            win(desk, match.match, min(zip(match.entrants, match.players, strict=True))[1])


def ranks(desk, slug="cup", **options):
    return {row.player: row.rank for row in desk.reports.standings(slug, **options).rows}


def row_of(desk, player):
    return next(row for row in desk.reports.standings("cup").rows if row.player == player)


def players_of(desk, match):
    return desk.matches.show(match).players


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code, str(caught.value)
    assert "…" not in str(caught.value)
