"""Use cases: joining one person who was registered twice, and parting two taken for one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tournament.domain import reasons
from tournament.domain.draw import entries
from tournament.domain.errors import Conflict, NotFound
from tournament.domain.people import Details, player_name, tag_of
from tournament.domain.text import fold
from tournament.projections import ladder
from tournament.service.core.access.declarations import DIRECTOR, writes
from tournament.service.core.competition import Entry, whole_day
from tournament.service.core.event_stream import EventStream
from tournament.service.core.names import described
from tournament.service.core.people import number_namesakes, registered, require_people, view_of
from tournament.service.core.receipts.recording import record
from tournament.service.core.receipts.views import PlayerView, Receipt
from tournament.service.core.unit_of_work import Session, UnitOfWork, UseCases
from tournament.service.tournaments.own_section import entries_beside, release, which_section
from tournament.store import listings, register
from tournament.store.register import Player


@dataclass(frozen=True)
class MergedView(PlayerView):
    other: PlayerView
    """As they were."""
    tournaments: list[str]
    """Those that were the other's."""
    dry_run: bool
    withdrawn_from: list[str] = field(default_factory=list)
    """Where they had a second entry."""
    changes: list[str] = field(default_factory=list)
    """What withdrawing that does, such as forfeit a match."""


@dataclass(frozen=True)
class SplitView(PlayerView):
    """The person who now has the entries."""

    other: PlayerView
    """Whose they were."""
    tournaments: list[str]
    dry_run: bool


class Merges(UseCases):
    PART_OF = "players"

    @writes(DIRECTOR)
    def merge(self, player: str, other: str, *, sections: Sequence[str] = ()) -> MergedView:
        """Join one person who was registered twice. The other's name and id still lead to them.

        `player` keeps their name and details, and takes from `other` any that they lack. Of two
        entries in one tournament, one that was never played is withdrawn. Of two in one festival,
        that in one of `sections` stays.
        """
        with self._session.registering() as work:
            session, transaction = self._session.within(work), work.transaction
            keep, gone = (registered(transaction, typed) for typed in (player, other))
            require_people(transaction, [keep, gone])
            if keep.id == gone.id:
                raise Conflict(
                    "same-player", "Both names lead to {name} already.", name=described(keep)
                )
            slugs = list(listings.entries(transaction, [gone.id]))
            doubles = list(_second_entries(work, keep, gone))
            still_in = (each for each in doubles if not (each.has_withdrawn or each.stream.is_over))
            left = [_withdraw(session, each) for each in still_in]
            left += _keep_to_one_section(session, work, keep, gone, sections)

            pairs = zip(keep.details, gone.details, strict=True)
            filled = Details._make(theirs if own is None else own for own, theirs in pairs)
            keep = keep._replace(details=filled, public_name=keep.public_name or gone.public_name)
            register.save(transaction, [keep])
            register.merge(transaction, keep, gone)
            for stream, entrant in doubles:
                if entrant in stream.state.field.expected:  # A draw has a person only once.
                    listings.give_entry(transaction, stream.id, entrant, gone.id)
            _note_change(work, keep)
        return MergedView(
            **vars(view_of(keep)),
            other=view_of(gone),
            tournaments=slugs,
            dry_run=self._session.dry_run,
            withdrawn_from=[receipt.tournament for receipt in left],
            changes=[change for receipt in left for change in receipt.changes[1:]],
        )

    @writes(DIRECTOR)
    def split(
        self,
        player: str,
        *,
        tournaments: Sequence[str],
        name: str | None = None,
        label: str | None = None,
    ) -> SplitView:
        """Give a player's entries in these tournaments, festivals or seasons to another person.

        Entries that came by a merge or from an archive go back to that name and id.
        """
        with self._session.registering() as work:
            transaction = work.transaction
            old = registered(transaction, player)
            require_people(transaction, [old])
            moving = _entries_in(work, old, tournaments)
            new = _owner_of(work, moving, old)
            new = new._replace(
                name=player_name(name) if name else new.name,
                tag=tag_of(label) if label else new.tag,
            )
            for stream, entrant in moving:
                for number, id in listings.player_ids(transaction, stream.id).items():
                    if id == new.id and Entry(stream, number) not in moving:
                        listings.give_entry(transaction, stream.id, number, old.id)
                listings.give_entry(transaction, stream.id, entrant, new.id)
            if old.details.telling[0] == new.details.telling[0]:  # The link may have set them.
                for stream, entrant in list(_entries_of(work, old))[-1:]:
                    had = stream.names.details(entrant)._replace(rating=old.details.rating)
                    old = old._replace(details=had)
            register.save(transaction, [old, new])
            tagged = number_namesakes(transaction, [new.name or ""])
            _note_change(work, old, new)
        return SplitView(
            **vars(
                view_of(
                    tagged.get(new.id, new)._replace(uid=None if self._session.dry_run else new.uid)
                )
            ),
            other=view_of(tagged.get(old.id, old)),
            tournaments=list(dict.fromkeys(each.stream.slug for each in moving)),
            dry_run=self._session.dry_run,
        )


def _note_change(work: UnitOfWork, *players: Player) -> None:
    for player in players:
        listings.note_renaming(work.transaction, player.id)
    work.transaction.afterwards.add(ladder.catch_up)


def _entries_of(work: UnitOfWork, player: Player) -> Iterator[Entry]:
    """Oldest first."""
    for slug, numbers in listings.entries(work.transaction, [player.id]).items():
        yield from (Entry(work.stream(slug), number) for number in numbers)


def _second_entries(work: UnitOfWork, keep: Player, other: Player) -> Iterator[Entry]:
    """Where both are entered, the entry with less to lose."""
    for slug, players in listings.entries(work.transaction, [keep.id, other.id]).items():
        stream = work.stream(slug)
        both = sorted(players.keys() & stream.state.field.expected)
        if len(both) < 2:
            continue
        worth = {n: (*_stake(stream, n), players[n] == keep.id) for n in both}
        if all(has_played for has_played, *_ in worth.values()):
            raise Conflict(
                "both-entered",
                "{keep} and {other} have both played in {slug}, so they cannot be one person.",
                keep=described(keep),
                other=described(other),
                slug=slug,
            )
        yield Entry(stream, min(both, key=worth.__getitem__))


def _stake(stream: EventStream, entrant: int) -> tuple[bool, ...]:
    """First, whether they have played."""
    field = stream.state.field
    played = any(
        match.standing_games and entrant in match.seats for match in stream.state.matches()
    )
    return played, entrant in field.active, entrant in field.checked_in


def _withdraw(session: Session, entry: Entry) -> Receipt:
    with session.changing(entry.stream.slug) as stream:
        why = reasons.ENTERED_TWICE.text
        return record(stream, entries.withdraw(stream.state, entry.entrant, why))


def _keep_to_one_section(
    session: Session, work: UnitOfWork, keep: Player, other: Player, chosen: Sequence[str]
) -> Iterator[Receipt]:
    for own in list(_entries_of(work, keep)):
        if own.stream.is_over or own.entrant not in own.stream.state.field.belonging:
            continue
        every = [own, *entries_beside(work, own.stream, [other.id])]
        staying = [each for each in every if not each.has_withdrawn] or [own]
        if staying[1:]:
            picked = [each for each in staying if each.stream.slug in map(fold, chosen)]
            if len(picked) != 1:
                sections = (each.stream for each in staying)
                raise which_section(keep.name or "", sections, listed=True)
            staying = picked
        for entry in (each for each in every if each not in staying):
            if entry.entrant not in entry.stream.state.field.disqualified:
                yield release(session, entry)


def _entries_in(work: UnitOfWork, player: Player, slugs: Sequence[str]) -> list[Entry]:
    """A section stands for its festival, in which a child who was moved has two."""
    theirs, found = list(_entries_of(work, player)), set[Entry]()
    for slug in slugs or [""]:
        streams = [*whole_day(work, slug).tournaments]
        if work.listing(slug).kind == "tournament":
            streams.append(work.stream(slug))  # It may be cancelled.
        if not (there := [entry for entry in theirs if entry.stream in streams]):
            raise NotFound(
                "unknown-entrant",
                "{name} was never entered in {slug}.",
                name=described(player),
                slug=slug,
            )
        found.update(there)
    return [entry for entry in theirs if entry in found]


def _owner_of(work: UnitOfWork, moving: Sequence[Entry], old: Player) -> Player:
    stream, entrant = moving[-1]
    blank = Player(name=old.name, details=stream.names.details(entrant))
    origin, *others = {listings.origin(work.transaction, e.stream.id, e.entrant) for e in moving}
    if origin and not others and register.leads_to(work.transaction, origin) in (old.id, origin):
        return register.revive(work.transaction, origin, blank)
    return register.add(work.transaction, [blank])[0]
