"""The reader of a page or a printout, whom the templates know as `t`."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from tournament.domain.text import printable, valid_language
from tournament.messages import Message, Pointer, Reader
from tournament.messages.language import SOURCE
from tournament.messages.reader import Fields
from tournament.messages.times import local_time, zone

_NO_NUMBER = "–"
_STOP_AFTER_AN_INITIAL = re.compile(r"( \w\.\u2069?)\.$")


class DocumentReader(Reader):
    """It gives plain text, never markup."""

    def __init__(self, lang: str = SOURCE) -> None:
        super().__init__(valid_language(lang))

    def __call__(self, text: str, /, **fields: object) -> str:
        """A figure that is not known yet, such as a waiting match's table, shows as a dash."""
        filled = {name: _NO_NUMBER if value is None else value for name, value in fields.items()}
        return super().__call__(text, **filled)

    def quote(self, text: str) -> str:
        """Wrapped in Unicode isolates, so that a name cannot reorder the words around it.

        `printable` would deface isolates that are there already, so a field holds a message and
        never the words made from one.
        """
        text = printable(text)
        return text if text.isascii() and not self.language.rtl else f"\u2068{text}\u2069"

    def number(self, value: float | None) -> str:
        if value is None:
            return _NO_NUMBER
        return self.say(round(value, 2) or 0).replace("-", "−")

    def moment(self, at: datetime) -> str:
        """By this computer's clock, in the reader's calendar."""
        if not self.language.solar_hijri:
            return local_time(at)
        local = at.astimezone()
        time = self.language.numerals(f"{local:%H:%M:%S}")
        told = f"{self.say(local.date())}{self.language.comma}{time} {self.quote(zone(at))}"
        return f"\u2068{told}\u2069"

    def score(self, totals: Iterable[int]) -> str:
        return "–".join(map(self.number, totals))

    def _sentences(self, message: Message, fields: Fields) -> Iterator[str]:
        """One that ends in "Ada L." needs no second full stop."""
        for sentence in super()._sentences(message, fields):
            yield _STOP_AFTER_AN_INITIAL.sub(r"\1", sentence)


class PaperReader(DocumentReader):
    """Of all the ways onward, only that of settling a tie is worth printing."""

    def name_for(self, pointer: Pointer, fields: Fields) -> str | None:
        if pointer.use_case != "tournaments.decide":
            return None
        return self.quote(
            "\u00a0".join(["mastermind", "tournament", "decide", str(fields["slug"])])
        )
