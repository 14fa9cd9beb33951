"""A pairing as it will stand on the wall, so that it can be read before it is published."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tournament.domain import events
from tournament.domain.events import Fact
from tournament.domain.play.match import PLAYABLE, Match
from tournament.domain.tournament import Tournament
from tournament.messages import Hint, Message, option
from tournament.service.core.event_stream import EventStream
from tournament.service.core.names import Names
from tournament.service.core.receipts.recording import changes_in, nothing_stored, record
from tournament.service.core.receipts.views import Receipt, SeriesReceipt

_WORTH_A_NOTE = (
    events.PlayersLeftOut,
    events.PlayersSeeded,
    events.GroupsDrawn,
    events.RoundPaired,
    events.CutDrawn,
    events.LeftWaiting,
)


@dataclass(frozen=True)
class PairedPlayerView:
    player: str
    number: int
    club: str | None


@dataclass(frozen=True)
class TableView:
    table: int
    seats: list[PairedPlayerView]
    """The first codemaker first."""
    as_before: bool
    """A repair has left these two where they were."""


@dataclass(frozen=True)
class DrawView:
    name: str
    notes: list[str]
    """The seeding, the bye, and who is left out."""
    tables: list[TableView]
    """The new matches that are played first."""
    waiting: list[str]
    """Outside a Swiss round, those whose first match comes later."""
    later: int
    """How many more matches are drawn."""


@dataclass(frozen=True)
class PairingReceipt(Receipt):
    draw: DrawView = field(kw_only=True)


@dataclass(frozen=True)
class SectionsReceipt(SeriesReceipt):
    draws: list[DrawView] = field(default_factory=list)


def record_pairing(
    stream: EventStream, facts: Sequence[Fact], lot: str | None = None
) -> PairingReceipt:
    """`lot` is that of a random draw, which a dry run tells how to repeat."""
    before = _vacated(facts, stream.state)
    receipt = record(stream, facts)
    if receipt.dry_run:
        receipt = replace(receipt, next=stream.reader.say(nothing_drawn(lot)))
    return PairingReceipt(**vars(receipt), draw=_draw_view(stream, facts, stream.state, before))


def pairing_retold(
    receipt: Receipt,
    stream: EventStream,
    facts: Sequence[Fact],
    before: Tournament,
    after: Tournament,
) -> PairingReceipt:
    """For a retry, from what its first try stored."""
    draw = _draw_view(stream, facts, after, _vacated(facts, before))
    return PairingReceipt(**vars(receipt), draw=draw)


def nothing_drawn(lot: str | None) -> Message:
    again = Hint("To make this very draw, add {how}.", option("lot", lot))
    return nothing_stored(again if lot else None)


def _draw_view(
    stream: EventStream, facts: Sequence[Fact], after: Tournament, before: set[object]
) -> DrawView:
    names = stream.names
    drawn = [after.match(n) for n, e in facts if n and isinstance(e, events.MatchScheduled)]
    opening = min((match.fixture.round for match in drawn), default=0)
    # All of a round robin is ready at once, and a knockout's byes can meet in its second round.
    now = [
        match
        for match in drawn
        if match.status in PLAYABLE
        if match.fixture.stage is not None or match.fixture.round == opening or after.rules.boards
    ]
    seated = {player for match in now for player in match.players}
    due = dict.fromkeys(seat for match in drawn for seat in match.people if seat)
    noted = [fact for fact in facts if isinstance(fact.event, _WORTH_A_NOTE)]
    return DrawView(
        name=stream.title,
        notes=list(map(stream.reader.say, changes_in(noted, after, names))),
        tables=[
            TableView(match.table, _seats(match, names), _seating(match) in before)
            for match in sorted(now, key=lambda match: match.table)
        ],
        waiting=names.each(player for player in due if player not in seated),
        later=sum(match.status != "finished" for match in drawn) - len(now),
    )


def _seats(match: Match, names: Names) -> list[PairedPlayerView]:
    return [
        PairedPlayerView(names(each), each, names.spelt(each).details.club) for each in match.people
    ]


def _vacated(facts: Sequence[Fact], before: Tournament) -> set[object]:
    cancelled = (n for n, event in facts if n and isinstance(event, events.MatchCancelled))
    return {_seating(before.match(number)) for number in cancelled}


def _seating(match: Match) -> object:
    return match.table, match.players
