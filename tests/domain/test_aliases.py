import random

import pytest

from tournament.domain.people import Details, aliases
from tournament.domain.short_names import initials, is_order_known, is_shortened, short_name


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Ada Lovelace", "Ada L."),
        ("Ada King Lovelace", "Ada L."),
        ("Lovelace, Ada", "Ada L."),
        ("King Lovelace,Ada Augusta", "Ada L."),
        ("Ada Lovelace, Jr.", "Ada L."),
        ("Ada (Byron) Lovelace (U8)", "Ada L."),
        ("Ada Lovelace 2", "Ada L."),
        ("ada.lovelace", "ada L."),
        ("A.Lovelace", "A. L."),
        ("Okafor C.", "O. C."),
        ("Fitzgerald AJ", "F. A."),
        ("McDONALD Ronnie", "Ronnie M."),
        ("ROTH Ida", "Ida R."),
        ("Ida VAN ROTH", "Ida V."),
        ("AJ Smith", "S. A."),
        ("JanKurz", "Jan K."),
        ("jankurz", "J."),
        ("سارا\u200cکریمی", "سارا ک."),
        ("ساراکریمی", "س."),
        ("王小明", "明."),
        ("Anne-Marie O'Neil-Day", "Anne-Marie O."),
        ("Émile van Österlé", "Émile Ö."),
        ("سارا کریمی", "سارا ک."),
        ("کریمی، سارا", "سارا ک."),
        ("محمد\u200cرضا احمدی", "محمد\u200cرضا ا."),
        ("محمد رضا احمدی", "محمد رضا ا."),
        ("محمد رضا", "محمد ر."),
        ("محمد حسین زاده", "محمد ح."),
        ("علي حسين\u200cزاده", "علي ح."),
        ("سید علی موسوی", "سید علی م."),
        ("سید موسوی", "سید م."),
        ("مینا کریمی تبریزی", "مینا ت."),
    ],
)
def test_a_short_name_keeps_only_the_surnames_initial(name, short):
    assert short_name(name) == short
    assert is_shortened(short)


@pytest.mark.parametrize("name", ["Ada", "Pupil 12", "سارا", "(Ada)", "?"])
def test_a_name_with_no_surname_stays_whole(name):
    assert short_name(name) == name
    assert not is_shortened(name)


def test_a_given_name_that_is_known_is_kept_while_it_is_part_of_the_name():
    assert short_name("Roth Ida", "Ida") == "Ida R."
    assert short_name("Mary Jane Watson", "Mary Jane") == "Mary Jane W."
    assert short_name("Eva Roth", "Ida") == "Eva R."


def test_namesakes_are_told_apart_by_club_then_category_and_then_in_order():
    people = [
        ("Ada L.", Details("Saadi", None, "U8")),
        ("Ada L.", Details("Hafez", None, "U10")),
        ("Ada L.", Details("Hafez", None, "U8")),
        ("ada L.", Details("Hafez", None, "U8")),
        ("Ada L. (2)", Details()),
        ("Ben K.", Details("Hafez")),
    ]
    assert [alias.label for alias in aliases(dict(enumerate(people))).values()] == [
        *("Ada L. (Saadi)", "Ada L. (U10)", "Ada L. (1)", "ada L. (3)", "Ada L. (2)", "Ben K.")
    ]


@pytest.mark.parametrize(
    ("given", "short"),
    [("Ida, Marie", "Ida, Marie R."), ("Ida (Idi)", "Ida R."), ("Ida & Co.", "Ida & Co. R.")],
)
def test_a_given_name_may_hold_any_sign(given, short):
    assert short_name(f"{given} Roth", given) == short


def test_any_name_can_be_shortened():
    rng = random.Random(1)
    pieces = ["Ida", "ROTH", "پور", "علی", "jr", "A.", *"℃№ـµ ,،()[]./_-\u200c&<\"'1"] + [" "] * 8
    for _ in range(3000):
        given, surname = ("".join(rng.choices(pieces, k=4)) for _ in range(2))
        name = f"{given} {surname} Kurz"
        assert short_name(name, given)
        assert is_order_known(name, given) or "Kurz" not in initials(name)
