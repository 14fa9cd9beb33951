"""A language: its catalogue, its digits, its lists. A new one is one file in `catalogues/`."""

import gettext
import io
from collections.abc import Sequence
from datetime import date
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from tournament.messages.message import Label, Message, Plural

if TYPE_CHECKING:
    from babel import Locale

SOURCE = "en"
CATALOGUES = Path(__file__).with_name("catalogues")
LANGUAGES = (SOURCE, *sorted(file.stem for file in CATALOGUES.glob("*.po")))

_NUMERALS = Label("the ten digits, the decimal point and the thousands separator", "0123456789.,")
_COMMA = Label("between items, with its space", ", ")

_CALENDAR = Label("the calendar of dates: gregorian or solar-hijri", "gregorian")


class Language:
    """Babel is imported only when it is needed, which for most commands in English is never."""

    def __init__(self, code: str) -> None:
        self.code = code
        self._catalogue = gettext.NullTranslations() if code == SOURCE else _compiled(code)
        self._numerals = str.maketrans(_NUMERALS.text, self.translate(_NUMERALS))
        self.comma = self.translate(_COMMA)

    def translate(self, message: Message) -> str:
        """Its text, with the fields still to be filled."""
        if isinstance(message, Plural):
            count = message.fields["count"]
            # gettext knows only whole numbers, and a fraction reads as a plural.
            whole = int(count) if isinstance(count, int | float) and count % 1 == 0 else 2
            return self._catalogue.ngettext(message.text, message.plural, whole)
        if isinstance(message, Label):
            return self._catalogue.pgettext(message.context, message.text)
        return self._catalogue.gettext(message.text)

    def numerals(self, figure: str) -> str:
        """A number that Python has formatted, in this language's digits."""
        local = figure.translate(self._numerals)
        # The mark keeps a minus on the left of its number in right-to-left text.
        return local.replace("-", "\u200e−") if figure.startswith("-") and self.rtl else local

    def date(self, day: date) -> str:
        """`14 March 2027`, or `۲۳ اسفند ۱۴۰۵`."""
        if self.solar_hijri:
            import jdatetime

            solar = jdatetime.date.fromgregorian(date=day, locale=jdatetime.FA_LOCALE)
            return self.numerals(f"{solar.day} {solar:%B} {solar.year}")
        from babel.dates import format_date

        return self.numerals(format_date(day, "long", self._locale))

    def months(self, *, solar_hijri: bool) -> list[str]:
        """Their names, as `date` writes them."""
        if solar_hijri:
            import jdatetime

            return list(
                jdatetime.date.j_months_fa if self.solar_hijri else jdatetime.date.j_months_en
            )
        from babel.dates import get_month_names

        return [name for _, name in sorted(get_month_names(locale=self._locale).items())]

    def listed(self, items: Sequence[str], last: Literal["and", "or"]) -> str:
        if len(items) < 2:
            return "".join(items)
        from babel.lists import format_list

        return format_list(items, "or" if last == "or" else "standard", self._locale)

    @property
    def solar_hijri(self) -> bool:
        return self.translate(_CALENDAR) == "solar-hijri"

    @property
    def name(self) -> str:
        """In the language itself."""
        return self._locale.get_language_name() or self.code

    @property
    def direction(self) -> str:
        return "ltr" if self.code == SOURCE else self._locale.text_direction

    @property
    def rtl(self) -> bool:
        return self.direction == "rtl"

    @cached_property
    def _locale(self) -> "Locale":
        from babel import Locale

        return Locale.parse("en_GB" if self.code == SOURCE else self.code)


@cache
def language(code: str) -> Language:
    """`code` is one of `LANGUAGES`."""
    return Language(code)


def _compiled(code: str) -> gettext.NullTranslations:
    """Compiled as it is read, so that no install can lack a built file or hold a stale one."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (CATALOGUES / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source, locale=code))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
