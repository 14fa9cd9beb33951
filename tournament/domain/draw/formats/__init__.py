"""Tournament formats. Each is one module that meets `Format`, and one line in `FORMATS`."""

from collections.abc import Mapping
from typing import Protocol

from tournament.domain.draw.formats import (
    double_elimination,
    round_robin,
    single_elimination,
    swiss,
)
from tournament.domain.draw.formats.overrides import PairingOverrides
from tournament.domain.events import Fact
from tournament.domain.rules import Rules
from tournament.domain.tournament import Tournament


class Format(Protocol):
    @property
    def OPTIONS(self) -> tuple[str, ...]:
        """The settings that mean something in this format and not in every other."""

    @property
    def TIEBREAKS(self) -> tuple[str, ...]:
        """The default order. A knockout has none."""

    def fit(self, rules: Rules, players: int) -> Rules:
        """The rules made whole for a field of this size, or a refusal."""

    def match_count(self, rules: Rules, players: int) -> int:
        """The most matches that rules which fit can come to, apart from a playoff."""

    def extent(self, rules: Rules, players: int) -> tuple[int, int]:
        """The most rounds that they can come to, and the tables, apart from a playoff."""

    def draw(self, tournament: Tournament, overrides: PairingOverrides) -> list[Fact]:
        """Schedule as much as can be known, for a tournament that has been seeded."""


FORMATS: Mapping[str, Format] = {
    "single-elimination": single_elimination,
    "double-elimination": double_elimination,
    "round-robin": round_robin,
    "swiss": swiss,
}


def is_league(rules: Rules) -> bool:
    return bool(FORMATS[rules.format].TIEBREAKS)
