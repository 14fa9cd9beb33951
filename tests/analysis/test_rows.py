import random
from collections import Counter
from itertools import permutations, product

import pytest

from tournament.analysis.rows import every_row, mark_number
from tournament.domain.play.pegs import Feedback, mark


@pytest.mark.parametrize(("pegs", "colours"), [(3, 2), (3, 5), (4, 3), (6, 2)])
def test_every_pair_is_marked_as_the_domain_marks_it(pegs: int, colours: int) -> None:
    plain = list(product(range(colours), repeat=pegs))
    rows = every_row(pegs, colours, True)
    for guess, split in zip(plain, rows.splits(rows), strict=True):
        marks = {code: mark(code, guess) for code in plain}
        for feedback, size in Counter(marks.values()).items():
            fitting = rows.fitting((guess, feedback))
            assert [fitting[at] for at in range(len(fitting))] == [
                code for code in plain if marks[code] == feedback
            ]
            assert split[mark_number(feedback, pegs)] == size
        assert split.tolist() == rows.split(guess).tolist()


def test_the_largest_board_fits_in_the_bits() -> None:
    rng = random.Random(1)
    rows = every_row(6, 10, True)
    codes = rows.where(rows.places % 9973 == 0)
    plain = [codes[at] for at in range(len(codes))]
    assert {colour for code in plain for colour in code} == set(range(10))
    for guess in [(9,) * 6, (0,) * 6, (8, 9, 8, 9, 9, 0), *rng.sample(plain, 20)]:
        expected = Counter(mark_number(mark(code, guess), 6) for code in plain)
        assert Counter(dict(enumerate(codes.split(guess).tolist()))) == expected


def test_marks_over_all_pairs_have_their_known_frequencies() -> None:
    known = {
        0: [121590, 313440, 288120, 82080, 4770],
        1: [234000, 293760, 114480, 5760],
        2: [136080, 51840, 6480],
        3: [25920, 0],
        4: [1296],
    }
    rows = every_row(4, 6, True)
    found = rows.splits(rows).sum(axis=0)
    assert {
        black: [found[mark_number(Feedback(black, white), 4)] for white in range(5 - black)]
        for black in range(5)
    } == known


def test_rows_without_duplicates_come_lowest_first() -> None:
    rows = every_row(3, 5, False)
    assert [rows[at] for at in range(len(rows))] == list(permutations(range(5), 3))
