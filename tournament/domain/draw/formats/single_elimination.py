"""Single elimination: one loss and out."""

from collections.abc import Sequence

from tournament.domain.draw.formats import Format
from tournament.domain.draw.formats.knockout import Draw, Slot, drawn_apart, seeded_slots
from tournament.domain.draw.formats.overrides import PairingOverrides
from tournament.domain.events import Fact
from tournament.domain.rules import Rules
from tournament.domain.standings.table import THIRD_PLACE
from tournament.domain.tournament import Tournament
from tournament.messages import Label, Message


class SingleElimination(Format):
    label = Label("format", "Knockout")
    description = Message("Lose once and you are out.")
    options = ("third_place",)

    def match_count(self, rules: Rules, players: int) -> int:
        return players - 1 + rules.third_place

    def extent(self, rules: Rules, players: int) -> tuple[int, int]:
        """Two players who both have a bye need a table while the first round is still going on."""
        rounds = (players - 1).bit_length()
        second_round = (1 << rounds) // 4
        return rounds, max(players - (1 << rounds) // 2, second_round)

    def draw(self, tournament: Tournament, overrides: PairingOverrides) -> list[Fact]:
        overrides.require_none()
        field = tournament.field
        return tree(tournament, "main", drawn_apart(field.seeds, field.heat_of))


FORMAT = SingleElimination()


def tree(tournament: Tournament, bracket: str, seeds: Sequence[int]) -> list[Fact]:
    matches = Draw(tournament)
    slots = seeded_slots(seeds)
    losers: list[list[Slot]] = []
    while len(slots) > 1:
        slots, beaten = matches.round(bracket, len(losers) + 1, slots)
        losers.append(beaten)
    if tournament.rules.third_place and len(losers) > 1:
        matches.round(THIRD_PLACE, len(losers) - 1, losers[-2])
    return matches.facts()
