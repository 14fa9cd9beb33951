"""The standings, and the arithmetic behind one player's place."""

from collections.abc import Iterator

from rich.console import RenderableType

from tournament.messages import Label, Listed, Message, term
from tournament.render.arithmetic import neighbours
from tournament.render.columns import standings_columns
from tournament.render.labels import ABBREVIATIONS, DROPPED, STILL_IN
from tournament.service.results.table_views import (
    EncounterView,
    ExplanationView,
    StandingsView,
    StandingView,
)

from ..wording import digits, reader, t, worded
from .tables import Cell, Rows, column_rows, figure, heading, note, right, signed, wrapping

HOW = Label("column: how a value is worked out", "How")
_MARKS = {"*": Message("*: withdrawn"), "!": Message("!: disqualified")}


def standings(view: StandingsView) -> Iterator[RenderableType]:
    yield heading(
        t(
            "{name}: {status}, as of event {seq}",
            name=Listed([view.name, view.category], "commas"),
            status=term("tournament status", view.status),
            seq=view.seq,
        )
    )
    if not view.rows:
        yield t("Nobody has entered.")
        return
    yield column_rows(
        standings_columns(view, reader()),
        view.rows,
        rank=_rank,
        player=lambda row: row.label + _mark(row),
        playoff=_playoff,
        byes=lambda row: row.byes or None,
        adjustment=lambda row: signed(row.adjustment),
    )
    # Translators: explain here any other narrow column whose header is not plain.
    legend = [t("For: own guesses") if view.solo else t("For: own guesses, Ag: opponents' guesses")]
    legend += [f"{worded(ABBREVIATIONS[name])}: {_tiebreak(name)}" for name in view.tiebreaks]
    if any(row.playoff for row in view.rows):
        legend.append(t("PO: won-lost in the playoff, which the other columns leave out"))
    if any(row.adjustment for row in view.rows):
        legend.append(t("Adj: a penalty or a bonus, counted in Pts"))
    marks = {_mark(row) for row in view.rows}
    legend += [worded(meaning) for mark, meaning in _MARKS.items() if mark in marks]
    if not all(row.place for row in view.rows):
        legend.append(t("no rank: did not play, or counts in another section"))
    if any(row.decided for row in view.rows):
        legend.append(t("^: placed by a play-off or a lot"))
    yield note(worded(Listed(legend, "commas")))
    if view.solo:
        yield note(view.solo)


def _tiebreak(name: str) -> str:
    return worded(term("tie-break", name))


def _mark(row: StandingView) -> str:
    return "!" if row.disqualified else "*" * row.withdrawn


def _rank(row: StandingView) -> str:
    return worded(STILL_IN) if row.still_in else f"{'^' * row.decided}{figure(row.place)}"


def _playoff(row: StandingView) -> str | None:
    return digits(f"{row.playoff.won}-{row.playoff.lost}") if row.playoff else None


def place_heading(name: str, place: int | None, points: float) -> RenderableType:
    about = {"player": name, "rank": figure(place), "points": figure(points)}
    return heading(t("{player}: rank {rank}, points {points}", **about))


def explanation(view: ExplanationView) -> Iterator[RenderableType]:
    yield place_heading(view.player, view.place, view.points)
    meeting = [right(t("Round")), wrapping(t("Opponent"))]
    met = [each for each in view.encounters if not each.is_solo]
    lines: list[list[Cell]] = [[e.round, e.opponent, _result(e), e.points, None] for e in met]
    for each in view.adjustments:
        ruling = t("penalty") if each.points < 0 else t("bonus")
        lines.append([None, None, ruling, each.points, each.reason])
    if lines:
        headers = [*meeting, t("Result"), right(t("Points")), wrapping("")]
        yield Rows(headers, lines)
    for calculation in view.tiebreaks:
        yield heading(f"\n{_tiebreak(calculation.tiebreak)}: {figure(calculation.value)}")
        if calculation.note:
            yield note(calculation.note)
        if calculation.terms and met == view.encounters:
            yield Rows(
                [*meeting, right(t("Value")), "", wrapping(HOW)],
                (
                    [x.round, x.opponent, x.value, None if x.counted else worded(DROPPED), x.note]
                    for x in calculation.terms
                ),
            )
    yield ""
    yield from map(worded, neighbours(view))


def _result(encounter: EncounterView) -> str:
    if encounter.verdict is None:
        return worded(term("encounter", encounter.kind))
    verdict = worded(term("verdict", encounter.verdict))
    if encounter.totals:
        return f"{verdict} " + ":".join(map(worded, encounter.totals))
    return t("{verdict} by forfeit", verdict=verdict)
