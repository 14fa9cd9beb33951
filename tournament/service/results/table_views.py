"""What the reports return: standings, crosstables and their arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass

from tournament.domain.events import PROGRAM
from tournament.domain.play.scoring import Total
from tournament.messages import Label, Message
from tournament.service.core.receipts.fair_scores import fair_average, side_by_side
from tournament.service.core.receipts.views import MatchView, OccasionView, TournamentView


@dataclass(frozen=True)
class RecordView:
    """A player's matches in one part of a tournament."""

    played: int
    won: int
    drawn: int
    lost: int
    guesses: int
    guesses_against: int
    games: int

    @property
    def message(self) -> Message:
        return Label("in a playoff", "won {won}, lost {lost}", won=self.won, lost=self.lost)


@dataclass(frozen=True)
class StandingView:
    """Its counts and guesses take in a playoff's matches. Its points and tie-breaks do not."""

    rank: int
    player: str
    club: str | None
    played: int
    won: int
    drawn: int
    lost: int
    byes: int
    points: float
    guesses: int
    guesses_against: int
    tiebreaks: dict[str, float | None]
    games: int
    """Played as breaker. With none, `guesses` is 0, which does not mean good play."""
    number: int
    category: str | None
    group: str | None
    withdrawn: bool
    disqualified: bool
    id: str | None
    label: str
    adjustment: float
    """The arbiter's bonuses less their penalties. It is counted in `points`."""
    decided: bool
    """A play-off or a lot has settled this place."""
    league: RecordView
    """All but a playoff."""
    playoff: RecordView | None
    """For those who reached one."""
    still_in: bool = False
    """They have a knockout match to come, so `rank` says little yet."""
    average_fair_score: float | None = None
    """Over the same `games`, under any scoring. None while one of them is in play again."""
    no_show: bool = False
    """They never played, and so have no points."""
    moved: bool = False
    """To another section."""
    category_rank: int | None = None

    @property
    def place(self) -> int | None:
        """The rank to show. For those who have no place, it only says that they are listed last."""
        return None if self.no_show or self.moved else self.rank


@dataclass(frozen=True)
class StandingsView(OccasionView):
    tournament: str
    name: str
    status: str
    category: str | None
    tiebreaks: list[str]
    rows: list[StandingView]
    seq: int
    head: str
    solo: str | None = None
    """Where the players meet only the program, how their points come about."""
    fair_scores_count: bool = False
    """The scoring or a tie-break uses them."""
    knockout: bool = False
    """Places go by the round reached, and not by points."""

    @property
    def has_luck(self) -> bool:
        """Where every game was entered as a score, the fair averages would tell nothing new."""
        played = (row for row in self.rows if row.games)
        return any(
            row.average_fair_score != fair_average(Total(row.guesses), row.games) for row in played
        )


@dataclass(frozen=True)
class EncounterView:
    round: int
    kind: str
    """`played`, `forfeit`, `bye`, `half-bye` or `absent`."""
    opponent: str | None
    opponent_number: int | None
    verdict: str | None
    points: float
    score: list[int] | None
    """The player's guesses, then the opponent's."""
    unpaired: bool = False
    """Of an absence: they were not marked absent, but were not in when the round was paired."""
    fair_score: list[float] | None = None
    """The two fair totals, if it was they that decided it."""

    @property
    def totals(self) -> Sequence[float] | None:
        """The figures to show: those that count."""
        return side_by_side(self.fair_score) if self.fair_score else self.score

    @property
    def is_solo(self) -> bool:
        return self.opponent_number == PROGRAM

    @property
    def rest(self) -> str:
        return "unpaired" if self.unpaired else self.kind


@dataclass(frozen=True)
class CardView:
    """One line of a league's crosstable."""

    player: str
    number: int
    group: str | None
    points: float
    encounters: list[EncounterView]
    adjustment: float = 0
    disqualified: bool = False


@dataclass(frozen=True)
class BracketView:
    tournament: TournamentView
    matches: list[MatchView]
    unplayed: list[MatchView]
    """Knockout matches that hold the tree together, but were walked through or abandoned."""
    cards: list[CardView]
    """Best first, group by group. Empty for a plain knockout."""

    @property
    def columns(self) -> int:
        """Of a crosstable that goes by rounds or, in an arena, by each player's matches in turn."""
        return self.tournament.round or max((len(c.encounters) for c in self.cards), default=0)


@dataclass(frozen=True)
class TermView:
    round: int
    opponent: str | None
    value: float
    note: str
    counted: bool


@dataclass(frozen=True)
class CalculationView:
    tiebreak: str
    value: float | None
    note: str
    terms: list[TermView]


@dataclass(frozen=True)
class NeighbourView:
    player: str
    rank: int
    separated_by: str | None
    """None if the two are level."""


@dataclass(frozen=True)
class AdjustmentView:
    points: float
    reason: str | None


@dataclass(frozen=True)
class ExplanationView:
    player: str
    rank: int
    points: float
    encounters: list[EncounterView]
    tiebreaks: list[CalculationView]
    above: NeighbourView | None
    below: NeighbourView | None
    adjustments: list[AdjustmentView]
    disqualified: bool
    no_show: bool = False
    moved: bool = False

    @property
    def place(self) -> int | None:
        return None if self.no_show or self.moved else self.rank
