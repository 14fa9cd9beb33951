"""A tournament under watch: views are kept, and made again only where the log has moved."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from tournament.domain import events
from tournament.domain.errors import NotFound
from tournament.domain.rules import Rules
from tournament.projections import queries
from tournament.service.core.event_stream import EventStream, StateCache
from tournament.service.core.names import Names
from tournament.service.core.receipts.match_views import match_detail
from tournament.service.core.receipts.secrecy import Secrecy
from tournament.service.core.receipts.views import MatchDetail
from tournament.service.core.unit_of_work import Session, UseCases
from tournament.service.live.play import SeatView, seat_of
from tournament.service.live.position import Position, champions_of, position_of
from tournament.store import listings

Topic = Hashable
"""Something that a view depends on, and that news can be about."""
Group = TypeVar("Group", bound=UseCases)

EVERYTHING: Topic = "everything"
_BOARDS: Topic = "which matches are in play"
_MOST_NEWS = 1000
"""After more events than this, everything is taken to have changed."""
_WITHIN_A_GAME = {
    kind.__name__
    for kind in (
        *(events.GuessMade, events.FeedbackGiven, events.TimeGiven),
        *(events.ClockPaused, events.ClockResumed),
    )
}


class Milestones(NamedTuple):
    """How recent a table of the whole field must be, to be right."""

    redrawn: int = 0
    """The last event that changed the field, the draw or a ruling, or that ended a round."""
    scored: int = 0
    """The last that changed a match's score or status."""
    renamings: int = 0


@dataclass
class _Kept:
    seq: int = 0
    milestones: Milestones = field(default_factory=Milestones)
    has_open_matches: bool = False
    names: Names | None = None
    matches: dict[int, MatchDetail] = field(default_factory=dict)
    seats: dict[int, tuple[SeatView, set[Topic]]] = field(default_factory=dict)
    positions: dict[int, tuple[Position, set[Topic]]] = field(default_factory=dict)
    champions: list[int] | None = None


def require_shown(stream: EventStream) -> None:
    """A cancelled tournament has no pages."""
    if stream.cancelled:
        raise NotFound("tournament-cancelled", "{slug} is cancelled.", slug=stream.slug)


class Watch:
    """For one thread at a time."""

    def __init__(self, session: Session, slug: str) -> None:
        self._session = replace(session, cached=StateCache())
        self._slug = slug
        self._kept = _Kept()

    @contextmanager
    def look(self) -> Iterator["Look"]:
        with self._session.following(self._slug) as (work, stream):
            yield self.look_at(self._session.within(work), stream)

    def look_at(self, session: Session, stream: EventStream) -> "Look":
        """In a snapshot that is open already."""
        news = self._catch_up(stream)
        return Look(session, stream, self._kept, news)

    def _catch_up(self, stream: EventStream) -> set[Topic]:
        kept, seq = self._kept, stream.head.seq
        renamings = listings.renamings(stream.transaction, stream.id)
        knows_names = kept.names and renamings == kept.milestones.renamings
        news = self._news(stream) if knows_names and seq - kept.seq < _MOST_NEWS else {EVERYTHING}
        if EVERYTHING in news:
            self._kept = kept = _Kept(
                seq, Milestones(seq, seq, renamings), stream.has_open_matches()
            )
        elif news:
            kept.seats = {e: seat for e, seat in kept.seats.items() if news.isdisjoint(seat[1])}
            if _BOARDS in news:
                kept.positions = {e: p for e, p in kept.positions.items() if news.isdisjoint(p[1])}
        if kept.names:
            stream.names.recall(kept.names)
        kept.seq, kept.names = seq, stream.names
        return news

    def _news(self, stream: EventStream) -> set[Topic]:
        kept = self._kept
        news: set[Topic] = set()
        for stored in stream.log.page(kept.seq) if stream.head.seq > kept.seq else ():
            if (number := stored.match_number) is None:
                return {EVERYTHING}
            news.add(("match", number))
            kept.matches.pop(number, None)
            if stored.type not in _WITHIN_A_GAME:
                news |= {_BOARDS, *(("player", e) for e in stream.state.match(number).players)}
                news.add(("result", number))
                kept.milestones = kept.milestones._replace(scored=stored.seq)
            if stored.type in events.RULINGS:
                kept.milestones = kept.milestones._replace(redrawn=stored.seq)
        # A round has ended or been reopened, or a correction may have changed who has won.
        if _BOARDS in news and not (kept.has_open_matches and stream.has_open_matches()):
            return {EVERYTHING}
        return news


class Look:
    """One snapshot. It notes in `topics` what has been asked of it. It gives no code in play."""

    def __init__(
        self, session: Session, stream: EventStream, kept: _Kept, news: set[Topic]
    ) -> None:
        self._session, self._stream, self._kept = session, stream, kept
        self.slug, self.seq, self.milestones = stream.slug, stream.head.seq, kept.milestones
        self.news = news
        """Since the last look."""
        self.topics: set[Topic] = set()

    def require_shown(self) -> None:
        require_shown(self._stream)

    @property
    def rules(self) -> Rules:
        return self._stream.state.rules

    @property
    def title(self) -> str:
        return self._stream.title

    def match(self, number: int) -> MatchDetail:
        self.topics.add(("match", number))
        if number not in self._kept.matches:
            match = self._stream.state.match(number)
            detail = match_detail(match, self.rules, self._stream.names, Secrecy(match))
            self._kept.matches[number] = detail
        return self._kept.matches[number]

    def count_playing(self) -> int:
        self.topics.add(_BOARDS)
        return queries.count_playing(self._stream.transaction, self._stream.id)

    def playing(self, skip: int, most: int) -> list[MatchDetail]:
        self.topics.add(_BOARDS)
        numbers = queries.playing(self._stream.transaction, self._stream.id, skip, most)
        return list(map(self.match, numbers))

    def seat(self, entrant: int) -> SeatView:
        if entrant not in self._kept.seats:
            position, topics = self._position(entrant)
            seat = seat_of(self._stream, entrant, position, with_code=False)
            self._kept.seats[entrant] = seat, {*topics, ("match", position.match)}
        seat, topics = self._kept.seats[entrant]
        self.topics |= topics
        return seat

    def _position(self, entrant: int) -> tuple[Position, set[Topic]]:
        if entrant not in self._kept.positions:
            position = position_of(self._stream, entrant, self._champions)
            topics: set[Topic] = {("player", entrant)}
            # A correction can unseat them, and the news then names the match but not them.
            theirs = [each.number for each in (position.last, *position.upcoming) if each]
            topics.update(
                ("result", number) for number in (position.match, *theirs, *position.table_sharers)
            )
            if position.match:  # It may have to wait until the opponent has finished another.
                players = self._stream.state.match(position.match).players
                topics.update(("player", each) for each in players)
            self._kept.positions[entrant] = position, topics
        return self._kept.positions[entrant]

    def _champions(self, stream: EventStream) -> list[int]:
        if self._kept.champions is None:
            self._kept.champions = champions_of(stream)
        return self._kept.champions

    def use(self, group: type[Group]) -> Group:
        """Any use cases, on this snapshot. What they read is not noted."""
        return group(self._session)
