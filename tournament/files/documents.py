"""What every export gives, and the language that it is written in."""

from dataclasses import replace
from typing import Literal, NamedTuple

from tournament.messages import Reader
from tournament.messages.language import SOURCE
from tournament.service.core.unit_of_work import Session, UseCases

StandingsFormat = Literal["csv", "json", "xlsx", "html", "md"]

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "tsv": "text/tab-separated-values; charset=utf-8",
    "json": "application/json",
    "jsonl": "application/x-ndjson",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "html": "text/html; charset=utf-8",
    "md": "text/markdown; charset=utf-8",
    "svg": "image/svg+xml",
}
_FOR_PROGRAMS = ("csv", "tsv", "json")
"""These are in English, whoever asks for them."""


class Document(NamedTuple):
    content: bytes
    media_type: str
    filename: str
    """A suggestion, such as cup-standings.xlsx."""

    @property
    def text(self) -> str:
        """For a pipe: without the byte-order mark and the line ends that Excel needs."""
        return self.content.decode("utf-8-sig").replace("\r\n", "\n")


class Exporting(UseCases):
    PART_OF = "exports"

    @property
    def _lang(self) -> str:
        return self._session.reader.language.code

    def _session_for(self, format: str) -> Session:
        """With a plain reader, so that a file is the same whichever front end asked for it."""
        if format == "html":
            from tournament.render.reader import PaperReader

            return replace(self._session, reader=PaperReader(self._lang))
        lang = SOURCE if format in _FOR_PROGRAMS else self._lang
        return replace(self._session, reader=Reader(lang))


def document(content: str | bytes, name: str, format: str) -> Document:
    raw = content.encode() if isinstance(content, str) else content
    return Document(raw, MEDIA_TYPES[format], f"{name}.{format}")
