"""The limit on failed sign-ins."""

import math
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import TTLCache

from tournament.messages import Plural
from tournament.service.core.access.permissions import Unrecognised
from tournament.web.problems import TooFast

MAX_FAILURES = 10
WINDOW = 60
"""Seconds."""
_ADDRESSES_KEPT = 10_000


class SignIns:
    """A good token is never turned away, since a whole hall may share one address.

    Each worker counts for itself, on its event loop, so no lock is needed.
    """

    def __init__(self) -> None:
        self._failures: TTLCache[str, deque[float]] = TTLCache(_ADDRESSES_KEPT, WINDOW)

    def wait(self, address: str) -> int:
        """The seconds until this address is back within the limit."""
        failures = self._failures.get(address, ())
        if len(failures) < MAX_FAILURES:
            return 0
        return max(math.ceil(min(failures) + WINDOW - time.monotonic()), 0)

    @contextmanager
    def counting(self, address: str) -> Iterator[None]:
        try:
            yield
        except Unrecognised as refusal:
            if refusal.code == "no-token":  # Sending no token is not a failed sign-in.
                raise
            if seconds := self.wait(address):
                told = Plural(
                    "Too many bad tokens have come from here; use a good one, or wait a second.",
                    "Too many bad tokens have come from here; use a good one, or wait {count} "
                    "seconds.",
                    count=seconds,
                )
                raise TooFast("too-many-failures", told, seconds=seconds) from None
            failures = self._failures.get(address, deque(maxlen=MAX_FAILURES))
            failures.append(time.monotonic())
            self._failures[address] = failures  # Storing it again puts off its expiry.
            raise
