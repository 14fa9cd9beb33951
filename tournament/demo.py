"""Simulated players, who play a tournament or a festival through the ordinary use cases."""

import random
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import cycle, islice
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, NamedTuple

from tournament.analysis.players import STRATEGIES, Strategy
from tournament.domain.draw.formats import format_of
from tournament.domain.draw.rounds import by_lot
from tournament.domain.errors import BadInput
from tournament.domain.play.match import PLAYABLE
from tournament.domain.play.pegs import Feedback, Row
from tournament.domain.play.program import random_code
from tournament.domain.rules import MAX_PLAYERS, Rules
from tournament.domain.settings import resolve
from tournament.messages import Label, Message, Reader
from tournament.messages.language import SOURCE
from tournament.service.console.ties import Ties
from tournament.service.core.receipts.views import MatchDetail, MatchView
from tournament.service.core.unit_of_work import now
from tournament.service.desk import Desk
from tournament.service.results.table_views import BracketView
from tournament.service.tournaments.presets import settings_in

SLUG = "demo"
_NAMES = "Ada Ben Cyrus Dara Elif Femi Golnar Hugo Ines Jun Kaveh Lena Mina Noor Omid Pia"
_CLUBS = ("North", "South", "East")
_MOST_EXTRA_PAIRS = 5
"""On a tiny board, two perfect players could otherwise stay level for ever."""

_PLAYERS_TO_A_BOARD = 3
_MATCHES_IN_AN_HOUR = 4
"""For each player of an arena."""
_AGES = (8, 10, 12)
_PUPILS = Label(
    "24 first names, with spaces between",
    "Ada Ben Cyrus Dara Elif Femi Golnar Hugo Ines Jun Kaveh Lena "
    "Mina Noor Omid Pia Quinn Roya Sam Tara Uma Vera Wen Yusuf",
)
_SCHOOLS = Label("5 names of schools, with spaces between", "Oak River Hill Meadow Harbour")


class SchoolDay(NamedTuple):
    slug: str
    sections: list[str]
    players: dict[str, Strategy]
    """Each one's way of guessing."""
    absent: list[str]
    late: str


def fresh_database() -> Path:
    return Path(mkdtemp(prefix="mastermind-demo-"), "demo.db")


def set_up(
    desk: Desk,
    players: int,
    format: str | None,
    preset: str | None,
    rng: random.Random,
    title: str | None = None,
    *,
    scoring: str | None = None,
) -> dict[str, Strategy]:
    """Create and start the tournament. Gives each player's way of guessing."""
    if not 2 <= players <= MAX_PLAYERS:
        raise BadInput("bad-field", "The demo takes 2 to {most:,} players.", most=MAX_PLAYERS)
    settings = _given(format=format, scoring=scoring)
    rules = resolve(settings, settings_in(preset) if preset else None)
    if rules.extra_pairs is None and "extra_pairs" not in format_of(rules).lacks:
        settings["extra_pairs"] = _MOST_EXTRA_PAIRS
    if rules.rounds:
        settings["rounds"] = min(rules.rounds, players - 1)
    if format_of(rules).pairs_from_a_line:
        settings["boards"] = max(players // _PLAYERS_TO_A_BOARD, 1)
    names = list(_names(players))
    with _together(desk) as batch:
        batch.tournaments.create(SLUG, name=title, rules=preset, **settings)
        for name, club in zip(names, cycle(_CLUBS)):
            batch.players.add(name, club=club)
        batch.tournaments.enter(SLUG, *names)
        batch.rounds.start(SLUG)
    return strategies(names, rng)


def play(
    desk: Desk, players: dict[str, Strategy], rng: random.Random, slug: str = SLUG
) -> Iterator[MatchDetail]:
    """Play to the end, giving each match as it finishes. It stops where people are to play."""
    if format_of(desk.tournaments.rules(slug)).pairs_from_a_line:
        left = _MATCHES_IN_AN_HOUR * len(players) // 2
        while left > 0 and (played := list(play_round(desk, slug, players, rng))):
            left -= len(played)
            yield from played
        desk.tournaments.finish(slug)
    while True:
        yield from play_round(desk, slug, players, rng)
        if not _pair(desk, slug, rng):
            return


def set_up_festival(
    desk: Desk,
    rng: random.Random,
    slug: str = SLUG,
    lang: str = SOURCE,
    *,
    scoring: str | None = None,
) -> SchoolDay:
    """A festival with its entries in, on any desk. Nobody has checked in yet.

    Its players and schools are called robots, and those of an earlier practice are used again.
    """
    say = Reader(lang).say
    names = robots(lang)
    schools = [say(Message("{name} Robot School", name=name)) for name in say(_SCHOOLS).split()]
    sections = {f"{slug}-u{age}": age for age in _AGES}
    with _together(desk) as batch:
        batch.festivals.create(
            slug,
            name=say(Message("Robot School Day")),
            date=now().astimezone().date().isoformat(),
            venue=say(Message("Robot Hall")),
        )
        pupils, missing = zip(names, cycle(schools)), []
        for section, age in sections.items():
            title = say(Message("Robots under {age}", age=age))
            preset = "original" if age == _AGES[0] else "classic"
            settings = _given(format="swiss", rounds=3, scoring=scoring)
            batch.tournaments.create(section, name=title, rules=preset, **settings)
            batch.festivals.add(slug, section, categories=[f"U{age}"])
            theirs = dict(islice(pupils, len(names) // len(sections)))
            for name, school in theirs.items():
                if not batch.players.find(name):
                    batch.players.add(name, club=school, category=f"U{age}")
            batch.festivals.enter(slug, *theirs, section=section)
            missing.append(rng.choice(list(theirs)))
    # One of each section is missing at the start, and the last of those turns up.
    *absent, late = missing
    return SchoolDay(slug, list(sections), strategies(names, rng), absent, late)


def robots(lang: str) -> list[str]:
    say = Reader(lang).say
    return [say(Message("Robot {name}", name=name)) for name in say(_PUPILS).split()]


def start_festival(desk: Desk, day: SchoolDay) -> None:
    """Check in those who are on time, and draw the first round."""
    on_time = [name for name in day.players if name not in (*day.absent, day.late)]
    with _together(desk) as batch:
        batch.festivals.check_in(day.slug, on_time)
        batch.festivals.start(day.slug, checked_in=True)


def play_festival(desk: Desk, day: SchoolDay, rng: random.Random) -> Iterator[MatchDetail]:
    """The sections keep step, a round at a time, and the latecomer joins after the first."""
    for section in day.sections:
        yield from play_round(desk, section, day.players, rng)
    desk.festivals.check_in(day.slug, [day.late])
    while going_on := [section for section in day.sections if _pair(desk, section, rng)]:
        for section in going_on:
            yield from play_round(desk, section, day.players, rng)


def play_round(
    desk: Desk, slug: str, players: dict[str, Strategy], rng: random.Random
) -> Iterator[MatchDetail]:
    """All that can be played before the next pairing, between these players and no others.

    An arena has no such end, so there it is the matches that are ready now.
    """
    rules = desk.tournaments.rules(slug)
    while ready := [
        match
        for match in desk.matches.all(slug, open_only=True)
        if match.status in PLAYABLE
        if players.keys() >= set(match.players[: 1 if match.is_solo else 2])
    ]:
        for match in ready:
            with _together(desk) as batch:
                finished = _play_match(batch, match.match, rules, players, rng)
            yield finished
        if format_of(rules).pairs_from_a_line:
            return


def strategies(names: list[str], rng: random.Random) -> dict[str, Strategy]:
    """A way of guessing for each, from the careless to the perfect."""
    strengths = list(islice(cycle(STRATEGIES.values()), len(names)))
    rng.shuffle(strengths)
    return dict(zip(names, strengths, strict=True))


def _given(**settings: object) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value}


def _together(desk: Desk) -> AbstractContextManager[Desk]:
    return nullcontext(desk) if desk.is_batch else desk.batch()


def _pair(desk: Desk, slug: str, rng: random.Random) -> bool:
    """False if there is nothing to pair. A tie for the last place in a playoff goes by lot."""
    step = desk.tournaments.show(slug).next_step
    if step in ("play", "finished"):
        return False
    for tie in desk.group(Ties).across_the_line(slug) if step == "playoff" else ():
        desk.tournaments.decide(slug, *map(str, by_lot(list(tie.players), rng)))
    desk.rounds.next(slug)
    return True


def _play_match(
    desk: Desk, match: str, rules: Rules, players: dict[str, Strategy], rng: random.Random
) -> MatchDetail:
    detail = desk.matches.show(match)
    rows: list[tuple[Row, Feedback]] = [  # Somebody at the desk may have begun it.
        (rules.palette.parse(row.guess, rules.pegs), Feedback(row.black, row.white))
        for game in detail.games[-1:]
        for row in game.rows
        if row.guess
    ]
    while turn := detail.turn:
        if turn.move == "code":
            receipt = desk.moves.code(match, rules.palette.names(random_code(rules, rng)))
        else:
            rows = [] if turn.row == 1 else rows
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
