"""Serving on Windows, where each of Python's two event loops has a fault.

The one that workers can share a port on dies at 512 sockets, so there is one worker. The other
closes its port for good if a phone hangs up between connecting and being accepted.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

Accepted = TypeVar("Accepted")

HERE = sys.platform == "win32"
_NETNAME_DELETED = 64


async def next_to_stay(accept: Callable[[], Awaitable[Accepted]]) -> Accepted:
    while True:
        try:
            return await accept()
        except OSError as error:
            hung_up = getattr(error, "winerror", None) == _NETNAME_DELETED
            if not (hung_up or isinstance(error, ConnectionError)):
                raise


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: Any) -> "asyncio.Future[Any]":
            return asyncio.ensure_future(next_to_stay(partial(super().accept, listener)))

    def loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())
