"""Answering for a live page: with the page, or with the stream that keeps it current."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response

from tournament.web.pages.frame import Page, VisitorDep
from tournament.web.screens.channel import Sight
from tournament.web.screens.network import Audience, Network, stream
from tournament.web.screens.screen import Parts

Context = dict[str, object]


@dataclass
class _LivePage:
    request: Request
    visitor: VisitorDep
    slug: str
    live: bool = False
    """The stream is wanted."""

    async def show(
        self,
        template: str,
        context: Callable[[Sight], Context],
        *variant: Hashable,
        audience: Audience = "spectators",
    ) -> Response:
        """All who ask for one template and `variant` share a screen, so it must tell them apart."""
        visitor = self.visitor

        def draw(sight: Sight, parts: Parts) -> str:
            look = sight.look
            frame = {"seq": look.seq, "now": time.time(), "pushed": sight.pushed, "part": parts}
            return visitor.render(template, look.slug, **frame, **context(sight))

        network: Network = self.request.app.state.network
        channel = network.channel(visitor.desk, self.slug, visitor.t, audience)
        address = template, *variant
        if self.live:
            return stream(self.request, channel.frames(address, draw))
        return Page(await channel.page(address, draw))


LivePage = Annotated[_LivePage, Depends()]
