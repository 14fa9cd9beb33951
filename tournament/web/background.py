"""Threads that run beside the service for as long as a `with` block lasts."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager


@contextmanager
def running(
    name: str, work: Callable[[threading.Event], None], *, join: bool = True
) -> Iterator[None]:
    """`work` is given an event, which is set when it is to stop."""
    stopped = threading.Event()
    thread = threading.Thread(target=work, args=(stopped,), name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        if join:
            thread.join()


def repeating(name: str, step: Callable[[], None], seconds: float) -> AbstractContextManager[None]:
    """At once, and then after each wait."""

    def repeat(stopped: threading.Event) -> None:
        step()
        while not stopped.wait(seconds):
            step()

    return running(name, repeat)
