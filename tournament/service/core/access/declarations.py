"""Declaring a use case: who may call it from afar, and which tournament it keeps to.

    @writes(DIRECTOR, within="slug")
    def finish(self, slug: str, *, reason: str | None = None) -> Receipt: ...

Its inputs are the method's parameters. Whoever opens the database itself is asked for no token.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial, wraps
from typing import Any, TypedDict, TypeVar, Unpack, cast

from tournament.service.core.access.rehearsals import rehearsed
from tournament.service.core.receipts.views import Receipt
from tournament.service.core.unit_of_work import Session, UseCases
from tournament.store.tokens import Role

Roles = tuple[Role, ...]
Inputs = Mapping[str, Any]
Around = Callable[[Session, str, Callable[[], Any]], object]
Method = TypeVar("Method", bound=Callable[..., Any])

ANYONE: Roles = ()
PLAYER: Roles = ("player",)
DIRECTOR: Roles = ("director",)
DESK: Roles = ("scorekeeper", *DIRECTOR)

CALLERS_OWN = "the caller's own"
"""For `within`: the use case itself keeps to the tournament of the session's `caller`."""


@dataclass(frozen=True)
class UseCase:
    group: type[UseCases]
    method: Callable[..., Any]
    writes: bool
    roles: Roles
    name: str
    """Such as `rounds.undo`: its module's name, or its class's `PART_OF`, and its own."""
    within: str | None = None
    """The input that names its tournament, match or game. Without one, it reaches them all."""
    private: bool | Callable[[Inputs], bool] = False
    """It needs an unconfined token, on a connection that cannot be overheard."""
    unconfined: bool = False
    """It reaches beyond the tournament in `within` as well."""
    registers: bool = False
    """It takes the register's lock, which must come before its tournament's."""
    repeatable: bool = False
    """Doing it twice does no harm, so it keeps its own transactions and needs no record."""
    slow: bool = False
    """It is rehearsed outside the lock, so it may write nothing but its tournament's log."""
    asks_who: bool = False
    """Though open to anyone, it tells some callers more, so the session is given its `caller`."""
    own: str | None = None
    """An input that is always the caller's own entrant."""
    afterwards: Callable[[Session, Any], object] | None = None
    """What must wait until the change is committed. It is given the answer, and gives it on."""
    around: Around | None = None
    """Given the slug, makes the call from afar with whatever must come first. Not on a dry run."""

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(partial(self.method, None), eval_str=True)

    @property
    def changes_a_tournament(self) -> bool:
        return self.writes and self.within in ("slug", "match", "game")

    @property
    def gives_receipt(self) -> bool:
        return Receipt in getattr(self.signature.return_annotation, "__mro__", ())

    def call(self, session: Session, inputs: Inputs) -> Any:
        """What `*names` stands for is given as a list."""
        named, positional = dict(inputs), []
        if self.own and session.caller:
            named[self.own] = str(session.caller.entrant)
        for name, parameter in self.signature.parameters.items():
            if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
                positional.append(named.pop(name, parameter.default))
            elif parameter.kind is parameter.VAR_POSITIONAL:
                positional += named.pop(name, ())
        return self.method(self.group(session), *positional, **named)


USE_CASES: dict[str, UseCase] = {}
"""By name, for the groups that have been imported."""


def use_case_of(method: Callable[..., Any]) -> UseCase:
    (found,) = (each for each in USE_CASES.values() if each.method is method)
    return found


class _Terms(TypedDict, total=False):
    name: str
    within: str
    private: bool | Callable[[Inputs], bool]
    unconfined: bool
    registers: bool
    repeatable: bool
    slow: bool
    asks_who: bool
    own: str
    afterwards: Callable[[Session, Any], object]
    around: Around


def reads(roles: Roles = ANYONE, **terms: Unpack[_Terms]) -> Callable[[Method], Method]:
    return _Declaration(False, roles, terms)


def writes(roles: Roles, **terms: Unpack[_Terms]) -> Callable[[Method], Method]:
    return _Declaration(True, roles, terms)


@dataclass
class _Declaration:
    """Stands in a class's body until the class exists, then gives the plain method its place."""

    writes: bool
    roles: Roles
    terms: Mapping[str, Any]

    def __call__(self, method: Method) -> Method:
        self._method = _rehearsing(method) if self.terms.get("slow") else method
        return cast(Method, self)

    def __set_name__(self, group: type[UseCases], name: str) -> None:
        setattr(group, name, self._method)
        home = getattr(group, "PART_OF", group.__module__.rpartition(".")[2])
        terms = {"name": f"{home}.{name}", **self.terms}
        USE_CASES[terms["name"]] = UseCase(group, self._method, self.writes, self.roles, **terms)


def _rehearsing(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(group: UseCases, /, *args: Any, **kwargs: Any) -> Any:
        return rehearsed(
            group._session, lambda session, _: method(type(group)(session), *args, **kwargs)
        )

    return call
