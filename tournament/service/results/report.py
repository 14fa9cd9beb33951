"""The arbiter's report: how things ended, and every ruling on the way."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime

from tournament.domain import events
from tournament.domain.event_shape import Holds
from tournament.messages import Message, Plural, Reader
from tournament.messages.message import Said
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.event_views import event_views
from tournament.service.core.receipts.recording import COUNTED
from tournament.service.core.receipts.views import EventView
from tournament.service.core.series_stream import SeriesStream
from tournament.service.core.unit_of_work import Session
from tournament.service.play.history import actors_named
from tournament.service.results.paper_views import ReportView, RulingView, SectionReport
from tournament.service.results.prizes import PrizeGiving, begun, unfinished
from tournament.service.results.reports import Reports
from tournament.service.series import narration
from tournament.service.series.combined import Table
from tournament.service.series.combined_views import HeadView
from tournament.service.series.overview import head_of
from tournament.service.tournaments.tournaments import tournament_view

CommandAndMatch = tuple[int, str | None]

_ENDS_A_RESULT = {
    kind.__name__ for kind in (events.MatchFinished, events.MatchReopened, events.MatchReset)
}


def report(session: Session, slug: str) -> ReportView:
    """It is read from one snapshot, so the logs' hashes cover everything in it."""
    with session.reading() as work:
        day, reports = begun(work, slug), Reports(session.within(work))
        started = {each: _start_of(each) for each in day.tournaments if each.state.field.started}
        sections = [
            SectionReport(
                tournament_view(stream), reports.standings(stream.slug), _rulings(stream, seq)
            )
            for stream, (seq, _) in started.items()
        ]
        views = (section.tournament for section in sections)
        heads = [HeadView(v.slug, v.name, v.status, v.seq, v.head) for v in views]
        own = []
        if isinstance(day.own, SeriesStream):
            heads.insert(
                0, HeadView(day.slug, day.title, day.status, day.own.head.seq, head_of(day))
            )
            since = min(time for _, time in started.values())
            log = (s for s in day.own.log if s.fact.event.fields_holding(Holds.REASON))
            told = narration.event_views(day.own, log, work.reader)
            named = actors_named([view for view in told if view.at >= since], day.own)
            own = [_ruling(view, [view.text], work.reader) for view in named]
        return ReportView(
            slug=day.slug,
            name=day.title,
            kind=day.kind,
            status=day.status,
            provisional=bool(unfinished(day)),
            sections=sections,
            clubs=Table(work, day.slug).view(),
            prizes=[] if day.status == "cancelled" else PrizeGiving(work, day.slug).view.prizes,
            rulings=own,
            heads=heads,
            written=session.signature.now(),
            **day.heading,
        )


def _start_of(stream: EventStream) -> tuple[int, datetime]:
    """The first start, if there were several. Changes before it are setup, not rulings."""
    log = stream.log.of_no_match(0)
    return next((s.seq, s.time) for s in log if isinstance(s.fact.event, events.TournamentStarted))


def _rulings(stream: EventStream, start: int) -> list[RulingView]:
    """Only the matches that were ruled on are read. Each ruling has the result that it led to."""
    logs = [stream.log.of_no_match(0), *map(stream.log.of_match, stream.log.matches_with_rulings())]
    views = (event_views(stream, log, "public", directs=True) for log in logs)
    told = [view for each in views for view in each if view.seq > start]
    named = actors_named(sorted(told, key=lambda view: view.seq), stream)
    paired = {v.command: v.data["round"] for v in named if v.type == events.RoundPaired.__name__}
    replaced = _replaced(named)
    return [
        _ruling(group[0], _sentences(group, paired, replaced), stream.reader)
        for group in _grouped(named)
    ]


def _replaced(told: Iterable[EventView]) -> dict[CommandAndMatch, str]:
    """By command and match, the text of the result that the command replaced."""
    standing: dict[str | None, str] = {}
    replaced = {}
    for view in told:
        if view.type in _ENDS_A_RESULT and view.match in standing:
            replaced[view.command, view.match] = standing.pop(view.match)
        if view.type == events.MatchFinished.__name__:
            standing[view.match] = view.text
    return replaced


def _sentences(
    group: Sequence[EventView], paired: Mapping[int, int], replaced: dict[CommandAndMatch, str]
) -> Iterator[Message | str]:
    """`paired` has the round that a command paired. Each of `replaced` is told once."""
    cancelled = sum(view.type == events.MatchCancelled.__name__ for view in group)
    told = [view for view in group if view.type != events.MatchCancelled.__name__]
    for at, view in enumerate(told, 1):
        yield view.text
        is_its_last = all(later.match != view.match for later in told[at:])
        if is_its_last and (was := replaced.pop((view.command, view.match), None)):
            yield Message("The result had been: {result}", result=Said(was))
    if cancelled and group[0].command in paired:
        yield Plural(
            "Round {round} is paired afresh, in place of {count:,} match that had not begun.",
            "Round {round} is paired afresh, in place of {count:,} matches that had not begun.",
            count=cancelled,
            round=paired[group[0].command],
        )
    elif cancelled:
        yield COUNTED[events.MatchCancelled](cancelled)


def _grouped(told: Iterable[EventView]) -> Iterable[list[EventView]]:
    groups: dict[tuple[int, str | None], list[EventView]] = {}
    of_match: dict[CommandAndMatch, list[EventView]] = {}
    for view in told:
        if view.type in events.LISTED_RULINGS:
            group = groups.setdefault((view.command, view.reason), [])
            of_match[view.command, view.match] = group
            group.append(view)
        elif view.type == events.MatchFinished.__name__:
            of_match.get((view.command, view.match), []).append(view)
    return groups.values()


def _ruling(first: EventView, told: Iterable[Message | str], reader: Reader) -> RulingView:
    texts = list(map(reader.translated, told))
    return RulingView(first.seq, first.at, reader.translated(first.by), texts, first.reason)
