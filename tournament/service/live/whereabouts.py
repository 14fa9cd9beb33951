"""Where a page of the console is, and whether anything that it may show has changed."""

import hashlib
from dataclasses import dataclass

from tournament.domain.draw.field import Status
from tournament.projections import members
from tournament.service.series.practice import is_practice
from tournament.service.transaction.gathering import gathering
from tournament.service.transaction.unit_of_work import UseCases
from tournament.store import registry
from tournament.store.log import Log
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
            here = day = gathering(work, slug)
            if festival := members.festival_of(work.transaction, here.own.id):
                day = gathering(work, festival.slug)
            names = {day.slug: day.title} | {each.slug: each.title for each in day.tournaments}
            family = names if day.kind == "festival" else {}
            practice = is_practice(work.transaction, work.listing(day.slug))
            return WhereView(here.slug, here.title, here.kind, here.status, family, practice)

    def pulse(self, slug: str) -> str:
        """It changes with any name, and any event but a row's, there or in its tournaments."""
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
        return hashlib.sha256(repr(beats).encode()).hexdigest()[:12]
