"""A file's bytes, and those bytes as text."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import webencodings

from tournament.domain.errors import BadInput
from tournament.messages import Message, Way, option
from tournament.service.transaction.outputs import cause_of

MEGABYTE = 2**20

_LINE = re.compile(r"(?!\Z)[^\r\n]*(?:\r?\r?\n|\r|\Z)")


def unreadable(why: Message) -> BadInput:
    return BadInput("unreadable-file", "Cannot read the file: {why}.", why=why)


def too_large(why: Message) -> BadInput:
    return BadInput("file-too-large", "The file is too large: {why}.", why=why)


def read_bytes(source: Path | bytes, megabytes: int) -> bytes:
    """A file's content, from its path or as it was uploaded."""
    most = megabytes * MEGABYTE
    raw = source if isinstance(source, bytes) else _read(source, most)
    if raw is None or len(raw) > most:
        raise too_large(Message("the limit is {megabytes} MB", megabytes=megabytes))
    return raw


def _read(path: Path, most: int) -> bytes | None:
    """None for a file whose size is over `most`."""
    try:
        with Path(os.path.expanduser(path)).open("rb") as file:
            # A pipe or a device has no size to ask for, so the read is bounded too.
            return file.read(most + 1) if os.fstat(file.fileno()).st_size <= most else None
    except OSError as error:
        raise BadInput(
            "unreadable-file",
            "Cannot read {path}: {why}; check the path.",
            path=path,
            why=cause_of(error),
        ) from None


def decode(raw: bytes, encoding: str | None = None) -> str:
    """A byte-order mark outranks `encoding`, which is UTF-8 unless given."""
    try:
        text: str = webencodings.decode(raw, encoding or "utf-8", errors="strict")[0]
    except LookupError:
        raise BadInput(
            "unknown-encoding",
            "'{encoding}' is not an encoding; give a name such as utf-8, cp1252 (Western) or "
            "cp1256 (Persian and Arabic).",
            encoding=encoding,
        ) from None
    except UnicodeError:
        raise _not_text(encoding) from None
    if "\0" in text:
        raise _not_text(encoding)
    return text


def lines_of(text: str) -> Iterator[str]:
    """With their ends, of any kind. `splitlines` would also break at characters a cell may hold."""
    return (line[0] for line in _LINE.finditer(text))


def _not_text(encoding: str | None) -> BadInput:
    return BadInput(
        "wrong-encoding",
        "The file is not {encoding} text; save it as UTF-8.",
        Way("If it is in a Western encoding, use {how}.", option("encoding", "cp1252")),
        Way("If it is in a Persian or Arabic one, use {how}.", option("encoding", "cp1256")),
        encoding=encoding or "UTF-8",
    )
