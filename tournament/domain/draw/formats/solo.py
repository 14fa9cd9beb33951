"""Solo: each player breaks codes that the program sets, at their own pace."""

from collections.abc import Sequence

from tournament.domain import events
from tournament.domain.draw.formats import Format
from tournament.domain.draw.formats.overrides import PairingOverrides
from tournament.domain.draw.tables import planned_tables
from tournament.domain.events import PROGRAM, Fact, Source
from tournament.domain.play.match import OPEN, Match
from tournament.domain.rules import Rules
from tournament.domain.tournament import Tournament
from tournament.messages import Label, Message


class Solo(Format):
    label = Label("format", "Solo")
    description = Message("Each cracks the program’s codes at their own pace. For tablets.")
    lacks = "extra_pairs", "wrong_feedback", "points", "breaker_minutes", "maker_minutes"
    games, scoring, tiebreaks = 5, "fair", ("fair-score", "codes-cracked")
    fewest_players = 1
    is_league = is_solo = takes_latecomers = True
    has_rounds = False
    finishing = Message("Play stops, and each game that is not finished counts as unsolved.")

    def match_count(self, rules: Rules, players: int) -> int:
        return players

    def extent(self, rules: Rules, players: int) -> tuple[int, int]:
        return 0, players

    def draw(self, tournament: Tournament, overrides: PairingOverrides) -> list[Fact]:
        """A match for each who has none."""
        overrides.require_none()
        matches = tournament.matches()
        drawn = {match.players[0] for match in matches}
        new = (player for player in tournament.field.active if player not in drawn)
        tables = planned_tables(tournament, (match.table for match in matches))
        program = Source("entrant", PROGRAM)
        return [
            Fact(
                number,
                events.MatchScheduled(
                    "main", 0, next(tables), (Source("entrant", player), program)
                ),
            )
            for number, player in enumerate(new, tournament.next_match_number)
        ]

    def follow(self, tournament: Tournament, facts: Sequence[Fact]) -> list[Fact]:
        """A match stands still while its player is away, or once the director has stopped play."""
        field = tournament.field
        followed = [] if field.finished_early else self.draw(tournament, PairingOverrides())
        for match in tournament.matches():
            is_stopped = field.finished_early or match.players[0] in field.withdrawn
            if is_stopped and match.status in OPEN:
                followed.append(Fact(match.number, events.WalkoverGiven(match.people)))
            elif match.walked_over and not is_stopped:
                followed.append(Fact(match.number, events.WalkoverUndone(None)))
        return followed

    def dropped_by_a_finish(self, tournament: Tournament, *, now: bool) -> list[Match]:
        return []


FORMAT = Solo()
