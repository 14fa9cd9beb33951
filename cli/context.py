"""The options given before a command (--db, --actor), and the desk that they open."""

import os
from typing import TYPE_CHECKING, NamedTuple

import typer

from .wording import reader

if TYPE_CHECKING:
    from tournament import Desk


class Options(NamedTuple):
    db: str | None
    """As given on the command line."""
    actor: str | None

    @property
    def database(self) -> str | None:
        return (os.environ.get("MASTERMIND_DB") or None) if self.db is None else self.db


def open_desk(ctx: typer.Context, lang: str | None = None) -> "Desk":
    """Closed when the command ends."""
    from tournament import Desk

    options: Options = ctx.obj
    desk = ctx.with_resource(Desk(options.database, actor=options.actor))
    return desk.speaking_to(reader(lang))
