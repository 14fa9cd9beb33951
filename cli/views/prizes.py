"""The prize list."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from tournament.messages import Label, Listed
from tournament.render.labels import PROVISIONAL, SHARED
from tournament.service.core.names import briefly
from tournament.service.results.paper_views import PrizesView, WinnerView

from ..wording import t, worded
from .tables import Cell, Rows, heading, isolated, note, right, wrapping
from .tournaments import occasion


def prizes(view: PrizesView) -> Iterator[RenderableType]:
    yield heading(view.name)
    yield from occasion(view)
    if view.provisional:
        provisional = worded(PROVISIONAL)
        why = t("Play is not finished, so these results may change.")
        yield Text(f"{provisional}: {why}", "bold yellow")
    for contest in view.prizes:
        yield ""
        yield heading(contest.title)
        names = (t("Club"), t("Players")) if contest.kind == "clubs" else (t("Player"), t("Club"))
        yield Rows(
            [right(Label("won", "Place")), *map(wrapping, names), right(t("Points")), ""],
            map(_row, contest.winners),
        )
        yield from (Text(isolated(tie), "yellow") for tie in contest.ties)
    if not view.prizes:
        yield t("Nobody has won a prize.")
    for warning in view.warnings:
        yield ""
        yield Text(t("Warning: {warning}", warning=isolated(warning)), "yellow")
    if view.notes:
        yield ""
        yield from map(note, view.notes)


def _row(winner: WinnerView) -> list[Cell]:
    remarks = [
        SHARED if winner.shared else None,
        Label("a place or a prize", "passed down") if winner.passed_down else None,
    ]
    beside = worded(Listed(briefly(winner.team), "commas")) or winner.club
    return [winner.place, winner.label, beside, winner.points, worded(Listed(remarks, "commas"))]
