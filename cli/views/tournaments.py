"""Tournaments and their rules."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from rich.console import RenderableType

from tournament import Rules
from tournament.domain.settings import SETTINGS, unused_in
from tournament.messages import Label, Listed, term
from tournament.messages.language import SOURCE
from tournament.render.labels import NARROW
from tournament.service.core.names import briefly
from tournament.service.core.receipts.views import EntrantView, OccasionView, TournamentView
from tournament.service.tournaments.presets import PresetView

from ..wording import digits, reader, t, worded
from .boards import key
from .tables import Rows, figure, heading, isolated, right, wrapping

_MOST_WINNERS_NAMED = 3
_KINDS_OF_TERM = {
    "colours": "colour",
    "format": "format",
    "scoring": "scoring",
    "tiebreaks": "tie-break",
    "wrong_feedback": "wrong-feedback policy",
}
"""The settings whose words are translated."""


def tournament_table(tournaments: Sequence[TournamentView]) -> Iterator[RenderableType]:
    if not tournaments:
        yield t("No tournaments yet; `tournament create SLUG` makes one.")
        return
    yield Rows(
        [
            *(t("Slug"), wrapping(t("Name")), t("Format"), t("Status"), right(t("Players"))),
            *(right(Label("column: matches finished", "Played")), wrapping(t("Winner"))),
        ],
        (
            [
                *(view.slug, view.name, worded(term("format", view.format)), _status(view)),
                len(view.entrants),
                digits(f"{view.matches_finished}/{view.matches}"),
                _winners(view.winners),
            ]
            for view in tournaments
        ),
    )


def _status(view: TournamentView) -> str:
    return worded(term("tournament status", view.status))


def _winners(names: list[str]) -> str:
    if len(names) > _MOST_WINNERS_NAMED:
        return worded(Label("so many share first place", "{count} level", count=len(names)))
    return worded(Listed(names, "commas"))


def tournament(view: TournamentView) -> Iterator[RenderableType]:
    state = [_status(view)]
    if view.round:
        state.append(t("round {round} of {rounds}", round=view.round, rounds=view.rules.rounds))
    yield heading(f"{view.name} ({view.slug}): " + worded(Listed(state, "commas")))
    yield from occasion(view)
    if within := [*filter(None, [view.festival]), *view.seasons]:
        yield t("Part of {series}.", series=within)
    yield t("{done} of {all} matches finished.", done=view.matches_finished, all=view.matches)
    yield ""
    yield from rules(view.rules)
    if view.entrants:
        yield ""
        yield Rows(
            [
                right(NARROW["number"]),
                *(wrapping(t("Player")), wrapping(t("Club")), right(t("Rating"))),
                *(wrapping(t("Category")), right(t("Seed")), t("Group"), ""),
            ],
            (
                [
                    *(f"#{e.number}", e.label, e.club, e.rating, e.category, e.seed, e.group),
                    _situation(e),
                ]
                for e in view.entrants
            ),
        )
    if view.left_out:
        absent = briefly([entrant.label for entrant in view.left_out])
        yield t("Not checked in, and left out of the draw: {players}.", players=absent)
    yield f"\n{view.next}"


def _situation(entrant: EntrantView) -> str | None:
    if entrant.withdrawn:
        return t("disqualified") if entrant.disqualified else t("withdrawn")
    if entrant.in_line:
        return t("waiting ({place})", place=entrant.in_line)
    if entrant.on_a_break:
        return t("on a break")
    return worded(entrant.origin.message) if entrant.origin else None


def occasion(view: OccasionView) -> Iterator[RenderableType]:
    if where := worded(Listed([view.venue, view.date], "commas")):
        yield isolated(where)
    if view.arbiter:
        yield t("Arbiter: {name}", name=view.arbiter)


def rules(view: Rules) -> Iterator[RenderableType]:
    unused = unused_in(view.format) - {"tiebreaks"}
    yield Rows(
        [t("Setting"), "", wrapping(t("Value"))],
        (
            [name, _translation(name), _value(name, value)]
            for name, value in asdict(view).items()
            if name not in unused
        ),
    )
    yield key(view)


def _translation(setting: str) -> str | None:
    """Shown beside the setting's own name, which is what a rules file must say."""
    return None if reader().language.code == SOURCE else worded(SETTINGS[setting].label)


def _value(setting: str, value: object) -> str:
    match value:
        case None | ():
            return worded(Label("a setting's value", "none"))
        case True:
            return worded(Label("a setting's value", "yes"))
        case False:
            return worded(Label("a setting's value", "no"))
        case int() | float():
            return figure(value)
        case tuple():
            return worded(Listed((_value(setting, item) for item in value), "commas"))
    kind = _KINDS_OF_TERM.get(setting)
    return worded(term(kind, str(value)) if kind else value)


def preset_table(presets: Sequence[PresetView]) -> Iterator[RenderableType]:
    yield Rows(
        [t("Preset"), wrapping(t("Rules"))],
        ([preset.name, preset.description] for preset in presets),
    )
