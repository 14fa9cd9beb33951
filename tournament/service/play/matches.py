"""Use cases: matches and their results."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from tournament.domain.draw import tables
from tournament.domain.errors import BadInput
from tournament.domain.play import results
from tournament.domain.play.match import OPEN, PLAYABLE, Match
from tournament.service.core.access.declarations import DESK, DIRECTOR, reads, writes
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.match_views import match_detail, match_view
from tournament.service.core.receipts.recording import record, record_in
from tournament.service.core.receipts.secrecy import Secrecy
from tournament.service.core.receipts.views import MatchDetail, MatchView, Receipt
from tournament.service.core.references import changing_match, viewing_match
from tournament.service.core.unit_of_work import Session, UseCases, optional_reason, tidy_reason
from tournament.service.play import own_entries

Score = int | str | Sequence[int | str]
"""The guesses that a player used as breaker: `5`, `"x"` for unsolved, `"5,4"` or `[5, 4]`."""
Scores = Mapping[str, Score] | Iterable[tuple[str, Score]]


class Matches(UseCases):
    @reads(within="slug")
    def all(
        self,
        slug: str,
        *,
        open_only: bool = False,
        round: int | None = None,
        player: str | None = None,
    ) -> list[MatchView]:
        with self._session.viewing(slug) as stream:
            entrant = None if player is None else stream.names.number(player)
            return [
                match_view(match, stream.state.rules, stream.names)
                for match in stream.summaries(entrant)
                if match.listed
                and (not open_only or match.status in OPEN)
                and round in (None, match.round)
            ]

    @reads(within="match")
    def show(self, match: str, *, reveal: bool = False) -> MatchDetail:
        with viewing_match(self._session, match) as (stream, found):
            return match_detail(found, stream.state.rules, stream.names, Secrecy(found, reveal))

    @writes(DESK, within="match")
    def result(self, match: str, scores: Scores) -> Receipt:
        """Add games without their moves."""
        with scoring(self._session, match, scores) as (stream, found, parsed):
            return record_in(stream, found, results.report(found, stream.state.rules, parsed))

    @writes(DESK, within="match")
    def take_back(self, match: str) -> Receipt:
        """Take back your own last code, row, timeout or result, while nothing depends on it."""
        with changing_match(self._session, match, ["playing", "finished"]) as (stream, found):
            return record_in(stream, found, own_entries.take_back(stream, found))

    @writes(DIRECTOR, within="match")
    def correct(
        self,
        match: str,
        scores: Scores,
        *,
        reason: str,
        cascade: bool = False,
    ) -> Receipt:
        """Replace a finished match's scores. Its games stay on record, void."""
        with scoring(self._session, match, scores, ["finished"]) as (stream, found, parsed):
            decided = results.correct(found, stream.state.rules, parsed, tidy_reason(reason))
            return record_in(stream, found, decided, cascade=cascade)

    @writes(DIRECTOR, within="match")
    def reset(self, match: str, *, reason: str, cascade: bool = False) -> Receipt:
        """Void a match's games or its forfeit, so that it is ready again."""
        with changing_match(self._session, match, ["playing", "finished"]) as (stream, found):
            decided = results.reset(found, stream.state.field.withdrawn, tidy_reason(reason))
            return record_in(stream, found, decided, cascade=cascade)

    @writes(DIRECTOR, within="match")
    def forfeit(
        self,
        match: str,
        *losers: str,
        reason: str | None = None,
        cascade: bool = False,
    ) -> Receipt:
        """One player or both lose without play."""
        with changing_match(self._session, match, of=losers) as (stream, found):
            entrants = stream.names.numbers(losers, found)
            decided = results.forfeit(found, entrants, optional_reason(reason), overrule=cascade)
            return record_in(stream, found, decided, cascade=cascade)

    @writes(DIRECTOR, within="match")
    def set_table(
        self,
        match: str,
        table: int | str,
        *,
        swap: bool = False,
        reason: str | None = None,
    ) -> Receipt:
        """Move a match to a free table or, with `swap`, exchange tables with the match there."""
        with changing_match(self._session, match) as (stream, found):
            to, why = tables.parse_table(table), optional_reason(reason)
            facts = tables.change(stream.state, found, to, stream.playable, why, swap=swap)
            return record(stream, facts, match=found.number)


@contextmanager
def scoring(
    session: Session, match: str, scores: Scores, statuses: Sequence[str] = PLAYABLE
) -> Iterator[tuple[EventStream, Match, results.Scores]]:
    typed = list(scores.items() if isinstance(scores, Mapping) else scores)
    if not typed:
        raise BadInput("no-scores", "No scores were given; give each player's, by name.")
    with changing_match(session, match, statuses, of=dict(typed)) as (stream, found):
        parsed = {}
        for name, score in typed:
            if (entrant := stream.names.number(name, found)) in parsed:
                raise BadInput(
                    "scored-twice",
                    "{player} is named twice; name each player once, with all their scores, as in "
                    "5,4.",
                    player=entrant,
                )
            text = str(score) if isinstance(score, int | str) else ",".join(map(str, score))
            parsed[entrant] = results.parse_scores(text, stream.state.rules)
        yield stream, found, parsed
