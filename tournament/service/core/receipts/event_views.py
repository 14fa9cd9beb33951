"""Events as views: entrants named, secrets hidden and reasons worded, as each event declares."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any, Literal

from tournament.domain import events
from tournament.domain.event_shape import Event, Holds
from tournament.domain.play.pegs import Row
from tournament.domain.reasons import as_told
from tournament.domain.tournament import NoPast, Tournament
from tournament.messages import Message
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.fair_scores import KEPT_BACK
from tournament.service.core.receipts.hashes import first_telling_hash
from tournament.service.core.receipts.narration import narrate
from tournament.service.core.receipts.secrecy import Secrecy
from tournament.service.core.receipts.views import EventPlayer, EventView, SourceView, shown_origin
from tournament.store.chain import Stored

Audience = Literal["director", "public", "site", "stream"]
"""What is streamed may be read much later, when an undo has put a finished game back in play. So
the stream gets no code at all, not even as a winning guess. A published site is not told who
did a thing, nor any reason that they typed."""
_FOR_THE_DIRECTOR = Message("The director makes a note for the pairings.")


def event_views(
    stream: EventStream, log: Sequence[Stored], audience: Audience, *, directs: bool = False
) -> Iterator[EventView]:
    """Only one who `directs` is told who is kept apart, or what was typed of why a child left."""
    first = log[0].seq if log else 1
    then = Tournament(stream.log.until(first - 1) if first > 1 else NoPast())
    hashes_end = None if audience == "director" or not log else first_telling_hash(stream)
    for stored in log:
        fact = number, event = stored.fact
        data, concerned = asdict(event), list[int]()
        for field, entrants in event.held(Holds.ENTRANTS).items():
            data[field] = _named(entrants, stream, concerned)
        for field, reason in event.held(Holds.REASON).items():
            told = reason and as_told(reason)
            is_personal = number is None and bool(concerned) and not directs
            withheld = isinstance(told, str) and (audience == "site" or is_personal)
            data[field] = None if withheld else told and stream.reader.translated(told)
        data |= dict.fromkeys(event.held(Holds.CODE) | event.held(Holds.SALT))
        data |= {field: [] for field in event.held(Holds.GUESS)}
        kept_back = None
        if isinstance(event, events.PlayersQualified):
            data["origins"] = [
                shown_origin(origin, stream.names.entrant(entrant).name) and asdict(origin)
                for entrant, origin in zip(event.entrants, event.origins, strict=True)
            ]
        if isinstance(event, events.PlayersKeptApart) and not directs:
            data, concerned, kept_back = {"pair": [], "apart": None}, [], _FOR_THE_DIRECTOR
        if number is not None and isinstance(event, events.GameEvent | events.MatchFinished):
            secrecy = Secrecy(stream.state.match(number), reveal=audience == "director")
            if secrecy.hides_luck_in(event, then.match(number)):
                kept_back = KEPT_BACK
                data |= dict.fromkeys(event.held(Holds.LUCK))
            elif isinstance(event, events.GameEvent):
                data |= _pegs(event, then, secrecy, audience)
        then.evolve(fact)
        seated = then.match(number).people if number else ()
        yield EventView(
            tournament=stream.slug,
            seq=stored.seq,
            at=stored.time,
            actor="" if audience == "site" else stored.actor,
            via=stored.via,
            type=stored.type,
            match=None if number is None else stream.names.match(number),
            match_status=then.match(number).status if number else None,
            players=[
                EventPlayer(stream.names(each), stream.names.entrant(each).uid, each)
                for each in dict.fromkeys([*seated, *concerned])
                if each not in (events.NOBODY, events.PROGRAM)
            ],
            data=data,
            text=stream.reader.say(kept_back or narrate(fact, then, stream.names)),
            command=stored.command,
            hash="" if hashes_end and stored.seq >= hashes_end else stored.hash,
        )


def has_secret_code(event: Event, secrecy: Secrecy) -> bool:
    if not event.fields_holding(Holds.CODE):
        return False
    salt = next(iter(event.held(Holds.SALT).values()), None)
    return not (isinstance(event, events.GameEvent) and secrecy.stands(event.game, salt))


def _named(entrants: Any, stream: EventStream, named: list[int]) -> Any:
    """Adds their numbers to `named`."""
    if isinstance(entrants, tuple):
        return [_named(each, stream, named) for each in entrants]
    if isinstance(entrants, events.Source):
        if entrants.kind != "entrant":
            return stream.reader.say(SourceView(entrants.kind, entrants.number))
        entrants = entrants.number
    named += filter(None, [entrants])
    return stream.names.of(entrants)


def _pegs(
    event: events.GameEvent, before: Tournament, secrecy: Secrecy, audience: Audience
) -> dict[str, Any]:
    """The secret fields that may be shown, as colours. A correction adds what it replaced."""
    colours = before.rules.palette.names

    def guess(row: Row) -> list[str]:
        game = before.match(secrecy.now.number).game(event.game)
        hidden = audience == "stream" and secrecy.is_a_finished_code(event.game, row)
        return colours(row) if secrecy.shows_guess(game, row) and not hidden else []

    shown: dict[str, Any] = {field: guess(row) for field, row in event.held(Holds.GUESS).items()}
    codes = event.held(Holds.CODE)
    # A fair score carries its code's salt, with which every code could be tried against a hash.
    of_the_code = codes or event.fields_holding(Holds.LUCK)
    hides_code = of_the_code and (audience == "stream" or has_secret_code(event, secrecy))
    if not hides_code and all(shown.values()):
        shown |= {field: colours(row) for field, row in codes.items()} | event.held(Holds.SALT)
    if isinstance(event, events.GuessInserted):
        return shown
    if isinstance(event, events.CodeCorrected | events.GuessCorrected):
        game = before.match(secrecy.now.number).game(event.game)
        if isinstance(event, events.CodeCorrected):
            shown["was"] = colours(game.code or ()) if secrecy.reveal else []
        else:
            shown["was"] = [] if audience == "stream" else guess(game.turns[event.row - 1].guess)
    return shown
