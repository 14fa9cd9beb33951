"""Who may do what."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from tournament.domain.errors import Refusal, listed
from tournament.domain.play.clock import sides
from tournament.domain.play.match import Match
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.unit_of_work import UnitOfWork, naming
from tournament.store import tokens
from tournament.store.tokens import Role, Token


class Unrecognised(Refusal):
    """No token was given, or none that is in force."""


class Forbidden(Refusal):
    """The token is good, but not for this."""


class Action(StrEnum):
    CODE = "code"
    GUESS = "guess"
    READY = "ready"
    CLAIM = "claim"
    LINE = "line"
    RESULT = "result"
    UNDO = "undo"
    TIMEOUT = "timeout"
    FORFEIT = "forfeit"
    CORRECT = "correct"
    CORRECT_MOVE = "correct_move"
    RESET = "reset"
    PAUSE = "pause"
    RESUME = "resume"
    GIVE_TIME = "give_time"
    ENTER = "enter"
    WITHDRAW = "withdraw"
    START = "start"
    NEXT_ROUND = "next_round"
    REPAIR_ROUND = "repair_round"
    UNDO_ROUND = "undo_round"
    FINISH = "finish"


_DIRECTOR: tuple[Role, ...] = ("director",)
_DESK: tuple[Role, ...] = ("scorekeeper", *_DIRECTOR)
_ACTIONS: dict[Action, tuple[Role, ...]] = {
    Action.READY: ("player",),
    **dict.fromkeys([Action.CODE, Action.GUESS, Action.CLAIM], ("player", *_DESK)),
    **dict.fromkeys([Action.LINE, Action.RESULT, Action.UNDO, Action.TIMEOUT], _DESK),
}
"""Every other action is the director's alone."""
_OPTIONS = {
    # A refused feedback or a dry run would be a free look at the marks.
    **dict.fromkeys(["feedback", "dry_run", "as_given", "first_maker"], _DESK),
    "cascade": _DIRECTOR,
}


class Attempt(NamedTuple):
    """A change that somebody asks for with a token."""

    secret: str
    action: Action
    slug: str
    match: int | None = None
    game: int | None = None
    """The game that a move is meant for, if it says."""
    options: Collection[str] = ()
    """The names of those that it uses."""


def recognise(work: UnitOfWork, secret: str) -> Token:
    if token := tokens.in_force(work.transaction, secret):
        return token
    raise Unrecognised(
        "bad-token", "That token is unknown or has been revoked; ask the director for a new link."
    )


def admit(work: UnitOfWork, attempt: Attempt) -> tuple[Token, Ledger]:
    """The checks that hold however play stands. `require_own_move` makes the rest."""
    token = recognise(work, attempt.secret)
    _require_role(token, _ACTIONS.get(attempt.action, _DIRECTOR), "do that")
    for option in attempt.options:
        if option in _OPTIONS:
            _require_role(token, _OPTIONS[option], f"send {option}")
    ledger = work.ledger(attempt.slug)
    if token.tournament_id not in (None, ledger.id):
        raise Forbidden("wrong-tournament", "This token is for {slug} alone.", slug=token.slug)
    return token, ledger


def require_own_move(token: Token, ledger: Ledger, attempt: Attempt) -> None:
    if token.entrant and attempt.match is not None:
        with naming(ledger):
            _require_own(token.entrant, ledger.state.match(attempt.match), attempt)


def _require_role(token: Token, roles: Collection[Role], what: str) -> None:
    if token.role not in roles:
        raise Forbidden(
            "wrong-role",
            "A {role} may not {what}; that is for {roles}.",
            role=token.role,
            what=what,
            roles=listed([f"a {role}" for role in roles], "or"),
        )


def _require_own(entrant: int, match: Match, attempt: Attempt) -> None:
    if entrant not in match.seats:
        raise Forbidden("not-your-match", "You are not playing in {match}.", match=match.number)
    if attempt.action not in (Action.CODE, Action.GUESS):
        return
    game, maker, breaker = sides(match)
    # In any other game, or a match that is not open, the rules refuse a move whoever makes it.
    if attempt.game in (None, game) and match.status in ("ready", "playing"):
        mover, move = (maker, "code") if attempt.action is Action.CODE else (breaker, "guesses")
        if entrant != mover:
            raise Forbidden(
                "not-your-move",
                "{player} makes the {move} in game {game}.",
                player=mover,
                move=move,
                game=game,
            )
