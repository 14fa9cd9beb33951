"""Arguments and options that several commands take.

Numbers in settings are taken as text, so that a bad one is refused by the rules, with exit code 1.
"""

from typing import Annotated, Any, Literal

from typer import Argument, Option


def argument(metavar: str, help: str) -> Any:
    return Annotated[str, Argument(metavar=metavar, help=help)]


def arguments(metavar: str, help: str, **more: Any) -> Any:
    return Annotated[list[str] | None, Argument(metavar=metavar, help=help, **more)]


def text(metavar: str, help: str, *flags: str) -> Any:
    return Annotated[str | None, Option(*flags, metavar=metavar, help=help)]


def texts(metavar: str, help: str, *flags: str) -> Any:
    """An option that may be repeated."""
    return Annotated[list[str] | None, Option(*flags, metavar=metavar, help=help)]


def switch(help: str, flag: str) -> Any:
    return Annotated[bool, Option(flag, help=help)]


def _of_prizes(help: str, metavar: str | None = None) -> Any:
    option = Option(metavar=metavar, help=help, rich_help_panel="Prizes", show_default=False)
    return Annotated[str | None if metavar else bool | None, option]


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

Category = Annotated[str | None, Option(metavar="TEXT", help="Their age group or class.")]
Yes = Annotated[bool, Option("--yes", help="Do not ask.")]
Festival = Annotated[str, Argument(metavar="FESTIVAL", help="Its short name, such as spring.")]
Season = Annotated[str, Argument(metavar="SEASON", help="Its short name, such as club.")]
Best = Annotated[str | None, Option(metavar="N", help="How many results count, or all.")]
Places = Annotated[
    str | None, Option(metavar="LIST", help="Points by place, such as 10,8,6,5, or none.")
]

ARGUMENTS: dict[str, Any] = {
    "slug": Slug,
    "festival": Festival,
    "season": Season,
    "series": argument("SLUG", "The festival's or season's short name."),
    "match": Match,
    "player": Entrant,
    "name": argument("NAME", "Somebody who is not registered yet."),
    "tournament": argument("TOURNAMENT", "Its short name."),
    "tournaments": arguments("TOURNAMENT...", "In order."),
}
OPTIONS: dict[str, Any] = {
    "reason": OptionalReason,
    "cascade": Cascade,
    "dry_run": DryRun,
    "as_given": AsGiven,
    "cancelled_too": switch("The cancelled ones too.", "--all"),
    # Of a player.
    "club": text("TEXT", "Their club or school."),
    "rating": text("N", "Their rating, for seeding."),
    "category": Category,
    "namesake": switch("This is another person than the one who has that name.", "--namesake"),
    "label": text("TEXT", "What tells them from a namesake: a father's name.", "--label"),
    # Of a tournament, a festival or a season.
    "name": text("TEXT", "The full title.", "--name"),
    "date": text("DATE", "For the papers: 2027-03-14 or 1405/12/23.", "--date"),
    "venue": text("TEXT", "For the papers: where it is played."),
    "arbiter": text("TEXT", "For the papers: who signs them."),
    "rules": text("PRESET_OR_FILE", "See `rules list`."),
    "top": _of_prizes("How many places win overall; 3 by default.", "N"),
    "top_category": _of_prizes("How many win in each category; 3 by default.", "N"),
    "top_clubs": _of_prizes("How many clubs or schools win; 3 by default.", "N"),
    "one_each": _of_prizes("Nobody wins twice: the lesser prize passes down."),
    "every_category": _of_prizes("Even one with a single player, or outside its section."),
    "best": _of_prizes("How many players score for a club, or all.", "N"),
    "places": _of_prizes("A club's points by place, such as 10,8,6,5, or none.", "LIST"),
    # Of a draw.
    "seeding": Annotated[
        Literal["entry", "rating", "ladder", "random", "heats"] | None,
        Option(
            metavar="ORDER",
            help="Seed by entry (default), rating, ladder, random, or heats (a final's default).",
        ),
    ],
    "lot": text("TEXT", "A random draw is the same for the same lot."),
    "checked_in": switch("Leave out those who have not come.", "--checked-in"),
    "pairs": texts("PLAYER PLAYER", "Fix a pair.", "--pair"),
    "bye": text("PLAYER", "Give the bye, worth a win."),
    "half_byes": texts("PLAYER", "Sits out, and scores a draw.", "--half-bye"),
    "absent": texts("PLAYER", "Sits out, and scores nothing."),
    "present": texts("PLAYER", "Was excused this round, but has come."),
    # Of a roster.
    "update": switch(
        "A known name is that player, whose details all follow the roster.", "--update"
    ),
    "namesakes": switch("A known name with another club is another person.", "--namesakes"),
    "decide": texts("ROWS=WORD", "Answer a question, as in 2,5-7=new. May be repeated."),
    "respell": texts("WRONG=RIGHT", "Read one club or category as another. May be repeated."),
    "age_on": text("DATE", "Count ages on this day, and not at the end of the year before."),
    "age_groups": texts("LIST", "For dates of birth, such as U8,U10. By default the event's."),
    # Of a file that is read.
    "encoding": text("NAME", "For text that is not UTF-8, such as cp1252 or cp1256."),
    "worksheet": text("NAME", "Which sheet to read, in a workbook with several."),
    "all_worksheets": switch("Read every sheet of a workbook, as one list.", "--all-worksheets"),
    "worksheet_as": Annotated[
        Literal["category", "club"] | None,
        Option(
            metavar="FIELD", help="Read every sheet, and take its name as the category or the club."
        ),
    ],
    "column": texts(
        "FIELD=HEADER",
        "Read a field from the column with this heading, as in name=Pupil. May be repeated.",
        "--column",
    ),
    "header_row": Annotated[
        int | None,
        Option(
            metavar="ROW", min=0, help="The row of headings. With 0, columns go by their letters."
        ),
    ],
    "mend": texts("ROW.FIELD=TEXT", "Retype one cell, as in 7.rating=900. May be repeated."),
}
"""These two are by the name of a use case's input, positional or keyword-only."""


def setting_flag(key: str) -> Any:
    from tournament.domain.settings import SETTINGS, described

    setting, flag = SETTINGS[key], f"--{key.replace('_', '-')}"
    metavar = setting.kind.metavar
    flags = dict.fromkeys([flag, flag.replace("colour", "color")]) if metavar else ()
    option = Option(
        *flags,
        metavar=metavar,
        help=described(key),
        rich_help_panel=setting.heading,
        show_default=False,
    )
    return Annotated[str | None if metavar else bool | None, option]
