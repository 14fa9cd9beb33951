"""Use cases: how a player is getting on, week by week, and what holds them back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date as Day
from itertools import chain
from typing import NamedTuple

from tournament.analysis.review import Judgement, sum_up
from tournament.domain.errors import Forbidden
from tournament.domain.events import GameFinished, GameReported
from tournament.domain.play.game import Game
from tournament.domain.play.scoring import Total, luck_in
from tournament.domain.rules import Rules
from tournament.domain.text import rounded
from tournament.service.core.access.declarations import DIRECTOR, reads
from tournament.service.core.access.permissions import recognise
from tournament.service.core.competition import occasion_of
from tournament.service.core.people import view_of
from tournament.service.core.receipts.fair_scores import fair_average
from tournament.service.core.receipts.views import PlayerView
from tournament.service.core.unit_of_work import UnitOfWork, UseCases
from tournament.service.people import careers
from tournament.service.play.habits import HabitView, habits_in
from tournament.service.play.judging import judging
from tournament.store import listings, practice
from tournament.store.register import Player

WEEKS = 12
"""The latest in which they played."""
RECENT_GAMES = 20
"""A habit is sought in these alone, so that one which has been dropped is not told again."""


@dataclass(frozen=True)
class WeekView:
    date: Day
    """The first on which they played."""
    games: int
    average_guesses: float
    average_fair_score: float | None
    skill: int | None
    """None if no game has its rows on record."""


@dataclass(frozen=True)
class ProgressView(PlayerView):
    weeks: list[WeekView]
    """Oldest first."""
    habit: HabitView | None
    """The one that costs them the most."""

    @property
    def has_skill(self) -> bool:
        return any(week.skill is not None for week in self.weeks)


class _Played(NamedTuple):
    day: Day
    rules: Rules
    game: Game


class PlayerProgress(UseCases):
    PART_OF = "players"

    @reads(DIRECTOR)
    def progress(self, player: str, *, tournament: str | None = None) -> ProgressView:
        """Their skill week by week, and their costliest habit. Of namesakes, the one entered."""
        with self._session.reading() as work:
            person = careers.whose(work, player, tournament)
            weeks = _by_week(list(_games_of(work, person)))
        judged = [[self._judged(each) for each in week] for week in weeks]
        games = zip(chain(*weeks), chain(*judged), strict=True)
        recent = [(each.rules, rows) for each, rows in games if rows][-RECENT_GAMES:]
        return ProgressView(
            **vars(view_of(person)),
            weeks=list(map(_week_view, weeks, judged)),
            habit=next(iter(habits_in(recent, self._session.reader)), None),
        )

    def own_progress(self, secret: str) -> ProgressView:
        """That of a card's holder. No other player or spectator is shown it."""
        with self._session.reading() as work:
            card = recognise(work, secret)
        if not (card.slug and card.entrant):
            raise Forbidden("wrong-link", "That is for players.")
        return self.progress(str(card.entrant), tournament=card.slug)

    def _judged(self, played: _Played) -> Sequence[Judgement]:
        with judging(self._session, played.rules) as judge:
            return judge.judgements(played.game)


def _games_of(work: UnitOfWork, person: Player) -> Iterator[_Played]:
    """As breaker, in the order of play. A tournament's date, if it has one, is that of them all."""
    for slug, numbers in listings.entries(work.transaction, [person.id]).items():
        stream = work.stream(slug)
        if stream.cancelled or stream.id in practice.tournaments(work.transaction):
            continue
        announced = occasion_of(stream).date
        for number in (match.number for entrant in numbers for match in stream.summaries(entrant)):
            games = stream.state.match(number).games
            if theirs := [g for g in games if g.breaker in numbers and g.score is not None]:
                log = stream.log.of_match(number)
                ends = {
                    e.game: s.time
                    for s in log
                    if isinstance(e := s.fact.event, GameFinished | GameReported)
                }
                for game in theirs:
                    day = (
                        Day.fromisoformat(announced)
                        if announced
                        else ends[game.number].astimezone().date()
                    )
                    yield _Played(day, stream.state.rules, game)


def _by_week(games: Sequence[_Played]) -> list[list[_Played]]:
    weeks = defaultdict(list)
    for each in sorted(games, key=lambda each: each.day):
        weeks[each.day.isocalendar()[:2]].append(each)
    return list(weeks.values())[-WEEKS:]


def _week_view(games: Sequence[_Played], judged: Sequence[Sequence[Judgement]]) -> WeekView:
    guesses = sum(each.game.score or 0 for each in games)
    luck = sum(luck_in(each.game, each.rules) for each in games)
    return WeekView(
        games[0].day,
        len(games),
        rounded(guesses / len(games)),
        fair_average(Total(guesses, luck), len(games)),
        skill=sum_up(list(chain(*judged)))[0],
    )
