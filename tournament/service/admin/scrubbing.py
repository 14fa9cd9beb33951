"""Carrying erasures into every copy of the database that the program has made. None is deleted."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from tournament.domain.errors import Conflict, Refusal
from tournament.domain.people import may_be_one
from tournament.service.core.people import erase_person
from tournament.service.core.unit_of_work import Session, database_for
from tournament.store import copies, entry_details, files, hosting, listings, register, schema
from tournament.store.backups import BackupFolder, second_shelf
from tournament.store.register import Player
from tournament.store.transaction import Transaction

_FIRST_WITH_IDS = "0003"


class Erased:
    """Whom a database has erased. `lately` are those whose names are still to hand."""

    def __init__(
        self, transaction: Transaction, lately: Sequence[tuple[Player, bool]] = ()
    ) -> None:
        self.digests = register.erasures(transaction)
        self._clubless = entry_details.none_kept(transaction, set(self.digests.values()))
        self._present = register.uids(transaction)
        self._logs = {each.uuid for each in listings.every(transaction)}
        # An erasure that was rolled back has left no digest.
        self.lately = [
            (p, keep) for p, keep in lately if register.digest_of(p.uid or "") in self.digests
        ]

    def may_be_in(self, copy: Path) -> bool:
        """A quick look, which opens nothing for writing."""
        names = {register.key_of(player.name or "") for player, _ in self.lately}
        with suppress(sqlite3.Error):
            return bool(files.journals(copy)) or any(
                key in names or (register.digest_of(uid) in self.digests if uid else key)
                for uid, key in copies.people_in(copy)
            )
        return True

    def apply_to(self, copy: Transaction, revision: str | None, now: datetime) -> bool:
        """Whether it had any of them. `revision` is its schema before it was upgraded."""
        found = {player.id: (player, keep) for player, keep in self._found_in(copy, revision)}
        for player, keep_club in found.values():
            erase_person(copy, player, now, keep_club=keep_club)
        return bool(found)

    def _found_in(self, copy: Transaction, revision: str | None) -> Iterator[tuple[Player, bool]]:
        rows = {uid: self.digests.get(register.digest_of(uid)) for uid in register.uids(copy)}
        for uid, player in register.with_uids(copy, (u for u in rows if rows[u])).items():
            yield player, rows[uid] not in self._clubless
        # Before there were ids, a player was known by their row, within one database's history.
        logs = {each.uuid for each in listings.every(copy)}
        if revision and revision < _FIRST_WITH_IDS and logs and logs <= self._logs:
            erased = set(self.digests.values())
            theirs = (player for player in register.everyone(copy) if player.id in erased)
            yield from ((player, player.id not in self._clubless) for player in theirs)
        # After a restore, a child may have been registered again under another id.
        for gone, keep_club in self.lately:
            for namesakes in register.called(copy, filter(None, [gone.name])).values():
                for player in namesakes:
                    is_unknown = player.uid not in self._present
                    if player.uid == gone.uid or (is_unknown and may_be_one(player, gone)):
                        yield player, keep_club


def scrub(session: Session) -> None:
    """Clear whoever has been erased out of the copies, and out of the database's spare room."""
    lately = [session.just_erased.pop() for _ in range(len(session.just_erased))]
    try:
        out_of_reach = _mend_every_copy(session, lately) if session.database.path else []
    finally:
        session.database.scrub()
    if out_of_reach:
        session.just_erased.extend(lately)
        raise Conflict(
            "backups-unusable",
            "Erased names may linger in {paths}, which cannot be changed just now; try again when "
            "that is plugged in, writable and not in use.",
            paths=list(map(str, out_of_reach)),
        )


def mend(copy: Path, erased: Erased, now: datetime) -> None:
    """One from an earlier release keeps its schema. One that is damaged has the names blanked."""
    if not (erased.digests and erased.may_be_in(copy)):
        return
    if files.in_use(copy):
        raise BlockingIOError
    with files.drafting(copy) as draft:
        files.copy_closed(copy, draft)
        try:
            with closing(database_for(draft)) as database:
                revision = database.revision()
                with database.writing() as transaction:
                    if not erased.apply_to(transaction, revision, now):
                        return
                database.scrub()
            mended = draft
            if revision != schema.HEAD:
                (mended,) = copies.kept_beside(draft)  # The upgrade has kept it as it was.
                copies.carry_erasures_back(draft, mended)
        except (Refusal, sqlite3.Error):
            names = (player.name or "" for player, _ in erased.lately)
            copies.blank_out(
                copy, (each for name in names for each in (name, register.key_of(name)))
            )
        else:
            files.install(mended, copy)


def _mend_every_copy(session: Session, lately: Sequence[tuple[Player, bool]]) -> list[Path]:
    """Gives those that could not be."""
    database = session.database.path
    assert database
    with session.reading() as work:
        erased, noted = Erased(work.transaction, lately), hosting.noted(work.transaction)
    shelves, failed = [BackupFolder.beside(database)], []
    if noted.second_folder:
        second = second_shelf(database, noted.second_folder)
        shelves += BackupFolder.every_in(second.folder.parent) if second else []
        failed += [] if second or not erased.digests else [Path(noted.second_folder)]
    by_hand = [path for line in (noted.copies or "").splitlines() if (path := Path(line)).is_file()]

    def mend_each(paths: Iterable[Path]) -> None:
        for path in paths:
            try:
                mend(path, erased, session.signature.now())
            except OSError:
                failed.append(path)

    # A backup makes its folder before it reads, so one that is yet to make it will be clean.
    for shelf in (each for each in shelves if each.folder.is_dir()):
        try:
            with shelf.locked():
                mend_each(backup.path for backup in shelf.all())
        except OSError:
            failed.append(shelf.folder)
    mend_each(path for path in [*copies.kept_beside(database), *by_hand] if path != database)
    return failed
