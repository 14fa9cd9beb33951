"""Every signal that asks the service to stop takes the same, orderly way out."""

import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from types import FrameType

from uvicorn import Server

Handler = Callable[[int, FrameType | None], object] | signal.Handlers


@contextmanager
def in_good_order(end_streams: Callable[[], None]) -> Iterator[None]:
    """Stands in front of a running server's own handlers.

    A server waits for its responses before it stops, so streams must hear the signal too. It hears
    only the first itself, since a second Ctrl+C would make it skip closing the database.
    """
    stops = (each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGBREAK"))
    servers = {int(each): own for each in stops if callable(own := signal.getsignal(each))}
    stopping = False

    def stop(number: int, frame: FrameType | None) -> None:
        nonlocal stopping
        if not stopping:
            stopping = True
            end_streams()
            servers[number](number, frame)

    with handling({**dict.fromkeys(servers, stop), **on_hangup()}):
        for own in servers.values():
            if isinstance(server := getattr(own, "__self__", None), Server):
                server.force_exit = False  # It may have heard two while it was still loading.
        yield


def on_hangup() -> dict[int, Handler]:
    """A closed terminal counts as SIGTERM, unless we were started to ignore it, as by nohup."""
    if not hasattr(signal, "SIGHUP"):
        return {}
    if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        return {signal.SIGHUP: signal.SIG_IGN}
    return {signal.SIGHUP: lambda *_: signal.raise_signal(signal.SIGTERM)}


@contextmanager
def handling(handlers: Mapping[int, Handler]) -> Iterator[None]:
    with ExitStack() as previous:
        if threading.current_thread() is threading.main_thread():
            for number, handler in handlers.items():
                previous.callback(signal.signal, number, signal.signal(number, handler))
        yield
