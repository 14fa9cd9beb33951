"""Festivals and seasons, and who has checked in."""

from collections.abc import Iterator, Sequence
from functools import partial

from rich.console import RenderableType

from tournament.messages import Label, Listed, term
from tournament.service.core.runs import runs
from tournament.service.series.views import MemberView, SeriesView
from tournament.service.tournaments.roll import ExpectedView, RollView

from ..wording import digits, t, worded
from .tables import Cell, Rows, heading, isolated, right, wrapping
from .tournaments import occasion


def table(every: Sequence[SeriesView], kind: str) -> Iterator[RenderableType]:
    if not every:
        yield t("None yet; `{group} create SLUG` makes one.", group=kind)
        return
    yield Rows(
        [t("Slug"), wrapping(t("Name")), wrapping(t("Date")), t("Status"), right(t("Tournaments"))],
        (
            [view.slug, view.name, worded(view.date) or None, _status(view), len(view.tournaments)]
            for view in every
        ),
    )


def overview(view: SeriesView) -> Iterator[RenderableType]:
    yield heading(f"{view.name} ({view.slug}): {_status(view)}")
    yield from occasion(view)
    yield view.method
    if view.tournaments:
        yield ""
        yield Rows(
            [
                t("Section") if view.kind == "festival" else t("Tournament"),
                *(
                    wrapping(t("Categories")),
                    t("Status"),
                    right(t("Players")),
                    right(t("Checked in")),
                ),
                *(right(t("Round")), wrapping(t("Tables"))),
            ],
            (_member(each, view.kind) for each in view.tournaments),
        )
        yield ""
        yield from (f"{isolated(each.slug)}: {each.waiting_for}" for each in view.tournaments)
    if view.status != "running" or view.kind == "season":
        yield f"\n{view.next}"


def roll(view: RollView) -> Iterator[RenderableType]:
    yield heading(view.name)
    if view.clubs:
        yield Rows(
            [wrapping(t("Club")), wrapping(t("Player")), wrapping(t("Category")), t("Section"), ""],
            (
                [
                    None if at else school.club or t("No club"),
                    *(each.label, each.shown_category),
                    each.tournament if view.kind == "festival" else None,
                    _presence(each),
                ]
                for school in view.clubs
                for at, each in enumerate(school.players)
            ),
        )
    yield t(
        "{here:,} of {expected:,} have checked in.", here=view.checked_in, expected=view.expected
    )


def _member(view: MemberView, kind: str) -> list[Cell]:
    return [
        view.slug,
        worded(Listed(view.categories, "commas")) or None,
        _status(view),
        view.entered + view.left_out,
        view.checked_in or None,
        digits(f"{view.round}/{view.rounds}") if view.round else None,
        worded(Listed(runs(view.tables), "commas")) or None if kind == "festival" else None,
    ]


def _presence(player: ExpectedView) -> str | None:
    if player.checked_in:
        return "✓ " + worded(Label("at check-in", "here"))
    return worded(Label("at check-in", "left out of the draw")) if player.left_out else None


def _status(view: SeriesView | MemberView) -> str:
    return worded(term("tournament status", view.status))


festivals, seasons = partial(table, kind="festival"), partial(table, kind="season")
