"""Use cases: looking after the database."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from tournament.domain.errors import BadInput, Conflict, NotFound, Refusal, StorageFault
from tournament.messages import Hint, Message, command, in_english, option
from tournament.projections import best_guesses, ladder, outcomes, projector
from tournament.service.admin import restoring
from tournament.service.admin.backups import Backups
from tournament.service.admin.outputs import cause_of, is_part_of, replacing, unwritable
from tournament.service.admin.restoring import RestoreView
from tournament.service.admin.scrubbing import scrub
from tournament.service.core.access.declarations import (
    DIRECTOR,
    reads,
    writes,
)
from tournament.service.core.unit_of_work import Session, UseCases, database_for
from tournament.service.integrity.stored import as_created, require_listed_rightly, require_sound
from tournament.store import files, listings, practice, schema
from tournament.store.listings import Kind
from tournament.store.log import Log
from tournament.store.transaction import Transaction

_SHORTEST_HEAD = 12


@dataclass(frozen=True)
class LogView:
    tournament: str
    events: int
    head: str
    kind: Kind = "tournament"


@dataclass(frozen=True)
class DatabaseView:
    location: str
    exists: bool
    schema: str | None
    bytes: int | None
    players: int
    events: int
    """In the tournaments."""
    tournaments: list[LogView]
    series: list[LogView] = field(default_factory=list)
    """The festivals and seasons."""


class Finding(StorageFault, Conflict):
    """What `verify` has found. Unlike other faults, it is told in full to a caller from afar."""


@contextmanager
def _as_findings() -> Iterator[None]:
    try:
        yield
    except StorageFault as fault:
        if fault.code in ("database-fault", "newer-log"):
            raise
        raise Finding(fault.code, fault.message) from None


class Maintenance(UseCases):
    @property
    def path(self) -> Path | None:
        """The database's file, if it is one."""
        return self._session.database.path

    @property
    def location(self) -> str:
        """Fit to show: it holds no password."""
        return self._session.database.location

    @reads(DIRECTOR)
    def info(self) -> DatabaseView:
        """Where the database is, what it holds, and each log's head hash."""
        database = self._session.database
        with self._session.reading() as work:
            players = len(practice.people(work.transaction))
            logs, series = _log_views(work.transaction)
        revision = database.revision()
        return DatabaseView(
            location=database.location,
            exists=revision is not None,
            schema=revision,
            bytes=database.path.stat().st_size if database.path and revision else None,
            players=players,
            events=sum(log.events for log in logs),
            tournaments=logs,
            series=series,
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
        with self._session.registering() as work:
            for listing in listings.every(work.transaction):
                with suppress(StorageFault):  # A damaged log is refused in its turn, below.
                    if (right := as_created(work.transaction, listing)) != listing:
                        listings.relist(work.transaction, right)
        rebuilt = []
        for log in self.info().tournaments:
            with self._session.changing(log.tournament, even_if_cancelled=True) as stream:
                projector.rebuild(
                    stream.transaction, stream.id, stream.state.rules, stream.log.every_match()
                )
                outcomes.rebuild(stream.transaction, stream.id, stream.log, stream.state)
                rebuilt.append(LogView(stream.slug, stream.head.seq, stream.head.hash))
        with self._session.registering() as work:
            ladder.rebuild(work.transaction)
            best_guesses.clear(work.transaction)
        for log in self.info().series:
            with self._session.registering() as work:
                work.series(log.tournament).project()
        return rebuilt

    @reads(DIRECTOR)
    def verify(self, heads: Sequence[str] = (), *, series_too: bool = False) -> list[LogView]:
        """Check everything, and raise `StorageFault` at the first thing that is wrong.

        Each of `heads` is `SLUG:HASH`, a hash kept elsewhere that the log must still hold.
        Festivals and seasons are always checked, and listed in the answer with `series_too`.
        """
        self._require_database()
        database = self._session.database
        with _as_findings(), self._session.reading() as work:
            if damage := database.damage(work.transaction):
                raise StorageFault(
                    "damaged",
                    "The database is damaged ({damage}); restore a backup.",
                    damage=damage,
                )
            wanted = [(work.listing(slug), digest) for slug, digest in map(_head, heads)]
            listed = listings.every(work.transaction)
            # First, since a series finds its tournaments by what they are listed as.
            for listing in listed:
                require_listed_rightly(work.transaction, listing)
            for listing in listed:
                require_sound(work, listing, {digest for of, digest in wanted if of == listing})
            if ladder.is_stale(work.transaction):
                raise StorageFault(
                    "stale-projection",
                    "The stored ladder differs from what the results give.",
                    Hint("{how} mends it.", command("database.rebuild")),
                )
            if missing := schema.GUARDS - database.guards(work.transaction):
                raise StorageFault(
                    "unguarded",
                    "The log is sound, but the triggers that keep it append-only are gone "
                    "({missing}).",
                    Hint(
                        "To move its tournaments to a new database, use {how}.",
                        command("exports.archive"),
                    ),
                    missing=sorted(missing),
                )
            logs, series = _log_views(work.transaction)
            return logs + series if series_too else logs

    def backup(self, file: str | Path, *, replace: bool = False) -> None:
        """A verified copy, safe to take during play. Only `replace` overwrites an earlier one.

        A copy that fails may be all that is left, so it is kept, but never in `file`'s place.
        """
        self._require_something_to_copy()
        database = self._session.database
        with replacing(Path(file), self.path, over_a_database=replace) as draft:
            database.backup(draft)
            if finding := self._finding_in(draft, database.location):
                kept = files.unused_name(files.beside(files.resolved(file), ".unverified"))
                Backups(self._session).remember(kept)
                files.install(draft, kept)
                raise StorageFault(
                    "unverified-backup",
                    "The copy failed its check, so it is kept as {kept}, and {file} is left as it "
                    "was. {finding}",
                    kept=str(kept),
                    file=str(file),
                    finding=finding,
                )
            # Before it is in place, or a kill could leave a copy that no erasure knows of.
            Backups(self._session).remember(file)

    @reads(DIRECTOR, name="database.backup", private=True)
    def snapshot(self, *, unverified: bool = False) -> bytes:
        """A verified backup of the whole database. It holds the codes in play."""
        self._require_something_to_copy()
        database = self._session.database
        with self._scratch() as copy:
            database.backup(copy)
            if not unverified and (finding := self._finding_in(copy, database.location)):
                raise Conflict(
                    "unverified-backup",
                    "The copy failed its check. {finding}",
                    Hint("To have it as it is, use {how}.", option("unverified")),
                    finding=finding,
                )
            return copy.read_bytes()

    def restore(self, file: str | Path) -> Path | None:
        """Put a verified copy of a backup in the database's place, while nothing else uses it.

        Whoever has been erased since stays erased, and a token that has been revoked stays so.
        Gives the file in which the replaced database is kept, or None if there was none.
        """
        backup = files.resolved(file)

        def prepare(copy: Path) -> None:
            self._require_sound(copy, str(file))
            restoring.carry_over(self._session, copy)

        if self._session.batch:
            raise RuntimeError("A database cannot be restored inside a batch.")
        if self.path:
            _require_a_backup(backup, self.path)
        kept = self._session.database.restore(backup, prepare)
        self._session.cached.clear()
        return kept

    def try_restoring(self, file: str | Path) -> RestoreView:
        """What a backup holds, and what `restore` would lose."""
        if self.path:
            _require_a_backup(files.resolved(file), self.path)
        with self._scratch() as copy:
            files.copy_untouched(files.resolved(file), copy)
            self._require_sound(copy, str(file))
            return restoring.compared(self._session, copy)

    @writes(DIRECTOR, name="database.restore", private=True, repeatable=True)
    def go_back(
        self, backup: bytes, *, name: str | None = None, dry_run: bool = False
    ) -> RestoreView:
        """Restore a backup under the running service: the file sent, or the one with this `name`.

        The database as it was becomes a backup, and the caller stays signed in.
        """
        session = self._session
        with self._scratch() as copy:
            copy.write_bytes(Backups(session).download(name).content if name else backup)
            self._require_sound(copy, name or Message("That file"))
            view = restoring.compared(session, copy)
            if not dry_run:
                restoring.take_over(session, copy, name)
        return view if dry_run else replace(view, dry_run=False)

    def _require_sound(self, copy: Path, known_as: str | Message) -> None:
        if finding := self._finding_in(copy, in_english(known_as)):
            finding.followers = []  # Its ways out would act on the database, not on the backup.
            raise Conflict(
                "unverified-backup",
                "{file} failed its check, so nothing was restored; try another backup. {finding}",
                file=known_as,
                finding=finding,
            )

    @contextmanager
    def _scratch(self) -> Iterator[Path]:
        """Beside the database, where an erasure finds whatever a killed program has left."""
        if not self.path:
            raise BadInput("not-a-file", "Back PostgreSQL up with pg_dump.")
        try:
            files.make_folder(self.path.parent)
            with files.drafting(self.path) as draft:
                yield draft
        except OSError as error:
            raise unwritable(self.path.parent, cause_of(error)) from None

    @writes(DIRECTOR, repeatable=True)
    def scrub(self) -> None:
        """Clear away what an erasure had to leave behind because another program was reading."""
        self._require_database()
        if self._session.batch:
            raise RuntimeError("A database cannot be scrubbed inside a batch.")
        self._session.database.upgrade()
        scrub(self._session)

    def _finding_in(self, copy: Path, known_as: str) -> Message | None:
        """What `verify` has against a copy, which is left as it is."""
        with files.drafting(copy) as draft, closing(database_for(draft)) as database:
            shutil.copyfile(copy, draft)  # Opening an older one upgrades it.
            database.location = known_as
            try:
                Maintenance(Session(database, self._session.signature)).verify()
            except NotFound:
                return Message("It is empty.")
            except Refusal as fault:
                return fault.message
        return None

    def _require_something_to_copy(self) -> None:
        """A file that is too damaged to open may still be copied."""
        try:
            self._require_database()
        except StorageFault as fault:
            if fault.code != "database-fault" or not (self.path and os.access(self.path, os.R_OK)):
                raise

    def _require_database(self) -> None:
        if self._session.database.revision() is None:
            raise self._session.database.missing()


def _require_a_backup(backup: Path, database: Path) -> None:
    if not (os.access(backup, os.R_OK) and backup.is_file()):
        raise BadInput("unreadable", "There is no file that can be read at {path}.", path=backup)
    if is_part_of(database, backup):
        raise BadInput("bad-backup", "{path} is the database itself; name a backup.", path=backup)


def _log_views(transaction: Transaction) -> tuple[list[LogView], list[LogView]]:
    """The tournaments' and the series'. No event is decoded, so a damaged log is listed too."""
    tournaments: list[LogView] = []
    series: list[LogView] = []
    for number, slug, kind, _ in listings.every(transaction):
        head = Log(transaction, number, slug).head()
        view = LogView(slug, head.seq, head.hash, kind)
        (tournaments if kind == "tournament" else series).append(view)
    return tournaments, series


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
