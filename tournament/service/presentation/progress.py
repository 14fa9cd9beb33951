"""How a long use case shows how far it has come."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

Item = TypeVar("Item")


class Progress(Protocol):
    def __call__(self, items: Sequence[Item], description: str, /) -> Iterable[Item]: ...


def quietly(items: Sequence[Item], _: str, /) -> Iterable[Item]:
    return items
