"""Use cases: a tournament's whole log, out of one database and into another."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from tournament.domain import events
from tournament.domain.errors import BadInput, Conflict
from tournament.domain.people import Details, labels, player_name
from tournament.domain.play.match import OPEN
from tournament.domain.text import fold
from tournament.domain.tournament import Tournament
from tournament.messages import Message, Way, option
from tournament.projections import outcomes, projector
from tournament.service.access.declarations import DIRECTOR, writes
from tournament.service.intake.linking import Arrival, link_or_add, notes_on_newcomers
from tournament.service.integrity.archive import vetted
from tournament.service.presentation.event_views import has_secret_code
from tournament.service.presentation.progress import Progress, quietly
from tournament.service.presentation.secrecy import Secrecy
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.unit_of_work import UnitOfWork, UseCases
from tournament.service.use_cases.tournaments import valid_slug
from tournament.store import entry_details, register, registry
from tournament.store.chain import Stored
from tournament.store.entry_details import UNSEALED, Sealed, with_salt
from tournament.store.log import Log
from tournament.store.register import Player

ArchivedEvent: TypeAlias = Stored

_EVENTS_A_STATEMENT = 5000


@dataclass(frozen=True)
class ArchivedDetails:
    club: str | None
    rating: int | None
    category: str | None
    salt: str | None


class ArchivedEntrant(NamedTuple):
    """With their entry's present details. What follows `category` is not in version 1."""

    entrant: int
    name: str | None
    """None for a player who was erased."""
    club: str | None
    rating: int | None
    category: str | None
    salt: str | None = None
    earlier: tuple[ArchivedDetails, ...] = ()
    id: str | None = None
    namesakes: tuple[str, ...] = ()
    """The ids of the other players of that name in its database."""


class Archive(NamedTuple):
    slug: str
    entrants: Sequence[ArchivedEntrant]
    events: Sequence[ArchivedEvent]
    state: Tournament | None = None
    """What the events add up to, once they have been verified."""

    def verified(self, progress: Progress = quietly) -> "Archive":
        if self.state:
            return self
        details = {number: each.details for number, each in _checked(self.entrants).items()}
        return self._replace(state=vetted(self.events, details, progress))


@dataclass(frozen=True)
class ArchiveReport:
    tournament: str
    events: int
    head: str
    linked: list[str]
    """Taken for players who were already registered, by id or by name."""
    added: list[str]
    erased: int
    notes: list[str]
    dry_run: bool = False


class Archives(UseCases):
    def export(self, slug: str, *, reveal: bool = False) -> Archive:
        with self._session.viewing(slug) as ledger:
            log = list(ledger.log)
            if not reveal and (secret := _matches_with_secrets(ledger, log)):
                raise Conflict(
                    "needs-reveal",
                    "The archive would hold codes that are still secret, in {matches}; finish "
                    "the play first.",
                    Way(
                        "To export it now, use {how} and keep the file from the players.",
                        option("reveal"),
                    ),
                    matches=secret,
                )
            return Archive(ledger.slug, list(_archived(ledger)), log)

    @writes(DIRECTOR)
    def import_(
        self,
        archive: Archive,
        *,
        slug: str | None = None,
        dry_run: bool = False,
        progress: Progress = quietly,
    ) -> ArchiveReport:
        """Verify an archive's log, then store it unchanged, with no event added."""
        slug = valid_slug(slug or archive.slug)
        entrants = _checked(archive.entrants)
        state = archive.verified(progress).state
        created = archive.events[0].fact.event
        assert state is not None
        assert isinstance(created, events.TournamentCreated)
        head = archive.events[-1]
        with self._session.together(dry_run=dry_run) as session, session.registering() as work:
            _require_new(work, created.uuid, slug)
            tournament = registry.add_log(work.transaction, slug, "tournament", created.uuid)
            uids = (each.player.uid for each in entrants.values() if each.player.uid)
            erased = register.erased_among(work.transaction, uids)
            entrants = {n: _ERASED if e.player.uid in erased else e for n, e in entrants.items()}
            links = link_or_add(work.transaction, _arrivals(entrants, set(state.field.expected)))
            ids = {number: link.player.id for number, link in enumerate(links, 1)}
            registry.add_entrants(work.transaction, tournament, ids)
            sealed = (each for entrant in entrants.values() for each in entrant.details)
            entry_details.add(work.transaction, tournament, sealed)
            added = [link.player for link in links if link.is_new and link.player.name]
            notes = [link.note for link in links if link.note]
            notes += notes_on_newcomers(work.transaction, added)
            log = Log(work.transaction, tournament, slug)
            for at in progress(range(0, head.seq, _EVENTS_A_STATEMENT), Message("Storing")):
                log.append(archive.events[at : at + _EVENTS_A_STATEMENT])
            projector.rebuild(work.transaction, tournament, state.every_match())
            outcomes.rebuild(work.transaction, tournament, log, state)
        told_apart = labels({link.player.id: link.player for link in links})
        named = [link for link in links if link.player.name]
        called = {link: told_apart.get(link.player.id, link.player.name or "") for link in named}
        return ArchiveReport(
            slug,
            head.seq,
            head.hash,
            linked=[called[link] for link in named if not link.is_new],
            added=[called[link] for link in named if link.is_new],
            erased=len(links) - len(named),
            notes=list(map(self._session.reader.say, notes)),
            dry_run=dry_run,
        )


def _archived(ledger: Ledger) -> Iterator[ArchivedEntrant]:
    entrants = ledger.names.everyone()
    named = register.called(ledger.transaction, (e.name for e in entrants.values() if e.name))
    sealed: dict[int, dict[str, ArchivedDetails]] = defaultdict(dict)
    for entrant, digest, salt, details in entry_details.of(ledger.transaction, ledger.id):
        sealed[entrant][digest] = ArchivedDetails(*details, salt)
    blank = ArchivedDetails(None, None, None, None)
    for number, (_, name, uid, _) in entrants.items():
        theirs = sealed[number] if name else {}
        present = theirs.pop(ledger.state.field.details.get(number, UNSEALED), blank)
        others = (p.uid for p in named.get(register.key_of(name or ""), ()) if p.uid != uid)
        yield ArchivedEntrant(
            number,
            name,
            **vars(present),
            earlier=tuple(theirs[digest] for digest in sorted(theirs)),
            id=uid,
            namesakes=tuple(filter(None, others)),
        )


def _matches_with_secrets(ledger: Ledger, log: Sequence[Stored]) -> list[int]:
    unfinished = {match.number for match in ledger.summaries() if match.status in OPEN}
    facts = (stored.fact for stored in log if stored.match_number in unfinished)
    return sorted(
        {n for n, event in facts if n and has_secret_code(event, Secrecy(ledger.state.match(n)))}
    )


class _Checked(NamedTuple):
    player: Player
    namesakes: Sequence[str]
    details: list[Sealed]


_ERASED = _Checked(Player(), (), [])


def _checked(entrants: Sequence[ArchivedEntrant]) -> dict[int, _Checked]:
    checked = {}
    for place, entrant in enumerate(entrants, 1):
        if entrant.entrant != place:
            raise _bad_entrant(place, Message("It is missing, or out of order."))
        try:
            checked[place] = _with_all_checked(entrant)
        except BadInput as refusal:
            raise _bad_entrant(place, refusal.message) from None
    return checked


def _with_all_checked(entrant: ArchivedEntrant) -> _Checked:
    if entrant.name is None:
        return _ERASED
    name = player_name(entrant.name)
    every: list[ArchivedEntrant | ArchivedDetails] = [entrant, *entrant.earlier]
    codes = (entrant.id, *entrant.namesakes, *(each.salt for each in every))
    if not all(code is None or re.fullmatch("[0-9a-z]{1,64}", code) for code in codes):
        raise BadInput("bad-archive", "It has an id or a salt that this program never makes.")
    sealed = [
        with_salt(entrant.entrant, Details().edited(e.club, e.rating, e.category), e.salt)
        for e in every
    ]
    once = {each.digest: each for each in reversed(sealed)}
    player = Player(0, name, entrant.id, sealed[0].details)
    return _Checked(player, entrant.namesakes, list(once.values()))


def _arrivals(entrants: Mapping[int, _Checked], playing: Container[int]) -> list[Arrival]:
    numbers: dict[str, int] = {}
    for number, (player, _, _) in entrants.items():
        known_as = f"@{player.uid}" if player.uid else fold(player.name or "")
        counts = player.name and (number in playing or not player.uid)
        if counts and (first := numbers.setdefault(known_as, number)) != number:
            same = Message("Entrant {first} has the same name.", first=first)
            if player.uid:
                same = Message("Entrant {first} has the same id.", first=first)
            raise _bad_entrant(number, same)
    return [Arrival(each.player, each.namesakes, n in playing) for n, each in entrants.items()]


def _bad_entrant(number: int, why: Message) -> BadInput:
    return BadInput(
        "bad-archive",
        "Nothing was imported, as entrant {number} of the archive is wrong. {why}",
        number=number,
        why=why,
    )


def _require_new(work: UnitOfWork, uuid: str, slug: str) -> None:
    if here := registry.with_uuid(work.transaction, uuid):
        raise Conflict(
            "already-imported",
            "That tournament is already here, as {slug}.",
            Way(
                "To keep a second copy, import it into another database with {how}.",
                option("database"),
            ),
            slug=here.slug,
        )
    if registry.called(work.transaction, slug):
        raise Conflict(
            "slug-taken",
            "Another tournament here is called '{slug}'.",
            Way("To give this one another name, use {how}.", option("slug")),
            slug=slug,
        )
