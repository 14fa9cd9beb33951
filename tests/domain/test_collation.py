import pytest

from tournament.domain.collation import search_key, sort_key
from tournament.domain.text import fold


@pytest.mark.parametrize(
    "names",
    [
        ["adam", "Álvaro", "Émile", "Eva", "Łukasz", "Marta", "Zoe", "Zoë", "Zoe Z", "آرش"],
        list("آابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی"),
        ["بهرام", "پریسا", "كاوه", "کیان", "مريم", "مونا", "مهسا", "وحید", "هادی", "ياسمن"],
        ["Pupil 2", "Pupil 09", "Pupil ۱۰", "Pupil 100", "Pupil A"],
        ["Ann Zee", "Anna Bell"],
    ],
)
def test_names_are_in_the_order_that_their_readers_expect(names):
    backwards = names[::-1]
    assert sorted(backwards, key=sort_key) == names


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *[("alvaro", "Álvaro"), ("zoe", "Zoë"), ("muller", "Müller"), ("lukasz", "Łukasz")],
        *[("soren", "Søren"), ("isik", "Işık"), ("ارش", "آرش"), ("محمد", "مُحَمَّد")],
    ],
)
def test_a_search_needs_no_accents_though_the_names_stay_different(typed, name):
    assert search_key(typed) == search_key(name) == typed
    assert fold(typed) != fold(name)


def test_a_search_keeps_the_letters_of_other_scripts_apart():
    assert len(set(map(search_key, "سصثs"))) == 4
