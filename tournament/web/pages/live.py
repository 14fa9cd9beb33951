"""Answering for a live page: with the page, or with the stream that keeps it current."""

import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from starlette.concurrency import run_in_threadpool

from tournament.domain.errors import NotFound
from tournament.service.live.watch import Kind
from tournament.web.pages.context import RenderContext, TemplateVars
from tournament.web.pages.frame import Page, VisitorDep
from tournament.web.screens.registry import Audience, ChannelRegistry, stream
from tournament.web.screens.screen import Parts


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
        view: Callable[..., TemplateVars],
        *inputs: Hashable,
        kind: Kind = "tournament",
        audience: Audience = "spectators",
    ) -> Response:
        """`view` takes a `RenderContext` and the `inputs`. All who give the same share a screen."""
        visitor = self.visitor
        channels: ChannelRegistry = self.request.app.state.channels

        def render(context: RenderContext[Any], parts: Parts) -> str:
            slug, seq = context.snapshot.slug, context.snapshot.seq
            frame = {"seq": seq, "now": time.time(), "pushed": context.pushed, "part": parts}
            return visitor.render(template, slug, **frame, **view(context, *inputs))

        channel = channels.channel(visitor.desk, visitor.t, self.slug, kind, audience)
        address = template, *inputs
        if self.live:
            return stream(self.request, channel.frames(address, render))
        return Page(await channel.page(address, render))

    async def kind(self) -> Kind:
        """Tournaments, festivals and seasons share their slugs, and so their addresses."""
        with suppress(NotFound):
            return await run_in_threadpool(self.visitor.desk.lists.kind_of, self.slug)
        return "tournament"  # Its channel refuses the page, or tells the stream that it is gone.


LivePage = Annotated[_LivePage, Depends()]
