"""Short ways to bring a tournament to a given point."""

from contextlib import contextmanager
from itertools import combinations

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


def secret_of(desk, match):
    """The code of the game in play, which the program may have set."""
    return desk.history.replay(match, reveal=True)[-1].code


def crack(desk, match, misses=0):
    """One solo game, with so many guesses before the right one."""
    code = secret_of(desk, match)
    for _ in range(misses):
        desk.moves.guess(match, ["blue" if code[0] == "red" else "red", *code[1:]])
    return desk.moves.guess(match, code)


def seated(desk, slug="cup"):
    """The players at each table."""
    matches = desk.matches.all(slug, open_only=True)
    return {m.table: set(m.players) for m in matches if m.status in ("ready", "playing")}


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


def check_the_tables(desk):
    """No two matches that can be played at once share one, bar two rounds of a round robin."""
    rules = desk.tournaments.rules("cup")
    in_turn = rules.format == "round-robin"
    playable = [m for m in desk.matches.all("cup") if m.status in ("ready", "playing")]
    for a, b in combinations(playable, 2):
        apart = in_turn and not (a.knockout or b.knockout) and a.round != b.round
        assert apart or a.table != b.table, f"{a.match} and {b.match} share a table"
    return {match.number: match.table for match in playable}


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code, str(caught.value)
    assert "…" not in str(caught.value)
