"""What would become of each row of a roster. A review shows this, and an import carries it out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from tournament.domain.age_groups import age_limit, is_among, usual_cut_off
from tournament.domain.birth_dates import possible_dates
from tournament.domain.errors import BadInput
from tournament.domain.occasion import day_in
from tournament.domain.people import Details, category_names
from tournament.domain.questions import Answer, Question
from tournament.domain.series.series import categories_in, section_for
from tournament.messages import Hint, Message, option
from tournament.service.core.competition import Competition, Entry, whole_day
from tournament.service.core.people import Edit
from tournament.service.core.rows.decisions import KEEP, LEAVE_OUT, Choice, about_rows
from tournament.service.core.unit_of_work import UnitOfWork, now
from tournament.service.people.rosters.dates import Ages, about_the_year
from tournament.service.people.rosters.links import Linker
from tournament.service.people.rosters.questions import about_clubs, about_people
from tournament.service.people.rosters.rows import MOVE, CheckedRoster
from tournament.service.tournaments.own_section import SectionAges, grouped_earlier, was_in
from tournament.store import entry_details, listings, register


class Options(NamedTuple):
    update: bool = False
    namesakes: bool = False
    category: str | None = None
    """For the rows that have none."""
    age_on: str | None = None
    age_groups: Sequence[str] = ()


class Plan:
    """`day` is the tournament or the festival that the roster is for, if it is for one."""

    def __init__(
        self, work: UnitOfWork, roster: CheckedRoster, day: Competition | None, options: Options
    ) -> None:
        self.roster, self.day, self.options = roster, day, options
        self.faults = roster.faults.copy()
        self.arrivals = dict(roster.players)
        self.rows = {entry.row: entry for entry in roster}
        self.notes: list[Message] = []
        self.entries: dict[int, Entry] = {}
        """By player id, in the whole festival."""
        self.sections: dict[int, str] = {}
        """By row, the slug of the tournament that it is for."""
        self.unplaced: set[int] = set()
        self._had: dict[int, list[Details]] = defaultdict(list)
        if day:
            self._look_at(whole_day(work, day.slug))

        self._categorise()
        sure = {
            row: player for row, player in self.arrivals.items() if row not in self.faults.sentences
        }
        clubs = {row: club for row, player in sure.items() if (club := player.details.club)}
        known = [
            *register.clubs(work.transaction),
            *(d.club for h in self._had.values() for d in h),
        ]
        self.faults.questions += about_clubs(clubs, known, roster.respellings)
        entered = {id: self._had[id] for id in self.entries}
        self.linker = Linker(roster, self.rows, sure, entered, options.update, options.namesakes)
        self.linker.link(work.transaction, self.faults)
        self.links = self.linker.links
        self.faults.questions += about_people(self.linker)
        if day:
            self._place(work, day, [r for r in sure if r not in self.linker.doubts])

    def news(self, row: int) -> Edit:
        """What the row says. An old roster, read again, must not undo a correction to an entry."""
        said = Edit(*self.rows[row][2:5])
        if self.options.update or (known := self.links.get(row)) is None:
            return said
        had, new = self._had.get(known.id, []), self.arrivals[row].details
        return Edit(
            None if any(new.telling[0] == old.telling[0] for old in had) else said.club,
            None if any(new.rating == old.rating for old in had) else said.rating,
            None if any(new.telling[1] == old.telling[1] for old in had) else said.category,
        )

    def left_as_it_is(self, row: int) -> Message | None:
        """Why the player's existing entry is kept, though the row says otherwise."""
        assert self.day
        stream, entrant = entry = self.entries[self.links[row].id]
        about, said = {"name": stream.names(entrant)}, self.rows[row].category
        if entrant in stream.state.field.disqualified:
            return Message("{name} is disqualified, and stays out.", **about)
        if entry.has_withdrawn:
            return Message("{name} has withdrawn, and returns only if entered by name.", **about)
        wanted = self.day.slug if self.day.kind == "tournament" else stream.slug
        with suppress(BadInput):
            wanted = section_for(said, self.day.categories) if said else wanted
        if wanted != stream.slug:
            return Message(
                "{name} is already in {section}, and stays there.", section=stream.slug, **about
            )
        return None

    def _look_at(self, day: Competition) -> None:
        for stream in day.tournaments:
            ids = listings.player_ids(stream.transaction, stream.id)
            for entrant in ids.keys() - stream.state.field.moved:
                entry = Entry(stream, entrant)
                if ids[entrant] not in self.entries or not entry.has_withdrawn:
                    self.entries[ids[entrant]] = entry
            for each in entry_details.of(stream.transaction, stream.id):
                self._had[ids[each.entrant]].append(each.details)
        self._had = {id: had for id, had in self._had.items() if id in self.entries}

    def _set_category(self, row: int, category: str) -> None:
        self.rows[row], player = self.rows[row]._replace(category=category), self.arrivals[row]
        self.arrivals[row] = player._replace(details=player.details.edited(None, None, category))

    def _categorise(self) -> None:
        born = {row: cell for row in self.arrivals if (cell := self.rows[row].born)}
        if born and (groups := self._age_groups()):
            self._by_birth(born, groups)
        elif born and not any(player.details.category for player in self.arrivals.values()):
            hint = Hint("To name some, use {how}.", option("age_groups", "U8,U10"))
            self.notes.append(Message("With no age groups, the dates of birth are not used.", hint))
        for row, player in self.arrivals.items():
            if self.options.category and not player.details.category:
                self._set_category(row, self.options.category)

    def _age_groups(self) -> list[str]:
        """Those that are asked for, or else the sections', or else those that anybody here has."""
        groups = list(categories_in(self.options.age_groups))
        if self.day and not groups:
            groups = [g for each in self.day.tournaments for g in SectionAges(each).groups]
        if not (groups or (self.day and self.day.kind == "festival")):
            had = (details for each in self._had.values() for details in each)
            everyone = [*had, *(player.details for player in self.arrivals.values())]
            groups = category_names(each.category for each in everyone)
        return groups if any(map(age_limit, groups)) else []

    def _by_birth(self, born: dict[int, str], groups: list[str]) -> None:
        today, held = now().astimezone().date(), self.day and self.day.settings.occasion.date
        cut_off = usual_cut_off((date.fromisoformat(held) if held else today).year)
        ages = Ages(groups, day_in(self.options.age_on) if self.options.age_on else cut_off)
        dates = possible_dates(born.values(), today)
        stated = {row for row in born if is_among(self.rows[row].category, groups)}
        if len(stated) < len(born):
            if not (held or self.options.age_on) and (asked := list(about_the_year(today))):
                self.faults.questions += asked
                self.arrivals = {
                    r: p for r, p in self.arrivals.items() if r in stated or r not in born
                }
                return
            self.notes.append(Message("Age groups go by age on {day}.", day=ages.cut_off))
        too_old = {}
        for row, cell in born.items():
            category = self.rows[row].category
            if row not in stated:
                with self.faults.at(row):
                    self._set_category(row, ages.group_for(cell, dates[cell]))
            elif ages.is_too_old(dates[cell], category) and row not in self.roster.decisions:
                about = {"name": self.rows[row].name, "date": cell, "category": category}
                too_old[row] = Message("{name}, born {date}, is in {category}.", **about)
        self.faults.questions += about_rows(
            Message(
                "The date of birth is too early for the age group. Is that allowed?",
                Hint("To go by the dates alone, use {how}.", option("column", "category=")),
            ),
            too_old,
            [Choice(Message("It is allowed"), KEEP), LEAVE_OUT],
        )

    def _place(self, work: UnitOfWork, day: Competition, rows: list[int]) -> None:
        moves: dict[int, Message] = {}
        ageless: dict[int, str] = {}
        ages = SectionAges(day.tournaments[0]) if day.kind == "tournament" else None
        unsaid = {
            self.links[r].id: r for r in rows if r in self.links and not self.rows[r].category
        }
        returning = [self.links[row] for id, row in unsaid.items() if id not in self.entries]
        dated = {unsaid[p.id]: year for p, year in grouped_earlier(work, day, returning).items()}
        dated = {row: year for row, year in dated.items() if row not in self.roster.decisions}
        self.faults.questions += self._about_growing(dated, day)
        for row in (row for row in rows if row not in dated):
            known, said = self.links.get(row), self.rows[row].category
            entry = self.entries.get(known.id) if known else None
            category = known.details.category if known and said is None else said
            if entry and self._stays(row, entry):
                self.sections[row] = entry.stream.slug
                continue
            if section := day.slug if ages else self._section_for(row, category, day):
                self.sections[row] = section
            elsewhere = entry and section and section != entry.stream.slug
            if entry and elsewhere and MOVE not in self.roster.decisions.of(row):
                moves[row] = Message(
                    "{name} is in {section}, and the row is for {other}.",
                    name=self.rows[row].name,
                    section=entry.stream.slug,
                    other=next(each.slug for each in day.tournaments if each.slug == section),
                )
            if ages and not said:
                own, *others = ages.open_to(category)
                if others:
                    ageless[row] = self.rows[row].name
                elif own != category:
                    self._set_category(row, own or "")
        self.faults.questions += about_rows(
            Message("A player is in one section only. Do they move?"),
            moves,
            [Choice(Message("Move to the row's section"), MOVE), Choice(Message("Stay"), KEEP)],
        )
        self.faults.questions += _about_age_groups(ageless, ages.groups if ages else ())

    def _about_growing(self, years: dict[int, int], day: Competition) -> list[Question]:
        details = {row: was_in(self.links[row], year) for row, year in years.items()}
        groups = [group for each in day.tournaments for group in SectionAges(each).groups]
        return about_rows(
            Message(
                "The list gives no age group, and they may have moved up. Which are they in?",
                Hint("To give one, use {how}.", option("mend", "ROW.category=U10")),
            ),
            details,
            [Choice(Message("The same as before"), KEEP)],
            {row: _mends(row, groups) for row in years},
        )

    def _stays(self, row: int, entry: Entry) -> bool:
        """Whether a row that may be for another section leaves its player where they are."""
        assert self.day
        if KEEP in self.roster.decisions.of(row):
            return True
        player, said = self.links[row].id, self.rows[row].category
        if self.day.kind == "tournament":  # One who has a number here, and has left, was moved.
            numbered = self.day.tournaments[0].names.everyone
            is_here = entry.stream.slug == self.day.slug
            return is_here or player in (each.player_id for each in numbered().values())
        had = (details.category or "" for details in self._had[player])
        return entry.has_withdrawn or not said or is_among(said, had)

    def _section_for(self, row: int, category: str | None, day: Competition) -> str | None:
        try:
            return section_for(category, day.categories)
        except BadInput as refusal:
            too_old = Message(
                "Born {date}, they are too old for any section.", date=self.rows[row].born
            )
            self.faults.add(row, too_old if category == "" else refusal.message)
            self.unplaced.add(row)
            return None


def _named(group: str) -> Message:
    return Message("{category}", category=group)


def _mends(row: int, groups: Sequence[str]) -> list[Answer]:
    return [Answer(_named(each), "mend", [f"{row}.category={each}"]) for each in groups]


def _about_age_groups(names: dict[int, str], groups: Sequence[str]) -> Iterator[Question]:
    own = {row: _mends(row, groups) for row in names}
    asked = Message("This section has several age groups. Which are they in?")
    for question in about_rows(asked, names, [], own):
        for_all = [Answer(_named(each), "category", each) for each in groups]
        yield question._replace(answers=question.answers or for_all)
