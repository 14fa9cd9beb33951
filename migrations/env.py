"""Alembic runs here, on the locked connection that `tournament.store.schema` hands it."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
