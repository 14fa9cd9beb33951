"""Use cases: events for other programs to follow. None holds a code, even as a winning guess."""

import heapq
import time
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from tournament.service.core.access.cards import reach_of
from tournament.service.core.access.declarations import reads
from tournament.service.core.access.permissions import bad_token, reaches
from tournament.service.core.receipts.event_views import event_views
from tournament.service.core.receipts.views import EventView
from tournament.service.core.unit_of_work import UnitOfWork, UseCases
from tournament.service.live.cursor import Cursor
from tournament.service.play.history import told_to
from tournament.store import listings, log
from tournament.store.chain import Stored
from tournament.store.listings import Listing

NOW = "now"
"""In place of a cursor, to skip all that has happened so far."""
POLL = 0.25
"""Seconds."""
PAGE = 500


@dataclass(frozen=True)
class FeedEvent(EventView):
    cursor: str = field(kw_only=True)
    """To go on from the event after this one."""


@dataclass(frozen=True)
class FeedPage:
    events: list[FeedEvent]
    cursor: str


class Feed(UseCases):
    @reads(asks_who=True)
    def events(self, after: str | None = None, *, limit: int = PAGE) -> FeedPage:
        """The events of every log that follow a cursor, or `now`, or else from the very first."""
        if self._session.caller and self._session.caller.revoked:
            raise bad_token()  # Taken for anybody's, it would read more than it could before.
        with self._session.reading() as work:
            cursor, heads = Cursor(work.transaction), log.heads(work.transaction)
            if after == NOW:
                for listing in self._readable(work, heads):
                    cursor.move(listing.id, heads[listing.id])
            elif after:
                cursor.resume(after, heads)
            moved = {number for number, head in heads.items() if head.seq > cursor.seq_in(number)}
            logs = (_unread(work, each, cursor) for each in self._readable(work, moved))
            page = list(islice(heapq.merge(*logs, key=lambda each: each[1].at), limit))
            events = []
            for (listing, stored), view in zip(page, self._views(work, page), strict=True):
                cursor.move(listing.id, stored.head)
                events.append(FeedEvent(**vars(view), cursor=str(cursor)))
            return FeedPage(events, str(cursor))

    def follow(self, after: str | None = None, *, wait: bool = False) -> Iterator[FeedEvent]:
        """The same, one at a time. With `wait` it never ends, and gives each event as it comes."""
        if self._session.database.revision() is None:  # A mistyped path is no quiet day.
            raise self._session.database.missing()
        while (page := self.events(after)).events or wait:
            yield from page.events
            after = page.cursor
            if wait and len(page.events) < PAGE:
                time.sleep(POLL)

    def end(self, slug: str) -> tuple[str, int]:
        """The slug as it is stored, and the `seq` of its last event."""
        with self._session.viewing(slug) as stream:
            return stream.slug, stream.head.seq

    def after(self, slug: str, seq: int, *, limit: int) -> list[EventView]:
        """Of one tournament."""
        with self._session.viewing(slug) as stream:
            page = stream.log.page(seq, limit) if seq < stream.head.seq else []
            return list(event_views(stream, page, "stream"))

    def _readable(self, work: UnitOfWork, among: Collection[int]) -> list[Listing]:
        at, caller = work.transaction, self._session.caller
        logs = [each for each in listings.every(at) if each.id in among] if among else []
        if caller and caller.role == "player":
            reach = reach_of(at, caller.tournament_id or 0)
            return [each for each in logs if each.id in reach]
        return [each for each in logs if not caller or reaches(at, caller, each.id)]

    def _views(
        self, work: UnitOfWork, page: Sequence[tuple[Listing, Stored]]
    ) -> Iterator[EventView]:
        by_log: dict[Listing, list[Stored]] = defaultdict(list)
        for listing, stored in page:
            by_log[listing].append(stored)
        views = {
            listing: iter(told_to(self._session.caller, work, listing, its, "stream"))
            for listing, its in by_log.items()
        }
        return (next(views[listing]) for listing, _ in page)


def _unread(work: UnitOfWork, listing: Listing, cursor: Cursor) -> Iterator[tuple[Listing, Stored]]:
    """Read in growing steps, since of many logs most give a page nothing."""
    its = log.Log(work.transaction, listing.id, listing.slug)
    seq, step = cursor.seq_in(listing.id), 1
    while page := its.page(seq, step):
        yield from ((listing, stored) for stored in page)
        seq, step = page[-1].seq, min(step * 8, PAGE)
