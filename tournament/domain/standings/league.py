"""Everyone's scorecards, and what each opponent is worth when some rounds went unplayed.

The rules for unplayed Swiss rounds are FIDE's, of March 2026.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from tournament.domain.events import PROGRAM
from tournament.domain.rules import Rules
from tournament.domain.standings.scorecard import Encounter, Scorecard

Meeting = tuple[int | None, int]
"""An opponent, or None for any of the tied players; and the cycle in which they were met."""


def _as_meetings(card: Scorecard, tied: frozenset[int]) -> Iterator[tuple[Meeting, Encounter]]:
    met: Counter[int] = Counter()
    for encounter in card.encounters:
        if opponent := encounter.opponent:
            met[opponent] += 1
            yield (None if opponent in tied else opponent, met[opponent]), encounter


def voluntarily_unplayed(encounter: Encounter) -> bool:
    """An absence, a requested bye or a forfeit loss."""
    if encounter.kind == "forfeit":
        return encounter.verdict != "won"
    return encounter.kind in ("absent", "half-bye")


class League:
    """`paired_rounds` counts those so far, and is None unless the format pairs by round."""

    def __init__(
        self, cards: Mapping[int, Scorecard], rules: Rules, paired_rounds: int | None
    ) -> None:
        self.cards = cards
        self.rules = rules
        self.paired_rounds = paired_rounds
        self.earned = {entrant: card.earned for entrant, card in cards.items()}
        self.adjusted_points = {entrant: self._adjusted(card) for entrant, card in cards.items()}
        self.rounds = max((len(card.encounters) for card in cards.values()), default=0)
        """The most that any of its players has had a result in."""
        self._all_met: dict[frozenset[int], bool] = {}
        self._forfeited: dict[frozenset[int], set[Meeting]] = {}

    def real_opponent(self, encounter: Encounter) -> int | None:
        """None when the opponent is a dummy, as in any Swiss round that was not played."""
        if encounter.opponent == PROGRAM:
            return None
        if encounter.kind == "played" or self.paired_rounds is None:
            return encounter.opponent
        return None

    def opposition(self, entrant: int, encounter: Encounter) -> float:
        """The points that the other side of an encounter, real or dummy, is taken to hold."""
        if (opponent := self.real_opponent(encounter)) is not None:
            return self.adjusted_points[opponent]
        return min(self.earned[entrant], self._dummy_cap(encounter))

    def meetings(self, entrant: int, rivals: frozenset[int]) -> list[Encounter]:
        return [e for e in self.cards[entrant].encounters if self.real_opponent(e) in rivals]

    def have_all_met(self, players: frozenset[int]) -> bool:
        # Remembered, because each of the players asks about the same group.
        if players not in self._all_met:
            self._all_met[players] = all(
                len({e.opponent for e in self.meetings(player, players)}) == len(players) - 1
                for player in players
            )
        return self._all_met[players]

    def not_in_common(self, entrant: int, tied: frozenset[int]) -> set[Encounter]:
        """The player's matches whose like was a forfeit for one of the tied players."""
        if tied not in self._forfeited:
            self._forfeited[tied] = {
                meeting
                for player in tied
                for meeting, encounter in _as_meetings(self.cards[player], tied)
                if encounter.kind == "forfeit"
            }
        theirs = _as_meetings(self.cards[entrant], tied)
        return {encounter for meeting, encounter in theirs if meeting in self._forfeited[tied]}

    def _dummy_cap(self, encounter: Encounter) -> float:
        if encounter.opponent in self.adjusted_points:
            return self.adjusted_points[encounter.opponent]
        return self.rules.points.draw * (self.paired_rounds or 0)

    def _adjusted(self, card: Scorecard) -> float:
        """Rounds missed at the end count as draws, so that leaving does not punish opponents."""
        points = self.earned[card.entrant]
        if self.paired_rounds is None:
            return points
        skipped = {e.round: e for e in card.encounters if voluntarily_unplayed(e)}
        last = self.paired_rounds
        while last in skipped:
            if skipped[last].kind != "forfeit":
                points += self.rules.points.draw - skipped[last].points
            last -= 1
        return round(points, 6)
