"""What is asked of any log from outside, whether a tournament's or a series'."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import is_dataclass, replace
from datetime import datetime

from tournament.domain import events
from tournament.domain.errors import BadInput, StorageFault
from tournament.domain.rules import Rules
from tournament.domain.text import MAX_REASON, tidy
from tournament.messages import Message
from tournament.service.core.progress import Progress
from tournament.store.chain import Stored, linked, timestamp
from tournament.store.faults import NewerLog, missing, unsound

_LARGEST_NUMBER = 10_000_000
_YEARS = range(1971, 3000)


@contextmanager
def blaming_the_archive() -> Iterator[None]:
    """A fault found in the block is the file's, and no reason to restore a backup."""
    try:
        yield
    except NewerLog as fault:
        raise BadInput(
            "newer-log",
            "Nothing was imported, as event {seq} of the archive was written by a newer release; "
            "upgrade mastermind-tournament.",
            seq=fault.fields["seq"],
        ) from None
    except StorageFault as fault:
        raise BadInput(
            "bad-archive",
            "Nothing was imported, as event {seq} of the archive is wrong: {why}. Export it again.",
            **fault.message.fields,
        ) from None


def plausible(log: Sequence[Stored], progress: Progress) -> Iterator[Stored]:
    """A whole log, passed on for as long as its chain holds and its values could be real."""
    if not log:
        raise missing(1)
    for stored in linked(progress(log, Message("Verifying"))):
        number, event = stored.fact
        if not _is_timely(stored):
            raise unsound(stored.seq, Message("its time is not a time as the log writes them"))
        if not _is_tame((stored.actor, stored.via, stored.command, number, event)):
            raise unsound(
                stored.seq, Message("it holds text or a number that could not have been entered")
            )
        yield stored


def _is_timely(stored: Stored) -> bool:
    try:
        event = stored.fact.event
        arrived = event.arrived if isinstance(event, events.Move) else None
        times = {
            text: datetime.fromisoformat(text) for text in (stored.at, arrived) if text is not None
        }
        return all(time.year in _YEARS and timestamp(time) == text for text, time in times.items())
    except ValueError:
        return False


def _is_tame(value: object) -> bool:
    """Whether every number and text in it is one that could have been entered."""
    if isinstance(value, int):
        return 0 <= value <= _LARGEST_NUMBER
    if isinstance(value, str):
        try:
            return tidy(value, "text", MAX_REASON) == value
        except BadInput:
            return False
    if isinstance(value, tuple):
        return value == ("entrant", events.PROGRAM) or all(map(_is_tame, value))
    if isinstance(value, events.CodeSet | events.TimeRanOut) and value.maker == events.PROGRAM:
        value = replace(value, maker=0)
    # Rules have a check of their own.
    return isinstance(value, Rules) or not is_dataclass(value) or _is_tame((*vars(value).values(),))
