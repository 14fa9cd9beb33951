"""Use cases: codes, guesses, and mending them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from tournament.domain import reasons
from tournament.domain.errors import BadInput, Conflict, NotFound
from tournament.domain.events import Event, Fact, FeedbackGiven
from tournament.domain.play import corrections, moves
from tournament.domain.play.clock import sides
from tournament.domain.play.corrections import WrittenRow
from tournament.domain.play.late_moves import lost_on_time
from tournament.domain.play.match import Match
from tournament.domain.play.pegs import Feedback, Row, parse_feedback
from tournament.domain.text import fold
from tournament.messages import Hint, Message, option
from tournament.service.core import references
from tournament.service.core.access.declarations import DESK, DIRECTOR, PLAYER, reads, writes
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.recording import changes_in, record_in
from tournament.service.core.receipts.views import CodeView, Receipt
from tournament.service.core.references import Reference, changing_match, find_match, viewing_match
from tournament.service.core.unit_of_work import UseCases, optional_reason, tidy_reason
from tournament.service.play import own_entries, phone_codes
from tournament.service.play.lateness import LateMove
from tournament.service.play.order import require_due
from tournament.service.play.typed_rows import Pegs, arrival, parsed_row, salt, written_row

_THE_CODE = 0
"""The row before the first guess."""


class Moves(UseCases):
    """`game` and `row` say where a move is meant to go; anywhere else it is refused.

    On a desk signed `via="phone"`, moves are timed. None has a dry run, which would mark a guess
    without spending it.
    """

    @writes(PLAYER + DESK, within="match", has_dry_run=False)
    def code(
        self, match: str, pegs: Pegs, *, game: int | None = None, first_maker: str | None = None
    ) -> Receipt:
        """Set the next game's code. `first_maker` is for the desk."""
        decide = partial(_code, pegs=pegs, first_maker=first_maker)
        return self._move(references.parse(match, most=1), "code", pegs, game, None, decide)

    @writes(PLAYER + DESK, within="match", has_dry_run=False)
    def guess(
        self,
        match: str,
        pegs: Pegs,
        *,
        game: int | None = None,
        row: int | None = None,
        feedback: str | None = None,
        as_given: bool = False,
    ) -> Receipt:
        """Make a guess. `feedback` and `as_given` are for the desk.

        A `match` that names its game, with `as_given`, adds a row to one that a wrong mark ended.
        """
        named = references.parse(match)
        decide = partial(_guess, pegs=pegs, feedback=feedback, as_given=as_given, game=named.game)
        return self._move(named, "guess", pegs, game, row, decide)

    def _move(
        self,
        reference: Reference,
        move: Literal["code", "guess"],
        pegs: Pegs,
        game: int | None,
        row: int | None,
        decide: Callable[[EventStream, Match], list[Event]],
    ) -> Receipt:
        with self._session.changing(reference.slug) as stream:
            found, caller = find_match(stream, reference), self._session.caller
            late = LateMove(stream, found, move, pegs)
            sender = late.timed and caller and caller.entrant
            if lost := sender and lost_on_time(found, sender, move, game, row):
                if overtaken := late.in_place_of_the_claim(lost):
                    return record_in(stream, found, overtaken)
                refusal = late.hold(lost.number, lost.out_of_time or 0)
            else:
                if caller or game or row:
                    _require_current(found, game, row)
                require_due(stream, found)
                if not (mover := late.out_of_time()):
                    return record_in(stream, found, decide(stream, found))
                refusal = late.hold(sides(found).game, mover)
        raise refusal  # Only now that the held move is stored.

    @writes(DESK, within="match", has_dry_run=False)
    def line(
        self,
        match: str,
        line: str,
        *,
        game: int | None = None,
        row: int | None = None,
        as_given: bool = False,
        first_maker: str | None = None,
    ) -> Receipt:
        """The row that the match is waiting for, `code ROW`, or `undo`.

        A `game` with no `row` means a code.
        """
        with changing_match(self._session, match) as (stream, found):
            if game is not None:
                _require_current(found, game, row or _THE_CODE)
            word, _, rest = " ".join(line.split()).partition(" ")
            if fold(word) == "undo":
                reason = optional_reason(rest) or reasons.UNDONE_WHILE_RECORDING.text
                decided = corrections.undo(found, reason)
            elif fold(word).rstrip(":") == "code":
                decided = _code(stream, found, rest, first_maker)
            else:
                decided = _bare_row(stream, found, line, as_given, first_maker)
            return record_in(stream, found, decided)

    @reads(DESK, within="match")
    def own_code(self, match: str) -> CodeView:
        """The code in play, to be checked by whoever typed it and by nobody else."""
        with viewing_match(self._session, match, ["playing"]) as (stream, found):
            code, rules = own_entries.code(stream, found), stream.state.rules
            if code is None:
                raise Conflict(
                    "not-your-code",
                    "{match} has no code in play that you typed.",
                    match=found.number,
                )
            return CodeView(rules.palette.names(code), rules)

    @writes(DESK, within="match")
    def undo(self, match: str, *, reason: str, cascade: bool = False) -> Receipt:
        """Take back the last guess with its feedback, the last code, or a timeout."""
        with changing_match(self._session, match, ["playing", "finished"]) as (stream, found):
            decided = corrections.undo(found, tidy_reason(reason))
            return record_in(stream, found, decided, cascade=cascade)

    @writes(DIRECTOR, within="game")
    def correct(
        self,
        game: str,
        pegs: Pegs | None = None,
        *,
        row: int | None = None,
        feedback: str | None = None,
        insert: bool = False,
        remove: bool = False,
        rows: str | Sequence[str] | None = None,
        reason: str,
        as_given: bool = False,
        cascade: bool = False,
    ) -> Receipt:
        """Mend a typing slip in a row or, with no `row`, in the code. The rest is marked again.

        `feedback`, with `as_given`, records a wrong mark that was found afterwards in that row.
        `insert` puts a skipped row in as `row`, and `remove` takes that row out. `rows` are all
        the game's, as in `RRGG/RBGY 0,3/BRBG`, and any `pegs` are then its code.
        """
        slug, match, number = references.parse(game)
        if match is None or number is None:
            raise BadInput("bad-reference", "'{game}' is not a game, as cup/3/1 is.", game=game)
        with self._session.changing(slug) as stream:
            found, rules = stream.state.match(match), stream.state.rules
            right = None if pegs is None else parsed_row(stream, pegs)
            placed = None if feedback is None else parse_feedback(feedback, rules.pegs)
            played = found.game(number)
            corrections.require_moves(found, played)
            written = corrections.rows_of(played)
            if insert and played.status == "cracked" and (row or 0) > len(written):
                raise moves.game_over(played)
            if row is not None and rows is None:
                _mend(written, row, right, placed, insert=insert, remove=remove, game=game)
            elif row is not None or placed or insert or remove or not (right or rows):
                raise _nothing_given()
            elif rows is not None:
                lines = re.split(r"[\n/;]", rows) if isinstance(rows, str) else rows
                written = [written_row(stream, line) for line in lines if line.strip()]
            code, why = right if row is None else None, tidy_reason(reason)
            if any(each.placed for each in written):
                phone_codes.refuse_marks(stream, found, played)
            decided = corrections.correct(found, rules, number, code, written, why, as_given, salt)
            if stream.dry_run and phone_codes.is_guarded(stream, found, played):
                return _without_marks(stream, found, decided)
            return record_in(stream, found, decided, cascade=cascade)

    @writes(DESK, within="match")
    def timeout(self, match: str, player: str, *, reason: str | None = None) -> Receipt:
        """Rule that a player is out of time, whatever the clock says."""
        with changing_match(self._session, match, of=[player]) as (stream, found):
            entrant = stream.names.number(player, found)
            decided = moves.time_out(found, entrant, optional_reason(reason))
            return record_in(stream, found, decided)


def _without_marks(stream: EventStream, match: Match, decided: list[Event]) -> Receipt:
    """The dry run of a correction, as far as it was typed."""
    typed = [Fact(match.number, each) for each in decided if not isinstance(each, FeedbackGiven)]
    told = changes_in(typed, stream.state.after(typed), stream.names)
    return replace(record_in(stream, match, []), changes=list(map(stream.reader.say, told)))


def _mend(
    rows: list[WrittenRow],
    row: int,
    pegs: Row | None,
    placed: Feedback | None,
    *,
    insert: bool,
    remove: bool,
    game: str,
) -> None:
    if not 1 <= row <= len(rows) + insert:
        raise NotFound("unknown-row", "{game} has no row {row}.", game=game, row=row)
    if remove and not (pegs or placed or insert):
        del rows[row - 1]
    elif insert and pegs and not remove:
        rows.insert(row - 1, WrittenRow(pegs, placed))
    elif (pegs or placed) and not (insert or remove):
        rows[row - 1] = WrittenRow(pegs or rows[row - 1].pegs, placed)
    else:
        raise _nothing_given()


def _nothing_given() -> BadInput:
    return BadInput(
        "nothing-given", "Give the right code, or a row's number with its pegs or its marks."
    )


def _code(stream: EventStream, match: Match, pegs: Pegs, first_maker: str | None) -> list[Event]:
    maker = None if first_maker is None else stream.names.number(first_maker, match)
    rules, code = stream.state.rules, parsed_row(stream, pegs)
    return moves.set_code(match, rules, code, salt(), maker, arrived=arrival(stream))


def _guess(
    stream: EventStream,
    match: Match,
    pegs: Pegs,
    feedback: str | None,
    as_given: bool,
    game: int | None = None,
) -> list[Event]:
    rules = stream.state.rules
    try:
        row = parsed_row(stream, pegs)
    except BadInput:
        if moves.split_feedback(pegs if isinstance(pegs, str) else " ".join(pegs), rules)[1]:
            raise BadInput(
                "marks-in-row",
                "Give the pegs alone, without marks.",
                Hint("For the marks, use {how}.", option("feedback")),
            ) from None
        raise
    placed = None if feedback is None else parse_feedback(feedback, rules.pegs)
    if placed:
        phone_codes.refuse_marks(stream, match, match.game_in_play)
    return moves.guess(
        match,
        rules,
        row,
        placed,
        as_given=as_given,
        game_number=game,
        salt=salt(),
        arrived=arrival(stream),
    )


def _bare_row(
    stream: EventStream, match: Match, line: str, as_given: bool, first_maker: str | None
) -> list[Event]:
    """A guess while a game is in play, and otherwise a code, unless it comes with marks."""
    pegs, feedback = moves.split_feedback(line, stream.state.rules)
    if match.game_in_play:
        if first_maker is not None:  # The maker is settled, so this only refuses a wrong one.
            moves.choose_maker(match, stream.names.number(first_maker, match))
        return _guess(stream, match, pegs, feedback, as_given)
    if feedback:
        return _guess(stream, match, pegs, feedback, as_given, len(match.games) or None)
    moves.require_open(match)
    return _code(stream, match, line, first_maker)


def _require_current(match: Match, game: int | None, row: int | None) -> None:
    moves.require_open(match)
    in_play, now = match.game_in_play, sides(match).game
    next_row = len(in_play.turns) + 1 if in_play else _THE_CODE
    if game not in (None, now) or row not in (None, next_row):
        raise Conflict(
            "stale-move",
            "{match} is now at {where}, so that move was not made; look at the board again.",
            match=match.number,
            where=Message("row {row} of game {game}", row=next_row, game=now)
            if in_play
            else Message("the code of game {game}", game=now),
        )
