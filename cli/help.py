"""Help without Python's types: no `<bool>`, `{MATCH}` or `[x>=0]`. Typer has no such setting."""

from collections.abc import Callable
from typing import Any, TypeVar

from typer import Typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

Function = TypeVar("Function", bound=Callable[..., Any])


class PlainCommand(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(usage(p) for p in self.params if isinstance(p, TyperArgument))]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self.get_params(ctx))
        super().format_help(ctx, formatter)


class PlainGroup(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self.get_params(ctx))
        super().format_help(ctx, formatter)


class PlainTyper(Typer):
    """Its commands are `PlainCommand`s, unless they name another class."""

    def command(self, *args: Any, **kwargs: Any) -> Callable[[Function], Function]:
        kwargs.setdefault("cls", PlainCommand)
        return super().command(*args, **kwargs)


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
