"""What Typer has no setting for.

A command's parameters are built only when they are needed. Help shows none of Python's types
(`<bool>`, `{MATCH}`, `[x>=0]`), an option that names one player cannot be repeated, and a command
that is refused with a question asks it and runs again. Completion, and the question about a name
that was typed without quotation marks, are attached here too, and loaded only when they are needed.
"""

from collections.abc import Callable
from inspect import cleandoc
from typing import Any

from typer import Typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption
from typer.main import get_command

from tournament.domain.errors import BadInput
from tournament.domain.questions import Undecided
from tournament.messages import Hint, option

NAMING_A_PLAYER = ("PLAYER", "PLAYER_OR_CLUB", "NEW_NAME")
"""The metavars by which such options are known."""
_LISTING_PLAYERS = ("NAME...", "[NAME]...", "NAME NAME...")

_INSTEAD = {
    "bye": Hint(
        "A round has one bye; for others who sit out, use {how}.",
        option("half_byes"),
        option("absent"),
    )
}


class PlainCommand(TyperCommand):
    def __init__(
        self, name: str, function: Callable[[], Callable[..., Any]], help: str, panel: str | None
    ) -> None:
        """`function()` gives what Typer makes a command of."""
        super().__init__(name, help=cleandoc(help), rich_help_panel=panel)
        self._function = function
        del self.params, self.callback

    def __getattr__(self, name: str) -> Any:
        if name not in ("params", "callback"):
            raise AttributeError(name)
        alone = Typer(add_completion=False)
        alone.command()(self._function())
        built = get_command(alone)
        self.params, self.callback = built.params, built.callback
        return getattr(self, name)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Of an option that is repeated, Typer would keep the last and say nothing."""
        if ctx.resilient_parsing:  # The Tab key has been pressed.
            from .completion import attach

            attach(ctx)
            return super().parse_args(ctx, args)
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        rest = super().parse_args(ctx, args)
        for each in self.params:
            if each.metavar in NAMING_A_PLAYER and not each.multiple and given.count(each) > 1:
                raise BadInput(
                    "option-repeated",
                    "{flag} takes one player, so give it only once.",
                    _INSTEAD.get(each.name or ""),
                    flag=each.opts[0],
                )
        return rest

    def invoke(self, ctx: Any) -> Any:
        for each in self.params:
            if each.metavar in _LISTING_PLAYERS and len(ctx.params[each.name] or ()) > 1:
                from .spaced_names import as_meant

                ctx.params[each.name] = as_meant(ctx, ctx.params[each.name])
        while True:
            try:
                return super().invoke(ctx)
            except Undecided as refusal:
                from .asking import ask, can_ask

                if not can_ask(ctx.params):
                    raise
                ask(refusal, ctx.params)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(usage(p) for p in self.params if isinstance(p, TyperArgument))]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self.get_params(ctx))
        super().format_help(ctx, formatter)


_IN_TURN = [
    "create",
    "amend",
    "add",
    "enter",
    "move",
    "check-in",
    "start",
    "list",
    "show",
    "standings",
]


class PlainGroup(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        """The steps of a day come first and in order, whichever module adds them."""
        first = [name for name in _IN_TURN if name in self.commands]
        return first + [name for name in self.commands if name not in first]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self.get_params(ctx))
        super().format_help(ctx, formatter)


def usage(argument: TyperArgument) -> str:
    """`MATCH`, or `[PEGS...]` if it may be left out."""
    name = argument.display_name_raw
    return name if argument.required or name.startswith("[") else f"[{name}]"


def _hide_types(parameters: list[Any]) -> None:
    """Dropping the limits is safe, because the program ends once the help is shown."""
    for parameter in parameters:
        parameter.min = parameter.max = None
        if not isinstance(parameter, TyperOption) or parameter.is_flag:
            parameter.display_type_rich = lambda ctx: None
