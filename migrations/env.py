"""Alembic runs here, on the connection that `tournament.store.schema` hands it."""

from typing import Literal

from alembic import context
from sqlmodel import AutoString

import tournament.projections.tables  # noqa: F401 (adds its tables to the metadata)
from tournament.store.tables import Model


def plain_strings(kind: str, item: object, _: object) -> str | Literal[False]:
    """Keeps SQLModel's own string type, which may change, out of migrations, which may not."""
    return "sa.String()" if kind == "type" and isinstance(item, AutoString) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Model.metadata,
    render_item=plain_strings,
    transactional_ddl=True,
)
context.run_migrations()
