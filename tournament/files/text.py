"""A file's bytes, and those bytes as text."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import webencodings

from tournament.domain.errors import BadInput

MEGABYTE = 2**20

_LINE = re.compile(r"(?!\Z)[^\r\n]*(?:\r?\r?\n|\r|\Z)")


def unreadable(why: str) -> BadInput:
    return BadInput("unreadable-file", "Cannot read the file: {why}.", why=why)


def too_large(why: str) -> BadInput:
    return BadInput("file-too-large", "The file is too large: {why}.", why=why)


def read_bytes(path: Path, megabytes: int) -> bytes:
    most = megabytes * MEGABYTE
    try:
        with Path(os.path.expanduser(path)).open("rb") as file:
            # A pipe or a device has no size to ask for, so the read is bounded too.
            fits = os.fstat(file.fileno()).st_size <= most
            raw = file.read(most + 1) if fits else b""
    except OSError as error:
        raise BadInput(
            "unreadable-file",
            "Cannot read {path}: {why}; check the path.",
            path=path,
            why=str(error.strerror).lower(),
        ) from None
    if not fits or len(raw) > most:
        raise too_large(f"the limit is {megabytes} MB")
    return raw


def decode(raw: bytes, encoding: str | None = None) -> str:
    """A byte-order mark outranks `encoding`, which is UTF-8 unless given."""
    try:
        text: str = webencodings.decode(raw, encoding or "utf-8", errors="strict")[0]
    except LookupError:
        raise BadInput(
            "unknown-encoding",
            "'{encoding}' is not an encoding; --encoding takes names such as utf-8, cp1252 "
            "(Western) and cp1256 (Persian and Arabic).",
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
        "The file is not {encoding} text; save it as UTF-8, or name its encoding, as in "
        "--encoding cp1252 (Western) or --encoding cp1256 (Persian and Arabic).",
        encoding=encoding or "UTF-8",
    )
