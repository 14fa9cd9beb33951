"""A file's bytes, and those bytes as text."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

import webencodings

from tournament.domain.errors import BadInput
from tournament.messages import Hint, Message, option
from tournament.service.admin.outputs import cause_of

MEGABYTE = 2**20

_LINE = re.compile(r"(?!\Z)[^\r\n]*(?:\r?\r?\n|\r|\Z)")


def unreadable(why: Message) -> BadInput:
    return BadInput("unreadable-file", "Cannot read the file: {why}.", why=why)


def too_large(why: Message) -> BadInput:
    return BadInput("file-too-large", "The file is too large: {why}.", why=why)


def read_bytes(source: Path | bytes, megabytes: int) -> bytes:
    """A file's content, from its path or as it was uploaded."""
    return b"".join(_pieces(source, megabytes))


def read_lines(source: Path | bytes, megabytes: int, longest: int) -> Iterator[str]:
    """A file's lines, read only as they are asked for. One over `longest` is cut, and ends them."""
    rest = ""
    with _decoding(None):
        for text in webencodings.iter_decode(_pieces(source, megabytes), "utf-8", "strict")[0]:
            *whole, rest = lines_of(rest + text)
            yield from whole
            if len(rest) > longest:
                break
    yield rest[:longest]


def _pieces(source: Path | bytes, megabytes: int) -> Iterator[bytes]:
    def require_within_limit(size: int) -> None:
        if size > megabytes * MEGABYTE:
            raise too_large(Message("the limit is {megabytes} MB", megabytes=megabytes))

    try:
        file, size = _opened(source)
        with file:
            require_within_limit(size)
            # A pipe or a device has no size to ask for, so what is read is counted too.
            size = 0
            for piece in iter(partial(file.read, MEGABYTE), b""):
                require_within_limit(size := size + len(piece))
                yield piece
    except OSError as error:
        raise BadInput(
            "unreadable-file",
            "Cannot read {path}: {why}; check the path.",
            path=source,
            why=cause_of(error),
        ) from None


def _opened(source: Path | bytes) -> tuple[BinaryIO, int]:
    if isinstance(source, bytes):
        return io.BytesIO(source), len(source)
    path = Path(os.path.expanduser(source))
    size = path.stat().st_size
    return path.open("rb"), size


def decode(raw: bytes, encoding: str | None = None) -> str:
    """A byte-order mark outranks `encoding`, which is UTF-8 unless given."""
    with _decoding(encoding):
        text: str = webencodings.decode(raw, encoding or "utf-8", errors="strict")[0]
    if "\0" in text:
        raise _not_text(encoding)
    return text


@contextmanager
def _decoding(encoding: str | None) -> Iterator[None]:
    try:
        yield
    except LookupError:
        raise BadInput(
            "unknown-encoding",
            "'{encoding}' is not an encoding; give a name such as utf-8, cp1252 (Western) or "
            "cp1256 (Persian and Arabic).",
            encoding=encoding,
        ) from None
    except UnicodeError:
        raise _not_text(encoding) from None


def lines_of(text: str) -> Iterator[str]:
    """With their ends, of any kind. `splitlines` would also break at characters a cell may hold."""
    return (line[0] for line in _LINE.finditer(text))


def _not_text(encoding: str | None) -> BadInput:
    return BadInput(
        "wrong-encoding",
        "The file is not {encoding} text; save it as UTF-8.",
        Hint("If it is in a Western encoding, use {how}.", option("encoding", "cp1252")),
        Hint("If it is in a Persian or Arabic one, use {how}.", option("encoding", "cp1256")),
        encoding=encoding or "UTF-8",
    )
