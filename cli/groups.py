"""The groups of commands. The modules in `commands` fill them."""

from .help import PlainGroup, PlainTyper

PANELS = SET_UP, PLAY, RESULTS, UPKEEP = "Set up", "Play", "Results", "Upkeep"

root = PlainTyper(
    name="mastermind",
    no_args_is_help=True,
    add_completion=False,
    # A traceback with its local variables could show a code.
    pretty_exceptions_enable=False,
)


def _group(name: str, help_text: str, panel: str) -> PlainTyper:
    group = PlainTyper(cls=PlainGroup, help=help_text, no_args_is_help=True)
    root.add_typer(group, name=name, rich_help_panel=panel)
    return group


player = _group("player", "Register players, and follow their careers.", SET_UP)
rules = _group("rules", "See the rule presets, or check a rules file.", SET_UP)
tournament = _group("tournament", "Create, enter, start and end tournaments.", SET_UP)
festival = _group("festival", "Run one day's sections as one, with a club table.", SET_UP)
season = _group("season", "Keep a table over a club's tournaments.", SET_UP)
round_ = _group("round", "Pair Swiss rounds, and draw the top cut.", PLAY)
match = _group("match", "List matches; enter and correct their results.", PLAY)
move = _group("move", "Record and mend single moves.", PLAY)
sheet = _group("sheet", "Print, import and export score sheets.", PLAY)
token = _group("token", "Give access to the live service.", UPKEEP)
db = _group("db", "Check, rebuild and back up the database.", UPKEEP)
