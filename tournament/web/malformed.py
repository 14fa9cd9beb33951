"""What is wrong with a request's shape, in our own words. FastAPI's would quote the input."""

from typing import Any

from fastapi.exceptions import RequestValidationError

from tournament.domain.errors import BadInput
from tournament.messages import Hint, Message, command, option

SEE_SCHEMA = Hint("See {how}.", command("schema"))

_LONGEST_NAME = 60

_WHY = {
    "missing": Message("it is missing"),
    "extra_forbidden": Message("there is no such field"),
    "in_the_query": Message("it goes in the JSON body, and not in the query"),
    "repeated": Message("it is given twice, and one would be dropped"),
    "string": Message("it must be text"),
    "int": Message("it must be a whole number"),
    "bool": Message("it must be true or false"),
    **dict.fromkeys(["list", "sequence"], Message("it must be a list")),
    "tuple": Message("each pair must be a list of two names"),
    **dict.fromkeys(["dict", "model"], Message("it must be a JSON object")),
}
"""By pydantic's name for the fault, or by that name's first word."""


def malformed(error: RequestValidationError) -> BadInput:
    """Says where the first fault is."""
    # A misspelt field makes two faults, and its own name is the more telling.
    first = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    part, *inside = map(str, first["loc"])
    if first["type"] == "json_invalid" or isinstance(first.get("input"), bytes):
        return BadInput("malformed", "The body must be JSON, sent as application/json.")
    where = ".".join([part, *inside[:1]])[:_LONGEST_NAME]
    if not inside:
        told = Message("The request's body will not do: {why}.")
    elif first["type"] == "missing" and not inside[1:]:
        told = Message("{input} must be filled in.", input=option(inside[0]))
    else:
        told = Message("{input} will not do: {why}.", input=option(inside[0][:_LONGEST_NAME]))
    return BadInput("malformed", told, SEE_SCHEMA, where=where, why=_why(first))


def _why(fault: dict[str, Any]) -> Message:
    kind, limits = fault["type"], fault.get("ctx", {})
    if "ge" in limits:
        return Message("it must be at least {least:,}", least=limits["ge"])
    if "le" in limits:
        return Message("it must be at most {most:,}", most=limits["le"])
    if kind == "literal_error":
        choices = limits["expected"].replace(" or ", ", ")
        return Message("it must be one of {choices}", choices=choices)
    return _WHY.get(kind) or _WHY.get(kind.partition("_")[0], Message("it has the wrong shape"))
