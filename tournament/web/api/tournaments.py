"""Routes that change a whole tournament: its field, its rounds and its clocks."""

from typing import Annotated

from fastapi import Request, Response

from tournament.service.access.permissions import Action
from tournament.web.api import bodies
from tournament.web.api.writing import Writes, optional, write

router = Writes("/api/tournaments/{slug}", "tournaments")


@router.action("/enter", Action.ENTER)
async def enter(request: Request, slug: str, body: bodies.Entries) -> Response:
    """Enter registered players. After the start, only a Swiss takes them."""
    return await write(request, body, lambda desk, _: desk.tournaments.enter(slug, *body.players))


@router.action("/withdraw", Action.WITHDRAW)
async def withdraw(request: Request, slug: str, body: bodies.PlayerRuling) -> Response:
    """A player leaves, and forfeits what they have not played."""
    return await write(request, body, lambda desk, _: desk.tournaments.withdraw(slug, **vars(body)))


@router.action("/start", Action.START)
async def start(
    request: Request, slug: str, body: Annotated[bodies.Start, optional(bodies.Start)]
) -> Response:
    """Make the draw, or pair round 1."""
    return await write(
        request,
        body,
        lambda desk, _: desk.rounds.start(
            slug, body.pairing, seeding=body.seeding, dry_run=body.dry_run
        ),
    )


@router.action("/rounds/next", Action.NEXT_ROUND)
async def next_round(
    request: Request, slug: str, body: Annotated[bodies.NextRound, optional(bodies.NextRound)]
) -> Response:
    """Pair the next Swiss round, or draw the top cut."""
    return await write(
        request,
        body,
        lambda desk, _: desk.rounds.next(
            slug, body.pairing, qualify=body.qualify, dry_run=body.dry_run
        ),
    )


@router.action("/rounds/repair", Action.REPAIR_ROUND)
async def repair_round(
    request: Request, slug: str, body: Annotated[bodies.Repair, optional(bodies.Repair)]
) -> Response:
    """Pair afresh whoever has not begun this Swiss round."""
    return await write(
        request,
        body,
        lambda desk, _: desk.rounds.repair(
            slug, body.pairing, reason=body.reason, dry_run=body.dry_run
        ),
    )


@router.action("/rounds/undo", Action.UNDO_ROUND)
async def undo_round(
    request: Request, slug: str, body: Annotated[bodies.Ruling, optional(bodies.Ruling)]
) -> Response:
    """Take back the last pairing, while none of its matches has begun."""
    return await write(request, body, lambda desk, _: desk.rounds.undo(slug, **vars(body)))


@router.action("/finish", Action.FINISH)
async def finish(
    request: Request, slug: str, body: Annotated[bodies.Ruling, optional(bodies.Ruling)]
) -> Response:
    """End the tournament early."""
    return await write(request, body, lambda desk, _: desk.tournaments.finish(slug, **vars(body)))


@router.action("/clocks/pause", Action.PAUSE)
async def pause_hall(
    request: Request, slug: str, body: Annotated[bodies.HallPause, optional(bodies.HallPause)]
) -> Response:
    """Stop every clock."""
    return await write(request, body, lambda desk, _: desk.clocks.pause_hall(slug, **vars(body)))


@router.action("/clocks/resume", Action.RESUME)
async def resume_hall(request: Request, slug: str) -> Response:
    """Let the clocks run again, but for those paused singly."""
    return await write(request, None, lambda desk, _: desk.clocks.resume_hall(slug))
