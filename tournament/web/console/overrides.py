"""A director's overrides for a pairing, such as `absent-3.pairs-1-2`.

They are kept in the page's address, so they outlast a reload and whatever others do meanwhile.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

_LISTS = ("absent", "half_byes", "present")
_OVERRIDE = re.compile(r"(absent|half_byes|present|bye|pairs)-([0-9]{1,9})(?:-([0-9]{1,9}))?")


class Override(NamedTuple):
    kind: str
    """The input of the pairing that it fills."""
    players: tuple[int, ...]

    @property
    def lacks_opponent(self) -> bool:
        return self.kind == "pairs" and len(self.players) == 1


@dataclass(frozen=True)
class OverridesQuery:
    overrides: tuple[Override, ...] = ()

    @classmethod
    def read(cls, text: str, names: Mapping[int, str]) -> "OverridesQuery":
        """Anyone who is no longer among `names` is dropped."""
        found = (
            Override(kind, tuple(int(each) for each in players if each))
            for kind, *players in _OVERRIDE.findall(text)
        )
        return cls(
            tuple(override for override in found if all(each in names for each in override.players))
        )

    def __str__(self) -> str:
        return ".".join("-".join([kind, *map(str, players)]) for kind, players in self.overrides)

    def __iter__(self) -> Iterator[Override]:
        return iter(self.overrides)

    def __bool__(self) -> bool:
        return bool(self.overrides)

    def __contains__(self, player: int) -> bool:
        return any(player in override.players for override in self)

    @property
    def unmatched(self) -> Override | None:
        return next((override for override in self if override.lacks_opponent), None)

    def without(self, unwanted: Override) -> "OverridesQuery":
        return OverridesQuery(tuple(override for override in self if override != unwanted))

    def adding(self, kind: str, player: int) -> "OverridesQuery":
        """A second bye takes the place of the first, and a pair is chosen a name at a time."""
        first = self.unmatched.players if kind == "pairs" and self.unmatched else ()
        others = (o for o in self if not (o.lacks_opponent or o.kind == kind == "bye"))
        return OverridesQuery((*others, Override(kind, (*first, player))))

    def inputs(self, names: Mapping[int, str]) -> dict[str, object]:
        def named(kind: str) -> list[list[str]]:
            whole = (
                override
                for override in self
                if override.kind == kind and not override.lacks_opponent
            )
            return [[names[each] for each in override.players] for override in whole]

        inputs: dict[str, object] = {kind: [each[0] for each in named(kind)] for kind in _LISTS}
        inputs |= {"pairs": named("pairs"), "bye": next((each[0] for each in named("bye")), None)}
        return {name: value for name, value in inputs.items() if value}
