"""Following a tournament or a series: views are cached, and dropped only where a log has moved."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple, TypeVar

from tournament.domain import events
from tournament.domain.errors import NotFound
from tournament.domain.rules import Rules
from tournament.projections import queries
from tournament.service.core.competition import Competition, competition
from tournament.service.core.event_stream import EventStream, StateCache
from tournament.service.core.names import Names
from tournament.service.core.receipts.match_views import match_detail
from tournament.service.core.receipts.secrecy import Secrecy
from tournament.service.core.receipts.views import MatchDetail
from tournament.service.core.unit_of_work import Session, UseCases, naming
from tournament.service.live.play import SeatView, seat_of
from tournament.service.live.position import Position, champions_of, position_of
from tournament.store import listings
from tournament.store.listings import Kind as Kind  # The web may not import the store.

Topic = Hashable
"""Something that a view depends on, and that can change. A slug alone stands for all of it."""
Group = TypeVar("Group", bound=UseCases)

_MOST_EVENTS = 1000
"""After more events than this, everything is taken to have changed."""
_WITHIN_A_GAME = {
    kind.__name__
    for kind in (
        *(events.GuessMade, events.FeedbackGiven, events.TimeGiven),
        *(events.ClockPaused, events.ClockResumed),
    )
}
_SEATINGS = events.MatchScheduled.__name__, events.MatchCalled.__name__
_WALL = 128
"""Up to this many players, the wall shows each new seating at once."""


class Version(NamedTuple):
    """How far a log has got, and so how recent a table of the whole field must be."""

    seq: int = 0
    redrawn: int = 0
    """The last event that changed the field, the draw or a ruling, or that ended a round."""
    scored: int = 0
    """The last that changed a match's score or status."""
    renamings: int = 0


@dataclass
class _Views:
    matches: dict[int, MatchDetail] = field(default_factory=dict)
    seats: dict[int, tuple[SeatView, set[Topic]]] = field(default_factory=dict)
    positions: dict[int, tuple[Position, set[Topic]]] = field(default_factory=dict)
    champions: list[int] | None = None


def require_shown(stream: EventStream) -> None:
    """A cancelled tournament has no pages."""
    if stream.cancelled:
        raise NotFound("tournament-cancelled", "{slug} is cancelled.", slug=stream.slug)


class LiveTournament:
    """One tournament's cached views. None of them holds a code that is in play."""

    def __init__(self, slug: str) -> None:
        self.slug, self.version, self._views = slug, Version(), _Views()
        self._boards: Topic = slug, "which matches are in play"
        self._names: Names | None = None
        self._has_open_matches = False

    def catch_up(self, session: Session, stream: EventStream, topics: set[Topic]) -> set[Topic]:
        """Gives what has changed. Until the next call, whatever is read is noted in `topics`."""
        self._session, self._stream, self._topics = session, stream, topics
        seq, renamings = stream.head.seq, listings.renamings(stream.transaction, stream.id)
        same_names = self._names and renamings == self.version.renamings
        is_near = seq - self.version.seq < _MOST_EVENTS
        changes: set[Topic] = self._read_new_events() if same_names and is_near else {self.slug}
        if self.slug in changes:
            self.status, self.size = stream.status, len(stream.state.field.entrants)
            self._has_open_matches = stream.has_open_matches()
            self.version, self._views = Version(seq, seq, seq, renamings), _Views()
        elif self._names:
            stream.names.recall(self._names)
        self._names = stream.names
        return changes

    def _read_new_events(self) -> set[Topic]:
        stream, slug, views = self._stream, self.slug, self._views
        if stream.head.seq <= self.version.seq:
            return set()
        changes: set[Topic] = set()
        version = self.version._replace(seq=stream.head.seq)
        for stored in stream.log.page(self.version.seq):
            if (number := stored.match_number) is None:
                return {slug}
            changes.add((slug, "match", number))
            views.matches.pop(number, None)
            if stored.type not in _WITHIN_A_GAME:
                changes |= {self._boards, (slug, "result", number), *self._players_of(number)}
                version = version._replace(scored=stored.seq)
            if stored.type in events.RULINGS or (stored.type in _SEATINGS and self.size <= _WALL):
                version = version._replace(redrawn=stored.seq)
        if self._boards in changes:
            # A round has ended or been reopened, or a correction may have changed who has won.
            if not (self._has_open_matches and stream.has_open_matches()):
                return {slug}
            views.positions = {e: p for e, p in views.positions.items() if changes.isdisjoint(p[1])}
        views.seats = {e: seat for e, seat in views.seats.items() if changes.isdisjoint(seat[1])}
        self.version = version
        return changes

    def _players_of(self, match: int) -> set[Topic]:
        return {(self.slug, "player", each) for each in self._stream.state.match(match).people}

    @property
    def rules(self) -> Rules:
        return self._stream.state.rules

    @property
    def title(self) -> str:
        return self._stream.title

    def match(self, number: int) -> MatchDetail:
        self._topics.add((self.slug, "match", number))
        if number not in self._views.matches:
            match = self._stream.state.match(number)
            detail = match_detail(match, self.rules, self._stream.names, Secrecy(match))
            self._views.matches[number] = detail
        return self._views.matches[number]

    def count_playing(self) -> int:
        self._topics.add(self._boards)
        return queries.count_playing(self._stream.transaction, self._stream.id)

    def playing(self, page: int, size: int) -> list[MatchDetail]:
        self._topics.add(self._boards)
        stream, skip = self._stream, (page - 1) * size
        return list(map(self.match, queries.playing(stream.transaction, stream.id, skip, size)))

    def seat(self, entrant: int) -> SeatView:
        if entrant not in self._views.seats:
            position, topics = self._position(entrant)
            seat = seat_of(self._stream, entrant, position, with_code=False)
            self._views.seats[entrant] = seat, {*topics, (self.slug, "match", position.match)}
        seat, topics = self._views.seats[entrant]
        self._topics.update(topics)
        return seat

    def _position(self, entrant: int) -> tuple[Position, set[Topic]]:
        if entrant not in self._views.positions:
            position = position_of(self._stream, entrant, self._champions)
            topics: set[Topic] = {(self.slug, "player", entrant)}
            # A correction can unseat them, and the change then names the match but not them.
            theirs = [each.number for each in (position.last, *position.upcoming) if each]
            for number in position.match, *theirs, *position.table_sharers:
                topics.add((self.slug, "result", number))
            if position.match:  # It may have to wait until the opponent has finished another.
                topics |= self._players_of(position.match)
            self._views.positions[entrant] = position, topics
        return self._views.positions[entrant]

    def _champions(self, stream: EventStream) -> list[int]:
        if self._views.champions is None:
            self._views.champions = champions_of(stream)
        return self._views.champions

    def use(self, group: type[Group]) -> Group:
        """Any use cases, on the open snapshot. What they read is not noted."""
        return group(self._session)


@dataclass(frozen=True)
class Snapshot:
    """A tournament, a festival or a season, within one read transaction."""

    slug: str
    kind: Kind
    seq: int
    """The number of events in all its logs."""
    require_shown: Callable[[], None]
    tournaments: Mapping[str, LiveTournament]
    """By slug. A lone tournament is its own only one."""
    versions: Mapping[str, Version]
    """Each tournament's and, in a series, its own."""
    changes: set[Topic]
    """Since the last snapshot."""
    topics: set[Topic]
    """What has been read."""

    def tournament(self, slug: str) -> LiveTournament:
        if slug not in self.tournaments:
            raise NotFound("unknown-page", "There is no such page.")
        self.topics.add(slug)
        return self.tournaments[slug]


class Watch:
    """For one thread at a time."""

    def __init__(self, session: Session, slug: str, kind: Kind) -> None:
        self._session = replace(session, cached=StateCache())
        self._slug, self._kind = slug, kind
        self._tournaments: dict[str, LiveTournament] = {}
        self._series_seq = self._series_changes = 0

    @contextmanager
    def snapshot(self) -> Iterator[Snapshot]:
        with self._session.reading() as work:
            work.keeps_state = True
            # A section's `Competition` reads its festival's log, which is too slow for every tick.
            series = None if self._kind == "tournament" else competition(work, self._slug)
            streams = series.tournaments if series else [work.stream(self._slug)]
            with nullcontext() if series else naming(streams[0]):
                yield self._catch_up(self._session.within(work), series, streams)
            for stream in streams:
                self._session.cached.keep(stream)

    def _catch_up(
        self, session: Session, series: Competition | None, streams: list[EventStream]
    ) -> Snapshot:
        earlier, changes, topics = self._tournaments, set[Topic](), set[Topic]()
        now = {each.slug: earlier.get(each.slug) or LiveTournament(each.slug) for each in streams}
        for stream in streams:
            changes |= now[stream.slug].catch_up(session, stream, topics)
        self._tournaments = now
        versions = {slug: each.version for slug, each in now.items()}
        seq = sum(stream.head.seq for stream in streams)
        if series is None:
            slug, require = streams[0].slug, partial(require_shown, streams[0])
            return Snapshot(slug, "tournament", seq, require, now, versions, changes, topics)
        if (series.own.head.seq, now) != (self._series_seq, earlier):
            self._series_seq = series.own.head.seq
            self._series_changes += 1
            changes.add(series.slug)
        # Any change to a series counts as a renaming, after which old tables are never shown.
        versions[series.slug] = Version(renamings=self._series_changes)
        seq += self._series_seq
        return Snapshot(
            series.slug, series.kind, seq, series.require_shown, now, versions, changes, topics
        )
