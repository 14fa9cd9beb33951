"""Units of work: one transaction each, holding one command or, in a batch, many."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple, get_args

from tournament.domain.errors import Conflict, NotFound, Refusal
from tournament.domain.suggestions import did_you_mean
from tournament.domain.text import MAX_REASON, fold, tidy
from tournament.messages import Hint, Label, Listed, Reader, command, hints, term
from tournament.projections.best_guesses import BestGuesses
from tournament.service.core.event_stream import EventStream, Signature, StateCache
from tournament.service.core.names import Aliases
from tournament.store import listings
from tournament.store.database import Database
from tournament.store.faults import NewerLog
from tournament.store.listings import Kind, Listing
from tournament.store.location import database_at
from tournament.store.register import Player
from tournament.store.tokens import Token
from tournament.store.transaction import Transaction

if TYPE_CHECKING:
    from tournament.service.core.series_stream import SeriesStream

_SERIES: tuple[Kind, ...] = ("festival", "season")


def now() -> datetime:
    """The one place that reads the clock."""
    return datetime.now(UTC)


def database_for(location: str | Path | None) -> Database:
    """One whose projections are filled if opening it upgrades it."""
    database = database_at(location)
    database.refill = _refill
    return database


def _refill(transaction: Transaction) -> None:
    from tournament.projections import outcomes

    outcomes.rebuild_all(transaction)


@contextmanager
def _scratch() -> Iterator[Database]:
    """For a dry run where there is no database yet, so that it creates none."""
    with TemporaryDirectory() as folder, closing(database_for(Path(folder, "dry.db"))) as scratch:
        scratch.upgrade()
        yield scratch


def tidy_reason(reason: str) -> str:
    return tidy(reason, Label("what was typed", "reason"), MAX_REASON)


def optional_reason(reason: str | None) -> str | None:
    return tidy_reason(reason) if reason and reason.strip() else None


class UnitOfWork:
    def __init__(self, transaction: Transaction, session: "Session", *, writes: bool) -> None:
        self.transaction = transaction
        self.writes = writes
        self.rehearsal: Callable[..., EventStream] | None = None
        """What it opens in place of each stream, if it is a rehearsal."""
        self.keeps_state = writes
        self._session = session
        self.reader = session.reader
        self.aliases = session.aliases
        self.streams: dict[str, EventStream] = {}

    def stream(self, slug: str) -> EventStream:
        """In a unit that writes, this takes the tournament's lock."""
        key = fold(slug)
        if key not in self.streams:
            number = self.listing(slug, "tournament", lock=self.writes).id
            session = self._session
            where = self.transaction, number, key, session.signature, session.reader
            cached = session.cached.take(number) if self.keeps_state else None
            self.streams[key] = (
                self.rehearsal(*where)
                if self.rehearsal
                else EventStream(*where, cached, locked=self.writes, aliases=self.aliases)
            )
        return self.streams[key]

    def lock_register(self) -> None:
        """Whoever will hold several tournaments' locks takes this one first."""
        if self.writes:
            self._session.database.lock_register(self.transaction)

    def series(self, slug: str, *kinds: Kind) -> "SeriesStream":
        from tournament.service.core.series_stream import SeriesStream

        return SeriesStream(self.transaction, self.listing(slug, *kinds or _SERIES))

    def any_stream(self, slug: str) -> "EventStream | SeriesStream":
        return self.stream(slug) if self.listing(slug).kind == "tournament" else self.series(slug)

    def listing(self, slug: str, *kinds: Kind, lock: bool = False) -> Listing:
        """Of one of these kinds, or of any."""
        kinds = kinds or get_args(Kind)
        found = listings.called(self.transaction, slug, lock=lock)
        if found is None:
            raise self._unknown(slug, kinds)
        if found.kind not in kinds:
            raise NotFound(
                f"unknown-{kinds[0]}",
                "{slug} is a {kind}, and that is for a {wanted}.",
                Hint("For its sections' short names, see {how}.", command("festivals.show"))
                if found.kind == "festival" and kinds == ("tournament",)
                else Hint("See {how}.", command(f"{found.kind}s.show")),
                slug=found.slug,
                kind=term("kind", found.kind),
                wanted=_either(kinds),
            )
        return found

    def every_stream(self) -> Iterator[EventStream]:
        return map(self.stream, listings.slugs(self.transaction))

    def every_series(self, *kinds: Kind) -> list["SeriesStream"]:
        slugs = (
            slug for kind in kinds or _SERIES for slug in listings.slugs(self.transaction, kind)
        )
        return list(map(self.series, slugs))

    @contextmanager
    def undoable(self, *, keep: bool) -> Iterator[None]:
        """What the block writes is taken back if it raises, or if not `keep`."""
        kept = False
        try:
            with self.transaction.savepoint(keep=keep):
                yield
            kept = keep
        finally:
            if not kept:  # Their state has taken in events that are no longer there.
                self.streams.clear()

    def _unknown(self, slug: str, kinds: Sequence[Kind]) -> NotFound:
        if not self._session.database.exists:
            return self._session.database.missing()
        return NotFound(
            f"unknown-{kinds[0]}",
            "There is no {kind} '{slug}'. {hint}",
            Hint("See {how}.", *(command(f"{kind}s.all") for kind in kinds)),
            slug=slug,
            kind=_either(kinds),
            hint=did_you_mean(
                slug, (s for k in kinds for s in listings.slugs(self.transaction, k))
            ),
        )


def _either(kinds: Sequence[Kind]) -> Listed:
    return Listed((term("kind", kind) for kind in kinds), "or")


class Serving(NamedTuple):
    listening: str
    """Such as http://0.0.0.0:8000."""
    backs_up: bool = False


@dataclass(frozen=True)
class Session:
    """What every use case works through: the database, who signs, who reads, and any open batch."""

    database: Database
    signature: Signature
    reader: Reader = field(default_factory=Reader)
    cached: StateCache = field(default_factory=StateCache)
    batch: UnitOfWork | None = None
    caller: Token | None = None
    """Whose request it is, if it comes from afar."""
    aliases: Aliases | None = None
    """Given only for what is to be published."""
    serving: Serving | None = None
    dry_run: bool = False
    """What it writes is taken back, and its receipts say so."""
    best_guesses: BestGuesses = field(default_factory=BestGuesses)
    just_erased: list[tuple[Player, bool]] = field(default_factory=list)
    """As they were, and whether their club is kept, until the copies have been mended."""

    @contextmanager
    def reading(self) -> Iterator[UnitOfWork]:
        if self.batch:
            yield self.batch
            return
        with self.database.reading() as transaction:
            yield UnitOfWork(transaction, self, writes=False)

    @contextmanager
    def writing(self, *, create: bool = False) -> Iterator[UnitOfWork]:
        if self.batch:
            yield self.batch
            return
        if create and self.dry_run and self.database.revision() is None:
            with (
                _scratch() as scratch,
                replace(self, database=scratch, cached=StateCache()).writing() as trial,
            ):
                yield trial
            return
        work, keep, committed = None, not self.dry_run, False
        try:
            with self.database.writing(create=create, keep=keep) as transaction:
                work = UnitOfWork(transaction, self, writes=True)
                yield work
            committed = keep
        finally:
            for stream in work.streams.values() if work else ():
                if committed or not stream.changed:
                    self.cached.keep(stream)

    @contextmanager
    def viewing(self, slug: str) -> Iterator[EventStream]:
        with self.reading() as work, naming(work.stream(slug)) as stream:
            yield stream

    @contextmanager
    def registering(self, *, create: bool = False) -> Iterator[UnitOfWork]:
        """For whatever changes the register, or copies from it. It comes before any stream."""
        with self.writing(create=create) as work:
            work.lock_register()
            yield work
            for stream in work.streams.values():
                stream.names.forget()

    @contextmanager
    def changing(self, slug: str, *, even_if_cancelled: bool = False) -> Iterator[EventStream]:
        with self.writing() as work, naming(work.stream(slug)) as stream:
            if stream.cancelled and not even_if_cancelled:
                raise Conflict("tournament-cancelled", "{slug} is cancelled.", hints.REOPEN)
            stream.signature, stream.dry_run = self.signature, self.dry_run
            yield stream

    @contextmanager
    def trying(self) -> Iterator["Session"]:
        """The session of a dry run."""
        with self.batch.undoable(keep=False) if self.batch else nullcontext():
            yield replace(self, dry_run=True, just_erased=[])

    @contextmanager
    def together(self, *, create: bool = False) -> Iterator["Session"]:
        """A session whose changes are stored together, or not at all if the block raises.

        In a dry run, each of them is made and told as a real one, and all are then taken back.
        """
        with (
            self.batch.undoable(keep=True) if self.batch else nullcontext(),
            self.writing(create=create) as work,
        ):
            yield replace(self, batch=work, dry_run=False)

    @contextmanager
    def batched(self, *, create: bool = False) -> Iterator[tuple["Session", UnitOfWork]]:
        """As `together`, with the register's lock, and so free to change several tournaments."""
        with self.together(create=create) as session, session.registering() as work:
            yield session, work

    def importing(self) -> "Session":
        return replace(self, signature=self.signature._replace(via="import"))

    def within(self, batch: UnitOfWork) -> "Session":
        return replace(self, batch=batch)


@contextmanager
def naming(stream: EventStream) -> Iterator[EventStream]:
    """Gives a refusal raised in the block the names that the domain knows only as numbers."""
    try:
        yield stream
    except NewerLog as fault:
        raise stream.log.explained(fault) from None
    except Refusal as refusal:
        stream.names.put_into(refusal)
        raise


class UseCases:
    def __init__(self, session: Session) -> None:
        self._session = session
