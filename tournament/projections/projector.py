"""Filling the read tables. A match's rows are a function of its folded state, live or rebuilt."""

from collections.abc import Iterable, Iterator
from itertools import islice

from sqlalchemy import bindparam, delete, insert

from tournament.domain.play.match import Match
from tournament.domain.play.summary import GameSummary, MatchSummary, summarise, summarise_games
from tournament.domain.rules import Rules
from tournament.projections import queries
from tournament.projections.tables import GameRow, MatchRow
from tournament.store.tables import table_of
from tournament.store.transaction import Transaction

_BATCH = 1000

_matches, _games = table_of(MatchRow), table_of(GameRow)
_ADD_MATCHES, _ADD_GAMES = insert(_matches), insert(_games)
_CLEAR_MATCHES = delete(_matches).where(_matches.c.tournament_id == bindparam("tournament"))
_CLEAR_GAMES = delete(_games).where(_games.c.tournament_id == bindparam("tournament"))
_DROP_MATCH = _CLEAR_MATCHES.where(_matches.c.number == bindparam("match"))
_DROP_GAMES = _CLEAR_GAMES.where(_games.c.match_number == bindparam("match"))

Rows = tuple[list[MatchSummary], list[GameSummary]]


def _rows(match: Match | None, rules: Rules) -> Rows:
    if match is None or match.dropped == "cancelled":
        return [], []
    return [summarise(match)], summarise_games(match, rules)


def project(
    transaction: Transaction,
    tournament: int,
    rules: Rules,
    changes: Iterable[tuple[Match | None, Match]],
) -> None:
    """Write the rows that differ between each match before a command and after it."""
    matches: list[MatchSummary] = []
    games: list[GameSummary] = []
    for before, after in changes:
        old_match, old_games = _rows(before, rules)
        new_match, new_games = _rows(after, rules)
        if new_match != old_match:
            if old_match:
                transaction.run(_DROP_MATCH, tournament=tournament, match=after.number)
            matches += new_match
        if new_games != old_games:
            if old_games:
                transaction.run(_DROP_GAMES, tournament=tournament, match=after.number)
            games += new_games
    for statement, rows in ((_ADD_MATCHES, matches), (_ADD_GAMES, games)):
        if rows:
            transaction.run_many(
                statement, ({"tournament_id": tournament, **row._asdict()} for row in rows)
            )


def rebuild(
    transaction: Transaction, tournament: int, rules: Rules, matches: Iterable[Match]
) -> None:
    transaction.run(_CLEAR_MATCHES, tournament=tournament)
    transaction.run(_CLEAR_GAMES, tournament=tournament)
    fresh = ((None, match) for match in matches)
    while batch := list(islice(fresh, _BATCH)):
        project(transaction, tournament, rules, batch)


def stale(
    transaction: Transaction, tournament: int, rules: Rules, matches: Iterable[Match]
) -> Iterator[int]:
    """The numbers of the matches whose stored rows are not what the log gives."""
    stored_matches = set(queries.matches(transaction, tournament))
    stored_games = set(queries.games(transaction, tournament))
    for match in matches:
        summaries, games = _rows(match, rules)
        if not (stored_matches.issuperset(summaries) and stored_games.issuperset(games)):
            yield match.number
        stored_matches.difference_update(summaries)
        stored_games.difference_update(games)
    yield from (summary.number for summary in stored_matches)
    yield from (game.match_number for game in stored_games)
