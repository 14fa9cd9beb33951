"""A dataclass's field that is worked out when it is first read, which may be never."""

from collections.abc import Callable
from copy import copy
from typing import Any


class _Pending:
    def __init__(self, make: Callable[[], object]) -> None:
        self.make = make

    def __reduce__(self) -> tuple[Any, ...]:
        """It is pickled and copied as its value."""
        return copy, (self.make(),)


def later(make: Callable[[], object]) -> Any:
    """To give to a `Deferred` field in place of its value."""
    return _Pending(make)


class Deferred:
    def __init__(self, name: str) -> None:
        self._name = name

    def __set__(self, owner: object, value: object) -> None:
        vars(owner)[self._name] = value

    def __get__(self, owner: object, _: type) -> Any:
        if owner is None:
            raise AttributeError(self._name)  # So the field has no default.
        value = vars(owner)[self._name]
        if isinstance(value, _Pending):
            value = vars(owner)[self._name] = value.make()
        return value
