"""The names that a director has picked for a pairing.

They are kept in the page's address, so they outlast a reload and whatever others do meanwhile.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

_LISTS = ("absent", "half_byes", "present")
_PICK = re.compile(r"(absent|half_byes|present|bye|pairs)-([0-9]{1,9})(?:-([0-9]{1,9}))?")


class Pick(NamedTuple):
    kind: str
    """The input of the pairing that it fills."""
    players: tuple[int, ...]

    @property
    def lacks_opponent(self) -> bool:
        return self.kind == "pairs" and len(self.players) == 1


@dataclass(frozen=True)
class Picks:
    made: tuple[Pick, ...] = ()

    @classmethod
    def read(cls, text: str, names: Mapping[int, str]) -> "Picks":
        """Anyone who is no longer among `names` is dropped."""
        found = (
            Pick(kind, tuple(int(each) for each in players if each))
            for kind, *players in _PICK.findall(text)
        )
        return cls(tuple(pick for pick in found if all(each in names for each in pick.players)))

    def __str__(self) -> str:
        return ".".join("-".join([kind, *map(str, players)]) for kind, players in self.made)

    def __iter__(self) -> Iterator[Pick]:
        return iter(self.made)

    def __contains__(self, player: int) -> bool:
        return any(player in pick.players for pick in self)

    @property
    def unmatched(self) -> Pick | None:
        return next((pick for pick in self if pick.lacks_opponent), None)

    def without(self, unwanted: Pick) -> "Picks":
        return replace(self, made=tuple(pick for pick in self if pick != unwanted))

    def adding(self, kind: str, player: int) -> "Picks":
        """A second bye takes the place of the first, and a pair is picked a name at a time."""
        first = self.unmatched.players if kind == "pairs" and self.unmatched else ()
        others = (p for p in self if not (p.lacks_opponent or p.kind == kind == "bye"))
        return replace(self, made=(*others, Pick(kind, (*first, player))))

    def inputs(self, names: Mapping[int, str]) -> dict[str, object]:
        def named(kind: str) -> list[list[str]]:
            whole = (pick for pick in self if pick.kind == kind and not pick.lacks_opponent)
            return [[names[each] for each in pick.players] for pick in whole]

        inputs: dict[str, object] = {kind: [each[0] for each in named(kind)] for kind in _LISTS}
        inputs |= {"pairs": named("pairs"), "bye": next((each[0] for each in named("bye")), None)}
        return {name: value for name, value in inputs.items() if value}
