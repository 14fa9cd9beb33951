"""The one place that wires the parts together."""

import getpass
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self, TypeVar

from tournament.domain.text import tidy
from tournament.messages import Label, Reader
from tournament.service.admin.address import Address
from tournament.service.admin.backups import Backups
from tournament.service.admin.database import Maintenance
from tournament.service.admin.tokens import Tokens
from tournament.service.archives.archives import Archives
from tournament.service.core.access import attempts
from tournament.service.core.access.permissions import Attempt
from tournament.service.core.access.retries import IdempotencyKey
from tournament.service.core.event_stream import Signature
from tournament.service.core.unit_of_work import (
    Serving,
    Session,
    UseCases,
    database_for,
    now,
)
from tournament.service.live.feed import Feed
from tournament.service.live.lists import Lists
from tournament.service.live.play import Play
from tournament.service.people.erasures import Erasures
from tournament.service.people.players import Players
from tournament.service.people.rosters.rosters import Rosters
from tournament.service.play.cells import Cells
from tournament.service.play.clocks import Clocks
from tournament.service.play.history import History
from tournament.service.play.matches import Matches
from tournament.service.play.moves import Moves
from tournament.service.play.sheets.sheets import Sheets
from tournament.service.results.clubs import Clubs
from tournament.service.results.prizes import Prizes
from tournament.service.results.reports import Reports
from tournament.service.series.festivals import Festivals
from tournament.service.series.seasons import Seasons
from tournament.service.tournaments.presets import Presets
from tournament.service.tournaments.rounds import Rounds
from tournament.service.tournaments.tournaments import Tournaments

if TYPE_CHECKING:
    from tournament.service.play.reviews import Reviews

Via = Literal["desk", "phone", "import"]
Group = TypeVar("Group", bound=UseCases)

_ACTOR = Label("what was typed", "actor")


class Desk:
    """Every use case, on one database. A desk may be shared between threads; a batch may not.

    `database` is a SQLite file or a `postgresql://` URL, by default a file in the user's data
    folder. `actor` signs the events, and is by default the login name.
    """

    def __init__(self, database: str | Path | None = None, *, actor: str | None = None) -> None:
        signature = Signature(tidy(actor or _login_name(), _ACTOR), "desk", now)
        self._bind(Session(database_for(database), signature))

    def _bind(self, session: Session) -> Self:
        self._session = session
        self.players = Players(session)
        self.presets = Presets(session)
        self.tournaments = Tournaments(session)
        self.festivals = Festivals(session)
        self.seasons = Seasons(session)
        self.erasures = Erasures(session)
        self.clubs = Clubs(session)
        self.prizes = Prizes(session)
        self.rounds = Rounds(session)
        self.matches = Matches(session)
        self.moves = Moves(session)
        self.cells = Cells(session)
        self.play = Play(session)
        self.clocks = Clocks(session)
        self.tokens = Tokens(session)
        self.feed = Feed(session)
        self.history = History(session)
        self.reports = Reports(session)
        self.lists = Lists(session)
        self.rosters = Rosters(session)
        self.sheets = Sheets(session)
        self.archives = Archives(session)
        self.database = Maintenance(session)
        self.backups = Backups(session)
        self.address = Address(session)
        return self

    @cached_property
    def reviews(self) -> "Reviews":
        # Imported late because it brings numpy, which a move can do without.
        from tournament.service.play.reviews import Reviews

        return Reviews(self._session)

    def signed(self, actor: str | None = None, via: Via | None = None) -> "Desk":
        """The same desk, with another actor or another way in on its events."""
        old = self._session.signature
        signature = Signature(tidy(actor, _ACTOR) if actor else old.actor, via or old.via, old.now)
        return desk_on(replace(self._session, signature=signature))

    def speaking_to(self, reader: Reader) -> "Desk":
        """The same desk, with the sentences in its views worded for this reader."""
        return desk_on(replace(self._session, reader=reader))

    def serving(self, listening: str, *, backs_up: bool = False) -> "Desk":
        """The same desk, for a service that listens there, and may back up before each pairing."""
        return desk_on(replace(self._session, serving=Serving(listening, backs_up)))

    def group(self, kind: type[Group]) -> Group:
        """Any group of use cases on this desk, such as one from a layer above the service."""
        return kind(self._session)

    @property
    def is_batch(self) -> bool:
        return self._session.batch is not None

    @contextmanager
    def batch(self, *, dry_run: bool = False) -> Iterator["Desk"]:
        """A desk whose changes are stored together, or not at all if the block raises.

        A refused command writes nothing, so the block may catch the refusal and go on.
        """
        if self.is_batch:
            raise RuntimeError("A batch cannot be opened inside another.")
        with self._session.together(dry_run=dry_run) as session, session.registering():
            # The register's lock comes before a tournament's, and the block may want it later.
            yield desk_on(session)

    def attempt(
        self, attempt: Attempt, key: IdempotencyKey | None = None, reader: Reader | None = None
    ) -> object:
        """Carry out a use case for a token's holder, if they may."""
        session = replace(self._session, reader=reader) if reader else self._session
        return attempts.carry_out(session, attempt, key)

    def authorise(self, attempt: Attempt) -> None:
        """Refuse what `attempt` would refuse to this token, without taking a lock."""
        attempts.authorise(self._session, attempt)

    def ping(self) -> None:
        """Raise `StorageFault` unless the database can be read."""
        with self._session.reading():
            pass

    def close(self) -> None:
        self._session.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def desk_on(session: Session) -> Desk:
    return Desk.__new__(Desk)._bind(session)


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return "director"
