"""The next evening, made from the last."""

import re
from dataclasses import asdict

from tournament.domain.draw import availability
from tournament.domain.events import Fact
from tournament.domain.text import MAX_NAME
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.recording import record
from tournament.service.core.slugs import free_slug, valid_slug
from tournament.service.core.unit_of_work import Session, UnitOfWork
from tournament.service.tournaments.tournaments import Tournaments
from tournament.store import listings


def set_up_again(
    session: Session, work: UnitOfWork, last: EventStream, slug: str | None, name: str | None
) -> EventStream:
    """With its settings, prizes, venue, people, and those who are kept apart."""
    field, names = last.state.field, last.names
    slug = free_slug(work, _series_of(last.slug, work)) if slug is None else valid_slug(slug)
    tournaments = Tournaments(session)
    tournaments.create(
        slug,
        name=name or (field.name and _next_name(field.name)),
        date=session.signature.now().astimezone().date().isoformat(),
        venue=field.occasion.venue,
        arbiter=field.occasion.arbiter,
        **asdict(field.chosen_rules),
    )
    # In the order in which they finished, or every week would open with the same pairs.
    order = dict.fromkeys([*(row.entrant for row in last.standings()), *field.belonging])
    staying = filter(set(field.belonging).__contains__, order)
    people = {n: f"@{uid}" for n in staying if (uid := names.entrant(n).uid)}
    tournaments.enter(slug, *people.values())
    with session.changing(slug) as stream:
        facts = [Fact(None, field.prizes)] if field.prizes != stream.state.field.prizes else []
        for pair in sorted(map(sorted, field.apart)):
            if len(again := {stream.names.number(people[n]) for n in pair if n in people}) == 2:
                facts += availability.keep_apart(stream.state, list(again), undo=False)
        record(stream, facts)
        return stream


def _series_of(slug: str, work: UnitOfWork) -> str:
    """`club` from `club-3`, if there is a `club`. The 5 of `class-5` is no count of evenings."""
    first = re.sub(r"-[0-9]+$", "", slug)
    return first if listings.called(work.transaction, first) else slug


def _next_name(name: str) -> str:
    """`Chess club (2)`, and then `Chess club (3)`."""
    counted = re.fullmatch(r"(.*) \((\d{1,3})\)", name)
    return f"{counted[1]} ({int(counted[2]) + 1})" if counted else f"{name[: MAX_NAME - 6]} (2)"
