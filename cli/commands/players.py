"""`player`: the register."""

import sys
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from typer import Argument, Context, Option, confirm

from tournament.domain.errors import StorageFault
from tournament.domain.text import printable
from tournament.messages import Hint, Message, command

from ..context import open_desk
from ..groups import player
from ..output import print_json, report, say, warnings_in
from ..parameters import DryRun, Json, Name, Yes, text, texts
from ..wording import t, worded


@player.command(flags=("club", "rating", "category", "namesake", "label"))
def add(
    ctx: Context,
    names: Annotated[list[str], Argument(metavar="NAME...", help="Quote a name with a space.")],
    as_json: Json = False,
    **details: Any,
) -> None:
    """Register players.

    Example: mastermind player add Ada "Ben Okri" --club North
    """
    added = open_desk(ctx).players.add(*names, **details)
    namesake = details["namesake"]
    if as_json:
        print_json(added)
    else:
        say(
            t(
                "Registered {players}. Next: `tournament enter SLUG NAME...`.",
                players=[f"{each.name} (@{each.id})" if namesake else each.name for each in added],
            )
        )


player.offer("list", "players.all", "List the registered players.", draws="players:player_table")
player.offer(
    "show",
    "players.career",
    "Show a player's career: tournaments, record and guesses.",
    draws="players:career",
    player=Name,
    tournament=text("SLUG", "Of namesakes, the one who is entered here."),
)
player.offer(
    "edit",
    "players.edit",
    "Change a player's details. An empty value clears one.\n\n"
    "The change reaches their unfinished tournaments. For a finished one, see\n"
    "`tournament edit-entry`.",
    example='edit Ada --name "Ada Lovelace" --club ""',
    says="players:saved",
    player=Name,
    name=text("NEW_NAME", "Their new name."),
    public_name=text("TEXT", "What a published site calls them."),
)


@player.command()
def merge(
    ctx: Context,
    keep: Annotated[str, Argument(metavar="KEEP", help="The name or @ID that stays.")],
    other: Annotated[str, Argument(metavar="OTHER", help="The same person, registered again.")],
    sections: Annotated[
        list[str] | None,
        Option(
            "--section", metavar="SLUG", help="Where they play, if the two are in two sections."
        ),
    ] = None,
    yes: Yes = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Join one person who was registered twice. The other name and id still lead to them.

    Example: mastermind player merge "Ben Okri" "Ben Okry"
    """
    from ..views.players import in_full, merged, second_entries

    merging = partial(open_desk(ctx).players.merge, keep, other, sections=sections or ())
    if sys.stdin.isatty() and not (yes or dry_run):
        both = merging(dry_run=True)
        question = t("Merge {other} into {keep}?", other=in_full(both.other), keep=in_full(both))
        confirm(" ".join([*second_entries(both), question]), abort=True, err=True)
    done = merging(dry_run=dry_run)
    report(done, as_json, merged(done))


player.offer(
    "split NAME",
    "players.split",
    "Give some of a player's entries to another person, to mend a wrong link or merge.",
    example='split "Ida Roth" --tournament spring',
    says="players:parted",
    player=Name,
    tournaments=texts("SLUG", "Where it was someone else. May be repeated.", "--tournament"),
    name=text("NEW_NAME", "If theirs is another."),
)
player.offer(
    "remove",
    "players.remove",
    "Take somebody who was never entered off the register.",
    says="players:removed",
    player=Name,
)


@player.command()
def erase(
    ctx: Context,
    name: Name,
    keep_club: Annotated[
        bool, Option(help="Their points stay with their club, which is no longer shown with them.")
    ] = True,
    yes: Yes = False,
    dry_run: DryRun = False,
) -> None:
    """Remove a person's name and details for good. Their results stay."""
    desk = open_desk(ctx)
    if dry_run or (sys.stdin.isatty() and not yes):
        trial = desk.players.erase(name, keep_club=keep_club, dry_run=True)
        for warning in warnings_in(trial):
            say(warning)
        if dry_run:
            if not trial.warnings:
                say(t("No club table changes."))
            say(t("This was a dry run, and nothing was stored."))
            return
        confirm(t("Erase {name}? This cannot be undone.", name=printable(name)), abort=True)
    entries = []
    with suppress(StorageFault):  # A damaged log must not stand in the way of an erasure.
        entries = desk.players.career(name).tournaments
    done = desk.players.erase(name, keep_club=keep_club)
    say(t("The name and details are erased; the results stay, under 'Erased player' and a number."))
    if keep_club:
        say(t("Their points still count for their club, which is not shown beside them."))
    for warning in warnings_in(done):
        say(warning)
    say(
        t(
            "This cannot reach typed reasons, actors' names or titles in the log, nor exports, "
            "printouts or backups that have been downloaded or moved."
        )
    )
    if going_on := [each.tournament for each in entries if each.status != "finished"]:
        staying = Message(
            "Their entry stays in {slugs}.",
            Hint(
                "If they have left, use {how} with their number.", command("tournaments.withdraw")
            ),
            slugs=going_on,
            slug=going_on[0],
        )
        say(worded(staying))
    if not done.scrubbed:
        lingering = Message(
            "Old copies may linger, as another program is reading the database, or a backup is "
            "out of reach.",
            Hint("To clear them afterwards, use {how}.", command("database.scrub")),
        )
        say(worded(lingering))


player.offer(
    "progress",
    "players.progress",
    "Show a player's skill week by week, and the habit that costs them most.",
    draws="progress:progress",
    player=Name,
    tournament=text("SLUG", "Of namesakes, the one who is entered here."),
)
