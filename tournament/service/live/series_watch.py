"""A festival or a season under watch: a watch on each of its tournaments, in one snapshot."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from tournament.domain.errors import NotFound
from tournament.service.core.competition import Competition, competition
from tournament.service.core.event_stream import StateCache
from tournament.service.core.unit_of_work import Session
from tournament.service.live.watch import EVERYTHING, Look, Milestones, Topic, Watch
from tournament.service.series.combined import counts


class SeriesMilestones(NamedTuple):
    """A series has many logs, so its own milestones are numbered by looks, and not by events."""

    overview: Milestones = Milestones()
    table: Milestones = Milestones()
    """Of only those tournaments that count in the combined table."""
    tournaments: Mapping[str, Milestones] = {}
    """Each one's own, by slug."""


class SeriesWatch:
    """For one thread at a time."""

    def __init__(self, session: Session, slug: str) -> None:
        self._session = replace(session, cached=StateCache())
        self._slug = slug
        self._watches: dict[str, Watch] = {}
        self._counted: set[str] = set()
        self._milestones = SeriesMilestones()
        self._looks = self._seq = 0

    @contextmanager
    def look(self) -> Iterator["SeriesLook"]:
        with self._session.reading() as work:
            work.keeps_state = True
            series, session = competition(work, self._slug), self._session.within(work)
            self._looks += 1
            watches = {
                each.slug: self._watches.get(each.slug) or Watch(self._session, each.slug)
                for each in series.tournaments
            }
            looks = {e.slug: watches[e.slug].look_at(session, e) for e in series.tournaments}
            remade = (series.own.head.seq, watches) != (self._seq, self._watches)
            self._seq, self._watches = series.own.head.seq, watches
            self._milestones = self._moved_on(series, looks, remade)
            yield SeriesLook(series, looks, self._milestones, remade)
            for stream in work.streams.values():
                self._session.cached.keep(stream)

    def _moved_on(
        self, series: Competition, looks: Mapping[str, Look], remade: bool
    ) -> SeriesMilestones:
        overview, table, earlier = self._milestones
        if remade:  # As after a renaming, the old tables may not be shown at all.
            overview = table = Milestones(*[self._looks] * 3)
        for stream in series.tournaments:
            was, now = earlier.get(stream.slug, Milestones()), looks[stream.slug].milestones
            if was != now:
                overview, counted = (
                    self._following(overview, was, now),
                    stream.slug in self._counted,
                )
                self._counted -= {stream.slug}
                if counts(series.kind, stream.status):
                    self._counted.add(stream.slug)
                if counted or stream.slug in self._counted:
                    table = self._following(table, was, now)
        return SeriesMilestones(overview, table, {s: look.milestones for s, look in looks.items()})

    def _following(self, own: Milestones, was: Milestones, now: Milestones) -> Milestones:
        """Each milestone that a tournament has passed is passed by the series in this look."""
        each = zip(own, was, now, strict=True)
        return Milestones(*(kept if old == new else self._looks for kept, old, new in each))


class SeriesLook:
    """As a `Look`. A tournament's topics and news go under its slug."""

    def __init__(
        self,
        series: Competition,
        looks: Mapping[str, Look],
        milestones: SeriesMilestones,
        remade: bool,
    ) -> None:
        self._series, self._looks = series, looks
        self.slug, self.milestones = series.slug, milestones
        self.seq = series.own.head.seq + sum(look.seq for look in looks.values())
        self.news: set[Topic] = {EVERYTHING} if remade else set()
        self.news.update((slug, topic) for slug, look in looks.items() for topic in look.news)
        self.topics: set[Topic] = set()

    def require_shown(self) -> None:
        self._series.require_shown()

    @contextmanager
    def at(self, slug: str) -> Iterator[Look]:
        """One of its tournaments."""
        if slug not in self._looks:
            raise NotFound("unknown-page", "There is no such page.")
        look = self._looks[slug]
        look.topics = {EVERYTHING}
        yield look
        self.topics.update((slug, topic) for topic in look.topics)
