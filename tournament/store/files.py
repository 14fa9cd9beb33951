"""A SQLite database as files on a disk, and putting one file in another's place safely.

On POSIX, closing a file drops every lock that the process has on it. So a database that may be
open is touched only through SQLite, which knows that.
"""

import itertools
import os
import re
import secrets
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_HEADER = b"SQLite format 3\0"
_JOURNALS = ("-wal", "-journal")
"""These hold data, which SQLite applies to whatever file has their name."""
_SIDES = (*_JOURNALS, "-shm")
_LOCK = ".lock"
OWNER_ONLY = 0o600
_DRAFT, _DRAFTER = "draft", "lock"


def connect(path: Path | str, patience: float) -> sqlite3.Connection:
    """Text is taken for a `file:` URI."""
    # Left to itself the driver begins no transaction on a read, and concurrent updates are lost.
    connection = sqlite3.connect(
        path, patience, isolation_level=None, check_same_thread=False, uri=isinstance(path, str)
    )
    connection.execute("PRAGMA fullfsync = ON")  # Or macOS leaves a commit in the drive's cache.
    return connection


def make_folder(folder: Path) -> None:
    """If it is new, it is for its owner alone."""
    folder.mkdir(0o700, parents=True, exist_ok=True)


def create(database: Path) -> None:
    """Empty, and for its owner alone. SQLite gives its side files the same mode."""
    make_folder(database.parent)
    with suppress(FileExistsError):
        database.touch(OWNER_ONLY, exist_ok=False)


def resolved(path: str | Path) -> Path:
    """Links are followed, so that every name for a file has the same side files and lock."""
    return Path(os.path.realpath(os.path.expanduser(path)))


def beside(path: Path, ending: str) -> Path:
    return Path(f"{path}{ending}")


def lock_of(database: Path) -> Path:
    return beside(database, _LOCK)


def family(database: Path) -> list[Path]:
    return [beside(database, ending) for ending in ("", *_SIDES, _LOCK)]


def owner_of(path: Path) -> Path:
    """The database whose side file it is, or else itself."""
    endings = (ending for ending in (*_SIDES, _LOCK) if path.name.endswith(ending))
    return Path(str(path).removesuffix(next(endings, "")))


def is_a_side_file(path: Path) -> bool:
    """Whether a database that is there has this name for one of its own, made yet or not."""
    owners = (str(path).removesuffix(ending) for ending in (*_SIDES, _LOCK))
    relatives = (file for owner in owners if owner != str(path) for file in family(Path(owner)))
    return any(file != path and file.is_file() for file in relatives)


def journals(database: Path) -> list[Path]:
    """The side files that hold something."""
    return [file for ending in _JOURNALS if _has_bytes(file := beside(database, ending))]


def is_a_database(path: Path) -> bool:
    if not path.exists():
        return False
    if beside(path, "-wal").exists():  # It may be open, so its header is not read.
        return True
    with path.open("rb") as file:
        return file.read(len(_HEADER)) == _HEADER


def in_use(database: Path) -> bool:
    """Whether any program has it open, even idly. If none has, its journals are folded into it."""
    if _has_bytes(database):  # SQLite would delete the journals of an empty file.
        try:
            with closing(connect(database, 0)) as probe:
                probe.execute("PRAGMA locking_mode = EXCLUSIVE")
                probe.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                return True
    # A program can still be at work on a database that was deleted or emptied under it.
    return _is_locked(beside(database, "-shm"))


def unused_name(wanted: Path) -> Path:
    """`wanted`, or with a number after it, so that it replaces nothing and inherits nothing."""
    numbered = (beside(wanted, f"-{number}") for number in itertools.count(2))
    names = itertools.chain([wanted], numbered)
    return next(name for name in names if not any(map(os.path.lexists, family(name))))


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """An empty file on the target's disk. It and whatever appears beside it go with the block."""
    from filelock import FileLock

    clear_abandoned_drafts(target.parent)
    folder = target.parent / f".{secrets.token_hex(8)}.part"
    folder.mkdir(0o700)
    try:
        with FileLock(folder / _DRAFTER):
            (draft := folder / _DRAFT).touch()
            yield draft
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def clear_abandoned_drafts(folder: Path) -> None:
    """A program that is killed leaves its draft, which may be a hidden copy of a database."""
    from filelock import FileLock

    for left in folder.glob(".*.part"):
        # One with no draft may be about to be locked. Its lock is freed however its holder ends.
        with suppress(OSError):
            if re.fullmatch(r"\.[0-9a-f]{16}\.part", left.name) and any(left.glob(f"{_DRAFT}*")):
                FileLock(left / _DRAFTER).acquire(blocking=False).lock.release()
                shutil.rmtree(left, ignore_errors=True)


def install(draft: Path, target: Path) -> None:
    """Put the draft in the target's place in one step, with none of the target's side files."""
    with draft.open("rb+") as written:
        _flush(written.fileno())
    for ending in _SIDES:
        if os.path.lexists(side := beside(target, ending)):
            side.unlink()
    flush_folder(target.parent)  # Or a power cut could bring them back, beside the new file.
    draft.replace(target)
    flush_folder(target.parent)


def copy_closed(database: Path, target: Path) -> None:
    """Byte for byte, with its journals, however damaged it is."""
    for ending in ("", *_JOURNALS):
        if (file := beside(database, ending)).exists():
            with drafting(target) as draft:
                draft.chmod(OWNER_ONLY)
                shutil.copyfile(file, draft)
                install(draft, beside(target, ending))


def copy_untouched(database: Path, target: Path) -> None:
    """Copy a database, open or not, without writing to it or beside it."""
    if not all(_has_bytes(beside(database, ending)) for ending in ("", "-shm")):
        copy_closed(database, target)  # Even to read it, SQLite would make side files.
        return
    with (
        closing(connect(f"{database.as_uri()}?mode=ro&readonly_shm=1", 5)) as source,
        closing(connect(target, 0)) as copy,
    ):
        source.backup(copy)


def _has_bytes(path: Path) -> bool:
    try:
        return path.stat().st_size > 0
    except OSError:
        return False


def _is_locked(path: Path) -> bool:
    if sys.platform != "win32":  # Windows lets no one delete a file that is open.
        with suppress(FileNotFoundError, PermissionError), path.open("rb+") as file:
            try:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                return True
    return False


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        with suppress(OSError):  # Not every file system has it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def flush_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open one.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flush(descriptor)
        finally:
            os.close(descriptor)
