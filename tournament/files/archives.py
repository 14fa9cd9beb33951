"""Archives as JSON Lines: a header, then a line for each entrant, then one for each event."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from tournament.domain.errors import BadInput
from tournament.files.text import decode, lines_of, read_bytes
from tournament.service.intake.archives import Archive, ArchivedEntrant, ArchivedEvent

FORMAT = "mastermind-tournament-archive"
VERSION = 1
MAX_MEGABYTES = 1000

Part = TypeVar("Part")
Lines = Iterator[tuple[int, str]]


class _Header(NamedTuple):
    format: str
    version: int
    slug: str
    entrants: int
    events: int
    head: str
    """With the counts, this shows a file that was cut short."""


def write_archive(archive: Archive, path: Path) -> None:
    slug, entrants, events = archive
    header = _Header(FORMAT, VERSION, slug, len(entrants), len(events), events[-1].hash)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for part in chain[_Header | ArchivedEntrant | ArchivedEvent]([header], entrants, events):
            file.write(json.dumps(part._asdict(), ensure_ascii=False) + "\n")


def read_archive(path: Path) -> Archive:
    try:
        text = decode(read_bytes(path, MAX_MEGABYTES))
    except BadInput as refusal:
        raise _not_an_archive() if refusal.code == "wrong-encoding" else refusal from None
    lines = ((n, line) for n, line in enumerate(lines_of(text), 1) if line.strip())
    header = _header(lines)
    entrants = _parts(ArchivedEntrant, islice(lines, min(max(header.entrants, 0), len(text))))
    events = _parts(ArchivedEvent, lines)
    if len(events) != header.events:
        raise _damaged(f"it should hold {header.events:,} events, and holds {len(events):,}")
    if not events or events[-1].hash != header.head:
        raise _damaged("its last event does not have the hash that its first line gives")
    return Archive(header.slug, entrants, events)


def _header(lines: Lines) -> _Header:
    number, line = next(lines, (1, ""))
    try:
        fields = TypeAdapter(dict[str, object]).validate_json(line)
    except ValidationError:
        raise _not_an_archive() from None
    if fields.get("format") != FORMAT:
        raise _not_an_archive()
    if fields.get("version") != VERSION:
        raise BadInput(
            "archive-version",
            "This release reads archives of version {known}, and that one is of another; upgrade "
            "mastermind-tournament.",
            known=VERSION,
        )
    return _parts(_Header, iter([(number, line)]))[0]


def _parts(kind: type[Part], lines: Lines) -> list[Part]:
    reader = TypeAdapter(kind)
    parts = []
    for number, line in lines:
        try:
            parts.append(reader.validate_json(line, strict=True))
        except ValidationError as error:  # Its own message would quote the line, and so a code.
            first = error.errors()[0]
            why = f"has a bad or missing '{first['loc'][0]}'" if first["loc"] else "is not whole"
            raise _damaged(f"line {number:,} {why}") from None
    return parts


def _not_an_archive() -> BadInput:
    return BadInput(
        "not-an-archive",
        "That file is not an archive as `tournament export` writes them; a roster goes to "
        "`player import`, and a score sheet to `sheet import`.",
    )


def _damaged(why: str) -> BadInput:
    return BadInput(
        "bad-archive",
        "Nothing was imported, as the archive is damaged: {why}. Export the tournament again.",
        why=why,
    )
