"""A series' events as sentences and as views."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from tournament.domain.events import Event
from tournament.domain.series import events
from tournament.messages import Message, Reader, term
from tournament.service.core.receipts.views import EventView
from tournament.service.core.series_stream import SeriesStream
from tournament.store.chain import Stored


def narrate(event: Event, series: SeriesStream) -> Message:
    told = _sentence(event)
    told.fields["slug"] = series.slug
    if isinstance(event, events.TournamentAdded | events.TournamentRemoved):
        told.fields["tournament"] = series.slug_of(event.tournament)
    return told


def foretell(event: Event, series: SeriesStream) -> Message:
    """For a dry run: what would follow from it, which its line in the log does not say."""
    match event:
        case events.SeriesCancelled() if series.kind == "festival":
            return Message(
                "{name} and its sections leave the lists, public pages, seasons and the ladder.",
                name=series.title,
            )
        case events.SeriesCancelled():
            return Message(
                "{name} leaves the lists and the public pages. Its tournaments go on, each by "
                "itself.",
                name=series.title,
            )
        case events.SeriesReopened():
            return Message(
                "{name} returns to the lists and the public pages, with its tournaments.",
                name=series.title,
            )
        case events.TournamentRemoved() if series.kind == "season":
            return Message(
                "{name} no longer counts in this season. It is left as it is.",
                name=series.slug_of(event.tournament),
            )
        case events.TournamentRemoved():
            return Message(
                "{name} leaves the festival with its players, and goes on as a tournament of its "
                "own.",
                name=series.slug_of(event.tournament),
            )
    return narrate(event, series)


def event_views(series: SeriesStream, log: Iterable[Stored], reader: Reader) -> Iterator[EventView]:
    for stored in log:
        event = stored.fact.event
        told = narrate(event, series)
        data = asdict(event)
        if "tournament" in data:
            data["tournament"] = reader.say(told.fields["tournament"])
        yield EventView(
            tournament=series.slug,
            seq=stored.seq,
            at=stored.time,
            actor=stored.actor,
            via=stored.via,
            type=stored.type,
            match=None,
            match_status=None,
            players=[],
            data=data,
            text=reader.say(told),
            command=stored.command,
            hash=stored.hash,
        )


def _sentence(event: Event) -> Message:
    match event:
        case events.SeriesCreated():
            return Message("Created the {kind} {slug}.", kind=term("kind", event.kind))
        case events.PrizesOffered():
            return Message("The prizes of {slug} are set.")
        case events.TournamentAdded() if event.categories:
            return Message(
                "{tournament} is in {slug}, and takes {categories}.",
                categories=list(event.categories),
            )
        case events.TournamentAdded():
            return Message("{tournament} is in {slug}.")
        case events.TournamentRemoved():
            return Message("{tournament} is taken out of {slug}.")
        case events.SeriesSetAside():
            return Message("{slug} is set aside, for another copy of it.")
        case events.SeriesCancelled():
            return Message("Cancelled {slug}.")
        case events.SeriesReopened():
            return Message("Reopened {slug}.")
    return Message("Amended {slug}.")
