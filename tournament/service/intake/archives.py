"""Use cases: a tournament's whole log, out of one database and into another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from tournament.domain import events
from tournament.domain.errors import BadInput, Conflict
from tournament.domain.play.match import OPEN
from tournament.domain.text import fold
from tournament.domain.tournament import Tournament
from tournament.messages import Message, Way, option
from tournament.projections import projector
from tournament.service.access.declarations import DIRECTOR, writes
from tournament.service.intake.linking import arriving, link_or_add, namesake_warning
from tournament.service.integrity.archive import vetted
from tournament.service.presentation.event_views import has_secret_code
from tournament.service.presentation.progress import Progress, quietly
from tournament.service.presentation.secrecy import Secrecy
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.unit_of_work import UnitOfWork, UseCases
from tournament.service.use_cases.players import NO_PLAYER
from tournament.service.use_cases.tournaments import valid_slug
from tournament.store import registry
from tournament.store.chain import Stored
from tournament.store.log import Log
from tournament.store.registry import Player

ArchivedEvent: TypeAlias = Stored

_EVENTS_A_STATEMENT = 5000


class ArchivedEntrant(NamedTuple):
    entrant: int
    name: str | None
    """None for a player who was erased."""
    club: str | None
    rating: int | None
    category: str | None


class Archive(NamedTuple):
    slug: str
    entrants: Sequence[ArchivedEntrant]
    events: Sequence[ArchivedEvent]
    state: Tournament | None = None
    """What the events add up to, once they have been verified."""

    def verified(self, progress: Progress = quietly) -> "Archive":
        return self._replace(state=self.state or vetted(self.events, len(self.entrants), progress))


@dataclass(frozen=True)
class ArchiveReport:
    tournament: str
    events: int
    head: str
    linked: list[str]
    """Taken for the players already registered under those names."""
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
            entrants = [
                ArchivedEntrant(number, player.name, player.club, player.rating, player.category)
                for number, player in ledger.names.everyone().items()
            ]
            return Archive(ledger.slug, entrants, log)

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
        players = _players(archive.entrants)
        state = archive.verified(progress).state
        assert state is not None
        head = archive.events[-1]
        with self._session.together(dry_run=dry_run) as session, session.writing() as work:
            _require_new(work, archive, slug)
            tournament = registry.add_tournament(work.transaction, slug)
            seated = link_or_add(work.transaction, players)
            ids = {number: player.id for number, (player, _) in enumerate(seated, 1)}
            registry.add_entrants(work.transaction, tournament, ids)
            log = Log(work.transaction, tournament, slug)
            for at in progress(range(0, head.seq, _EVENTS_A_STATEMENT), Message("Storing")):
                log.append(archive.events[at : at + _EVENTS_A_STATEMENT])
            projector.rebuild(work.transaction, tournament, state.every_match())
        clubs = (player.club for player in players)
        warnings = map(namesake_warning, (player for player, _ in seated), clubs)
        return ArchiveReport(
            slug,
            head.seq,
            head.hash,
            linked=[player.name for player, is_new in seated if player.name and not is_new],
            added=[player.name for player, is_new in seated if player.name and is_new],
            erased=sum(player.name is None for player in players),
            notes=[self._session.reader.say(warning) for warning in warnings if warning],
            dry_run=dry_run,
        )


def _matches_with_secrets(ledger: Ledger, log: Sequence[Stored]) -> list[int]:
    unfinished = {match.number for match in ledger.summaries() if match.status in OPEN}
    facts = (stored.fact for stored in log if stored.match_number in unfinished)
    return sorted(
        {n for n, event in facts if n and has_secret_code(event, Secrecy(ledger.state.match(n)))}
    )


def _players(entrants: Sequence[ArchivedEntrant]) -> list[Player]:
    players = []
    numbers: dict[str, int] = {}
    for place, (number, name, club, rating, category) in enumerate(entrants, 1):
        if number != place:
            raise _bad_entrant(place, Message("It is missing, or out of order."))
        try:
            player = NO_PLAYER if name is None else arriving(name, club, rating, category)
        except BadInput as refusal:
            raise _bad_entrant(number, refusal.message) from None
        if player.name and (first := numbers.setdefault(fold(player.name), number)) != number:
            raise _bad_entrant(number, Message("Entrant {first} has the same name.", first=first))
        players.append(player)
    return players


def _bad_entrant(number: int, why: Message) -> BadInput:
    return BadInput(
        "bad-archive",
        "Nothing was imported, as entrant {number} of the archive is wrong. {why}",
        number=number,
        why=why,
    )


def _require_new(work: UnitOfWork, archive: Archive, slug: str) -> None:
    identity = _identity(archive.events[0])
    for ledger in work.every_ledger():
        if identity in map(_identity, ledger.log.page(0, 1)):
            raise Conflict(
                "already-imported",
                "That tournament is already here, as {slug}.",
                Way(
                    "To keep a second copy, import it into another database with {how}.",
                    option("database"),
                ),
                slug=ledger.slug,
            )
    if registry.tournament_id(work.transaction, slug):
        raise Conflict(
            "slug-taken",
            "Another tournament here is called '{slug}'.",
            Way("To give this one another name, use {how}.", option("slug")),
            slug=slug,
        )


def _identity(first: Stored) -> str | None:
    event = first.fact.event
    return event.uuid if isinstance(event, events.TournamentCreated) else None
