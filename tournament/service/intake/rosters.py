"""Use cases: registering, and entering, everyone on a roster."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tournament.domain.errors import Conflict
from tournament.domain.settings import MAX_PLAYERS
from tournament.domain.text import fold, whole_number
from tournament.service.intake.faults import Faults, bad_row
from tournament.service.intake.linking import link_or_add, namesake_warning
from tournament.service.presentation.progress import Progress, quietly
from tournament.service.presentation.views import PlayerView
from tournament.service.transaction.unit_of_work import UseCases
from tournament.service.use_cases.players import Players, player_name
from tournament.service.use_cases.tournaments import Tournaments


class Entry(NamedTuple):
    row: int
    name: str
    club: str | None = None
    rating: str | None = None
    category: str | None = None
    fault: str | None = None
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


class Rosters(UseCases):
    def register(
        self,
        roster: Sequence[Entry],
        *,
        update: bool = False,
        dry_run: bool = False,
        progress: Progress = quietly,
    ) -> RosterReport:
        """Register all on a roster, or none. With `update`, known players take its details."""
        with self._session.importing(dry_run=dry_run) as session:
            return _register(Players(session), roster, RosterReport(dry_run), update, progress)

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
        with self._session.importing(dry_run=dry_run) as session:
            report = _register(Players(session), roster, RosterReport(dry_run), update, progress)
            return _enter(Tournaments(session), slug, roster, names, report)


def _enter(
    tournaments: Tournaments,
    slug: str,
    roster: Sequence[Entry],
    names: Sequence[str],
    report: RosterReport,
) -> RosterReport:
    before = tournaments.show(slug).entrants
    # An old roster, read again for its latecomers, must not bring back those who have left.
    gone = {fold(entrant.name) for entrant in before if entrant.withdrawn}
    gone.difference_update(map(fold, names))
    report.notes.extend(
        f"Row {entry.row}: {entry.name} has withdrawn, and returns only if entered by name."
        for entry in roster
        if fold(entry.name) in gone
    )
    staying = (entry.name for entry in roster if fold(entry.name) not in gone)
    receipt = tournaments.enter(slug, *names, *staying)
    playing = {entrant.number for entrant in before if not entrant.withdrawn}
    after = tournaments.show(slug).entrants
    entered = [e.name for e in after if not e.withdrawn and e.number not in playing]
    return replace(report, entered=entered, next=receipt.next)


def _register(
    players: Players,
    roster: Sequence[Entry],
    report: RosterReport,
    update: bool,
    progress: Progress,
) -> RosterReport:
    faults = Faults()
    rows: dict[str, int] = {}
    for entry in progress(roster, "Registering"):
        with faults.at(entry.row):
            if entry.fault:
                raise bad_row(entry.fault)
            first = rows.setdefault(fold(entry.name), entry.row)
            if entry.name and first != entry.row:
                name = player_name(entry.name)
                raise bad_row(
                    f"'{name}' is in row {first} too; delete one row, or tell a namesake apart, "
                    f"as in '{name} (7B)'."
                )
            _register_one(players, entry, report, update)
    faults.refuse_if_any()
    return report


def _register_one(players: Players, entry: Entry, report: RosterReport, update: bool) -> None:
    row, name, club, rating, category, _ = entry
    player, is_new = link_or_add(players, name, club, rating, category)
    if is_new:
        report.added.append(player)
    elif update:
        edited = players.edit(name, club=club, rating=rating, category=category)
        (report.known if edited == player else report.updated).append(edited)
    else:
        report.known.append(player)
        if warning := namesake_warning(player, club):
            report.notes.append(
                f"Row {row}: {warning} Tell a namesake apart, as in '{player.name} (7B)', or "
                "move the player with --update."
            )
        elif _differs(entry, player):
            report.notes.append(f"Row {row}: {player.name} has new details; --update takes them.")


def _differs(entry: Entry, player: PlayerView) -> bool:
    texts = (entry.club, player.club), (entry.category, player.category)
    if any(new and fold(new) != fold(old or "") for new, old in texts):
        return True
    return bool(entry.rating) and whole_number(entry.rating) != player.rating
