"""Which version of the schema a database has, and bringing it to ours with Alembic."""

from importlib import resources
from typing import TYPE_CHECKING

from sqlalchemy import Connection, text

if TYPE_CHECKING:
    from alembic.config import Config

_MIGRATIONS = resources.files("tournament_migrations")

# Read from the file names, because importing Alembic would double a command's start-up.
REVISIONS = sorted(
    file.name.partition("_")[0]
    for file in (_MIGRATIONS / "versions").iterdir()
    if file.name[0].isdigit()
)
HEAD = REVISIONS[-1]
REVISION = text("SELECT version_num FROM alembic_version")
LANDMARKS = {"alembic_version", "entrants", "events"}
"""Tables that every version has, and that tell our database from another program's."""
GUARDS = {"events_no_update", "events_no_delete", "events_no_replace"}
"""The triggers that keep the log append-only."""


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    return config


def migrate(connection: Connection) -> None:
    from alembic import command

    command.upgrade(alembic_config(connection), "head")
