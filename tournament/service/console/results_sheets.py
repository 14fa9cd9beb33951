"""The desk's results sheet, its alerts, and its search for a match."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tournament.domain.collation import search_words
from tournament.domain.draw.field import Status
from tournament.domain.draw.formats import format_of
from tournament.domain.draw.queue import has_queue
from tournament.domain.play.clock import is_timed
from tournament.domain.play.match import PLAYABLE
from tournament.domain.play.results import scores_as_typed
from tournament.domain.play.summary import MatchSummary, summarise
from tournament.domain.text import fold, listed_number
from tournament.service.core.competition import competition
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.match_views import match_view
from tournament.service.core.receipts.views import MatchView, TournamentView
from tournament.service.core.unit_of_work import UseCases
from tournament.service.live.paging import Paged, paged
from tournament.service.play.clocks import hall_is_paused
from tournament.service.play.order import in_round_robin
from tournament.service.tournaments.tournaments import tournament_view

LISTED = 64
LINES = 128

_LIKELIEST_FIRST = ("playing", "ready", "queued", "finished", "waiting")
_JUST_FINISHED = 6
"""Of an arena's finished matches, so many stay on the sheet to be looked over."""


@dataclass(frozen=True)
class SectionView:
    slug: str
    name: str
    status: Status
    paused: bool | None
    """Whether all its clocks are. None if it has none."""
    has_queue: bool


@dataclass(frozen=True)
class RoundView:
    """Of a league's groups together, or of one bracket of a knockout."""

    key: str
    section: SectionView
    first: MatchView
    matches: int
    finished: int
    playable: int


@dataclass(frozen=True)
class LineView:
    round: str
    match: MatchView
    scores: list[str]
    """Each player's so far, as they would be typed."""


@dataclass(frozen=True)
class LateMoveView:
    section: str
    match: MatchView
    player: str
    code_was_shown: bool


@dataclass(frozen=True)
class AlertsView:
    paused: list[str]
    """The names of the sections in play whose clocks are all paused."""
    all_paused: bool
    late: list[LateMoveView]


@dataclass(frozen=True)
class ResultsSheetView:
    sections: list[SectionView]
    """A lone tournament is its own only section."""
    alerts: AlertsView
    rounds: list[RoundView]
    shown: list[str]
    """The keys of the rounds on the sheet."""
    due: list[RoundView]
    """Those that are being played now, and are not on it."""
    lines: Paged[Sequence[LineView]]
    found: list[tuple[SectionView, MatchView]]
    """The likeliest first."""
    sure: bool
    """The search can only mean the first."""
    sought: int | None
    """The entrant in the first whose name it fits."""


class _Hit(NamedTuple):
    stream: EventStream
    match: MatchSummary
    distance: int = 0
    """How loosely it fits the search."""
    entrant: int | None = None
    """Whose name fits."""
    is_elsewhere: bool = False
    """It is not on the sheet."""


class ResultsSheets(UseCases):
    def of(
        self, slug: str, rounds: Sequence[str] = (), typed: str = "", *, page: int | None = 1
    ) -> ResultsSheetView:
        """With no `rounds`, those in play. `typed` is a table, `#7` for a match, or a name."""
        with self._session.reading() as work:
            streams = competition(work, slug, "tournament", "festival").tournaments
            sections = {stream.slug: _section(stream) for stream in streams}
            drawn = {stream: _by_round(stream) for stream in streams}
            every = {
                key: _round(key, sections[stream.slug], stream, matches)
                for stream, theirs in drawn.items()
                for key, matches in theirs.items()
            }
            now = [key for stream, theirs in drawn.items() for key in _current(stream, theirs)]
            shown = [key for key in every if key in rounds]
            if not shown:  # A section that is between rounds has no results to enter.
                shown = [key for key in now if every[key].playable] or now
            hits = [
                hit._replace(is_elsewhere=_key(stream, hit.match) not in shown)
                for stream in streams
                for hit in _hits(stream, fold(typed))
            ]
            hits = _ranked(hits)
            lines = [
                (stream, key, match)
                for stream, theirs in drawn.items()
                for key in theirs
                for match in (_on_the_sheet(stream, theirs[key]) if page and key in shown else ())
            ]
            listed = paged(lines, page or 1, LINES)
            return ResultsSheetView(
                sections=list(sections.values()),
                alerts=_alerts(streams),
                rounds=list(every.values()),
                shown=shown,
                due=[every[key] for key in now if key not in shown and every[key].playable],
                lines=Paged([_line(*each) for each in listed.shown], listed.page, listed.pages),
                found=[(sections[h.stream.slug], _view(h.stream, h.match)) for h in hits[:LISTED]],
                sure=_is_sure(hits),
                sought=hits[0].entrant if hits else None,
            )

    def arenas(self, slug: str) -> list[TournamentView]:
        """Those of a tournament or a festival that are still pairing."""
        with self._session.reading() as work:
            streams = competition(work, slug, "tournament", "festival").tournaments
            return [
                tournament_view(each)
                for each in streams
                if each.status == "running"
                if each.state.field.left_to_draw(each.state.rules) == "matches"
            ]

    def alerts(self, slug: str) -> AlertsView:
        with self._session.reading() as work:
            return _alerts(competition(work, slug, "tournament", "festival").tournaments)


def _view(stream: EventStream, match: MatchSummary) -> MatchView:
    return match_view(match, stream.state.rules, stream.names)


def _key(stream: EventStream, match: MatchSummary) -> str:
    return f"{stream.slug}~{'' if match.stage is None else match.bracket}~{match.round}"


def _by_round(stream: EventStream) -> dict[str, list[MatchSummary]]:
    """As they were drawn, and each by table."""
    rounds = defaultdict(list)
    for match in stream.summaries():
        if match.listed and match.status != "waiting":
            rounds[_key(stream, match)].append(match)
    return {key: sorted(each, key=_by_table) for key, each in rounds.items()}


def _by_table(match: MatchSummary) -> tuple[bool, int]:
    queued = match.status == "queued"
    return queued, match.number if queued else match.table


def _on_the_sheet(stream: EventStream, matches: list[MatchSummary]) -> list[MatchSummary]:
    if not format_of(stream.state.rules).pairs_from_a_line:
        return matches
    latest = sorted((m for m in matches if m.how), key=lambda match: -match.number)[:LINES]
    latest.sort(key=lambda match: -stream.log.last_seq_of(match.number))
    return [match for match in matches if not match.how] + latest[:_JUST_FINISHED]


def _current(stream: EventStream, rounds: Mapping[str, Sequence[MatchSummary]]) -> list[str]:
    """Those in play, or else the last. A round robin is ready all at once, but goes by rounds."""
    playing = {k: ms[0] for k, ms in rounds.items() if any(m.status in PLAYABLE for m in ms)}
    league = [key for key, match in playing.items() if match.stage is None]
    ahead = league[1:] if in_round_robin(stream) else []
    return [key for key in playing if key not in ahead] or [*rounds][-1:]


def _round(
    key: str, section: SectionView, stream: EventStream, matches: Sequence[MatchSummary]
) -> RoundView:
    finished = sum(match.status == "finished" for match in matches)
    playable = sum(match.status in PLAYABLE for match in matches)
    return RoundView(key, section, _view(stream, matches[0]), len(matches), finished, playable)


def _line(stream: EventStream, key: str, match: MatchSummary) -> LineView:
    scores = scores_as_typed(stream.state.match(match.number)) if match.games else ["", ""]
    return LineView(key, _view(stream, match), scores)


def _alerts(streams: Sequence[EventStream]) -> AlertsView:
    timed = [each for each in streams if is_timed(each.state.rules) and not each.cancelled]
    running = [each for each in timed if each.status == "running"]
    paused = [each.title for each in running if hall_is_paused(each)]
    late = [
        LateMoveView(
            stream.slug,
            _view(stream, summarise(match)),
            stream.names(held.entrant),
            bool(held.guess and match.game(held.game).ending),
        )
        for stream in timed
        for match in map(stream.state.match, stream.log.matches_with_late_moves())
        if (held := match.held)
    ]
    return AlertsView(paused, bool(paused) and len(paused) == len(running), late)


def _section(stream: EventStream) -> SectionView:
    paused = hall_is_paused(stream) if is_timed(stream.state.rules) else None
    return SectionView(
        stream.slug, stream.title, stream.status, paused, has_queue(stream.state.rules)
    )


def _hits(stream: EventStream, typed: str) -> Iterator[_Hit]:
    if number := listed_number(typed):
        return _numbered(stream, number, is_a_table=not typed.startswith("#"))
    return _named(stream, search_words(typed)) if typed else iter(())


def _numbered(stream: EventStream, number: int, *, is_a_table: bool) -> Iterator[_Hit]:
    for match in stream.summaries():
        if (
            match.listed
            and is_a_table
            and match.table == number
            and match.status in (*PLAYABLE, "finished")
        ):
            yield _Hit(stream, match)
        elif match.listed and match.number == number:
            yield _Hit(stream, match, 1)


def _named(stream: EventStream, words: list[str]) -> Iterator[_Hit]:
    distances = {
        entrant: distance
        for entrant in stream.names.everyone()
        if (distance := _distance(words, search_words(stream.names(entrant)))) is not None
    }
    for match in stream.summaries() if distances else ():
        seats = match.first, match.second
        fitting = [(distances[each], each) for each in seats if each in distances]
        if match.listed and fitting:
            yield _Hit(stream, match, *min(fitting))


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
    """By fit, then those on the sheet, then by status. Finished ones go latest first."""

    def place(hit: _Hit) -> tuple[int, ...]:
        status, number = hit.match.status, hit.match.number
        latest_first = -number if status == "finished" else number
        return hit.distance, hit.is_elsewhere, _LIKELIEST_FIRST.index(status), latest_first

    return sorted(hits, key=place)


def _is_sure(ranked: list[_Hit]) -> bool:
    """The best fits are all one player's, or all at one table."""
    best = (hit for hit in ranked if hit.distance == ranked[0].distance)
    return len({(hit.stream.slug, hit.entrant) for hit in best}) == 1
