"""Double elimination: a first loss leads to the losers' bracket, a second puts a player out."""

from tournament.domain.draw.formats import Format, single_elimination
from tournament.domain.draw.formats.knockout import Draw, Slot, drawn_apart, seeded_slots
from tournament.domain.draw.formats.overrides import PairingOverrides
from tournament.domain.events import Fact
from tournament.domain.rules import Rules
from tournament.domain.tournament import Tournament
from tournament.messages import Label, Message


class DoubleElimination(Format):
    label = Label("format", "Double elimination")
    description = Message("Lose twice and you are out.")

    def match_count(self, rules: Rules, players: int) -> int:
        return 2 * players - 1

    def extent(self, rules: Rules, players: int) -> tuple[int, int]:
        """Two first-round losers who meet need a new table if the winners have taken theirs."""
        rounds, tables = single_elimination.FORMAT.extent(rules, players)
        first_round, second_round = players - (1 << rounds) // 2, (1 << rounds) // 4
        return 2 * rounds + 1, max(tables, second_round // 2 + min(first_round, second_round))

    def draw(self, tournament: Tournament, overrides: PairingOverrides) -> list[Fact]:
        overrides.require_none()
        matches = Draw(tournament)
        order = drawn_apart(tournament.field.seeds, tournament.field.heat_of)
        unbeaten, beaten = matches.round("winners", 1, seeded_slots(order))
        # A winners' round shares its stage with the losers' round that it drops into.
        stage = 1
        while len(unbeaten) > 1:
            beaten, _ = matches.round("losers", stage, beaten)
            unbeaten, dropped = matches.round("winners", stage + 1, unbeaten)
            meetings = zip(_crossed(dropped, stage // 2), beaten, strict=True)
            beaten, _ = matches.round(
                "losers", stage + 1, [slot for pair in meetings for slot in pair]
            )
            stage += 2
        winner, loser = matches.match("final", stage + 1, unbeaten[0], beaten[0])
        matches.match("final", stage + 2, loser, winner, if_needed=True)
        return matches.facts()


FORMAT = DoubleElimination()


def _crossed(dropped: list[Slot], drop: int) -> list[Slot]:
    """Send each loser to a part of the bracket that their earlier opponents have not reached.

    Successive drops are mirrored, have their halves swapped, both, and neither.
    """
    whole, half = len(dropped) - 1, len(dropped) // 2
    flip = (whole, half, whole ^ half, 0)[drop % 4]
    return [dropped[place ^ flip] for place in range(len(dropped))]
