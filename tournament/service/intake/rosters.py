"""Use cases: registering, and entering, everyone on a roster."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tournament.domain.errors import BadInput, Conflict
from tournament.domain.settings import MAX_PLAYERS
from tournament.domain.text import fold, whole_number
from tournament.messages import Message, Way, option
from tournament.service.access.declarations import DIRECTOR, writes
from tournament.service.intake.faults import Faults
from tournament.service.intake.linking import arriving, link_or_add, namesake_warning
from tournament.service.intake.reading import ReadingView, Rows, reading_of
from tournament.service.presentation.progress import Progress, quietly
from tournament.service.presentation.views import NextStep, PlayerView
from tournament.service.transaction.unit_of_work import Session, UseCases
from tournament.service.use_cases.players import player_name, view_of, with_details
from tournament.service.use_cases.tournaments import Tournaments
from tournament.store import registry
from tournament.store.registry import Player


class Entry(NamedTuple):
    row: int
    name: str
    club: str | None = None
    rating: str | None = None
    category: str | None = None
    fault: Message | None = None
    """Why the row could not be read."""


@dataclass(frozen=True)
class RosterReport:
    dry_run: bool
    added: list[PlayerView] = field(default_factory=list)
    updated: list[PlayerView] = field(default_factory=list)
    known: list[PlayerView] = field(default_factory=list)
    """Registered before, and left as they were."""
    entered: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    next: str | None = None
    next_step: NextStep | None = None
    reading: ReadingView | None = None
    """How the file was read."""


class CheckedRoster(Rows[Entry]):
    """A roster with a player for every row. Checking needs no database, and so no lock."""

    def __init__(self, roster: Sequence[Entry], progress: Progress = quietly) -> None:
        super().__init__(roster, reading_of(roster))
        self.players = _players(roster, progress)


class Rosters(UseCases):
    @writes(DIRECTOR)
    def register(
        self,
        roster: Sequence[Entry],
        *,
        update: bool = False,
        dry_run: bool = False,
        progress: Progress = quietly,
    ) -> RosterReport:
        """Register all on a roster, or none. With `update`, known players take its details."""
        roster = _checked(roster, progress)
        with self._session.importing(dry_run=dry_run) as session:
            return _register(session, roster, update, dry_run)

    @writes(DIRECTOR, within="slug", unconfined=True)
    def enter(
        self,
        slug: str,
        roster: Sequence[Entry],
        *names: str,
        update: bool = False,
        dry_run: bool = False,
        progress: Progress = quietly,
    ) -> RosterReport:
        """Enter `names`, then the roster in its order, registering those who are new."""
        # An unknown tournament must not leave a new database behind.
        Tournaments(self._session).rules(slug)
        if len(roster) > MAX_PLAYERS:
            raise Conflict(
                "field-full",
                "The roster has {rows:,} rows, and a tournament holds {most:,} players at most.",
                rows=len(roster),
                most=MAX_PLAYERS,
            )
        roster = _checked(roster, progress)
        with self._session.importing(dry_run=dry_run) as session:
            report = _register(session, roster, update, dry_run)
            return _enter(session, slug, roster, names, report)


def _enter(
    session: Session,
    slug: str,
    roster: Sequence[Entry],
    names: Sequence[str],
    report: RosterReport,
) -> RosterReport:
    tournaments = Tournaments(session)
    before = tournaments.show(slug).entrants
    # An old roster, read again for its latecomers, must not bring back those who have left.
    gone = {fold(entrant.name) for entrant in before if entrant.withdrawn}
    gone.difference_update(map(fold, names))
    for entry in roster:
        if fold(entry.name) in gone:
            note = Message(
                "Row {row}: {name} has withdrawn, and returns only if entered by name.",
                row=entry.row,
                name=entry.name,
            )
            report.notes.append(session.reader.say(note))
    staying = (entry.name for entry in roster if fold(entry.name) not in gone)
    receipt = tournaments.enter(slug, *names, *staying)
    playing = {entrant.number for entrant in before if not entrant.withdrawn}
    after = tournaments.show(slug).entrants
    entered = [e.name for e in after if not e.withdrawn and e.number not in playing]
    return replace(report, entered=entered, next=receipt.next, next_step=receipt.next_step)


def _register(session: Session, roster: CheckedRoster, update: bool, dry_run: bool) -> RosterReport:
    notes = list(map(session.reader.say, roster.reading.notes()))
    report = RosterReport(dry_run, notes=notes, reading=roster.reading.view(session.reader))
    with session.writing() as work:
        edits = []
        for entry, (player, is_new) in zip(
            roster, link_or_add(work.transaction, roster.players), strict=True
        ):
            edited = player
            if update and not is_new:
                edited = with_details(player, entry.club, entry.rating, entry.category)
            if is_new:
                report.added.append(view_of(player))
            elif edited != player:
                edits.append(edited)
                report.updated.append(view_of(edited))
            else:
                report.known.append(view_of(player))
                if note := _note_on_known(entry, player):
                    report.notes.append(session.reader.say(note))
        registry.save_players(work.transaction, edits)
    return report


def _checked(roster: Sequence[Entry], progress: Progress) -> CheckedRoster:
    return roster if isinstance(roster, CheckedRoster) else CheckedRoster(roster, progress)


def _players(roster: Sequence[Entry], progress: Progress) -> list[Player]:
    """A player for every row, or a refusal that lists the bad rows."""
    players, faults = [], Faults(reading_of(roster))
    rows: dict[str, int] = {}
    for entry in progress(roster, Message("Registering")):
        with faults.at(entry.row):
            if entry.fault:
                raise BadInput("bad-row", entry.fault)
            first = rows.setdefault(fold(entry.name), entry.row)
            if entry.name and first != entry.row:
                raise BadInput(
                    "bad-row",
                    "'{name}' is in row {first} too; delete one row, or tell a namesake apart, "
                    "as in '{name} (7B)'.",
                    name=player_name(entry.name),
                    first=first,
                )
            players.append(arriving(entry.name, entry.club, entry.rating, entry.category))
    faults.refuse_if_any()
    return players


def _note_on_known(entry: Entry, player: Player) -> Message | None:
    if warning := namesake_warning(player, entry.club):
        return Message(
            "Row {row}: {warning} Tell a namesake apart, as in '{name} (7B)'.",
            Way("To move the player to that club, use {how}.", option("update")),
            row=entry.row,
            warning=warning,
            name=player.name,
        )
    if _differs(entry, player):
        return Message(
            "Row {row}: {name} has new details.",
            Way("To take them, use {how}.", option("update")),
            row=entry.row,
            name=player.name,
        )
    return None


def _differs(entry: Entry, player: Player) -> bool:
    texts = (entry.club, player.club), (entry.category, player.category)
    if any(new and fold(new) != fold(old or "") for new, old in texts):
        return True
    return bool(entry.rating) and whole_number(entry.rating) != player.rating
