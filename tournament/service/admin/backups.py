"""Use cases: the backups that the service takes by itself. PostgreSQL gets none."""

import errno
import filecmp
import hashlib
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from tournament.domain.errors import BadInput, Conflict, NotFound, Refusal
from tournament.domain.text import fold
from tournament.messages import Hint, Message, command
from tournament.service.admin.outputs import cause_of
from tournament.service.admin.scrubbing import Erased, mend
from tournament.service.core.access.declarations import DIRECTOR, reads, writes
from tournament.service.core.competition import competition
from tournament.service.core.unit_of_work import Session, UseCases
from tournament.store import files, hosting, listings, register, tokens
from tournament.store.backups import RESTORE, SECOND, Backup, BackupFolder, drives, second_shelf
from tournament.store.chain import timestamp
from tournament.store.log import Log
from tournament.store.transaction import Transaction

MINUTES_APART = 10
TIMED_KEPT = 6
PAIRINGS_KEPT = 20
COPY_SECONDS = 30
COPIES_KEPT = 20
_BY_HAND_REMEMBERED = 100

_FAULTS = {
    "full": Message("The last automatic backup failed, as the disk is full. Free some space."),
    "damaged": Message(
        "The last automatic backup failed, as the database may be damaged.",
        Hint("To find out, use {how}.", command("database.verify")),
    ),
    "unwritable": Message(
        "The last automatic backup failed, as its folder could not be written to."
    ),
}


@dataclass(frozen=True)
class BackupView:
    name: str
    taken: datetime
    before: str | None
    """The tournament or festival that was about to be paired. None for a timed one."""
    before_name: str | None
    bytes: int
    folder: str = ""
    before_restore: bool = False


@dataclass(frozen=True)
class SecondFolderView:
    folder: str | None
    """None until one is chosen."""
    present: bool
    copied: datetime | None
    """When the last copy was made."""


@dataclass(frozen=True)
class BackupsView:
    folder: str | None
    """None on PostgreSQL."""
    running: bool
    """Whether this service takes them."""
    fault: str | None
    """Why the last one failed."""
    backups: list[BackupView]
    """Newest first."""
    second: SecondFolderView | None = None
    drives: list[str] = field(default_factory=list)
    """Other disks, such as USB sticks, that are plugged in."""
    elsewhere: list[BackupView] = field(default_factory=list)
    """On those and in the second folder, of any database. Newest first."""


class BackupFile(NamedTuple):
    name: str
    content: bytes


class Backups(UseCases):
    @reads(DIRECTOR)
    def all(self) -> BackupsView:
        """The backups that the service has taken, and those on any USB stick."""
        session = self._session
        if not (database := session.database.path):
            return BackupsView(None, False, self.fault(), [])
        own, *others = _shelves(session, database)
        elsewhere = sorted((b for shelf in others for b in shelf.all()), reverse=True, key=_taken)
        return BackupsView(
            str(own.folder),
            _runs(session),
            self.fault(),
            list(_views(session, own.all())),
            self.second(),
            list(map(str, drives(database))),
            list(_views(session, elsewhere)),
        )

    @reads(DIRECTOR, private=True)
    def download(self, name: str) -> BackupFile:
        """One of those backups. It holds the codes in play."""
        database = self._session.database.path
        with _folder_faults(), suppress(FileNotFoundError):
            for shelf in _shelves(self._session, database) if database else ():
                for backup in (each for each in shelf.all() if each.path.name == name):
                    return BackupFile(name, backup.path.read_bytes())
        raise NotFound(
            "unknown-backup",
            "There is no such backup; the oldest make way for new ones.",
            Hint("See {how}.", command("backups.all")),
        )

    @writes(DIRECTOR, private=True, repeatable=True)
    def copy_to(self, folder: str | None = None) -> SecondFolderView:
        """Keep copies in this folder too, such as a USB stick's. With none, stop."""
        session, chosen = self._session, None
        if not session.database.path:
            raise BadInput("not-a-file", "Back PostgreSQL up with pg_dump.")
        if folder and folder.strip():
            parent, noted = files.resolved(folder.strip()), self.second().folder
            chosen = parent / f"{SECOND}{secrets.token_hex(3)}"
            if noted and (parent / Path(noted).name).is_dir():
                chosen = parent / Path(noted).name
            with _folder_faults():
                chosen.mkdir(0o700, exist_ok=True)
        with session.registering(create=True) as work:
            hosting.note(
                work.transaction, second_folder=str(chosen) if chosen else None, copied=None
            )
        with _folder_faults():
            self._copy()
        return self.second()

    def second(self) -> SecondFolderView:
        with self._session.reading() as work:
            noted, database = hosting.noted(work.transaction), self._session.database.path
        shelf = database and noted.second_folder and second_shelf(database, noted.second_folder)
        copied = datetime.fromisoformat(noted.copied) if noted.copied else None
        return SecondFolderView(noted.second_folder, bool(shelf), copied)

    def copy(self) -> None:
        """To the second folder, if anything has changed. A missing stick holds up nothing."""
        with suppress(OSError, sqlite3.Error, Refusal):
            self._copy()

    def _copy(self) -> None:
        session, database = self._session, self._session.database.path
        with session.reading() as work:
            noted = hosting.noted(work.transaction).second_folder
            state = _state_of(work.transaction) if noted else None
        if not (database and noted and (shelf := second_shelf(database, noted))) or is_empty(
            session
        ):
            return
        with shelf.locked():
            marker, now = shelf.folder / ".state", session.signature.now()
            if shelf.all() and marker.exists() and marker.read_text("utf-8") == state:
                return
            with shelf.drafting(database) as draft:
                shelf.keep(draft, now, None)
            for old in shelf.all()[COPIES_KEPT:]:
                shelf.remove(old.path)
            with session.reading() as work:
                erased = Erased(work.transaction, session.just_erased)
            for each in shelf.all()[1:]:  # The stick may have been away for an erasure.
                mend(each.path, erased, now)
            marker.write_text(state or "", "utf-8")
        with session.registering() as work:
            hosting.note(work.transaction, copied=timestamp(now))

    def remember(self, copy: str | Path) -> None:
        """A backup that was made by hand, so that an erasure can reach it."""
        with suppress(Refusal), self._session.registering() as work:
            noted = (hosting.noted(work.transaction).copies or "").splitlines()
            paths = dict.fromkeys([str(files.resolved(copy)), *noted])
            hosting.note(work.transaction, copies="\n".join([*paths][:_BY_HAND_REMEMBERED]))

    def fault(self) -> str | None:
        with self._session.reading() as work:
            fault = hosting.noted(work.transaction).backup_fault
        return self._session.reader.say(_FAULTS[fault]) if fault else None

    def take(self) -> None:
        """A timed one, if anything has changed. A failure is noted, and not raised.

        None follows close on another, or a few restarts would crowd out all the rest.
        """
        database = self._session.database.path
        if not (database and database.exists()) or is_empty(self._session):
            return
        shelf = BackupFolder.beside(database)
        files.clear_abandoned_drafts(database.parent)
        now, soon = self._session.signature.now(), timedelta(minutes=MINUTES_APART / 2)
        if not any(abs(now - each.taken) < soon for each in shelf.all() if not each.before):
            _take(self._session, shelf, None)
            _prune(shelf)


def backed_up(session: Session, slug: str, pair: Callable[[], Any]) -> Any:
    """Pair after taking a backup, or with a warning if none could be taken."""
    shelf = _shelf(session)
    if not (shelf and _runs(session)):
        return pair()
    taken, fault = _take(session, shelf, fold(slug))
    try:
        receipt = pair()
    except Refusal:  # Drop its backup, or refused tries would crowd out those that matter.
        if taken:
            with suppress(OSError), shelf.locked():
                shelf.remove(taken.path)
        raise
    _prune(shelf)
    if fault and hasattr(receipt, "warnings"):  # A retry's answer may be the stored one.
        return replace(receipt, warnings=[*receipt.warnings, session.reader.say(_FAULTS[fault])])
    return receipt


def is_empty(session: Session) -> bool:
    """A backup of that would only be mistaken for a real one."""
    with suppress(Refusal), session.reading() as work:
        return not (listings.every(work.transaction) or register.uids(work.transaction))
    return False


def _shelf(session: Session) -> BackupFolder | None:
    return BackupFolder.beside(session.database.path) if session.database.path else None


def _shelves(session: Session, database: Path) -> list[BackupFolder]:
    """The database's own comes first."""
    folders = drives(database)
    with suppress(Refusal), session.reading() as work:  # A damaged one must still list its backups.
        folders += (Path(f).parent for f in [hosting.noted(work.transaction).second_folder] if f)
    others = (shelf for folder in dict.fromkeys(folders) for shelf in BackupFolder.every_in(folder))
    return [BackupFolder.beside(database), *others]


def _taken(backup: Backup) -> datetime:
    return backup.taken


def _views(session: Session, backups: list[Backup]) -> Iterator[BackupView]:
    names = _names(session, {each.before for each in backups if each.before})
    for taken, why, path in backups:
        before = None if why == RESTORE else why
        with suppress(FileNotFoundError):  # Pruned just now.
            name, size = before and names.get(before, before), path.stat().st_size
            yield BackupView(path.name, taken, before, name, size, str(path.parent), why == RESTORE)


def _state_of(transaction: Transaction) -> str:
    """It changes with whatever a backup is for, and not with the note that one has been made."""
    heads = [Log(transaction, each.id, each.slug).head() for each in listings.every(transaction)]
    people = register.everyone(transaction), register.erasures(transaction)
    return hashlib.sha256(repr((heads, people, tokens.every(transaction))).encode()).hexdigest()


def _names(session: Session, slugs: set[str]) -> dict[str, str]:
    """A restored database may not know them all, and a damaged one must still list its backups."""
    names = {}
    for slug in slugs:
        with suppress(Refusal), session.reading() as work:
            names[slug] = competition(work, slug).title
    return names


def _runs(session: Session) -> bool:
    return bool(session.database.path and session.serving and session.serving.backs_up)


def _take(
    session: Session, shelf: BackupFolder, before: str | None
) -> tuple[Backup | None, str | None]:
    """The backup, or else any fault."""
    taken = fault = None
    try:
        assert session.database.path
        with shelf.locked(), shelf.drafting(session.database.path) as draft:
            now, latest = session.signature.now(), shelf.all()[:1]
            if before or not (latest and filecmp.cmp(draft, latest[0].path, shallow=False)):
                taken = shelf.keep(draft, now, before)
    except OSError as error:
        fault = "full" if error.errno == errno.ENOSPC else "unwritable"
    except sqlite3.Error as error:
        known = {"SQLITE_FULL": "full", "SQLITE_CORRUPT": "damaged", "SQLITE_NOTADB": "damaged"}
        fault = known.get(error.sqlite_errorname, "unwritable")
    with suppress(Refusal):
        with session.reading() as work:
            is_news = hosting.noted(work.transaction).backup_fault != fault
        if is_news:
            with session.registering() as work:
                hosting.note(work.transaction, backup_fault=fault)
    return taken, fault


def _prune(shelf: BackupFolder) -> None:
    with suppress(OSError), shelf.locked():
        backups = shelf.all()
        timed = [each for each in backups if not each.before]
        pairings = [each for each in backups if each.before not in (None, RESTORE)]
        for old in timed[TIMED_KEPT:] + pairings[PAIRINGS_KEPT:]:
            shelf.remove(old.path)


@contextmanager
def _folder_faults() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Conflict(
            "backups-unusable",
            "The folder of backups cannot be used ({cause}); put that right, and try again.",
            cause=cause_of(error),
        ) from None
