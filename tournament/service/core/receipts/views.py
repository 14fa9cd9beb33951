"""What the use cases return. Field names are the JSON keys: players are names, pegs are colours."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date as Day
from datetime import datetime
from typing import Any, Literal

from tournament.domain.draw.field import Status
from tournament.domain.event_shape import Event, Holds
from tournament.domain.events import PROGRAM, Origin
from tournament.domain.occasion import Occasion
from tournament.domain.people import Details
from tournament.domain.rules import Rules
from tournament.messages import Label, Listed, Message, Plural, in_english, term
from tournament.service.core.receipts.deferred import Deferred
from tournament.service.core.receipts.fair_scores import fair_result, side_by_side
from tournament.store.codec import type_named

NextStep = Literal["enter", "start", "play", "next-round", "playoff", "finished"]
"""What the tournament as a whole needs next. It is `enter` while it has fewer than two entrants."""


@dataclass(frozen=True)
class PlayerView:
    name: str
    club: str | None
    rating: int | None
    category: str | None
    id: str | None = field(default=None, kw_only=True)
    """Permanent: `@ID` names them anywhere. None once erased, and for whom a dry run would add."""
    tag: str | None = field(default=None, kw_only=True)
    """What their label has in brackets, if the director has said."""

    @property
    def reference(self) -> str:
        return f"@{self.id}"

    @property
    def uid(self) -> str | None:
        return self.id

    @property
    def details(self) -> Details:
        return Details(self.club, self.rating, self.category)

    def in_full(self) -> Message | str:
        """`Ali (Saadi, rating 900, U8)`."""
        rating = self.rating is not None and Message("rating {rating}", rating=self.rating)
        if details := list(filter(None, (self.tag, self.club, rating, self.category))):
            return Message("{name} ({details})", name=self.name, details=Listed(details, "commas"))
        return self.name


@dataclass(frozen=True)
class OriginView:
    """Where a finalist qualified."""

    heat: str
    """Its name."""
    place: int
    players: int
    shared: bool = False

    @property
    def message(self) -> Message:
        if self.shared:
            return Message("{heat}, joint place {place} of {players}", **vars(self))
        return Message("{heat}, place {place} of {players}", **vars(self))


def origin_view(origin: Origin) -> OriginView:
    return OriginView(origin.heat_name, origin.place, origin.players, origin.sharing > 1)


def shown_origin(origin: Origin | None, name: str | None) -> OriginView | None:
    """A school and a place would tell who an erased player was."""
    return origin_view(origin) if origin and name else None


@dataclass(frozen=True)
class EntrantView(PlayerView):
    """Its club, rating and category are the entry's own."""

    number: int
    seed: int | None
    group: str | None
    withdrawn: bool
    """They play no more. So it is true of the disqualified too."""
    disqualified: bool
    label: str
    """The name, with what tells them from a namesake here. Matches and receipts use this."""
    checked_in: bool = False
    shown_club: str | None = None
    shown_category: str | None = None
    """These two are in the one spelling that pages and papers have."""
    on_a_break: bool = False
    in_line: int | None = None
    """Their place among those who are waiting in an arena, from 1."""
    origin: OriginView | None = None


@dataclass(frozen=True, kw_only=True)
class OccasionView:
    date: Day | None = None
    venue: str | None = None
    arbiter: str | None = None
    part_of: str | None = None
    """Of a section, its festival's name."""

    @staticmethod
    def fields_of(occasion: Occasion, part_of: str | None = None) -> dict[str, Any]:
        day = occasion.date and Day.fromisoformat(occasion.date)
        return vars(occasion) | {"date": day, "part_of": part_of}


@dataclass(frozen=True)
class TournamentView(OccasionView):
    """A section has its festival's date, venue and arbiter, unless it has its own."""

    slug: str
    name: str
    format: str
    status: Status
    rules: Rules
    entrants: list[EntrantView]
    round: int | None
    """The Swiss round paired last."""
    matches: int
    matches_finished: int
    winners: list[str]
    next: str
    seq: int
    head: str
    """The hash of event `seq`, which vouches for the log up to there. Empty while it is secret."""
    next_step: NextStep = "play"
    left_out: list[EntrantView] = field(default_factory=list)
    """They had not checked in when the draw was made."""
    festival: str | None = None
    seasons: list[str] = field(default_factory=list)
    ending: bool = False
    """An arena that has been finished is waiting for its last results."""

    @property
    def entered(self) -> int:
        return len(self.entrants)


@dataclass(frozen=True)
class OutlineView:
    """As much of a `TournamentView` as a list of tournaments shows."""

    slug: str
    name: str
    format: str
    status: Status
    rules: Rules
    entered: int
    matches: int
    matches_finished: int
    winners: list[str]


@dataclass(frozen=True)
class RowView:
    guess: list[str]
    """Empty where it would give away a code in play."""
    black: int
    white: int
    placed: tuple[int, int] | None
    """The black and white pegs that the maker put on the board, where those were wrong."""
    flagged: bool
    """The guess broke a duplicate rule."""
    luck_guesses: float | None = field(default=None, kw_only=True)
    """The guesses that its feedback saved, once it counts towards the game's `fair_score`."""


@dataclass(frozen=True)
class GameView:
    game: str
    number: int
    codemaker: str
    codebreaker: str
    code: list[str] | None
    status: str
    score: int | None
    rows: list[RowView]
    unscored: list[RowView]
    """Played at the board after a wrong mark had ended the game."""
    undone: list[RowView]
    out_of_time: str | None
    reported: bool
    """Entered as a score, without moves."""
    struck_out: bool
    """Void by a ruling, rather than by a wrong mark."""
    fair_score: float | None = field(default=None, kw_only=True)
    """Its score with its luck added, under any scoring. None for as long as its code is secret."""


@dataclass(frozen=True)
class CodeView:
    code: list[str]
    rules: Rules


@dataclass(frozen=True)
class SourceView:
    kind: str
    """`winner` or `loser`."""
    match: int

    @property
    def message(self) -> Message:
        if self.kind == "winner":
            return Message("winner of {number}", number=self.match)
        return Message("loser of {number}", number=self.match)

    def __str__(self) -> str:
        return in_english(self.message)


@dataclass(frozen=True)
class MatchView:
    match: str
    number: int
    bracket: str
    round: int
    table: int
    """Only a plan while the match is waiting or queued."""
    players: list[str | None]
    entrants: list[int | None]
    """The players' numbers; 0 for a seat that stays empty, and -1 for the program."""
    sources: list[SourceView | None]
    status: str
    score: list[int] | None
    winner: str | None
    forfeit: bool
    knockout: bool
    rounds_after: int | None = field(default=None, kw_only=True)
    """In a single elimination or a playoff, how many rounds follow: 0 for the final."""
    fair_score: list[float] | None = field(default=None, kw_only=True)
    """The two fair totals, if it was they that decided it. Under `fair` scoring, also so far."""
    stopped: bool = field(default=False, kw_only=True)
    """A solo match that ended before its last game. Its score counts the rest as unsolved."""

    @property
    def is_solo(self) -> bool:
        return self.entrants[1] == PROGRAM

    @property
    def totals(self) -> Sequence[float] | None:
        """The figures to show beside the players: those that count."""
        return side_by_side(self.fair_score) if self.fair_score else self.score

    @property
    def fair_result(self) -> Message | None:
        if self.fair_score and self.status == "finished" and not self.is_solo:
            return fair_result(self.players, self.fair_score, self.winner)
        return None

    @property
    def sure_table(self) -> int | None:
        """The table to tell people of. There is none while the match is waiting or queued."""
        return None if self.status in ("waiting", "queued") else self.table


@dataclass(frozen=True)
class TurnView:
    """The move that a match is waiting for."""

    player: str
    entrant: int
    move: Literal["code", "guess"]
    game: int
    row: int | None
    guesses_left: int

    @property
    def message(self) -> Message:
        if self.move == "code":
            return Label(
                "what is awaited",
                "{player} sets the code for game {game}.",
                player=self.player,
                game=self.game,
            )
        return Plural(
            "{player} has {count} guess left.",
            "{player} has {count} guesses left.",
            count=self.guesses_left,
            player=self.player,
        )

    def __str__(self) -> str:
        return in_english(self.message)


@dataclass(frozen=True)
class MatchDetail(MatchView):
    games: list[GameView]
    turn: TurnView | None


@dataclass(frozen=True)
class Receipt:
    """What a change did, and what comes next."""

    tournament: str
    changes: list[str]
    next: str | None
    match: MatchDetail | None
    game: GameView | None
    first_seq: int | None
    last_seq: int | None
    """None, like `first_seq`, if nothing was stored."""
    dry_run: bool
    next_step: NextStep = "play"
    """After a dry run, this is how things really stand, as nothing was stored."""
    warnings: list[str] = field(default_factory=list)
    """What the change has undermined, each with the way to put it right."""
    tried_at: int | None = None
    """The last event that a dry run took in, to be sent as `expected_seq` with the real thing."""


# Most callers of a move read only its sentences, and the boards would be a fifth of its time.
for _name in "match", "game":
    setattr(Receipt, _name, Deferred(_name))


@dataclass(frozen=True)
class EventPlayer:
    label: str
    """As the event's `data` and `text` have them. It changes with a correction or a namesake."""
    id: str | None
    """Permanent: `@ID` names them anywhere. None once they are erased."""
    entrant: int
    """Their number in this tournament, which not even a merge or a split changes."""


@dataclass(frozen=True)
class EventView:
    tournament: str
    """The slug of the tournament, festival or season whose log it is in."""
    seq: int
    """Its number in that log, from 1 and without gaps."""
    at: datetime
    actor: str
    """A token's id, or else the name that a command was signed with."""
    via: str
    """`desk`, `phone` or `import`."""
    type: str
    match: str | None
    match_status: str | None
    """As this event leaves it. A `MatchFinished` stands for as long as this is `finished`."""
    players: list[EventPlayer]
    """Those whom it names, and those of its match."""
    data: dict[str, Any]
    """The fields of its `type`."""
    text: str
    """The event as a sentence. It names no peg."""
    command: int
    """The `seq` of the first of the events that were stored together with it."""
    hash: str
    """Empty where it would give a code away."""
    actor_name: str | None = None
    """The name of the actor's token, or its player's. In a replay, and in a director's log."""
    actor_role: str | None = None
    """That of the actor's token, wherever its name would be given."""

    @property
    def by(self) -> Message | str:
        """Who did it, for a person to read. Whoever acted without a token signed with a name."""
        if self.actor_name:
            return self.actor_name
        if self.actor_role:
            return Message("a {role}", role=term("role", self.actor_role))
        if not re.fullmatch("t[0-9a-f]{12}", self.actor):
            return self.actor
        # It is a token that is unknown here, as the event came in an archive.
        by_phone = Message("a {role}", role=term("role", "player"))
        return by_phone if self.via == "phone" else Label("who made a change", "the desk")

    @property
    def reason(self) -> str | None:
        return next(self._held(Holds.REASON), None)

    @property
    def pegs(self) -> list[str] | None:
        """Its code or its guess, if it has one that may be seen."""
        return next(self._held(Holds.CODE, Holds.GUESS), None) or None

    def _held(self, *kinds: Holds) -> Iterator[Any]:
        shape = type_named(self.type) or Event
        fields = (field for kind in kinds for field in shape.fields_holding(kind))
        return (self.data[field] for field in fields)


@dataclass(frozen=True)
class ReplayView(GameView):
    corrections: list[EventView]


@dataclass(frozen=True)
class SeriesReceipt:
    """What a change to a festival or a season did, and what comes next."""

    slug: str
    changes: list[str]
    next: str | None
    dry_run: bool = False
    warnings: list[str] = field(default_factory=list)
