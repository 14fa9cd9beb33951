"""Declaring a use case: who may call it from afar, and which tournament it keeps to.

    @writes(DIRECTOR, within="slug")
    def finish(self, slug: str, *, reason: str | None = None) -> Receipt: ...

Its inputs are the method's parameters, and a write also takes `dry_run`. Inputs that several use
cases share are named by their class, as in `**options: Annotated[Any, PrizeOptions]`.

Whoever opens the database itself is asked for no token.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property, partial, wraps
from inspect import Parameter
from typing import Any, Concatenate, ParamSpec, Protocol, TypedDict, TypeVar, Unpack, overload

from tournament.domain.rules import Rules
from tournament.messages import Reader
from tournament.service.core.receipts.recording import nothing_stored
from tournament.service.core.receipts.views import Receipt, SeriesReceipt
from tournament.service.core.unit_of_work import Session, UseCases
from tournament.store.tokens import Role

Roles = tuple[Role, ...]
Inputs = Mapping[str, Any]
Around = Callable[[Session, str, Callable[[], Any]], object]
Given = ParamSpec("Given")
Answer = TypeVar("Answer", covariant=True)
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
    """Doing it twice does no harm. It keeps its own transactions, with no record or dry run."""
    slow: bool = False
    """It is rehearsed outside the lock, so it may write nothing but its tournament's log."""
    has_dry_run: bool = False
    """Every write has, unless it is `repeatable` or declares that it has not."""
    asks_who: bool = False
    """Though open to anyone, it tells some callers more, so the session is given its `caller`."""
    own: str | None = None
    """An input that, from a player, is always their own entrant."""
    afterwards: Callable[[Session, Any], object] | None = None
    """What must wait until the change is committed. It is given the answer, and gives it on."""
    around: Around | None = None
    """Given the slug, makes the call from afar with whatever must come first. Not on a dry run."""

    @cached_property
    def signature(self) -> inspect.Signature:
        """With a parameter for each input."""
        declared = inspect.signature(partial(self.method, None), eval_str=True)
        inputs = [each for parameter in declared.parameters.values() for each in _spread(parameter)]
        # A front end offers it only where the answer would not read as if it were stored.
        answer = getattr(declared.return_annotation, "__dataclass_fields__", ())
        if self.has_dry_run and "dry_run" in answer:
            inputs.append(_keyword("dry_run", bool, False))
        return declared.replace(parameters=inputs)

    @property
    def changes_a_tournament(self) -> bool:
        return self.writes and self.within in ("slug", "match", "game")

    @property
    def gives_receipt(self) -> bool:
        return Receipt in getattr(self.signature.return_annotation, "__mro__", ())

    def call(self, session: Session, inputs: Inputs) -> Any:
        """What `*names` stands for is given as a list."""
        named, positional = dict(inputs), []
        if self.own and session.caller and session.caller.entrant:
            named[self.own] = str(session.caller.entrant)
        for name, parameter in self.signature.parameters.items():
            if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
                positional.append(named.pop(name, parameter.default))
            elif parameter.kind is parameter.VAR_POSITIONAL:
                positional += named.pop(name, ())
        return self.method(self.group(session), *positional, **named)


def _keyword(name: str, kind: object, default: object) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind, default=default)


def _spread(parameter: Parameter) -> Iterator[Parameter]:
    if parameter.kind is not Parameter.VAR_KEYWORD:
        yield parameter
        return
    for shared in parameter.annotation.__metadata__:
        if shared is Rules:  # A setting may be given as any text, number or list.
            from tournament.domain.settings import SETTINGS  # It loads every format.

            yield from (_keyword(name, object, None) for name in SETTINGS)
        else:
            inputs = inspect.signature(shared).parameters.values()
            yield from (_keyword(each.name, each.annotation, each.default) for each in inputs)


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
    has_dry_run: bool
    asks_who: bool
    own: str
    afterwards: Callable[[Session, Any], object]
    around: Around


class Write(Protocol[Given, Answer]):
    """The type of a method that also takes `dry_run`."""

    @overload
    def __call__(self, *args: Given.args, **kwargs: Given.kwargs) -> Answer: ...
    @overload
    def __call__(self, *args: Any, dry_run: bool, **kwargs: Any) -> Answer: ...


def reads(roles: Roles = ANYONE, **terms: Unpack[_Terms]) -> Callable[[Method], Method]:
    return _Declaration(False, roles, terms)


def writes(
    roles: Roles, **terms: Unpack[_Terms]
) -> Callable[[Callable[Concatenate[Any, Given], Answer]], Write[Given, Answer]]:
    return _Declaration(True, roles, {"has_dry_run": not terms.get("repeatable"), **terms})


@dataclass
class _Declaration:
    """Stands in a class's body until the class exists, then gives the method its place."""

    writes: bool
    roles: Roles
    terms: Mapping[str, Any]

    def __call__(self, method: Callable[..., Any]) -> Any:
        self._method = method
        return self

    def __set_name__(self, group: type[UseCases], name: str) -> None:
        if vars(group).get("IS_SHARED"):
            return
        method = _as_called(self._method, self.terms)
        setattr(group, name, method)
        home = getattr(group, "PART_OF", group.__module__.rpartition(".")[2])
        terms = {"name": f"{home}.{name}", **self.terms}
        USE_CASES[terms["name"]] = UseCase(group, method, self.writes, self.roles, **terms)


class SharedUseCases(UseCases):
    """Each subclass of a class that `IS_SHARED` has its use cases, under the subclass's name."""

    def __init_subclass__(cls) -> None:
        for name, declared in inspect.getmembers_static(cls):
            if isinstance(declared, _Declaration):
                declared.__set_name__(cls, name)


def _as_called(method: Callable[..., Any], terms: Mapping[str, Any]) -> Callable[..., Any]:
    slow, has_dry_run = terms.get("slow"), terms.get("has_dry_run")

    @wraps(method)
    def call(group: UseCases, /, *args: Any, **kwargs: Any) -> Any:
        dry_run = has_dry_run and kwargs.pop("dry_run", False)
        if not (slow or dry_run):
            return method(group, *args, **kwargs)
        from tournament.service.core.access.rehearsals import rehearsed

        def act(session: Session, *_: object) -> Any:
            with session.trying() if dry_run else nullcontext(session) as session:
                answer = method(type(group)(session), *args, **kwargs)
            return _as_tried(answer, session.reader) if dry_run else answer

        return rehearsed(group._session, act) if slow else act(group._session)

    return call


def _as_tried(answer: Any, reader: Reader) -> Any:
    """A receipt of several changes has been worded as if they were stored."""
    if not isinstance(answer, Receipt | SeriesReceipt) or answer.dry_run:
        return answer
    told = replace(answer, dry_run=True, next=reader.say(nothing_stored()))
    if isinstance(told, Receipt) and told.first_seq:
        return replace(told, first_seq=None, last_seq=None, tried_at=told.first_seq - 1)
    return told
