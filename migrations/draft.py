"""Writes the next migration from what the models have gained: `make migration NAME="…"`."""

import sys

from alembic import command
from sqlalchemy import create_engine

from tournament.store import schema


def draft(name: str) -> None:
    with create_engine("sqlite://").begin() as connection:
        schema.migrate(connection)
        config = schema.alembic_config(connection)
        command.revision(config, name, autogenerate=True, rev_id=f"{int(schema.HEAD) + 1:04}")


if __name__ == "__main__":
    draft(sys.argv[1])
