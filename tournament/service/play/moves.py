"""Use cases: codes, guesses, and mending them."""

import re
import secrets
from collections.abc import Sequence

from tournament.domain import reasons
from tournament.domain.errors import BadInput, Conflict, NotFound
from tournament.domain.events import Event
from tournament.domain.play import corrections, moves
from tournament.domain.play.clock import is_timed
from tournament.domain.play.corrections import WrittenRow
from tournament.domain.play.match import Match
from tournament.domain.play.pegs import Feedback, Row, parse_feedback
from tournament.domain.text import fold
from tournament.messages import Hint, option
from tournament.service.core import references
from tournament.service.core.access.declarations import DESK, DIRECTOR, reads, writes
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.recording import record_in
from tournament.service.core.receipts.views import CodeView, Receipt
from tournament.service.core.references import find_match, match_at_hand
from tournament.service.core.unit_of_work import UseCases, optional_reason, tidy_reason
from tournament.service.play import own_entries
from tournament.store.chain import timestamp

Pegs = str | Sequence[str]
"""A row as typed: `"BRBG"`, `"2123"`, `"blue red blue green"` or a list of colours."""


class Moves(UseCases):
    def code(self, match: str, pegs: Pegs, *, first_maker: str | None = None) -> Receipt:
        reference = references.parse(match, most=1)
        with self._session.changing(reference.slug) as stream:
            found = find_match(stream, reference)
            return record_in(stream, found, _code(stream, found, pegs, first_maker))

    def guess(
        self, match: str, pegs: Pegs, *, feedback: str | None = None, as_given: bool = False
    ) -> Receipt:
        """`match` may name the game too: the guess is then for that game or for none.

        Naming the game, with `as_given`, also adds a row to one that a wrong mark has ended.
        """
        reference = references.parse(match)
        with self._session.changing(reference.slug) as stream:
            found = find_match(stream, reference)
            decided = _guess(stream, found, pegs, feedback, as_given, reference.game)
            return record_in(stream, found, decided)

    def line(
        self, match: str, line: str, *, as_given: bool = False, first_maker: str | None = None
    ) -> Receipt:
        """One line of a sitting: the row that the match is waiting for, `code ROW`, or `undo`."""
        reference = references.parse(match, most=1)
        with self._session.changing(reference.slug) as stream:
            found = find_match(stream, reference)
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
        reference = references.parse(match, most=1)
        with self._session.viewing(reference.slug) as stream:
            found = find_match(stream, reference, statuses=["playing"])
            code, rules = own_entries.code(stream, found), stream.state.rules
            if code is None:
                raise Conflict(
                    "not-your-code",
                    "{match} has no code in play that you typed.",
                    match=found.number,
                )
            return CodeView(rules.palette.names(code), rules)

    @writes(DESK, within="match")
    def undo(
        self, match: str, *, reason: str, cascade: bool = False, dry_run: bool = False
    ) -> Receipt:
        """Take back the last guess with its feedback, the last code, or a timeout."""
        reference = references.parse(match, most=1)
        with self._session.changing(reference.slug) as stream:
            found = find_match(stream, reference, statuses=["playing", "finished"])
            decided = corrections.undo(found, tidy_reason(reason))
            return record_in(stream, found, decided, cascade=cascade, dry_run=dry_run)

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
        dry_run: bool = False,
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
            right = None if pegs is None else _row(stream, pegs)
            placed = None if feedback is None else parse_feedback(feedback, rules.pegs)
            corrections.require_moves(found, found.game(number))
            written = corrections.rows_of(found.game(number))
            if row is not None and rows is None:
                _mend(written, row, right, placed, insert=insert, remove=remove, game=game)
            elif row is not None or placed or insert or remove or not (right or rows):
                raise _nothing_given()
            elif rows is not None:
                lines = re.split(r"[\n/;]", rows) if isinstance(rows, str) else rows
                written = [written_row(stream, line) for line in lines if line.strip()]
            code, why = right if row is None else None, tidy_reason(reason)
            decided = corrections.correct(found, rules, number, code, written, why, as_given, salt)
            return record_in(stream, found, decided, cascade=cascade, dry_run=dry_run)

    @writes(DESK, within="match")
    def timeout(
        self, match: str, player: str, *, reason: str | None = None, dry_run: bool = False
    ) -> Receipt:
        """Rule that a player is out of time, whatever the clock says."""
        reference = references.parse(match, most=1)
        with self._session.changing(reference.slug) as stream:
            entrant = stream.names.number(player, match_at_hand(stream, reference))
            found = find_match(stream, reference, [entrant])
            decided = moves.time_out(found, entrant, optional_reason(reason))
            return record_in(stream, found, decided, dry_run=dry_run)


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


def written_row(stream: EventStream, typed: Pegs) -> WrittenRow:
    """Such as `RBGY`, or `RBGY 0,3`."""
    rules = stream.state.rules
    pegs, marks = moves.split_feedback(typed if isinstance(typed, str) else " ".join(typed), rules)
    return WrittenRow(_row(stream, pegs), parse_feedback(marks, rules.pegs) if marks else None)


def salt() -> str:
    return secrets.token_hex(16)


def arrival(stream: EventStream) -> str | None:
    """Of a move that the clock counts."""
    arrived = stream.signature.arrived
    timed = stream.signature.via == "phone" and is_timed(stream.state.rules)
    return timestamp(arrived) if arrived and timed else None


def _row(stream: EventStream, pegs: Pegs) -> Row:
    rules = stream.state.rules
    return rules.palette.parse(pegs, rules.pegs)


def _code(stream: EventStream, match: Match, pegs: Pegs, first_maker: str | None) -> list[Event]:
    maker = None if first_maker is None else stream.names.number(first_maker, match)
    rules, code = stream.state.rules, _row(stream, pegs)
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
        row = _row(stream, pegs)
    except BadInput:
        if moves.split_feedback(pegs if isinstance(pegs, str) else " ".join(pegs), rules)[1]:
            raise BadInput(
                "marks-in-row",
                "Give the pegs alone, without marks.",
                Hint("For the marks, use {how}.", option("feedback")),
            ) from None
        raise
    placed = None if feedback is None else parse_feedback(feedback, rules.pegs)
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
