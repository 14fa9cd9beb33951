"""`match clock`: the clocks of games played from phones."""

from collections.abc import Iterator
from math import ceil
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from tournament.domain.errors import BadInput
from tournament.messages import term

from ..context import open_desk
from ..groups import match
from ..output import show, tell
from ..parameters import DryRun, Json, OptionalReason
from ..wording import t

if TYPE_CHECKING:
    from tournament.service.live.clocks import ClockView, DialView


@match.command()
def clock(
    ctx: Context,
    target: Annotated[
        str, Argument(metavar="SLUG_OR_MATCH", help="A match, or a tournament for all its clocks.")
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
    reason: OptionalReason = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Show, pause or resume a clock, or give time.

    Example: mastermind match clock cup --pause --give 300
    """
    clocks, whole_hall = open_desk(ctx).clocks, "/" not in target
    if player is not None and (whole_hall or give is None):
        raise BadInput(
            "bad-options", "--player goes only with a match's --give; a pause is for both players."
        )
    if dry_run and (whole_hall or give is None):
        raise BadInput("bad-options", "--dry-run goes only with a match's --give.")
    if whole_hall and pause and not resume:
        tell(clocks.pause_hall(target, outage=give or 0, reason=reason), as_json)
    elif pause + resume + (give is not None) > 1 or (whole_hall and not resume):
        raise BadInput(
            "bad-options",
            "A match takes one of --pause, --resume and --give; a tournament, --pause or --resume.",
        )
    elif resume:
        tell(clocks.resume_hall(target) if whole_hall else clocks.resume(target), as_json)
    elif pause:
        tell(clocks.pause(target, reason=reason), as_json)
    elif give is not None:
        tell(clocks.give(target, give, player=player, reason=reason, dry_run=dry_run), as_json)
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
