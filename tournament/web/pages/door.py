"""The one page that a private service shows a stranger. It is the same at every address."""

from fastapi import Request

from tournament.render.environment import stylesheet
from tournament.web.assets import asset
from tournament.web.guard import allow_inline
from tournament.web.pages.frame import Page, Visitor, apology


def door(request: Request, status: int, code: str, own: object = None) -> Page:
    """It carries its script and its styles, since those files are behind the gate as well.

    `own` is the slug of the tournament for which the visitor has a card.
    """
    script, style = asset("door.js"), str(stylesheet()) + asset("site.css")
    allow_inline(request, script=script, style=style)
    cause = None if code == "no-token" else apology(status, code)
    page = Visitor(request).render(
        "door.html",
        str(own or ""),
        cause=cause,
        dead_link=apology(401, "bad-token"),
        script=script,
        style=style,
    )
    return Page(page, status)
