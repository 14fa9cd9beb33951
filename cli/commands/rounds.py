"""`tournament start` and `round`: the commands that pair players."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import BadParameter, Context, Option

from ..context import open_desk
from ..groups import round_, tournament
from ..help import PlainCommand
from ..output import draw, say, tell, warnings_in
from ..parameters import Json, Slug
from ..wording import t

if TYPE_CHECKING:
    from tournament import Desk, Pairing, Receipt

_MOST_SHOWN = 64

_PAIRING = "pairs", "bye", "half_byes", "absent"


class TakesPairs(PlainCommand):
    """Typer cannot repeat an option of two values, so `--pair A B` becomes `--pair A --pair B`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spread = []
        for at, word in enumerate(args):
            if at >= 2 and args[at - 2] == "--pair" and not word.startswith("--"):
                spread.append("--pair")
            spread.append(word)
        if spread.count("--pair") != 2 * args.count("--pair"):
            raise BadParameter(t("it takes two names."), ctx, param_hint="--pair")
        return super().parse_args(ctx, spread)


def _pairing(ctx: Context, given: dict[str, Any]) -> "Pairing":
    """Its options are taken out of what is `given`."""
    from tournament import Pairing

    options = {name: given.pop(name) for name in (*_PAIRING, "present") if name in given}
    names = options.pop("pairs", ())
    if len(names) % 2:
        raise BadParameter(t("it takes two names."), ctx, param_hint="--pair")
    return Pairing(list(zip(names[::2], names[1::2], strict=True)), **options)


def _announce(
    desk: "Desk", receipt: "Receipt", as_json: bool, tables: set[int] | None = None
) -> None:
    """Say what was drawn, and show who plays whom now: at these `tables`, or at all."""
    from tournament.render.pairings import playable_now

    from ..views.matches import match_table

    if as_json or receipt.dry_run:
        tell(receipt, as_json)
        return
    say(" ".join([*receipt.changes, *warnings_in(receipt)]))
    slug = receipt.tournament
    ready = playable_now(desk.matches.all(slug), desk.tournaments.rules(slug))
    ready = [match for match in ready if tables is None or match.table in tables]
    if not ready:
        say(receipt.next or "")
        return
    draw(*match_table(ready[:_MOST_SHOWN]))
    if len(ready) > _MOST_SHOWN:
        say(receipt.next or "")
    if ready[0].is_solo:
        say(t("Next: `record {match}`, or `move guess {match} PEGS`.", match=ready[0].match))
        return
    say(
        t(
            "Next: `record {match}`, or `match result {match} NAME=SCORE NAME=SCORE`.",
            match=ready[0].match,
        )
    )


@tournament.command(flags=("seeding", "lot", "checked_in", *_PAIRING, "dry_run"), cls=TakesPairs)
def start(
    ctx: Context,
    slug: Slug,
    first_table: Annotated[
        str | None, Option(metavar="N", help="Number the tables from N; 1 by default.")
    ] = None,
    as_json: Json = False,
    **given: Any,
) -> None:
    """Make the draw, or pair a Swiss's first round.

    Example: mastermind tournament start cup --seeding rating
    """
    desk = open_desk(ctx)
    receipt = desk.rounds.start(slug, _pairing(ctx, given), first_table=first_table, **given)
    _announce(desk, receipt, as_json)


@round_.command(flags=(*_PAIRING, "dry_run"), cls=TakesPairs)
def next_(
    ctx: Context,
    slug: Slug,
    qualify: Annotated[
        list[str] | None, Option(metavar="PLAYER", help="Goes through a tie across the cut's line.")
    ] = None,
    as_json: Json = False,
    **given: Any,
) -> None:
    """Pair the next Swiss round, or draw the top cut.

    Example: mastermind round next cup --absent Ben --pair Ada Cy
    """
    desk = open_desk(ctx)
    receipt = desk.rounds.next(slug, _pairing(ctx, given), qualify=qualify or (), **given)
    _announce(desk, receipt, as_json)


@round_.command(flags=(*_PAIRING, "present", "reason", "dry_run"), cls=TakesPairs)
def repair(
    ctx: Context,
    slug: Slug,
    latecomers: Annotated[
        bool, Option("--latecomers", help="Pair only those with no match; every match stays.")
    ] = False,
    as_json: Json = False,
    **given: Any,
) -> None:
    """Pair afresh whoever has not begun this Swiss round, latecomers too.

    Example: mastermind round repair cup --absent Ben
    """
    desk = open_desk(ctx)
    receipt = desk.rounds.repair(slug, _pairing(ctx, given), latecomers=latecomers, **given)
    new = {each.table for each in receipt.draw.tables}
    _announce(desk, receipt, as_json, new if latecomers else None)


round_.offer(
    "undo {slug}",
    "rounds.undo",
    "Take back the last pairing or draw, while none of its matches has begun.",
)
