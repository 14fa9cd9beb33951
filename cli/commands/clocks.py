"""`match clock`: the clocks of games played from phones."""

from collections.abc import Iterator
from math import ceil
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from tournament.domain.errors import BadInput
from tournament.domain.text import fold
from tournament.messages import term

from ..context import open_desk
from ..groups import match, move
from ..output import show, tell
from ..parameters import DryRun, Json, Match, OptionalReason
from ..wording import t

if TYPE_CHECKING:
    from tournament.service.play.clocks import ClockView, DialView


@move.command()
def late(
    ctx: Context,
    match: Match,
    accept: Annotated[
        bool, Option("--accept/--refuse", help="It counts, or its player is out of time.")
    ],
    as_json: Json = False,
) -> None:
    """Rule on a move that came from a phone after its player's time.

    Example: mastermind move late cup/3 --accept
    """
    clocks = open_desk(ctx).clocks
    tell(clocks.accept_late_move(match) if accept else clocks.refuse_late_move(match), as_json)


@match.command()
def clock(
    ctx: Context,
    target: Annotated[
        str,
        Argument(
            metavar="SLUG_OR_MATCH",
            help="A match; or a tournament or a festival, for all its clocks.",
        ),
    ],
    pause: Annotated[bool, Option("--pause", help="Stop play from phones.")] = False,
    resume: Annotated[bool, Option("--resume", help="Let it go on.")] = False,
    give: Annotated[
        int | None,
        Option(metavar="SECONDS", help="Add time; with a tournament's --pause, undo an outage."),
    ] = None,
    player: Annotated[
        str | None, Option(metavar="PLAYER", help="Who is given it, if not the player to move.")
    ] = None,
    again: Annotated[
        bool, Option("--again", help="Even if another desk has just done so.")
    ] = False,
    reason: OptionalReason = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Show, pause or resume a clock, or give time.

    Example: mastermind match clock cup --pause --give 300
    """
    desk, whole_hall = open_desk(ctx), "/" not in target
    clocks = desk.clocks
    is_festival = any(
        each.kind == "festival" and each.slug == fold(target) for each in desk.lists.series()
    )
    if player is not None and (whole_hall or give is None):
        raise BadInput(
            "bad-options", "--player goes only with a match's --give; a pause is for both players."
        )
    if dry_run and (whole_hall or give is None):
        raise BadInput("bad-options", "--dry-run goes only with a match's --give.")
    if whole_hall and pause and not resume:
        pause_all = clocks.pause_festival if is_festival else clocks.pause_hall
        tell(pause_all(target, outage=give or 0, reason=reason), as_json)
    elif pause + resume + (give is not None) > 1 or (whole_hall and not resume):
        raise BadInput(
            "bad-options",
            "A match takes one of --pause, --resume and --give; a tournament, --pause or --resume.",
        )
    elif resume:
        resume_all = clocks.resume_festival if is_festival else clocks.resume_hall
        tell(resume_all(target) if whole_hall else clocks.resume(target), as_json)
    elif pause:
        tell(clocks.pause(target, reason=reason), as_json)
    elif give is not None:
        tell(
            clocks.give(target, give, player=player, reason=reason, again=again, dry_run=dry_run),
            as_json,
        )
    else:
        show(clocks.show(target), as_json, _dials)


def _dials(view: "ClockView | None") -> Iterator[str]:
    if view is None:
        yield t("This tournament has no clocks.")
        return
    yield t("The clock is {state}.", state=term("clock state", view.state))
    for dial in view.players:
        fields = {"player": dial.player, "side": term("side", dial.side), "left": _left(dial)}
        if dial.ready:
            yield t("{player}, {side}: {left}.", **fields)
        else:
            yield t("{player}, {side}: {left}, not ready.", **fields)


def _left(dial: "DialView") -> str:
    if dial.seconds is None:
        return t("no limit")
    minutes, seconds = divmod(ceil(dial.seconds), 60)
    return t("{minutes}:{seconds:02} left", minutes=minutes, seconds=seconds)
