"""Going back to a backup: what that would lose, and what it must not bring back."""

import secrets
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from tournament.domain import reasons
from tournament.domain.draw.formats import format_of
from tournament.domain.errors import Refusal
from tournament.domain.events import Fact, MatchFinished
from tournament.domain.play.program import discard_codes
from tournament.domain.play.summary import count_matches
from tournament.messages import Message, Plural
from tournament.projections import lists, members
from tournament.service.admin.backups import Backups, is_empty
from tournament.service.admin.scrubbing import Erased
from tournament.service.core.competition import competition, event_name
from tournament.service.core.event_stream import EventStream
from tournament.service.core.names import briefly
from tournament.service.core.unit_of_work import Session, UnitOfWork, database_for
from tournament.store import files, hosting, listings, practice, register, tokens
from tournament.store.backups import RESTORE, BackupFolder
from tournament.store.chain import Head, timestamp
from tournament.store.hosting import Hosting
from tournament.store.listings import Listing
from tournament.store.log import Log, heads
from tournament.store.sqlite import Sqlite


@dataclass(frozen=True)
class RestoreView:
    until: datetime | None
    """When the backup's last event happened."""
    holds: list[str]
    """In sentences, as is what would be `lost`."""
    lost: list[str]
    dry_run: bool = True


class _Lasting(NamedTuple):
    """What a restore must not undo."""

    erased: Erased
    tokens: dict[str, dict[str, Any]]
    noted: Hosting
    renamings: int
    heads: dict[str, Head]
    """By uuid, where its logs end. None are known if the database itself is lost."""


def compared(session: Session, copy: Path) -> RestoreView:
    with _opened(session, copy) as backup, backup.reading() as theirs:
        logs = listings.every(theirs.transaction)
        ends = (Log(theirs.transaction, e.id, e.slug) for e in logs)
        times = [last.at for log in ends for last in log.page(log.head().seq - 1)]
        holds, lost = list(_holdings(theirs)), [Message("The database cannot be read.")]
        latest = dict[str, Head]()
        with suppress(Refusal), session.reading() as ours:
            lost, latest = list(_losses(ours, theirs)), _heads(ours)
        lost += (
            Message("In {name}, the games in play begin again with new codes.", name=stream.title)
            for stream, _ in _codes_in_doubt(theirs, latest)
        )
    until = datetime.fromisoformat(max(times)) if times else None
    say = session.reader.say
    return RestoreView(until, [*map(say, holds)], [*map(say, lost)])


def carry_over(session: Session, copy: Path, *, is_running: bool = False) -> None:
    """Into the copy that is to be restored."""
    lasting = _lasting(session)
    now, caller = session.signature.now(), session.caller and session.caller.id
    with closing(database_for(copy)) as database:
        revision = database.revision()
        with Session(database, session.signature).registering() as work:
            for stream, facts in _codes_in_doubt(work, lasting.heads if lasting else {}):
                stream.commit(stream.settled(facts), cascade=False)
        if lasting is None:
            return
        with database.writing() as backup:
            has_erased = lasting.erased.apply_to(backup, revision, now)
            register.add_erasures(backup, lasting.erased.digests.keys() - register.erasures(backup))

            had, theirs = tokens.rows(backup), hosting.noted(backup)
            for digest, row in lasting.tokens.items():
                if row["revoked"] and digest in had:
                    tokens.revoke(backup, [had[digest]["id"]], row["revoked"])
            if is_running and theirs.director not in (None, caller):  # As at any start.
                tokens.revoke(backup, [theirs.director or ""], timestamp(now))
            has_poster = tokens.spectators_secret(backup)
            tokens.add_rows(
                backup,
                (
                    row
                    for digest, row in lasting.tokens.items()
                    if digest not in had
                    and row["role"] not in tokens.JOINING
                    and (
                        row["revoked"] or row["id"] == caller or (row["secret"] and not has_poster)
                    )
                ),
            )
            # These are about this computer, and the backup may be another's.
            noted = lasting.noted._replace(alive=theirs.alive, restored=secrets.token_hex(8))
            hosting.note(backup, **noted._asdict())
            listings.renamed_after(backup, lasting.renamings)
        if has_erased:
            database.scrub()


def take_over(session: Session, copy: Path, name: str | None) -> None:
    """One that is restored from a USB stick goes on being copied there."""
    database, backups = session.database, Backups(session)
    assert isinstance(database, Sqlite)
    stick = next((each.folder for each in backups.all().elsewhere if each.name == name), None)
    database.upgrade()
    shelf = BackupFolder.beside(database.path)

    def prepare() -> None:
        if not is_empty(session):
            with shelf.drafting(database.path) as draft:
                shelf.keep(draft, session.signature.now(), RESTORE)
        carry_over(session, copy, is_running=True)

    with shelf.locked():
        database.take_over(copy, prepare)
    session.cached.clear()
    if stick and not backups.second().folder:
        with suppress(Refusal):
            backups.copy_to(str(Path(stick).parent))


def _lasting(session: Session) -> _Lasting | None:
    """From the database or, if that is lost, from the newest backup that can be read."""
    database = session.database.path
    assert database

    def read(source: Session, *, is_whole: bool) -> _Lasting | None:
        with suppress(Refusal):
            if source.database.revision():
                with source.reading() as work:
                    at = work.transaction
                    noted, renamings = hosting.noted(at), listings.most_renamings(at)
                    ends = _heads(work) if is_whole else {}
                    erased = Erased(at, session.just_erased)
                    return _Lasting(erased, tokens.rows(at), noted, renamings, ends)
        return None

    if session.database.exists:  # It is open, so it may be touched only through SQLite.
        return read(session, is_whole=True)
    for path in database, *(each.path for each in BackupFolder.beside(database).all()):
        with _opened(session, path, near=database) as source:
            if lasting := read(source, is_whole=path == database):
                return lasting
    return None


@contextmanager
def _opened(session: Session, path: Path, near: Path | None = None) -> Iterator[Session]:
    """A copy of it, since opening an older one upgrades it."""
    with files.drafting(near or path) as draft, closing(database_for(draft)) as database:
        files.copy_closed(path, draft)
        yield Session(database, session.signature, session.reader)


def _heads(work: UnitOfWork) -> dict[str, Head]:
    ends = heads(work.transaction)
    return {
        each.uuid: ends[each.id] for each in listings.every(work.transaction) if each.id in ends
    }


def _codes_in_doubt(
    backup: UnitOfWork, latest: Mapping[str, Head]
) -> Iterator[tuple[EventStream, list[Fact]]]:
    """A child may have cracked the program's code since the backup, if its log has moved on.

    One that is not among the `latest` is taken to have done so, unless it was over.
    """
    for stream in backup.every_stream():
        if format_of(stream.state.rules).is_solo and not stream.cancelled:
            known = latest.get(backup.listing(stream.slug).uuid)
            has_moved = known != stream.head if known else not stream.is_over
            matches, why = stream.state.matches() if has_moved else [], reasons.RESTORED.text
            if facts := [Fact(m.number, e) for m in matches for e in discard_codes(m, why)]:
                yield stream, facts


def _holdings(backup: UnitOfWork) -> Iterator[Message]:
    players, events = len(practice.people(backup.transaction)), listings.slugs(backup.transaction)
    yield Message(
        "It has {players} and {tournaments}.",
        players=Plural("{count:,} player", "{count:,} players", count=players),
        tournaments=Plural("{count:,} tournament", "{count:,} tournaments", count=len(events)),
    )
    for stream in map(backup.stream, lists.under_way(backup.transaction)):
        if stream.status == "running":
            count, done, _ = count_matches(stream.summaries())
            yield Message(
                "{name} is under way, with {done:,} of {all:,} results in.",
                name=stream.title,
                done=done,
                all=count,
            )


def _losses(ours: UnitOfWork, backup: UnitOfWork) -> Iterator[Message]:
    gone = []
    for listing in listings.every(ours.transaction):
        log = Log(ours.transaction, listing.id, listing.slug)
        theirs = listings.with_uuid(backup.transaction, listing.uuid)
        if theirs is None:
            gone.append(_title(ours, listing))
        elif (
            shared := _shared(log, Log(backup.transaction, theirs.id, theirs.slug))
        ) < log.head().seq:
            later = log.page(shared, log.head().seq)
            results = {each.match_number for each in later if each.type == MatchFinished.__name__}
            yield Message(
                "{name} loses {changes}.",
                Plural(
                    "That includes {count:,} result.",
                    "That includes {count:,} results.",
                    count=len(results),
                )
                if results
                else None,
                name=_title(ours, listing),
                changes=Plural(
                    "{count:,} change",
                    "{count:,} changes",
                    count=len({each.command for each in later}),
                ),
            )
    if gone:
        yield Message("These are not in the backup at all: {names}.", names=briefly(gone))
    known = register.uids(backup.transaction)
    if new := [p.name or "" for p in practice.people(ours.transaction) if p.uid not in known]:
        yield Message("These players are not in the backup: {names}.", names=briefly(new))
    dealt = tokens.rows(backup.transaction)
    later_cards = (
        row for digest, row in tokens.rows(ours.transaction).items() if digest not in dealt
    )
    if count := sum(
        not row["revoked"] and row["role"] in ("player", "scorekeeper", "website")
        for row in later_cards
    ):
        yield Plural(
            "{count:,} card or helper's link was made since, and will have to be made again.",
            "{count:,} cards or helpers' links were made since, and will have to be made again.",
            count=count,
        )


def _shared(ours: Log, theirs: Log) -> int:
    """How many events two logs begin with alike. A hash covers all before it."""

    def differ_at(seq: int) -> bool:
        return ours.until(seq).head() != theirs.until(seq).head()

    return bisect_left(range(1, ours.head().seq + 1), True, key=differ_at)


def _title(work: UnitOfWork, listing: Listing) -> Message | str:
    title = competition(work, listing.slug).title
    if not members.festival_of(work.transaction, listing.id):
        return title
    return Message("{whole} ({title})", whole=event_name(work.transaction, listing), title=title)
