"""What goes on beside serving: waiting for the service to answer, and timed backups."""

import http.client
import ssl
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from urllib.parse import urlsplit

from tournament.service.admin.backups import COPY_SECONDS, MINUTES_APART
from tournament.service.desk import Desk
from tournament.web.background import repeating, running

_BETWEEN_TRIES = 0.1
_PATIENCE = 5


def answers(url: str) -> bool:
    """`url` is this computer's own. Nothing secret is sent, so any certificate will do."""
    address = urlsplit(url)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    connection = (
        http.client.HTTPSConnection(address.netloc, timeout=_PATIENCE, context=context)
        if address.scheme == "https"
        else http.client.HTTPConnection(address.netloc, timeout=_PATIENCE)
    )
    with suppress(OSError, http.client.HTTPException), closing(connection):
        connection.request("GET", "/healthz")
        return connection.getresponse().status == http.client.OK
    return False


def awaited(url: str, given_up: Callable[[float], bool]) -> bool:
    """Whether it answers before `given_up`, which is to wait for as many seconds as it is given."""
    while not answers(url):
        if given_up(_BETWEEN_TRIES):
            return False
    return True


def greeting(url: str, on_answer: Callable[[], None]) -> AbstractContextManager[None]:
    def greet(stopped: threading.Event) -> None:
        if awaited(url, stopped.wait):
            on_answer()

    # Never waited for, since opening a browser may last as long as the browser does.
    return running("greeting", greet, join=False)


@contextmanager
def backing_up(desk: Desk) -> Iterator[None]:
    """Around the serving, in the one process that there is however many workers there are."""
    try:
        # Each has a thread of its own, so that a slow stick holds up no backup.
        with (
            repeating("backups", desk.backups.take, MINUTES_APART * 60),
            repeating("copies", desk.backups.copy, COPY_SECONDS),
        ):
            yield
    finally:
        desk.backups.copy()
