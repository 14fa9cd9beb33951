"""The hall as the desk sees it: how each section stands, and the matches that a search means."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tournament.domain.collation import search_words
from tournament.domain.draw.field import Status
from tournament.domain.play.clock import is_timed
from tournament.domain.play.summary import MatchSummary
from tournament.domain.text import fold, listed_number
from tournament.service.live.clocks import hall_is_paused
from tournament.service.presentation.presenter import match_view
from tournament.service.presentation.views import MatchView
from tournament.service.transaction.gathering import gathering
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.unit_of_work import UseCases

LISTED = 64

_LIKELIEST_FIRST = ("playing", "ready", "finished", "waiting")


@dataclass(frozen=True)
class SectionView:
    slug: str
    name: str
    status: Status
    paused: bool | None
    """Whether all its clocks are. None if it has none."""


@dataclass(frozen=True)
class FloorView:
    sections: list[SectionView]
    """A lone tournament is its own only section."""
    matches: list[tuple[SectionView, MatchView]]
    """The likeliest first."""
    more: int
    """How many others were found."""
    sure: bool
    """The search can only mean the first."""


class _Hit(NamedTuple):
    ledger: Ledger
    match: MatchSummary
    distance: int = 0
    """How loosely it fits the search."""
    entrant: int | None = None
    """Whose name fits."""


class Floor(UseCases):
    def of(self, slug: str, typed: str = "", *, finished: bool = False) -> FloorView:
        """`typed` is a table, `#7` for a match, or a name. With none, what can be played now."""
        with self._session.reading() as work:
            ledgers = gathering(work, slug, "tournament", "festival").tournaments
            sections = {ledger.slug: _section(ledger) for ledger in ledgers}
            typed = fold(typed)
            hits = [hit for ledger in ledgers for hit in _hits(ledger, typed, finished)]
            if finished:
                hits = [hit for hit in hits if hit.match.status == "finished"]
            if typed or finished:
                hits = _ranked(hits)
            return FloorView(
                sections=list(sections.values()),
                matches=[
                    (
                        sections[hit.ledger.slug],
                        match_view(hit.match, hit.ledger.state.rules, hit.ledger.names),
                    )
                    for hit in hits[:LISTED]
                ],
                more=max(len(hits) - LISTED, 0),
                sure=bool(typed) and _is_sure(hits),
            )


def _section(ledger: Ledger) -> SectionView:
    paused = hall_is_paused(ledger) if is_timed(ledger.state.rules) else None
    return SectionView(ledger.slug, ledger.title, ledger.status, paused)


def _hits(ledger: Ledger, typed: str, finished: bool) -> Iterator[_Hit]:
    if number := listed_number(typed):
        return _numbered(ledger, number, is_a_table=not typed.startswith("#"))
    if typed:
        return _named(ledger, search_words(typed))
    matches = ledger.summaries() if finished else ledger.playable(None)
    return (_Hit(ledger, match) for match in matches if match.listed)


def _numbered(ledger: Ledger, number: int, *, is_a_table: bool) -> Iterator[_Hit]:
    for match in ledger.summaries():
        if match.listed and is_a_table and match.table == number and match.status != "waiting":
            yield _Hit(ledger, match)
        elif match.listed and match.number == number:
            yield _Hit(ledger, match, 1)


def _named(ledger: Ledger, words: list[str]) -> Iterator[_Hit]:
    distances = {
        entrant: distance
        for entrant in ledger.names.everyone()
        if (distance := _distance(words, search_words(ledger.names(entrant)))) is not None
    }
    for match in ledger.summaries() if distances else ():
        seats = match.first, match.second
        fitting = [(distances[each], each) for each in seats if each in distances]
        if match.listed and fitting:
            yield _Hit(ledger, match, *min(fitting))


def _distance(typed: list[str], name: list[str]) -> int | None:
    """The whole name fits best, then whole words of it, their beginnings, and any part."""
    whole = "".join(name)
    if not all(word in whole for word in typed):
        return None
    fits = (
        "".join(typed) == whole,
        all(word in name for word in typed),
        all(any(part.startswith(word) for part in name) for word in typed),
        True,
    )
    return fits.index(True)


def _ranked(hits: list[_Hit]) -> list[_Hit]:
    """Of matches to play the earliest comes first, and of finished ones the latest."""

    def place(hit: _Hit) -> tuple[int, int, int]:
        status, number = hit.match.status, hit.match.number
        latest_first = -number if status == "finished" else number
        return hit.distance, _LIKELIEST_FIRST.index(status), latest_first

    return sorted(hits, key=place)


def _is_sure(ranked: list[_Hit]) -> bool:
    """The best fits are all one player's, or all at one table."""
    best = (hit for hit in ranked if hit.distance == ranked[0].distance)
    return len({(hit.ledger.slug, hit.entrant) for hit in best}) == 1
