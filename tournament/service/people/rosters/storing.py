"""Carrying out a roster's plan: first in the register, and then in the entries."""

from collections import defaultdict
from dataclasses import dataclass, field

from tournament.domain import reasons
from tournament.messages import Hint, Message, Plural, option
from tournament.service.core.competition import whole_day
from tournament.service.core.event_stream import EventStream
from tournament.service.core.people import (
    Edit,
    carry_into_entries,
    edit_entries,
    number_namesakes,
    view_of,
)
from tournament.service.core.receipts.views import NextStep, PlayerView
from tournament.service.core.rows.reading import ReadingView
from tournament.service.core.runs import runs
from tournament.service.core.unit_of_work import Session, UnitOfWork
from tournament.service.people.rosters.plan import Plan
from tournament.service.series.moving import move
from tournament.store import listings, register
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


class Storing:
    def __init__(self, session: Session, work: UnitOfWork, plan: Plan, dry_run: bool) -> None:
        plan.faults.refuse_if_any()
        self._session, self._work, self._plan = session, work, plan
        reading = plan.roster.reading
        self.report = RosterReport(dry_run, reading=reading.view(session.reader))
        self._tell(*reading.notes(), *plan.notes)
        self._players: dict[int, Player] = {}
        """By row, each once."""

    def register(self) -> None:
        plan, transaction = self._plan, self._work.transaction
        tags = self._tags()
        known = self._once_each()
        edited = {row: self._brought_up_to_date(row, tags.get(row)) for row in known}
        changed = [player for row, player in edited.items() if player != known[row]]
        register.save(transaction, changed)
        for row in (row for row in known if edited[row].tag != known[row].tag):
            listings.note_renaming(transaction, known[row].id)
        new = {
            r: p._replace(tag=tags.get(r)) for r, p in plan.arrivals.items() if r not in plan.links
        }
        added = dict(zip(new, register.add(transaction, list(new.values())), strict=True))
        keys = (register.key_of(player.name or "") for player in added.values())
        numbered = number_namesakes(transaction, plan.linker.shared.keys() & keys)

        for row, player in sorted((edited | added).items()):
            self._players[row] = player = numbered.get(player.id, player)
            if row in added:
                unsaved = self.report.dry_run
                self.report.added.append(view_of(player._replace(uid=None) if unsaved else player))
            elif player.details != known[row].details:
                self.report.updated.append(view_of(player))
            else:
                self.report.known.append(view_of(player))
        if plan.options.update:
            edits = {player.id: self._for_entry(row) for row, player in known.items()}
            self._tell(*carry_into_entries(self._session, self._work, edits).notes())
        elif not plan.day:
            self._tell_of_ratings(edited)

    def sent(self) -> dict[str, list[Player]]:
        """By slug, those who need an entry, with their rows' details. The others' are seen to."""
        plan, sent = self._plan, defaultdict(list)
        edits: dict[EventStream, dict[int, Edit]] = defaultdict(dict)
        for row, player in self._players.items():
            entry, section = plan.entries.get(player.id), plan.sections[row]
            if entry and entry.stream.slug == section:
                if note := plan.left_as_it_is(row):
                    self._tell(Message("Row {row}: {note}", row=row, note=note))
                if not (entry.has_withdrawn or entry.stream.is_over):
                    edits[entry.stream][entry.entrant] = self._for_entry(row)
            elif entry:
                day, category = whole_day(self._work, section), plan.rows[row].category
                target = self._work.stream(section)
                changes, warnings = move(self._session, day, f"@{player.uid}", target, category)
                self.report.notes.extend(map(self._session.reader.translated, changes))
                self.report.warnings.extend(map(self._session.reader.translated, warnings))
            else:
                sent[section].append(
                    player._replace(details=player.details.edited(*plan.news(row)))
                )
        for stream, theirs in edits.items():
            with self._session.changing(stream.slug):
                edit_entries(stream, theirs, reasons.AS_ON_THE_SHEET.text)
        return sent

    def _tell(self, *notes: Message) -> None:
        self.report.notes.extend(map(self._session.reader.say, notes))

    def _once_each(self) -> dict[int, Player]:
        first_rows: dict[int, int] = {}
        for row, player in sorted(self._plan.links.items()):
            if (first := first_rows.setdefault(player.id, row)) != row:
                again = Message("Row {row} is passed over, as it is the player in row {first}.")
                again.fields |= {"row": row, "first": first}
                self._tell(again)
        return {row: self._plan.links[row] for row in first_rows.values()}

    def _tags(self) -> dict[int, str]:
        """By row. A father's name is kept, as a namesake may come on another class's list.

        A column that was chosen may change by next year, so it labels only a school's namesakes.
        """
        plan = self._plan
        tags = {row: arrival.tag for row, arrival in plan.arrivals.items() if arrival.tag}
        if "label" not in plan.roster.reading.chosen:
            return tags
        people: dict[tuple[str, str], set[object]] = defaultdict(set)
        for name, registered in plan.linker.shared.items():
            for player in registered:
                people[name, player.details.telling[0]].add(player.id)
        schools = {
            row: (register.key_of(arrival.name or ""), arrival.details.telling[0])
            for row, arrival in plan.arrivals.items()
        }
        for row, school in schools.items():
            people[school].add(plan.links[row].id if row in plan.links else f"row {row}")
        return {row: tag for row, tag in tags.items() if len(people[schools[row]]) > 1}

    def _brought_up_to_date(self, row: int, tag: str | None) -> Player:
        """A rating may have been set since the roster was made, so only `update` replaces one."""
        plan = self._plan
        known, edit = plan.links[row], self._for_entry(row)
        if not plan.options.update:
            news = known.details.edited(*edit)
            same_club, same_category = map(str.__eq__, news.telling, known.details.telling)
            edit = Edit(
                None if same_club else edit.club,
                edit.rating if known.details.rating is None else None,
                None if same_category else edit.category,
            )
        given_name = plan.arrivals[row].given_name or known.given_name
        details = known.details.edited(*edit)
        return known._replace(details=details, tag=tag or known.tag, given_name=given_name)

    def _for_entry(self, row: int) -> Edit:
        """One who stays in another section than the row's keeps that section's age group."""
        plan = self._plan
        entry = plan.entries.get(plan.links[row].id)
        stays = entry and entry.stream.slug == plan.sections[row] and plan.left_as_it_is(row)
        return plan.news(row)._replace(category=None) if stays else plan.news(row)

    def _tell_of_ratings(self, players: dict[int, Player]) -> None:
        said = ((row, self._plan.arrivals[row].details.rating) for row in players)
        if rows := [
            row for row, rating in said if rating not in (None, players[row].details.rating)
        ]:
            self._tell(
                Plural(
                    "The register has another rating than row {rows}, and keeps it.",
                    "The register has other ratings than rows {rows}, and keeps them.",
                    Hint("To take the roster's, use {how}.", option("update")),
                    count=len(rows),
                    rows=runs(rows),
                )
            )
