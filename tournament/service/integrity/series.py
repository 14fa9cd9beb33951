"""Checking a festival's or a season's log, by deciding each of its events again."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from tournament.domain.errors import Refusal
from tournament.domain.occasion import Occasion
from tournament.domain.series import events
from tournament.domain.series import series as decide
from tournament.domain.series.events import SeriesEvent, SeriesKind
from tournament.domain.series.series import Series
from tournament.domain.series.settings import SeriesSettings
from tournament.domain.text import fold
from tournament.messages import Message
from tournament.service.core.progress import Progress
from tournament.service.integrity.outside import blaming_the_archive, plausible
from tournament.store.chain import Stored, linked
from tournament.store.faults import unsound


def audited_series(log: Iterable[Stored]) -> Iterator[Stored]:
    """Each event of a whole log, once its hash and its sense have been checked."""
    state = Series()
    for stored in linked(log):
        number, event = stored.fact
        if number is not None or not isinstance(event, SeriesEvent):
            raise unsound(stored.seq, Message("it belongs in a log of another kind"))
        if (stored.seq == 1) != isinstance(event, events.SeriesCreated) or not _fits(event, state):
            raise unsound(stored.seq, Message("no command could have written it at that point"))
        state = decide.evolve(state, event)
        yield stored


def vetted_series(log: Sequence[Stored], progress: Progress) -> Series:
    """The series that a log from outside tells of, if it is whole and makes sense."""
    with blaming_the_archive():
        sound = audited_series(plausible(log, progress))
        return reduce(decide.evolve, (stored.fact.event for stored in sound), Series())


def _fits(event: SeriesEvent, state: Series) -> bool:
    try:
        match event:
            case events.SeriesCreated():
                return _suits(event.charter, event.kind)
            case events.SeriesAmended():
                decided = decide.amend(state, event.charter, event.reason)
                return _suits(event.charter, state.kind) and event in decided
            case events.PrizesOffered():
                suits = state.kind == "festival" and event.offer.could_be_typed
                return suits and event in decide.offer_prizes(state, event.offer)
            case events.TournamentAdded():
                categories = event.categories if state.kind == "festival" else None
                return event in decide.add(state, event.tournament, categories, fold)
            case events.TournamentRemoved():
                return event in decide.remove(state, event.tournament, event.reason)
            case events.SeriesSetAside():
                return not state.cancelled
            case events.SeriesCancelled():
                return event in decide.cancel(state, event.reason)
            case events.SeriesReopened():
                return event in decide.reopen(state, event.reason)
    except Refusal:
        pass
    return False


def _suits(settings: SeriesSettings, kind: SeriesKind) -> bool:
    return settings.could_be_typed and (kind == "festival" or settings.occasion == Occasion())
