"""A use case's answer in words and pictures, for the console to show as it comes."""

from functools import cache, partial
from importlib import resources

from fastapi import Request
from pydantic import TypeAdapter

from tournament.service.admin.holders import Holders
from tournament.service.core.access.declarations import UseCase
from tournament.web.console.rendering import render
from tournament.web.dependencies import bearer_of
from tournament.web.negotiation import language_of

_SETTING_UP = {"tournaments.create", "tournaments.amend", "festivals.add_sections"} | {
    f"{group}.{change}"
    for group in ("festivals", "seasons")
    for change in ("create", "amend", "add", "remove", "cancel", "reopen")
}


def is_wanted(request: Request) -> bool:
    return request.query_params.get("wording") == "console"


def shown(use_case: UseCase, answer: object, request: Request) -> dict[str, object]:
    """From the template `answers/USE_CASE.html` if there is one, and else as a receipt."""
    if isinstance(answer, dict):  # A retry's, as its first try stored it.
        answer = TypeAdapter(use_case.signature.return_annotation).validate_python(answer)
    usual = "saved.html" if use_case.name in _SETTING_UP else "receipt.html"
    template = f"{use_case.name}.html" if f"{use_case.name}.html" in _own() else usual
    slug = request.path_params.get("slug", "")
    # Asked for only by an answer that has forms in it, as a token may have just revoked itself.
    holder_of = partial(request.app.state.desk.group(Holders).of, bearer_of(request))
    context = {"answer": answer, "request": request, "holder_of": holder_of}
    html = render(f"answers/{template}", language_of(request), slug, **context)
    return {"answer": answer, "html": html}


@cache
def _own() -> set[str]:
    folder = resources.files("tournament.web") / "templates" / "console" / "answers"
    return {file.name for file in folder.iterdir()}
