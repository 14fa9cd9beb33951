"""Which competition a page of the console is in, and the ETag of its pages."""

import hashlib
from dataclasses import dataclass

from tournament.domain.draw.field import Status
from tournament.domain.draw.formats import format_of
from tournament.projections import lists, members
from tournament.service.admin import address
from tournament.service.admin.backups import Backups
from tournament.service.core.competition import competition, whole_day
from tournament.service.core.unit_of_work import UseCases
from tournament.service.joining.applicants import current
from tournament.store import listings, tokens
from tournament.store.listings import Kind
from tournament.store.log import Log
from tournament.store.practice import is_practice


@dataclass(frozen=True)
class LocationView:
    slug: str
    name: str
    kind: Kind
    status: Status
    family: dict[str, str]
    """In a festival, its name and then each section's, by slug."""
    practice: bool = False
    applicants: int = 0
    """The phones that are waiting to be let in."""
    has_rounds: bool = True
    has_heats: bool = False


class Navigation(UseCases):
    def of(self, slug: str) -> LocationView:
        with self._session.reading() as work:
            here, day = competition(work, slug), whole_day(work, slug)
            names = {day.slug: day.title} | {each.slug: each.title for each in day.tournaments}
            family = names if day.kind == "festival" else {}
            practice = is_practice(work.transaction, work.listing(day.slug))
            waiting = len(current(work.transaction, "applicant", here.own.id))
            rounds = any(format_of(each.state.rules).has_rounds for each in here.tournaments[:1])
            fed = any(each.state.field.qualifying.heats for each in here.tournaments)
            return LocationView(
                here.slug,
                here.title,
                here.kind,
                here.status,
                family,
                practice,
                waiting,
                rounds,
                fed,
            )

    def under_way(self, within: str | None = None) -> dict[str, str]:
        """Names by slug of all that is not over, newest first. Sections follow their festival."""
        with self._session.reading() as work:
            slugs = lists.under_way(work.transaction)
            names: dict[str, str] = {}
            for stream in map(work.stream, reversed(slugs)):
                day = whole_day(work, stream.slug)
                if within in (None, day.slug):
                    names[day.slug] = day.title
                    names |= {
                        each.slug: each.title for each in day.tournaments if each.slug in slugs
                    }
                elif within == stream.slug:
                    names[stream.slug] = stream.title
            return names

    def etag(self, slug: str) -> str:
        """It changes when a name does, and with every event but a guess and its marks.

        It also changes with joining, the hall's address and the backups, which store no event, and
        as other tournaments come and end, since any may be a heat.
        """
        with self._session.reading() as work:
            transaction, own = work.transaction, work.listing(slug).id
            around = [each.id for each in members.holding(transaction, own)]
            held = [own, *sorted(members.stored(transaction, own))]
            heats = [
                listing.id
                for final in lists.finals_under_way(transaction)
                if final.id in held
                for heat in work.stream(final.slug).state.field.qualifying.heats
                if (listing := listings.with_uuid(transaction, heat.uuid))
            ]
            versions = [
                (
                    id,
                    Log(transaction, id, slug).last_seq_but_for_rows(),
                    listings.renamings(transaction, id),
                )
                for id in (*held, *around, *heats)
            ]
            joining = [current(transaction, role, own) for role in tokens.JOINING]
            others = lists.count_finished(transaction), lists.under_way(transaction)
            network = address.state(self._session, work)
        copies = Backups(self._session).second()
        digest = hashlib.sha256(
            repr((versions, others, joining, network, copies)).encode()
        ).hexdigest()[:12]
        return f'W/"{digest}"'  # Weak, since a page also holds the time at which it was made.
