"""Use cases: entering, checking in and starting all of a festival's sections as one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from tournament.domain.draw.rounds import Seeding
from tournament.domain.errors import Conflict, NotFound, Refusal
from tournament.domain.people import Rating
from tournament.domain.questions import Answer, Question, Undecided
from tournament.domain.series.series import require_standing, section_for
from tournament.domain.suggestions import did_you_mean
from tournament.domain.text import fold
from tournament.messages import Hint, Listed, Message, Plural, command, option
from tournament.messages.message import Said
from tournament.service.admin.backups import backed_up
from tournament.service.core.access.declarations import DESK, DIRECTOR, writes
from tournament.service.core.competition import Competition, Entry, competition, directing
from tournament.service.core.event_stream import EventStream
from tournament.service.core.names import briefly
from tournament.service.core.people import Edit, register_players, registered
from tournament.service.core.receipts.draws import (
    DrawView,
    SectionsReceipt,
    nothing_drawn,
)
from tournament.service.core.receipts.recording import record
from tournament.service.core.receipts.views import SeriesReceipt
from tournament.service.core.runs import runs
from tournament.service.core.unit_of_work import Session, UnitOfWork, UseCases
from tournament.service.series.changes import receipt
from tournament.service.series.moving import move
from tournament.service.tournaments import roll
from tournament.service.tournaments.club_notes import notes_on_club
from tournament.service.tournaments.entries import categorised, enter
from tournament.service.tournaments.own_section import (
    SectionAges,
    grouped_earlier,
    in_another_section,
    was_in,
)
from tournament.service.tournaments.rounds import Rounds, lot_for
from tournament.store.register import Player


class Entered(NamedTuple):
    changes: list[Message]
    warnings: list[str]


class Sections(UseCases):
    PART_OF = "festivals"

    @writes(DIRECTOR, within="festival")
    def enter(
        self,
        festival: str,
        *players: str,
        section: str | None = None,
        category: str | None = None,
        checked_in: bool = False,
    ) -> SeriesReceipt:
        """Enter registered players, each in their category's section or else all in `section`."""
        with running(self._session, festival) as (session, work, day):
            entered = enter_by_name(session, work, day, players, section, category, checked_in)
            return receipt(session, work, festival, *entered)

    @writes(DIRECTOR, within="festival", unconfined=True)
    def enter_new(
        self,
        festival: str,
        name: str,
        *,
        club: str | None = None,
        rating: Rating = None,
        category: str | None = None,
        section: str | None = None,
        namesake: bool = False,
        label: str | None = None,
        checked_in: bool = False,
    ) -> SeriesReceipt:
        """Register a player and enter them, or do neither."""
        with running(self._session, festival) as (session, work, day):
            edit = Edit(club, rating, category)
            (new,) = register_players(session, [name], edit, namesake=namesake, label=label)
            named = [f"@{new.id}"]
            entered = enter_by_name(session, work, day, named, section, category, checked_in)
            entered.warnings.extend(map(session.reader.say, notes_on_club(club, day)))
            return receipt(session, work, festival, *entered)

    @writes(DIRECTOR, within="festival")
    def move(
        self,
        festival: str,
        player: str,
        section: str,
        *,
        category: str | None = None,
    ) -> SeriesReceipt:
        """Move a player to another section, with their check-in.

        One who is in a draw withdraws from it, and a section that has started must take latecomers.
        """
        with running(self._session, festival) as (session, work, day):
            target = _section(day, section)
            return receipt(session, work, festival, *move(session, day, player, target, category))

    @writes(DESK, within="festival")
    def check_in(
        self,
        festival: str,
        players: Sequence[str] = (),
        *,
        clubs: Sequence[str] = (),
        everyone: bool = False,
        undo: bool = False,
    ) -> SeriesReceipt:
        """Tick off those who have come. One who was left out of a Swiss's draw joins it late."""
        with running(self._session, festival) as (session, work, day):
            changes, warnings = [], []
            for section, entrants in roll.named(day, players, clubs, everyone).items():
                with session.changing(section.slug) as stream:
                    if facts := roll.ticked(stream, entrants, undo=undo):
                        done = record(stream, facts)
                        changes.append(_in_section(stream.slug, Said(" ".join(done.changes))))
                        warnings += done.warnings
            told = receipt(session, work, festival, changes, warnings)
            return replace(told, next=session.reader.say(roll.headcount(day)))

    @writes(DIRECTOR, within="festival", around=backed_up)
    def start(
        self,
        festival: str,
        sections: Sequence[str] = (),
        *,
        seeding: Seeding | None = None,
        lot: str | None = None,
        checked_in: bool = False,
    ) -> SectionsReceipt:
        """Start these sections, or all that have players. If one cannot start, none does."""
        lot = lot_for(self._session, seeding, lot)
        with running(self._session, festival) as (session, work, day):
            waiting = [each for each in day.tournaments if each.status == "open"]
            empty = [] if sections else [e.slug for e in waiting if not e.state.field.entrants]
            chosen = [_section(day, typed) for typed in sections]
            chosen = [*dict.fromkeys(chosen)] or [e for e in waiting if e.slug not in empty]
            if not chosen:
                raise Conflict(
                    "nothing-to-start",
                    "{slug} has no section that has players and has not started.",
                    Hint("See {how}.", command("festivals.show")),
                )
            draws = [_start(session, day, stream, seeding, lot, checked_in) for stream in chosen]
            idle = Message("Not started, as nobody is entered: {sections}.", sections=empty)
            told = receipt(session, work, festival, map(_started, chosen), [idle] if empty else [])
        if self._session.dry_run:
            told = replace(told, next=session.reader.say(nothing_drawn(lot)), dry_run=True)
        return SectionsReceipt(**vars(told), draws=draws)


@contextmanager
def running(session: Session, festival: str) -> Iterator[tuple[Session, UnitOfWork, Competition]]:
    """For a change to a festival's sections, all of which are locked."""
    with directing(session, festival, "festival") as (session, work, series):
        require_standing(series.state)
        day = competition(work, festival)
        require_sections(day)
        yield session, work, day


def require_sections(day: Competition) -> None:
    if not day.tournaments:
        add = Hint("Add them with {how}.", command("festivals.add"))
        raise Conflict("no-sections", "{slug} has no tournaments yet.", add, slug=day.slug)


def entries_by_player(day: Competition) -> dict[int, Entry]:
    return {entry.stream.names.entrant(entry.entrant).player_id: entry for entry in day.entries()}


def enter_by_name(
    session: Session,
    work: UnitOfWork,
    day: Competition,
    names: Sequence[str],
    section: str | None = None,
    category: str | None = None,
    checked_in: bool = False,
) -> Entered:
    """One who has an entry keeps its section, and if they were left out, joins it late."""
    entered, sent = entries_by_player(day), defaultdict(list)
    players = [*{p.id: p for p in (registered(work.transaction, n) for n in names)}.values()]
    new = [] if section or category else [p for p in players if p.id not in entered]
    if years := grouped_earlier(work, day, new):
        raise _which_age_group(years, day, alone=len(players) == 1)
    for player in players:
        entry = entered.get(player.id)
        slug = _section(day, section).slug if section else entry and entry.stream.slug
        if entry and entry.stream.slug != slug:
            raise in_another_section(entry)
        sent[slug or _section_by_category(player, category, day)].append(player)
    placed = {slug: categorised(work.stream(slug), sent[slug], category) for slug in sent}
    return enter_sections(session, placed, checked_in)


def enter_sections(
    session: Session, sent: Mapping[str, Sequence[Player]], checked_in: bool = False
) -> Entered:
    entered = Entered([], [])
    for slug, players in sent.items():
        with session.changing(slug) as stream:
            if (done := enter(stream, players, checked_in=checked_in)).last_seq:
                entered.changes.append(_in_section(stream.slug, Said(" ".join(done.changes))))
                entered.warnings.extend(done.warnings)
    return entered


def _which_age_group(years: Mapping[Player, int], day: Competition, *, alone: bool) -> Refusal:
    """One `category` is for everybody who is named."""
    asked, details = Message("They may have moved up."), [was_in(*each) for each in years.items()]
    if not alone:
        hint = Hint("Enter each age group apart, with {how}.", option("category"))
        return Conflict(
            "which-category", "{who} {why}", hint, who=Listed(details[:5], "sentences"), why=asked
        )
    groups = (group for each in day.tournaments for group in SectionAges(each).groups)
    answers = [Answer(Message("{category}", category=each), "category", each) for each in groups]
    return Undecided("which-category", Question(asked, answers, details))


def _section_by_category(player: Player, category: str | None, day: Competition) -> str:
    try:
        return section_for(category or player.details.category, day.categories)
    except Refusal as refusal:
        hint = Hint("To choose the section, use {how}.", option("section"))
        raise type(refusal)(
            refusal.code, "{name}: {why}", hint, name=player.name, why=refusal.message
        ) from None


def _section(day: Competition, typed: str) -> EventStream:
    for stream in day.tournaments:
        if stream.slug == fold(typed):
            return stream
    raise NotFound(
        "unknown-section",
        "{slug} has no section '{section}'. {hint}",
        Hint("See {how}.", command("festivals.show")),
        section=typed,
        hint=did_you_mean(typed, day.categories),
    )


def _in_section(slug: str, what: Message | str) -> Message:
    return Message("{section}: {what}", section=slug, what=what)


def _start(
    session: Session,
    day: Competition,
    stream: EventStream,
    seeding: Seeding | None,
    lot: str | None,
    checked_in: bool,
) -> DrawView:
    try:
        return (
            Rounds(session).start(stream.slug, seeding=seeding, lot=lot, checked_in=checked_in).draw
        )
    except Conflict as refusal:
        raise Conflict(
            refusal.code,
            "No section was started, as {section} cannot start. {why}",
            Hint("To start only some sections, name them in {how}.", command("festivals.start")),
            section=stream.slug,
            why=refusal.message,
            slug=day.slug,
        ) from None


def _started(stream: EventStream) -> Message:
    field, tables = stream.state.field, sorted({match.table for match in stream.summaries()})
    absent = briefly(stream.names.each(field.left_out))
    started = Plural(
        "{players:,} players are drawn, at table {tables}.",
        "{players:,} players are drawn, at tables {tables}.",
        Message("Not checked in, and left out of the draw: {players}.", players=absent)
        if absent
        else None,
        count=len(tables),
        players=len(field.entrants),
        tables=runs(tables),
    )
    return _in_section(stream.slug, started)
