"""What people type to point at a match or a game."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tournament.domain.errors import BadInput, Conflict, NotFound
from tournament.domain.play.match import PLAYABLE, Match
from tournament.domain.text import whole_number
from tournament.messages import Message, hints
from tournament.service.core.event_stream import EventStream
from tournament.service.core.unit_of_work import Session


class Reference(NamedTuple):
    """`cup`, `cup/3` or `cup/3/1`."""

    slug: str
    match: int | None = None
    game: int | None = None


def parse(typed: str, *, most: int = 2) -> Reference:
    """`most` is how many numbers may follow the slug."""
    slug, *parts = typed.strip().rstrip("/").split("/")
    numbers = [whole_number(part) for part in parts]
    if None in numbers or len(numbers) > most:
        raise BadInput(
            "bad-reference",
            "'{typed}' does not name {wanted}.",
            typed=typed,
            wanted=Message("a match, as cup/3 does")
            if most == 1
            else Message("a game, as cup/3/1 does, or a match"),
        )
    return Reference(slug, *numbers)


def find_match(
    stream: EventStream,
    reference: Reference,
    players: Sequence[int] = (),
    statuses: Sequence[str] = PLAYABLE,
) -> Match:
    """The match with that number or, given none, the only one that these players can mean."""
    if reference.match is not None:
        return stream.state.match(reference.match)
    theirs = [
        match
        for match in stream.summaries(*players[:1])
        if match.listed and all(player in (match.first, match.second) for player in players)
    ]
    # With no match in the right state, one in another still gives the more helpful refusal.
    found = [match for match in theirs if match.status in statuses] or theirs
    if len(found) == 1:
        return stream.state.match(found[0].number)
    if not found and players:
        raise NotFound(
            "unknown-match",
            "{slug} has no match for {players}.",
            hints.SEE_MATCHES,
            players=list(players),
        )
    if not found:
        raise NotFound(
            "unknown-match", "{slug} has no matches yet.", hints.SEE_TOURNAMENT, players=[]
        )
    raise Conflict(
        "ambiguous-match",
        "Say which match is meant, out of {matches}.",
        matches=[match.number for match in found],
    )


@contextmanager
def viewing_match(
    session: Session, typed: str, statuses: Sequence[str] = PLAYABLE
) -> Iterator[tuple[EventStream, Match]]:
    reference = parse(typed, most=1)
    with session.viewing(reference.slug) as stream:
        yield stream, find_match(stream, reference, statuses=statuses)


@contextmanager
def changing_match(
    session: Session, typed: str, statuses: Sequence[str] = PLAYABLE, *, of: Iterable[str] = ()
) -> Iterator[tuple[EventStream, Match]]:
    """The names of those whose match it is can stand in for its number."""
    reference = parse(typed, most=1)
    with session.changing(reference.slug) as stream:
        players = stream.names.numbers(of) if reference.match is None else ()
        yield stream, find_match(stream, reference, players, statuses)
