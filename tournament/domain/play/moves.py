"""Deciding the moves of a match: codes, guesses and time running out."""

import re
from collections.abc import Sequence

from tournament.domain import events
from tournament.domain.errors import BadInput, Conflict
from tournament.domain.events import NOBODY, Event
from tournament.domain.play.game import Game
from tournament.domain.play.match import Match
from tournament.domain.play.pegs import FEEDBACK, Feedback, Row, mark
from tournament.domain.play.program import require_two_people
from tournament.domain.rules import Rules
from tournament.domain.text import fold
from tournament.messages import Hint, Label, command, hints, option

_WHY_NOT_HELD = {
    "cancelled": Label("of a match", "its pairing was taken back"),
    "abandoned": Label("of a match", "the tournament was finished without it"),
    "called-off": Label("of a match", "it was called off"),
    None: Label("of a match", "it has no two players"),
}


def set_code(
    match: Match,
    rules: Rules,
    code: Row,
    salt: str,
    first_maker: int | None = None,
    *,
    arrived: str | None = None,
) -> list[Event]:
    require_two_people(match)
    require_between_games(match)
    check_code(code, rules)
    maker = choose_maker(match, first_maker)
    return [events.CodeSet(len(match.games) + 1, maker, code, salt, arrived)]


def guess(
    match: Match,
    rules: Rules,
    pegs: Row,
    placed: Feedback | None = None,
    *,
    as_given: bool = False,
    game_number: int | None = None,
    salt: str | None = None,
    arrived: str | None = None,
) -> list[Event]:
    game = _game_to_guess_in(match, rules, game_number, as_given)
    assert game.code is not None
    flagged = check_guess(pegs, [turn.guess for turn in game.turns], rules, as_given)
    right = mark(game.code, pegs)
    placed = wrong_mark(placed, right, as_given)
    row = len(game.turns) + 1
    return [
        events.GuessMade(game.number, row, pegs, flagged, salt, arrived),
        events.FeedbackGiven(game.number, row, right.black, right.white, placed),
    ]


def wrong_mark(placed: Feedback | None, right: Feedback, as_given: bool) -> Feedback | None:
    """What was placed, if it was wrong. Without `as_given`, that is taken for a typing slip."""
    if placed in (None, right):
        return None
    if not as_given:
        raise Conflict(
            "wrong-feedback",
            "That guess earns {right}, not {placed}; check the typing.",
            hints.AS_GIVEN,
            right=right,
            placed=placed,
        )
    return placed


def split_feedback(line: str, rules: Rules) -> tuple[str, str | None]:
    """Part a line such as `RBGY 0,3` into its guess and, if it has any, its feedback."""
    line = fold(line)
    found = re.fullmatch(rf"(.*[^ ,;])[ ,;]+({FEEDBACK.pattern})", line)
    if not found:
        return line, None
    try:
        rules.palette.parse(line, rules.pegs)
    except BadInput:
        return found[1], found[2]
    return line, None  # `1,2,3,4` is a whole row, with nothing after it.


def time_out(match: Match, entrant: int, reason: str | None) -> list[Event]:
    require_open(match)
    require_seated(match, entrant)
    if game := match.game_in_play:
        return [events.TimeRanOut(game.number, game.maker, entrant, reason)]
    if entrant != match.next_maker:
        raise _no_code_yet(match)
    return [events.TimeRanOut(len(match.games) + 1, entrant, entrant, reason)]


def choose_maker(match: Match, first_maker: int | None) -> int:
    """The desk may say who makes the first code of a pair; the second is then the other's."""
    if first_maker is None:
        return match.next_maker
    require_seated(match, first_maker)
    if match.between_pairs:
        return first_maker
    if first_maker == match.next_maker:
        raise Conflict(
            "maker-already-chosen",
            "{player} made the first code of this pair of games.",
            Hint("Leave out {how}.", option("first_maker")),
            player=match.opponent(first_maker),
        )
    return match.next_maker


def check_code(code: Row, rules: Rules) -> None:
    if not rules.code_duplicates and len(set(code)) < len(code):
        raise BadInput(
            "duplicate-in-code", "A colour may not repeat in a code here; set another code."
        )


def check_guess(pegs: Row, earlier: Sequence[Row], rules: Rules, as_given: bool) -> bool:
    """Whether the guess breaks a duplicate rule, which only `as_given` lets it do."""
    if not rules.guess_duplicates and len(set(pegs)) < len(pegs):
        if not as_given:
            raise BadInput(
                "duplicate-in-guess",
                "A colour may not repeat in a guess; guess again.",
                hints.AS_GIVEN,
            )
        return True
    if not rules.repeat_guesses and pegs in earlier:
        if not as_given:
            raise Conflict(
                "repeated-guess",
                "That was already guessed in row {row}, and guesses may not repeat; guess again.",
                hints.AS_GIVEN,
                row=earlier.index(pegs) + 1,
            )
        return True
    return False


def require_seated(match: Match, entrant: int) -> None:
    if entrant not in match.seats:
        raise Conflict(
            "not-in-match",
            "{player} is not in {match}.",
            hints.SEE_OPEN_MATCHES,
            player=entrant,
            match=match.number,
        )


def require_held(match: Match) -> None:
    if match.dropped or NOBODY in match.seats:
        raise Conflict(
            "match-not-held",
            "{match} is not being played: {why}.",
            match=match.number,
            why=_WHY_NOT_HELD["called-off" if match.called_off_by else match.dropped],
        )


def require_real(match: Match) -> None:
    """Two players have met, or can meet, in this match."""
    require_held(match)
    if None in match.seats:
        raise Conflict(
            "match-waiting",
            "{match} is waiting for its players; finish the matches that lead to it first.",
            match=match.number,
        )


def require_open(match: Match) -> None:
    require_real(match)
    if match.result:
        has_moves = bool(match.standing_games) and not match.standing_games[-1].reported
        raise Conflict(
            "match-finished",
            "{match} is finished.",
            hints.TAKE_BACK if match.standing_games and not has_moves else None,
            Hint(
                "To change it, use {how}.",
                *[command("moves.undo")] * has_moves,
                command("matches.correct"),
                command("matches.reset"),
            ),
            match=match.number,
        )


def require_between_games(match: Match) -> None:
    require_open(match)
    if game := match.game_in_play:
        raise Conflict(
            "game-in-play",
            "Game {game} of {match} is still in play, and {player} is to guess; finish it first.",
            Hint("To take moves back, use {how}.", command("moves.undo")),
            game=game.number,
            match=match.number,
            player=game.breaker,
        )


def _game_to_guess_in(match: Match, rules: Rules, number: int | None, as_given: bool) -> Game:
    if number is not None and as_given and went_on_at_the_board(match.game(number), rules):
        return match.game(number)
    require_open(match)
    game = match.game_in_play
    if number is not None and match.game(number) is not game:
        raise Conflict(
            "game-over",
            "Game {game} of {match} is over.",
            Hint("To see what is next, use {how}.", command("matches.show")),
            game=number,
            match=match.number,
        )
    if game is None and match.queued and match.is_solo:
        raise no_board_yet(match)
    if game is None:
        raise _no_code_yet(match)
    return game


def went_on_at_the_board(game: Game, rules: Rules) -> bool:
    """A wrong mark ended the game, but the players could not know until the code was shown."""
    return (
        game.ending is not None
        and not game.struck_out
        and rules.wrong_feedback != "correct"
        and any(turn.placed for turn in game.turns)
        and len(game.turns) < rules.max_guesses
        and game.turns[-1].told.black < rules.pegs
    )


def no_board_yet(match: Match) -> Conflict:
    return Conflict("match-queued", "{match} is waiting for a free board.", match=match.number)


def _no_code_yet(match: Match) -> Conflict:
    return Conflict(
        "no-code-yet",
        "No game of {match} is in play; {player} sets a code first.",
        Hint("To set it, use {how}.", command("moves.code")),
        match=match.number,
        player=match.next_maker,
    )


def game_over(game: Game) -> Conflict:
    return Conflict(
        "game-over",
        "Game {game} was over after row {row}. If it went on, a row or the code is wrong.",
        game=game.number,
        row=len(game.turns),
    )
