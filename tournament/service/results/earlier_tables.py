"""The state behind the standings at any moment, and the fair scores that are secret again."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tournament.domain.play.scoring import FAIR_TIEBREAKS
from tournament.domain.play.summary import MatchSummary, summarise_games
from tournament.domain.tournament import Tournament
from tournament.messages import Reader
from tournament.projections import queries
from tournament.service.core.event_stream import EventStream
from tournament.service.core.moments import Moment, seq_at
from tournament.service.core.receipts.fair_scores import KEPT_BACK
from tournament.service.core.receipts.secrecy import Secrecy
from tournament.service.results.table_views import (
    CalculationView,
    ExplanationView,
    StandingView,
)
from tournament.store.chain import Head


def as_it_stood(
    stream: EventStream, as_of: Moment | None
) -> tuple[Tournament, list[MatchSummary], Head]:
    if as_of is None:
        return stream.state, stream.summaries(), stream.head
    log = stream.log.until(seq_at(stream, as_of))
    then = Tournament(log)
    return then, then.summaries(), log.head()


def luck_by_entrant(
    stream: EventStream, state: Tournament, matches: Sequence[MatchSummary]
) -> Counter[int]:
    """Under any scoring, in the matches that the standings count."""
    if state is stream.state:
        games = queries.games(stream.transaction, stream.id)
    else:
        games = [game for match in state.matches() for game in summarise_games(match, state.rules)]
    counted = {match.number for match in matches if match.status == "finished" or match.is_solo}
    luck: Counter[int] = Counter()
    for game in games:
        if game.match_number in counted:
            luck[game.breaker] += game.luck
    return luck


def with_secret_luck(stream: EventStream, then: Tournament) -> set[int]:
    """The players of the matches that were finished `then`, and have a game in play again."""
    if then is stream.state:
        return set()
    reopened = {match.number for match in stream.summaries() if match.status != "finished"}
    return {
        player
        for match in then.matches()
        if match.result and match.number in reopened
        if not Secrecy(stream.state.match(match.number)).shows_fair_totals(match)
        for player in match.players
    }


def ranked_without_fair_scores(row: StandingView) -> StandingView:
    figures = {t: None if t in FAIR_TIEBREAKS.values() else n for t, n in row.tiebreaks.items()}
    return replace(row, tiebreaks=figures, average_fair_score=None)


def explained_without_fair_scores(view: ExplanationView, reader: Reader) -> ExplanationView:
    kept_back = {
        t: CalculationView(t, None, reader.say(KEPT_BACK), []) for t in FAIR_TIEBREAKS.values()
    }
    return replace(
        view,
        encounters=[replace(each, fair_score=None) for each in view.encounters],
        tiebreaks=[kept_back.get(each.tiebreak, each) for each in view.tiebreaks],
    )
