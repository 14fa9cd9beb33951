"""A tournament, a festival or a season, for whatever treats them alike.

A lone tournament is taken as a festival with one section.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from tournament.domain.age_groups import age_limit, by_age, category_key
from tournament.domain.draw.field import Status
from tournament.domain.errors import NotFound, Refusal, StorageFault
from tournament.domain.occasion import Occasion
from tournament.domain.series.settings import SeriesSettings
from tournament.domain.suggestions import did_you_mean
from tournament.messages import Hint, Listed, command
from tournament.projections import members
from tournament.service.core.event_stream import EventStream, Stream
from tournament.service.core.names import ambiguous
from tournament.service.core.receipts.views import OccasionView
from tournament.service.core.series_stream import SeriesStream
from tournament.service.core.unit_of_work import Session, UnitOfWork
from tournament.store import listings
from tournament.store.listings import Kind, Listing
from tournament.store.log import Log
from tournament.store.transaction import Transaction


class Entry(NamedTuple):
    stream: EventStream
    entrant: int

    @property
    def has_withdrawn(self) -> bool:
        """Before the draw or after it."""
        field = self.stream.state.field
        return self.entrant in field.withdrawn or self.entrant not in field.expected


@dataclass(frozen=True)
class Competition:
    slug: str
    kind: Kind
    settings: SeriesSettings
    tournaments: list[EventStream]
    """In order, which for sections is of age. A series leaves out the cancelled."""
    categories: dict[str, tuple[str, ...]]
    """By slug."""
    own: EventStream | SeriesStream

    @property
    def title(self) -> str:
        return self.settings.name or self.slug

    @property
    def heading(self) -> dict[str, Any]:
        """The fields of an `OccasionView`."""
        return OccasionView.fields_of(self.settings.occasion, part_of(self.own))

    @property
    def status(self) -> Status:
        """A season is finished whenever all its tournaments so far are."""
        if self.own.cancelled:
            return "cancelled"
        return status_of(
            self.kind, [(t.status, len(t.state.field.entrants)) for t in self.tournaments]
        )

    def require_shown(self) -> None:
        """One that is cancelled has no pages."""
        if self.status == "cancelled":
            raise NotFound(f"{self.kind}-cancelled", "{slug} is cancelled.", slug=self.slug)

    def entries(self) -> Iterator[Entry]:
        """With those who were left out of a draw. One who was moved has the new one alone."""
        for stream in self.tournaments:
            yield from (Entry(stream, entrant) for entrant in stream.state.field.belonging)

    def entries_of(self, typed: str) -> list[Entry]:
        """One person's, by their name, label or id."""
        if isinstance(self.own, EventStream):
            return [Entry(self.own, self.own.names.number(typed))]
        # A failed search is slow, so every section is tried only if the name alone fits none.
        theirs = listings.entered_by_name(self.own.transaction, typed)
        likely = [stream for stream in self.tournaments if stream.id in theirs]
        found = _found(likely, typed) or _found(self.tournaments, typed)
        if len(found) > 1:
            people = {p.id: p for p in (stream.names.player(entrant) for stream, entrant in found)}
            if len(people) > 1:
                raise ambiguous(typed, list(people.values()))
        if not found:
            raise NotFound(
                "unknown-entrant",
                "'{name}' is not entered in {slug}. {hint}",
                Hint("To enter players, use {how}.", command("festivals.enter"))
                if self.kind == "festival"
                else None,
                name=typed,
                slug=self.slug,
                hint=did_you_mean(typed, {stream.names(n): 0 for stream, n in self.entries()}),
            )
        return found


def status_of(kind: Kind, tournaments: Iterable[tuple[Status, int]]) -> Status:
    """From each one's status and size. A festival does not wait for a section with no players."""
    statuses = {status for status, entered in tournaments if entered or kind != "festival"}
    return "running" if len(statuses) > 1 else next(iter(statuses), "open")


def _found(tournaments: list[EventStream], typed: str) -> list[Entry]:
    return [
        Entry(stream, entrant)
        for stream in tournaments
        if (entrant := stream.names.find(typed)) and entrant in stream.state.field.belonging
    ]


def competition(work: UnitOfWork, slug: str, *kinds: Kind) -> Competition:
    """In a unit that writes, this takes every tournament's lock."""
    listing = work.listing(slug, *kinds)
    if listing.kind == "tournament":
        stream = work.stream(slug)
        field = stream.state.field
        settings = SeriesSettings(
            field.name, field.prizes.best, field.prizes.places, occasion_of(stream)
        )
        return Competition(stream.slug, "tournament", settings, [stream], {stream.slug: ()}, stream)
    work.lock_register()
    series = work.series(slug)
    standing = [each for each in series.members() if not work.stream(each.slug).cancelled]
    if series.kind == "festival":
        standing.sort(key=lambda s: by_age(*age_groups(s.slug, series.state.members[s.uuid])))
    return Competition(
        series.slug,
        series.kind,
        series.state.settings,
        [work.stream(each.slug) for each in standing],
        {each.slug: series.state.members[each.uuid] for each in standing},
        series,
    )


@contextmanager
def directing(
    session: Session, slug: str, kind: Kind
) -> Iterator[tuple[Session, UnitOfWork, SeriesStream]]:
    """For a change to a series or to its tournaments, all of which is stored or none."""
    with session.batched() as (session, work):
        series = work.series(slug, kind)
        try:
            yield session, work, series
        except Refusal as refusal:
            series.put_into(refusal)
            raise


def series_holding(stream: EventStream) -> list[Listing]:
    return members.holding(stream.transaction, stream.id)


def event_name(transaction: Transaction, tournament: Listing) -> str:
    """A section goes by its festival's."""
    if festival := members.festival_of(transaction, tournament.id):
        return SeriesStream(transaction, festival).title
    return Log(transaction, tournament.id, tournament.slug).field.name or tournament.slug


def full_name(stream: EventStream) -> Listed:
    """With its festival's, since many festivals have a section called U10."""
    return Listed([part_of(stream), stream.slug], "commas")


def festival_of(section: Stream) -> SeriesStream | None:
    """A section plays on, and is exported, as if alone if its festival's log cannot be read."""
    with suppress(StorageFault):
        if festival := members.festival_of(section.transaction, section.id):
            return SeriesStream(section.transaction, festival)
    return None


def other_sections(section: EventStream) -> list[EventStream]:
    """Those of its festival that are not cancelled, read without their locks."""
    festival = members.festival_of(section.transaction, section.id)
    listed = SeriesStream(section.transaction, festival).members() if festival else []
    others = (section.beside(each) for each in listed if each.id != section.id)
    return [each for each in others if not each.cancelled]


def part_of(stream: Stream) -> str | None:
    return festival.title if (festival := festival_of(stream)) else None


def occasion_of(stream: EventStream) -> Occasion:
    return _occasion(stream, festival_of(stream))


def heading_of(stream: EventStream) -> dict[str, Any]:
    """The fields of an `OccasionView`."""
    festival = festival_of(stream)
    return OccasionView.fields_of(_occasion(stream, festival), festival.title if festival else None)


def _occasion(stream: EventStream, festival: SeriesStream | None) -> Occasion:
    own = stream.state.field.occasion
    return own.within(festival.state.settings.occasion) if festival else own


def categories_taken(stream: EventStream) -> tuple[str, ...]:
    """As a section of its festival, which may be in another database."""
    festival, noted = festival_of(stream), stream.state.field.categories
    own = festival and listings.called(stream.transaction, stream.slug)
    return festival.state.members.get(own.uuid, noted) if festival and own else noted


def age_groups(slug: str, listed: tuple[str, ...]) -> tuple[str, ...]:
    """A section's. One that lists none, and is called `u10`, is for U10."""
    is_an_age_group = category_key(slug) == f"u{age_limit(slug)}"
    return listed or ((category_key(slug).upper(),) if is_an_age_group else ())


def whole_day(work: UnitOfWork, slug: str) -> Competition:
    """A section's festival, and anything else as it is."""
    festival = members.festival_of(work.transaction, work.listing(slug).id)
    return competition(work, festival.slug if festival else slug)
