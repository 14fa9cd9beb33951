"""The reader of a page or a printout, whom the templates know as `t`."""

import re
from collections.abc import Iterable
from datetime import datetime
from itertools import accumulate

from tournament.domain.text import printable, rounded, valid_language
from tournament.messages import Fixed, Message, Pointer, Reader
from tournament.messages.language import SOURCE
from tournament.messages.message import MatchName, Said, Slug
from tournament.messages.reader import Fields
from tournament.messages.times import local_time, zone

_NO_NUMBER = "–"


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

        Words that were made from a message have isolates already, which pair up and are kept.
        """
        if "\u2068" in text and _has_paired_isolates(text):
            text = re.sub("[^\u2068\u2069]+", lambda part: printable(part[0]), text)
        else:
            text = printable(text)
        return text if text.isascii() and not self.language.rtl else f"\u2068{text}\u2069"

    def number(self, value: float | None, places: int = 2) -> str:
        if value is None:
            return _NO_NUMBER
        shown = value if isinstance(value, Fixed) else rounded(value, places) or 0
        return self.say(shown).replace("-", "−")

    def signed(self, value: float | None) -> str:
        """For an element that runs left to right, as the sign must stay on the left."""
        return "+" * ((value or 0) > 0) + self.number(value)

    def moment(self, at: datetime) -> str:
        """By this computer's clock, in the reader's calendar."""
        if not self.language.solar_hijri:
            return local_time(at)
        local = at.astimezone()
        time = self.language.numerals(f"{local:%H:%M:%S}")
        told = f"{self.say(local.date())}{self.language.comma}{time} {self.quote(zone(at))}"
        return Said(f"\u2068{told}\u2069")

    def score(self, totals: Iterable[float]) -> str:
        return "–".join(self.number(total, 3) for total in totals)


def _has_paired_isolates(text: str) -> bool:
    depths = list(accumulate((char == "\u2068") - (char == "\u2069") for char in text))
    return min(depths) == depths[-1] == 0


class LayReader(DocumentReader):
    """One who types no commands, and so knows tournaments and matches by name and not by slug."""

    def quote(self, text: str) -> str:
        if isinstance(text, MatchName):
            return self.say(Message("Match {match}", match=int(text.rpartition("/")[2])))
        return super().quote(text.called if isinstance(text, Slug) else text)


class PaperReader(LayReader):
    """A paper is read out, signed and kept, so it gives no advice on what to do at the desk."""

    uses_titles = True

    def name_for(self, pointer: Pointer, fields: Fields) -> str | None:
        return None
