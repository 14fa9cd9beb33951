"""Checking a full score sheet against the rules alone, so that one bad row hides no other."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from tournament.domain.errors import BadInput
from tournament.domain.events import MatchScheduled, Source
from tournament.domain.play import moves, results
from tournament.domain.play.game import Game, Turn
from tournament.domain.play.match import Match
from tournament.domain.play.pegs import Feedback, Row
from tournament.domain.rules import Rules
from tournament.domain.text import whole_number
from tournament.messages import Message, Plural
from tournament.service.play.sheets.cells import marks_in
from tournament.service.play.sheets.rows import MoveRow, SheetImport

_ANY_FIXTURE = MatchScheduled("main", 1, 1, (Source("entrant", 1), Source("entrant", 2)))
_ANOTHER_ABOVE = {
    "maker": Message("This game has another codemaker above; check the game's number."),
    "breaker": Message("This game has another codebreaker above; check the game's number."),
}


class SheetGuess(NamedTuple):
    row: int
    pegs: Row
    marks: Feedback | None


@dataclass
class SheetGame:
    row: int
    code: Row | None = None
    guesses: list[SheetGuess] = field(default_factory=list)
    maker: int | None = None
    breaker: int | None = None
    reported_score: int | None = None
    out_of_time: int | None = None


@dataclass
class SheetMatch:
    row: int
    names_its_round: bool
    games: dict[int, SheetGame] = field(default_factory=dict)
    forfeiters: set[int] = field(default_factory=set)
    sound: bool = True


def checked(job: SheetImport, rows: Sequence[MoveRow], as_given: bool) -> dict[int, SheetMatch]:
    """The sheet's matches by number. What is wrong goes to the job's faults."""
    matches: dict[int, SheetMatch] = {}
    for row in job.progress(rows, Message("Checking")):
        if row.fault:  # It comes first, as the match's own cell may be what is wrong.
            job.faults.add(row.row, row.fault)
        with job.faults.at(row.row):
            if not row.match:
                raise BadInput(
                    "bad-row", "The match is missing; give its number in the first of its rows."
                )
            number = job.match_number(row.match)
            match = matches.setdefault(number, SheetMatch(row.row, bool(row.round)))
            was_sound, match.sound = match.sound, False
            _take_in(job, match, row, as_given or row.as_given)
            match.sound = was_sound
    return matches


def _take_in(job: SheetImport, match: SheetMatch, row: MoveRow, as_given: bool) -> None:
    if row.fault:
        raise BadInput("bad-row", row.fault)
    entrant_in = partial(job.entrant, match=job.match_number(row.match))
    if row.forfeited_by:
        match.forfeiters.add(entrant_in(row.forfeited_by))
    if not (row.code or row.guess or row.feedback or row.reported_score or row.out_of_time):
        if not row.forfeited_by:
            job.reading.skipped[row.row] = "no-move"
        return
    number = whole_number(row.game)
    if not number:
        raise BadInput(
            "bad-row", "The game needs its number: 1 for a match's first, 2 for the next."
        )
    game = match.games.setdefault(number, SheetGame(row.row))
    _read_code(game, row, job.rules)
    if row.guess:
        _read_guess(job, game, row, as_given)
    elif row.feedback:
        raise BadInput("bad-row", "There are marks but no guess.")
    if row.reported_score:
        (_, game.reported_score), *others = results.parse_scores(row.reported_score, job.rules)
        if others or game.code:
            raise BadInput(
                "bad-row", "A reported score is for one game, whose moves are not known."
            )
    for role, cell in ("maker", row.codemaker), ("breaker", row.codebreaker):
        if cell:
            entrant = entrant_in(cell)
            if getattr(game, role) not in (None, entrant):
                raise BadInput("bad-row", _ANOTHER_ABOVE[role])
            setattr(game, role, entrant)
    if row.out_of_time:
        game.out_of_time = entrant_in(row.out_of_time)


def _read_code(game: SheetGame, row: MoveRow, rules: Rules) -> None:
    if row.code:
        code = _pegs(row.code, rules, Message("In the code: {why}"))
        moves.check_code(code, rules)
        # The guesses below are marked against this code, whichever game they were meant for.
        earlier, game.code = game.code, code
        if code != earlier and row.row != game.row:
            game.guesses.clear()
            raise BadInput(
                "bad-row",
                "A new code needs a new game number; game {game} began in row {row}.",
                game=whole_number(row.game),
                row=game.row,
            )
    elif row.guess and row.row == game.row:
        raise BadInput(
            "bad-row",
            "Game {game} has no code, and a code never carries into another game.",
            game=whole_number(row.game),
        )


def _read_guess(job: SheetImport, game: SheetGame, row: MoveRow, as_given: bool) -> None:
    rules = job.rules
    pegs = _pegs(row.guess, rules, Message("In the guess: {why}"))
    marks = marks_in(job, row.row, row.feedback) if row.feedback else None
    if game.code is None:
        if game.reported_score or game.out_of_time:
            raise BadInput("bad-row", "A guess needs its game's code.")
        return  # The game's first row has been refused for that.
    if len(game.guesses) >= rules.max_guesses:
        raise BadInput(
            "bad-row",
            Plural(
                "A game has {count} guess at most; check the game's number.",
                "A game has {count} guesses at most; check the game's number.",
                count=rules.max_guesses,
            ),
        )
    # The guess is tried in a made-up match, so that faults in other rows cannot affect it.
    board = Game(1, 1, 2, game.code, turns=tuple(Turn(guess.pegs) for guess in game.guesses))
    game.guesses.append(SheetGuess(row.row, pegs, marks))
    moves.guess(
        Match(1, _ANY_FIXTURE, (1, 2), _ANY_FIXTURE.table, (board,)),
        rules,
        pegs,
        marks,
        as_given=as_given,
    )


def _pegs(cell: str, rules: Rules, blame: Message) -> Row:
    """`blame` says which cell is at fault, and gets the cause in its field `why`."""
    # A spreadsheet takes 0123 for a number, and drops the zero.
    has_zero = "0" in rules.colours or len(rules.colours) == 10
    try:
        typed = cell.zfill(rules.pegs) if has_zero and cell.isdecimal() else cell
        return rules.palette.parse(typed, rules.pegs)
    except BadInput as refusal:
        raise BadInput("bad-row", blame, why=refusal.message) from None
