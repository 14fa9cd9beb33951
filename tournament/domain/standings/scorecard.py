"""What one player has done in a tournament, match by match."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tournament.domain.draw.field import Field
from tournament.domain.events import PROGRAM, RoundPaired
from tournament.domain.play.luck import GUESS
from tournament.domain.play.scoring import Total
from tournament.domain.play.summary import MatchSummary
from tournament.domain.rules import Rules

Kind = Literal["played", "forfeit", "bye", "half-bye", "absent"]
Verdict = Literal["won", "drawn", "lost"]


@dataclass(frozen=True, slots=True)
class Encounter:
    """A finished match, an unplayed Swiss round, or a solo match as far as it has come."""

    round: int
    """Where there are none, 1 for the player's first match, and so on."""
    kind: Kind
    points: float
    opponent: int | None = None
    verdict: Verdict | None = None
    guesses: int = 0
    guesses_against: int = 0
    games: int = 0
    """Games as codebreaker."""
    cracked: int = 0
    fair_totals: tuple[int, int] = (0, 0)
    """The player's and the opponent's, in thousandths."""
    fair: bool = False
    """It was decided by those."""


@dataclass(frozen=True, slots=True)
class Scorecard:
    entrant: int
    seed: int
    encounters: tuple[Encounter, ...]
    adjustment: float = 0.0
    """The arbiter's bonuses less their penalties."""

    @property
    def earned(self) -> float:
        """What tie-breaks go by, so that one player's penalty moves nobody else's figures."""
        # Rounded so that sums such as 0.1 + 0.2 tie with 0.3.
        return round(sum(encounter.points for encounter in self.encounters), 6)

    @property
    def points(self) -> float:
        return round(self.earned + self.adjustment, 6)

    @property
    def guesses(self) -> int:
        return sum(encounter.guesses for encounter in self.encounters)

    @property
    def guesses_against(self) -> int:
        return sum(encounter.guesses_against for encounter in self.encounters)

    def count(self, verdict: Verdict) -> int:
        return sum(encounter.verdict == verdict for encounter in self.encounters)

    @property
    def last_verdict(self) -> Verdict | None:
        return next((each.verdict for each in reversed(self.encounters) if each.verdict), None)

    @property
    def took_part(self) -> bool:
        """One whose every opponent stayed away was there too. A bye proves nothing."""
        if any(each.kind == "played" for each in self.encounters):
            return True
        return self.count("won") > 0 and not self.count("lost")


def scorecards(rules: Rules, field: Field, matches: Sequence[MatchSummary]) -> dict[int, Scorecard]:
    """In seed order."""
    encounters: dict[int, list[Encounter]] = {e: [] for e in field.seeds or field.entrants}
    paired = set()
    for match in matches:
        if match.stage is None:
            paired |= {(match.round, match.first), (match.round, match.second)}
        if match.is_solo and match.first and (match.games or match.how):
            encounters[match.first].append(_solo(match, rules))
        elif match.listed and match.status == "finished":
            for player, encounter in _encounters(match, rules):
                theirs = encounters[player]
                theirs.append(
                    encounter if match.round else replace(encounter, round=len(theirs) + 1)
                )
    for pairing in field.rounds:
        for player, card in encounters.items():
            if (pairing.round, player) not in paired:
                card.append(_unplayed(pairing, player, rules))
    adjusted: dict[int, float] = defaultdict(float)
    for adjustment in field.adjustments:
        adjusted[adjustment.entrant] = round(adjusted[adjustment.entrant] + adjustment.points, 6)
    return {
        player: Scorecard(
            player, seed, tuple(sorted(card, key=lambda e: e.round)), adjusted[player]
        )
        for seed, (player, card) in enumerate(encounters.items(), 1)
    }


def _encounters(match: MatchSummary, rules: Rules) -> Iterator[tuple[int, Encounter]]:
    ours, theirs = match.totals
    first = (match.first or 0, ours, match.first_cracked)
    second = (match.second or 0, theirs, match.second_cracked)
    played = match.how == "played"
    for (player, own, cracked), (opponent, against, _) in (first, second), (second, first):
        verdict: Verdict = "lost"
        points = rules.points.loss
        if match.winner == player:
            verdict, points = "won", rules.points.win
        elif match.winner is None and played:
            verdict, points = "drawn", rules.points.draw
        # A forfeit voids the match's games, so it has no guesses to add.
        yield (
            player,
            Encounter(
                match.round,
                "played" if played else "forfeit",
                points,
                opponent,
                verdict,
                own.guesses,
                against.guesses,
                match.games // 2,
                cracked,
                (own.fair, against.fair),
                bool(match.fair),
            ),
        )


def _solo(match: MatchSummary, rules: Rules) -> Encounter:
    """Each game earns what it saves on an unsolved one, so one that is left earns nothing."""
    own, games = match.totals[0], rules.games if match.how else match.games
    if match.how == "forfeit":  # They never made a guess.
        own, games = Total(), 0
    fair = rules.scoring == "fair"
    saved = games * rules.unsolved_score * GUESS - (own.fair if fair else own.guesses * GUESS)
    return Encounter(
        round=1,
        kind="forfeit" if match.how == "forfeit" else "played",
        points=saved / GUESS,
        opponent=PROGRAM,
        guesses=own.guesses,
        games=games,
        cracked=match.first_cracked,
        fair_totals=(own.fair, 0),
        fair=fair,
    )


def _unplayed(pairing: RoundPaired, player: int, rules: Rules) -> Encounter:
    if player == pairing.bye:
        return Encounter(pairing.round, "bye", rules.points.win)
    if player in pairing.half_byes:
        return Encounter(pairing.round, "half-bye", rules.points.draw)
    return Encounter(pairing.round, "absent", 0.0)
