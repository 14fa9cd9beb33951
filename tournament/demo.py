"""Simulated players, who play a tournament through the ordinary use cases."""

import random
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from tournament.analysis.players import STRATEGIES, Strategy, random_code
from tournament.domain.errors import BadInput
from tournament.domain.play.pegs import Feedback, Row
from tournament.domain.rules import Rules
from tournament.domain.settings import MAX_PLAYERS, resolve
from tournament.service.desk import Desk
from tournament.service.presentation.table_views import BracketView
from tournament.service.presentation.views import MatchDetail, MatchView
from tournament.service.use_cases.presets import settings_in

SLUG = "demo"
_NAMES = "Ada Ben Cyrus Dara Elif Femi Golnar Hugo Ines Jun Kaveh Lena Mina Noor Omid Pia"
_CLUBS = ("North", "South", "East")
_MOST_EXTRA_PAIRS = 5
"""On a tiny board, two perfect players could otherwise stay level for ever."""


def fresh_database() -> Path:
    return Path(mkdtemp(prefix="mastermind-demo-"), "demo.db")


def set_up(
    desk: Desk,
    players: int,
    format: str | None,
    preset: str | None,
    rng: random.Random,
    title: str | None = None,
) -> dict[str, Strategy]:
    """Create and start the tournament. Gives each player's way of guessing."""
    if not 2 <= players <= MAX_PLAYERS:
        raise BadInput("bad-field", "The demo takes 2 to {most:,} players.", most=MAX_PLAYERS)
    settings: dict[str, Any] = {"format": format} if format else {}
    rules = resolve(settings, settings_in(preset) if preset else None)
    if rules.extra_pairs is None:
        settings["extra_pairs"] = _MOST_EXTRA_PAIRS
    if rules.rounds:
        settings["rounds"] = min(rules.rounds, players - 1)
    names = list(_names(players))
    strengths = [strategy for strategy, _ in zip(cycle(STRATEGIES), names)]
    rng.shuffle(strengths)
    with desk.batch() as batch:
        batch.tournaments.create(SLUG, name=title, rules=preset, **settings)
        for name, club in zip(names, cycle(_CLUBS)):
            batch.players.add(name, club=club)
        batch.tournaments.enter(SLUG, *names)
        batch.rounds.start(SLUG)
    return {name: STRATEGIES[strength] for name, strength in zip(names, strengths, strict=True)}


def play(desk: Desk, players: dict[str, Strategy], rng: random.Random) -> Iterator[MatchDetail]:
    """Play to the end, giving each match as it finishes."""
    rules = desk.tournaments.rules(SLUG)
    while True:
        ready = [m for m in desk.matches.all(SLUG, open_only=True) if m.status == "ready"]
        for match in ready:
            with desk.batch() as batch:
                finished = _play_match(batch, match.match, rules, players, rng)
            yield finished
        if not ready:
            if desk.tournaments.show(SLUG).status == "finished":
                return
            desk.rounds.next(SLUG)


def _play_match(
    desk: Desk, match: str, rules: Rules, players: dict[str, Strategy], rng: random.Random
) -> MatchDetail:
    detail = desk.matches.show(match)
    rows: list[tuple[Row, Feedback]] = []
    while turn := detail.turn:
        if turn.move == "code":
            receipt = desk.moves.code(match, rules.palette.names(random_code(rules, rng)))
            rows = []
        else:
            guess = players[turn.player](rules, rows, rng)
            receipt = desk.moves.guess(match, rules.palette.names(guess))
            assert receipt.game
            rows.append((guess, Feedback(receipt.game.rows[-1].black, receipt.game.rows[-1].white)))
        assert receipt.match
        detail = receipt.match
    return detail


def _names(count: int) -> Iterator[str]:
    names = _NAMES.split()
    for number in range(count):
        lap, place = divmod(number, len(names))
        yield f"{names[place]} {lap + 1}" if lap else names[place]


def showpiece(view: BracketView) -> MatchView:
    """The final or, in a league, the winner's last match."""
    winner = view.tournament.winners[0]
    return next(match for match in reversed(view.matches) if winner in match.players)
