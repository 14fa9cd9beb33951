"""What a setting is, and the kinds of value that one can have."""

from collections.abc import Callable, Mapping
from dataclasses import field
from typing import Any, NamedTuple

from tournament.domain.play.palette import STANDARD_COLOURS, palette_of
from tournament.domain.text import decimal_number, fold, tidy, whole_number
from tournament.messages import Label, Listed, Message


class Kind(NamedTuple):
    read: Callable[[Any], object]
    """From whatever a file, a flag or a request gives. It raises `Expected`."""
    metavar: str | None = "N"
    """What stands for the value in the help. A switch has none."""
    choices: Mapping[str, Message] = {}
    """By the word that is typed. Empty if the value is typed freely."""


class Setting(NamedTuple):
    kind: Kind
    heading: str
    """Under which the help lists it."""
    label: Message
    """Of its box in the console."""
    help: str
    """For its flag and its row of the manual, both of which add the default."""
    hint: Message | None = None
    """Under its box."""
    usual: str | None = None
    """The default in words, if it depends on other settings."""


def setting(default: Any, *declared: Any, **more: Any) -> Any:
    """A field of `Rules`. The rest is as for `Setting`."""
    return field(default=default, metadata={"setting": Setting(*declared, **more)})


class Points(NamedTuple):
    win: float
    draw: float
    loss: float


class Expected(Exception):
    """What a value should have been, in words that follow "must be"."""

    def __init__(self, wanted: Message) -> None:
        self.wanted = wanted


def between(least: int, most: int) -> Kind:
    def read(value: object) -> int:
        number = whole_number(value)
        if number is None or not least <= number <= most:
            raise Expected(
                Message("a whole number from {least} to {most:,}", least=least, most=most)
            )
        return number

    return Kind(read)


def optional(kind: Kind, *words_for_none: str) -> Kind:
    nothing = ("none", "", *words_for_none)
    return kind._replace(read=lambda v: None if fold(str(v)) in nothing else kind.read(v))


def one_of(choices: Mapping[str, Message], metavar: str = "NAME") -> Kind:
    def read(value: object) -> str:
        choice = fold(str(value)).replace("_", "-").replace(" ", "-")
        if choice not in choices:
            raise Expected(Listed(choices, "or"))
        return choice

    return Kind(read, metavar, choices)


def _yes_or_no(value: object) -> bool:
    word = fold(str(value))
    if word not in ("true", "yes", "false", "no"):
        raise Expected(Message("true or false"))
    return word in ("true", "yes")


def items_in(value: object) -> list[str]:
    items = value if isinstance(value, list | tuple) else str(value).replace("،", ",").split(",")
    return [str(item).strip() for item in items if str(item).strip()]


def _colours(value: object) -> tuple[str, ...]:
    count = whole_number(value)
    if not 2 <= (len(items_in(value)) if count is None else count) <= len(STANDARD_COLOURS):
        raise Expected(Message("a count from 2 to 10, or a list of that many names"))
    if count:
        return STANDARD_COLOURS[:count]
    what = Label("what was typed", "colour's name")
    names = tuple(tidy(name, what, limit=20) for name in items_in(value))
    palette_of(names)
    return names


def _points(value: object) -> Points:
    points = [decimal_number(item) for item in items_in(value)]
    if len(points) != 3 or not 1000 >= points[0] >= points[1] >= points[2] >= 0:
        raise Expected(
            Message("three numbers for a win, a draw and a loss, falling, such as 3,1,0")
        )
    if points[0] == points[2]:
        raise Expected(Message("more for a win than for a loss"))
    return Points(*points)


def _minutes(value: object) -> float:
    if not 0 < decimal_number(value) <= 1440:
        raise Expected(Message("a number of minutes above 0, up to 1,440"))
    return decimal_number(value)


_YES_AND_NO = {"yes": Label("a setting", "Yes"), "no": Label("a setting", "No")}
SWITCH = Kind(_yes_or_no, None, _YES_AND_NO)
COLOURS = Kind(_colours, "N|NAMES")
POINTS = Kind(_points, "W,D,L")
MINUTES = optional(Kind(_minutes))
