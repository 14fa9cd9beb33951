"""The command's entry point, and the one place where a refusal becomes exit code 1."""

import atexit
import errno
import gc
import io
import os
import signal
import sys
from types import FrameType
from typing import Annotated, Any

import typer
from typer._click.exceptions import UsageError

from tournament.domain.errors import BadInput, Refusal
from tournament.messages import Listed, Message, in_english

from . import groups, streams
from .commands import load
from .context import Options
from .help import PlainGroup
from .output import complain
from .wording import worded

_STOPS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


class Mastermind(PlainGroup):
    """Shows the commands of `groups.root`, and loads no more of them than it must."""

    @property
    def commands(self) -> Any:
        load()
        return groups.root.commands

    @commands.setter
    def commands(self, _: Any) -> None:
        pass

    def main(self, *args: Any, **more: Any) -> Any:
        if os.environ.get("_MASTERMIND_COMPLETE") or "--install-completion" in sys.argv:
            from .shells import mend

            mend()
        return super().main(*args, **more)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        def named() -> Any:
            found = groups.root.commands.get(args[0])
            if isinstance(found, PlainGroup):
                return found if args[1:] and args[1] in found.commands else None
            return found

        ctx.meta["typed"] = list(args)
        load(until=named)
        return (args[0], named(), args[1:]) if named() else super().resolve_command(ctx, args)

    def list_commands(self, ctx: Any) -> list[str]:
        """In the order of a director's day."""
        panels = {name: getattr(c, "rich_help_panel", "") for name, c in self.commands.items()}
        return sorted(panels, key=lambda name: groups.PANELS.index(panels[name]))

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except UsageError as error:
            from .signposts import for_misuse

            if not (way := for_misuse(ctx, error)):
                raise
            _complain_of(way)
            raise typer.Exit(error.exit_code) from None
        except Refusal as refusal:
            from .signposts import for_refusal

            _complain_of(Listed([refusal.message, for_refusal(ctx, refusal)], "sentences"))
            raise typer.Exit(1) from None
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            sys.stdout = io.StringIO()
            _complain_of(
                Message(
                    "The disk is full, so the output is cut short; any change was still stored."
                )
            )
            raise typer.Exit(1) from None


def _complain_of(trouble: Message) -> None:
    try:
        complain(worded(trouble))
    except BadInput:  # MASTERMIND_LANG names no language, so English it is.
        complain(in_english(trouble))


# A traceback with its local variables could show a code.
app = typer.Typer(name="mastermind", no_args_is_help=True, pretty_exceptions_enable=False)


def _show_version(ctx: typer.Context, asked: bool) -> None:
    if asked and not ctx.resilient_parsing:
        from importlib.metadata import version

        print(f"mastermind-tournament {version('mastermind-tournament')}")
        raise typer.Exit


@app.callback(cls=Mastermind)
def mastermind(
    ctx: typer.Context,
    db: Annotated[
        str | None,
        typer.Option(
            metavar="PATH_OR_URL",
            help="A SQLite file or a postgresql:// URL. By default MASTERMIND_DB, or else a file "
            "in your data folder.",
        ),
    ] = None,
    actor: Annotated[
        str | None,
        typer.Option(
            envvar="MASTERMIND_ACTOR",
            metavar="NAME",
            help="Who signs the events. By default your login name.",
        ),
    ] = None,
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Run Mastermind tournaments. New here? Try: mastermind demo

    `cup` is a tournament, `cup/3` its match 3, and `cup/3/1` that match's first game.

    For Persian, set the environment variable MASTERMIND_LANG to fa. The help stays in English.
    """
    ctx.obj = Options(db, actor)


class _Stopped(SystemExit):
    """A signal, turned into an exception so that the database is closed on the way out."""


def _stop(number: int, _: FrameType | None) -> None:
    for each in _STOPS:  # A closing terminal says so twice.
        signal.signal(each, signal.SIG_IGN)
    raise _Stopped(number)


def main() -> None:
    streams.prepare()
    # Importing makes many objects but no garbage. Collecting less often, and not at all on exit,
    # saves a fifth of the time that a move takes.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for number in _STOPS:
        if signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
            signal.signal(number, _stop)
    try:
        app(prog_name="mastermind")
    except _Stopped as stopped:  # Whoever sent the signal expects to see that it ended us.
        signal.signal(stopped.args[0], signal.SIG_DFL)
        signal.raise_signal(stopped.args[0])
