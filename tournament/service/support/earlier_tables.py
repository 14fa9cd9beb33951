"""What the standings rest on, now or at an earlier moment, and what an undo has since hidden."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tournament.domain.play.scoring import FAIR_TIEBREAKS
from tournament.domain.play.summary import MatchSummary, summarise_games
from tournament.domain.tournament import Tournament
from tournament.messages import Reader
from tournament.projections import queries
from tournament.service.presentation.fair_scores import KEPT_BACK
from tournament.service.presentation.secrecy import Secrecy
from tournament.service.presentation.table_views import (
    CalculationView,
    ExplanationView,
    StandingView,
)
from tournament.service.support.moments import Moment, seq_at
from tournament.service.transaction.ledger import Ledger
from tournament.store.chain import Head


def as_it_stood(
    ledger: Ledger, as_of: Moment | None
) -> tuple[Tournament, list[MatchSummary], Head]:
    if as_of is None:
        return ledger.state, ledger.summaries(), ledger.head
    log = ledger.log.until(seq_at(ledger, as_of))
    then = Tournament(log)
    return then, then.summaries(), log.head()


def luck_by_entrant(
    ledger: Ledger, state: Tournament, matches: Sequence[MatchSummary]
) -> Counter[int]:
    """Under any scoring, in the matches that the standings count."""
    if state is ledger.state:
        games = queries.games(ledger.transaction, ledger.id)
    else:
        games = [game for match in state.matches() for game in summarise_games(match, state.rules)]
    counted = {match.number for match in matches if match.status == "finished"}
    luck: Counter[int] = Counter()
    for game in games:
        if game.match_number in counted:
            luck[game.breaker] += game.luck
    return luck


def with_secret_luck(ledger: Ledger, then: Tournament) -> set[int]:
    """The players of the matches that were finished `then`, and have a game in play again."""
    if then is ledger.state:
        return set()
    reopened = {match.number for match in ledger.summaries() if match.status != "finished"}
    return {
        player
        for match in then.matches()
        if match.result and match.number in reopened
        if not Secrecy(ledger.state.match(match.number)).shows_fair_totals(match)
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
