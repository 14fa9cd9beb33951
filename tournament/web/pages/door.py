"""The one page that a private service shows a stranger. It is the same at every address."""

from functools import cache
from importlib import resources

from fastapi import Request

from tournament.render.environment import stylesheet
from tournament.web.guard import allow_inline
from tournament.web.pages.frame import Page, Visitor, apology


def door(request: Request, status: int, code: str) -> Page:
    """It carries its script and its styles, since those files are behind the gate as well."""
    script, style = _carried()
    allow_inline(request, script=script, style=style)
    cause = None if code == "no-token" else apology(status, code)
    page = Visitor(request).render(
        "door.html", cause=cause, dead_link=apology(401, "bad-token"), script=script, style=style
    )
    return Page(page, status)


@cache
def _carried() -> tuple[str, str]:
    static = resources.files("tournament.web") / "static"
    script, style = ((static / name).read_text("utf-8") for name in ("door.js", "site.css"))
    return script, str(stylesheet()) + style
