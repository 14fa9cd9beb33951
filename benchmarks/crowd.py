"""Phones and spectators that ask of the server what the pages' scripts do, and count the bytes."""

import asyncio
import json
import re
import secrets
import time
import zlib
from dataclasses import dataclass

from benchmarks.server import HOST

_HEADERS = (
    f"Host: {HOST}\r\nConnection: keep-alive\r\nAccept-Encoding: gzip, deflate\r\n"
    "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/120.0.0.0 Mobile Safari/537.36\r\nAccept-Language: en-GB,en;q=0.9\r\n"
)


@dataclass
class Meter:
    """Bytes of HTTP, both ways."""

    bytes: int = 0


class Connection:
    def __init__(self, port: int, meter: Meter) -> None:
        self._port, self._meter = port, meter
        self._writer: asyncio.StreamWriter | None = None

    async def ask(self, line: str, headers: str = "", body: bytes = b"") -> bytes:
        """Gives the body of the answer, which must be a success. A stream's is left unread."""
        is_new = self._writer is None or self._reader.at_eof()  # The server closes an idle one.
        if is_new:
            self.close()
            self._reader, self._writer = await asyncio.open_connection(HOST, self._port)
        length = f"Content-Length: {len(body)}\r\n" if body else ""
        request = f"{line} HTTP/1.1\r\n{_HEADERS}{headers}{length}\r\n".encode() + body
        self._writer.write(request)
        try:
            head = await self._reader.readuntil(b"\r\n\r\n")
        except (ConnectionResetError, asyncio.IncompleteReadError):
            if is_new:
                raise
            # It was closed just as the request set out. A browser too then sends it again.
            self.close()
            self._writer = None
            return await self.ask(line, headers, body)
        size = re.search(rb"content-length: (\d+)", head)
        answer = await self._reader.readexactly(int(size[1])) if size else b""
        assert head.startswith(b"HTTP/1.1 200"), (line, head, answer)
        self._meter.bytes += len(request) + len(head) + len(answer)
        return answer

    async def chunk(self) -> bytes:
        size = await self._reader.readline()
        data = await self._reader.readexactly(int(size, 16) + 2)
        self._meter.bytes += len(size) + len(data)
        return data[:-2]

    def close(self) -> None:
        if self._writer:
            self._writer.close()


class Screen:
    """A page that is open: fetched once, and from then on sent its changes."""

    def __init__(self, port: int, page: str, query: str = "") -> None:
        self.meter, self.seq = Meter(), 0
        self._page, self._query = f"{page}?lang=en", query
        self._line, self._stream = Connection(port, self.meter), Connection(port, self.meter)
        self._changed = asyncio.Event()

    async def open(self) -> None:
        await self._load()
        await self._stream.ask(f"GET {self._page}{self._query}&live=1")
        self._following = asyncio.create_task(self._follow())
        await self.shows(1)

    async def shows(self, seq: int) -> None:
        while self.seq < seq:
            await self._changed.wait()

    def close(self) -> None:
        assert not self._following.done(), "A stream broke."
        self._following.cancel()
        self._line.close()
        self._stream.close()

    async def _load(self) -> None:
        await self._line.ask(f"GET {self._page}")

    async def _follow(self) -> None:
        inflater = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)
        while True:
            frame = inflater.decompress(await self._stream.chunk())
            if shown := re.match(rb'event: show\ndata: {"seq": (\d+)', frame):
                self.seq = int(shown[1])
                self._changed.set()
                self._changed.clear()


class Phone(Screen):
    def __init__(self, port: int, entrant: int, token: str) -> None:
        super().__init__(port, "/t/cup/play", f"&entrant={entrant}")
        self._bearer = f"Authorization: Bearer {token}\r\n"

    async def move(self, path: str, body: dict[str, object]) -> float:
        """Gives the seconds from the tap until the screen shows the move, if it has one open."""
        tapped = time.perf_counter()
        key = f"Idempotency-Key: {secrets.token_hex(20)}\r\n"
        headers = f"{self._bearer}{key}Content-Type: application/json\r\n"
        sent = json.dumps(body | {"expected_seq": self.seq or None}).encode()
        receipt = json.loads(
            await self._line.ask(f"POST {path}?lang=en&wording=page", headers, sent)
        )
        if self.seq:
            await self.shows(receipt["last_seq"])
        return time.perf_counter() - tapped

    async def _load(self) -> None:
        await super()._load()
        await self._line.ask(f"GET {self._page}", self._bearer)

    def close(self) -> None:
        super().close() if self.seq else self._line.close()
