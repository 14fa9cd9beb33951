"""Output files: each appears whole or not at all, and never over a database."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tournament.domain.errors import BadInput
from tournament.messages import Hint, Message, command
from tournament.store import files

_USUAL_CAUSES: dict[int | None, Message] = {
    errno.ENOENT: Message("no such file or directory"),
    errno.EACCES: Message("permission denied"),
    errno.EISDIR: Message("is a directory"),
    errno.ENOSPC: Message("no space left on device"),
    errno.EROFS: Message("read-only file system"),
}
_HELD_ON_WINDOWS = (5, 32)
"""What Windows says of replacing a file that is open, as in a spreadsheet."""


@contextmanager
def replacing(
    target: Path, database: Path | None, *, over_a_database: bool = False
) -> Iterator[Path]:
    """An empty draft to write, which takes the target's place if the block ends well."""
    real = files.resolved(target)
    try:
        _require_vacant(target, database, over_a_database)
        with files.drafting(real) as draft:
            yield draft
            _require_vacant(target, database, over_a_database)  # Writing may have taken a while.
            files.install(draft, real)
    except FileNotFoundError:
        raise unwritable(target, Message("its folder does not exist")) from None
    except OSError as error:
        raise unwritable(target, cause_of(error)) from None


def cause_of(error: OSError) -> Message | str:
    """A rare cause stays in the operating system's own words."""
    if getattr(error, "winerror", None) in _HELD_ON_WINDOWS:
        return Message("it is open in another program, or read-only")
    return _USUAL_CAUSES.get(error.errno) or (error.strerror or str(error)).lower()


def is_part_of(database: Path, path: Path) -> bool:
    same = path.exists() and database.exists() and path.samefile(database)
    return same or path in files.family(database)


def _require_vacant(target: Path, database: Path | None, over_a_database: bool) -> None:
    real = files.resolved(target)
    overwrite = Hint("Only {how} overwrites a database.", command("database.backup", "replace"))
    if database and is_part_of(database, real):
        raise unwritable(target, Message("that is the database itself"))
    if real.exists() and not real.is_file():
        raise unwritable(target, Message("it is not an ordinary file"))
    if files.is_a_side_file(real):
        raise unwritable(target, Message("another database needs that name for a file of its own"))
    if not over_a_database and files.is_a_database(real):
        raise unwritable(target, Message("it holds a database"), overwrite)
    if not over_a_database and (left := files.journals(real)):
        why = Message("{file} holds part of an earlier database of that name", file=left[0].name)
        raise unwritable(target, why, overwrite)
    if files.in_use(real):
        raise unwritable(target, Message("another program has that database open"))


def unwritable(target: Path, why: Message | str, hint: Hint | None = None) -> BadInput:
    return BadInput(
        "unwritable", "Cannot write {path}: {why}; choose another path.", hint, path=target, why=why
    )
