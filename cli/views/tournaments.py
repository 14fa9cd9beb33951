"""Tournaments and their rules."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from rich.console import RenderableType

from tournament import Rules
from tournament.domain.draw.formats import FORMATS
from tournament.domain.settings import FORMAT_OPTIONS
from tournament.service.presentation.views import TournamentView
from tournament.service.use_cases.presets import PresetView

from .boards import key
from .tables import Rows, figure, heading


def tournament_table(tournaments: Sequence[TournamentView]) -> Iterator[RenderableType]:
    if not tournaments:
        yield "No tournaments yet; `tournament create SLUG` makes one."
        return
    yield Rows(
        ["Slug", "~Name", "Format", "Status", ">Players", ">Played", "~Winner"],
        (
            [
                *(t.slug, t.name, t.format, t.status, len(t.entrants)),
                f"{t.matches_finished}/{t.matches}",
                ", ".join(t.winners) if len(t.winners) <= 3 else f"{len(t.winners)} level",
            ]
            for t in tournaments
        ),
    )


def tournament(view: TournamentView) -> Iterator[RenderableType]:
    swiss = f", round {view.round} of {view.rules.rounds}" if view.round else ""
    yield heading(f"{view.name} ({view.slug}): {view.status}{swiss}")
    yield f"{view.matches_finished} of {view.matches} matches finished.\n"
    yield from rules(view.rules)
    if view.entrants:
        yield ""
        yield Rows(
            [">No.", "~Player", "~Club", ">Rating", "~Category", ">Seed", "Group", ""],
            (
                [
                    *(f"#{e.number}", e.name, e.club, e.rating, e.category, e.seed, e.group),
                    "withdrawn" if e.withdrawn else None,
                ]
                for e in view.entrants
            ),
        )
    yield f"\n{view.next}"


def rules(view: Rules) -> Iterator[RenderableType]:
    unused = FORMAT_OPTIONS - set(FORMATS[view.format].OPTIONS)
    yield Rows(
        ["Setting", "~Value"],
        ([name, _value(value)] for name, value in asdict(view).items() if name not in unused),
    )
    yield key(view)


def _value(value: object) -> str:
    match value:
        case None | ():
            return "none"
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return figure(value)
        case tuple():
            return ", ".join(map(_value, value))
    return str(value)


def preset_table(presets: Sequence[PresetView]) -> Iterator[RenderableType]:
    yield Rows(["Preset", "~Rules"], ([preset.name, preset.description] for preset in presets))
