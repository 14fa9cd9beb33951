"""Use cases: the standings that a school's own website shows, under its token."""

from typing import Literal, NamedTuple

from tournament.domain.errors import NotFound
from tournament.files.documents import Document, Exporting
from tournament.files.exports import Exports
from tournament.service.core.access.permissions import bad_token, recognise
from tournament.service.core.publicity import in_public

EmbeddedFormat = Literal["html", "json"]


class EmbeddedTable(NamedTuple):
    document: Document
    origins: list[str]
    """Of the websites that may frame or read it."""


class Embedded(Exporting):
    def standings(self, secret: str, format: EmbeddedFormat, section: str | None) -> EmbeddedTable:
        """With the names of a published site. `section` is one of a series' tournaments."""
        with self._session.reading() as work:
            token = recognise(work, secret)
        if token.role != "website" or token.slug is None:
            raise bad_token()
        with in_public(self._session_for(format), token.slug, short=True) as (session, whole):
            if section and section not in (each.slug for each in whole.tournaments):
                raise NotFound("unknown-page", "There is no such page.")
            exports = Exports(session)
            table = {"festival": exports.festival_standings, "season": exports.season_standings}
            if section or whole.kind == "tournament":
                document = exports.standings(section or whole.slug, format)
            else:
                document = table[whole.kind](whole.slug, format)
        return EmbeddedTable(document, (token.name or "").split())
