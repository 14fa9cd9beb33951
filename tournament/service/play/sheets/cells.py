"""Scores and marks in a sheet's cells, where a spreadsheet may have made a number of `5,4`."""

import re

from tournament.domain.errors import BadInput
from tournament.domain.play.pegs import Feedback, parse_feedback
from tournament.domain.play.results import parse_scores
from tournament.domain.rules import Rules
from tournament.domain.text import fold
from tournament.service.play.sheets.rows import SheetImport

_DATE = re.compile(r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}|[0-9]{1,2}[-. ]+[a-z]{3}")
_MARKS_AS_NUMBER = re.compile(r"([0-9])(?:\.([0-9])0?)?")
_TWO_GAMES = re.compile(r"([1-9][0-9]?)([.,])([1-9][0-9]?)")


def marks_in(job: SheetImport, row: int, cell: str) -> Feedback:
    if _DATE.fullmatch(fold(cell)):
        raise BadInput(
            "bad-row",
            "A spreadsheet has made the date '{cell}' of these marks; write them as 1b2w, which "
            "it leaves alone.",
            cell=cell,
        )
    if number := _MARKS_AS_NUMBER.fullmatch(fold(cell)):
        job.reading.doubts.add((row, "decimal"))
        cell = f"{number[1]},{number[2] or 0}"
    return parse_feedback(cell, job.rules.pegs)


def scores_in(job: SheetImport, row: int, cell: str) -> list[int]:
    if _DATE.fullmatch(fold(cell)):
        raise BadInput(
            "bad-row",
            "A spreadsheet has made the date '{cell}' of these scores; give each game a row of "
            "its own.",
            cell=cell,
        )
    if games := _TWO_GAMES.fullmatch(fold(cell)):
        first, mark, second = games.groups()
        may_have_lost_a_zero = _is_score(f"{second}0", job.rules)
        if mark == "." and may_have_lost_a_zero:
            raise BadInput(
                "bad-row",
                "A spreadsheet makes the number '{cell}' of both {short} and {long}; give each "
                "game a row of its own.",
                cell=cell,
                short=f"{first},{second}",
                long=f"{first},{second}0",
            )
        if mark == "." or may_have_lost_a_zero:
            job.reading.doubts.add((row, "decimal" if mark == "." else "one-or-ten"))
        cell = f"{first},{second}"
    return [guesses for _, guesses in parse_scores(cell, job.rules)]


def _is_score(text: str, rules: Rules) -> bool:
    try:
        return bool(parse_scores(text, rules))
    except BadInput:
        return False
