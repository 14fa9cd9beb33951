"""The one place that wires the parts together."""

import getpass
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeVar

from tournament.domain.text import tidy
from tournament.messages import Label, Reader
from tournament.service.core.access.declarations import USE_CASES, Inputs, UseCase
from tournament.service.core.event_stream import Signature
from tournament.service.core.unit_of_work import (
    Serving,
    Session,
    UseCases,
    database_for,
    now,
)

if TYPE_CHECKING:
    from tournament.service.admin.address import Address
    from tournament.service.admin.backups import Backups
    from tournament.service.admin.database import Maintenance
    from tournament.service.admin.tokens import Tokens
    from tournament.service.archives.archives import Archives
    from tournament.service.core.access.permissions import Attempt
    from tournament.service.core.access.retries import IdempotencyKey
    from tournament.service.finals.finals import Finals
    from tournament.service.joining.joining import Joining
    from tournament.service.live.feed import Feed
    from tournament.service.live.lists import Lists
    from tournament.service.live.play import Play
    from tournament.service.live.watching import Watching
    from tournament.service.people.erasures import Erasures
    from tournament.service.people.players import Players
    from tournament.service.people.rosters.rosters import Rosters
    from tournament.service.play.cells import Cells
    from tournament.service.play.clocks import Clocks
    from tournament.service.play.history import History
    from tournament.service.play.matches import Matches
    from tournament.service.play.moves import Moves
    from tournament.service.play.reviews import Reviews
    from tournament.service.play.sheets.sheets import Sheets
    from tournament.service.results.clubs import Clubs
    from tournament.service.results.prizes import Prizes
    from tournament.service.results.reports import Reports
    from tournament.service.series.festivals import Festivals
    from tournament.service.series.seasons import Seasons
    from tournament.service.tournaments.presets import Presets
    from tournament.service.tournaments.rounds import Rounds
    from tournament.service.tournaments.tournaments import Tournaments

Via = Literal["desk", "phone", "import"]
Group = TypeVar("Group", bound=UseCases)

_ACTOR = Label("what was typed", "actor")


class _OnDemand(Generic[Group]):
    """A group of use cases, imported when it is first used so that a command starts fast."""

    def __init__(self, home: str) -> None:
        self._home = f"{__package__}.{home}"
        self._kind: type[Group] | None = None

    def load(self) -> type[Group]:
        self._kind = self._kind or resolve_name(self._home)
        return self._kind

    def __get__(self, desk: "Desk", _: object) -> Group:
        return desk.group(self.load())


class Desk:
    """Every use case, on one database. A desk may be shared between threads; a batch may not.

    `database` is a SQLite file or a `postgresql://` URL, by default a file in the user's data
    folder. `actor` signs the events, and is by default the login name.
    """

    players: "_OnDemand[Players]" = _OnDemand("people.players:Players")
    presets: "_OnDemand[Presets]" = _OnDemand("tournaments.presets:Presets")
    tournaments: "_OnDemand[Tournaments]" = _OnDemand("tournaments.tournaments:Tournaments")
    festivals: "_OnDemand[Festivals]" = _OnDemand("series.festivals:Festivals")
    seasons: "_OnDemand[Seasons]" = _OnDemand("series.seasons:Seasons")
    erasures: "_OnDemand[Erasures]" = _OnDemand("people.erasures:Erasures")
    finals: "_OnDemand[Finals]" = _OnDemand("finals.finals:Finals")
    clubs: "_OnDemand[Clubs]" = _OnDemand("results.clubs:Clubs")
    prizes: "_OnDemand[Prizes]" = _OnDemand("results.prizes:Prizes")
    rounds: "_OnDemand[Rounds]" = _OnDemand("tournaments.rounds:Rounds")
    matches: "_OnDemand[Matches]" = _OnDemand("play.matches:Matches")
    moves: "_OnDemand[Moves]" = _OnDemand("play.moves:Moves")
    cells: "_OnDemand[Cells]" = _OnDemand("play.cells:Cells")
    play: "_OnDemand[Play]" = _OnDemand("live.play:Play")
    clocks: "_OnDemand[Clocks]" = _OnDemand("play.clocks:Clocks")
    tokens: "_OnDemand[Tokens]" = _OnDemand("admin.tokens:Tokens")
    joining: "_OnDemand[Joining]" = _OnDemand("joining.joining:Joining")
    feed: "_OnDemand[Feed]" = _OnDemand("live.feed:Feed")
    watching: "_OnDemand[Watching]" = _OnDemand("live.watching:Watching")
    history: "_OnDemand[History]" = _OnDemand("play.history:History")
    reports: "_OnDemand[Reports]" = _OnDemand("results.reports:Reports")
    lists: "_OnDemand[Lists]" = _OnDemand("live.lists:Lists")
    rosters: "_OnDemand[Rosters]" = _OnDemand("people.rosters.rosters:Rosters")
    sheets: "_OnDemand[Sheets]" = _OnDemand("play.sheets.sheets:Sheets")
    archives: "_OnDemand[Archives]" = _OnDemand("archives.archives:Archives")
    database: "_OnDemand[Maintenance]" = _OnDemand("admin.database:Maintenance")
    backups: "_OnDemand[Backups]" = _OnDemand("admin.backups:Backups")
    address: "_OnDemand[Address]" = _OnDemand("admin.address:Address")
    reviews: "_OnDemand[Reviews]" = _OnDemand("play.reviews:Reviews")

    def __init__(self, database: str | Path | None = None, *, actor: str | None = None) -> None:
        signature = Signature(tidy(actor or _login_name(), _ACTOR), "desk", now)
        self._session = Session(database_for(database), signature)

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
        with replace(self._session, dry_run=dry_run).batched(create=True) as (session, _):
            # The register's lock comes before a tournament's, and the block may want it later.
            yield desk_on(session)

    def call(self, use_case: UseCase, inputs: Inputs) -> Any:
        """As whoever has opened the database, who needs no token."""
        return use_case.call(self._session, inputs)

    def attempt(
        self, attempt: "Attempt", key: "IdempotencyKey | None" = None, reader: Reader | None = None
    ) -> object:
        """Carry out a use case for a token's holder, if they may."""
        from tournament.service.core.access import attempts

        session = replace(self._session, reader=reader) if reader else self._session
        return attempts.carry_out(session, attempt, key)

    def authorise(self, attempt: "Attempt") -> None:
        """Refuse what `attempt` would refuse to this token, without taking a lock."""
        from tournament.service.core.access import attempts

        attempts.authorise(self._session, attempt)

    def as_it_is(self) -> AbstractContextManager[None]:
        """For reading without upgrading. A database that is missing, older or newer is refused."""
        return self._session.database.as_it_is()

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
    desk = Desk.__new__(Desk)
    desk._session = session
    return desk


def use_case_named(name: str) -> UseCase:
    """Such as `rounds.undo`, of a group that a desk has."""
    vars(Desk)[name.partition(".")[0]].load()
    return USE_CASES[name]


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return "director"
