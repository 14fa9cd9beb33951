"""A real `mastermind serve` on loopback, and a client light enough to leave it the processor."""

import asyncio
import json
import re
import ssl
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import httpx

from tests.cluster import free_port

HOST = "127.0.0.1"


@contextmanager
def serving(database: str | Path, workers: int = 1) -> Iterator[int]:
    """Gives the port. Whatever befalls the server, it must log no traceback."""
    port = free_port()
    command = [sys.executable, "-m", "tournament_cli", "--db", str(database), "serve"]
    command += ["--port", str(port), "--workers", str(workers), "--no-private"]
    with TemporaryFile("w+") as log:
        with subprocess.Popen(command, stdout=log, stderr=log) as server:
            try:
                wait_for(port)
                yield port
            finally:
                server.terminate()
        log.seek(0)
        assert "Traceback" not in (logged := log.read()), logged


def client(port: int, token: str = "") -> httpx.Client:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    url = f"http://{HOST}:{port}"
    no_roots = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # They are slow to load, and this is HTTP.
    return httpx.Client(base_url=url, headers=headers, timeout=90, trust_env=False, verify=no_roots)


def wait_for(port: int) -> None:
    with client(port) as probe:
        for _ in range(600):
            try:
                probe.get("/healthz")
            except httpx.TransportError:
                time.sleep(0.1)
            else:
                return
    raise TimeoutError("The server did not start.")


def route(match: str, action: str) -> str:
    slug, number = match.split("/")
    return f"/api/tournaments/{slug}/matches/{number}/{action}"


class Line:
    """One kept-alive connection."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer

    @classmethod
    async def to(cls, port: int) -> "Line":
        return cls(*await asyncio.open_connection(HOST, port))

    async def ask(self, method: str, path: str, token: str = "", body: Any = None) -> bytes:
        """Send a request, and give the head of its answer, which must be a success."""
        data = json.dumps(body) if body else ""
        self.writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: {HOST}\r\nAuthorization: Bearer {token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n{data}".encode()
        )
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        return head

    async def move(self, path: str, token: str, pegs: str) -> bytes:
        length = re.search(
            rb"content-length: (\d+)", await self.ask("POST", path, token, {"pegs": pegs})
        )
        assert length
        return await self.reader.readexactly(int(length[1]))
