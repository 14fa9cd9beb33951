"""Tournament formats. Each is a module with a subclass of `Format`, and is named in `FORMATS`.

Whatever differs between them is asked of the format, and never worked out from its name.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from tournament.domain.errors import Conflict
from tournament.domain.events import Fact
from tournament.domain.play.match import Match
from tournament.domain.rules import Rules, Scoring
from tournament.messages import Message

if TYPE_CHECKING:
    from tournament.domain.draw.formats.overrides import PairingOverrides
    from tournament.domain.play.summary import MatchSummary
    from tournament.domain.tournament import Tournament

FORMATS = ("swiss", "single-elimination", "double-elimination", "round-robin", "arena", "solo")
"""In the order in which they are offered. The first is suggested to a newcomer."""


class Format(ABC):
    label: Message
    description: Message
    """For somebody who is choosing one."""
    options: tuple[str, ...] = ()
    """The settings that mean something in this format and not in every other."""
    lacks: tuple[str, ...] = ()
    """Those that mean something in every format but this."""
    games = 2
    scoring: Scoring = "guesses"
    tiebreaks: tuple[str, ...] = ()
    """These three are its defaults."""
    fewest_players = 2
    is_league = False
    """Places go by points, and not by how far a player gets."""
    has_rounds = True
    pairs_by_round = False
    """Each round is paired in its turn, as a director may override. A missed one is unplayed."""
    pairs_from_a_line = False
    """Whoever is free is paired until the director stops it, so players come and go at will."""
    all_ready_at_once = False
    """Every round can be played from the start, so each has the tables to itself."""
    is_solo = False
    """Each player has one match, against the program."""
    takes_latecomers = False
    """Until its playoff, if it has one."""
    finishing: Message | None = None
    """What the director's finish does, if that is a usual way for it to end."""

    @property
    def chooses_pairs(self) -> bool:
        return self.pairs_by_round or self.pairs_from_a_line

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

    def follow(self, tournament: "Tournament", facts: Sequence[Fact]) -> list[Fact]:
        """What these changes to the field, which `tournament` has taken in, do to its matches."""
        return []

    def fill(self, tournament: "Tournament") -> list[Fact]:
        """New matches for the boards that are free."""
        return []

    def line(self, tournament: "Tournament", matches: Sequence["MatchSummary"]) -> list[int]:
        """Where it `pairs_from_a_line`, those who are free to play, longest wait first."""
        return []

    def dropped_by_a_finish(self, tournament: "Tournament", *, now: bool) -> list[Match]:
        """The open matches that will not be played. `now` lets none of them end."""
        unfinished = tournament.open_matches()
        if begun := [match.number for match in unfinished if match.begun]:
            raise Conflict(
                "match-in-play",
                "Still in play: {matches}; finish, forfeit or reset them first.",
                matches=begun,
            )
        return unfinished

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

    def pass_on_seats(
        self, tournament: "Tournament", leavers: Sequence[int], reason: str
    ) -> list[Fact]:
        """Give latecomers the matches that these, who are just withdrawing, have not begun."""
        return []


@cache
def named(name: str) -> Format:
    """Imported when it is first asked for: formats are built on the modules that ask them."""
    found: Format = import_module(f"{__name__}.{name.replace('-', '_')}").FORMAT
    return found


def format_of(rules: Rules) -> Format:
    return named(rules.format)


def rounds_overlap(rules: Rules) -> bool:
    """Matches of several rounds are ready together, for the same players and tables."""
    return format_of(rules).all_ready_at_once and not rules.boards
