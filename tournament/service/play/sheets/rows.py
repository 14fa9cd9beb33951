"""A score sheet's rows as they were written, and what their cells point to in a tournament."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from tournament.domain.errors import BadInput
from tournament.domain.reasons import AS_ON_THE_SHEET
from tournament.domain.suggestions import did_you_mean
from tournament.domain.text import fold, listed_number, printable
from tournament.messages import Label, Message, hints
from tournament.service.core.progress import Progress
from tournament.service.core.receipts.views import (
    GameView,
    MatchDetail,
    MatchView,
    NextStep,
    Receipt,
)
from tournament.service.core.rows.decisions import KEEP, SKIP, Decisions, about_hidden_rows
from tournament.service.core.rows.faults import Faults
from tournament.service.core.rows.reading import Reading, ReadingView, reading_of
from tournament.service.core.unit_of_work import Session
from tournament.service.play.history import History
from tournament.service.play.matches import Matches
from tournament.service.play.moves import Moves
from tournament.service.tournaments.tournaments import Tournaments


class MoveRow(NamedTuple):
    """A guess, or a ruling. Only `match` and `game` must be repeated from row to row."""

    row: int
    match: str
    game: str
    code: str = ""
    guess: str = ""
    feedback: str = ""
    codemaker: str = ""
    codebreaker: str = ""
    round: str = ""
    as_given: bool = False
    reported_score: str = ""
    out_of_time: str = ""
    forfeited_by: str = ""
    fault: Message | None = None
    """Why the row could not be read."""

    @property
    def in_brief(self) -> str:
        """It has no pegs, which may be secret."""
        return f"{self.match}/{self.game}"


class ResultRow(NamedTuple):
    row: int
    match: str
    players: tuple[str, str]
    scores: tuple[str, str]
    fault: Message | None = None

    @property
    def in_brief(self) -> str:
        cells = zip(self.players, self.scores, strict=True)
        return ", ".join(f"{name} {score}" for name, score in cells) if any(self.scores) else ""


Row = TypeVar("Row", MoveRow, ResultRow)
REMATCH, CORRECTION = "rematch", "correction"


class Sheet(NamedTuple):
    moves: Sequence[MoveRow] = ()
    results: Sequence[ResultRow] = ()


@dataclass
class SheetReport:
    dry_run: bool
    matches: list[MatchView] = field(default_factory=list)
    """Those that the sheet added to, as they now stand."""
    already_recorded: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    next: str | None = None
    next_step: NextStep | None = None
    reading: ReadingView | None = None
    """How the file was read."""


class SheetImport:
    """One import into one tournament: the batch that it writes to, and what it has found."""

    def __init__(
        self, session: Session, slug: str, progress: Progress, decide: Sequence[str]
    ) -> None:
        self.matches, self.moves, self.history = Matches(session), Moves(session), History(session)
        self.progress = progress
        self._session, self._decide = session, decide
        self.decisions = Decisions((), (), ())
        self.tournament = Tournaments(session).show(slug)
        self.slug, self.rules = self.tournament.slug, self.tournament.rules
        self.faults = Faults()
        self.notes: list[str] = []
        self.changed: set[int] = set()
        self.seen: set[int] = set()
        self.names = {entrant.number: entrant.label for entrant in self.tournament.entrants}
        self._numbers = {fold(name): number for number, name in self.names.items()}

    def note(self, message: Message) -> None:
        self.notes.append(self._session.reader.say(message))

    def entrant(self, cell: str, match: int | None = None) -> int:
        """`match` tells namesakes apart."""
        if not cell:
            raise BadInput("bad-row", "A player's name is missing.")
        number = listed_number(cell) or self._numbers.get(fold(cell)) or self._look_up(cell, match)
        if number is None or number not in self.names:
            raise BadInput(
                "bad-row",
                "'{name}' is not entered in {slug}. {hint}",
                name=cell,
                slug=self.slug,
                hint=did_you_mean(cell, self.names.values()),
            )
        return number

    @property
    def reading(self) -> Reading:
        return self.faults.reading

    def taken_up(self, rows: Sequence[Row]) -> list[Row]:
        """Those that count. The file reader's account stays as it is, for any other import."""
        self.faults.reading = reading = reading_of(rows).copy()
        words = KEEP, SKIP, REMATCH, CORRECTION
        self.decisions = Decisions(self._decide, words, {each.row for each in rows})
        reading.skipped.update(dict.fromkeys(self.decisions.rows(SKIP), "decided"))
        kept = [each for each in rows if each.row not in reading.skipped]
        hidden = set(reading.rows_in_doubt("hidden"))
        cells = {each.row: each.in_brief for each in kept if each.row in hidden and each.in_brief}
        self.faults.questions += about_hidden_rows(reading, self.decisions, cells)
        self.faults.refuse_if_any()
        return kept

    def is_entered(self, name: str) -> bool:
        return fold(name) in self._numbers

    def _look_up(self, cell: str, match: int | None) -> int | None:
        """By id, by a namesake's bare name, or as an erased player in another language."""
        with self._session.viewing(self.slug) as stream:
            return stream.names.find(printable(cell), stream.state.match(match) if match else None)

    def match_number(self, cell: str) -> int:
        """`3`, `#3` or `cup/3`."""
        number = listed_number(fold(cell).removeprefix(f"{self.slug}/"))
        if number is None:
            raise BadInput(
                "bad-row",
                "'{cell}' is not a match of {slug}; give its number.",
                hints.SEE_MATCHES,
                cell=cell,
                slug=self.slug,
            )
        return number

    def match(self, number: int) -> MatchDetail:
        """It holds secret codes, to compare with the sheet. No message may quote them."""
        return self.matches.show(f"{self.slug}/{number}", reveal=True)

    def stored(self, receipt: Receipt) -> MatchDetail:
        assert receipt.match is not None
        self.changed.add(receipt.match.number)
        self.notes += [warning for warning in receipt.warnings if warning not in self.notes]
        return receipt.match

    def require_seated(self, match: MatchView, *entrants: int | None) -> None:
        for entrant in entrants:
            if entrant and None not in match.entrants and entrant not in match.entrants:
                first, second = (name or Label("an empty seat", "nobody") for name in match.players)
                raise BadInput(
                    "bad-row",
                    "{name} is not in {match}, which is {first} v {second}.",
                    name=self.names[entrant],
                    match=match.match,
                    first=first,
                    second=second,
                )

    def forfeit(self, match: MatchView, losers: set[int]) -> None:
        self.require_seated(match, *losers)
        if forfeiters(match) != losers:
            numbers = map(str, sorted(losers))
            self.stored(self.matches.forfeit(match.match, *numbers, reason=AS_ON_THE_SHEET.text))

    def time_out(self, match: MatchView, entrant: int) -> MatchDetail:
        return self.stored(
            self.moves.timeout(match.match, str(entrant), reason=AS_ON_THE_SHEET.text)
        )


def forfeiters(match: MatchView) -> set[int]:
    seats = zip(match.entrants, match.players, strict=True)
    return {
        entrant for entrant, name in seats if entrant and match.forfeit and name != match.winner
    }


def standing_games(match: MatchDetail) -> list[GameView]:
    """Without those that a ruling struck out. One that a wrong mark voided is part of the play."""
    return [game for game in match.games if not game.struck_out]
