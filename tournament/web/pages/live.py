"""Answering for a live page: with the page, or with the stream that keeps it current."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from starlette.concurrency import run_in_threadpool

from tournament.domain.errors import NotFound
from tournament.service.live.series_watch import SeriesLook
from tournament.web.pages.frame import Page, VisitorDep
from tournament.web.screens.channel import Channel, Sight, SightOf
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
        channel = self._network.channel(self.visitor.desk, self.slug, self.visitor.t, audience)
        return await self._answer(channel, template, context, variant)

    async def show_series(
        self,
        template: str,
        context: Callable[[SightOf[SeriesLook, Any]], Context],
        *variant: Hashable,
    ) -> Response:
        """As `show`, for a festival or a season."""
        channel = self._network.series_channel(self.visitor.desk, self.slug, self.visitor.t)
        return await self._answer(channel, template, context, variant)

    async def kind(self) -> str:
        """Tournaments, festivals and seasons share their slugs, and so their addresses."""
        return await run_in_threadpool(self.visitor.desk.feed.kind, self.slug)

    @property
    def _network(self) -> Network:
        network: Network = self.request.app.state.network
        return network

    async def _answer(
        self,
        channel: Channel,
        template: str,
        context: Callable[[SightOf[Any, Any]], Context],
        variant: tuple[Hashable, ...],
    ) -> Response:
        visitor = self.visitor

        def draw(sight: SightOf[Any, Any], parts: Parts) -> str:
            look = sight.look
            frame = {"seq": look.seq, "now": time.time(), "pushed": sight.pushed, "part": parts}
            return visitor.render(template, look.slug, **frame, **context(sight))

        address = template, *variant
        if self.live:
            return stream(self.request, channel.frames(address, draw))
        return Page(await channel.page(address, draw))


LivePage = Annotated[_LivePage, Depends()]


def within(page: int, pages: int, pushed: bool) -> int:
    """A page that is open when it ceases to exist becomes the last one."""
    if page > pages and not pushed:
        raise NotFound("unknown-page", "There is no page {page}.", page=page)
    return min(page, pages)
