"""A look at the database that leaves it as it is, for when no command has been given yet."""

from collections.abc import Iterator
from contextlib import contextmanager

from tournament import Desk
from tournament.service.core.unit_of_work import UseCases


class _Untouched(UseCases):
    @contextmanager
    def held(self) -> Iterator[None]:
        database = self._session.database
        if database.revision() is None:
            raise database.missing()
        # Taken to be up to date, it is not upgraded: each read refuses any schema but today's.
        database.exists = True
        try:
            yield
        finally:
            database.exists = False  # Or closing would take the write lock, to tidy up.


@contextmanager
def glance(database: str | None) -> Iterator[Desk]:
    """A desk to read from. A database that is missing, older or newer is refused."""
    with Desk(database) as desk, desk.group(_Untouched).held():
        yield desk
