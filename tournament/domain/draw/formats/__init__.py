"""Tournament formats. Each is a module with a subclass of `Format`, and is named in `FORMATS`.

Whatever differs between them is asked of the format, and never worked out from its name.
"""

from abc import ABC, abstractmethod
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from tournament.domain.errors import Conflict
from tournament.domain.events import Fact
from tournament.domain.rules import Rules
from tournament.messages import Message

if TYPE_CHECKING:
    from tournament.domain.draw.formats.overrides import PairingOverrides
    from tournament.domain.tournament import Tournament

FORMATS = ("swiss", "single-elimination", "double-elimination", "round-robin")
"""In the order in which they are offered. The first is suggested to a newcomer."""


class Format(ABC):
    label: Message
    description: Message
    """For somebody who is choosing one."""
    options: tuple[str, ...] = ()
    """The settings that mean something in this format and not in every other."""
    tiebreaks: tuple[str, ...] = ()
    """The default order."""
    is_league = False
    """Places go by points, and not by how far a player gets."""
    pairs_by_round = False
    """Each round is paired in its turn, as a director may override. A missed one is unplayed."""
    all_ready_at_once = False
    """Every round can be played from the start, so each has the tables to itself."""
    takes_latecomers = False
    """Until its playoff, if it has one."""

    def fit(self, rules: Rules, players: int) -> Rules:
        """The rules made whole for a field of this size, or a refusal."""
        return rules

    def rounds_to_pair(self, rules: Rules) -> int:
        """One at a time, counting those that have been."""
        return 0

    @abstractmethod
    def match_count(self, rules: Rules, players: int) -> int:
        """The most matches that rules which fit can come to, apart from a playoff."""

    @abstractmethod
    def extent(self, rules: Rules, players: int) -> tuple[int, int]:
        """The most rounds that they can come to, and the tables, apart from a playoff."""

    @abstractmethod
    def draw(self, tournament: "Tournament", overrides: "PairingOverrides") -> list[Fact]:
        """Schedule as much as can be known, for a tournament that has been seeded."""

    def repair(
        self,
        tournament: "Tournament",
        overrides: "PairingOverrides",
        reason: str | None,
        *,
        latecomers: bool,
    ) -> list[Fact]:
        """Pair the current round afresh or, with `latecomers`, only those who have no match."""
        raise Conflict(
            "not-swiss", "Only a Swiss round can be paired afresh; {slug} is not in one."
        )


@cache
def named(name: str) -> Format:
    """Imported when it is first asked for: formats are built on the modules that ask them."""
    found: Format = import_module(f"{__name__}.{name.replace('-', '_')}").FORMAT
    return found


def format_of(rules: Rules) -> Format:
    return named(rules.format)
