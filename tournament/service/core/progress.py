"""How a long use case shows how far it has come."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from tournament.messages import Message

Item = TypeVar("Item")


class Progress(Protocol):
    def __call__(self, items: Sequence[Item], description: Message, /) -> Iterable[Item]: ...


def quietly(items: Sequence[Item], _: Message, /) -> Iterable[Item]:
    return items
