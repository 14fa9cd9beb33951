"""A combined table as a grid, a Markdown page or a workbook."""

from collections.abc import Sequence

from tournament.domain.text import rounded
from tournament.files.labels import YES, headings
from tournament.files.standings import check_command
from tournament.files.writing import Grid, Value, as_markdown, as_xlsx, escaped
from tournament.messages import Label, Listed, Message, Reader, term
from tournament.service.series.combined_views import CombinedView, ResultView


def combined_grid(view: CombinedView, reader: Reader) -> Grid:
    """For programs and workbooks, so every figure is a number."""
    return _clubs(view, reader) if view.of == "clubs" else _season(view, reader)


def combined_markdown(view: CombinedView, reader: Reader) -> str:
    title = reader.language.comma.join(filter(None, (view.name, view.category)))
    grid = (_clubs_to_read if view.of == "clubs" else _season_to_read)(view, reader)
    checks = (
        Message(
            "{slug}: {status}, as of event {seq}.",
            Message("To check: `{check}`", check=check_command(log.slug, log.head))
            if log.head
            else None,
            slug=escaped(log.slug),
            status=term("tournament status", log.status),
            seq=log.seq,
        )
        for log in view.logs
    )
    parts = (
        f"# {escaped(title)}\n",
        as_markdown(grid, reader.language),
        f"{view.method} {view.legend}".strip() + "\n",
        "".join(f"- {reader.say(check)}\n" for check in checks),
    )
    return "\n".join(parts)


def combined_xlsx(view: CombinedView, reader: Reader) -> bytes:
    sheets = {
        Label("worksheet", "Standings"): combined_grid(view, reader),
        Label("worksheet", "Results"): _results(view, reader),
        Label("worksheet", "About"): _about(view, reader),
    }
    named = {reader.say(name): grid for name, grid in sheets.items()}
    return as_xlsx(named, rtl=reader.language.rtl)


def _clubs(view: CombinedView, reader: Reader) -> Grid:
    """Each player who counts has two columns: `player_1` and `points_1`, and so on."""
    most = max((len(row.counted) for row in view.clubs), default=0)
    pair = headings(("player", "points"), reader)
    header = headings(("rank", "club", "points"), reader)
    header += [f"{word}_{reader.say(n)}" for n in range(1, most + 1) for word in pair]
    rows = []
    for row in view.clubs:
        cells: list[Value] = [row.rank, row.club, row.points]
        cells += [cell for result in row.counted for cell in (result.player, result.points)]
        rows.append(cells + [None] * (len(header) - len(cells)))
    return Grid(header, rows)


def _season(view: CombinedView, reader: Reader) -> Grid:
    first = headings(("rank", "player", "club", "points"), reader)
    last = headings(("dropped", "disqualified", "category", "id"), reader)
    # A tournament may be called `club`, and no two columns may share a heading.
    slugs = [f"({e.slug})" if e.slug in first + last else e.slug for e in view.tournaments]
    rows: list[Sequence[Value]] = []
    for row in view.players:
        results = row.results_in(view.tournaments)
        left_out = [result for result in results if result and not result.counted]
        rows.append(
            (
                *(row.rank, row.player, row.club, row.points),
                *(result.points if result else None for result in results),
                " ".join(each.tournament for each in left_out if each.dropped) or None,
                " ".join(each.tournament for each in left_out if each.disqualified) or None,
                row.category,
                row.id if row.label != row.player else None,
            )
        )
    return Grid([*first, *slugs, *last], rows)


def _clubs_to_read(view: CombinedView, reader: Reader) -> Grid:
    def scorers(results: Sequence[ResultView]) -> str:
        return reader.say(Listed((f"{r.player} {r.figure(reader)}" for r in results), "commas"))

    return Grid(
        [*headings(("rank", "club", "points"), reader), reader.say(Message("Players who count"))],
        [(row.place, row.club, rounded(row.points), scorers(row.counted)) for row in view.clubs],
    )


def _season_to_read(view: CombinedView, reader: Reader) -> Grid:
    first = headings(("rank", "player", "club", "points"), reader)
    return Grid(
        [*first, *(each.name for each in view.tournaments)],
        [
            (
                *(row.place, row.label, row.club, rounded(row.points)),
                *(
                    each.figure(reader) if each else "–"
                    for each in row.results_in(view.tournaments)
                ),
            )
            for row in view.players
        ],
    )


def _results(view: CombinedView, reader: Reader) -> Grid:
    """A line for each, to filter and to add up."""
    yes = reader.say(YES)
    columns = "rank", "club", "player", "tournament", "place", "points", "dropped", "disqualified"
    return Grid(
        headings(columns, reader),
        [
            (
                *(row.rank, row.club, result.player, result.tournament),
                *(result.rank if result.played else None, result.points),
                *(None if result.counted else yes, yes if result.disqualified else None),
            )
            for row in view.rows
            for result in row.results
        ],
    )


def _about(view: CombinedView, reader: Reader) -> Grid:
    columns = "name", "status", "event", "head", "to check", "category", "method"
    return Grid(
        headings(columns, reader),
        [
            (
                *(log.name, reader.say(term("tournament status", log.status))),
                *(log.seq, log.head, check_command(log.slug, log.head)),
                *((view.category, view.method) if log.slug == view.slug else (None, None)),
            )
            for log in view.logs
        ],
    )
