"""Everything that can happen in a tournament.

A class's name, `VERSION` and fields are its stored form. To change its fields, raise its `VERSION`
and say in `store/codec.py` how the old shape is read. Players appear as entrant numbers only, which
lets a person be renamed or erased with no event touched. Their details appear as digests only.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from tournament.domain.event_shape import Event as Event
from tournament.domain.event_shape import Holds
from tournament.domain.occasion import Occasion
from tournament.domain.offer import BEST_OF_A_CLUB, Offer
from tournament.domain.play.pegs import Feedback, Row
from tournament.domain.rules import Rules

NOBODY = 0
"""The occupant of a seat that will stay empty. Entrants are numbered from 1."""
PROGRAM = -1
"""The occupant of a solo match's second seat, who sets every code."""

Seats = tuple[int | None, int | None]
"""The first-named player and the second; None while one is not yet known."""

GameEnd = Literal["cracked", "uncracked", "awarded", "void"]
MatchEnd = Literal["played", "forfeit", "bye"]
Cause = Literal[
    "withdrawal", "reseating", "result", "ruling", "renumbering", "table-taken", "festival"
]
"""What made the program write an event that a person could have. A `reason` is only ever shown."""

Entrant = Annotated[int, Holds.ENTRANTS]
EntrantOrNone = Annotated[int | None, Holds.ENTRANTS]
Entrants = Annotated[tuple[int, ...], Holds.ENTRANTS]
Code = Annotated[Row, Holds.CODE]
Salt = Annotated[str, Holds.SALT]
SaltOrNone = Annotated[str | None, Holds.SALT]
Guess = Annotated[Row, Holds.GUESS]
Reason = Annotated[str, Holds.REASON]
ReasonOrNone = Annotated[str | None, Holds.REASON]


class Fact(NamedTuple):
    """An event and the match that it belongs to, if it belongs to one."""

    match: int | None
    event: Event


@dataclass(frozen=True)
class Source:
    """Who takes a seat: entrant `number`, or the winner or loser of match `number`."""

    kind: Literal["entrant", "winner", "loser"]
    number: int


@dataclass(frozen=True, order=True)
class HeatEntry:
    heat: str
    """Its uuid, since an import can give it another slug."""
    number: int
    """The entrant's, in that heat."""


@dataclass(frozen=True)
class Origin:
    """How a finalist qualified. It is whole without the heat, which may be in another database."""

    entry: HeatEntry
    heat_name: str
    place: int
    players: int
    sharing: int = 1
    """How many have that place."""


@dataclass(frozen=True)
class Heat:
    uuid: str
    top: int
    categories: tuple[str, ...] = ()
    """If it feeds several sections, the age groups that feed this one."""


@dataclass(frozen=True)
class Choice:
    """The director's word on a tie for the last places. It holds while that tie does."""

    level: tuple[HeatEntry, ...]
    places: int
    chosen: tuple[HeatEntry, ...]


@dataclass(frozen=True)
class Qualifying:
    """Who goes through from heats to a final."""

    heats: tuple[Heat, ...] = ()
    per_school: int | None = None
    fill_to: int | None = None
    """The best runners-up make up this many places."""
    choices: tuple[Choice, ...] = ()
    declined: tuple[HeatEntry, ...] = ()
    """Those who cannot come, in the order in which they gave up their places."""
    let_stand: tuple[HeatEntry, ...] = ()
    """Those on whom the heats and the final differ, with the director's consent."""


# The tournament and its field


@dataclass(frozen=True)
class TournamentEvent(Event):
    """Belongs to no match."""


@dataclass(frozen=True)
class TournamentCreated(TournamentEvent):
    """The first event of every tournament."""

    VERSION = 3

    uuid: str
    name: str | None
    rules: Rules


@dataclass(frozen=True)
class TournamentAmended(TournamentEvent):
    """The name and all the settings, as they are from here on."""

    VERSION = 3

    name: str | None
    rules: Rules
    reason: ReasonOrNone


@dataclass(frozen=True)
class OccasionSet(TournamentEvent):
    """The date, the venue and the arbiter that head its papers."""

    occasion: Occasion


@dataclass(frozen=True)
class PrizesSet(TournamentEvent):
    """What is offered as prizes."""

    offer: Offer = Offer()  # noqa: RUF009
    best: int | None = BEST_OF_A_CLUB
    places: tuple[float, ...] = ()
    """These two make its own club table, as a `SeriesSettings`'s make a festival's."""


@dataclass(frozen=True)
class CategoriesNoted(TournamentEvent):
    """Those that a section takes, for when it travels without its festival's log."""

    categories: tuple[str, ...]


@dataclass(frozen=True)
class PlayersEntered(TournamentEvent):
    """Before the draw, or as latecomers."""

    VERSION = 2

    entrants: Entrants
    details: tuple[str, ...] = ()
    """For each, the digest of their club, rating and category.

    Version 1 has none. Nor have latecomers who were left out, as they keep those that they had.
    """


@dataclass(frozen=True)
class EntriesEdited(TournamentEvent):
    """The club, rating or category of these entries is now that with the digest in `details`."""

    entrants: Entrants
    details: tuple[str, ...]
    reason: ReasonOrNone


@dataclass(frozen=True)
class QualifyingSet(TournamentEvent):
    """A final's heats and its terms, as they are from here on."""

    qualifying: Qualifying


@dataclass(frozen=True)
class PlayersQualified(TournamentEvent):
    """They come from heats. A second one for the same player changes their origin."""

    entrants: Entrants
    origins: tuple[Origin, ...]


@dataclass(frozen=True)
class QualificationLapsed(TournamentEvent):
    """They no longer hold a place from a heat."""

    entrants: Entrants


@dataclass(frozen=True)
class PlayersCheckedIn(TournamentEvent):
    """They have come."""

    entrants: Entrants


@dataclass(frozen=True)
class CheckInUndone(TournamentEvent):
    """They were checked in by mistake."""

    entrants: Entrants


@dataclass(frozen=True)
class PlayersLeftOut(TournamentEvent):
    """Left out of the draw, as they had not checked in."""

    entrants: Entrants


@dataclass(frozen=True)
class PlayerWithdrew(TournamentEvent):
    """Before the draw they leave the list. After it, their results so far stand."""

    entrant: Entrant
    reason: ReasonOrNone


@dataclass(frozen=True)
class PlayerMoved(TournamentEvent):
    """They have withdrawn from this draw, and now count in another section of the festival."""

    entrant: Entrant


@dataclass(frozen=True)
class PlayerReturned(TournamentEvent):
    """Back in a Swiss for the rounds to come. What they forfeited stays lost."""

    entrant: Entrant


@dataclass(frozen=True)
class BreakTaken(TournamentEvent):
    """They stay in the arena, and are not paired."""

    entrant: Entrant


@dataclass(frozen=True)
class BreakEnded(TournamentEvent):
    """They join an arena's line again."""

    entrant: Entrant


@dataclass(frozen=True)
class PlayersKeptApart(TournamentEvent):
    """Two who are not to meet, if that can be helped. Only a director is told who."""

    pair: Entrants
    apart: bool
    """False takes it back. Null but for a director."""


@dataclass(frozen=True)
class PlayerDisqualified(TournamentEvent):
    """They play no more, and get no place."""

    entrant: Entrant
    reason: ReasonOrNone


@dataclass(frozen=True)
class PlayerReinstated(TournamentEvent):
    """Undoes their disqualification or, with none, their withdrawal."""

    entrant: Entrant
    reason: ReasonOrNone


@dataclass(frozen=True)
class PointsAdjusted(TournamentEvent):
    """A bonus or, if negative, a penalty."""

    entrant: Entrant
    points: float
    reason: ReasonOrNone


@dataclass(frozen=True)
class TieDecided(TournamentEvent):
    """The director's word on players who are level. `order` has the best first."""

    order: Entrants
    behind: Entrants
    """The rest of the tie, who stay level with one another."""
    in_league: bool
    """Otherwise the tie is in the places that a knockout gives."""
    reason: ReasonOrNone


@dataclass(frozen=True)
class DecisionLapsed(TournamentEvent):
    """A `TieDecided` no longer holds."""

    VERSION = 2

    order: Entrants
    in_league: bool
    reason: ReasonOrNone
    cause: Cause | None = None


@dataclass(frozen=True)
class PlayersSeeded(TournamentEvent):
    """`seeds` has the strongest first."""

    method: str
    seeds: Entrants


@dataclass(frozen=True)
class TournamentStarted(TournamentEvent):
    """The draw is made. Its matches follow in the same command."""

    VERSION = 4

    rules: Rules
    """With what depends on the size of the field filled in."""
    ranks_everyone: bool = False
    """Its standings give a place even to those who never played, as they did up to version 3."""


@dataclass(frozen=True)
class GroupsDrawn(TournamentEvent):
    """The groups of a round robin."""

    groups: Annotated[tuple[tuple[int, ...], ...], Holds.ENTRANTS]


@dataclass(frozen=True)
class DrawUndone(TournamentEvent):
    """The start is taken back, and entries are open again."""

    reason: ReasonOrNone


@dataclass(frozen=True)
class RoundPaired(TournamentEvent):
    """A Swiss round's unplayed places. A second one for the same round replaces the first."""

    round: int
    bye: EntrantOrNone
    half_byes: Entrants
    absent: Entrants


@dataclass(frozen=True)
class RoundUndone(TournamentEvent):
    """A Swiss round's pairing is taken back."""

    round: int
    reason: ReasonOrNone


@dataclass(frozen=True)
class CutDrawn(TournamentEvent):
    """A league's best go on to its playoff."""

    seeds: Entrants
    passed_over: Entrants
    """Level with a qualifier, and left out on seed alone. Only releases up to 0.2 did that."""


@dataclass(frozen=True)
class CutUndone(TournamentEvent):
    """The playoff's draw is taken back."""

    reason: ReasonOrNone


@dataclass(frozen=True)
class TournamentFinished(TournamentEvent):
    """Ended early by the director. Otherwise the last `MatchFinished` ends it."""

    reason: ReasonOrNone


@dataclass(frozen=True)
class TournamentCancelled(TournamentEvent):
    """Nothing but a `TournamentReopened` can follow it."""

    VERSION = 2

    reason: ReasonOrNone
    cause: Cause | None = None


@dataclass(frozen=True)
class TournamentSetAside(TournamentEvent):
    """Another copy of it, changed elsewhere, keeps its uuid. From here on it goes by this one."""

    uuid: str


@dataclass(frozen=True)
class TournamentReopened(TournamentEvent):
    """Undoes its cancellation or, with none, its early finish."""

    reason: ReasonOrNone


# A match


@dataclass(frozen=True)
class MatchScheduled(Event):
    """The first event of every match. A seat's source is a player, or another match's outcome."""

    VERSION = 2

    bracket: str
    round: int
    """0 in a format that has none."""
    table: int
    sources: Annotated[tuple[Source, Source], Holds.ENTRANTS]
    stage: int | None = None
    """In a knockout, how far a player who goes out here has come. None in a league."""
    feeds: tuple[int, ...] = ()
    """The matches that take this one's winner or loser, so that they are found unsearched."""
    if_needed: bool = False
    """A second final."""
    planned: bool = True
    """Its draw kept apart all that can be played at once. Version 1 did so only within a round."""


@dataclass(frozen=True)
class TableChanged(Event):
    """The match moves to this table."""

    VERSION = 2

    table: int
    reason: ReasonOrNone
    cause: Cause | None = None


@dataclass(frozen=True)
class MatchQueued(Event):
    """It has its players, and waits for a board."""


@dataclass(frozen=True)
class MatchCalled(Event):
    """A match that was queued gets this table."""

    table: int


@dataclass(frozen=True)
class LeftWaiting(Event):
    """An arena's line, longest wait first, as it stood once this match was paired."""

    entrants: Entrants


@dataclass(frozen=True)
class MatchSeated(Event):
    """Who now has each seat, as earlier matches end or are corrected."""

    seats: Annotated[Seats, Holds.ENTRANTS]


@dataclass(frozen=True)
class MatchForfeited(Event):
    """The director rules that these lose."""

    losers: Entrants
    reason: ReasonOrNone


@dataclass(frozen=True)
class WalkoverGiven(Event):
    """These lose because they have withdrawn or been disqualified."""

    losers: Entrants


@dataclass(frozen=True)
class WalkoverUndone(Event):
    """Any games that it cut short stand again."""

    reason: ReasonOrNone


@dataclass(frozen=True)
class MatchFinished(Event):
    """Its result. With no `winner` it is drawn, or lost by both. A later one replaces it."""

    VERSION = 3

    how: MatchEnd
    winner: EntrantOrNone
    score: tuple[int, int] | None
    fair: bool = False
    """It went by the games' fair scores, and not by these guesses."""


@dataclass(frozen=True)
class MatchReopened(Event):
    """A correction has taken its result away."""


@dataclass(frozen=True)
class MatchReset(Event):
    """All its play is struck out, and it begins again."""

    VERSION = 2

    reason: Reason
    cause: Cause | None = None


@dataclass(frozen=True)
class MatchCancelled(Event):
    """Its pairing was taken back."""

    reason: ReasonOrNone


@dataclass(frozen=True)
class MatchAbandoned(Event):
    """The tournament was finished without it."""


@dataclass(frozen=True)
class MatchCalledOff(Event):
    """This player has left an arena, or taken a break. Nobody wins it or loses it."""

    entrant: Entrant


@dataclass(frozen=True)
class MatchRestored(Event):
    """An early finish had abandoned or cancelled it, or it had been called off."""


# A game


@dataclass(frozen=True)
class GameEvent(Event):
    game: int


@dataclass(frozen=True)
class CodeSet(GameEvent):
    """A game begins."""

    VERSION = 2

    maker: Entrant
    code: Code
    salt: Salt
    """Without it, a published hash would give the code away in a few thousand tries."""
    arrived: str | None = None
    """When a timed move reached the service, which may be some time before it could be stored."""


@dataclass(frozen=True)
class GuessMade(GameEvent):
    """A row of pegs. Its marks follow."""

    VERSION = 2

    row: int
    guess: Guess
    flagged: bool = False
    """It broke a duplicate rule at the board."""
    salt: SaltOrNone = None
    """A winning guess is the code, and an undo makes it secret again. Version 1 has none."""
    arrived: str | None = None


@dataclass(frozen=True)
class FeedbackGiven(GameEvent):
    """A row's true marks: `black` for the right place, and `white` for the right colour alone."""

    row: int
    black: int
    white: int
    placed: Feedback | None = None
    """What the maker put on the board, where that was wrong."""


@dataclass(frozen=True)
class TimeRanOut(GameEvent):
    """`entrant` has lost the game on time."""

    maker: Entrant
    entrant: Entrant
    reason: ReasonOrNone


@dataclass(frozen=True)
class GameReported(GameEvent):
    """A game known by its score alone."""

    maker: Entrant
    status: GameEnd
    score: int


@dataclass(frozen=True)
class GameFinished(GameEvent):
    """`score` is the guesses that it counts for. A later one for the same game replaces it."""

    status: GameEnd
    score: int | None
    rows: int
    """Rows past this many are on record but unscored."""


@dataclass(frozen=True)
class FairScoreGiven(GameEvent):
    """It follows a `GameFinished`, where fair scores count. The game's next ending replaces it."""

    method: str
    thousandths: Annotated[int, Holds.LUCK]
    salt: Salt
    """The code's."""


@dataclass(frozen=True)
class GameVoided(GameEvent):
    """It counts for nothing, and is played again."""

    reason: Reason


@dataclass(frozen=True)
class GuessUndone(GameEvent):
    """Any later rows move up."""

    row: int
    reason: Reason


@dataclass(frozen=True)
class CodeUndone(GameEvent):
    """The code is taken back."""

    reason: Reason


@dataclass(frozen=True)
class TimeoutUndone(GameEvent):
    """The game goes on after all."""

    reason: Reason


@dataclass(frozen=True)
class CodeCorrected(GameEvent):
    """The code was recorded wrongly. Marks that change with it follow."""

    code: Code
    salt: Salt
    reason: Reason


@dataclass(frozen=True)
class GuessCorrected(GameEvent):
    """The row was recorded wrongly."""

    VERSION = 2

    row: int
    guess: Guess
    flagged: bool
    reason: Reason
    salt: SaltOrNone = None


@dataclass(frozen=True)
class GuessInserted(GuessCorrected):
    """A row that was skipped. Those from `row` on move down."""

    VERSION = 1


@dataclass(frozen=True)
class FeedbackCorrected(FeedbackGiven):
    """A row's marks, after its guess or the code was corrected."""


@dataclass(frozen=True)
class WrongMarkRuled(GameEvent):
    """The director's finding on whether the maker marked this row wrongly."""

    row: int
    placed: Feedback | None
    """What the maker is found to have put on the board. None if the marks were right after all."""
    reason: Reason


# The clocks. They correct nothing that was played, so they carry a note and not a reason.


@dataclass(frozen=True)
class PlayerReady(Event):
    """The match's clock starts once both have said so."""

    entrant: Entrant


@dataclass(frozen=True)
class ClockPaused(Event):
    """This match's clock stops."""

    note: str | None


@dataclass(frozen=True)
class ClockResumed(Event):
    """This match's clock goes on."""


@dataclass(frozen=True)
class TimeGiven(Event):
    """For the game in play or, between games, the next."""

    entrant: Entrant
    seconds: int
    note: str | None


@dataclass(frozen=True)
class MoveHeld(Event):
    """It came from a phone after its player's time, and the match waits for the director."""

    entrant: Entrant
    game: int
    guess: Guess
    """Empty for a code, which is not kept."""
    salt: Salt


@dataclass(frozen=True)
class LateMoveRuled(Event):
    """The director's word on a `MoveHeld`."""

    entrant: Entrant
    game: int
    accepted: bool


@dataclass(frozen=True)
class ServiceWasDown(TournamentEvent):
    """No clock counts this time, whatever was stored before this event."""

    since: str
    until: str


@dataclass(frozen=True)
class HallPaused(TournamentEvent):
    """Every clock in the tournament stops."""

    outage: int
    """The seconds just gone in which nobody could move, and which nobody is charged for."""
    note: str | None


@dataclass(frozen=True)
class HallResumed(TournamentEvent):
    """The clocks that a `HallPaused` stopped go on."""


Move = CodeSet | GuessMade
MoveCorrected = CodeCorrected | GuessCorrected | GuessUndone | WrongMarkRuled
"""It can leave a match's result as it was, and yet change a tie-break."""
RulesEvent = TournamentCreated | TournamentAmended | TournamentStarted

EVENT_TYPES: dict[str, type[Event]] = {
    name: kind
    for name, kind in dict(globals()).items()
    if isinstance(kind, type) and issubclass(kind, Event)
    if kind not in (Event, TournamentEvent, GameEvent)
}
RULINGS = {name: kind for name, kind in EVENT_TYPES.items() if kind.fields_holding(Holds.REASON)}
LISTED_RULINGS = {name: kind for name, kind in RULINGS.items() if kind is not TableChanged}
"""A change of table has a reason too, but decides nothing, so lists of rulings leave it out."""
