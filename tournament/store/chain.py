"""Events as they are stored: canonical JSON, each sealed with a hash over the one before."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from tournament.domain import events
from tournament.domain.errors import StorageFault
from tournament.domain.events import Event, Fact

VERSION = 1
"""Of every event's shape so far. A new shape gets a new number, and a reader for the old one."""

EVENT_TYPES: dict[str, type[Event]] = {
    name: kind
    for name, kind in vars(events).items()
    if isinstance(kind, type) and issubclass(kind, Event) and kind not in (Event, events.GameEvent)
}

_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), default=asdict).encode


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

    def digest(self, previous: str) -> str:
        return _digest(previous, self[:-1])


class Head(NamedTuple):
    """The end of a log, which is all that an append needs to know of it."""

    seq: int = 0
    hash: str = ""
    at: str = ""


def _digest(previous: str, values: Iterable[object]) -> str:
    return hashlib.sha256(_canonical([previous, *values]).encode()).hexdigest()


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
        data = _canonical(vars(event))
        values = (seq, type(event).__name__, VERSION, at, actor, match, command, via, data)
        previous = _digest(previous, values)
        yield Stored(*values, previous)


@cache
def _reader(name: str) -> TypeAdapter[Event]:
    return TypeAdapter(EVENT_TYPES[name])


def decode(seq: int, name: str, version: int, data: str) -> Event:
    if name not in EVENT_TYPES or version != VERSION:
        raise unsound(seq, "its type or version is unknown, and may be from a newer release")
    try:
        event: Event = _reader(name).validator.validate_json(data)
    except ValidationError:  # Its message would quote the data, which may be a code.
        raise unsound(seq, "its data cannot be read") from None
    return event


def unsound(seq: int, why: str) -> StorageFault:
    return StorageFault(
        "unsound-log", "Event {seq} of {slug} is wrong: {why}; restore a backup.", seq=seq, why=why
    )


def linked(log: Iterable[Stored]) -> Iterator[Stored]:
    """A whole log, passed on for as long as its chain holds."""
    head = Head()
    command = 0
    for stored in log:
        if stored.seq != head.seq + 1:
            raise unsound(head.seq + 1, "it is missing")
        if not all(isinstance(v, int | str | None) for v in stored):
            raise unsound(stored.seq, "it holds something other than text and numbers")
        if stored.hash != stored.digest(head.hash):
            raise unsound(stored.seq, "it does not match its hash")
        if stored.at < head.at or stored.command not in (command, stored.seq):
            raise unsound(stored.seq, "it is out of order")
        head, command = Head(stored.seq, stored.hash, stored.at), stored.command
        yield stored
