"""Where a page of the console is, and whether anything that it may show has changed."""

import hashlib
from dataclasses import dataclass

from tournament.domain.draw.field import Status
from tournament.projections import lists, members
from tournament.service.transaction.gathering import gathering, whole_day
from tournament.service.transaction.unit_of_work import UseCases
from tournament.service.use_cases import address
from tournament.service.use_cases.backups import Backups
from tournament.store import registry
from tournament.store.log import Log
from tournament.store.practice import is_practice
from tournament.store.registry import Kind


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
            here, day = gathering(work, slug), whole_day(work, slug)
            names = {day.slug: day.title} | {each.slug: each.title for each in day.tournaments}
            family = names if day.kind == "festival" else {}
            practice = is_practice(work.transaction, work.listing(day.slug))
            return WhereView(here.slug, here.title, here.kind, here.status, family, practice)

    def under_way(self, within: str | None = None) -> dict[str, str]:
        """Names by slug of all that is not over, newest first. Sections follow their festival."""
        with self._session.reading() as work:
            slugs = lists.under_way(work.transaction)
            names: dict[str, str] = {}
            for ledger in map(work.ledger, reversed(slugs)):
                festival = members.festival_of(work.transaction, ledger.id)
                day = gathering(work, festival.slug if festival else ledger.slug)
                if within in (None, day.slug):
                    names[day.slug] = day.title
                    names |= {
                        each.slug: each.title for each in day.tournaments if each.slug in slugs
                    }
                elif within == ledger.slug:
                    names[ledger.slug] = ledger.title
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
                    registry.renamings(transaction, id),
                )
                for id in (own, *around, *sorted(members.stored(transaction, own)))
            ]
            network = address.pulse(self._session, work)
        copies = Backups(self._session).second()
        return hashlib.sha256(repr((beats, network, copies)).encode()).hexdigest()[:12]
