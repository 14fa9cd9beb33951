"""Storing a verified archive: each of its logs is new here, is continued, or is here already."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from tournament.domain.errors import Conflict
from tournament.domain.events import EntriesEdited, PlayersEntered
from tournament.domain.series.series import Series
from tournament.domain.tournament import Tournament
from tournament.messages import Hint, Message, option, term
from tournament.projections import members, outcomes, projector
from tournament.service.archives.archived import Archive, CheckedEntrant, checked
from tournament.service.core.progress import Progress
from tournament.service.core.slugs import MAX_SLUG, valid_slug
from tournament.service.core.unit_of_work import UnitOfWork
from tournament.service.people.linking import Arrival, Link, decisions, erased_there, link_or_add
from tournament.service.series.changes import require_its_own_sections
from tournament.store import entry_details, listings, register
from tournament.store.chain import Stored
from tournament.store.entry_details import UNSEALED, Sealed
from tournament.store.listings import Kind, Listing
from tournament.store.log import Log
from tournament.store.register import Player

Outcome = Literal["new", "updated", "same", "ahead"]
"""`ahead`: the log here holds all of the archive's, and goes on."""

_EVENTS_A_STATEMENT = 5000
_ELSEWHERE = Hint(
    "To keep a second copy, import it into another database with {how}.", option("database")
)


@dataclass(frozen=True)
class ImportTarget:
    """Where one of an archive's logs goes."""

    archive: Archive
    listing: Listing
    log: Log
    held: int
    """How many events it had before."""

    @property
    def fresh(self) -> Sequence[Stored]:
        return self.archive.events[self.held :]

    @property
    def outcome(self) -> Outcome:
        if self.fresh:
            return "updated" if self.held else "new"
        return "same" if self.held == len(self.archive.events) else "ahead"


def import_targets(work: UnitOfWork, archive: Archive, slug: str | None) -> list[ImportTarget]:
    """The archive's own, then its tournaments'. `slug` is the one asked for, if any was."""
    own = _existing(work, archive) or _new(work, archive, slug or archive.slug)
    if slug not in (None, own.listing.slug):
        raise _already_here(own.listing)
    every = [own]
    for each in archive.tournaments:
        # Festivals share section slugs such as u8, so a taken one gets the series' as a prefix.
        prefix = f"{own.listing.slug}-" if listings.called(work.transaction, each.slug) else ""
        every.append(_existing(work, each) or _new(work, each, each.slug, prefix))
    return every


def store(
    work: UnitOfWork,
    every: Sequence[ImportTarget],
    decide: Sequence[str],
    erase: Callable[[Player, bool], object],
    progress: Progress,
) -> list[Link]:
    """Gives the link of each entry, all made at once so that a person stays one throughout.

    `erase` is given whoever is to be erased here too, and whether their club is kept.
    """
    own = every[0]
    tournaments = [target for target in every if target.listing.kind == "tournament"]
    entrants = [checked(target.archive.entrants) for target in tournaments]
    in_series = own.listing.kind != "tournament"
    entries = [
        (b, n, each)
        for b, some in zip(tournaments, entrants, strict=True)
        for n, each in some.items()
    ]

    def arriving() -> list[Arrival]:
        pairs = zip(tournaments, entrants, strict=True)
        return [arrival for pair in pairs for arrival in _arrivals(work, *pair, in_series)]

    arrivals = arriving()
    decided, by_entrant = (
        decisions(decide, arrivals),
        dict(zip((a.entrant for a in arrivals), entries, strict=True)),
    )
    # The log would vouch for details that are gone, and fail `db verify`.
    unkeepable = {
        entrant
        for entrant, (target, number, each) in by_entrant.items()
        if not each.player.name and target.held and _has_new_details(target, number)
    }
    if erasing := erased_there(arrivals, decided, unkeepable):
        clubs = {each.known for each in erasing if any(by_entrant[each.entrant][2].present)}
        for player in {each.known for each in erasing if each.known}:
            erase(player, player in clubs)
        arrivals = arriving()
    elif not any(target.fresh for target in every):
        raise _already_here(own.listing)
    links = link_or_add(work.transaction, arrivals, decided)
    players = (link.player for link in links)
    for target, theirs in zip(tournaments, entrants, strict=True):
        linked = dict(enumerate(islice(players, len(theirs)), 1))
        if target.fresh:
            _store_entries(work, target, theirs, linked)
            _store_play(work, target, progress)
    if in_series:
        _store_series(work, own, tournaments)
    return links


def _existing(work: UnitOfWork, archive: Archive) -> ImportTarget | None:
    listing = listings.with_uuid(work.transaction, archive.uuid)
    if listing is None:
        return None
    if listing.kind == "tournament":
        listings.called(work.transaction, listing.slug, lock=True)
    log = Log(work.transaction, listing.id, listing.slug)
    # A hash covers all before it, so the logs agree if they do at the end of the shorter.
    shared = log.until(len(archive.events)).head()
    if shared.hash != archive.events[shared.seq - 1].hash:
        raise Conflict(
            "already-imported",
            "Nothing was imported, as {slug} is already here, and this copy and the archive's have "
            "each been changed since they parted.",
            _ELSEWHERE,
            slug=listing.slug,
        )
    return ImportTarget(archive, listing, log, log.head().seq)


def _new(work: UnitOfWork, archive: Archive, slug: str, prefix: str = "") -> ImportTarget:
    slug = valid_slug((prefix + slug)[:MAX_SLUG] if prefix else slug)
    if taken := listings.called(work.transaction, slug):
        raise Conflict(
            "slug-taken",
            "Another {kind} here is called '{slug}'.",
            Hint("To give this one another name, use {how}.", option("slug")),
            slug=slug,
            kind=term("kind", taken.kind),
        )
    kind: Kind = archive.state.kind if isinstance(archive.state, Series) else "tournament"
    number = listings.add_log(work.transaction, slug, kind, archive.uuid)
    listing = Listing(number, slug, kind, archive.uuid)
    return ImportTarget(archive, listing, Log(work.transaction, number, slug), held=0)


def _already_here(listing: Listing) -> Conflict:
    return Conflict(
        "already-imported",
        "That {kind} is already here, as {slug}.",
        _ELSEWHERE,
        slug=listing.slug,
        kind=term("kind", listing.kind),
    )


def _arrivals(
    work: UnitOfWork, target: ImportTarget, entrants: dict[int, CheckedEntrant], in_series: bool
) -> Iterator[Arrival]:
    assert isinstance(target.archive.state, Tournament)
    playing = set(target.archive.state.field.expected)
    uids = (each.player.uid for each in entrants.values() if each.player.uid and each.player.name)
    erased = register.erased_among(work.transaction, uids)
    here = _players_here(work, target)
    for number, (player, namesakes, *_) in entrants.items():
        known = here.get(number)
        yield Arrival(
            f"{target.archive.slug}/{number}" if in_series else str(number),
            Player(uid=player.uid) if player.uid in erased else player,
            namesakes,
            target.listing.slug if number in playing else None,
            known,
        )


def _players_here(work: UnitOfWork, target: ImportTarget) -> dict[int, Player]:
    """By entrant number."""
    entrants = listings.entrants(work.transaction, target.listing.id)
    named = register.with_uids(work.transaction, (e.uid for e in entrants.values() if e.uid))
    return {n: named.get(e.uid or "", Player(e.player_id)) for n, e in entrants.items()}


def _keeps_club(work: UnitOfWork, entrant: CheckedEntrant, player: Player) -> bool:
    """Whether an erased player's club is stored. One that was erased here is never restored."""
    if player.name or not any(entrant.present):
        return False
    erased_here = register.erased_among(work.transaction, filter(None, [entrant.player.uid]))
    row = next(iter(erased_here.values()), player.id)
    if erased_here or register.was_erased_here(work.transaction, row):
        return entry_details.any_kept(work.transaction, row)
    return not entrant.player.name


def _kept(
    target: ImportTarget, entrants: dict[int, CheckedEntrant], keeping: list[int]
) -> Iterator[Sealed]:
    assert isinstance(target.archive.state, Tournament)
    digests = target.archive.state.field.details
    present = {n: Sealed(n, digests.get(n, UNSEALED), None, e.present) for n, e in entrants.items()}
    for number in set(keeping).intersection(target.archive.state.field.seeds):
        details = entry_details.kept(number, entrants[number].present, present.values())
        yield present[number]._replace(details=details)


def _store_entries(
    work: UnitOfWork,
    target: ImportTarget,
    entrants: dict[int, CheckedEntrant],
    players: dict[int, Player],
) -> None:
    keeping = [n for n, player in players.items() if _keeps_club(work, entrants[n], player)]
    transaction, tournament = work.transaction, target.listing.id
    numbered = listings.player_ids(transaction, tournament)
    new = {number: player.id for number, player in players.items() if number not in numbered}
    uids = {n: entrants[n].player.uid or "" for n in new if players[n].name}
    signposts = register.signposts(transaction, uids.values())
    listings.add_entrants(transaction, tournament, new, {n: signposts.get(uids[n]) for n in uids})
    have = {(each.entrant, each.digest) for each in entry_details.of(transaction, tournament)}
    sealed = [each for n, player in players.items() if player.name for each in entrants[n].details]
    sealed += _kept(target, entrants, keeping)
    entry_details.add(transaction, tournament, (e for e in sealed if e[:2] not in have))


def _has_new_details(target: ImportTarget, entrant: int) -> bool:
    own = (stored.fact.event for stored in target.fresh if stored.match_number is None)
    sealing = (e for e in own if isinstance(e, PlayersEntered | EntriesEdited) and e.details)
    return any(entrant in event.entrants for event in sealing)


def _store_play(work: UnitOfWork, target: ImportTarget, progress: Progress) -> None:
    state, fresh = target.archive.state, target.fresh
    assert isinstance(state, Tournament)
    for at in progress(range(0, len(fresh), _EVENTS_A_STATEMENT), Message("Storing")):
        target.log.append(fresh[at : at + _EVENTS_A_STATEMENT])
    projector.rebuild(work.transaction, target.listing.id, state.rules, state.every_match())
    outcomes.rebuild(work.transaction, target.listing.id, target.log, state)
    work.streams.pop(target.listing.slug, None)  # A batch may hold a stream from before the import.


def _store_series(work: UnitOfWork, own: ImportTarget, tournaments: Sequence[ImportTarget]) -> None:
    before = members.stored(work.transaction, own.listing.id)
    own.log.append(own.fresh)
    series = work.series(own.listing.slug)
    series.project()
    if series.kind == "festival":
        # Sections that are ahead here were drawn outside the festival, so their tables may clash.
        ahead = {target.listing.id for target in tournaments if target.outcome == "ahead"}
        require_its_own_sections(work, series, (ahead & series.held()) - before)
