"""Everything that can happen in a tournament.

A class's name and fields are its stored form, so a released event is never edited. Players appear
as entrant numbers only, which lets a person be renamed or erased with no event touched.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tournament.domain.play.pegs import Feedback, Row
from tournament.domain.rules import Rules

NOBODY = 0
"""The occupant of a seat that will stay empty. Entrants are numbered from 1."""

Seats = tuple[int | None, int | None]
"""The first-named player and the second; None while one is not yet known."""

GameEnd = Literal["cracked", "uncracked", "awarded", "void"]
MatchEnd = Literal["played", "forfeit", "bye"]


@dataclass(frozen=True)
class Event:
    pass


class Fact(NamedTuple):
    """An event and the match that it belongs to, if it belongs to one."""

    match: int | None
    event: Event


@dataclass(frozen=True)
class Source:
    """Who takes a seat: entrant `number`, or the winner or loser of match `number`."""

    kind: Literal["entrant", "winner", "loser"]
    number: int


# The tournament and its field


@dataclass(frozen=True)
class TournamentCreated(Event):
    uuid: str
    name: str | None
    rules: Rules


@dataclass(frozen=True)
class TournamentAmended(Event):
    name: str | None
    rules: Rules
    reason: str | None


@dataclass(frozen=True)
class PlayersEntered(Event):
    entrants: tuple[int, ...]


@dataclass(frozen=True)
class PlayerWithdrew(Event):
    entrant: int
    reason: str | None


@dataclass(frozen=True)
class PlayerReturned(Event):
    entrant: int


@dataclass(frozen=True)
class PlayersSeeded(Event):
    method: str
    seeds: tuple[int, ...]


@dataclass(frozen=True)
class TournamentStarted(Event):
    rules: Rules
    """With what depends on the size of the field filled in."""


@dataclass(frozen=True)
class GroupsDrawn(Event):
    groups: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class DrawUndone(Event):
    reason: str | None


@dataclass(frozen=True)
class RoundPaired(Event):
    """A Swiss round's unplayed places. A second one for the same round replaces the first."""

    round: int
    bye: int | None
    half_byes: tuple[int, ...]
    absent: tuple[int, ...]


@dataclass(frozen=True)
class RoundUndone(Event):
    round: int
    reason: str | None


@dataclass(frozen=True)
class CutDrawn(Event):
    seeds: tuple[int, ...]
    passed_over: tuple[int, ...]
    """Level with a qualifier, and left out on seed alone."""


@dataclass(frozen=True)
class CutUndone(Event):
    reason: str | None


@dataclass(frozen=True)
class TournamentFinished(Event):
    """Ended early by the director. Otherwise the last `MatchFinished` ends it."""

    reason: str | None


# A match


@dataclass(frozen=True)
class MatchScheduled(Event):
    bracket: str
    round: int
    table: int
    sources: tuple[Source, Source]
    stage: int | None = None
    """In a knockout, how far a player who goes out here has come. None in a league."""
    feeds: tuple[int, ...] = ()
    """The matches that take this one's winner or loser, so that they are found unsearched."""
    if_needed: bool = False
    """A second final."""


@dataclass(frozen=True)
class MatchSeated(Event):
    seats: Seats


@dataclass(frozen=True)
class MatchForfeited(Event):
    losers: tuple[int, ...]
    reason: str | None


@dataclass(frozen=True)
class WalkoverGiven(Event):
    losers: tuple[int, ...]


@dataclass(frozen=True)
class MatchFinished(Event):
    how: MatchEnd
    winner: int | None
    score: tuple[int, int] | None


@dataclass(frozen=True)
class MatchReopened(Event):
    pass


@dataclass(frozen=True)
class MatchReset(Event):
    reason: str


@dataclass(frozen=True)
class MatchCancelled(Event):
    """Its pairing was taken back."""

    reason: str | None


@dataclass(frozen=True)
class MatchAbandoned(Event):
    """The tournament was finished without it."""


# A game


@dataclass(frozen=True)
class GameEvent(Event):
    game: int


@dataclass(frozen=True)
class CodeSet(GameEvent):
    maker: int
    code: Row
    salt: str
    """Without it, a published hash would give the code away in a few thousand tries."""


@dataclass(frozen=True)
class GuessMade(GameEvent):
    row: int
    guess: Row
    flagged: bool = False
    """It broke a duplicate rule at the board."""


@dataclass(frozen=True)
class FeedbackGiven(GameEvent):
    row: int
    black: int
    white: int
    placed: Feedback | None = None
    """What the maker put on the board, where that was wrong."""


@dataclass(frozen=True)
class TimeRanOut(GameEvent):
    maker: int
    entrant: int
    reason: str | None


@dataclass(frozen=True)
class GameReported(GameEvent):
    """A game known by its score alone."""

    maker: int
    status: GameEnd
    score: int


@dataclass(frozen=True)
class GameFinished(GameEvent):
    status: GameEnd
    score: int | None
    rows: int
    """Rows past this many are on record but unscored."""


@dataclass(frozen=True)
class GameVoided(GameEvent):
    reason: str


@dataclass(frozen=True)
class GuessUndone(GameEvent):
    row: int
    reason: str


@dataclass(frozen=True)
class CodeUndone(GameEvent):
    reason: str


@dataclass(frozen=True)
class TimeoutUndone(GameEvent):
    reason: str


@dataclass(frozen=True)
class CodeCorrected(GameEvent):
    code: Row
    salt: str
    reason: str


@dataclass(frozen=True)
class GuessCorrected(GameEvent):
    row: int
    guess: Row
    flagged: bool
    reason: str


@dataclass(frozen=True)
class FeedbackCorrected(FeedbackGiven):
    pass


# The clocks. They correct nothing that was played, so they carry a note and not a reason.


@dataclass(frozen=True)
class PlayerReady(Event):
    entrant: int


@dataclass(frozen=True)
class ClockPaused(Event):
    note: str | None


@dataclass(frozen=True)
class ClockResumed(Event):
    pass


@dataclass(frozen=True)
class TimeGiven(Event):
    """For the game in play or, between games, the next."""

    entrant: int
    seconds: int
    note: str | None


@dataclass(frozen=True)
class HallPaused(Event):
    """Every clock in the tournament stops."""

    outage: int
    """The seconds just gone in which nobody could move, and which nobody is charged for."""
    note: str | None


@dataclass(frozen=True)
class HallResumed(Event):
    pass


RulesEvent = TournamentCreated | TournamentAmended | TournamentStarted
