"""Archives as JSON Lines: a header, then a line for each entrant, then one for each event.

A series' archive is its own log in that form, followed by the archive of each of its tournaments.
"""

import io
import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from tournament.domain.errors import BadInput
from tournament.files.text import MEGABYTE, read_lines
from tournament.messages import Hint, Message, Plural, command
from tournament.service.archives.archived import Archive, ArchivedEntrant, ArchivedEvent, damaged

FORMAT = "mastermind-tournament-archive"
VERSION = 5
"""Version 1 has no ids and no earlier details, 2 no series, 3 no labels, and 4 no templates."""
_OF_A_TOURNAMENT, _OF_A_SERIES, _WITH_LABELS = 2, 3, 4
_OF_VERSION_4 = "label", "given_name", "public_name"
MAX_MEGABYTES = 1000

_LONGEST_LINE = 8 * MEGABYTE
_LONGEST_HEADER = 10_000
_LAST_HEADER_LINE = 100

Part = TypeVar("Part")
Lines = Iterator[tuple[int, str]]


class Header(NamedTuple):
    format: str
    version: int
    slug: str
    entrants: int
    events: int
    head: str
    """The last event's hash. It and the counts reveal a file that was cut short."""
    tournaments: int = 0
    """How many archives follow a series' own events. A tournament's header has no such key."""
    template: bool = False


def archive_bytes(archive: Archive) -> bytes:
    file = io.BytesIO()
    for each in archive, *archive.tournaments:
        for line in _lines(each):
            file.write(json.dumps(line, ensure_ascii=False, default=asdict).encode() + b"\n")
    return file.getvalue()


def _lines(archive: Archive) -> Iterator[dict[str, object]]:
    slug, entrants, events, _, tournaments, is_a_template = archive
    counts = len(entrants), len(events)
    version = _OF_A_SERIES if archive.is_of_a_series else _OF_A_TOURNAMENT
    everyone = (entrant for each in (archive, *tournaments) for entrant in each.entrants)
    if any(getattr(entrant, key) is not None for entrant in everyone for key in _OF_VERSION_4):
        version = _WITH_LABELS
    header = Header(FORMAT, version, slug, *counts, events[-1].hash, len(tournaments))._asdict()
    if not archive.is_of_a_series:
        del header["tournaments"]
    del header["template"]
    yield header | {"version": VERSION, "template": True} if is_a_template else header
    for entrant in entrants:
        yield {
            key: value
            for key, value in entrant._asdict().items()
            if value is not None or key not in _OF_VERSION_4
        }
    yield from (event._asdict() for event in events)


def header_of(content: bytes) -> Header:
    """The first line of what `archive_bytes` gave."""
    return Header(**json.loads(io.BytesIO(content).readline()))


def read_archive(source: Path | bytes) -> Archive:
    """Line by line, so that the wrong file is refused at its first, however large it is."""
    try:
        return _archive(enumerate(read_lines(source, MAX_MEGABYTES, _LONGEST_LINE), 1))
    except BadInput as refusal:
        raise _not_an_archive() if refusal.code == "wrong-encoding" else refusal from None


def _filled(lines: Lines) -> Lines:
    return ((number, line) for number, line in lines if line.strip())


def _archive(lines: Lines) -> Archive:
    header = _header(_filled(islice(lines, _LAST_HEADER_LINE)))
    lines = _filled(lines)
    archive = _log(header, lines, is_last=header.tournaments < 1)
    tournaments: list[Archive] = []
    while (to_come := header.tournaments - len(tournaments)) > 0:
        if not (headers := _parts(Header, islice(lines, 1))):
            raise damaged(Message("it ends before the last of its tournaments"))
        tournaments.append(_log(headers[0], lines, is_last=to_come == 1))
    return archive._replace(tournaments=tuple(tournaments))


def _next(count: int, lines: Lines) -> Lines:
    return islice(lines, min(max(count, 0), sys.maxsize))


def _log(header: Header, lines: Lines, *, is_last: bool) -> Archive:
    entrants = _parts(ArchivedEntrant, _next(header.entrants, lines))
    events = _parts(ArchivedEvent, lines if is_last else _next(header.events, lines))
    if len(events) != header.events:
        raise damaged(
            Plural(
                "it should hold {count:,} event, and holds {found:,}",
                "it should hold {count:,} events, and holds {found:,}",
                count=header.events,
                found=len(events),
            )
        )
    if not events or events[-1].hash != header.head:
        raise damaged(Message("its last event does not have the hash that its first line gives"))
    return Archive(header.slug, entrants, events, is_a_template=header.template)


def _header(lines: Lines) -> Header:
    number, line = next(lines, (1, ""))
    try:
        fields = TypeAdapter(dict[str, object]).validate_json(line[:_LONGEST_HEADER])
    except ValidationError:
        raise _not_an_archive() from None
    if fields.get("format") != FORMAT:
        raise _not_an_archive()
    if fields.get("version") not in range(1, VERSION + 1):
        raise BadInput(
            "archive-version",
            "This release reads archives up to version {known}, and that one is of another; "
            "upgrade mastermind-tournament.",
            known=VERSION,
        )
    return _parts(Header, iter([(number, line)]))[0]


def _parts(kind: type[Part], lines: Lines) -> list[Part]:
    reader = TypeAdapter(kind)
    parts = []
    for number, line in lines:
        try:
            parts.append(reader.validate_json(line, strict=True))
        except ValidationError as error:  # Its own message would quote the line, and so a code.
            if keys := error.errors()[0]["loc"]:
                why = Message(
                    "line {line:,} has a bad or missing '{key}'", line=number, key=str(keys[0])
                )
            else:
                why = Message("line {line:,} is not whole", line=number)
            raise damaged(why) from None
    return parts


def _not_an_archive() -> BadInput:
    return BadInput(
        "not-an-archive",
        "That file is not an archive of a tournament, a festival or a season.",
        Hint("To make one, use {how}.", command("exports.archive")),
        Hint("For a roster, use {how}.", command("rosters.register")),
        Hint("For a score sheet, use {how}.", command("sheets.import_")),
    )
