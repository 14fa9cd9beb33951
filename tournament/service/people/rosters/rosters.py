"""Use cases: registering, and entering, everyone on a roster."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tournament.domain.errors import BadInput
from tournament.domain.series.series import section_for
from tournament.service.core.access.declarations import DIRECTOR, writes
from tournament.service.core.competition import Competition, competition
from tournament.service.core.progress import Progress, quietly
from tournament.service.core.unit_of_work import UseCases
from tournament.service.people.rosters.plan import Options, Plan
from tournament.service.people.rosters.review import ImportPreview, RosterReview, reviewed, unread
from tournament.service.people.rosters.rows import CheckedRoster, require_room
from tournament.service.people.rosters.rows import Entry as Entry
from tournament.service.people.rosters.storing import RosterReport as RosterReport
from tournament.service.people.rosters.storing import Storing
from tournament.service.series.overview import advice
from tournament.service.series.sections import (
    enter_by_name,
    enter_sections,
    entries_by_player,
    require_sections,
    running,
)
from tournament.service.tournaments.entries import enter, named_for
from tournament.store.listings import Kind


class Rosters(UseCases):
    @writes(DIRECTOR, repeatable=True)
    def review(
        self,
        glance: ImportPreview,
        *,
        into: str | None = None,
        update: bool = False,
        namesakes: bool = False,
        decide: Sequence[str] = (),
        respell: Sequence[str] = (),
        category: str | None = None,
        age_on: str | None = None,
        age_groups: Sequence[str] = (),
    ) -> RosterReview:
        """Row by row, what a roster holds and what is left to decide. Nothing is stored.

        `into` is the tournament or festival that it is for.
        """
        options = Options(update, namesakes, category, age_on, age_groups)
        with self._session.reading() as work:
            day = competition(work, into, "tournament", "festival") if into else None
            if glance.refusal:
                return unread(glance, glance.refusal, work.reader)
            _require_room(glance.roster, day)
            plan = Plan(work, CheckedRoster(glance.roster, decide, respell), day, options)
            return reviewed(glance, plan, work.reader)

    @writes(DIRECTOR)
    def register(
        self,
        roster: Sequence[Entry],
        *,
        update: bool = False,
        namesakes: bool = False,
        decide: Sequence[str] = (),
        respell: Sequence[str] = (),
        category: str | None = None,
        age_on: str | None = None,
        age_groups: Sequence[str] = (),
        dry_run: bool = False,
        progress: Progress = quietly,
    ) -> RosterReport:
        """Register all on a roster, or none. What is in doubt is refused, with `questions`.

        `decide` answers for rows, as in `7=@ID`, `7=same`, `7,9-12=new` or `7=skip`. For all rows
        with a known name and another club, `update` says `same`, and `namesakes` says `new`.
        `respell` reads one club or category as another, as in `Sadi=Saadi`. `category` is for
        rows that have none. Dates of birth go into `age_groups` by the age on `age_on`.
        """
        options = Options(update, namesakes, category, age_on, age_groups)
        roster = self._tried(roster, None, options, decide, respell, progress)
        with self._session.importing(dry_run=dry_run) as session, session.registering() as work:
            storing = Storing(session, work, Plan(work, roster, None, options), dry_run)
            storing.register()
            return storing.report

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
        category: str | None = None,
        age_on: str | None = None,
        age_groups: Sequence[str] = (),
        dry_run: bool = False,
        progress: Progress = quietly,
    ) -> RosterReport:
        """Enter `names`, then the roster in its order, registering those who are new."""
        options = Options(update, namesakes, category, age_on, age_groups)
        roster = self._tried(roster, (slug, "tournament"), options, decide, respell, progress)
        with (
            self._session.importing(dry_run=dry_run) as session,
            session.registering() as work,
            session.changing(slug) as stream,
        ):
            before = set(stream.state.field.entrants) - stream.state.field.withdrawn
            plan = Plan(work, roster, competition(work, slug), options)
            storing = Storing(session, work, plan, dry_run)
            storing.register()
            listed = storing.sent()[stream.slug]
            coming = {
                each.id: each for each in [*named_for(work, stream, names, category), *listed]
            }
            receipt = enter(stream, list(coming.values()))
            field = stream.state.field
            new = (n for n in field.entrants if n not in before and n not in field.withdrawn)
            return replace(
                storing.report,
                entered=stream.names.each(new),
                next=receipt.next,
                next_step=receipt.next_step,
                warnings=[*storing.report.warnings, *receipt.warnings],
            )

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
        category: str | None = None,
        age_on: str | None = None,
        age_groups: Sequence[str] = (),
        dry_run: bool = False,
        progress: Progress = quietly,
    ) -> RosterReport:
        """As `enter`, with each row sent to its category's section."""
        options = Options(update, namesakes, category, age_on, age_groups)
        roster = self._tried(roster, (festival, "festival"), options, decide, respell, progress)
        with (
            self._session.importing(dry_run=dry_run) as session,
            running(session, festival) as (_, work, day),
        ):
            before = entries_by_player(day)
            storing = Storing(session, work, Plan(work, roster, day, options), dry_run)
            storing.register()
            report, sent = storing.report, storing.sent()
            report.warnings.extend(
                enter_by_name(session, work, day, names, None, category).warnings
            )
            named = entries_by_player(day).keys() - before.keys()
            sent = {
                s: [p for p in sent[s] if p.id not in named] for s in day.categories if s in sent
            }
            report.warnings.extend(enter_sections(session, sent).warnings)
            for id, (stream, entrant) in entries_by_player(day).items():
                if id not in before:
                    report.entered.append(stream.names(entrant))
                    report.sections[stream.slug] = report.sections.get(stream.slug, 0) + 1
            return replace(report, next=session.reader.say(advice(day)))

    def _tried(
        self,
        roster: Sequence[Entry],
        into: tuple[str, Kind] | None,
        options: Options,
        decide: Sequence[str],
        respell: Sequence[str],
        progress: Progress,
    ) -> CheckedRoster:
        """One that is at fault in itself takes no lock, and leaves no new database behind."""
        with self._session.reading() as work:
            day = competition(work, *into) if into else None
            if day:
                require_sections(day)
            _require_room(roster, day)
            if not isinstance(roster, CheckedRoster):
                roster = CheckedRoster(roster, decide, respell, progress)
            if roster.may_be_refused and not work.writes:
                Plan(work, roster, day, options).faults.refuse_if_any()
            return roster


def _require_room(roster: Sequence[Entry], day: Competition | None) -> None:
    def section_of(category: str | None) -> str | None:
        with suppress(BadInput):
            return section_for(category, day.categories) if day else None
        return None

    require_room(roster, section_of)
