"""One live address in one language, and the frames that bring its watchers up to date.

A template wraps what is costly in a part, with the values that it depends on:

    {% call part('board-3', match) %}...{% endcall %}

A part is rendered again only when those values change. A frame is the page's `<main>` with every
part that has not changed left empty. Parts do not nest.
"""

import asyncio
import json
import re
import time
import zlib
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from tournament.service.live.watch import Topic

GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
_MARK = re.compile("\0([^\0]*)\0")


class Frame:
    """One server-sent event."""

    def __init__(self, kind: str, data: object = "") -> None:
        self.plain = f"event: {kind}\ndata: {json.dumps(data, ensure_ascii=False)}\n\n".encode()

    @cached_property
    def deflated(self) -> bytes:
        """It refers to nothing before it, so the same bytes can go into every watcher's stream."""
        deflater = zlib.compressobj(wbits=-zlib.MAX_WBITS, memLevel=5)
        return deflater.compress(self.plain) + deflater.flush(zlib.Z_SYNC_FLUSH)


BEAT = Frame("beat")
GONE = Frame("gone")


class _Part(NamedTuple):
    values: tuple[object, ...]
    html: str


class Parts:
    """Templates know it as `part`. It leaves a mark, which `filled` replaces."""

    def __init__(self, earlier: "Parts | None" = None) -> None:
        self._earlier = earlier.rendered if earlier else {}
        self.rendered: dict[str, _Part] = {}

    def __call__(self, id: str, *values: object, caller: Callable[[], str]) -> Markup:
        part = self._earlier.get(id)
        if part is None or part.values != values:
            part = _Part(values, caller())
        self.rendered[id] = part
        return Markup(f"\0{id}\0")

    def filled(self, outline: str) -> str:
        return _MARK.sub(lambda mark: self._whole(mark[1]), outline)

    def changes(self, outline: str, known: "Parts") -> str:
        def unless_known(mark: re.Match[str]) -> str:
            id = mark[1]
            same = id in known.rendered and known.rendered[id].html == self.rendered[id].html
            return f'<div data-part="{id}" data-same></div>' if same else self._whole(id)

        return _MARK.sub(unless_known, outline)

    def _whole(self, id: str) -> str:
        return f'<div data-part="{id}" id="part-{id}">{self.rendered[id].html}</div>'


class Rendering(NamedTuple):
    """What a screen's watchers have been sent."""

    number: int
    seq: int
    outline: str
    parts: Parts
    step: Frame
    """The changes since the rendering before."""

    def whole(self) -> Frame:
        return _frame(self.seq, self.parts.filled(self.outline))


class Screen:
    def __init__(self) -> None:
        self.parts = Parts()
        self.topics: set[Topic] = set()
        self.sent: Rendering | None = None
        self.gone = False
        self.watchers = 0
        self.changed = asyncio.Event()

    def show(self, seq: int, outline: str) -> bool:
        """Says whether there is anything to send."""
        last = self.sent
        changes = self.parts.changes(outline, last.parts if last else Parts())
        if last and outline == last.outline and changes == last.parts.changes(outline, last.parts):
            return False
        number = last.number + 1 if last else 0
        self.sent = Rendering(number, seq, outline, self.parts, _frame(seq, changes))
        return True

    def wake(self) -> None:
        self.changed.set()
        self.changed.clear()


def _frame(seq: int, html: str) -> Frame:
    return Frame("show", {"seq": seq, "now": time.time(), "html": html})
