"""A child is in one section of a festival, and in that section's age group."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime

from tournament.domain.age_groups import is_among
from tournament.domain.draw import entries
from tournament.domain.errors import Conflict
from tournament.domain.people import category_names
from tournament.domain.questions import Answer, Question, Undecided
from tournament.messages import Hint, Message, command
from tournament.projections import members
from tournament.service.core.competition import (
    Competition,
    Entry,
    age_groups,
    categories_taken,
    competition,
)
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.recording import record
from tournament.service.core.receipts.views import Receipt
from tournament.service.core.unit_of_work import Session, UnitOfWork, now
from tournament.store import listings
from tournament.store.register import Player


def entries_beside(work: UnitOfWork, section: EventStream, players: Sequence[int]) -> list[Entry]:
    """Those that these players have in the festival's other sections, where play is not over."""
    festival = members.festival_of(work.transaction, section.id)
    if festival is None:
        return []
    others = members.stored(work.transaction, festival.id) - {section.id}
    return [
        Entry(stream, number)
        for slug, numbers in listings.entries(work.transaction, players).items()
        if work.listing(slug).id in others and not (stream := work.stream(slug)).is_over
        for number in stream.state.field.belonging
        if number in numbers
    ]


def require_one_section(work: UnitOfWork, section: EventStream, players: Sequence[int]) -> None:
    for entry in entries_beside(work, section, players):
        if not entry.has_withdrawn:
            raise in_another_section(entry)


def in_another_section(entry: Entry) -> Conflict:
    section, entrant = entry
    festival = members.festival_of(section.transaction, section.id)
    return Conflict(
        "in-another-section",
        "{name} is already in {section}.",
        Hint("To change sections, use {how}.", command("festivals.move")),
        name=section.names(entrant),
        section=section.slug,
        slug=festival and festival.slug,
    )


def which_section(name: str, sections: Iterable[EventStream], *, listed: bool = False) -> Undecided:
    """The answer is the input `section` or, if it is `listed`, one of `sections`."""
    answers = [
        Answer(
            Message("Plays in {section}", section=each.slug),
            "sections" if listed else "section",
            [each.slug] if listed else each.slug,
        )
        for each in sections
    ]
    asked = Message(
        "{name} would be in two sections, and will be taken out of one. Where do they play?",
        name=name,
    )
    return Undecided("which-section", Question(asked, answers))


def release(session: Session, entry: Entry) -> Receipt:
    with session.changing(entry.stream.slug) as stream:
        receipt = record(stream, entries.release(stream.state, entry.entrant))
        # Any section that they left before says where they are now.
        listings.note_renaming(stream.transaction, stream.names.entrant(entry.entrant).player_id)
        return receipt


def grouped_earlier(
    work: UnitOfWork, day: Competition, players: Sequence[Player]
) -> dict[Player, int]:
    """Those whose age group would choose their section, but is that of an earlier year's event."""
    if day.kind != "festival" or len(day.tournaments) < 2:
        return {}
    by_id, this_year = {player.id: player for player in players}, _year_of(day, now().year)
    years: dict[Player, int] = {}
    for slug, entrants in listings.entries(work.transaction, [*by_id]).items():
        stream = work.stream(slug)
        begun = datetime.fromisoformat(stream.log.page(0, 1)[0].at)
        year = _year_of(competition(work, slug), begun.year)
        for number, id in entrants.items():
            if is_among(by_id[id].details.category, [stream.names.details(number).category or "-"]):
                years[by_id[id]] = max(year, years.get(by_id[id], 0))
    return {player: year for player, year in years.items() if year < this_year}


def _year_of(event: Competition, undated: int) -> int:
    held = event.settings.occasion.date
    return date.fromisoformat(held).year if held else undated


def was_in(player: Player, year: int) -> Message:
    about = {"name": player.name, "category": player.details.category}
    return Message("{name} was in {category} in {year}.", year=year, **about)


class SectionAges:
    """The age groups of a section. A lone tournament has none."""

    def __init__(self, stream: EventStream) -> None:
        self._slug = stream.slug
        self.groups: Sequence[str] = ()
        self._usual: Sequence[str] = ()
        if members.festival_of(stream.transaction, stream.id):
            self.groups = age_groups(stream.slug, categories_taken(stream))
            theirs = (stream.names.details(n).category for n in stream.state.field.belonging)
            self._usual = self.groups or category_names(theirs)

    def open_to(self, own: str | None) -> Sequence[str | None]:
        """Those that a newcomer may have, who was last known to be in `own`."""
        if self.groups:
            return [own] if is_among(own, self.groups) else self.groups
        return self._usual if not own and len(self._usual) == 1 else [own]

    def placed(self, player: Player) -> Player:
        category, *others = choices = self.open_to(player.details.category)
        if others:
            asked = Message(
                "Which age group of {slug} is {name} in?", slug=self._slug, name=player.name
            )
            answers = [
                Answer(Message("{category}", category=c), "category", c) for c in choices if c
            ]
            raise Undecided("which-category", Question(asked, answers))
        return player._replace(details=player.details._replace(category=category))
