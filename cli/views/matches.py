"""Matches, listed and singly."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from tournament import Rules
from tournament.messages import Label, Listed, term
from tournament.render.luck import about_figures
from tournament.render.stages import bracket_name, round_name, stage_name
from tournament.service.core.receipts.views import MatchDetail, MatchView

from ..wording import reader, t, worded
from .boards import board
from .tables import Rows, heading, isolated, right, wrapping


def seat(match: MatchView, side: int, *, numbered: bool = False) -> Text:
    name = match.players[side]
    if name is None:
        awaited = t("nobody") if match.entrants[side] == 0 else worded(match.sources[side])
        return Text(isolated(awaited), "dim")
    return Text.assemble(
        (isolated(name), "bold" if name == match.winner else ""),
        (f" #{match.entrants[side]}" if numbered and not (side and match.is_solo) else "", "dim"),
    )


def _state(match: MatchView) -> str:
    if match.status != "finished":
        return worded(term("match status", match.status))
    if 0 in match.entrants or (match.is_solo and match.forfeit):
        return t("not played")
    if match.is_solo:
        return worded(term("match status", match.status))
    if match.winner is None:
        return t("both forfeit") if match.forfeit else worded(Label("a match's result", "draw"))
    if match.forfeit:
        return t("{winner} by forfeit", winner=match.winner)
    return t("{winner} won", winner=match.winner)


def _score(match: MatchView) -> str | None:
    # A total of 0 is a game not yet played, and must not look like a brilliant one.
    totals = (match.totals or ())[: 1 if match.is_solo else 2]
    return ":".join(worded(total or "–") for total in totals) or None


def match_table(matches: Sequence[MatchView]) -> Iterator[RenderableType]:
    if not matches:
        yield t("No matches.")
        return
    yield Rows(
        [
            t("Match"),
            wrapping(t("Bracket")),
            t("Round"),
            right(t("Table")),
            wrapping(Label("column: first player", "First")),
            wrapping(Label("column: second player", "Second")),
            worded(Label("column: both players' guesses", "Score")),
            wrapping(t("Status")),
        ],
        (
            [
                match.match,
                worded(bracket_name(match)),
                worded(round_name(match)),
                match.sure_table,
                seat(match, 0, numbered=True),
                seat(match, 1, numbered=True),
                _score(match),
                _state(match),
            ]
            for match in matches
        ),
    )


def match_detail(match: MatchDetail, rules: Rules) -> Iterator[RenderableType]:
    table = match.sure_table and t("Table {table}", table=match.sure_table)
    yield heading(f"{match.match}: " + worded(Listed([stage_name(match), table], "commas")))
    versus = worded(Label("between two players", "v"))
    score = f"{reader().language.comma}{_score(match)}" if match.score else ""
    yield Text.assemble(seat(match, 0), f" {versus} ", seat(match, 1), f"{score}: {_state(match)}")
    if match.fair_score and not match.forfeit:
        yield worded(match.fair_result or about_figures(rules))
    for game in match.games:
        yield ""
        yield from board(game, rules)
    if match.turn:
        yield ""
        yield worded(match.turn)
