"""Where a message becomes a sentence."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from functools import cache
from string import Formatter

from tournament.messages.language import SOURCE, language
from tournament.messages.message import Fixed, Hint, Later, Listed, Message, Pointer, Said

Fields = Mapping[str, object]

_SEPARATORS = {"sentences": " ", "lines": "\n"}
_ABBREVIATED = re.compile(r"\w\.\u2069?$")
"""A sentence that ends in "Ada L." or "Jr." needs no second full stop."""


class Reader:
    """Whoever is being told, in one of `LANGUAGES`. This one is a Python program.

    The terminal, the API and the pages each have a subclass, with their own names for things.
    """

    uses_titles = False
    """They know a tournament by its title, and never see its slug."""

    def __init__(self, lang: str = SOURCE) -> None:
        self.language = language(lang)

    def __call__(self, text: str, /, **fields: object) -> str:
        """Short for `say(Message(...))`. The catalogues find it only under the name `t`."""
        return self.say(Message(text, **fields))

    def say(self, told: object, around: Fields | None = None) -> str:
        """A message, or anything that a field can hold. `around` has further fields for it."""
        return self._word(told, "", around or {})

    def translated(self, told: Message | str) -> str:
        """For data that may be ours or a user's: a message is worded, and text is left alone."""
        return told if isinstance(told, str) else self.say(told)

    def fields(self, message: Message) -> dict[str, object]:
        """Its fields for a program: as they are, but with any messages among them worded."""

        def plain(value: object) -> object:
            if isinstance(value, list):
                return list(map(plain, value))
            if isinstance(value, dict):
                return {key: plain(each) for key, each in value.items()}
            worded = isinstance(value, Message | Pointer)
            return self.say(value, message.fields) if worded else value

        return {name: plain(value) for name, value in message.fields.items()}

    def name_for(self, pointer: Pointer, fields: Fields) -> str | None:
        """What this reader knows it as, or None if they have no means of using it."""
        use_case, field, value = pointer
        given = field if value is None else f"{field}={value}"
        return f"`{use_case}({given or ''})`" if use_case else f"`{given}`"

    def quote(self, text: str) -> str:
        """Users' text, made fit to stand in a sentence."""
        return text

    def _word(self, value: object, spec: str, fields: Fields) -> str:
        if isinstance(value, Said):
            return value
        if isinstance(value, str):
            return self.quote(value) if value else ""
        if isinstance(value, Fixed):
            spec = f".{value.places}f"
        if isinstance(value, int | float):
            default = ".10g" if isinstance(value, float) else ""
            return self.language.numerals(format(value, spec or default))
        if type(value) is date:
            return self.language.date(value)
        if isinstance(value, Later):
            value = value.make()
        if isinstance(value, list):
            value = Listed(value)
        if isinstance(value, Listed):
            return self._listed(value, fields)
        if isinstance(value, Message):
            return " ".join(filter(None, self._sentences(value, {**fields, **value.fields})))
        if isinstance(value, Pointer):
            return self.name_for(value, fields) or Reader.name_for(self, value, fields) or ""
        # A refusal, a feedback and some views bring their own words.
        if isinstance(message := getattr(value, "message", None), Message):
            return self._word(message, spec, fields)
        return "" if value is None else self.quote(str(value))

    def _sentences(self, message: Message, fields: Fields) -> Iterator[str]:
        how = ""
        if isinstance(message, Hint):
            names = (self.name_for(pointer, fields) for pointer in message.pointers)
            how = self.language.listed(list(dict.fromkeys(filter(None, names))), "or")
            if not how:
                return
        words: list[str] = []
        for literal, name, spec in _parsed(self.language.translate(message)):
            ends_in_a_stop = literal[:1] == "." and words and _ABBREVIATED.search(words[-1])
            words.append(literal[1:] if ends_in_a_stop else literal)
            if name == "how" and how:
                words.append(how)
            elif name:
                words.append(self._word(fields.get(name, "…"), spec, fields))
        yield "".join(words).strip(" ")
        yield from (self._word(follower, "", fields) for follower in message.followers)

    def _listed(self, listed: Listed, fields: Fields) -> str:
        items = [words for item in listed.items if (words := self._word(item, "", fields))]
        if listed.joining == "and" or listed.joining == "or":
            return self.language.listed(items, listed.joining)
        return _SEPARATORS.get(listed.joining, self.language.comma).join(items)


@cache
def _parsed(text: str) -> list[tuple[str, str | None, str]]:
    return [(literal, name, spec or "") for literal, name, spec, _ in Formatter().parse(text)]


def in_english(told: object) -> str:
    """For where nobody's language is known, such as an exception's text."""
    return Reader().say(told)
