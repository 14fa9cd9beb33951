from collections import Counter
from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.club import refused
from tournament import Refusal, Rules
from tournament.domain.play.moves import split_feedback
from tournament.domain.play.palette import Palette
from tournament.domain.play.pegs import mark, parse_feedback

MARKS = [(b, w) for b in range(5) for w in range(5 - b) if (b, w) != (3, 1)]
# How often each mark occurs over every pair of code and guess, in the order above.
COUNTS = {
    6: "121590 313440 288120 82080 4770 234000 293760 114480 5760 136080 51840 6480 25920 1296",
    8: "2217320 4342464 2737952 517440 19320 2593024 2386944 618240 21504 924672 258048 21504 "
    "114688 4096",
}


def row(typed):
    return Rules().palette.parse(typed, 4)


@pytest.mark.parametrize("colours", COUNTS)
def test_the_marks_over_all_pairs_are_the_known_counts(colours):
    rows = list(product(range(colours), repeat=4))
    # Renaming colours changes no mark, so one code can stand for all of its pattern.
    patterns = Counter(tuple(list(dict.fromkeys(r)).index(peg) for peg in r) for r in rows)
    counts = Counter()
    for code, codes in patterns.items():
        for guess in rows:
            counts[mark(code, guess)] += codes
    assert counts == dict(zip(MARKS, map(int, COUNTS[colours].split()), strict=True))


@given(st.permutations(range(8)), *[st.tuples(*[st.integers(0, 7)] * 4)] * 2)
def test_renaming_the_colours_changes_no_mark(renamed, code, guess):
    assert mark(code, guess) == mark(*(tuple(renamed[peg] for peg in r) for r in (code, guess)))


@pytest.mark.parametrize(
    ("code", "guess", "feedback"),
    [
        ("BRBG", "RBGY", (0, 3)),
        ("1234", "1111", (1, 0)),
        ("1234", "1122", (1, 1)),
        ("3632", "6326", (0, 3)),
    ],
)
def test_each_peg_counts_once(code, guess, feedback):
    assert mark(row(code), row(guess)) == feedback


@pytest.mark.parametrize(
    "typed",
    [
        "blue red blue green",
        ["blue", "red", "blue", "green"],
        "Blue,Red,Blue,Green",
        "BRBG",
        "b r b g",
        "b-r-b-g",
        "2123",
        "۲۱۲۳",
        "٢١٢٣",
        "«آبی، قرمز، آبی، سبز»",
        "آبي قرمز آبي سبز",
        "\u200fآبی\u00a0قرمز آبی سبز",
        "blue R 2 سبز",
    ],
)
def test_a_row_is_read_however_it_is_typed(typed):
    assert row(typed) == (1, 0, 1, 2)


def test_brown_has_three_persian_spellings():
    assert row("قهوه‌ای قهوهای قهوه ای سفید") == row("NNNW")


def test_a_box_of_digits_means_its_digits():
    assert Palette("0123456789").parse("0193", 4) == (0, 1, 9, 3)


def test_the_tenth_colour_is_typed_as_zero():
    assert Palette(list("abcdefghij")).parse("1290", 4) == (0, 1, 8, 9)


@pytest.mark.parametrize("names", list(permutations(["rose", "red", "gray", "light blue"]))[::5])
def test_every_colour_in_a_box_has_a_letter_of_its_own(names):
    palette = Palette(names)
    assert palette.parse(palette.letters((0, 1, 2, 3)), 4) == (0, 1, 2, 3)
    assert palette.names(palette.parse("R grey light blue rose", 4)) == [
        *("red", "gray", "light blue", "rose")
    ]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("red blue gren yellow", "Did you mean green?"),
        ("red blue magenta yellow", "'magenta'"),
        ("red blue black yellow", "'black'"),
        ("1239", "'9'"),
    ],
)
def test_an_unknown_colour_is_named(typed, words):
    with refused("unknown-colour") as caught:
        row(typed)
    assert words in str(caught.value)


@pytest.mark.parametrize("typed", ["WPNQ", "WPNOO", "WPN", "wpnredredred"])
def test_a_refused_row_is_not_repeated(typed):
    with pytest.raises(Refusal) as caught:
        row(typed)
    assert "wpn" not in str(caught.value).lower()


@pytest.mark.parametrize("typed", ["1,2", "1b2w", "1B 2W", "۱،۲", " 1, 2 "])
def test_feedback_is_black_then_white(typed):
    assert parse_feedback(typed, 4) == (1, 2)


@pytest.mark.parametrize("typed", ["3,1", "2,3", "5,0"])
def test_impossible_feedback_is_refused(typed):
    with refused("impossible-feedback"):
        parse_feedback(typed, 4)


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("RBGY 0,3", ("rbgy", "0,3")),
        ("red blue green yellow 0b3w", ("red blue green yellow", "0b3w")),
        ("1,2,3,4", ("1,2,3,4", None)),
        ("1, 2, 3, 4", ("1, 2, 3, 4", None)),
        ("1,2,3,4 1,2", ("1,2,3,4", "1,2")),
        ("red,blue,3,4", ("red,blue,3,4", None)),
        ("RBGY", ("rbgy", None)),
    ],
)
def test_a_line_may_end_in_feedback(line, parts):
    assert split_feedback(line, Rules()) == parts


@given(st.text() | st.text("RBGY0123456789۱۲,، bwقهوه‌ای"))
def test_any_text_is_a_row_or_a_refusal(typed):
    try:
        pegs = row(typed)
    except Refusal as refusal:
        code = refusal.code
    else:
        code = None
        assert row(Rules().palette.letters(pegs)) == pegs
    assert code in (None, "unknown-colour", "wrong-length")
