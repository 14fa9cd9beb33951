"""A table of clubs or of a season, and the arithmetic behind one of its rows."""

from collections.abc import Iterator, Sequence

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult

from tournament.messages import Label, Listed, Plural, term
from tournament.render.arithmetic import rivals
from tournament.render.labels import NO_SHOW
from tournament.service.series.combined_views import (
    CombinedView,
    ResultView,
    WorkingView,
)

from ..wording import reader, t, worded
from .standings import POINTS
from .tables import Cell, Rows, figure, heading, note, right, room_in, wrapping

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
    else:
        yield _clubs(view) if view.of == "clubs" else _Season(view)
    yield note(f"{view.legend} {view.method}".strip())


def _clubs(view: CombinedView) -> Rows:
    def scorers(results: Sequence[ResultView]) -> str:
        return worded(Listed((f"{r.player} {figure(r.points)}" for r in results), "commas"))

    return Rows(
        [right(""), wrapping(t("Club")), right(POINTS), wrapping(t("Players who count"))],
        ([figure(row.place), row.club, row.points, scorers(row.counted)] for row in view.clubs),
    )


class _Season:
    """Where room is short the clubs go, then slugs become numbers, then the table is cut up."""

    def __init__(self, view: CombinedView) -> None:
        self._view = view
        self._results = [
            [each.figure(reader()) if each else "–" for each in row.results_in(view.tournaments)]
            for row in view.players
        ]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        room, slugs = room_in(console, options), [each.slug for each in self._view.tournaments]
        for with_clubs in True, False:
            rows = self._rows(slugs, range(len(slugs)), with_clubs=with_clubs)
            if rows.width(_LONGEST_WHOLE_NAME) <= room:
                yield rows
                return
        numbers, first = [figure(n) for n in range(1, len(slugs) + 1)], 0
        for last in range(1, len(slugs)):
            if self._rows(numbers, range(first, last + 1)).width(_LONGEST_WHOLE_NAME) > room:
                yield from (self._rows(numbers, range(first, last)), "")
                first = last
        yield self._rows(numbers, range(first, len(slugs)))
        key = (f"{number}={slug}" for number, slug in zip(numbers, slugs, strict=True))
        yield note(worded(Listed(key, "commas")))

    def _rows(self, titles: Sequence[str], columns: range, *, with_clubs: bool = False) -> Rows:
        headers = [right(""), wrapping(t("Player")), wrapping(t("Club")), right(POINTS)]
        return Rows(
            [*headers, *(right(titles[at]) for at in columns)],
            (
                [
                    *(figure(row.place), row.label, row.club if with_clubs else None, row.points),
                    *(results[at] for at in columns),
                ]
                for row, results in zip(self._view.players, self._results, strict=True)
            ),
        )


def working(view: WorkingView) -> Iterator[RenderableType]:
    yield heading(
        t(
            "{player}: rank {rank}, points {points}",
            player=view.name,
            rank=figure(view.place),
            points=figure(view.points),
        )
    )
    headers = [wrapping(t("Player")), wrapping(t("Tournament"))]
    headers += [right(Label("where a player finished", "Place")), right(t("Points")), ""]
    headers.append(wrapping(Label("column: how a value is worked out", "How")))
    yield Rows(headers, (_line(result, view) for result in view.results))
    if len(counted := [figure(r.points) for r in view.results if r.counted]) > 1:
        yield f"{' + '.join(counted)} = {figure(view.points)}"
    yield note(view.method)
    if view.above or view.below:
        yield ""
    yield from map(worded, rivals(view))


def _line(result: ResultView, view: WorkingView) -> list[Cell]:
    shared = result.shared_by > 1
    place = figure(result.rank) + f"–{figure(result.rank + result.shared_by - 1)}" * shared
    mark = None
    if result.disqualified:
        mark = worded(Label("beside a name", "disqualified"))
    elif not result.played:
        place, mark = figure(None), worded(NO_SHOW)
    elif not result.counted:
        mark = worded(Label("a value left out of a tie-break", "dropped"))
    mean = None
    if shared and result.place_points:
        total = " + ".join(map(figure, result.place_points))
        mean = f"({total})" if len(result.place_points) > 1 else total
        mean += f" / {figure(result.shared_by)}"
    player = result.player if view.of == "clubs" else None
    return [player, result.tournament, place, result.points, mark, mean]
