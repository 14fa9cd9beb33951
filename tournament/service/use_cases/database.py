"""Use cases: looking after the database."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tournament.domain.errors import BadInput, Conflict, StorageFault
from tournament.domain.tournament import NoPast, Tournament
from tournament.messages import Way, command, option
from tournament.projections import projector
from tournament.service.access.declarations import (
    DIRECTOR,
    reads,
    writes,
)
from tournament.service.integrity.verify import audited
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.outputs import replacing
from tournament.service.transaction.unit_of_work import UseCases, naming
from tournament.store import faults, registry, schema

_SHORTEST_HEAD = 12


@dataclass(frozen=True)
class LogView:
    tournament: str
    events: int
    head: str


@dataclass(frozen=True)
class DatabaseView:
    location: str
    exists: bool
    schema: str | None
    bytes: int | None
    players: int
    events: int
    tournaments: list[LogView]


class Maintenance(UseCases):
    @property
    def path(self) -> Path | None:
        """The database's file, if it is one."""
        return self._session.database.path

    @reads(DIRECTOR)
    def info(self) -> DatabaseView:
        """Where the database is, what it holds, and each log's head hash."""
        database = self._session.database
        with self._session.reading() as work:
            players = registry.count_players(work.transaction)
            logs = [_log_view(ledger) for ledger in work.every_ledger()]
        revision = database.revision()
        return DatabaseView(
            location=database.location,
            exists=revision is not None,
            schema=revision,
            bytes=database.path.stat().st_size if database.path and revision else None,
            players=players,
            events=sum(log.events for log in logs),
            tournaments=logs,
        )

    def upgrade(self) -> tuple[str | None, str]:
        """Create the database or bring it up to date. Gives the schema before and after."""
        before = self._session.database.revision()
        self._session.database.upgrade()
        return before, schema.HEAD

    @writes(DIRECTOR, repeatable=True)
    def rebuild(self) -> list[LogView]:
        """Refill the projections from the log, locking one tournament at a time."""
        self._require_database()
        rebuilt = []
        for log in self.info().tournaments:
            with self._session.changing(log.tournament) as ledger:
                projector.rebuild(ledger.transaction, ledger.id, ledger.log.every_match())
                rebuilt.append(_log_view(ledger))
        return rebuilt

    def verify(self, heads: Sequence[str] = ()) -> list[LogView]:
        """Check everything, and raise `StorageFault` at the first thing that is wrong.

        Each of `heads` is `SLUG:HASH`, a hash kept elsewhere that the log must still hold.
        """
        self._require_database()
        database = self._session.database
        with self._session.reading() as work:
            if damage := database.damage(work.transaction):
                raise StorageFault(
                    "damaged",
                    "The database is damaged ({damage}); restore a backup.",
                    damage=damage,
                )
            wanted = [(work.ledger(slug).id, digest) for slug, digest in map(_head, heads)]
            for ledger in work.every_ledger():
                with naming(ledger):
                    _verify(ledger, {digest for of, digest in wanted if of == ledger.id})
            if missing := schema.GUARDS - database.guards(work.transaction):
                raise StorageFault(
                    "unguarded",
                    "The log is sound, but the triggers that keep it append-only are gone "
                    "({missing}).",
                    Way(
                        "To move its tournaments to a new database, use {how}.",
                        command("exports.archive"),
                    ),
                    missing=sorted(missing),
                )
            return [_log_view(ledger) for ledger in work.every_ledger()]

    @reads(DIRECTOR, name="database.verify")
    def check(self, heads: Sequence[str] = ()) -> list[LogView]:
        """Check every hash, feedback, score and projection. The first fault found is a conflict."""
        try:
            return self.verify(heads)
        except StorageFault as fault:
            # A `StorageFault` is sent as a bare 503, and the caller needs to read the finding.
            raise (
                fault
                if fault.code in ("database-fault", "newer-log")
                else Conflict(fault.code, fault.message)
            ) from None

    def backup(self, file: str | Path, *, replace: bool = False) -> None:
        """A whole copy, safe to take during play. Only `replace` overwrites an earlier one."""
        self._require_database()
        with replacing(Path(file), self.path, over_a_database=replace) as draft:
            self._session.database.backup(draft)

    @reads(DIRECTOR, name="database.backup", private=True)
    def snapshot(self) -> bytes:
        """A backup of the whole database. It holds the codes in play."""
        with TemporaryDirectory() as folder:
            self.backup(copy := Path(folder, "backup.db"))
            return copy.read_bytes()

    def _require_database(self) -> None:
        if self._session.database.revision() is None:
            raise self._session.database.missing()


def _log_view(ledger: Ledger) -> LogView:
    return LogView(ledger.slug, ledger.head.seq, ledger.head.hash)


def _head(typed: str) -> tuple[str, str]:
    slug, _, digest = typed.strip().rpartition(":")
    if not slug or len(digest) < _SHORTEST_HEAD:
        raise BadInput(
            "bad-head",
            "{input} takes SLUG:HASH, with at least {least} characters of the hash.",
            input=option("heads"),
            least=_SHORTEST_HEAD,
        )
    return slug, digest.lower()


def _verify(ledger: Ledger, heads: set[str]) -> None:
    state = Tournament(NoPast())
    for stored in audited(ledger.log, state):
        if heads:
            heads = {head for head in heads if not stored.hash.startswith(head)}
    if not ledger.head.seq:
        raise faults.missing(1)
    if heads:
        raise StorageFault(
            "head-not-found",
            "No event of {slug} has the hash {head}: its log, which ends at event {seq}, has been "
            "cut short or rewritten since, or the hash is mistyped.",
            head=min(heads),
            seq=ledger.head.seq,
        )
    for number in projector.stale(ledger.transaction, ledger.id, state.every_match()):
        history = ledger.log.of_match(number)
        raise StorageFault(
            "stale-projection",
            "The projections of {match} differ from its log as of event {seq}.",
            Way(
                "If no event after {end} has been lost, {how} mends them.",
                command("database.rebuild"),
            ),
            match=number,
            seq=history[-1].seq if history else ledger.head.seq,
            end=ledger.head.seq,
        )
