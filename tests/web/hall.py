"""A served tournament, and the people who send it requests."""

import asyncio
import json
import ssl
import threading
import time
from contextlib import contextmanager

import httpx
import uvicorn

from tournament.web.app import create_app

CODE = ["blue", "red", "blue", "green"]
CUP = "/api/tournaments/cup"
MATCH = f"{CUP}/matches/1"


class Hall:
    """Requests go straight to the app, with no socket between."""

    def __init__(self, desk, client="127.0.0.1", url="http://hall", private=False):
        self.desk = desk
        self._client, self._url = (client, 50000), url
        self.app = create_app(desk, private=private)
        self._tokens = {}

    def token(self, who):
        """`who` is a desk role, an entrant of cup, or `cup's director`."""
        if who == "cup's director" and who not in self._tokens:
            self._tokens[who] = self.desk.tokens.create("director", tournament="cup")
        if who not in self._tokens:
            create = self.desk.tokens.create
            at_desk = who in ("director", "scorekeeper")
            self._tokens[who] = create(who) if at_desk else create(player=who, tournament="cup")
        return self._tokens[who]

    def bearer(self, who):
        return {"Authorization": f"Bearer {self.token(who).token}"} if who else {}

    def request(self, method, path, **options):
        async def send():
            transport = httpx.ASGITransport(self.app, client=self._client)
            async with httpx.AsyncClient(transport=transport, base_url=self._url) as client:
                return await client.request(method, path, **options)

        return asyncio.run(send())

    def get(self, path, who=None, *, status=200):
        return answer(self.request("GET", path, headers=self.bearer(who)), status)

    def post(self, who, path, /, *, status=200, key=None, **body):
        """`path` is from match 1, unless it begins with a slash."""
        headers = self.bearer(who) | ({"Idempotency-Key": key} if key else {})
        url = path if path.startswith("/") else f"{MATCH}/{path}"
        return answer(self.request("POST", url, headers=headers, json=body or None), status)

    def upload(self, who, path, content, *, status=200, key=None):
        headers = self.bearer(who) | ({"Idempotency-Key": key} if key else {})
        return answer(self.request("POST", path, headers=headers, content=content), status)

    def download(self, who, path):
        response = self.request("GET", path, headers=self.bearer(who))
        assert response.status_code == 200, response.text
        assert response.headers["content-disposition"].startswith("attachment")
        return response.content

    @property
    def seq(self):
        return self.desk.tournaments.show("cup").seq


def answer(response, status):
    assert response.status_code == status, response.text
    if status >= 400:
        assert response.headers["content-type"] == "application/problem+json"
        assert response.json()["status"] == status
        assert "…" not in response.json()["detail"]
    return response.json()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)


@contextmanager
def served(app, port=0):
    """The app on loopback, in a thread. Gives a client."""
    server = uvicorn.Server(uvicorn.Config(app, port=port, log_config=None, ws="none"))
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    until(lambda: server.started)
    port = server.servers[0].sockets[0].getsockname()[1]
    try:
        with client_for(f"http://127.0.0.1:{port}") as client:
            yield client
    finally:
        app.state.broadcast.closed = app.state.channels.closed = server.should_exit = True
        thread.join()


def client_for(url):
    trusting_nobody = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Loading the usual roots is slow.
    return httpx.Client(base_url=url, timeout=60, trust_env=False, verify=trusting_nobody)


@contextmanager
def watching(client, path=f"{CUP}/live", **options):
    """Gives a function that reads the stream's events as far as a `seq`, or else to its end."""
    with client.stream("GET", path, **options) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        lines = response.iter_lines()

        def read(upto=None):
            events = []
            for line in lines:
                if line.startswith("id: "):
                    events.append(json.loads(next(lines).removeprefix("data: ")))
                    assert events[-1]["seq"] == int(line[4:])
                    if events[-1]["seq"] == upto:
                        break
            return events

        yield read
