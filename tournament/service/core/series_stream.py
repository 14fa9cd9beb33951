"""One festival or season within one transaction: its state, and its log to append to."""

from collections.abc import Sequence
from functools import reduce

from tournament.domain.errors import Refusal
from tournament.domain.events import Fact
from tournament.domain.offer import Offer
from tournament.domain.series.events import SeriesEvent
from tournament.domain.series.series import evolve
from tournament.messages import Message
from tournament.messages.message import Slug
from tournament.projections import members
from tournament.service.core.event_stream import Command, Signature, Stream
from tournament.store import listings
from tournament.store.faults import unsound
from tournament.store.listings import Listing
from tournament.store.log import Log
from tournament.store.transaction import Transaction


class SeriesStream(Stream):
    """Whoever changes a series holds the register's lock, so all such changes take turns."""

    def __init__(self, transaction: Transaction, listing: Listing) -> None:
        super().__init__(transaction, listing.id, listing.slug)
        self.kind, self.uuid = listing.kind, listing.uuid
        self.state, self.head = self.log.series, self.log.head()
        self.slug = Slug.of(self.slug, self.title)

    def commit(self, events: Sequence[SeriesEvent], signature: Signature) -> None:
        if events:
            self._append([Command(signature, [Fact(None, event) for event in events])])
            self.state = reduce(evolve, events, self.state)
            before = members.stored(self.transaction, self.id)
            self.project()
            listings.note_renaming_in(self.transaction, before | self.held())

    def project(self) -> None:
        members.project(self.transaction, self.id, self.held())

    def held(self) -> set[int]:
        """The ids of its tournaments. One that is cancelled holds none."""
        return set() if self.state.cancelled else {each.id for each in self.members()}

    def members(self) -> list[Listing]:
        found = [listings.with_uuid(self.transaction, uuid) for uuid in self.state.members]
        if not all(each and each.kind == "tournament" for each in found):
            why = Message("one of its tournaments is not in the database")
            raise self.log.explained(unsound(self.head.seq, why))
        return list(filter(None, found))

    def slug_of(self, uuid: str) -> str | Message:
        """An archive leaves behind a tournament that had been taken out of the series."""
        listing = listings.with_uuid(self.transaction, uuid)
        if listing is None:
            return Message("a tournament that is not in this database")
        return Slug.of(listing.slug, Log(self.transaction, listing.id, listing.slug).field.name)

    def put_into(self, refusal: Refusal) -> None:
        """Give a refusal from the domain the slugs that it could not know."""
        fields = refusal.message.fields
        fields.setdefault("slug", self.slug)
        if listings.with_uuid(self.transaction, uuid := str(fields.get("tournament"))):
            fields["tournament"] = self.slug_of(uuid)

    @property
    def title(self) -> str:
        return self.state.settings.name or self.slug

    @property
    def cancelled(self) -> bool:
        return self.state.cancelled

    @property
    def offer(self) -> Offer:
        return self.state.offer
