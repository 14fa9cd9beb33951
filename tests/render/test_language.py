import re

import pytest

from tests.club import refused
from tournament.domain.draw.formats import FORMATS
from tournament.domain.standings.tiebreaks import TIEBREAKS
from tournament.render.language import LANGUAGES, language
from tournament.render.looks import shortened

en, fa = map(language, LANGUAGES)


def fields(t):
    """By key, whether or not the phrase has plural forms."""
    found = {}
    for key, phrase in t.phrases.items():
        plain = re.sub(r"\.(one|other)$", "", key)
        found.setdefault(plain, set()).update(re.findall(r"\{(\w+)\}", phrase))
    return found


def test_persian_has_every_phrase_with_the_same_fields():
    assert fields(fa) == fields(en)


def test_every_format_and_tiebreak_has_a_name():
    assert en.section("format").keys() == FORMATS.keys()
    assert en.section("tiebreak").keys() == TIEBREAKS.keys()


@pytest.mark.parametrize(
    ("value", "english", "persian"),
    [(12, "12", "۱۲"), (2.5, "2.5", "۲٫۵"), (17 / 3, "5.67", "۵٫۶۷"), (-4.0, "−4", "\u200e−۴")],
)
def test_numbers_are_in_the_readers_numerals(value, english, persian):
    assert (en.number(value), fa.number(value)) == (english, persian)


def test_a_count_picks_the_form():
    assert [en("career.guesses", count=n) for n in (1, 2)] == ["1 guess", "2 guesses"]


def test_a_name_is_kept_from_reordering_its_sentence_and_is_never_a_template():
    assert en("versus", first="پریسا", second="{x} 7") == "\u2068پریسا\u2069 v {x} 7"
    assert "\u2068{x} 7\u2069" in fa("versus", first="پریسا", second="{x} 7")


def test_an_unknown_language_is_refused():
    with refused("bad-language"):
        language("../de")


def test_wide_letters_are_cut_sooner_than_narrow_ones():
    assert shortened("Ada", 10) == "Ada"
    assert shortened("W" * 20, 10) == "W" * 9 + "…"
    assert shortened("i" * 20, 10) == "i" * 20
