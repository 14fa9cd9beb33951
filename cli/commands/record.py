"""`record`: a whole match in one sitting, typed or piped."""

import sys
from dataclasses import replace
from getpass import getpass
from typing import TYPE_CHECKING

from typer import Context

from tournament.domain.errors import BadInput, Conflict, NotFound, Refusal
from tournament.messages import Message, term

from ..context import open_desk
from ..groups import PLAY, root
from ..output import complain, draw, say, tell, warnings_in
from ..parameters import AsGiven, FirstMaker, Match
from ..wording import t, worded

if TYPE_CHECKING:
    from tournament import Desk, Receipt, Rules
    from tournament.service.core.receipts.views import MatchDetail, TurnView


@root.command(panel=PLAY)
def record(
    ctx: Context, match: Match, as_given: AsGiven = False, first_maker: FirstMaker = None
) -> None:
    """Record a whole match, a row to a line, from wherever it stands.

    Give a game's code, then its guesses, with feedback if you want that checked (RBGY 0,3).

    A line may also say undo. Each line is stored at once, so you can stop at any point.
    """
    desk = open_desk(ctx)
    recording = _Recording(desk, match, as_given, first_maker)
    if sys.stdin.isatty():
        _converse(recording, desk.tournaments.rules(recording.match.match), first_maker)
    else:
        _read_piped(recording)


class _Recording:
    """Each line is meant for the match as this desk last saw it."""

    match: "MatchDetail"
    _seen: int

    def __init__(self, desk: "Desk", match: str, as_given: bool, first_maker: str | None) -> None:
        self._desk, self._as_given, self._first_maker = desk, as_given, first_maker
        self._look_at(match)

    def look_again(self) -> None:
        self._look_at(self.match.match)

    def enter(self, line: str) -> "Receipt":
        match = self.match.match
        with self._desk.batch() as batch:
            batch.tournaments.require_unchanged(match, self._seen)
            receipt = batch.moves.line(
                match, line, as_given=self._as_given, first_maker=self._first_maker
            )
        self.match, self._seen = receipt.match or self.match, receipt.last_seq or self._seen
        return receipt

    def _look_at(self, match: str) -> None:
        _, self._seen = self._desk.feed.end(match.partition("/")[0])
        self.match = self._desk.matches.show(match)


def _read_piped(recording: _Recording) -> None:
    for number, line in enumerate(sys.stdin, 1):
        try:
            if line.strip():
                tell(recording.enter(line))
        except Refusal as refusal:
            stopped = Message("Stopped at line {line}: {why}", line=number, why=refusal.message)
            raise type(refusal)(refusal.code, stopped) from None


def _converse(recording: _Recording, rules: "Rules", first_maker: str | None) -> None:
    from ..views.boards import key, row_line
    from ..views.matches import match_detail

    match = recording.match
    draw(*match_detail(replace(match, turn=None), rules))
    if not match.turn:
        raise Conflict(
            "match-not-ready",
            "{match} is {status}, so there is nothing to record.",
            match=match.match,
            status=term("match status", match.status),
        )
    draw(key(rules), t("A row to a line; `undo` takes one back, and `quit` or Ctrl-D stops."))
    while turn := match.turn:
        line = _ask(turn, named=not first_maker or bool(match.games))
        if line is None:
            say(t("Everything is stored; `record {match}` goes on from here.", match=match.match))
            return
        try:
            receipt = recording.enter(line)
        except (BadInput, Conflict, NotFound) as refusal:
            complain(worded(refusal))
            if refusal.code == "changed-meanwhile":
                recording.look_again()
                match = recording.match
                draw(*match_detail(replace(match, turn=None), rules))
            continue
        guessed, game = turn.row, receipt.game
        if game and guessed == len(game.rows):
            draw(row_line(guessed, game.rows[-1], rules))
            if game.status != "playing":
                say("\n".join([*receipt.changes[1:], *warnings_in(receipt), receipt.next or ""]))
        else:
            tell(receipt)
        match = recording.match


def _ask(turn: "TurnView", *, named: bool) -> str | None:
    """The next line that has something in it, or None to stop."""
    read = getpass if turn.move == "code" else input
    line = ""
    while not line.strip():
        try:
            line = read(f"{_prompt(turn, named=named)} ")
        except (EOFError, KeyboardInterrupt):
            say()
            return None
    return None if line.strip().lower() in ("quit", "exit") else line


def _prompt(turn: "TurnView", *, named: bool) -> str:
    if turn.move == "guess":
        last = (turn.row or 0) + turn.guesses_left - 1
        return t("{player}, guess {row} of {last}:", player=turn.player, row=turn.row, last=last)
    return t("{player}'s code (hidden):", player=turn.player) if named else t("Code (hidden):")
