"""Settings as a form holds them: what has been typed so far, over what there is."""

from collections.abc import Mapping
from dataclasses import dataclass

from tournament.domain.draw.entries import still_open
from tournament.domain.draw.forecast import Forecast, forecast
from tournament.domain.draw.formats import FORMATS
from tournament.domain.errors import BadInput, Refusal
from tournament.domain.rules import MAX_PLAYERS, Rules
from tournament.domain.settings import SETTINGS, as_typed, resolve, unused_in
from tournament.domain.text import whole_number
from tournament.messages import Reader
from tournament.service.core.competition import competition, occasion_of
from tournament.service.core.receipts.views import OccasionView
from tournament.service.core.unit_of_work import UseCases
from tournament.service.series.festivals import rules_to_follow
from tournament.service.tournaments.presets import settings_in, valid_preset

Typed = Mapping[str, str]
"""By setting, and also `rules`, a preset's name, and `players`, how many are expected."""

_KEYS = [key for key in SETTINGS if hasattr(Rules, key)]
_SUGGESTED = {"format": FORMATS[0]}
"""For somebody who starts from nothing: nobody is sent home early."""


@dataclass(frozen=True)
class SettingView:
    key: str
    text: str
    """As it was typed, or as it could be."""
    choices: list[str]
    """Empty if it is typed freely."""
    several: bool
    """It is a list of the choices, with commas between."""
    locked: bool


@dataclass(frozen=True)
class DraftView:
    rules: Rules
    """Without whatever was typed that does not hold."""
    settings: dict[str, SettingView]
    """Those that mean something in its format."""
    players: int | None
    forecast: Forecast | None
    fault: str | None
    """Why it would be refused, now or at the draw."""


@dataclass(frozen=True)
class OwnView(OccasionView):
    """What a tournament has of its own, where other views would give its festival's."""

    name: str | None
    finished_early: bool
    shown: OccasionView
    """With its festival's."""


class Drafts(UseCases):
    def new(self, typed: Typed, festival: str | None = None) -> DraftView:
        """For a tournament, or for further sections of a `festival`."""
        with self._session.reading() as work:
            current = rules_to_follow(competition(work, festival, "festival")) if festival else None
        return self._draft(typed if current else {**_SUGGESTED, **typed}, current, set(_KEYS))

    def of(self, slug: str, typed: Typed) -> DraftView:
        with self._session.viewing(slug) as stream:
            state = stream.state
            entered = len(state.field.entrants)
            expected = {"players": str(entered)} if entered > 1 else {}
            return self._draft({**expected, **typed}, state.rules, still_open(state), slug)

    def own(self, slug: str) -> OwnView:
        with self._session.viewing(slug) as stream:
            field = stream.state.field
            own, shown = map(OccasionView.fields_of, (field.occasion, occasion_of(stream)))
            return OwnView(field.name, field.finished_early, OccasionView(**shown), **own)

    def _draft(
        self, typed: Typed, current: Rules | None, unlocked: set[str], slug: str = ""
    ) -> DraftView:
        name = typed.get("rules") if "format" in unlocked else None
        preset = settings_in(valid_preset(name)) if name else None
        asked = {key: typed[key] for key in _KEYS if key in typed and key in unlocked}
        rules = resolve({key: asked[key] for key in asked.keys() & {"format"}}, preset, current)
        unused = unused_in(rules.format)
        asked = {key: text for key, text in asked.items() if key not in unused}
        players = outlook = fault = None
        try:
            rules = resolve(asked, preset, current)
            players = _players(typed.get("players", ""))
            outlook = forecast(rules, players) if players else None
        except Refusal as refusal:
            fault = self._session.reader.say(refusal.message, {"slug": slug})
        settings = {
            key: SettingView(
                key,
                asked.get(key, _as_typed(key, rules, self._session.reader)),
                [*SETTINGS[key].kind.choices],
                several=key == "tiebreaks",
                locked=key not in unlocked,
            )
            for key in _KEYS
            if key not in unused
        }
        return DraftView(rules, settings, players, outlook, fault)


def _players(typed: str) -> int | None:
    players = whole_number(typed)
    if typed.strip() and (players is None or players > MAX_PLAYERS):
        raise BadInput("bad-field", "Give a number of players, up to {most:,}.", most=MAX_PLAYERS)
    # A lone 1 is no fault: it may be 12, half typed.
    return players if players and players > 1 else None


def _as_typed(key: str, rules: Rules, reader: Reader) -> str:
    comma = "," if SETTINGS[key].kind.choices else reader.language.comma
    return as_typed(getattr(rules, key), comma, reader.say)
