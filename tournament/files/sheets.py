"""Reading score sheets: every move, or results only."""

from collections.abc import Iterator
from pathlib import Path

from tournament.domain.text import fold
from tournament.files.cells import digits
from tournament.files.headers import Layout
from tournament.files.records import Record
from tournament.files.tables import Table, read_table
from tournament.messages import Label
from tournament.render.headings import YES
from tournament.service.core.rows.reading import Rows
from tournament.service.play.sheets.rows import MoveRow, ResultRow, Sheet

_MATCH = "match, match number, match no, match id, مسابقه, شماره مسابقه, دیدار"

SCORE_SHEET = Layout(
    Label("kind of table", "score sheet"),
    {
        "match": _MATCH,
        "game": "game, game number, game no, بازی, شماره بازی, دست",
        "code": "code, secret code, secret, hidden code, رمز, کد",
        "guess": "guess, guessed, guesses, حدس",
        "black": "black, blacks, black pegs, سیاه, مشکی",
        "white": "white, whites, white pegs, سفید",
        "feedback": "feedback, marks, بازخورد",
        "codemaker": "codemaker, maker, رمزگذار, رمزساز",
        "codebreaker": "codebreaker, breaker, رمزگشا, رمزشکن",
        "round": "round, دور",
        "as given": "as given",
        "reported score": "reported score",
        "out of time": "out of time",
        "forfeited by": "forfeited by",
    },
    ["match", "game", "code", "guess"],
    unshared=["guess"],
)
_RESULTS_SHEET = Layout(
    Label("kind of table", "results sheet"),
    {
        "match": _MATCH,
        "player": "player, player name, name, player 1, player a, بازیکن, نام",
        "guesses": "guesses, player guesses, player's guesses, guesses 1, player 1 guesses, score, "
        "player score, score 1, حدس ها, تعداد حدس, حدس, حدس های بازیکن",
        "opponent": "opponent, opponent name, player 2, player b, حریف",
        "opponent_guesses": "opponent guesses, opponent's guesses, guesses against, guesses 2, "
        "player 2 guesses, opponent score, opponent's score, score 2, حدس های حریف, "
        "تعداد حدس حریف, حدس حریف",
    },
    ["player", "guesses", "opponent", "opponent_guesses"],
    unshared=["guesses", "opponent_guesses"],
)
_YES = frozenset({"yes", "y", "true", "1", "x", "بله"})


def read_sheet(
    source: Path | bytes,
    *,
    encoding: str | None = None,
    worksheet: str | None = None,
    column: list[str] | None = None,
    header_row: int | None = None,
) -> Sheet:
    """Each of `column` is a `FIELD=HEADER`, for a heading that is not known or is mistaken."""
    layouts = [SCORE_SHEET, _RESULTS_SHEET]
    table = read_table(
        source,
        layouts,
        encoding=encoding,
        worksheet=worksheet,
        column=column,
        header_row=header_row,
    )
    if table.layout.kind is SCORE_SHEET.kind:
        return Sheet(moves=Rows(_moves(table), table.reading))
    return Sheet(results=Rows(map(_result, table.records), table.reading))


def _moves(table: Table) -> Iterator[MoveRow]:
    yes = _YES | table.layout.translations(YES)
    match = game = ""
    for record in table.records:
        match = digits(record.get("match")) or match
        game = digits(record.get("game")) or game
        yield MoveRow(
            record.row,
            match,
            game,
            code=digits(record.get("code")),
            guess=digits(record.get("guess")),
            feedback=_feedback(record),
            codemaker=record.get("codemaker"),
            codebreaker=record.get("codebreaker"),
            round=record.get("round"),
            as_given=fold(record.get("as given")) in yes,
            reported_score=digits(record.get("reported score")),
            out_of_time=record.get("out of time"),
            forfeited_by=record.get("forfeited by"),
            fault=record.fault,
        )


def _feedback(record: Record) -> str:
    marks = digits(record.get("black")), digits(record.get("white"))
    if not any(marks):
        return record.get("feedback")
    # On paper, a blank or a dash beside the other colour's count is no pegs.
    return ",".join(mark.strip("-–—") or "0" for mark in marks)


def _result(record: Record) -> ResultRow:
    return ResultRow(
        record.row,
        digits(record.get("match")),
        players=(record.get("player"), record.get("opponent")),
        scores=(digits(record.get("guesses")), digits(record.get("opponent_guesses"))),
        fault=record.fault,
    )
