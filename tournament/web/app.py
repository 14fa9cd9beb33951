"""The live service, put together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, nullcontext
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from tournament.domain.errors import Refusal
from tournament.service.admin.passes import Passes
from tournament.service.desk import Desk
from tournament.service.play.outages import BEAT, Outages
from tournament.web import problems, stopping
from tournament.web.api import club, live, matches, papers, series, tournaments
from tournament.web.api.routing import WriterThreads
from tournament.web.arrivals import Arrivals
from tournament.web.background import repeating
from tournament.web.broadcast import Broadcast
from tournament.web.compression import Compression
from tournament.web.console import routes as console
from tournament.web.gate import Gate
from tournament.web.guard import Guard
from tournament.web.pages import routes as pages
from tournament.web.pages.embedded import EmbeddedTables
from tournament.web.pages.frame import PageRoute, sorry
from tournament.web.reviewer import reviewing
from tournament.web.screens.registry import ChannelRegistry
from tournament.web.signins import SignIns

_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class _Service(FastAPI):
    def openapi(self) -> dict[str, Any]:
        schema = super().openapi()
        schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        return schema


def create_app(
    desk: Desk, *, private: bool = True, reviews: bool = False, beats: bool = False
) -> FastAPI:
    """A `private` service can be read only with a token, or with the spectator link.

    One that `reviews` works each game's review out as the game ends. One that `beats` tells the
    clocks that it is up, so that they leave out the time when it is not.
    """
    app = _Service(
        title="Mastermind tournaments",
        version=version("mastermind-tournament"),
        lifespan=_lifespan,
        # FastAPI's pages for the schema fetch their scripts from the internet.
        docs_url=None,
        redoc_url=None,
        # A traced validation error would carry a request's body, and so perhaps a code.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={
            Refusal: problems.on_refusal,
            RequestValidationError: problems.on_invalid,
            HTTPException: _on_http_error,
            Exception: _on_crash,
        },
    )
    app.state.desk = desk
    app.state.private = private
    app.state.reviews, app.state.beats = reviews, beats
    app.state.sign_ins = SignIns()
    app.state.broadcast = Broadcast(desk)
    app.state.channels = ChannelRegistry()
    app.state.embedded = EmbeddedTables(desk)
    app.state.writer_threads = WriterThreads()
    if private:
        app.add_middleware(Gate, desk.group(Passes), app.state.sign_ins, desk.database.location)
    app.add_middleware(Arrivals, desk)
    app.add_middleware(Compression)
    app.add_middleware(Guard)

    # Routes are tried in order, so moves come first.
    for module in matches, tournaments, series, papers, club, live:
        # `include_router` would build them all again, while the first request waited.
        app.router.routes.extend(module.router.routes)
    app.include_router(pages.router, include_in_schema=False)
    app.include_router(console.router, include_in_schema=False)
    app.mount("/static", _static_files(), "static")

    @app.head("/healthz", include_in_schema=False)
    @app.get("/healthz", tags=["live"], responses=problems.documented(503))
    def health() -> dict[str, str]:
        """Whether this worker can read the database."""
        desk.ping()
        return {"status": "ok"}

    return app


def _static_files() -> StaticFiles:
    # Python asks Windows's registry, which often calls a script plain text. No browser runs that.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    return StaticFiles(directory=Path(__file__).with_name("static"))


async def _on_http_error(request: Request, error: HTTPException) -> Response:
    """Whoever mistypes an address outside the API is a person, and gets a page."""
    if error.status_code == 404 and not request.url.path.startswith("/api"):
        return sorry(request, 404)
    return await problems.on_http_error(request, error)


async def _on_crash(request: Request, error: Exception) -> Response:
    # Not the console's subclass, whose script shows a crash as a lost connection.
    if type(request.scope.get("route")) is PageRoute:
        return sorry(request, 500)
    return await problems.on_crash(request, error)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    desk: Desk = app.state.desk

    def end_streams() -> None:
        app.state.broadcast.closed = app.state.channels.closed = True

    # Closed here, since uvicorn ends by raising the signal again, which may kill the process.
    with (
        stopping.in_good_order(end_streams),
        closing(desk),
        closing(app.state.channels),
        reviewing(desk) if app.state.reviews else nullcontext(),
        repeating("heartbeat", desk.group(Outages).beat, BEAT)
        if app.state.beats
        else nullcontext(),
    ):
        yield
