import pytest

from tests.club import refused
from tournament.domain.standings.tiebreaks import TIEBREAKS
from tournament.render import labels
from tournament.render.looks import pegs_of, shortened
from tournament.render.reader import DocumentReader

en, fa = DocumentReader("en"), DocumentReader("fa")


def test_every_format_and_tiebreak_has_a_name():
    assert labels.TIEBREAKS.keys() == TIEBREAKS.keys()


@pytest.mark.parametrize(
    ("value", "english", "persian"),
    [(12, "12", "۱۲"), (2.5, "2.5", "۲٫۵"), (17 / 3, "5.67", "۵٫۶۷"), (-4.0, "−4", "\u200e−۴")],
)
def test_numbers_are_in_the_readers_numerals(value, english, persian):
    assert (en.number(value), fa.number(value)) == (english, persian)


def test_a_figure_that_is_not_known_is_a_dash():
    assert en.number(None) == "–"
    assert "–" in en("Table {table}", table=None)


def test_a_refused_name_cannot_turn_the_sentence_around():
    assert en.quote("A\u202eda") == "\u2068A\ufffdda\u2069"


def test_a_colour_is_named_in_the_readers_language_however_it_was_typed(desk):
    desk.tournaments.create("cup", colours=["red", "Gray", "سرخابی", "مشکی"])
    rules = desk.tournaments.rules("cup")
    english, persian = ([peg.label for peg in pegs_of(rules, t).values()] for t in (en, fa))
    assert english == ["red", "grey", "سرخابی", "black"]
    assert persian == ["قرمز", "خاکستری", "سرخابی", "سیاه"]


def test_a_name_is_kept_from_reordering_its_sentence_and_is_never_a_template():
    assert en("{first} v {second}", first="پریسا", second="{x} 7") == "\u2068پریسا\u2069 v {x} 7"
    assert "\u2068{x} 7\u2069" in fa("{first} v {second}", first="پریسا", second="{x} 7")


def test_an_unknown_language_is_refused():
    with refused("bad-language"):
        DocumentReader("../de")


def test_wide_letters_are_cut_sooner_than_narrow_ones():
    assert shortened("Ada", 10) == "Ada"
    assert shortened("W" * 20, 10) == "W" * 9 + "…"
    assert shortened("i" * 20, 10) == "i" * 20
