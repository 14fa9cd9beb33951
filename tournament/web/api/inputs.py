"""A use case's parameters as the fields of a request. Text goes to the service as it was typed."""

from collections.abc import Collection, Mapping
from dataclasses import fields
from inspect import Parameter
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    StrictFloat,
    StrictInt,
    create_model,
)

from tournament.domain.play.clock import MAX_SECONDS
from tournament.domain.settings import SETTINGS
from tournament.domain.text import fold
from tournament.service.core.access.declarations import PLAYER, UseCase
from tournament.service.core.access.permissions import RESTRICTED_INPUTS
from tournament.service.tournaments.rounds import Pairing
from tournament.web.dependencies import MAX_NUMBER, After
from tournament.web.readers import OF_THE_READER, QUERY_NAMES

MAX_EVENTS = 10_000

Fields = dict[str, Any]
"""By name, each one's type and default."""

_Place = Annotated[StrictInt, Field(ge=1, le=MAX_NUMBER)]
_IN_ANY_DIGITS = BeforeValidator(lambda sent: fold(sent) if isinstance(sent, str) else sent)

_AS_SENT: dict[str, Any] = {
    "pegs": Annotated[str | list[str], Field(examples=["BRBG", ["red", "blue", "green", "red"]])],
    "line": Annotated[str, Field(examples=["RBGY 0,3", "code BRBG", "undo"])],
    "feedback": Annotated[str | None, Field(examples=["1,2"])],
    "game": _Place,
    "row": _Place,
    "scores": Annotated[
        dict[str, StrictInt | str | list[StrictInt | str]],
        Field(description="By name, the guesses used.", examples=[{"Ada": 5, "Ben": "x"}]),
    ],
    "seconds": Annotated[int, Field(ge=1, le=MAX_SECONDS), _IN_ANY_DIGITS],
    "outage": Annotated[int, Field(ge=0, le=MAX_SECONDS), _IN_ANY_DIGITS],
    "points": Annotated[StrictFloat | str, Field(examples=[-0.5])],
    "table": StrictInt | str,
    "first_table": StrictInt | str | None,
    "best": Annotated[StrictInt | str, Field(examples=[3, "all"])],
    "places": Annotated[list[StrictFloat] | str, Field(examples=[[10, 8, 6, 5]])],
    **dict.fromkeys(["top", "top_category", "top_clubs"], StrictInt | str),
    "rating": StrictInt | str | None,
    "rules": Annotated[str | None, Field(description="A preset's name.", examples=["olympiad"])],
    "as_of": Annotated[str | None, Field(description="An event's `seq`, or a time.")],
    "limit": Annotated[int, Field(ge=1, le=MAX_EVENTS)],
    "upto": Annotated[int | None, Field(ge=0)],
    "open_only": Annotated[bool, Field(alias=QUERY_NAMES["open_only"])],
    "cancelled_too": Annotated[bool, Field(alias=QUERY_NAMES["cancelled_too"])],
    "heads": Annotated[
        list[str], Field(alias=QUERY_NAMES["heads"], examples=[["cup:3fa1c09b77e2"]])
    ],
}
"""The inputs whose type in a request is narrower than in Python, or has an example."""

_DEFAULTS = {"limit": MAX_EVENTS, "heads": []}


_ExpectedSeq = Annotated[
    int | None,
    Field(ge=0, le=MAX_NUMBER, description="The last event seen. A 409 if it has been overtaken."),
]
EXPECTED_SEQ: Fields = {"expected_seq": (_ExpectedSeq, None)}


def fields_of(use_case: UseCase, given: Collection[str]) -> Fields:
    """Those that the request must bring, as the route has not `given` them."""
    found: Fields = {}
    for name, parameter in use_case.signature.parameters.items():
        restricted = name in RESTRICTED_INPUTS and not use_case.roles
        is_implied = name == use_case.own and use_case.roles == PLAYER
        if name in (*given, "progress") or is_implied or restricted:
            continue
        if name == "pairing":
            found |= {field.name: (field.type, field.default) for field in fields(Pairing)}
        elif parameter.kind is Parameter.VAR_POSITIONAL:
            found[name] = list[str], ...
        else:
            found[name] = field_of(parameter)
    return found


def field_of(parameter: Parameter) -> tuple[Any, Any]:
    default = ... if parameter.default is Parameter.empty else parameter.default
    name = parameter.name
    kind = JsonValue if parameter.annotation is object else _AS_SENT.get(name, parameter.annotation)
    if name == "after" and parameter.annotation is int:  # The feed's is a cursor.
        kind = After
    return kind | None if default is None else kind, default or _DEFAULTS.get(name, default)


def model_of(name: str, of: Fields, *, strict: bool) -> type[BaseModel]:
    """A strict one refuses unknown fields, so that a misspelt `dry_run` is not a real run."""
    config = ConfigDict(extra="forbid" if strict else "ignore", frozen=True)
    return create_model(name.title().replace(".", "").replace("_", ""), __config__=config, **of)


def inputs_in(sent: Mapping[str, Any], use_case: UseCase) -> dict[str, Any]:
    """The reverse of `fields_of`."""
    inputs = dict(sent)
    if "pairing" in use_case.signature.parameters:
        inputs["pairing"] = Pairing(*(inputs.pop(field.name) for field in fields(Pairing)))
    return inputs


def values_in(model: BaseModel | None) -> dict[str, Any]:
    """A setting that is left out stays as it is, whereas a null one becomes `none`."""
    if model is None:
        return {}
    return {
        name: value
        for name, value in vars(model).items()
        if name not in OF_THE_READER and (name not in SETTINGS or name in model.model_fields_set)
    }
