"""Use cases: the backups that the service takes by itself. PostgreSQL gets none."""

import errno
import filecmp
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from tournament.domain.errors import Conflict, NotFound, Refusal
from tournament.domain.text import fold
from tournament.messages import Message, Way, command
from tournament.service.access.declarations import DIRECTOR, reads
from tournament.service.support.people import erase_person
from tournament.service.transaction.gathering import gathering
from tournament.service.transaction.outputs import cause_of
from tournament.service.transaction.unit_of_work import Session, UseCases, database_for
from tournament.store import entry_details, files, hosting, register
from tournament.store.backups import Backup, Shelf

MINUTES_APART = 10
TIMED_KEPT = 6
PAIRINGS_KEPT = 20

_FAULTS = {
    "full": Message("The last automatic backup failed, as the disk is full. Free some space."),
    "damaged": Message(
        "The last automatic backup failed, as the database may be damaged.",
        Way("To find out, use {how}.", command("database.verify")),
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


class BackupFile(NamedTuple):
    name: str
    content: bytes


class Backups(UseCases):
    @reads(DIRECTOR)
    def all(self) -> BackupsView:
        """The backups that `open` has taken, at intervals and before each pairing."""
        shelf, views = _shelf(self._session), []
        backups = shelf.all() if shelf else []
        names = _names(self._session, {each.before for each in backups if each.before})
        for taken, before, path in backups:
            with suppress(FileNotFoundError):  # Pruned just now.
                name = before and names.get(before, before)
                views.append(BackupView(path.name, taken, before, name, path.stat().st_size))
        folder = str(shelf.folder) if shelf else None
        return BackupsView(folder, _runs(self._session), self.fault(), views)

    @reads(DIRECTOR, private=True)
    def download(self, name: str) -> BackupFile:
        """One of those backups. It holds the codes in play."""
        shelf = _shelf(self._session)
        with _folder_faults(), suppress(FileNotFoundError):
            for backup in shelf.all() if shelf else ():
                if shelf and backup.path.name == name:
                    with shelf.locked():
                        return BackupFile(name, backup.path.read_bytes())
        raise NotFound(
            "unknown-backup",
            "There is no such backup; the oldest make way for new ones.",
            Way("See {how}.", command("backups.all")),
        )

    def fault(self) -> str | None:
        with self._session.reading() as work:
            fault = hosting.noted(work.transaction).backup_fault
        return self._session.reader.say(_FAULTS[fault]) if fault else None

    def take(self) -> None:
        """A timed one, if anything has changed. A failure is noted, and not raised.

        None follows close on another, or a few restarts would crowd out all the rest.
        """
        if not (shelf := _shelf(self._session)):
            return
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


def scrub(session: Session) -> None:
    """Clear whoever has been erased out of the backups, and out of the database's spare room."""
    shelf = _shelf(session)
    # A backup makes the folder before it reads, so one that is yet to make it will be clean.
    if not (shelf and shelf.folder.is_dir()):
        return session.database.scrub()
    with _folder_faults(), shelf.locked():
        try:
            for backup in shelf.all():
                _catch_up_on_erasures(session, shelf, backup)
        finally:
            session.database.scrub()
    return None


def _shelf(session: Session) -> Shelf | None:
    return Shelf(session.database.path) if session.database.path else None


def _names(session: Session, slugs: set[str]) -> dict[str, str]:
    """A restored database may not know them all, and a damaged one must still list its backups."""
    names = {}
    for slug in slugs:
        with suppress(Refusal), session.reading() as work:
            names[slug] = gathering(work, slug).title
    return names


def _runs(session: Session) -> bool:
    return bool(session.database.path and session.serving and session.serving.backs_up)


def _take(session: Session, shelf: Shelf, before: str | None) -> tuple[Backup | None, str | None]:
    """The backup, or else any fault."""
    taken = fault = None
    try:
        with shelf.locked(), shelf.drafting() as draft:
            now, latest = session.signature.now(), shelf.all()[:1]
            shelf.copy_into(draft)
            if before or not (latest and filecmp.cmp(draft, latest[0].path, shallow=False)):
                files.install(draft, path := shelf.place_for(now, before))
                taken = Backup(now, before, path)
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


def _prune(shelf: Shelf) -> None:
    with suppress(OSError), shelf.locked():
        backups = shelf.all()
        timed = [each for each in backups if not each.before]
        pairings = [each for each in backups if each.before]
        for old in timed[TIMED_KEPT:] + pairings[PAIRINGS_KEPT:]:
            shelf.remove(old.path)


def _catch_up_on_erasures(session: Session, shelf: Shelf, backup: Backup) -> None:
    """A backup that cannot be mended, or cannot be shown to need no mending, is deleted."""
    with session.reading() as work:
        if not register.has_erased(work.transaction):
            return
        present = register.uids(work.transaction)
    try:
        with shelf.drafting() as draft:
            shutil.copyfile(backup.path, draft)
            with closing(database_for(draft)) as copy:
                with copy.writing() as old, session.reading() as work:
                    gone = register.uids(old) - present
                    erased = register.erased_among(work.transaction, gone)
                    rows = {p: erased[uid] for uid, p in register.with_uids(old, erased).items()}
                    for player, row in rows.items():
                        keep_club = entry_details.any_kept(work.transaction, row)
                        erase_person(old, player, session.signature.now(), keep_club=keep_club)
                if erased:
                    copy.scrub()
            # Someone whom the database never knew, as after a restore, may be the same person.
            if gone != erased.keys():
                shelf.remove(backup.path)
            elif erased:
                files.install(draft, backup.path)
    except (Refusal, OSError):
        shelf.remove(backup.path)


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
