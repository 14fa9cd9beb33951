"""A match without its moves: all that brackets and standings need."""

from collections.abc import Iterable
from typing import NamedTuple

from tournament.domain.events import NOBODY, PROGRAM, MatchEnd
from tournament.domain.play.match import PLAYABLE, Match, Status
from tournament.domain.play.scoring import Total, have_fair_scores, luck_in
from tournament.domain.rules import Rules

PLAYOFF = "playoff"
"""The bracket of a league's top cut."""


class MatchSummary(NamedTuple):
    number: int
    bracket: str
    round: int
    table: int
    stage: int | None
    status: Status
    listed: bool
    """False for byes, a second final not (yet) needed, and matches that will never be played."""
    first: int | None
    second: int | None
    first_source: str
    first_source_number: int
    second_source: str
    second_source_number: int
    how: MatchEnd | None
    winner: int | None
    first_score: int | None
    second_score: int | None
    games: int
    first_cracked: int
    second_cracked: int
    first_luck: int
    second_luck: int
    """In thousandths. Only what is on record, so 0 where fair scores do not count."""
    fair: bool
    """Fair scores decided it or, while it is open, every game so far has one."""

    @property
    def is_solo(self) -> bool:
        return self.second == PROGRAM

    @property
    def totals(self) -> tuple[Total, Total]:
        return (
            Total(self.first_score or 0, self.first_luck),
            Total(self.second_score or 0, self.second_luck),
        )


class MatchCount(NamedTuple):
    matches: int
    matches_finished: int
    tables_out: list[int]
    """Those whose result is awaited."""


def count_matches(matches: Iterable[MatchSummary]) -> MatchCount:
    listed = [match for match in matches if match.listed]
    out = sorted({match.table for match in listed if match.status in PLAYABLE})
    return MatchCount(len(listed), sum(match.status == "finished" for match in listed), out)


def summarise(match: Match) -> MatchSummary:
    fixture, result, status = match.fixture, match.result, match.status
    finished = [game for game in match.games if game.score is not None]
    first, second = match.totals(finished) if finished else (Total(), Total())
    cracked_by = [game.breaker for game in finished if game.status == "cracked"]
    scores = (first.guesses, second.guesses) if finished else (None, None)
    if match.is_solo and result and result.score:  # It takes in the games that were not played.
        scores = result.score
    undecided = fixture.if_needed and status == "waiting"
    return MatchSummary(
        number=match.number,
        bracket=fixture.bracket,
        round=fixture.round,
        table=match.table,
        stage=fixture.stage,
        status=status,
        listed=not (match.dropped or NOBODY in match.seats or undecided),
        first=match.seats[0],
        second=match.seats[1],
        first_source=fixture.sources[0].kind,
        first_source_number=fixture.sources[0].number,
        second_source=fixture.sources[1].kind,
        second_source_number=fixture.sources[1].number,
        how=result.how if result else None,
        winner=result.winner if result else None,
        first_score=scores[0],
        second_score=scores[1],
        games=len(finished),
        first_cracked=cracked_by.count(match.players[0]),
        second_cracked=cracked_by.count(match.players[1]),
        first_luck=first.luck,
        second_luck=second.luck,
        fair=result.fair if result else have_fair_scores(first, second),
    )


class GameSummary(NamedTuple):
    match_number: int
    number: int
    maker: int
    breaker: int
    status: str
    score: int | None
    luck: int
    """In thousandths, under any scoring."""


def summarise_games(match: Match, rules: Rules) -> list[GameSummary]:
    return [
        GameSummary(
            *(match.number, game.number, game.maker, game.breaker, game.status, game.score),
            luck=0 if game.score is None else luck_in(game, rules),
        )
        for game in match.games
    ]
