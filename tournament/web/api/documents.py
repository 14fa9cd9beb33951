"""Files over HTTP: an upload is the request's whole body, and a download the whole answer."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from inspect import signature
from typing import Any
from urllib.parse import quote

from fastapi import Request, Response
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool

from tournament.domain.errors import BadInput
from tournament.files.documents import Document
from tournament.files.rosters import read_roster
from tournament.service.people.rosters.rows import CheckedRoster, Entry, require_room
from tournament.web.api.inputs import Fields, field_of
from tournament.web.guard import allow_megabytes

_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


@dataclass(frozen=True)
class Upload:
    input: str
    """The use case's input that the file becomes."""
    read: Callable[..., object]
    """Takes the file's bytes. Its other parameters are offered in the query."""
    megabytes: int
    leaves_out: tuple[str, ...] = ()
    """Inputs that a file makes needless."""
    check: Callable[[Any, dict[str, Any]], object] = lambda read, _: read
    """Given the other inputs, does what checking needs no database, before the lock is taken."""
    options_of: Callable[..., object] | None = None
    """What has the parameters, if `read` only passes them on."""

    @property
    def fills(self) -> list[str]:
        return [self.input, *self.leaves_out]

    @property
    def fields(self) -> Fields:
        _, *options = signature(self.options_of or self.read).parameters.values()
        return {option.name: field_of(option) for option in options}

    @property
    def body_schema(self) -> dict[str, Any]:
        about = f"The file itself, of up to {self.megabytes} MB."
        return {"requestBody": {"required": True, "description": about, "content": _FILE}}

    async def take(self, request: Request, inputs: dict[str, Any]) -> str:
        """Read the file into `inputs`, in place of the options for reading it. Gives its digest."""
        if request.headers.get("content-type", "").lower().startswith("multipart/"):
            raise BadInput(
                "malformed",
                "Send the file itself as the request's body, and not inside a form; with curl, "
                "use --data-binary @FILE.",
            )
        allow_megabytes(request, self.megabytes)
        raw = await request.body()
        options = {name: inputs.pop(name) for name in self.fields}
        inputs[self.input] = await run_in_threadpool(
            lambda: self.check(self.read(raw, **options), inputs)
        )
        return hashlib.sha256(raw).hexdigest()


def respond(answer: object) -> Response:
    if not isinstance(answer, Document):
        return Response(to_json(answer), media_type="application/json")
    name = quote(answer.filename)
    named = f'filename="{name}"' if name == answer.filename else f"filename*=utf-8''{name}"
    headers = {"Content-Disposition": f"attachment; {named}"}
    return Response(answer.content, media_type=answer.media_type, headers=headers)


def answer_schema(answer: Any, problems: dict[int | str, dict[str, Any]]) -> dict[str, Any]:
    """What OpenAPI is told of a route that gives this type."""
    if answer is not Document:
        return {"response_model": answer, "responses": problems}
    file = {"description": "A file.", "content": {"*/*": _FILE["application/octet-stream"]}}
    return {"response_model": None, "response_class": Response, "responses": {200: file} | problems}


def _checked(roster: list[Entry], inputs: dict[str, Any]) -> CheckedRoster:
    if "slug" in inputs:
        require_room(roster)
    checked = CheckedRoster(roster, inputs["decide"], inputs["respell"])
    if checked.faults.sentences:
        checked.faults.refuse_if_any()
    return checked


ROSTER = Upload("roster", read_roster, 2, ("names",), _checked)
