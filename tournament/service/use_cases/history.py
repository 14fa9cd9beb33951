"""Use cases: replays and the log, both read straight from the events."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tournament.domain import events
from tournament.domain.errors import NotFound
from tournament.domain.event_shape import Holds
from tournament.projections import members
from tournament.service.access.declarations import (
    reads,
)
from tournament.service.presentation import series_narration
from tournament.service.presentation.event_views import Audience, event_views
from tournament.service.presentation.presenter import game_view
from tournament.service.presentation.secrecy import Secrecy
from tournament.service.presentation.views import EventView, ReplayView
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.unit_of_work import UseCases
from tournament.service.use_cases import references
from tournament.service.use_cases.moments import Moment, seq_at
from tournament.service.use_cases.references import find_match
from tournament.store import tokens
from tournament.store.chain import Stored
from tournament.store.tokens import Token


class History(UseCases):
    @reads(within="game_or_match")
    def replay(
        self, game_or_match: str, *, as_of: Moment | None = None, reveal: bool = False
    ) -> list[ReplayView]:
        """The game named, or all of a match's games."""
        reference = references.parse(game_or_match)
        with self._session.viewing(reference.slug) as ledger:
            now = viewed = find_match(ledger, reference, statuses=["playing", "finished"])
            log = ledger.log.of_match(now.number)
            if as_of is not None:
                upto = seq_at(ledger, as_of)
                log = [stored for stored in log if stored.seq <= upto]
                if not log:
                    raise NotFound("unknown-match", "{match} was not drawn yet.", match=now.number)
                viewed = ledger.log.until(upto).match(now.number)
            rules = ledger.log.until(log[0].seq).rules
            rulings = _rulings(log, event_views(ledger, log, _audience(reveal)))
            return [
                ReplayView(
                    **vars(game_view(game, rules, ledger.names, Secrecy(now, reveal))),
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
            if reference.match is None and work.listing(reference.slug).kind != "tournament":
                series = work.series(reference.slug)
                log = [stored for stored in series.log if stored.seq > after][:limit]
                return list(series_narration.event_views(series, log, self._session.reader))
        with self._session.viewing(reference.slug) as ledger:
            if reference.match is None:
                after = min(max(after, 0), ledger.head.seq)
                log = ledger.log.page(after, min(limit or ledger.head.seq, ledger.head.seq))
            else:
                number = ledger.state.match(reference.match).number
                log = [stored for stored in ledger.log.of_match(number) if stored.seq > after]
            views = list(event_views(ledger, log[:limit], _audience(reveal)))
            return actors_named(views, ledger) if _directs(self._session.caller, ledger) else views


def _directs(caller: Token | None, ledger: Ledger) -> bool:
    """With no caller, the database itself has been opened."""
    return not caller or (caller.role == "director" and caller.tournament_id in (None, ledger.id))


def actors_named(views: list[EventView], ledger: Ledger) -> list[EventView]:
    actors = {view.actor for view in views}
    festival = members.festival_of(ledger.transaction, ledger.id)
    within = [ledger.id, festival.id] if festival else [ledger.id]
    names = {
        token.id: token.name or ledger.names.of(token.entrant)
        for token in tokens.serving_in(ledger.transaction, within)
        if token.id in actors
    }
    return [replace(v, actor_name=names[v.actor]) if v.actor in names else v for v in views]


def _audience(reveal: bool) -> Audience:
    return "director" if reveal else "public"


def _rulings(log: Sequence[Stored], views: Iterable[EventView]) -> dict[int, list[EventView]]:
    """By game, the corrections that touched it. One to the match touches every game so far."""
    rulings: dict[int, list[EventView]] = {}
    standing: set[int] = set()
    for stored, view in zip(log, views, strict=True):
        event = stored.fact.event
        game = event.game if isinstance(event, events.GameEvent) else None
        if game:
            standing.add(game)
        if event.fields_holding(Holds.REASON) and not isinstance(event, events.TableChanged):
            for touched in [game] if game else standing:
                rulings.setdefault(touched, []).append(view)
            standing = standing if game else set()
    return rulings
