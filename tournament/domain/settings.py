"""Settings as a file or a flag gives them, read and checked into `Rules`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, fields, replace
from typing import Any

from tournament.domain.draw.formats import FORMATS, format_of, named
from tournament.domain.errors import BadInput
from tournament.domain.play.palette import STANDARD_COLOURS
from tournament.domain.play.scoring import FAIR_TIEBREAKS
from tournament.domain.rules import HEADINGS, OF_THE_HALL, Rules
from tournament.domain.setting_kinds import Expected, Kind, Setting, items_in, one_of
from tournament.domain.standings.tiebreaks import TIEBREAKS
from tournament.domain.suggestions import did_you_mean
from tournament.domain.text import fold
from tournament.messages import Hint, Label, Listed, Message, command, option, term
from tournament.messages.message import SettingName

Settings = Mapping[str, object]

MAX_MATCHES = 100_000
FORMAT_OPTIONS = frozenset(key for name in FORMATS for key in named(name).options)
_OUTLAST_A_PRESET = FORMAT_OPTIONS | {"format", *OF_THE_HALL}
_BLANK = Rules()


def _tiebreaks(value: object) -> tuple[object, ...]:
    names = tuple(map(one_of(_TIEBREAKS).read, items_in(value)))
    if len(set(names)) < len(names):
        raise Expected(Message("a list with each tie-break once"))
    return names


def _settings() -> dict[str, Setting]:
    every: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Rules)}
    formats = one_of({name: named(name).label for name in FORMATS})
    every["format"] = every["format"]._replace(kind=formats, help=f"{', '.join(FORMATS)}.")
    every["tiebreaks"] = every["tiebreaks"]._replace(kind=Kind(_tiebreaks, "LIST", _TIEBREAKS))
    both = "code_duplicates and guess_duplicates, both at once."
    every["duplicates"] = every["code_duplicates"]._replace(help=both)
    return dict(sorted(every.items(), key=lambda item: HEADINGS.index(item[1].heading)))


_TIEBREAKS = {name: Label("tie-break", name) for name in TIEBREAKS}
SETTINGS = _settings()
"""Whatever may be given, by key, in the order of the help and of the form."""


def as_typed(
    value: object, comma: str = ",", number: Callable[[object], str] = "{:g}".format
) -> str:
    """What could be typed to give a setting this value."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value and isinstance(value, tuple) and value == STANDARD_COLOURS[: len(value)]:
        return number(len(value))
    if isinstance(value, tuple):
        return comma.join(as_typed(each, comma, number) for each in value)
    return "" if value is None else value if isinstance(value, str) else number(value)


def described(key: str) -> str:
    """For its flag and its row of the manual."""
    usual = SETTINGS[key].usual or as_typed(getattr(_BLANK, key, True)) or "none"
    return f"{SETTINGS[key].help} By default {usual}."


def _read(settings: Settings) -> dict[str, Any]:
    values = {}
    for typed, value in settings.items():
        key = fold(typed).replace("-", "_").replace("colors", "colours")
        if key not in SETTINGS:
            raise BadInput(
                "unknown-setting",
                "There is no setting '{key}'. {hint}",
                Hint("To list the settings, use {how}.", command("presets.show")),
                key=typed,
                hint=did_you_mean(key, SETTINGS),
            )
        try:
            values[key] = SETTINGS[key].kind.read(value)
        except Expected as expected:
            raise BadInput(
                "bad-setting",
                "{key} must be {expected}, not '{value}'.",
                key=SettingName(key),
                expected=expected.wanted,
                value=",".join(items_in(value)),
            ) from None
    if (both := values.pop("duplicates", None)) is not None:
        values = {"code_duplicates": both, "guess_duplicates": both} | values
    return values


def _defaults(rules: Rules) -> dict[str, Any]:
    """The defaults that depend on other settings."""
    format_ = format_of(rules)
    tiebreaks = format_.tiebreaks
    if rules.scoring == "fair":  # A count of guesses would put the luck back in.
        tiebreaks = tuple(FAIR_TIEBREAKS.get(name, name) for name in tiebreaks)
    usual = {"games": format_.games, "scoring": format_.scoring, "tiebreaks": tiebreaks}
    return {"unsolved_score": rules.max_guesses + 1, **usual}


def unused_in(format_: str) -> frozenset[str]:
    """The settings that mean nothing in this format."""
    unused = FORMAT_OPTIONS.difference(named(format_).options).union(named(format_).lacks)
    return unused if named(format_).is_league else unused | {"tiebreaks"}


def resolve(flags: Settings, preset: Settings | None = None, current: Rules | None = None) -> Rules:
    """Flags override a preset, which replaces all of the current rules but format and tables."""
    kept: dict[str, Any] = {}
    if current is not None:
        # A value still at its default goes on following the setting that it depends on.
        following = {
            key for key, value in _defaults(current).items() if getattr(current, key) == value
        }
        keys = _OUTLAST_A_PRESET if preset is not None else asdict(current).keys()
        kept = {key: getattr(current, key) for key in keys - following}
    inherited = kept | _read(preset or {})
    asked = _read(flags)

    # An inherited option that another format needed is dropped; one asked for is refused below.
    format_ = asked.get("format", inherited.get("format", _BLANK.format))
    is_another = format_ != inherited.get("format", format_)
    unused = unused_in(format_) if is_another else named(format_).lacks
    chosen = {key: value for key, value in inherited.items() if key not in unused} | asked
    rules = Rules(**chosen)
    rules = replace(rules, **(_defaults(rules) | chosen))
    for fault in _faults(rules):
        raise BadInput("unplayable-rules", fault, fault=fault)
    return rules


def _faults(rules: Rules) -> Iterable[Message]:
    if rules.code_duplicates and not rules.guess_duplicates:
        yield Message(
            "A code with duplicates could never be guessed without them.",
            Hint(
                "To turn off both code_duplicates and guess_duplicates, use {how}.",
                option("duplicates", False),
            ),
        )
    if not rules.code_duplicates and len(rules.colours) < rules.pegs:
        yield Message(
            "{colours} colours cannot fill {pegs} pegs without duplicates.",
            colours=len(rules.colours),
            pegs=rules.pegs,
        )
    if rules.unsolved_score <= rules.max_guesses:
        yield Message(
            "{key} must be more than {other}, which is {most}.",
            key=SettingName("unsolved_score"),
            other=SettingName("max_guesses"),
            most=rules.max_guesses,
        )
    if rules.games % 2 and not format_of(rules).is_solo:
        yield Message(
            "{key} must be even, so that both players make as many codes.", key=SettingName("games")
        )
    for key in sorted(unused_in(rules.format) - {"tiebreaks"}):
        if getattr(rules, key) != getattr(_BLANK, key):
            homes = [term("format", name) for name in FORMATS if key not in unused_in(name)]
            yield Message(
                "{key} is for the format {formats}, and this is {format}.",
                Hint("To change the format, use {how}.", option("format")),
                key=SettingName(key),
                formats=Listed(homes, "or"),
                format=term("format", rules.format),
            )
    if rules.top_cut and rules.top_cut % rules.groups:
        yield Message(
            "{key} must be shared equally among the {groups} groups.",
            key=SettingName("top_cut"),
            groups=rules.groups,
        )
    if rules.third_place and "top_cut" in format_of(rules).options and not rules.top_cut:
        yield Message(
            "{key} needs a playoff in this format.",
            Hint("Use {how}.", option("top_cut"), option("third_place", False)),
            key=SettingName("third_place"),
        )
