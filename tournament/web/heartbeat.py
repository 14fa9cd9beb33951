"""The thread by which a worker shows that the service is up."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from tournament.service.desk import Desk
from tournament.service.play.outages import BEAT, Outages


@contextmanager
def beating(desk: Desk) -> Iterator[None]:
    stopped, outages = threading.Event(), desk.group(Outages)

    def beat() -> None:
        outages.beat()
        while not stopped.wait(BEAT):
            outages.beat()

    (thread := threading.Thread(target=beat, name="heartbeat", daemon=True)).start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
