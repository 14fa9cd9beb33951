"""Output files: each appears whole or not at all, and never over a database."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tournament.domain.errors import BadInput
from tournament.messages import Message, Way, command

_SQLITE = b"SQLite format 3\0"
_USUAL_CAUSES: dict[int | None, Message] = {
    errno.ENOENT: Message("no such file or directory"),
    errno.EACCES: Message("permission denied"),
    errno.EISDIR: Message("is a directory"),
    errno.ENOSPC: Message("no space left on device"),
    errno.EROFS: Message("read-only file system"),
}


@contextmanager
def replacing(
    target: Path, database: Path | None, *, over_a_database: bool = False
) -> Iterator[Path]:
    """An empty draft to write, which takes the target's place if the block ends well."""
    real = Path(os.path.realpath(os.path.expanduser(target)))
    draft = real.parent / f".{secrets.token_hex(8)}.part"
    try:
        if database and _is_part_of(database, real):
            raise _unwritable(target, Message("that is the database itself"))
        if real.exists() and not real.is_file():
            raise _unwritable(target, Message("it is not an ordinary file"))
        if real.exists() and not over_a_database and _is_a_database(real):
            raise _unwritable(
                target,
                Message("it holds a database"),
                Way("Only {how} overwrites a database.", command("database.backup", "replace")),
            )
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(real)
    except FileNotFoundError:
        raise _unwritable(target, Message("its folder does not exist")) from None
    except OSError as error:
        raise _unwritable(target, cause_of(error)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def cause_of(error: OSError) -> Message | str:
    """A rare cause stays in the operating system's own words."""
    return _USUAL_CAUSES.get(error.errno) or (error.strerror or str(error)).lower()


def _is_part_of(database: Path, path: Path) -> bool:
    parts = [Path(f"{database}{ending}") for ending in ("", "-wal", "-shm", "-journal", ".lock")]
    return path in parts or (path.exists() and database.exists() and path.samefile(database))


def _is_a_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


def _unwritable(target: Path, why: Message | str, way: Way | None = None) -> BadInput:
    return BadInput(
        "unwritable", "Cannot write {path}: {why}; choose another path.", way, path=target, why=why
    )
