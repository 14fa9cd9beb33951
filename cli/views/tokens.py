"""Tokens, and whose they are."""

from collections.abc import Iterator

from rich.console import RenderableType

from tournament.messages import Label, Message, term
from tournament.messages.times import zone
from tournament.service.core.access.token_views import TokenView

from ..wording import digits, t, worded
from .tables import Rows


def created(new: TokenView) -> str:
    return t(
        "Created {id} for {holder}. It is shown only this once.", id=new.id, holder=_holder(new)
    )


def revoked(view: TokenView) -> Iterator[str]:
    fields = {"id": view.id, "holder": _holder(view)}
    if view.role == "spectator":
        yield t("Revoked the spectator link; `token spectator` makes another.")
    elif view.role == "website":
        yield t("Revoked {id}, the token of {holder}.", **fields)
    else:
        yield t("Revoked {id}, the token of {holder}; `token create` makes another.", **fields)


def _holder(view: TokenView) -> Message:
    role = term("role", view.role)
    who = view.player or Label("a token's holder", "a {role}", role=role)
    if view.name:
        who = Label("a token's holder", "{name} ({role})", name=view.name, role=role)
    if view.tournament:
        return Label("a token's holder", "{who} in {slug}", who=who, slug=view.tournament)
    return Label("a token's holder", "{who} in every tournament", who=who)


def token_table(views: list[TokenView]) -> Iterator[RenderableType]:
    if not views:
        yield t("No tokens yet; `token create` makes one.")
        return
    headers = [
        worded(Label("token list", "Id")),
        worded(Label("token list", "Role")),
        "~" + worded(Label("token list", "Tournament")),
        "~" + worded(Label("token list", "Holder")),
        worded(Label("token list", "Created")),
        worded(Label("token list", "State")),
    ]
    yield Rows(headers, map(_token_row, views))


def _token_row(view: TokenView) -> list[str | None]:
    state = Label("token list", "revoked") if view.revoked else Label("token list", "in force")
    return [
        view.id,
        worded(term("role", view.role)),
        view.tournament or worded(Label("token list", "all")),
        view.player or view.name,
        digits(f"{view.created.astimezone():%Y-%m-%d} {zone(view.created)}"),
        worded(state),
    ]
