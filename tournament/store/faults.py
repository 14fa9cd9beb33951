"""The two reasons why a log cannot be read: it is damaged, or it is from a later release."""

from tournament.domain.errors import StorageFault
from tournament.messages import Message


def unsound(seq: int, why: Message) -> StorageFault:
    return StorageFault(
        "unsound-log", "Event {seq} of {slug} is wrong: {why}; restore a backup.", seq=seq, why=why
    )


def missing(seq: int) -> StorageFault:
    return unsound(seq, Message("it is missing"))


class NewerLog(StorageFault):
    """An event has a type, a version or a field that this release does not know."""


def newer(seq: int) -> NewerLog:
    return NewerLog(
        "newer-log",
        "Event {seq} of {slug} was written by a newer release; upgrade mastermind-tournament.",
        seq=seq,
    )
