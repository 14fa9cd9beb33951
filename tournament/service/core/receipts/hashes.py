"""Which of a log's hashes may be shown.

Release 0.1 stored guesses without a salt. While such a guess is secret, trying every row against
its hash, or any later one, would find it.
"""

from tournament.domain import events
from tournament.domain.event_shape import Holds
from tournament.domain.play import match as matches
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.secrecy import Secrecy
from tournament.store.chain import Head


def public_hash(stream: EventStream, head: Head) -> str:
    """Empty where it must be kept back."""
    first = first_telling_hash(stream)
    return "" if first and head.seq >= first else head.hash


def first_telling_hash(stream: EventStream) -> int | None:
    """The `seq` of the first unsalted guess that is now secret."""
    # A log's unsalted guesses all come before its salted ones.
    first = stream.log.first_guess()
    if first is None or any(first.fact.event.held(Holds.SALT).values()):
        return None
    # Only a ruling can make a guess secret.
    found = (_first_secret(stream, number) for number in stream.log.matches_with_rulings())
    return min(filter(None, found), default=None)


def _first_secret(stream: EventStream, number: int) -> int | None:
    fixture, *log = stream.log.of_match(number)
    secrecy, then = Secrecy(stream.state.match(number)), matches.fold(number, [fixture.fact.event])
    for stored in log:
        event = stored.fact.event
        if isinstance(event, events.GameEvent) and not any(event.held(Holds.SALT).values()):
            guesses = event.held(Holds.GUESS).values()
            if not all(secrecy.shows_guess(then.game(event.game), guess) for guess in guesses):
                return stored.seq
        then = matches.evolve(then, event)
    return None
