"""Settings as a file or a flag gives them, read and checked into `Rules`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any, get_args

from tournament.domain.draw.formats import FORMATS
from tournament.domain.errors import BadInput
from tournament.domain.play.palette import STANDARD_COLOURS, palette_of
from tournament.domain.play.scoring import FAIR_TIEBREAKS
from tournament.domain.rules import MAX_TABLE, Points, Rules, Scoring, WrongFeedback
from tournament.domain.standings.tiebreaks import TIEBREAKS
from tournament.domain.suggestions import did_you_mean
from tournament.domain.text import decimal_number, fold, tidy, whole_number
from tournament.messages import Hint, Label, Listed, Message, command, option, term
from tournament.messages.message import SettingName

Settings = Mapping[str, object]
SettingReader = Callable[[Any], object]

MAX_PLAYERS = 4096
MAX_MATCHES = 100_000
FORMAT_OPTIONS = frozenset(key for format_ in FORMATS.values() for key in format_.OPTIONS)
_OUTLAST_A_PRESET = FORMAT_OPTIONS | {"format", "first_table"}
_BLANK = Rules()


class _Expected(Exception):
    """What a value should have been, in words that follow "must be"."""

    def __init__(self, wanted: Message) -> None:
        self.wanted = wanted


def _between(least: int, most: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        number = whole_number(value)
        if number is None or not least <= number <= most:
            raise _Expected(
                Message("a whole number from {least} to {most:,}", least=least, most=most)
            )
        return number

    return read


def _optional(read: SettingReader, *words_for_none: str) -> SettingReader:
    nothing = ("none", "", *words_for_none)
    return lambda value: None if fold(str(value)) in nothing else read(value)


def _one_of(choices: Iterable[str]) -> Callable[[object], str]:
    def read(value: object) -> str:
        choice = fold(str(value)).replace("_", "-").replace(" ", "-")
        if choice not in choices:
            raise _Expected(Listed(choices, "or"))
        return choice

    return read


def _yes_or_no(value: object) -> bool:
    word = fold(str(value))
    if word not in ("true", "yes", "false", "no"):
        raise _Expected(Message("true or false"))
    return word in ("true", "yes")


def items_in(value: object) -> list[str]:
    items = value if isinstance(value, list | tuple) else str(value).replace("،", ",").split(",")
    return [str(item).strip() for item in items if str(item).strip()]


def _colours(value: object) -> tuple[str, ...]:
    count = whole_number(value)
    if not 2 <= (len(items_in(value)) if count is None else count) <= len(STANDARD_COLOURS):
        raise _Expected(Message("a count from 2 to 10, or a list of that many names"))
    if count:
        return STANDARD_COLOURS[:count]
    what = Label("what was typed", "colour's name")
    names = tuple(tidy(name, what, limit=20) for name in items_in(value))
    palette_of(names)
    return names


def _points(value: object) -> Points:
    points = [decimal_number(item) for item in items_in(value)]
    if len(points) != 3 or not 1000 >= points[0] >= points[1] >= points[2] >= 0:
        raise _Expected(
            Message("three numbers for a win, a draw and a loss, falling, such as 3,1,0")
        )
    if points[0] == points[2]:
        raise _Expected(Message("more for a win than for a loss"))
    return Points(*points)


def _tiebreaks(value: object) -> tuple[str, ...]:
    names = tuple(map(_one_of(TIEBREAKS), items_in(value)))
    if len(set(names)) < len(names):
        raise _Expected(Message("a list with each tie-break once"))
    return names


def _minutes(value: object) -> float:
    if not 0 < decimal_number(value) <= 1440:
        raise _Expected(Message("a number of minutes above 0, up to 1,440"))
    return decimal_number(value)


_READERS: dict[str, SettingReader] = {
    "pegs": _between(3, 6),
    "colours": _colours,
    "max_guesses": _between(1, 30),
    "code_duplicates": _yes_or_no,
    "guess_duplicates": _yes_or_no,
    "repeat_guesses": _yes_or_no,
    "duplicates": _yes_or_no,
    "unsolved_score": _between(2, 1000),
    "games": _between(2, 10),
    "scoring": _one_of(get_args(Scoring)),
    "extra_pairs": _optional(_between(0, 1000)),
    "wrong_feedback": _one_of(get_args(WrongFeedback)),
    "points": _points,
    "tiebreaks": _tiebreaks,
    "breaker_minutes": _optional(_minutes),
    "maker_minutes": _optional(_minutes),
    "format": _one_of(FORMATS),
    "third_place": _yes_or_no,
    "cycles": _between(1, 10),
    "rounds": _optional(_between(1, MAX_PLAYERS)),
    "groups": _between(1, MAX_PLAYERS // 2),
    "top_cut": _optional(_between(2, MAX_PLAYERS), "0"),
    "avoid_same_club": _yes_or_no,
    "first_table": _between(1, MAX_TABLE),
}


SETTINGS = tuple(_READERS)


def _read(settings: Settings) -> dict[str, Any]:
    values = {}
    for typed, value in settings.items():
        key = fold(typed).replace("-", "_").replace("colors", "colours")
        if key not in _READERS:
            raise BadInput(
                "unknown-setting",
                "There is no setting '{key}'. {hint}",
                Hint("To list the settings, use {how}.", command("presets.show")),
                key=typed,
                hint=did_you_mean(key, _READERS),
            )
        try:
            values[key] = _READERS[key](value)
        except _Expected as expected:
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
    tiebreaks = FORMATS[rules.format].TIEBREAKS
    if rules.scoring == "fair":  # A count of guesses would put the luck back in.
        tiebreaks = tuple(FAIR_TIEBREAKS.get(name, name) for name in tiebreaks)
    return {"unsolved_score": rules.max_guesses + 1, "tiebreaks": tiebreaks}


def unused_in(format_: str) -> frozenset[str]:
    """The settings that mean nothing in this format."""
    unused = FORMAT_OPTIONS - set(FORMATS[format_].OPTIONS)
    return unused if FORMATS[format_].TIEBREAKS else unused | {"tiebreaks"}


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
    if format_ != inherited.get("format", format_):
        unused = unused_in(format_)
        inherited = {key: value for key, value in inherited.items() if key not in unused}
    chosen = inherited | asked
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
    if rules.games % 2:
        yield Message(
            "{key} must be even, so that both players make as many codes.", key=SettingName("games")
        )
    for key in sorted(FORMAT_OPTIONS - set(FORMATS[rules.format].OPTIONS)):
        if getattr(rules, key) != getattr(_BLANK, key):
            homes = [term("format", name) for name in FORMATS if key in FORMATS[name].OPTIONS]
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
    if rules.third_place and "top_cut" in FORMATS[rules.format].OPTIONS and not rules.top_cut:
        yield Message(
            "{key} needs a playoff in this format.",
            Hint("Use {how}.", option("top_cut"), option("third_place", False)),
            key=SettingName("third_place"),
        )
