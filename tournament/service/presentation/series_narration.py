"""A series' events as sentences and as views."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from tournament.domain.events import Event
from tournament.domain.series import events
from tournament.messages import Message, Reader, term
from tournament.service.presentation.views import EventView
from tournament.service.transaction.series_ledger import SeriesLedger
from tournament.store.chain import Stored


def narrate(event: Event, series: SeriesLedger) -> Message:
    told = _sentence(event)
    told.fields["slug"] = series.slug
    if isinstance(event, events.TournamentAdded | events.TournamentRemoved):
        told.fields["tournament"] = series.slug_of(event.tournament)
    return told


def event_views(series: SeriesLedger, log: Iterable[Stored], reader: Reader) -> Iterator[EventView]:
    for stored in log:
        event = stored.fact.event
        told = narrate(event, series)
        data = asdict(event)
        if "tournament" in data:
            data["tournament"] = reader.say(told.fields["tournament"])
        yield EventView(
            seq=stored.seq,
            at=stored.time,
            actor=stored.actor,
            via=stored.via,
            type=stored.type,
            match=None,
            data=data,
            text=reader.say(told),
            command=stored.command,
            hash=stored.hash,
        )


def _sentence(event: Event) -> Message:
    match event:
        case events.SeriesCreated():
            return Message("Created the {kind} {slug}.", kind=term("kind", event.kind))
        case events.TournamentAdded() if event.categories:
            return Message(
                "{tournament} is in {slug}, and takes {categories}.",
                categories=list(event.categories),
            )
        case events.TournamentAdded():
            return Message("{tournament} is in {slug}.")
        case events.TournamentRemoved():
            return Message("{tournament} is taken out of {slug}.")
        case events.SeriesCancelled():
            return Message("Cancelled {slug}.")
        case events.SeriesReopened():
            return Message("Reopened {slug}.")
    return Message("Amended {slug}.")
