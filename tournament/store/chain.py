"""The hash chain: each stored event is sealed with a hash over its text and the hash before."""

import hashlib
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple, get_args

from tournament.domain.events import (
    Fact,
    TournamentCancelled,
    TournamentCreated,
    TournamentSetAside,
)
from tournament.domain.series.events import SeriesCreated, SeriesSetAside
from tournament.messages import Message
from tournament.store.codec import canonical, decode, encode
from tournament.store.faults import missing, unsound

_Naming = TournamentCreated | TournamentSetAside | SeriesCreated | SeriesSetAside


class Stored(NamedTuple):
    seq: int
    type: str
    version: int
    at: str
    actor: str
    match_number: int | None
    command: int
    """The `seq` at which its command began."""
    via: str
    data: str
    hash: str

    @property
    def fact(self) -> Fact:
        return Fact(self.match_number, decode(self.seq, self.type, self.version, self.data))

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.at)

    @property
    def head(self) -> "Head":
        return Head(self.seq, self.hash, self.at, self.type)

    def digest(self, previous: str) -> str:
        return _digest(previous, self[:-1])

    def require_sealed(self, previous: str) -> None:
        if not all(isinstance(value, int | str | None) for value in self):
            raise unsound(self.seq, Message("it holds something other than text and numbers"))
        if self.hash != self.digest(previous):
            raise unsound(self.seq, Message("it does not match its hash"))


class Head(NamedTuple):
    """The last event of a log: all that is needed to append the next."""

    seq: int = 0
    hash: str = ""
    at: str = ""
    type: str = ""

    @property
    def is_cancellation(self) -> bool:
        """Nothing is added to a log while it is cancelled, so its end says whether it is."""
        return self.type == TournamentCancelled.__name__


def _digest(previous: str, values: Iterable[object]) -> str:
    return hashlib.sha256(canonical([previous, *values]).encode()).hexdigest()


def timestamp(moment: datetime) -> str:
    """Of fixed width, so that text order is time order."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


def seal(
    head: Head, facts: Iterable[Fact], now: datetime, actor: str, via: str
) -> Iterator[Stored]:
    """One command's facts as the next links of the chain."""
    at = max(timestamp(now), head.at)
    previous, command = head.hash, head.seq + 1
    for seq, (match, event) in enumerate(facts, command):
        name, version, data = encode(event)
        values = (seq, name, version, at, actor, match, command, via, data)
        previous = _digest(previous, values)
        yield Stored(*values, previous)


def linked(log: Iterable[Stored]) -> Iterator[Stored]:
    """A whole log, passed on for as long as its chain holds. Nothing in it is decoded yet."""
    head = Head()
    command = 0
    for stored in log:
        if stored.seq != head.seq + 1:
            raise missing(head.seq + 1)
        stored.require_sealed(head.hash)
        if stored.at < head.at or stored.command not in (command, stored.seq):
            raise unsound(stored.seq, Message("it is out of order"))
        head, command = stored.head, stored.command
        yield stored


def uuid_of(log: Iterable[Stored]) -> str:
    """The one that it was created with, unless it has been set aside since."""
    naming = {kind.__name__ for kind in get_args(_Naming)}
    event = [stored for stored in log if stored.type in naming][-1].fact.event
    assert isinstance(event, _Naming)
    return event.uuid
