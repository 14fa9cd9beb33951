"""What a festival passes on to its sections, each of which must stand alone in an archive."""

from collections.abc import Container, Iterable, Iterator, Sequence

from tournament.domain import events
from tournament.domain.draw.field import Field
from tournament.domain.events import Fact
from tournament.domain.series.events import (
    SeriesCancelled,
    SeriesEvent,
    SeriesReopened,
    TournamentAdded,
)
from tournament.domain.standings.prize_options import PrizeOptions, set_prizes
from tournament.domain.standings.prizes import is_misplaced
from tournament.messages.message import Said
from tournament.service.core.competition import categories_taken, competition
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.recording import record
from tournament.service.core.series_stream import SeriesStream
from tournament.service.core.unit_of_work import Session


def carry_into_sections(
    session: Session, festival: SeriesStream, done: Sequence[SeriesEvent], held: Container[int]
) -> Iterator[Said]:
    """Gives what follows from what was `done`. `held` are the sections that it had before."""
    sections = festival.members()
    for event in done:
        if isinstance(event, TournamentAdded):
            reached = [s for s in sections if s.uuid == event.tournament and s.id not in held]
        else:
            reached = sections if isinstance(event, SeriesCancelled | SeriesReopened) else []
        for section in reached:
            with session.changing(section.slug, even_if_cancelled=True) as stream:
                if facts := _following(event, festival, stream.state.field):
                    yield from map(Said, record(stream, facts).changes)


def set_prizes_in(
    session: Session, sections: Iterable[EventStream], options: PrizeOptions
) -> list[Said]:
    told: list[Said] = []
    for section in sections:
        if facts := set_prizes(section.state.field, options):
            with session.changing(section.slug) as stream:
                told += map(Said, record(stream, facts).changes)
    return told


def note_categories(session: Session, slug: str) -> None:
    """Before a section is exported without its festival, if its prizes would differ for that."""
    with session.reading() as work:
        whole = competition(work, slug)
        going = [] if whole.kind == "festival" else whole.tournaments
        lacking = [each.slug for each in going if not each.cancelled and _lacks_categories(each)]
    for section in lacking:
        with session.changing(section) as stream:
            record(stream, [Fact(None, events.CategoriesNoted(categories_taken(stream)))])


def _lacks_categories(stream: EventStream) -> bool:
    field, taken = stream.state.field, categories_taken(stream)
    if taken == field.categories:
        return False
    theirs = filter(None, {stream.names.scoring(n).details.category for n in field.entrants})
    return any(is_misplaced(each, taken) != is_misplaced(each, field.categories) for each in theirs)


def _following(event: SeriesEvent, festival: SeriesStream, field: Field) -> list[Fact]:
    match event:
        case TournamentAdded():
            return set_prizes(field, PrizeOptions.chosen_in(festival.state.offer))
        case SeriesCancelled() if not field.cancelled:
            return [Fact(None, events.TournamentCancelled(event.reason, "festival"))]
        case SeriesReopened() if field.cancelled_by == "festival":
            return [Fact(None, events.TournamentReopened(event.reason))]
    return []
