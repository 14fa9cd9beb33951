"""A table of clubs or of a season, and the arithmetic behind one of its rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult

from tournament.messages import Label, Listed, Plural, term
from tournament.render.arithmetic import rivals, why_left_out
from tournament.render.columns import SEASON_COLUMNS, Column, club_columns, season_columns
from tournament.service.series.combined_views import (
    BreakdownView,
    CombinedView,
    PlayerRow,
    ResultView,
)

from ..wording import reader, t, worded
from .standings import HOW, place_heading
from .tables import Cell, Rows, column_rows, figure, heading, note, right, room_in, wrapping

_LONGEST_WHOLE_NAME = 24


def table(view: CombinedView) -> Iterator[RenderableType]:
    name = Listed([view.name, view.category], "commas")
    if view.of == "clubs":
        status = term("tournament status", view.status)
        yield heading(t("{name}: clubs, {status}", name=name, status=status))
    else:
        after = Plural(
            "{name}: after {count} tournament",
            "{name}: after {count} tournaments",
            name=name,
            count=len(view.tournaments),
        )
        yield heading(worded(after))
    if not view.rows:
        yield t("No result counts yet.")
    elif view.of == "clubs":
        yield column_rows(club_columns(view.clubs, reader()), view.clubs)
    else:
        yield _Season(view)
    yield note(f"{view.legend} {view.method}".strip())


class _Season:
    """Where room is short the clubs go, then slugs become numbers, then the table is cut up."""

    def __init__(self, view: CombinedView) -> None:
        self._rows = view.players
        columns = season_columns(view, reader())
        self._results = [each for each in columns if each.key == "result" and each.terminal]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        def too_wide(rows: Rows) -> bool:
            return rows.width(_LONGEST_WHOLE_NAME) > room_in(console, options)

        def part(results: Sequence[Column[PlayerRow]]) -> Rows:
            return column_rows([*SEASON_COLUMNS, *results], self._rows, club=lambda _: None)

        results = self._results
        for rows in column_rows([*SEASON_COLUMNS, *results], self._rows), part(results):
            if not too_wide(rows):
                yield rows
                return
        numbered, first = [replace(c, terminal=figure(n)) for n, c in enumerate(results, 1)], 0
        for last in range(1, len(results)):
            if too_wide(part(numbered[first : last + 1])):
                yield from (part(numbered[first:last]), "")
                first = last
        yield part(numbered[first:])
        key = (f"{figure(n)}={column.terminal}" for n, column in enumerate(results, 1))
        yield note(worded(Listed(key, "commas")))


def working(view: BreakdownView) -> Iterator[RenderableType]:
    yield place_heading(view.name, view.place, view.points)
    headers = [wrapping(t("Player")), wrapping(t("Tournament"))]
    headers += [right(Label("where a player finished", "Place")), right(t("Points")), ""]
    yield Rows([*headers, wrapping(HOW)], (_line(result, view) for result in view.results))
    if len(counted := [figure(r.points) for r in view.results if r.counted]) > 1:
        yield f"{' + '.join(counted)} = {figure(view.points)}"
    yield note(view.method)
    if view.above or view.below:
        yield ""
    yield from map(worded, rivals(view))


def _line(result: ResultView, view: BreakdownView) -> list[Cell]:
    shared = result.shared_by > 1
    place = figure(result.rank) + f"–{figure(result.rank + result.shared_by - 1)}" * shared
    if not (result.played or result.disqualified):
        place = figure(None)
    mean = None
    if shared and result.place_points:
        total = " + ".join(map(figure, result.place_points))
        mean = f"({total})" if len(result.place_points) > 1 else total
        mean += f" / {figure(result.shared_by)}"
    player = result.player if view.of == "clubs" else None
    return [player, result.tournament, place, result.points, worded(why_left_out(result)), mean]
