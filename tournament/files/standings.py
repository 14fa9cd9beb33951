"""Standings as a file."""

from collections.abc import Sequence

from pydantic_core import to_json

from tournament.files.writing import Grid, Value, as_csv, as_markdown, as_xlsx, escaped
from tournament.service.presentation.views import MatchDetail, StandingsView

_COLUMNS = (
    *("rank", "player", "club", "played", "won", "drawn", "lost", "byes", "points"),
    *("guesses", "guesses_against"),
)
_WHERE_USED = ("group", "category")


def standings_text(view: StandingsView, format_: str, lang: str = "en") -> str:
    """As `csv`, `json`, `md` or `html`. The first two are bare data, with no room for the head."""
    if format_ == "csv":
        return as_csv(_table(view))
    if format_ == "json":
        return to_json(view.rows, indent=2).decode() + "\n"
    if format_ == "md":
        return _markdown(view)
    from tournament.render.printouts import standings_page  # Only a page needs the templates.

    return standings_page(view, lang)


def _markdown(view: StandingsView) -> str:
    title = ", ".join(filter(None, (view.name, view.category)))
    return (
        f"# {escaped(title)}\n\n{as_markdown(_table(view))}\n"
        f"{view.status.capitalize()}, as of event {view.seq}. To check: `{_check(view)}`\n"
    )


def standings_xlsx(view: StandingsView, matches: Sequence[MatchDetail] | None) -> bytes:
    """With `matches`, it has sheets for them and for their games."""
    play = {} if matches is None else {"Matches": _matches(matches), "Games": _games(matches)}
    about = Grid(
        ("tournament", "status", "event", "head", "to check"),
        [(view.name, view.status, view.seq, view.head, _check(view))],
    )
    return as_xlsx({"Standings": _table(view), **play, "About": about})


def _check(view: StandingsView) -> str:
    return f"mastermind db verify --head {view.tournament}:{view.head}"


def _table(view: StandingsView) -> Grid:
    extras = [name for name in _WHERE_USED if any(getattr(row, name) for row in view.rows)]
    return Grid(
        [*_COLUMNS, *view.tiebreaks, *extras],
        [
            [
                *(getattr(row, name) for name in _COLUMNS),
                *(row.tiebreaks.get(name) for name in view.tiebreaks),
                *(getattr(row, name) for name in extras),
            ]
            for row in view.rows
        ],
    )


def _matches(matches: Sequence[MatchDetail]) -> Grid:
    header = "match bracket round table player guesses opponent opponent_guesses status winner"
    rows: list[Sequence[Value]] = []
    for match in matches:
        (first, second), score = match.players, match.score or (None, None)
        rows.append(
            (
                *(match.number, match.bracket, match.round, match.table),
                *(first, score[0] or None, second, score[1] or None),
                *("forfeit" if match.forfeit else match.status, match.winner),
            )
        )
    return Grid(header.split(), rows)


def _games(matches: Sequence[MatchDetail]) -> Grid:
    return Grid(
        ("match", "game", "codemaker", "codebreaker", "code", "status", "score"),
        [
            (
                *(match.number, game.number, game.codemaker, game.codebreaker),
                *(" ".join(game.code or ()), game.status, game.score),
            )
            for match in matches
            for game in match.games
        ],
    )
