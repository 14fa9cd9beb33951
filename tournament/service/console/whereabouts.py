"""Where a page of the console is, and whether anything that it may show has changed."""

import hashlib
from dataclasses import dataclass

from tournament.domain.draw.field import Status
from tournament.projections import lists, members
from tournament.service.admin import address
from tournament.service.admin.backups import Backups
from tournament.service.core.competition import competition, whole_day
from tournament.service.core.unit_of_work import UseCases
from tournament.store import listings
from tournament.store.listings import Kind
from tournament.store.log import Log
from tournament.store.practice import is_practice


@dataclass(frozen=True)
class WhereView:
    slug: str
    name: str
    kind: Kind
    status: Status
    family: dict[str, str]
    """In a festival, its name and then each section's, by slug."""
    practice: bool = False


class Whereabouts(UseCases):
    def of(self, slug: str) -> WhereView:
        with self._session.reading() as work:
            here, day = competition(work, slug), whole_day(work, slug)
            names = {day.slug: day.title} | {each.slug: each.title for each in day.tournaments}
            family = names if day.kind == "festival" else {}
            practice = is_practice(work.transaction, work.listing(day.slug))
            return WhereView(here.slug, here.title, here.kind, here.status, family, practice)

    def under_way(self, within: str | None = None) -> dict[str, str]:
        """Names by slug of all that is not over, newest first. Sections follow their festival."""
        with self._session.reading() as work:
            slugs = lists.under_way(work.transaction)
            names: dict[str, str] = {}
            for stream in map(work.stream, reversed(slugs)):
                festival = members.festival_of(work.transaction, stream.id)
                day = competition(work, festival.slug if festival else stream.slug)
                if within in (None, day.slug):
                    names[day.slug] = day.title
                    names |= {
                        each.slug: each.title for each in day.tournaments if each.slug in slugs
                    }
                elif within == stream.slug:
                    names[stream.slug] = stream.title
            return names

    def pulse(self, slug: str) -> str:
        """It changes when a name does, and with any event there but a guess and its marks.

        It also changes with the hall's address and the backups' copies, which store no event.
        """
        with self._session.reading() as work:
            transaction, own = work.transaction, work.listing(slug).id
            around = [each.id for each in members.holding(transaction, own)]
            beats = [
                (
                    Log(transaction, id, slug).last_seq_but_for_rows(),
                    listings.renamings(transaction, id),
                )
                for id in (own, *around, *sorted(members.stored(transaction, own)))
            ]
            network = address.pulse(self._session, work)
        copies = Backups(self._session).second()
        return hashlib.sha256(repr((beats, network, copies)).encode()).hexdigest()[:12]
