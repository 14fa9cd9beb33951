"""Use cases: registering, and entering, everyone on a roster."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from tournament.domain.errors import Conflict
from tournament.domain.settings import MAX_PLAYERS
from tournament.messages import Message
from tournament.service.access.declarations import DIRECTOR, writes
from tournament.service.intake.faults import Faults
from tournament.service.intake.linking import notes_on_newcomers, taken_for
from tournament.service.intake.reading import ReadingView
from tournament.service.intake.roster_links import TO_PART, TO_UPDATE, Linker
from tournament.service.intake.roster_review import Glance, Reviewer, RosterReview
from tournament.service.intake.roster_rows import CheckedRoster, Decisions
from tournament.service.intake.roster_rows import Entry as Entry
from tournament.service.intake.roster_sections import admission, send_to_sections
from tournament.service.presentation.progress import Progress, quietly
from tournament.service.presentation.views import NextStep, PlayerView
from tournament.service.series.overview import advice
from tournament.service.series.sections import enter_by_name, entries_by_player, running
from tournament.service.support.people import Edit, carry_into_entries, view_of
from tournament.service.transaction.gathering import gathering
from tournament.service.transaction.unit_of_work import Session, UseCases
from tournament.service.use_cases.tournaments import Tournaments
from tournament.store import register
from tournament.store.register import Player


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
    sections: dict[str, int] = field(default_factory=dict)
    """In a festival, how many each section has gained."""
    warnings: list[str] = field(default_factory=list)
    """Of latecomers who have no seat in the round that is being played."""


class Rosters(UseCases):
    @writes(DIRECTOR, repeatable=True)
    def review(
        self,
        glance: Glance,
        *,
        into: str | None = None,
        update: bool = False,
        decide: Sequence[str] = (),
        respell: Sequence[str] = (),
    ) -> RosterReview:
        """Row by row, what a roster holds and what is left to decide. Nothing is stored.

        `into` is the tournament or festival that it is for.
        """
        with self._session.reading() as work:
            day = gathering(work, into, "tournament", "festival") if into else None
            reviewer = Reviewer(work.transaction, day, Decisions(decide, respell), update)
            return reviewer.review(glance, self._session.reader)

    @writes(DIRECTOR)
    def register(
        self,
        roster: Sequence[Entry],
        *,
        update: bool = False,
        namesakes: bool = False,
        decide: Sequence[str] = (),
        respell: Sequence[str] = (),
        dry_run: bool = False,
        progress: Progress = quietly,
    ) -> RosterReport:
        """Register all on a roster, or none. With `update`, known players take its details.

        With `namesakes`, those who share a name but not a club or category are different people.
        `decide` settles single rows: `7=@ID` is that player, `7=new` is another, and `7=skip`
        leaves it out. `respell` reads one club or category as another, as in `Sadi=Saadi`.
        """
        roster = _checked(roster, namesakes, Decisions(decide, respell), progress)
        with self._session.importing(dry_run=dry_run) as session:
            return _register(session, roster, Linker(update, namesakes, None), dry_run)[0]

    @writes(DIRECTOR, within="slug", unconfined=True)
    def enter(
        self,
        slug: str,
        roster: Sequence[Entry],
        *names: str,
        update: bool = False,
        namesakes: bool = False,
        decide: Sequence[str] = (),
        respell: Sequence[str] = (),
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
        roster = _checked(roster, namesakes, Decisions(decide, respell), progress)
        with self._session.importing(dry_run=dry_run) as session, session.registering() as work:
            ledger = work.ledger(slug)
            at_hand = {ledger.names.entrant(n).player_id for n in ledger.state.field.expected}
            linker = Linker(update, namesakes, at_hand)
            report, players = _register(session, roster, linker, dry_run)
            return _enter(session, slug, players, names, report)

    @writes(DIRECTOR, within="festival", unconfined=True)
    def enter_festival(
        self,
        festival: str,
        roster: Sequence[Entry],
        *names: str,
        update: bool = False,
        namesakes: bool = False,
        decide: Sequence[str] = (),
        respell: Sequence[str] = (),
        dry_run: bool = False,
        progress: Progress = quietly,
    ) -> RosterReport:
        """As `enter`, with each row sent to its category's section."""
        with self._session.reading() as work:
            admit = admission(work, festival, (row.name for row in roster if not row.category))
        checked = CheckedRoster(roster, namesakes, Decisions(decide, respell), progress, admit)
        with (
            self._session.importing(dry_run=dry_run) as session,
            running(session, festival) as (_, work, day),
        ):
            before = entries_by_player(day)
            linker = Linker(update, namesakes, before)
            report, players = _register(session, checked, linker, dry_run)
            entered = enter_by_name(session, work, day, names, None)
            sent, notes = send_to_sections(session, day, checked.players, players, checked.reading)
            report.warnings.extend([*entered.warnings, *sent.warnings])
            report.notes.extend(map(session.reader.say, notes))
            for ledger, entrant in (
                e for id, e in entries_by_player(day).items() if id not in before
            ):
                report.entered.append(ledger.names(entrant))
                report.sections[ledger.slug] = report.sections.get(ledger.slug, 0) + 1
            return replace(report, next=session.reader.say(advice(day)))


def _enter(
    session: Session,
    slug: str,
    players: Mapping[int, Player],
    names: Sequence[str],
    report: RosterReport,
) -> RosterReport:
    tournaments = Tournaments(session)
    shown = tournaments.show(slug)
    before = shown.entrants
    # An old roster, read again for its latecomers, must not bring back those who have left.
    gone = {entrant.id for entrant in before if entrant.withdrawn}
    gone |= {entrant.id for entrant in shown.left_out}
    staying = (f"@{player.uid}" for player in players.values() if player.uid not in gone)
    receipt = tournaments.enter(slug, *names, *staying)
    after = tournaments.show(slug).entrants
    out = {entrant.id: entrant for entrant in after if entrant.withdrawn}
    for row, player in players.items():
        if entrant := out.get(player.uid):
            note = Message("Row {row}: {name} has withdrawn, and returns only if entered by name.")
            if entrant.disqualified:
                note = Message("Row {row}: {name} is disqualified, and stays out.")
            note.fields |= {"row": row, "name": entrant.label}
            report.notes.append(session.reader.say(note))
    playing = {entrant.number for entrant in before if not entrant.withdrawn}
    entered = [e.label for e in after if not e.withdrawn and e.number not in playing]
    return replace(
        report,
        entered=entered,
        next=receipt.next,
        next_step=receipt.next_step,
        warnings=receipt.warnings,
    )


def _register(
    session: Session, roster: CheckedRoster, linker: Linker, dry_run: bool
) -> tuple[RosterReport, dict[int, Player]]:
    """Also gives the registered player of each row."""
    notes = list(roster.reading.notes())
    report = RosterReport(dry_run, reading=roster.reading.view(session.reader))
    with session.registering() as work:
        faults = Faults(roster.reading)
        players = linker.links(work.transaction, roster.players, roster.decided, faults)
        faults.refuse_if_any()
        edits: dict[int, Edit] = {}
        saved = []
        first_rows: dict[int, int] = {}
        for entry in (entry for entry in roster if entry.row in players):
            known, edit = players[entry.row], Edit(entry.club, entry.rating, entry.category)
            if (first := first_rows.setdefault(known.id, entry.row)) != entry.row:
                again = Message("Row {row} is passed over, as it is the player in row {first}.")
                again.fields |= {"row": entry.row, "first": first}
                notes.append(again)
                continue
            edited = known._replace(details=known.details.edited(*edit))
            if linker.update:
                edits[known.id] = edit
            if linker.update and edited != known:
                saved.append(edited)
                report.updated.append(view_of(edited))
            else:
                report.known.append(view_of(known))
                if entry.row not in roster.decided:
                    arrival = roster.players[entry.row]
                    notes += filter(None, [_note_on_known(entry.row, arrival, known)])
        register.save(work.transaction, saved)
        notes += carry_into_entries(session, work, edits).notes()

        new = {row: player for row, player in roster.players.items() if row not in players}
        added = register.add(work.transaction, list(new.values()))
        settled = {p.id for row, p in zip(new, added, strict=True) if row in roster.decided}
        notes += notes_on_newcomers(work.transaction, added, settled)
        report.added.extend(view_of(p._replace(uid=None) if dry_run else p) for p in added)
    report.notes.extend(map(session.reader.say, notes))
    return report, dict(sorted([*players.items(), *zip(new, added, strict=True)]))


def _checked(
    roster: Sequence[Entry], namesakes: bool, decisions: Decisions, progress: Progress
) -> CheckedRoster:
    if isinstance(roster, CheckedRoster):
        return roster
    return CheckedRoster(roster, namesakes, decisions, progress)


def _note_on_known(row: int, arrival: Player, known: Player) -> Message | None:
    pairs = zip(arrival.details.telling, known.details.telling, strict=True)
    differs = any(new and new != old for new, old in pairs)
    if not differs and arrival.details.rating in (None, known.details.rating):
        return None
    return Message(
        "Row {row}: {note}",
        TO_UPDATE,
        TO_PART,
        row=row,
        note=taken_for(arrival, known) or Message("{name} has new details.", name=known.name),
    )
