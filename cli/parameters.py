"""Arguments and options that several commands take.

Numbers in settings are taken as text, so that a bad one is refused by the rules, with exit code 1.
"""

from typing import Annotated, Any, Literal

from typer import Argument, Option


def _of_prizes(help_text: str, metavar: str | None = None) -> Any:
    return Option(metavar=metavar, help=help_text, rich_help_panel="Prizes", show_default=False)


Slug = Annotated[str, Argument(metavar="SLUG", help="The tournament's short name, such as cup.")]
SlugOrFestival = Annotated[
    str, Argument(metavar="SLUG", help="The tournament's or the festival's short name.")
]
Match = Annotated[str, Argument(metavar="MATCH", help="A match, such as cup/3.")]
GameOrMatch = Annotated[
    str, Argument(metavar="GAME_OR_MATCH", help="A game, such as cup/3/1, or a match.")
]
Name = Annotated[str, Argument(metavar="NAME", help="A player's name, or @ID.")]
Entrant = Annotated[str, Argument(metavar="NAME", help="An entrant's name, number or @ID.")]

Json = Annotated[bool, Option("--json", help="Print JSON and nothing else.")]
Reveal = Annotated[bool, Option("--reveal", help="Show codes that are still secret.")]
AsOf = Annotated[
    str | None,
    Option(metavar="SEQ_OR_TIME", help="As it stood at this event or time, such as 42 or 18:45."),
]
Reason = Annotated[str, Option(metavar="TEXT", help="Why, for the log.")]
OptionalReason = Annotated[str | None, Option(metavar="TEXT", help="Why, for the log.")]
Cascade = Annotated[bool, Option("--cascade", help="Go ahead even if later play is voided.")]
DryRun = Annotated[bool, Option("--dry-run", help="List what would change, and store nothing.")]
AsGiven = Annotated[
    bool, Option("--as-given", help="Keep a wrong mark or a forbidden guess as it was played.")
]
FirstMaker = Annotated[
    str | None, Option(metavar="PLAYER", help="Who makes the first code, if not the first-named.")
]
IdleCascade = Annotated[bool, Option("--cascade", hidden=True)]
"""Rulings that can void no later play take the flag too, so that a script may always pass it."""

Club = Annotated[str | None, Option(metavar="TEXT", help="Their club or school.")]
Rating = Annotated[str | None, Option(metavar="N", help="Their rating, for seeding.")]
Namesake = Annotated[
    bool, Option("--namesake", help="This is another person than the one who has that name.")
]
PlayerLabel = Annotated[
    str | None,
    Option("--label", metavar="TEXT", help="What tells them from a namesake: a father's name."),
]
Category = Annotated[str | None, Option(metavar="TEXT", help="Their age group or class.")]
Yes = Annotated[bool, Option("--yes", help="Do not ask.")]

Festival = Annotated[str, Argument(metavar="FESTIVAL", help="Its short name, such as spring.")]
Season = Annotated[str, Argument(metavar="SEASON", help="Its short name, such as club.")]
Title = Annotated[str | None, Option("--name", metavar="TEXT", help="The full title.")]
Date = Annotated[
    str | None, Option("--date", metavar="DATE", help="For the papers: 2027-03-14 or 1405/12/23.")
]
Venue = Annotated[str | None, Option(metavar="TEXT", help="For the papers: where it is played.")]
Arbiter = Annotated[str | None, Option(metavar="TEXT", help="For the papers: who signs them.")]
Preset = Annotated[str | None, Option(metavar="PRESET_OR_FILE", help="See `rules list`.")]
Best = Annotated[str | None, Option(metavar="N", help="How many results count, or all.")]
Places = Annotated[
    str | None, Option(metavar="LIST", help="Points by place, such as 10,8,6,5, or none.")
]
Top = Annotated[str | None, _of_prizes("How many places win overall; 3 by default.", "N")]
TopCategory = Annotated[str | None, _of_prizes("How many win in each category; 3 by default.", "N")]
TopClubs = Annotated[str | None, _of_prizes("How many clubs or schools win; 3 by default.", "N")]
OneEach = Annotated[bool | None, _of_prizes("Nobody wins twice: the lesser prize passes down.")]
EveryCategory = Annotated[
    bool | None, _of_prizes("Even one with a single player, or outside its section.")
]
BestOfAClub = Annotated[str | None, _of_prizes("How many players score for a club, or all.", "N")]
ClubPlaces = Annotated[
    str | None, _of_prizes("A club's points by place, such as 10,8,6,5, or none.", "LIST")
]
Seeding = Annotated[
    Literal["entry", "rating", "ladder", "random"],
    Option(metavar="ORDER", help="How the seeds are ordered: entry, rating, ladder or random."),
]
Lot = Annotated[
    str | None, Option(metavar="TEXT", help="A random draw is the same for the same lot.")
]
CheckedIn = Annotated[bool, Option("--checked-in", help="Leave out those who have not come.")]
CancelledToo = Annotated[bool, Option("--all", help="The cancelled ones too.")]
