"""The groups of commands. The modules in `commands` fill them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from .help import PlainCommand, PlainGroup
from .signatures import forwarding, with_flags
from .wording import COMMANDS

Function = TypeVar("Function", bound=Callable[..., Any])

PANELS = SET_UP, PLAY, RESULTS, UPKEEP = "Set up", "Play", "Results", "Upkeep"


class Group(PlainGroup):
    def command(
        self,
        name: str | None = None,
        *,
        flags: Iterable[str] = (),
        panel: str | None = None,
        cls: type[PlainCommand] = PlainCommand,
    ) -> Callable[[Function], Function]:
        """For one with work of its own. Its `**given` are those of the `flags` that are typed."""

        def add(function: Function) -> Function:
            typed = name or function.__name__.strip("_").replace("_", "-")
            built = partial(with_flags, function, flags)
            self.add_command(cls(typed, built, function.__doc__ or "", panel))
            return function

        return add

    def offer(
        self,
        line: str,
        use_case: str,
        help: str,
        *,
        example: str | None = None,
        draws: str | None = None,
        says: str | None = None,
        **inputs: Any,
    ) -> None:
        """A command that passes its arguments to a use case, whose signature says what they are.

        `line` is its name, with the arguments that a hint shows. `inputs` stand in for those of
        `parameters.py`. A receipt is told; any other answer needs a function in `views`, which
        `draws` it or `says` it.
        """
        COMMANDS[use_case] = f"{self.name} {line}"
        help += f"\n\nExample: mastermind {self.name} {example}" if example else ""
        built = partial(forwarding, use_case, inputs, draws, says)
        self.add_command(PlainCommand(line.split()[0], built, help, None))


root = Group()


def _group(name: str, help: str, panel: str) -> Group:
    group = Group(name=name, help=help, no_args_is_help=True, rich_help_panel=panel)
    root.add_command(group)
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
join = _group("join", "Let phones join by one QR code, in place of cards.", PLAY)
token = _group("token", "Give access to the live service.", UPKEEP)
db = _group("db", "Check, rebuild and back up the database.", UPKEEP)
