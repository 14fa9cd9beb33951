"""A follower's place in the feed: how far it has read in every log.

One position for the whole database would need all writers to take turns, or a wait at each gap
that a slower commit may still fill. A log's own events are committed in order, so a position in
each log needs neither.
"""

import hashlib
import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping

from tournament.domain.errors import BadInput, Conflict
from tournament.messages import option
from tournament.store import hosting
from tournament.store.chain import Head
from tournament.store.log import Log
from tournament.store.transaction import Transaction

_MOST_BYTES = 1_000_000
"""Once unpacked."""


class Cursor:
    """It begins before the first event. As text, it has a checksum of the events where it stands.

    That leaves out their hashes, as some of those must be kept back.
    """

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        # By log id. No log has the id 0, so the last restore has that place in the checksum.
        self._seqs, self._sums = [0], {0: _checksum(hosting.noted(transaction).restored)}

    def seq_in(self, log: int) -> int:
        return self._seqs[log] if log < len(self._seqs) else 0

    def move(self, log: int, to: Head) -> None:
        self._seqs += [0] * (log + 1 - len(self._seqs))
        self._seqs[log], self._sums[log] = to.seq, _checksum(log, to.seq, to.at, to.type)

    def resume(self, text: str, heads: Mapping[int, Head]) -> None:
        """`heads` are where the logs end now."""
        checksum, *seqs = _unpacked(text)
        for log, seq in enumerate(seqs, 1):
            if seq and (head := heads.get(log)):
                if seq < head.seq:
                    head = Log(self._transaction, log, "", seq).head()
                self.move(log, head)
        if checksum != sum(self._sums.values()):
            raise Conflict(
                "begin-again",
                "Since that cursor was given, a backup or an archive has replaced events. Forget "
                "what you have read, and begin again without {input}.",
                input=option("after"),
            )

    def __str__(self) -> str:
        numbers = json.dumps([sum(self._sums.values()), *self._seqs[1:]], separators=(",", ":"))
        return urlsafe_b64encode(zlib.compress(numbers.encode())).decode().rstrip("=")


def _checksum(*values: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(values).encode(), digest_size=6).digest())


def _unpacked(text: str) -> list[int]:
    unpacker = zlib.decompressobj()
    try:
        numbers = json.loads(unpacker.decompress(urlsafe_b64decode(text + "=="), _MOST_BYTES))
    except (ValueError, RecursionError, zlib.error):
        numbers = None
    is_whole = unpacker.eof and isinstance(numbers, list) and numbers
    if not (is_whole and all(type(each) is int and each >= 0 for each in numbers)):
        raise BadInput(
            "bad-cursor",
            "{input} takes a cursor just as the feed gave it, or the word now.",
            input=option("after"),
        )
    return list(numbers)
