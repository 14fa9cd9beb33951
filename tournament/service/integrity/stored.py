"""Checking one of our own logs, and what the other tables say of it."""

from collections.abc import Iterable

from tournament.domain.errors import StorageFault
from tournament.domain.events import TournamentCreated
from tournament.domain.series.events import SeriesCreated
from tournament.domain.tournament import NoPast, Tournament
from tournament.messages import Hint, Message, command
from tournament.projections import members, outcomes, projector
from tournament.service.core.event_stream import EventStream
from tournament.service.core.series_stream import SeriesStream
from tournament.service.core.unit_of_work import UnitOfWork, naming
from tournament.service.integrity.series import audited_series
from tournament.service.integrity.verify import audited, require_details_intact
from tournament.store import entry_details, faults
from tournament.store.chain import Stored, linked, uuid_of
from tournament.store.listings import Listing
from tournament.store.log import Log
from tournament.store.transaction import Transaction


def as_created(transaction: Transaction, listing: Listing) -> Listing:
    """With the kind and the uuid that its events give."""
    log = Log(transaction, listing.id, listing.slug)
    try:
        match [stored.fact.event for stored in linked(log.page(0, 1))]:
            case [TournamentCreated()]:
                return listing._replace(kind="tournament", uuid=uuid_of(log.of_no_match(0)))
            case [SeriesCreated(kind=kind)]:
                return listing._replace(kind=kind, uuid=uuid_of(log.of_no_match(0)))
            case []:
                raise faults.missing(1)
        raise faults.unsound(1, Message("no command could have written it at that point"))
    except StorageFault as fault:
        raise log.explained(fault) from None


def require_listed_rightly(transaction: Transaction, listing: Listing) -> None:
    if listing != as_created(transaction, listing):
        raise _stale(listing.slug, 1, Log(transaction, listing.id, listing.slug).head().seq)


def require_sound(work: UnitOfWork, listing: Listing, heads: set[str]) -> None:
    """`heads` are the beginnings of hashes that its log must hold."""
    if listing.kind == "tournament":
        with naming(work.stream(listing.slug)) as stream:
            _verify_tournament(stream, heads)
    else:
        _verify_series(work.transaction, listing, heads)


def _verify_tournament(stream: EventStream, heads: set[str]) -> None:
    state, end = Tournament(NoPast()), stream.head.seq
    _read_through(audited(stream.log, state), heads)
    sealed = entry_details.of(stream.transaction, stream.id)
    require_details_intact(stream.log.of_no_match(0), sealed, stream.names.erased())
    for number in projector.stale(stream.transaction, stream.id, state.rules, state.every_match()):
        history = stream.log.of_match(number)
        raise _stale(number, history[-1].seq if history else end, end)
    if outcomes.is_stale(stream.transaction, stream.id, stream.log, state):
        raise _stale(stream.slug, end, end)


def _verify_series(transaction: Transaction, listing: Listing, heads: set[str]) -> None:
    log = Log(transaction, listing.id, listing.slug)
    try:
        _read_through(audited_series(log), heads)
    except StorageFault as fault:
        raise log.explained(fault) from None
    series = SeriesStream(transaction, listing)
    series.members()  # They must be here even if it is cancelled, as it may be reopened.
    if series.held() != members.stored(transaction, series.id):
        raise _stale(series.slug, series.head.seq, series.head.seq)


def _read_through(log: Iterable[Stored], heads: set[str]) -> None:
    for stored in log:
        if heads:
            heads = {head for head in heads if not stored.hash.startswith(head)}
    if heads:
        raise StorageFault(
            "head-not-found",
            "No event of {slug} has the hash {head}: its log, which ends at event {seq}, has been "
            "cut short or rewritten since, or the hash is mistyped.",
            head=min(heads),
            seq=stored.seq,
        )


def _stale(of: int | str, seq: int, end: int) -> StorageFault:
    """`of` is a match, or a whole tournament or series."""
    return StorageFault(
        "stale-projection",
        "The projections of {match} differ from its log as of event {seq}.",
        Hint(
            "If no event after {end} has been lost, {how} mends them.", command("database.rebuild")
        ),
        match=of,
        seq=seq,
        end=end,
    )
