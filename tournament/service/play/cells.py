"""Use cases: copying paper. Each cell has an address, so the order and the sender do not matter."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Literal

from tournament.domain import events, reasons
from tournament.domain.errors import Conflict, Refusal
from tournament.domain.events import Event, Fact
from tournament.domain.play import corrections, moves, results
from tournament.domain.play.game import Game
from tournament.domain.play.match import Match, evolve
from tournament.domain.play.pegs import Row
from tournament.domain.questions import Answer, Question, Undecided
from tournament.domain.taking_back import directors_alone
from tournament.messages import Hint, Listed, Message, command, hints, term
from tournament.service.core.access.declarations import DESK, writes
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.recording import record_in
from tournament.service.core.receipts.secrecy import Secrecy
from tournament.service.core.receipts.views import Receipt
from tournament.service.core.receipts.warnings import warnings_of
from tournament.service.core.references import changing_match
from tournament.service.core.unit_of_work import UseCases
from tournament.service.play import own_entries, phone_codes
from tournament.service.play.matches import Scores, scoring
from tournament.service.play.typed_rows import Pegs, salt, written_row

Instead = Literal["keep", "replace", "insert", "remove", "add"]
"""The answers to the question about a cell that is filled."""

_ANSWERS: dict[Instead, Message] = {
    "keep": Message("Keep what is on record"),
    "replace": Message("Put mine in its place"),
    "insert": Message("A row was skipped: put mine above it"),
    "remove": Message("Remove it, and move the later rows up"),
    "add": Message("Mine are the next games"),
}
_REASON = reasons.TYPED_AGAIN.text


class Cells(UseCases):
    """The same value again changes nothing. Another is a question, which `instead` answers."""

    @writes(DESK, within="match", has_dry_run=False)
    def row(
        self,
        match: str,
        pegs: Pegs,
        *,
        game: int,
        row: int | None = None,
        maker: str | None = None,
        breaker: str | None = None,
        as_given: bool = False,
        instead: Instead | None = None,
    ) -> Receipt:
        """Fill a row of a game or, with no `row`, its code. Marks may follow a guess.

        `maker` and `breaker` say whose game it is on the paper. Empty `pegs` clear a row.
        """
        with changing_match(self._session, match) as (stream, found), _offering_as_given():
            moves.require_real(found)
            sides = [name and stream.names.number(name, found) for name in (maker, breaker)]
            for entrant in filter(None, sides):
                moves.require_seated(found, int(entrant))
            cell = _Cell(stream, found, game, row, pegs, as_given)
            decided = cell.decided(int(sides[0] or 0) or None, instead)
            return record_in(stream, found, decided)

    @writes(DESK, within="match")
    def scores(self, match: str, scores: Scores, *, instead: Instead | None = None) -> Receipt:
        """Fill a match's line of the results sheet: all the scores so far, from game 1."""
        with scoring(self._session, match, scores) as (stream, found, typed):
            moves.require_real(found)
            new = results.beyond_the_record(found, typed)
            if new is not None and not (found.game_in_play and any(new.values())):
                decided = (
                    results.report(found, stream.state.rules, new) if any(new.values()) else []
                )
            else:
                decided = _instead_of_the_scores(stream, found, typed, instead)
            return record_in(stream, found, decided)


class _Cell:
    def __init__(
        self,
        stream: EventStream,
        match: Match,
        game: int,
        row: int | None,
        pegs: Pegs,
        as_given: bool,
    ) -> None:
        self._stream, self._match, self._rules = stream, match, stream.state.rules
        self._number, self._row, self._as_given = game, row, as_given
        self._typed = written_row(stream, pegs) if "".join(pegs).strip() else None

    def decided(self, maker: int | None, instead: Instead | None) -> list[Event]:
        match, row = self._match, self._row
        if self._number > len(match.games):
            return self._in_a_new_game(maker)
        game = match.game(self._number)
        corrections.require_moves(match, game)
        self._require_maker(game.maker, maker)
        if self._typed and self._typed.placed:
            phone_codes.refuse_marks(self._stream, match, game)
        if row and row > len(game.turns):
            return self._in_a_new_row(game, row)
        if self._is_on_record(game) or instead == "keep":
            return []
        if self._typed is None:
            return self._changed(game, instead, ["remove"]) if row else []
        choices: list[Instead] = ["replace", "insert"] if row else ["replace"]
        if row and self._typed.pegs in [turn.guess for turn in game.turns[row : row + 1]]:
            choices.append("remove")  # The record has a row too many.
        return self._changed(game, instead, choices)

    def _in_a_new_game(self, maker: int | None) -> list[Event]:
        match = self._match
        if self._typed is None:
            return []
        moves.require_open(match)
        if self._row or match.game_in_play or self._number > len(match.games) + 1:
            raise _too_early()
        if not match.between_pairs:
            self._require_maker(match.next_maker, maker)
        first = maker if match.between_pairs else None
        return moves.set_code(match, self._rules, self._code(), salt(), first)

    def _in_a_new_row(self, game: Game, row: int) -> list[Event]:
        if self._typed is None:
            return []
        went_on = moves.went_on_at_the_board(game, self._rules)
        if game.ending and not went_on:
            raise moves.game_over(game)
        if row > len(game.turns) + 1 or not (went_on or game is self._match.game_in_play):
            raise _too_early()
        return moves.guess(
            self._match,
            self._rules,
            *self._typed,
            as_given=self._as_given or went_on,
            game_number=game.number,
            salt=salt(),
        )

    def _is_on_record(self, game: Game) -> bool:
        if self._typed is None:
            return False
        if self._row is None:
            is_guarded = phone_codes.is_guarded(self._stream, self._match, game)
            return self._code() == game.code and not is_guarded
        turn = game.turns[self._row - 1]
        return self._typed.pegs == turn.guess and self._typed.placed in (None, turn.told)

    def _changed(self, game: Game, instead: Instead | None, choices: list[Instead]) -> list[Event]:
        if instead in choices:
            return self._mended(game, instead)
        typed = self._typed and self._shown(*self._typed)
        # In a match that is still open, what would follow could tell of a secret code.
        replaced = partial(self._mended, game, "replace") if typed and self._match.result else list
        raise _which(self._stream, self._match, self._on_record(game), typed, choices, replaced)

    def _mended(self, game: Game, instead: Instead) -> list[Event]:
        rows = corrections.rows_of(game)
        if self._row:
            end = self._row - (instead == "insert")
            rows[self._row - 1 : end] = [self._typed] if self._typed and instead != "remove" else []
        code = None if self._row else self._code()
        return corrections.correct(
            self._match, self._rules, game.number, code, rows, _REASON, self._as_given, salt
        )

    def _on_record(self, game: Game) -> object:
        if self._row:
            turn = game.turns[self._row - 1]
            return self._shown(turn.guess, turn.told)
        is_theirs = game is self._match.game_in_play and own_entries.code(self._stream, self._match)
        if game.code and (is_theirs or Secrecy(self._match).shows_code(game)):
            return self._shown(game.code)
        return Message("another code, which is secret until the game ends")

    def _shown(self, pegs: Row, marks: object = None) -> object:
        colours = Listed(
            (term("colour", name) for name in self._rules.palette.names(pegs)), "commas"
        )
        return Message("{pegs} ({marks})", pegs=colours, marks=marks) if marks else colours

    def _code(self) -> Row:
        assert self._typed
        if self._typed.placed:
            raise Conflict("marks-in-row", "A code has no marks. Is this a row of guesses?")
        return self._typed.pegs

    def _require_maker(self, on_record: int, on_paper: int | None) -> None:
        if on_paper not in (None, on_record):
            raise Conflict(
                "other-maker",
                "On record, {player} makes the code in game {game}.",
                player=on_record,
                game=self._number,
            )


def _instead_of_the_scores(
    stream: EventStream, match: Match, typed: results.Scores, instead: Instead | None
) -> list[Event]:
    """A forfeit, or a result that has its rows, is replaced only by a ruling."""
    rules, choices = stream.state.rules, list[Instead]()
    if not (match.forfeit or (match.result and any(g.code for g in match.standing_games))):
        choices.append("replace")
    if not (match.result or match.game_in_play):
        choices.append("add")

    def replaced() -> list[Event]:
        reset = events.MatchReset(_REASON)
        return [reset, *results.report(evolve(match, reset), rules, typed)]

    if instead == "keep":
        return []
    if instead not in choices:
        theirs = results.scores_as_typed(match)
        ours = [results.as_typed(typed.get(player, ())) for player in match.players]
        on_record = Message("a forfeit") if match.forfeit else _line(stream, match, theirs)
        if game := match.game_in_play:
            on_record = Message("game {game} is being played row by row", game=game.number)
        raise _which(stream, match, on_record, _line(stream, match, ours), choices, replaced)
    return results.report(match, rules, typed) if instead == "add" else replaced()


def _line(stream: EventStream, match: Match, scores: Sequence[str]) -> Message:
    first, second = stream.names.each(match.players)
    one, other = (stream.reader.language.numerals(each or "–") for each in scores)
    return Message(
        "{first} {one}, {second} {other}", first=first, second=second, one=one, other=other
    )


def _which(
    stream: EventStream,
    match: Match,
    on_record: object,
    typed: object,
    choices: Sequence[Instead],
    replaced: Callable[[], list[Event]],
) -> Undecided:
    details = [Message("On record: {value}", value=on_record)]
    details += [Message("You typed: {value}", value=typed)] if typed else []
    is_closed = stream.signature.role == "scorekeeper" and (
        not choices or directors_alone(stream.state, match, is_over=stream.is_over)
    )
    if is_closed:
        details.append(Message("To change it takes a ruling by the director."))
    elif not choices:
        ruling = Hint("To change it, use {how}.", command("matches.correct"))
        details.append(
            Message("Open the match’s score sheet.", ruling, match=stream.names.match(match.number))
        )
    elif "replace" in choices and (following := _what_follows(stream, match, replaced)):
        details.append(Message("If yours takes its place: {what}", what=following))
    offered: list[Instead] = ["keep", *([] if is_closed else choices)]
    answers = [Answer(_ANSWERS[each], "instead", each) for each in offered]
    asked = Message("Something else is on record here. Which is right?")
    question = Question(asked if typed else Message("Is this row to go?"), answers, details)
    return Undecided("cell-filled", question, seq=stream.head.seq)


def _what_follows(
    stream: EventStream, match: Match, replaced: Callable[[], list[Event]]
) -> Message | None:
    with suppress(Refusal):  # That is told if they choose it.
        facts = stream.settled([Fact(match.number, event) for event in replaced()]).facts
        if warnings := warnings_of(facts, stream.state, stream.names):
            return Listed(warnings, "sentences")
    return None


def _too_early() -> Conflict:
    return Conflict("cell-early", "This waits for the cells before it.")


@contextmanager
def _offering_as_given() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if hints.AS_GIVEN not in refusal.message.followers:
            raise
        refusal.message.followers = []
        answer = Answer(Message("It stood so on the board"), "as_given", True)
        raise Undecided(refusal.code, Question(refusal.message, [answer])) from None
