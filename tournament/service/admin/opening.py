"""Starting the service on this computer: noting where it listens, and signing the director in."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple
from urllib.parse import urlsplit

from tournament.service.admin.address import on_host, valid_url
from tournament.service.admin.tokens import Tokens
from tournament.service.core.unit_of_work import UnitOfWork, UseCases
from tournament.store import files, hosting, location, tokens
from tournament.store.chain import timestamp


class Endpoint(NamedTuple):
    listening: str
    """Such as http://0.0.0.0:8000."""
    console: str
    """Where this computer's browser finds it."""


class Opened(NamedTuple):
    console: str
    token: str
    """The director's. That of the start before no longer works."""
    already: bool
    """Another start on this computer is serving the database, at `console`."""


class Opening(UseCases):
    def note_start(self, listening: str, url: str | None = None) -> None:
        """`url` is the hall's address until the next start, or until the director chooses."""
        url = valid_url(url) if url else None
        with self._session.registering(create=True) as work:
            noted = hosting.noted(work.transaction)
            chosen, host = noted.chosen, urlsplit(noted.chosen or "").hostname
            if host and noted.listening and chosen == on_host(noted.listening, host):
                # The director chose a network, so the address follows the port.
                chosen = on_host(listening, host)
            hosting.note(work.transaction, listening=listening, given=url, chosen=chosen)
            hosting.note(work.transaction, reached=None, reached_at=None, backup_fault=None)

    @contextmanager
    def opened(
        self, find_place: Callable[[str | None], Endpoint], url: str | None = None
    ) -> Iterator[Opened]:
        """While the block lasts, any other start on this computer finds that it is open `already`.

        `find_place` is given where the last start was, and is called only if this one is to serve.
        """
        with ExitStack() as running:
            # Two starts at once take turns here, so the second reads what the first has noted.
            with self._session.registering(create=True) as work:
                console = hosting.noted(work.transaction).console
                already = not self._claim(running)
                if not (already and console):
                    listening, console = find_place(console)
                    Opening(self._session.within(work)).note_start(listening, url)
                    hosting.note(work.transaction, console=console)
                token = self._sign_in(work, console)
            yield Opened(console, token, already)

    def _sign_in(self, work: UnitOfWork, console: str) -> str:
        if last := hosting.noted(work.transaction).director:
            tokens.revoke(work.transaction, [last], timestamp(self._session.signature.now()))
        new = Tokens(self._session.within(work)).create("director", url=console)
        hosting.note(work.transaction, director=new.id)
        return new.token

    def _claim(self, running: ExitStack) -> bool:
        """By a lock, which the system frees however its holder ends."""
        from filelock import FileLock, Timeout

        database = self._session.database
        digest = hashlib.sha256(database.location.encode()).hexdigest()[:16]
        lock = files.beside(database.path or location.data_folder() / digest, ".open")
        try:
            running.enter_context(FileLock(lock, blocking=False))
        except Timeout:
            return False
        return True
