"""Matches, listed and singly."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from tournament import Rules
from tournament.service.presentation.views import MatchDetail, MatchView

from .boards import board
from .tables import Rows, heading, isolated


def seat(match: MatchView, side: int, *, numbered: bool = False) -> Text:
    name = match.players[side]
    if name is None:
        return Text("nobody" if match.entrants[side] == 0 else str(match.sources[side]), "dim")
    return Text.assemble(
        (isolated(name), "bold" if name == match.winner else ""),
        (f" #{match.entrants[side]}" if numbered else "", "dim"),
    )


def _state(match: MatchView) -> str:
    if match.status != "finished":
        return match.status
    if 0 in match.entrants:
        return "not played"
    if match.winner is None:
        return "both forfeit" if match.forfeit else "draw"
    return f"{match.winner} {'by forfeit' if match.forfeit else 'won'}"


def _score(match: MatchView) -> str | None:
    # A total of 0 is a game not yet played, and must not look like a brilliant one.
    return (match.score and ":".join(str(total or "–") for total in match.score)) or None


def match_table(matches: Sequence[MatchView]) -> Iterator[RenderableType]:
    if not matches:
        yield "No matches."
        return
    yield Rows(
        ["Match", "Bracket", ">Round", ">Table", "~First", "~Second", "Score", "~Status"],
        (
            [
                match.match,
                None if match.bracket == "main" else match.bracket,
                match.round,
                match.table,
                seat(match, 0, numbered=True),
                seat(match, 1, numbered=True),
                _score(match),
                _state(match),
            ]
            for match in matches
        ),
    )


def match_detail(match: MatchDetail, rules: Rules) -> Iterator[RenderableType]:
    bracket = "" if match.bracket == "main" else f"{match.bracket}, "
    yield heading(f"{match.match}: {bracket}round {match.round}, table {match.table}")
    score = f", {_score(match)}" if match.score else ""
    yield Text.assemble(seat(match, 0), " v ", seat(match, 1), f"{score}: {_state(match)}")
    for game in match.games:
        yield ""
        yield from board(game, rules)
    if match.turn:
        yield ""
        yield str(match.turn)
