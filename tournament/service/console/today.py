"""How the day stands, and the one thing for its director to do next."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal, get_args

from tournament.domain.draw.forecast import Forecast, forecast
from tournament.domain.draw.formats import format_of
from tournament.domain.draw.formats.top_cut import across_the_line
from tournament.domain.errors import Refusal
from tournament.domain.play.match import PLAYABLE
from tournament.domain.play.summary import MatchSummary, count_matches
from tournament.domain.rules import Rules
from tournament.domain.standings.table import winners
from tournament.service.core.competition import Competition, competition
from tournament.service.core.event_stream import EventStream
from tournament.service.core.heats import Heats
from tournament.service.core.names import briefly
from tournament.service.core.receipts.next_step import next_step
from tournament.service.core.receipts.views import OccasionView
from tournament.service.core.runs import runs
from tournament.service.core.unit_of_work import UseCases
from tournament.service.finals.views import awaited_by, doubts_of

Task = Literal[
    "pair",
    "tie-at-the-cut",
    "playoff",
    "wall",
    "start",
    "results",
    "watch",
    "check-in",
    "mend-settings",
    "add-people",
    "settle-tie",
    "prizes",
    "add-sections",
    "reopen",
]
"""By priority: a festival's task is the first of these that any section has."""


@dataclass(frozen=True)
class DueDrawView:
    """A first draw that can be made now."""

    sections: list[str]
    checked_in: bool
    """It leaves out those who have not come."""
    players: int
    tables: int
    rounds: int


@dataclass(frozen=True, kw_only=True)
class StateView:
    """Of a tournament, or of a festival's sections together."""

    slug: str
    name: str
    task: Task
    rules: Rules | None = None
    entered: int = 0
    checked_in: int = 0
    draws: list[DueDrawView] = field(default_factory=list)
    """The likeliest first."""
    obstacle: str | None = None
    """Why the rules do not fit the field."""
    round: int | None = None
    """The Swiss round paired last."""
    matches: int = 0
    """Of the last pairing: a Swiss round, a playoff, or the whole draw."""
    matches_finished: int = 0
    tables_out: list[int] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    """Those who tie for a prize, or else the winners."""
    tie: int | None = None
    """An entrant in that tie."""
    ending: bool = False
    """An arena that has been finished is waiting for its last results."""

    @property
    def tables_in_words(self) -> object:
        return runs(self.tables_out)

    @property
    def names_in_words(self) -> object:
        return briefly(self.names)


@dataclass(frozen=True)
class AloneView:
    """A child whose section has nobody else, and so cannot start."""

    player: str
    entrant: int
    slug: str
    section: str


@dataclass(frozen=True)
class TodayView(OccasionView):
    day: StateView
    """In a festival, it is one section's own if the next thing to do is for that section alone."""
    sections: list[StateView]
    alone: list[AloneView]
    doubts: list[str]
    """How a final differs from its heats as they now stand."""
    awaited: list[str]
    """Which of its heats are not finished."""


class Today(UseCases):
    def of(self, slug: str) -> TodayView:
        """`slug` is a tournament's or a festival's."""
        with self._session.reading() as work:
            day = competition(work, slug, "tournament", "festival")
            states = list(map(_state, day.tournaments))
            festival = day.kind == "festival"
            finals = [Heats(each) for each in day.tournaments if each.state.field.qualifying.heats]
            return TodayView(
                _of_a_festival(day, states) if festival else states[0],
                states if festival else [],
                [
                    AloneView(each.names(entrants[0]), entrants[0], each.slug, each.title)
                    for each in day.tournaments
                    if festival and each.status == "open"
                    if len(entrants := each.state.field.entrants) == 1
                ],
                [doubt for each in finals for doubt in doubts_of(each)],
                list(filter(None, map(awaited_by, finals))),
                **day.heading,
            )


def _state(stream: EventStream) -> StateView:
    field = stream.state.field
    state = StateView(
        slug=stream.slug,
        name=stream.title,
        task="add-people",
        rules=stream.state.rules,
        entered=len(field.entrants),
        checked_in=len(field.checked_in),
        round=None if field.cut else len(field.rounds) or None,
    )
    match next_step(stream):
        case "enter":
            return state
        case "start":
            return _before_the_draw(state, stream)
        case "play":
            return _in_play(state, stream)
        case "next-round":
            return replace(state, task="pair")
        case "playoff":
            if ties := across_the_line(stream.state.rules, field, stream.summaries()):
                level = stream.names.each(row.entrant for tie in ties for row in tie)
                return replace(state, task="tie-at-the-cut", names=level)
            return replace(state, task="playoff")
        case "finished" if stream.cancelled:
            return replace(state, task="reopen")
        case "finished":
            tied = _tied_for_a_prize(stream)
            names = stream.names.each(tied or winners(stream.standings()))
            if tied:
                return replace(state, task="settle-tie", names=names, tie=tied[0])
            return replace(state, task="prizes", names=names)


def _before_the_draw(state: StateView, stream: EventStream) -> StateView:
    """Some players never come, so the task is to start once most have checked in."""
    here, entered = state.checked_in, state.entered
    mostly_here = here > max(format_of(stream.state.rules).fewest_players - 1, entered // 2)
    sizes = [here, entered] if 1 < here < entered else [entered]
    draws, obstacles = [], {}
    for size in sizes:
        try:
            draws.append(_draw(stream.slug, forecast(stream.state.rules, size), size < entered))
        except Refusal as refusal:
            obstacles[size] = stream.reader.say(refusal.message, {"slug": stream.slug})
    if obstacle := obstacles.get(here if mostly_here else entered):
        return replace(state, task="mend-settings", draws=draws, obstacle=obstacle)
    if mostly_here:
        return replace(state, task="start", draws=draws)
    return replace(state, task="check-in", draws=draws[::-1])


def _draw(slug: str, outlook: Forecast, checked_in: bool) -> DueDrawView:
    return DueDrawView([slug], checked_in, outlook.players, outlook.tables, outlook.rounds)


def _in_play(state: StateView, stream: EventStream) -> StateView:
    """The task is `wall`, to show the pairings, until a move or a result comes in."""
    cut, format_ = stream.state.field.cut, format_of(stream.state.rules)

    def is_current(match: MatchSummary) -> bool:
        return match.stage is not None if cut else state.round in (None, match.round)

    matches = [match for match in stream.summaries() if match.listed]
    current = [m for m in matches if is_current(m) or m.status in PLAYABLE]
    has_begun = any(m.status == "playing" or m.games or not is_current(m) for m in current)
    return replace(
        state,
        task="watch" if format_.is_solo else "results" if has_begun else "wall",
        ending=stream.state.field.finished_early,
        **count_matches(current)._asdict(),
    )


def _tied_for_a_prize(stream: EventStream) -> list[int]:
    """The highest such tie in a league. A knockout's beaten semi-finalists share as a rule."""
    if not format_of(stream.state.rules).is_league or stream.state.field.cut:
        return []
    top = stream.state.field.prizes.offer.top
    podium = (row for row in stream.results() if row.rank <= top and row.counts)
    places = groupby(podium, lambda row: (row.group, row.rank))
    level = ([row.entrant for row in rows] for _, rows in places)
    return next((entrants for entrants in level if len(entrants) > 1), [])


def _of_a_festival(day: Competition, sections: Sequence[StateView]) -> StateView:
    whole = StateView(slug=day.slug, name=day.title, task="add-people")
    if day.status == "cancelled" or not sections:
        return replace(whole, task="reopen" if day.status == "cancelled" else "add-sections")
    awaited = [each for each in sections if each.entered]
    if not awaited:
        return whole
    first = min(awaited, key=lambda each: get_args(Task).index(each.task))
    if first.task in ("check-in", "start"):
        return _before_the_start(
            whole, [e for e in awaited if e.task in ("check-in", "start", "add-people")]
        )
    if first.task in ("wall", "results"):
        playing = [each for each in awaited if each.tables_out and each.task != "watch"]
        return replace(
            whole,
            task=first.task,
            matches=sum(each.matches for each in playing),
            matches_finished=sum(each.matches_finished for each in playing),
            tables_out=sorted(table for each in playing for table in each.tables_out),
        )
    return replace(whole, task="prizes") if first.task == "prizes" else first


def _before_the_start(whole: StateView, waiting: Sequence[StateView]) -> StateView:
    """The sections that are ready start together. One that is still checking in waits."""
    ready = [each.draws[0] for each in waiting if each.task == "start"]
    everyone = [draw for each in waiting for draw in each.draws if not draw.checked_in]
    draws = [_together(each) for each in (ready, everyone) if each]
    return replace(
        whole,
        task="start" if ready else "check-in",
        entered=sum(each.entered for each in waiting),
        checked_in=sum(each.checked_in for each in waiting),
        draws=draws[:1] if draws[:1] == draws[1:] else draws,
    )


def _together(draws: Sequence[DueDrawView]) -> DueDrawView:
    return DueDrawView(
        [slug for draw in draws for slug in draw.sections],
        any(draw.checked_in for draw in draws),
        sum(draw.players for draw in draws),
        sum(draw.tables for draw in draws),
        max(draw.rounds for draw in draws),
    )
