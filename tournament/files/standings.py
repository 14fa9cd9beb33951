"""The standings or a combined table, as a grid, a Markdown page or a workbook."""

from collections.abc import Sequence
from typing import Any, Literal

from tournament.files.writing import Grid, as_markdown, as_xlsx, escaped
from tournament.messages import Label, Message, Reader, term
from tournament.render.columns import Column, Value, club_columns, season_columns, standings_columns
from tournament.render.headings import YES, headings
from tournament.service.core.receipts.views import MatchDetail
from tournament.service.results.table_views import StandingsView
from tournament.service.series.combined_views import CombinedView, LogView

TableView = StandingsView | CombinedView


def grid(view: TableView, reader: Reader, kind: Literal["markdown", "data"] = "data") -> Grid:
    """As data it is for programs and workbooks, so every figure is a number."""
    return grid_of(_columns(view, reader), view.rows, reader, kind)


def grid_of(
    columns: Sequence[Column[Any]],
    rows: Sequence[object],
    reader: Reader,
    kind: Literal["markdown", "data"],
) -> Grid:
    header, cells = [], []
    for column in columns:
        if not column.file or column.only not in (None, kind):
            continue
        value = column.data if column.data and kind == "data" else column.value
        values = [value(row) for row in rows]
        if not column.optional or any(each is not None for each in values):
            header.append(reader.say(column.file))
            cells.append(values)
    return Grid(header, list(zip(*cells, strict=True)))


def _columns(view: TableView, reader: Reader) -> Sequence[Column[Any]]:
    if isinstance(view, StandingsView):
        return standings_columns(view, reader)
    return club_columns(view.clubs, reader) if view.of == "clubs" else season_columns(view, reader)


def markdown(view: TableView, reader: Reader) -> str:
    title = reader.language.comma.join(filter(None, (view.name, view.category)))
    table = as_markdown(grid(view, reader, "markdown"), reader.language)
    return f"# {escaped(title)}\n\n{table}\n{_closing(view, reader)}"


def _closing(view: TableView, reader: Reader) -> str:
    if isinstance(view, StandingsView):
        counted = Message("An adjustment is a penalty or a bonus, and is counted in the points.")
        closing = Message(
            "{status}, as of event {seq}.",
            counted if any(row.adjustment for row in view.rows) else None,
            _to_check(view.tournament, view.head),
            status=_status(view.status, reader).capitalize(),
            seq=view.seq,
        )
        return f"{reader.say(closing)}\n"
    checks = (
        Message(
            "{slug}: {status}, as of event {seq}.",
            _to_check(log.slug, log.head),
            slug=escaped(log.slug),
            status=_status(log.status, reader),
            seq=log.seq,
        )
        for log in view.logs
    )
    method = f"{view.method} {view.legend}".strip()
    return f"{method}\n\n" + "".join(f"- {reader.say(check)}\n" for check in checks)


def _status(status: str, reader: Reader) -> str:
    return reader.say(term("tournament status", status))


def _to_check(slug: str, head: str) -> Message | None:
    return Message("To check: `{check}`", check=_check_command(slug, head)) if head else None


def _check_command(slug: str, head: str) -> str:
    return f"mastermind db verify --head {slug}:{head}" if head else ""


def workbook(view: TableView, matches: Sequence[MatchDetail] | None, reader: Reader) -> bytes:
    """With `matches`, it has sheets for them and for their games."""
    # Translators: A worksheet's name has 31 characters at most, and no punctuation.
    sheets = {Label("worksheet", "Standings"): grid(view, reader)}
    if isinstance(view, CombinedView):
        sheets[Label("worksheet", "Results")] = _results(view, reader)
    if matches is not None:
        fair = any(game.fair_score != game.score for match in matches for game in match.games)
        sheets[Label("worksheet", "Matches")] = _matches(matches, reader, fair)
        sheets[Label("worksheet", "Games")] = _games(matches, reader, fair)
    sheets[Label("worksheet", "About")] = _about(view, reader)
    named = {reader.say(name): each for name, each in sheets.items()}
    return as_xlsx(named, rtl=reader.language.rtl)


def _about(view: TableView, reader: Reader) -> Grid:
    def line(log: StandingsView | LogView, slug: str) -> list[Value]:
        status = _status(log.status, reader)
        return [log.name, status, log.seq, log.head, _check_command(slug, log.head)]

    columns = "status", "event", "head", "to check"
    if isinstance(view, StandingsView):
        return Grid(headings(("tournament", *columns), reader), [line(view, view.tournament)])
    own, *others = (line(log, log.slug) for log in view.logs)
    return Grid(
        headings(("name", *columns, "category", "method"), reader),
        [[*own, view.category, view.method], *([*each, None, None] for each in others)],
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


def _matches(matches: Sequence[MatchDetail], reader: Reader, fair: bool) -> Grid:
    header = "match bracket round table player guesses opponent opponent_guesses status winner"
    header += " fair_score opponent_fair_score" * fair
    rows: list[Sequence[Value]] = []
    for match in matches:
        (first, second), score = match.players, match.score or (None, None)
        bracket = reader.say(term("bracket", match.bracket))
        status = reader.say(term("match status", "forfeit" if match.forfeit else match.status))
        rows.append(
            (
                *(match.number, bracket, match.round, match.sure_table),
                *(first, score[0] or None, second, score[1] or None),
                *(status, match.winner),
                *(_fair_total(match, player) for player in match.players if fair),
            )
        )
    return Grid(headings(header.split(), reader), rows)


def _fair_total(match: MatchDetail, player: str | None) -> float | None:
    """Summed from the games, since the match has a `fair_score` only where that decides it."""
    scores = (game.fair_score or 0 for game in match.games if game.codebreaker == player)
    return round(sum(scores), 3) or None


def _games(matches: Sequence[MatchDetail], reader: Reader, fair: bool) -> Grid:
    header = "match game codemaker codebreaker code status score" + " fair_score" * fair
    return Grid(
        headings(header.split(), reader),
        [
            (
                *(match.number, game.number, game.codemaker, game.codebreaker),
                " ".join(reader.say(term("colour", colour)) for colour in game.code or ()),
                *(reader.say(term("game status", game.status)), game.score),
                *[game.fair_score] * fair,
            )
            for match in matches
            for game in match.games
        ],
    )
