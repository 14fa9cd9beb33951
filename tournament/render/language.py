"""The words and numerals of each language, from the TOML files beside this one."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from tournament.domain.errors import BadInput

LANGUAGES = ("en", "fa")


class Language:
    """Call it for a phrase: `t("round", round=3)`. It gives plain text, never markup."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.phrases = _phrases(f"{code}.toml") | _phrases(f"{code}-live.toml")
        self.direction = self.phrases["language.direction"]
        self.rtl = self.direction == "rtl"
        self._numerals = str.maketrans("0123456789.", self.phrases["language.numerals"])

    def __call__(self, key: str, /, **fields: object) -> str:
        """A phrase with the forms `one` and `other` is chosen by the field `count`."""
        if key not in self.phrases:
            key += ".one" if fields.get("count") == 1 else ".other"
        return self.phrases[key].format_map({k: self._field(v) for k, v in fields.items()})

    def section(self, name: str) -> dict[str, str]:
        """Its phrases with their fields still open, for a script to fill."""
        prefix = f"{name}."
        phrases = self.phrases.items()
        return {key.removeprefix(prefix): text for key, text in phrases if key.startswith(prefix)}

    def number(self, value: float | None) -> str:
        if value is None:
            return "–"
        digits = f"{round(abs(value), 2):.10g}".translate(self._numerals)
        # The mark keeps a minus on the left of its number in right-to-left text.
        return digits if value >= 0 else ("\u200e−" if self.rtl else "−") + digits

    def score(self, totals: Iterable[int]) -> str:
        return "–".join(map(self.number, totals))

    def listed(self, names: Iterable[str]) -> str:
        return self.phrases["language.comma"].join(map(self.isolated, names))

    def isolated(self, name: str) -> str:
        """A name that cannot reorder the words around it, whichever way it is written."""
        return name if name.isascii() and not self.rtl else f"\u2068{name}\u2069"

    def _field(self, value: object) -> str:
        if value is None or isinstance(value, int | float):
            return self.number(value)
        return self.isolated(str(value))


@cache
def language(code: str) -> Language:
    if code not in LANGUAGES:
        raise BadInput("bad-language", "The languages are en and fa, not '{lang}'.", lang=code)
    return Language(code)


def _phrases(name: str) -> dict[str, str]:
    source = files("tournament.render").joinpath(name).read_text(encoding="utf-8")
    return dict(_flattened(tomllib.loads(source)))


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
