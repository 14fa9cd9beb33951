"""Running the service under uvicorn."""

import errno
import json
import os
import socket
import ssl
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

import uvicorn
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from tournament.domain.errors import BadInput
from tournament.messages import Hint, Message, option
from tournament.service.desk import Desk
from tournament.web import stopping, windows
from tournament.web.reviewer import reviewing

if TYPE_CHECKING:
    from fastapi import FastAPI

USUAL_PORTS = range(8000, 8010)

_DATABASE = "MASTERMIND_DB"
_SERVING = "_MASTERMIND_SERVING"
_WORKERS = "_MASTERMIND_WORKERS"
_LOOPBACK = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}
_OPEN_FILES = 10_000
_GRACE = 5
"""Seconds that a stalled client may hold up a shutdown."""
_USUAL_CAUSES: dict[int | None, Message] = {
    **dict.fromkeys([errno.EADDRINUSE, 10048], Message("address already in use")),
    **dict.fromkeys([errno.EADDRNOTAVAIL, 10049], Message("cannot assign requested address")),
    **dict.fromkeys([errno.EACCES, 10013], Message("permission denied")),
}
"""Each by its usual number, and by the one that Windows's sockets give it."""


class Listener(NamedTuple):
    host: str
    port: int
    certificate: Path | None = None
    key: Path | None = None

    @property
    def url(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host or "0.0.0.0"
        return f"{'https' if self.certificate else 'http'}://{host}:{self.port}"

    @property
    def own_url(self) -> str:
        """Where a browser on this computer finds it."""
        return self._replace(host=_LOOPBACK.get(self.host, self.host)).url

    def checked(self) -> "Listener":
        """Tried first, since uvicorn would fail with a traceback. Port 0 becomes a free one."""
        if self.certificate or self.key:
            self._check_certificate()
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            with socket.create_server((self.host, self.port), family=family) as probe:
                return self._replace(port=probe.getsockname()[1])
        except (OSError, OverflowError, TypeError) as error:
            raise BadInput(
                "cannot-listen",
                "Cannot listen at {url} ({cause}).",
                Hint("Choose another {how}.", option("port"), option("host")),
                url=self.url,
                cause=_cause(error),
            ) from None

    def on_a_usual_port(self, last_url: str | None) -> "Listener":
        """The last start's comes first, since any cards that were printed then lead to it."""
        last = urlsplit(last_url or "").port
        for port in [last, *USUAL_PORTS] if last else USUAL_PORTS:
            with suppress(BadInput):
                # Windows and macOS would let us in beside a program that has loopback alone.
                self._replace(host=_LOOPBACK.get(self.host, self.host), port=port).checked()
                return self._replace(port=port).checked()
        return self._replace(port=0).checked()

    def _check_certificate(self) -> None:
        try:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(self.certificate or "", self.key, password="")
        except OSError:
            raise BadInput(
                "bad-certificate",
                "{certificate} and {key} must name a PEM certificate and its unencrypted key.",
                certificate=option("certificate"),
                key=option("key"),
            ) from None


def _cause(error: Exception) -> Message | str:
    """The system's own words, unless ours can be translated."""
    usual = _USUAL_CAUSES.get(getattr(error, "errno", None))
    return usual or str(getattr(error, "strerror", None) or error).partition(" (")[0].lower()


class _Announcing(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_listening: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_listening = on_listening

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self._on_listening()


def usable(workers: int) -> int:
    return 1 if windows.HERE else workers


def serve(
    database: str | None,
    listener: Listener,
    workers: int = 1,
    *,
    private: bool = True,
    on_listening: Callable[[], None] = lambda: None,
) -> None:
    """`on_listening` is called once a connection is no longer refused."""
    if database:  # Workers are fresh processes, which inherit nothing but the environment.
        os.environ[_DATABASE] = database
    os.environ[_SERVING] = json.dumps({"listening": listener.url, "backs_up": True})
    workers = usable(workers)
    os.environ[_WORKERS] = str(workers)
    _allow_many_connections()
    config = uvicorn.Config(
        f"{__name__}:{(worker if private else public_worker).__name__}",
        factory=True,
        host=listener.host,
        port=listener.port,
        workers=workers,
        ssl_certfile=listener.certificate,
        ssl_keyfile=listener.key,
        loop=f"{windows.__name__}:loop" if sys.platform == "win32" else "auto",
        ws="none",
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_keep_alive=65,  # Longer than a player thinks, so that a move finds its line open.
        timeout_graceful_shutdown=_GRACE,
        timeout_worker_healthcheck=30,
    )
    if workers > 1:
        # Not `uvicorn.run`, whose supervisor answers a closed terminal by starting new workers.
        on_hangup = stopping.on_hangup()
        shared = config.bind_socket()
        shared.listen(config.backlog)  # Whoever comes before the first worker waits for it.
        supervisor = Multiprocess(config, sockets=[shared])
        # One reviewer serves them all from here, or each would search every game.
        desk = Desk(os.environ.get(_DATABASE))
        with stopping.handling(on_hangup), desk, reviewing(desk):
            on_listening()
            supervisor.run()
        return
    server = _Announcing(config, on_listening)
    with suppress(KeyboardInterrupt):
        server.run()
    if not server.started:
        raise SystemExit(STARTUP_FAILURE)


def _allow_many_connections() -> None:
    """Each is an open file, and the usual allowance of 256 or 1,024 is less than a full hall."""
    with suppress(ImportError, OSError, ValueError):  # Windows has no such limit.
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
        if 0 < allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def worker(*, private: bool = True) -> "FastAPI":
    """The service on the database that the environment names, for any ASGI server."""
    from tournament.web.app import create_app

    # A move gives up the interpreter at each of its statements, and while a page is being rendered
    # waits this long to have it back. At the usual 5 ms, that comes to a tenth of a second.
    sys.setswitchinterval(0.001)
    desk = Desk(os.environ.get(_DATABASE))
    if serving := os.environ.get(_SERVING):
        desk = desk.serving(**json.loads(serving))
    alone = os.environ.get(_WORKERS, "1") == "1"
    return create_app(desk, private=private, reviews=alone, beats=True)


def public_worker() -> "FastAPI":
    return worker(private=False)
