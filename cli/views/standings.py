"""The standings, and the arithmetic behind one player's place."""

from collections.abc import Iterator

from rich.console import RenderableType

from tournament.service.presentation.views import (
    EncounterView,
    ExplanationView,
    NeighbourView,
    StandingsView,
    StandingView,
)

from .tables import Cell, Rows, figure, heading, note


def _abbreviation(tiebreak: str) -> str:
    """guess-difference is GD, buchholz-cut1 is BU1, and head-to-head is HTH."""
    words = tiebreak.removesuffix("-cut1").upper().split("-")
    letters = "".join(word[0] for word in words) if len(words) > 1 else words[0][:2]
    return letters + "1" * tiebreak.endswith("-cut1")


def standings(view: StandingsView) -> Iterator[RenderableType]:
    category = f", {view.category}" if view.category else ""
    yield heading(f"{view.name}{category}: {view.status}, as of event {view.seq}")
    if not view.rows:
        yield "Nobody has entered."
        return
    headers = [">", ">No.", "~Player", "~Club", "Gp", ">P", ">W", ">D", ">L", ">Bye", ">Pts"]
    headers += [">For", ">Ag", *(f">{_abbreviation(name)}" for name in view.tiebreaks)]
    yield Rows(headers, map(_row, view.rows))
    legend = ["For: own guesses", "Ag: opponents' guesses"]
    legend += [f"{_abbreviation(name)}: {name}" for name in view.tiebreaks]
    legend += ["*: withdrawn"] * any(row.withdrawn for row in view.rows)
    yield note(", ".join(legend))


def _row(row: StandingView) -> list[Cell]:
    return [
        *(row.rank, f"#{row.number}", row.player + "*" * row.withdrawn, row.club, row.group),
        *(row.played, row.won, row.drawn, row.lost, row.byes or None, row.points),
        *(figure(total if row.games else None) for total in (row.guesses, row.guesses_against)),
        *map(figure, row.tiebreaks.values()),
    ]


def explanation(view: ExplanationView) -> Iterator[RenderableType]:
    yield heading(f"{view.player}: rank {view.rank}, points {figure(view.points)}")
    if view.encounters:
        yield Rows(
            [">Round", "~Opponent", "Result", ">Points"],
            ([e.round, e.opponent, _result(e), e.points] for e in view.encounters),
        )
    for calculation in view.tiebreaks:
        yield heading(f"\n{calculation.tiebreak}: {figure(calculation.value)}")
        if calculation.note:
            yield note(calculation.note)
        if calculation.terms:
            yield Rows(
                [">Round", "~Opponent", ">Value", "", "~How"],
                (
                    [t.round, t.opponent, t.value, None if t.counted else "dropped", t.note]
                    for t in calculation.terms
                ),
            )
    yield ""
    for side, neighbour in (("Behind", view.above), ("Ahead of", view.below)):
        if neighbour:
            yield _comparison(side, neighbour)


def _result(encounter: EncounterView) -> str:
    if encounter.score:
        return "{} {}:{}".format(encounter.verdict, *encounter.score)
    return f"{encounter.verdict} by forfeit" if encounter.verdict else encounter.kind


def _comparison(side: str, other: NeighbourView) -> str:
    if other.separated_by is None:
        return f"Level with {other.player}: no rule separates them."
    return f"{side} {other.player} (rank {other.rank}) on {other.separated_by}."
