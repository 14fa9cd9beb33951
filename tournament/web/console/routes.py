"""Every page of the console, and the blank one on which papers are shown."""

from fastapi import APIRouter, Request

from tournament.web.console import (
    desk,
    heats,
    home,
    log,
    opening,
    people,
    players,
    results,
    rounds,
    today,
)
from tournament.web.guard import allow_paper
from tournament.web.pages.frame import Page

router = APIRouter()
for module in (home, today, heats, people, players, rounds, desk, results, log, opening):
    router.include_router(module.router)


@router.get("/console/paper")
def paper(request: Request) -> Page:
    """A printout carries its own styles, which the console's own policy would block."""
    allow_paper(request)
    return Page("<!doctype html>")
