"""No desk can try a phone's code without leaving a trace."""

import pytest

from tests import club
from tests.web.hall import Hall

CODE, NEAR, FAR = "BRBG", "BRBY", "WWWW"


@pytest.fixture
def hall(file_desk):
    club.start(file_desk)
    hall = Hall(file_desk)
    hall.post("Ada", "code", pegs=CODE)
    hall.post("Ben", "guesses", pegs="RRGG")
    return hall


@pytest.mark.parametrize("marks", ["3,0", "0,0"])
def test_marks_are_refused_alike_whether_right_or_wrong(hall, marks):
    seq = hall.seq
    for path, sent in {
        "guesses": {"pegs": NEAR, "feedback": marks},
        "lines": {"line": f"{NEAR} {marks}"},
        "cells": {"pegs": f"{NEAR} {marks}", "game": 1, "row": 2},
        "games/1/correct": {"rows": f"{NEAR} {marks}", "reason": "slip"},
    }.items():
        assert hall.post("director", path, status=409, **sent)["code"] == "marks-on-a-phone"
    assert hall.seq == seq


def test_the_dry_run_of_a_correction_is_the_same_whatever_the_row_would_earn(hall):
    def correct(pegs, **how):
        return hall.post("director", "games/1/correct", pegs=pegs, row=1, reason="slip", **how)

    tried = [correct(pegs, dry_run=True) for pegs in (CODE, NEAR, FAR)]
    assert tried[0] == tried[1] == tried[2]
    assert tried[0]["changes"] == correct(NEAR)["changes"][:1]


def test_a_codes_cell_asks_even_if_the_code_is_right(hall):
    for pegs in CODE, FAR:
        asked = hall.post("scorekeeper", "cells", pegs=pegs, game=1, status=422)
        assert asked["code"] == "cell-filled"
