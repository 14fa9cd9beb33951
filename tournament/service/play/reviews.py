"""Use cases: the review of a game, and a tournament summed up for the prize-giving."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from tournament.analysis.review import Judgement, in_words, sum_up
from tournament.analysis.search import is_searched
from tournament.domain.errors import Conflict
from tournament.domain.play.game import Game
from tournament.domain.play.match import Match
from tournament.domain.play.scoring import Total, luck_by_row, luck_in
from tournament.domain.rules import Rules
from tournament.domain.text import rounded
from tournament.messages import (
    Message,
    Reader,
)
from tournament.service.core import references
from tournament.service.core.access.declarations import DIRECTOR, reads
from tournament.service.core.progress import Progress, quietly
from tournament.service.core.receipts.fair_scores import fair_average, in_guesses
from tournament.service.core.receipts.match_views import game_view
from tournament.service.core.receipts.secrecy import Secrecy
from tournament.service.core.receipts.views import GameView
from tournament.service.core.references import find_match
from tournament.service.core.unit_of_work import UseCases
from tournament.service.play.habits import HabitView, habits_in
from tournament.service.play.judging import Judge, judging

_LESSONS = 3


@dataclass(frozen=True)
class ReviewRow:
    guess: list[str]
    black: int
    white: int
    """Like `black`, as the breaker was told it."""
    wrong_mark: bool
    codes_before: int
    codes_after: int
    best_guess: list[str] | None
    skill: int | None
    luck: int | None
    contradicts: list[int]
    remaining: list[list[str]]
    luck_guesses: float | None = None
    """The guesses that its feedback saved. None where it does not count towards the fair score."""


@dataclass(frozen=True)
class ReviewView:
    game: str
    codemaker: str
    codebreaker: str
    code: list[str] | None
    status: str
    score: int | None
    rows: list[ReviewRow]
    skill: int | None
    luck: int | None
    searched: bool
    """False on a board too large to search for the best guess."""
    summary: str
    fair_score: float | None = None
    """Its score, and the `luck_guesses` of its rows."""


@dataclass(frozen=True)
class PlayerStats:
    player: str
    games: int
    average_guesses: float | None
    skill: int | None
    luck: int | None
    wrong_marks: int
    disqualified: bool = False
    average_fair_score: float | None = None


@dataclass(frozen=True)
class StatsView:
    tournament: str
    name: str
    games: int
    players: list[PlayerStats]
    histogram: dict[int, int]
    """How many codes were cracked in each number of guesses."""
    unsolved: int
    best_game: ReviewView | None
    hardest_code: ReviewView | None
    searched: bool
    habits: list[HabitView] = field(default_factory=list)
    """What to teach next: those that cost the group the most."""


class Reviewed(NamedTuple):
    game: Game
    view: GameView
    judgements: Sequence[Judgement]


class Reviews(UseCases):
    @reads(within="game_or_match")
    def review(self, game_or_match: str) -> list[ReviewView]:
        """The game named, or those of a match's games that were played out with their moves."""
        reference = references.parse(game_or_match)
        with self._session.viewing(reference.slug) as stream:
            match = find_match(stream, reference, statuses=["finished"])
            rules = stream.state.rules
            games = [
                (game, game_view(game, rules, stream.names, Secrecy(match)))
                for game in _reviewable(match, reference.game)
            ]
        with judging(self._session, rules) as judge:
            reviewed = [_reviewed(*game, judge) for game in games]
        return [review_view(each, rules, self._session.reader) for each in reviewed]

    @reads(DIRECTOR, within="slug")
    def stats(self, slug: str, *, progress: Progress = quietly) -> StatsView:
        """A tournament summed up for the prize-giving, and for the next lesson."""
        with self._session.viewing(slug) as stream:
            rules, names, title = stream.state.rules, stream.names, stream.title
            players = {entrant: names(entrant) for entrant in stream.state.field.entrants}
            matches, out = stream.state.matches(), stream.state.field.disqualified
            games = [
                (game, game_view(game, rules, names, Secrecy(match)))
                for match in matches
                for game in match.games
                if game.score is not None
            ]
        with judging(self._session, rules) as judge:
            reviewed = [_reviewed(*game, judge) for game in progress(games, Message("Reviewing"))]
        broken = defaultdict(list)
        for each in reviewed:
            broken[each.game.breaker].append(each)
        wrong_marks = Counter(
            game.maker
            for match in matches
            for game in match.standing_games
            for turn in game.turns
            if turn.placed
        )
        rows = [
            _player_stats(name, broken[n], wrong_marks[n], n in out, rules)
            for n, name in players.items()
        ]
        cracked = [each for each in reviewed if each.game.status == "cracked"]
        unsolved = [each for each in reviewed if each.game.status == "uncracked"]
        candidates = (e for e in cracked if e.judgements and e.game.breaker not in out)
        best = max(candidates, key=_merit, default=None)
        fairly_played = (
            e
            for e in cracked + unsolved
            if e.judgements and not e.game.out_of_time and e.game.maker not in out
        )
        hardest = max(fairly_played, key=lambda e: (e.game.score, _merit(e)), default=None)
        return StatsView(
            tournament=stream.slug,
            name=title,
            games=len(reviewed),
            players=sorted(rows, key=partial(_place, rules=rules)),
            histogram=dict(sorted(Counter(each.game.score or 0 for each in cracked).items())),
            unsolved=len(unsolved),
            best_game=best and review_view(best, rules, stream.reader),
            hardest_code=hardest and review_view(hardest, rules, stream.reader),
            searched=is_searched(rules),
            habits=habits_in(((rules, e.judgements) for e in reviewed), stream.reader)[:_LESSONS],
        )


def _reviewable(match: Match, number: int | None) -> list[Game]:
    games = match.standing_games if number is None else [match.game(number)]
    for game in games:
        # The codes still possible would give a secret one away.
        if not Secrecy(match).shows_code(game):
            raise Conflict(
                "game-in-play",
                "Game {game} of {match} is not finished, and only a finished game is reviewed.",
                game=game.number,
                match=match.number,
            )
    if not any(game.turns for game in games):
        raise Conflict("no-moves", "{match} has no moves on record to review.", match=match.number)
    return [game for game in games if game.turns]


def _reviewed(game: Game, view: GameView, judge: Judge) -> Reviewed:
    return Reviewed(game, view, judge.judgements(game))


def _merit(reviewed: Reviewed) -> tuple[bool, int, int]:
    """Highest skill, among games long enough to show any; then the least helped by luck."""
    skill, luck = sum_up(reviewed.judgements)
    return len(reviewed.judgements) >= 3, skill or 0, -(luck or 0)


def _place(row: PlayerStats, rules: Rules) -> tuple[bool, bool, float | None]:
    average = row.average_fair_score if rules.scoring == "fair" else row.average_guesses
    return row.disqualified, not row.games, average


def _player_stats(
    name: str, games: Sequence[Reviewed], wrong_marks: int, disqualified: bool, rules: Rules
) -> PlayerStats:
    total = sum(each.game.score or 0 for each in games)
    skill, luck = sum_up([judgement for each in games for judgement in each.judgements])
    average = rounded(total / len(games)) if games else None
    fair = fair_average(Total(total, sum(luck_in(e.game, rules) for e in games)), len(games))
    return PlayerStats(name, len(games), average, skill, luck, wrong_marks, disqualified, fair)


def review_view(reviewed: Reviewed, rules: Rules, reader: Reader) -> ReviewView:
    game, view, judgements = reviewed
    names, luck = rules.palette.names, map(in_guesses, luck_by_row(game, rules))
    rows = [
        ReviewRow(
            guess=names(row.guess),
            black=row.feedback.black,
            white=row.feedback.white,
            wrong_mark=turn.placed is not None,
            codes_before=row.codes_before,
            codes_after=row.codes_after,
            best_guess=names(row.best_guess) if row.best_guess else None,
            skill=row.skill,
            luck=row.luck,
            contradicts=list(row.contradicts),
            remaining=[names(code) for code in row.remaining],
            luck_guesses=next(luck, None),
        )
        for turn, row in zip(game.scored_turns, judgements, strict=True)
    ]
    cracked = game.scored_turns[-1].guess == game.code
    saved = None if rows[0].luck_guesses is None else in_guesses(luck_in(game, rules))
    return ReviewView(
        view.game,
        view.codemaker,
        view.codebreaker,
        view.code,
        view.status,
        view.score,
        rows,
        *sum_up(judgements),
        searched=is_searched(rules),
        summary=reader.say(in_words(view.codebreaker, judgements, cracked, saved)),
        fair_score=view.fair_score,
    )
