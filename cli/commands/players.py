"""`player`: the register."""

import sys
from typing import Annotated

from typer import Argument, Context, Option, confirm

from tournament.domain.text import printable
from tournament.messages import Message, Way, command

from ..context import open_desk
from ..groups import player
from ..output import print_json, say, show
from ..parameters import Json, Name
from ..wording import t, worded

Club = Annotated[str | None, Option(metavar="TEXT", help="Their club or school.")]
Rating = Annotated[str | None, Option(metavar="N", help="Their rating, for seeding.")]
Category = Annotated[str | None, Option(metavar="TEXT", help="Their age group or class.")]


@player.command()
def add(
    ctx: Context,
    names: Annotated[list[str], Argument(metavar="NAME...", help="Quote a name with a space.")],
    club: Club = None,
    rating: Rating = None,
    category: Category = None,
    as_json: Json = False,
) -> None:
    """Register players.

    Example: mastermind player add Ada "Ben Okri" --club North
    """
    added = open_desk(ctx).players.add(*names, club=club, rating=rating, category=category)
    if as_json:
        print_json(added)
    else:
        say(
            t(
                "Registered {players}. Next: `tournament enter SLUG NAME...`.",
                players=[each.name for each in added],
            )
        )


@player.command("list")
def list_(ctx: Context, as_json: Json = False) -> None:
    """List the registered players."""
    from ..views.players import player_table

    show(open_desk(ctx).players.all(), as_json, player_table)


@player.command("show")
def show_(ctx: Context, name: Name, as_json: Json = False) -> None:
    """Show a player's career: tournaments, record and guesses."""
    from ..views.players import career

    show(open_desk(ctx).players.career(name), as_json, career)


@player.command()
def edit(
    ctx: Context,
    who: Name,
    name: Annotated[str | None, Option(metavar="NEW_NAME", help="Their new name.")] = None,
    club: Club = None,
    rating: Rating = None,
    category: Category = None,
    as_json: Json = False,
) -> None:
    """Change a player's details. An empty value clears one.

    Example: mastermind player edit Ada --name "Ada Lovelace" --club ""
    """
    from ..views.players import described

    edited = open_desk(ctx).players.edit(
        who, name=name, club=club, rating=rating, category=category
    )
    show(edited, as_json, lambda player: [t("Saved {player}.", player=described(player))])


@player.command()
def erase(
    ctx: Context, name: Name, yes: Annotated[bool, Option("--yes", help="Do not ask.")] = False
) -> None:
    """Remove a person's name and details for good. Their results stay."""
    if sys.stdin.isatty() and not yes:
        confirm(t("Erase {name}? This cannot be undone.", name=printable(name)), abort=True)
    scrubbed = open_desk(ctx).players.erase(name)
    say(t("The name and details are erased; the results stay, under 'Erased player' and a number."))
    say(
        t(
            "This cannot reach typed reasons, actors' names or titles in the log, nor backups, "
            "exports or printouts."
        )
    )
    if not scrubbed:
        lingering = Message(
            "Old copies may linger inside the database, as when another program is reading it.",
            Way("To clear them afterwards, use {how}.", command("database.scrub")),
        )
        say(worded(lingering))


@player.command()
def ladder(ctx: Context, as_json: Json = False) -> None:
    """Rate the players over all finished tournaments."""
    from ..views import players

    show(open_desk(ctx).players.ladder(), as_json, players.ladder)
