"""`move`: single moves, and mending them."""

import sys
from getpass import getpass
from typing import Annotated, Any

from typer import Argument, BadParameter, Context, Option

from ..context import open_desk
from ..groups import move
from ..output import tell
from ..parameters import (
    AsGiven,
    FirstMaker,
    Json,
    Match,
    Reason,
)
from ..wording import t

_PEGS = Argument(
    metavar="PEGS...", help="Names, letters or digits: blue red blue green, BRBG, 2123."
)


def _read_code() -> str:
    return getpass(t("Code (hidden):") + " ") if sys.stdin.isatty() else sys.stdin.readline()


@move.command()
def code(
    ctx: Context,
    match: Match,
    pegs: Annotated[list[str] | None, _PEGS] = None,
    first_maker: FirstMaker = None,
    as_json: Json = False,
) -> None:
    """Set a game's code. Without PEGS it is typed unseen, or read from standard input.

    Example: mastermind move code cup/3
    """
    typed = pegs or _read_code()
    tell(open_desk(ctx).moves.code(match, typed, first_maker=first_maker), as_json)


@move.command()
def guess(
    ctx: Context,
    match: Match,
    pegs: Annotated[list[str], _PEGS],
    feedback: Annotated[
        str | None, Option(metavar="B,W", help="The marks on the board, to be checked.")
    ] = None,
    as_given: AsGiven = False,
    as_json: Json = False,
) -> None:
    """Record a guess. Its feedback is worked out from the code.

    Example: mastermind move guess cup/3 RBGY --feedback 0,3
    """
    tell(open_desk(ctx).moves.guess(match, pegs, feedback=feedback, as_given=as_given), as_json)


move.offer(
    "undo {match}",
    "moves.undo",
    "Take back the last guess with its feedback, the last code, or a timeout.",
    example='undo cup/3 --reason "typed at the wrong table"',
)


@move.command(flags=("as_given", "cascade", "dry_run"))
def correct(
    ctx: Context,
    game: Annotated[str, Argument(metavar="GAME", help="A game, such as cup/3/1.")],
    reason: Reason,
    pegs: Annotated[list[str] | None, _PEGS] = None,
    in_code: Annotated[bool, Option("--code", help="PEGS is the right code.")] = False,
    row: Annotated[
        int | None, Option(metavar="N", help="PEGS is the right guess for row N.")
    ] = None,
    feedback: Annotated[
        str | None, Option(metavar="B,W", help="The marks that stood beside row N on the board.")
    ] = None,
    insert: Annotated[bool, Option("--insert", help="Row N was skipped, so put it in.")] = False,
    remove: Annotated[bool, Option("--remove", help="Row N was doubled, so take it out.")] = False,
    rows: Annotated[
        str | None, Option(metavar="ROW/ROW/...", help="All the game's rows, as they should be.")
    ] = None,
    as_json: Json = False,
    **given: Any,
) -> None:
    """Mend a game's code or rows. The rest is kept, and marked again.

    For a wrong mark that was found afterwards, give --row N --feedback B,W --as-given.

    Example: mastermind move correct cup/3/1 --row 2 BGRO --reason "misread"
    """
    is_whole = rows is not None and in_code == bool(pegs)
    if not is_whole and (in_code == (row is not None) or not (pegs or feedback or remove)):
        raise BadParameter(t("give either --code PEGS or --row N PEGS, or --row N --feedback B,W."))
    given |= {"row": row, "feedback": feedback, "insert": insert, "remove": remove, "rows": rows}
    receipt = open_desk(ctx).moves.correct(game, pegs or None, reason=reason, **given)
    tell(receipt, as_json)


move.offer("timeout {match}", "moves.timeout", "End a game because a player's time has run out.")
