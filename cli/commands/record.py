"""`record`: a whole match in one sitting, typed or piped."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from getpass import getpass
from typing import TYPE_CHECKING

from typer import Context

from tournament.domain.errors import BadInput, Conflict, NotFound, Refusal

from ..context import open_desk
from ..groups import PLAY, root
from ..output import complain, draw, say, tell
from ..parameters import AsGiven, FirstMaker, Match

if TYPE_CHECKING:
    from tournament import Receipt, Rules
    from tournament.service.presentation.views import MatchDetail, TurnView

Enter = Callable[[str], "Receipt"]


@root.command(rich_help_panel=PLAY)
def record(
    ctx: Context, match: Match, as_given: AsGiven = False, first_maker: FirstMaker = None
) -> None:
    """Record a whole match, a row to a line, from wherever it stands.

    Give a game's code, then its guesses, with feedback if you want that checked (RBGY 0,3).

    A line may also say undo. Each line is stored at once, so you can stop at any point.
    """
    desk = open_desk(ctx)
    detail = desk.matches.show(match)
    enter = partial(desk.moves.line, detail.match, as_given=as_given, first_maker=first_maker)
    if sys.stdin.isatty():
        _converse(enter, detail, desk.tournaments.rules(detail.match), first_maker)
    else:
        _read_piped(enter)


def _read_piped(enter: Enter) -> None:
    for number, line in enumerate(sys.stdin, 1):
        try:
            if line.strip():
                tell(enter(line))
        except Refusal as refusal:
            raise type(refusal)(
                refusal.code, "Stopped at line {line}: {why}", line=number, why=str(refusal)
            ) from None


def _converse(enter: Enter, match: "MatchDetail", rules: "Rules", first_maker: str | None) -> None:
    from ..views.boards import key, row_line
    from ..views.matches import match_detail

    draw(*match_detail(replace(match, turn=None), rules))
    if not match.turn:
        raise Conflict(
            "match-not-ready",
            "{match} is {status}, so there is nothing to record.",
            match=match.match,
            status=match.status,
        )
    draw(key(rules), "A row to a line; `undo` takes one back, and `quit` or Ctrl-D stops.")
    while match.turn:
        line = _ask(match.turn, named=not first_maker or bool(match.games))
        if line is None:
            say(f"Everything is stored; `record {match.match}` goes on from here.")
            return
        try:
            receipt = enter(line)
        except (BadInput, Conflict, NotFound) as refusal:
            complain(str(refusal))
            continue
        assert receipt.match
        guessed, game = match.turn.row, receipt.game
        if game and guessed == len(game.rows):
            draw(row_line(guessed, game.rows[-1], rules))
            if game.status != "playing":
                say("\n".join([*receipt.changes[1:], receipt.next or ""]))
        else:
            tell(receipt)
        match = receipt.match


def _ask(turn: "TurnView", *, named: bool) -> str | None:
    """The next line that has something in it, or None to stop."""
    line = ""
    while not line.strip():
        try:
            if turn.move == "code":
                line = getpass(f"{turn.player}'s code (hidden): " if named else "Code (hidden): ")
            else:
                last = (turn.row or 0) + turn.guesses_left - 1
                line = input(f"{turn.player}, guess {turn.row} of {last}: ")
        except (EOFError, KeyboardInterrupt):
            say()
            return None
    return None if line.strip().lower() in ("quit", "exit") else line
