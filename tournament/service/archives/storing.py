"""Storing a verified archive: its players, their entries and its logs."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tournament.domain.events import EntriesEdited, PlayersEntered
from tournament.domain.tournament import Tournament
from tournament.messages import Message
from tournament.projections import ladder, members, outcomes, projector
from tournament.service.archives.archived import CheckedEntrant, checked
from tournament.service.archives.targets import ImportTarget, already_here
from tournament.service.core.progress import Progress
from tournament.service.core.unit_of_work import UnitOfWork
from tournament.service.people.linking import (
    Arrival,
    Link,
    decisions,
    erased_there,
    link_or_add,
    respelt_there,
)
from tournament.service.series.changes import require_its_own_sections
from tournament.store import entry_details, listings, register
from tournament.store.entry_details import UNSEALED, Sealed
from tournament.store.register import Player

_EVENTS_A_STATEMENT = 5000


class People(NamedTuple):
    links: list[Link]
    """Of each entry, all made at once so that a person stays one throughout."""
    renamed: dict[Player, Player]


def store(
    work: UnitOfWork,
    every: Sequence[ImportTarget],
    decide: Sequence[str],
    erase: Callable[[Player, bool], object],
    progress: Progress,
) -> People:
    """`erase` is given whoever is to be erased here too, and whether their club is kept."""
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
        if not each.player.name
        if target.fresh and (target.parting or (target.held and _has_new_details(target, number)))
    }
    if erasing := erased_there(arrivals, decided, unkeepable):
        clubs = {each.known for each in erasing if any(by_entrant[each.entrant][2].present)}
        for player in {each.known for each in erasing if each.known}:
            erase(player, player in clubs)
        arrivals = arriving()
    stale = {
        e for e, (target, *_) in by_entrant.items() if target.outcome in ("ahead", "set-aside")
    }
    if renamed := respelt_there(work.transaction, arrivals, decided, stale):
        _rename(work, list(renamed.values()))
        arrivals = arriving()
    elif not (erasing or any(target.fresh for target in every)):
        raise already_here(own.standing)
    links = link_or_add(work.transaction, arrivals, decided)
    players = (link.player for link in links)
    for target, theirs in zip(tournaments, entrants, strict=True):
        linked = dict(enumerate(islice(players, len(theirs)), 1))
        if target.fresh:
            _store_entries(work, target, theirs, linked)
            _store_play(work, target, progress)
    if in_series:
        own.log.append(own.fresh)
    return People(links, renamed)


def _rename(work: UnitOfWork, players: Sequence[Player]) -> None:
    register.save(work.transaction, players)
    register.note_named_by_archive(work.transaction, [player.id for player in players])
    for player in players:
        listings.note_renaming(work.transaction, player.id)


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
    """By entrant number. Two copies that have parted share those who were entered before."""
    entrants = listings.entrants(work.transaction, target.listing.id)
    if target.parting and not entrants:
        shared = (each.fact.event for each in target.archive.events[: target.parting.after])
        numbers = {n for e in shared if isinstance(e, PlayersEntered) for n in e.entrants}
        ours = listings.entrants(work.transaction, target.parting.ours.id)
        entrants = {number: ours[number] for number in numbers}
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
    # One heat after another, each out of order, would rate all that came before it again.
    work.transaction.afterwards.discard(ladder.catch_up)
    work.streams.pop(target.listing.slug, None)  # A batch may hold a stream from before the import.


def join_up(work: UnitOfWork, own: ImportTarget, tournaments: Sequence[ImportTarget]) -> None:
    """Give a series its tournaments, once all are stored."""
    before = members.stored(work.transaction, own.standing.id)
    series = work.series(own.standing.slug)
    series.project()
    if series.kind == "festival":
        # Sections that are ahead here were drawn outside the festival, so their tables may clash.
        ahead = {target.listing.id for target in tournaments if target.outcome == "ahead"}
        require_its_own_sections(work, series, (ahead & series.held()) - before)
