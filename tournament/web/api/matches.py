"""Routes that change one match: moves, results, corrections and its clock."""

from typing import Annotated

from fastapi import Request, Response

from tournament.service.access.permissions import Action
from tournament.web.api import bodies
from tournament.web.api.writing import Writes, optional, write
from tournament.web.dependencies import Number

router = Writes("/api/tournaments/{slug}/matches/{n}", "matches")


@router.action("/guesses", Action.GUESS)
async def guess(request: Request, slug: str, n: Number, body: bodies.Guess) -> Response:
    """Make a guess. `feedback` and `as_given` are for the desk."""
    return await write(request, body, lambda desk, _: desk.play.guess(f"{slug}/{n}", **vars(body)))


@router.action("/code", Action.CODE)
async def code(request: Request, slug: str, n: Number, body: bodies.Code) -> Response:
    """Set the next game's code. `first_maker` is for the desk."""
    return await write(request, body, lambda desk, _: desk.play.code(f"{slug}/{n}", **vars(body)))


@router.action("/lines", Action.LINE)
async def line(request: Request, slug: str, n: Number, body: bodies.Line) -> Response:
    """One line as `record` reads it: the row that the match is waiting for, or `undo`."""
    return await write(request, body, lambda desk, _: desk.play.line(f"{slug}/{n}", **vars(body)))


@router.action("/result", Action.RESULT)
async def result(request: Request, slug: str, n: Number, body: bodies.Result) -> Response:
    """Add games without their moves."""
    return await write(
        request, body, lambda desk, _: desk.matches.result(f"{slug}/{n}", **vars(body))
    )


@router.action("/undo", Action.UNDO)
async def undo(request: Request, slug: str, n: Number, body: bodies.Correction) -> Response:
    """Take back the last guess, code or timeout."""
    return await write(request, body, lambda desk, _: desk.moves.undo(f"{slug}/{n}", **vars(body)))


@router.action("/timeout", Action.TIMEOUT)
async def timeout(request: Request, slug: str, n: Number, body: bodies.PlayerRuling) -> Response:
    """Rule that a player is out of time, whatever the clock says."""
    return await write(
        request, body, lambda desk, _: desk.moves.timeout(f"{slug}/{n}", **vars(body))
    )


@router.action("/forfeit", Action.FORFEIT)
async def forfeit(request: Request, slug: str, n: Number, body: bodies.Forfeit) -> Response:
    """One player or both lose without play."""
    return await write(
        request,
        body,
        lambda desk, _: desk.matches.forfeit(
            f"{slug}/{n}", *body.losers, reason=body.reason, dry_run=body.dry_run
        ),
    )


@router.action("/correct", Action.CORRECT)
async def correct(request: Request, slug: str, n: Number, body: bodies.ScoreCorrection) -> Response:
    """Replace a finished match's scores."""
    return await write(
        request, body, lambda desk, _: desk.matches.correct(f"{slug}/{n}", **vars(body))
    )


@router.action("/games/{g}/correct", Action.CORRECT_MOVE)
async def correct_move(
    request: Request, slug: str, n: Number, g: Number, body: bodies.MoveCorrection
) -> Response:
    """Mend a typing slip in a row or in the code."""
    return await write(
        request, body, lambda desk, _: desk.moves.correct(f"{slug}/{n}/{g}", **vars(body))
    )


@router.action("/reset", Action.RESET)
async def reset(request: Request, slug: str, n: Number, body: bodies.Correction) -> Response:
    """Void the match's games or its forfeit."""
    return await write(
        request, body, lambda desk, _: desk.matches.reset(f"{slug}/{n}", **vars(body))
    )


@router.action("/ready", Action.READY)
async def ready(request: Request, slug: str, n: Number) -> Response:
    """Say that you are ready. The clock starts when both players have."""
    return await write(
        request, None, lambda desk, token: desk.clocks.ready(f"{slug}/{n}", str(token.entrant))
    )


@router.action("/timeout-claim", Action.CLAIM)
async def claim(request: Request, slug: str, n: Number) -> Response:
    """Record a timeout that the clock shows."""
    return await write(request, None, lambda desk, _: desk.clocks.claim(f"{slug}/{n}"))


@router.action("/clock/pause", Action.PAUSE)
async def pause(
    request: Request, slug: str, n: Number, body: Annotated[bodies.Pause, optional(bodies.Pause)]
) -> Response:
    """Stop the clock. Phones cannot move until it is resumed."""
    return await write(
        request, body, lambda desk, _: desk.clocks.pause(f"{slug}/{n}", **vars(body))
    )


@router.action("/clock/resume", Action.RESUME)
async def resume(request: Request, slug: str, n: Number) -> Response:
    """Let the clock run again."""
    return await write(request, None, lambda desk, _: desk.clocks.resume(f"{slug}/{n}"))


@router.action("/clock/time", Action.GIVE_TIME)
async def give_time(request: Request, slug: str, n: Number, body: bodies.Time) -> Response:
    """Add to a player's time for this game."""
    return await write(request, body, lambda desk, _: desk.clocks.give(f"{slug}/{n}", **vars(body)))
