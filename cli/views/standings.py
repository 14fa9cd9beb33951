"""The standings, and the arithmetic behind one player's place."""

from collections.abc import Iterator

from rich.console import RenderableType

from tournament.messages import Label, Listed, Message, term
from tournament.render.arithmetic import neighbours
from tournament.render.labels import STILL_IN
from tournament.service.results.table_views import (
    EncounterView,
    ExplanationView,
    StandingsView,
    StandingView,
)

from ..wording import digits, t, worded
from .tables import Cell, Rows, figure, heading, note, right, signed, wrapping

NUMBER = Label("narrow column: an entrant's number", "No.")
WON = Label("narrow column: won", "W")
DRAWN = Label("narrow column: drawn", "D")
LOST = Label("narrow column: lost", "L")
POINTS = Label("narrow column: points", "Pts")
_GROUP = Label("narrow column: group", "Gp")
_PLAYOFF = Label("narrow column: playoff", "PO")
ADJUSTMENT = Label("narrow column: a penalty or a bonus", "Adj")
_TOTALS = (
    Label("narrow column: played", "P"),
    WON,
    DRAWN,
    LOST,
    Label("narrow column: byes", "Bye"),
    POINTS,
    ADJUSTMENT,
    Label("narrow column: own guesses", "For"),
    Label("narrow column: opponents' guesses", "Ag"),
)
ABBREVIATIONS = {
    "head-to-head": Label("narrow column: head-to-head", "HTH"),
    "head-to-head-sweep": Label("narrow column: head-to-head-sweep", "HTHS"),
    "guess-difference": Label("narrow column: guess-difference", "GD"),
    "guess-difference-cut1": Label("narrow column: guess-difference-cut1", "GD1"),
    "common-guess-difference": Label("narrow column: common-guess-difference", "CGD"),
    "average-guesses": Label("narrow column: average-guesses", "AG"),
    "fair-score": Label("narrow column: fair-score", "FS"),
    "common-fair-score": Label("narrow column: common-fair-score", "CFS"),
    "buchholz": Label("narrow column: buchholz", "BU"),
    "buchholz-cut1": Label("narrow column: buchholz-cut1", "BU1"),
    "sonneborn-berger": Label("narrow column: sonneborn-berger", "SB"),
    "wins": Label("narrow column: wins", "WI"),
    "codes-cracked": Label("narrow column: codes-cracked", "CC"),
    "seed": Label("narrow column: seed", "SE"),
}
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
    tiebreaks = {name: worded(ABBREVIATIONS.get(name, name)) for name in view.tiebreaks}
    headers = [right(""), right(NUMBER), wrapping(t("Player")), wrapping(t("Club")), worded(_GROUP)]
    headers += [right(_PLAYOFF), *map(right, _TOTALS), *map(right, tiebreaks.values())]
    yield Rows(headers, map(_row, view.rows))
    # Translators: explain here any other narrow column whose header is not plain.
    legend = [t("For: own guesses, Ag: opponents' guesses")]
    legend += [f"{short}: {_tiebreak(name)}" for name, short in tiebreaks.items()]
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


def _tiebreak(name: str) -> str:
    return worded(term("tie-break", name))


def _mark(row: StandingView) -> str:
    return "!" if row.disqualified else "*" * row.withdrawn


def _row(row: StandingView) -> list[Cell]:
    league, playoff = row.league, row.playoff
    rank = worded(STILL_IN) if row.still_in else f"{'^' * row.decided}{figure(row.place)}"
    return [
        *(rank, f"#{row.number}", row.label + _mark(row)),
        *(row.club, row.group, digits(f"{playoff.won}-{playoff.lost}") if playoff else None),
        *(league.played, league.won, league.drawn, league.lost, row.byes or None, row.points),
        signed(row.adjustment),
        *(figure(n if league.games else None) for n in (league.guesses, league.guesses_against)),
        *map(figure, row.tiebreaks.values()),
    ]


def explanation(view: ExplanationView) -> Iterator[RenderableType]:
    yield heading(
        t(
            "{player}: rank {rank}, points {points}",
            player=view.player,
            rank=figure(view.place),
            points=figure(view.points),
        )
    )
    meeting = [right(t("Round")), wrapping(t("Opponent"))]
    lines: list[list[Cell]] = [
        [e.round, e.opponent, _result(e), e.points, None] for e in view.encounters
    ]
    for each in view.adjustments:
        ruling = t("penalty") if each.points < 0 else t("bonus")
        lines.append([None, None, ruling, each.points, each.reason])
    if lines:
        headers = [*meeting, t("Result"), right(t("Points")), wrapping("")]
        yield Rows(headers, lines)
    dropped = worded(Label("a value left out of a tie-break", "dropped"))
    for calculation in view.tiebreaks:
        yield heading(f"\n{_tiebreak(calculation.tiebreak)}: {figure(calculation.value)}")
        if calculation.note:
            yield note(calculation.note)
        if calculation.terms:
            yield Rows(
                [
                    *meeting,
                    right(t("Value")),
                    "",
                    wrapping(Label("column: how a value is worked out", "How")),
                ],
                (
                    [x.round, x.opponent, x.value, None if x.counted else dropped, x.note]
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
