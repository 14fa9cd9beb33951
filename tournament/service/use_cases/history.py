"""Use cases: replays and the log, both read straight from the events."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from tournament.domain import events
from tournament.domain.errors import NotFound
from tournament.domain.tournament import NoPast, Tournament
from tournament.service.presentation.narration import narrate
from tournament.service.presentation.presenter import game_view
from tournament.service.presentation.secrecy import Secrecy
from tournament.service.presentation.views import EventView, ReplayView
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.names import Names
from tournament.service.transaction.unit_of_work import UseCases
from tournament.service.use_cases import references
from tournament.service.use_cases.references import Moment, find_match, seq_at
from tournament.store.chain import Stored

_ENTRANT_FIELDS = frozenset(
    {"absent", "bye", "entrant", "entrants", "groups", "half_byes", "losers", "maker"}
    | {"passed_over", "seats", "seeds", "winner"}
)


class History(UseCases):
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
            rulings = _rulings(list(_event_views(ledger, log, reveal)))
            return [
                ReplayView(
                    **vars(game_view(game, rules, ledger.names, Secrecy(now, reveal))),
                    corrections=rulings.get(game.number, []),
                )
                for game in (
                    viewed.games if reference.game is None else [viewed.game(reference.game)]
                )
            ]

    def log(
        self, slug_or_match: str, *, after: int = 0, limit: int | None = None, reveal: bool = False
    ) -> list[EventView]:
        """Events in order, from the one that follows `after`."""
        reference = references.parse(slug_or_match, most=1)
        with self._session.viewing(reference.slug) as ledger:
            if reference.match is None:
                after = min(max(after, 0), ledger.head.seq)
                log = ledger.log.page(after, min(limit or ledger.head.seq, ledger.head.seq))
            else:
                number = ledger.state.match(reference.match).number
                log = [stored for stored in ledger.log.of_match(number) if stored.seq > after]
            return list(_event_views(ledger, log[:limit], reveal))


def _rulings(log: Iterable[EventView]) -> dict[int, list[EventView]]:
    """By game, the corrections that touched it. One to the match touches all then standing."""
    rulings: dict[int, list[EventView]] = {}
    standing: set[int] = set()
    for event in log:
        game = event.data.get("game")
        if game:
            standing.add(game)
        if "reason" in event.data:
            for touched in [game] if game else standing:
                rulings.setdefault(touched, []).append(event)
            standing = standing if game else set()
    return rulings


def _event_views(ledger: Ledger, log: list[Stored], reveal: bool) -> Iterator[EventView]:
    first = log[0].seq if log else 1
    then = Tournament(ledger.log.until(first - 1) if first > 1 else NoPast())
    for stored in log:
        fact = stored.fact
        data = _named(asdict(fact.event), ledger.names)
        if fact.match is not None:
            data |= _pegs(fact.event, then, Secrecy(ledger.state.match(fact.match), reveal))
        then.evolve(fact)
        yield EventView(
            seq=stored.seq,
            at=stored.time,
            actor=stored.actor,
            via=stored.via,
            type=stored.type,
            match=None if fact.match is None else ledger.names.match(fact.match),
            data=data,
            text=narrate(fact, then, ledger.names),
            command=stored.command,
            hash=stored.hash,
        )


def _named(data: dict[str, Any], names: Names) -> dict[str, Any]:
    def name(value: Any) -> Any:
        return [name(item) for item in value] if isinstance(value, tuple) else names.of(value)

    named = {key: name(value) if key in _ENTRANT_FIELDS else value for key, value in data.items()}
    if "sources" in data:
        named["sources"] = [
            names(seat["number"])
            if seat["kind"] == "entrant"
            else "{kind} of {number}".format(**seat)
            for seat in data["sources"]
        ]
    return named


def _pegs(event: events.Event, before: Tournament, secrecy: Secrecy) -> dict[str, Any]:
    """An event's pegs as colour names, or as nothing where they are secret.

    A correction also says what it replaced, as `was`.
    """
    names = before.rules.palette.names
    pegs: dict[str, Any] = {}
    if isinstance(event, events.CodeSet | events.CodeCorrected):
        shown = secrecy.stands(event.game, event.salt)
        pegs = {"code": names(event.code)} if shown else {"code": None, "salt": None}
    if isinstance(event, events.GuessMade | events.GuessCorrected | events.CodeCorrected):
        game = before.match(secrecy.now.number).game(event.game)
        if isinstance(event, events.CodeCorrected):
            return pegs | {"was": names(game.code or ()) if secrecy.reveal else []}
        rows = {"guess": event.guess}
        if isinstance(event, events.GuessCorrected):
            rows["was"] = game.turns[event.row - 1].guess
        return {key: names(r) if secrecy.shows_guess(game, r) else [] for key, r in rows.items()}
    return pegs
