"""What one player has done in a tournament, match by match."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["played", "forfeit", "bye", "half-bye", "absent"]
Verdict = Literal["won", "drawn", "lost"]


@dataclass(frozen=True, slots=True)
class Encounter:
    """A finished match or an unplayed Swiss round. Only a played match has guesses and games."""

    round: int
    kind: Kind
    points: float
    opponent: int | None = None
    verdict: Verdict | None = None
    guesses: int = 0
    guesses_against: int = 0
    games: int = 0
    """Games as codebreaker."""
    cracked: int = 0


@dataclass(frozen=True, slots=True)
class Scorecard:
    entrant: int
    seed: int
    encounters: tuple[Encounter, ...]

    @property
    def points(self) -> float:
        # Rounded so that sums such as 0.1 + 0.2 tie with 0.3.
        return round(sum(encounter.points for encounter in self.encounters), 6)

    @property
    def guesses(self) -> int:
        return sum(encounter.guesses for encounter in self.encounters)

    @property
    def guesses_against(self) -> int:
        return sum(encounter.guesses_against for encounter in self.encounters)

    def count(self, verdict: Verdict) -> int:
        return sum(encounter.verdict == verdict for encounter in self.encounters)
