"""Use cases: replays and the log, both read straight from the events."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tournament.domain import events
from tournament.domain.errors import NotFound
from tournament.domain.event_shape import Holds
from tournament.service.core import references
from tournament.service.core.access.declarations import (
    reads,
)
from tournament.service.core.access.permissions import reaches
from tournament.service.core.event_stream import EventStream
from tournament.service.core.moments import Moment, seq_at
from tournament.service.core.receipts.event_views import Audience, event_views
from tournament.service.core.receipts.match_views import game_view
from tournament.service.core.receipts.secrecy import Secrecy
from tournament.service.core.receipts.views import EventView, ReplayView
from tournament.service.core.references import find_match
from tournament.service.core.series_stream import SeriesStream
from tournament.service.core.unit_of_work import Session, UnitOfWork, UseCases, naming
from tournament.service.series import narration
from tournament.store import tokens
from tournament.store.chain import Stored
from tournament.store.listings import Listing
from tournament.store.log import Log
from tournament.store.tokens import Token


class History(UseCases):
    @reads(within="game_or_match")
    def replay(
        self, game_or_match: str, *, as_of: Moment | None = None, reveal: bool = False
    ) -> list[ReplayView]:
        """The game named, or all of a match's games."""
        reference = references.parse(game_or_match)
        with self._session.viewing(reference.slug) as stream:
            now = viewed = find_match(stream, reference, statuses=["playing", "finished"])
            log = stream.log.of_match(now.number)
            if as_of is not None:
                upto = seq_at(stream, as_of)
                log = [stored for stored in log if stored.seq <= upto]
                if not log:
                    raise NotFound("unknown-match", "{match} was not drawn yet.", match=now.number)
                viewed = stream.log.until(upto).match(now.number)
            rules = stream.log.until(log[0].seq).rules
            views = event_views(stream, log, _audience(self._session, reveal))
            # Few matches have a ruling, and the rest need no event put into words.
            ruled_on = any(map(_is_a_ruling, log))
            rulings = _rulings(log, actors_named(views, stream)) if ruled_on else {}
            return [
                ReplayView(
                    **vars(game_view(game, rules, stream.names, Secrecy(now, reveal))),
                    corrections=rulings.get(game.number, []),
                )
                for game in (
                    viewed.games if reference.game is None else [viewed.game(reference.game)]
                )
            ]

    @reads(within="slug_or_match", asks_who=True)
    def log(
        self, slug_or_match: str, *, after: int = 0, limit: int | None = None, reveal: bool = False
    ) -> list[EventView]:
        """Events in order, from the one that follows `after`. A series has a log too."""
        reference = references.parse(slug_or_match, most=1)
        with self._session.reading() as work:
            listing = work.listing(reference.slug)
            if reference.match is None:
                whole = Log(work.transaction, listing.id, listing.slug)
                end = whole.head().seq
                log = whole.page(min(max(after, 0), end), min(limit or end, end))
            else:
                with naming(work.stream(reference.slug)) as stream:
                    number = stream.state.match(reference.match).number
                log = [stored for stored in stream.log.of_match(number) if stored.seq > after]
            audience = _audience(self._session, reveal)
            return told_to(self._session.caller, work, listing, log[:limit], audience)


def told_to(
    caller: Token | None,
    work: UnitOfWork,
    listing: Listing,
    log: Sequence[Stored],
    audience: Audience,
) -> list[EventView]:
    """Events of one log. With no caller, the database itself has been opened."""
    directs = not caller or (
        caller.role == "director" and reaches(work.transaction, caller, listing.id)
    )
    of: EventStream | SeriesStream
    if listing.kind == "tournament":
        with naming(work.stream(listing.slug)) as of:
            views = list(event_views(of, log, audience, directs=directs))
    else:
        of = work.series(listing.slug)
        views = list(narration.event_views(of, log, work.reader))
    return actors_named(views, of) if directs else views


def actors_named(views: Iterable[EventView], of: EventStream | SeriesStream) -> list[EventView]:
    """With the role of each actor's token, and its name or its player's."""
    views = list(views)
    signers = {t.id: t for t in tokens.with_ids(of.transaction, {view.actor for view in views})}

    def signed(view: EventView, token: Token) -> EventView:
        name = token.name or (of.names.of(token.entrant) if isinstance(of, EventStream) else None)
        return replace(view, actor_role=token.role, actor_name=name)

    return [signed(v, signers[v.actor]) if v.actor in signers else v for v in views]


def _audience(session: Session, reveal: bool) -> Audience:
    if session.aliases is not None:
        return "site"
    return "director" if reveal else "public"


def _is_a_ruling(stored: Stored) -> bool:
    event = stored.fact.event
    return bool(event.fields_holding(Holds.REASON)) and not isinstance(event, events.TableChanged)


def _rulings(log: Sequence[Stored], views: Iterable[EventView]) -> dict[int, list[EventView]]:
    """By game, the corrections that touched it. One to the match touches every game so far."""
    rulings: dict[int, list[EventView]] = {}
    standing: set[int] = set()
    for stored, view in zip(log, views, strict=True):
        event = stored.fact.event
        game = event.game if isinstance(event, events.GameEvent) else None
        if game:
            standing.add(game)
        if _is_a_ruling(stored):
            for touched in [game] if game else standing:
                rulings.setdefault(touched, []).append(view)
            standing = standing if game else set()
    return rulings
