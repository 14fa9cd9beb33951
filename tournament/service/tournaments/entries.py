"""Use cases: who is in a tournament, and with what details."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from tournament.domain.draw import check_in, entries
from tournament.domain.errors import Conflict
from tournament.domain.events import Fact
from tournament.domain.people import Rating, names_within
from tournament.domain.standings import rulings
from tournament.domain.text import fold
from tournament.service.core.access.declarations import DESK, DIRECTOR, reads, writes
from tournament.service.core.competition import Entry, competition, whole_day
from tournament.service.core.event_stream import EventStream
from tournament.service.core.people import (
    Edit,
    edit_entries,
    register_players,
    registered,
    require_people,
)
from tournament.service.core.receipts.recording import record
from tournament.service.core.receipts.views import Receipt
from tournament.service.core.unit_of_work import UnitOfWork, UseCases, optional_reason
from tournament.service.tournaments import roll
from tournament.service.tournaments.club_notes import notes_on_club
from tournament.service.tournaments.own_section import (
    SectionAges,
    entries_beside,
    in_another_section,
    release,
    require_one_section,
    which_section,
)
from tournament.service.tournaments.roll import RollView
from tournament.store import entry_details, listings, practice, register
from tournament.store.register import Player


class Entries(UseCases):
    PART_OF = "tournaments"

    @writes(DIRECTOR, within="slug", registers=True)
    def enter(
        self, slug: str, *players: str, category: str | None = None, checked_in: bool = False
    ) -> Receipt:
        """Enter registered players. A knockout or a round robin takes none after its start.

        Without a `category`, an entry has the player's own, or else its section's.
        """
        with self._entering(slug) as (work, stream):
            return enter(stream, named_for(work, stream, players, category), checked_in=checked_in)

    @writes(DIRECTOR, within="slug", registers=True, unconfined=True)
    def enter_new(
        self,
        slug: str,
        name: str,
        *,
        club: str | None = None,
        rating: Rating = None,
        category: str | None = None,
        namesake: bool = False,
        label: str | None = None,
        checked_in: bool = False,
    ) -> Receipt:
        """Register a player and enter them, or do neither."""
        with self._session.batched() as (session, work):
            work.listing(slug, "tournament")
            edit = Edit(club, rating, category)
            (new,) = register_players(session, [name], edit, namesake=namesake, label=label)
            done = Entries(session).enter(
                slug, new.reference, category=category, checked_in=checked_in
            )
            alike = map(work.reader.say, notes_on_club(club, whole_day(work, slug)))
            return replace(done, warnings=[*done.warnings, *alike])

    @writes(DESK, within="slug")
    def check_in(
        self,
        slug: str,
        players: Sequence[str] = (),
        *,
        clubs: Sequence[str] = (),
        everyone: bool = False,
        undo: bool = False,
    ) -> Receipt:
        """Tick off those who have come. One who was left out of a Swiss's draw joins it late."""
        with self._session.writing() as work, self._session.within(work).changing(slug) as stream:
            day = competition(work, slug)
            entrants = roll.named(day, players, clubs, everyone)[stream]
            receipt = record(stream, roll.ticked(stream, entrants, undo=undo))
            count = stream.reader.say(roll.headcount(day))
            if stream.state.field.started or receipt.dry_run:
                return replace(receipt, changes=[*receipt.changes, count])
            return replace(receipt, next=count)

    @reads(within="slug")
    def roll(self, slug: str) -> RollView:
        """Who is expected and who has come, by school. `slug` may be a festival's."""
        with self._session.reading() as work:
            return roll.roll_view(competition(work, slug, "tournament", "festival"))

    @writes(DIRECTOR, within="slug", registers=True)
    def edit_entry(
        self,
        slug: str,
        player: str,
        *,
        club: str | None = None,
        rating: Rating = None,
        category: str | None = None,
        reason: str | None = None,
    ) -> Receipt:
        """Mend one entry, even in a finished tournament. The register stays as it is."""
        with self._entering(slug) as (_, stream):
            entrant = stream.names.number(player)
            if stream.names.entrant(entrant).name is None:
                raise Conflict("player-erased", "{player} can have no details.", player=entrant)
            edits = {entrant: Edit(club, rating, category)}
            return edit_entries(stream, edits, optional_reason(reason))

    @writes(DIRECTOR, within="slug", slow=True)
    def withdraw(self, slug: str, player: str, *, reason: str | None = None) -> Receipt:
        """A player leaves, and forfeits what they have not played, except in an arena."""
        with self._session.changing(slug) as stream:
            entrant = stream.names.number(player)
            facts = entries.withdraw(stream.state, entrant, optional_reason(reason))
            return record(stream, facts)

    @writes(DIRECTOR, within="slug", registers=True)
    def reinstate(
        self,
        slug: str,
        player: str,
        *,
        section: str | None = None,
        reason: str | None = None,
        cascade: bool = False,
    ) -> Receipt:
        """Undo a withdrawal or a disqualification, with its forfeits.

        For one who is now in another section, `section` says in which of the two they play.
        """
        with self._entering(slug) as (work, stream):
            entrant = stream.names.number(player)
            person = stream.names.player(entrant)
            if register.leads_to(work.transaction, person.id) not in (None, person.id):
                raise Conflict(
                    "second-entry", "{player} is in {slug} under another number.", player=entrant
                )
            beside = entries_beside(work, stream, [person.id])
            if not self._plays_here(stream, entrant, beside, section):
                return record(stream, [])
            if entrant in stream.state.field.entrants:
                facts = reinstatement(stream, entrant, optional_reason(reason))
                back = record(stream, facts, cascade=cascade)
            else:  # They left before the start.
                coming = _players(stream, [str(entrant)])
                had = categorised(stream, coming, person.details.category if beside else None)
                back = enter(stream, had)
            left = [release(self._session.within(work), each) for each in beside]
            return replace(
                back,
                changes=[*back.changes, *(told for each in left for told in each.changes)],
                warnings=[*back.warnings, *(told for each in left for told in each.warnings)],
            )

    def _plays_here(
        self, stream: EventStream, entrant: int, beside: Sequence[Entry], section: str | None
    ) -> bool:
        caller = self._session.caller
        if beside and caller and caller.tournament_id == stream.id:  # Their link is for this one.
            raise in_another_section(beside[0])
        choices = [stream, *(each.stream for each in beside if not each.has_withdrawn)]
        if choices[1:] and fold(section or "") not in (each.slug for each in choices):
            raise which_section(stream.names(entrant), choices)
        return not choices[1:] or fold(section or "") == stream.slug

    @contextmanager
    def _entering(self, slug: str) -> Iterator[tuple[UnitOfWork, EventStream]]:
        with (
            self._session.registering() as work,
            self._session.within(work).changing(slug) as stream,
        ):
            yield work, stream


def named_for(
    work: UnitOfWork, stream: EventStream, names: Sequence[str], category: str | None
) -> list[Player]:
    coming = _players(stream, names)
    require_one_section(work, stream, [player.id for player in coming])
    return categorised(stream, coming, category)


def categorised(
    stream: EventStream, players: Sequence[Player], category: str | None
) -> list[Player]:
    """With the `category` that was typed for them or, in a section, with its age group."""
    if category:
        return [p._replace(details=p.details.edited(None, None, category)) for p in players]
    ages, entrants = SectionAges(stream), listings.player_ids(stream.transaction, stream.id)
    entered = {entrants[number] for number in stream.state.field.expected}
    return [p if p.id in entered or not p.name else ages.placed(p) for p in players]


def enter(
    stream: EventStream,
    players: Sequence[Player],
    *,
    checked_in: bool = False,
) -> Receipt:
    """A new entry begins with the details given here. One left out of the draw keeps its own."""
    if stream.id not in practice.tournaments(stream.transaction):
        require_people(stream.transaction, players)
    field, absent = stream.state.field, set(stream.state.field.left_out)
    everyone, entered = stream.names.everyone(), set(field.expected)
    # Where a merge has left a person two numbers, the one in use comes last, and so counts.
    numbers = {everyone[n].player_id: n for n in sorted(everyone, key=entered.__contains__)}
    last = max(everyone, default=0)
    new = {n: p.id for n, p in enumerate((p for p in players if p.id not in numbers), last + 1)}
    numbers |= {player_id: number for number, player_id in new.items()}

    sealed = [entry_details.seal(numbers[player.id], player.details) for player in players]
    facts = check_in.check_in(stream.state, (s.entrant for s in sealed if s.entrant in absent))
    facts += entries.enter(stream.state.after(facts), {s.entrant: s.digest for s in sealed})
    if checked_in:
        facts += check_in.check_in(stream.state.after(facts), (s.entrant for s in sealed))
    listings.add_entrants(stream.transaction, stream.id, new)
    fresh = (s for s, p in zip(sealed, players, strict=True) if p.name and s.entrant not in entered)
    entry_details.add(stream.transaction, stream.id, fresh)
    stream.names.forget()
    return record(stream, facts)


def reinstatement(stream: EventStream, entrant: int, reason: str | None) -> list[Fact]:
    earlier = stream.before(lambda field: entrant in field.withdrawn)
    return rulings.reinstate(stream.state, earlier, entrant, reason)


def _players(stream: EventStream, names: Sequence[str]) -> list[Player]:
    """Each once. Of namesakes, a bare name means the one who has left, or else nobody."""
    transaction = stream.transaction
    known = register.called(transaction, names)
    players = {}
    for typed in names:
        fitting = known.get(register.key_of(typed), [])
        # A label goes by the entries' details, where there are any, and not by the register's.
        if len(fitting) == 1 and not names_within(typed):
            player = fitting[0]
        elif (number := stream.names.find(typed)) and _may_mean(stream, number, typed, fitting):
            player_id, _, uid, *_ = stream.names.entrant(number)
            player = registered(transaction, f"@{uid}") if uid else Player(player_id)
        else:
            player = registered(transaction, typed)
        players[player.id] = player
    return list(players.values())


def _may_mean(stream: EventStream, number: int, typed: str, fitting: Sequence[Player]) -> bool:
    is_a_name = any(register.key_of(p.name or "") == register.key_of(typed) for p in fitting)
    left = number in stream.state.field.withdrawn.union(stream.state.field.left_out)
    return not is_a_name or (left and len(fitting) > 1)
