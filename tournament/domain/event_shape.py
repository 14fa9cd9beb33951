"""What every event says about its own shape: its version, and what its fields hold."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Any, ClassVar, get_type_hints


class Holds(Enum):
    """Put on a field with `Annotated`. Whatever shows events goes by this, never by a name."""

    ENTRANTS = auto()
    """One or more, however nested. They are shown as names."""
    CODE = auto()
    SALT = auto()
    """Secret for as long as the code or the guess beside it."""
    GUESS = auto()
    """Secret only where it would give the code away."""
    LUCK = auto()
    """It tells of the winning guess, so it is secret for as long as the code."""
    REASON = auto()
    """It makes the event a ruling, which a replay lists."""


@dataclass(frozen=True)
class Event:
    VERSION: ClassVar[int] = 1

    @classmethod
    @cache
    def fields_holding(cls, what: Holds) -> tuple[str, ...]:
        hints = get_type_hints(cls, include_extras=True).items()
        return tuple(name for name, hint in hints if what in getattr(hint, "__metadata__", ()))

    def held(self, what: Holds) -> dict[str, Any]:
        """By field."""
        return {name: getattr(self, name) for name in self.fields_holding(what)}
