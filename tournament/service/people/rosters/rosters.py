"""Use cases: registering, and entering, everyone on a roster."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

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


class Choices(NamedTuple):
    """What the director has said of a roster."""

    update: bool = False
    """Every row with a known name and another club is that player."""
    namesakes: bool = False
    """Every such row is somebody new."""
    decide: Sequence[str] = ()
    """Answers for rows, as in `7=@ID`, `7=same`, `7,9-12=new` or `7=skip`."""
    respell: Sequence[str] = ()
    """One club or category is read as another, as in `Sadi=Saadi`."""
    category: str | None = None
    """For rows that have none."""
    age_on: str | None = None
    age_groups: Sequence[str] = ()
    """Dates of birth go into these, by the age on `age_on`."""

    @property
    def options(self) -> Options:
        return Options(self.update, self.namesakes, self.category, self.age_on, self.age_groups)


class Rosters(UseCases):
    @writes(DIRECTOR, repeatable=True)
    def review(
        self,
        /,
        preview: ImportPreview,
        *,
        into: str | None = None,
        **choices: Annotated[Any, Choices],
    ) -> RosterReview:
        """Row by row, what a roster holds and what is left to decide. Nothing is stored.

        `into` is the tournament or festival that it is for.
        """
        chosen = Choices(**choices)
        with self._session.reading() as work:
            day = competition(work, into, "tournament", "festival") if into else None
            if preview.refusal:
                return unread(preview, preview.refusal, work.reader)
            _require_room(preview.roster, day)
            plan = Plan(
                work,
                CheckedRoster(preview.roster, chosen.decide, chosen.respell),
                day,
                chosen.options,
            )
            return reviewed(preview, plan, work.reader)

    @writes(DIRECTOR)
    def register(
        self,
        /,
        roster: Sequence[Entry],
        *,
        progress: Progress = quietly,
        **choices: Annotated[Any, Choices],
    ) -> RosterReport:
        """Register all on a roster, or none. What is in doubt is refused, with `questions`."""
        chosen = Choices(**choices)
        roster = self._tried(roster, None, chosen, progress)
        with self._session.importing().batched(create=True) as (session, work):
            storing = Storing(
                session, work, Plan(work, roster, None, chosen.options), self._session.dry_run
            )
            storing.register()
            return storing.report

    @writes(DIRECTOR, within="slug", unconfined=True)
    def enter(
        self,
        /,
        slug: str,
        roster: Sequence[Entry],
        *names: str,
        progress: Progress = quietly,
        **choices: Annotated[Any, Choices],
    ) -> RosterReport:
        """Enter `names`, then the roster in its order, registering those who are new."""
        chosen = Choices(**choices)
        roster = self._tried(roster, (slug, "tournament"), chosen, progress)
        with (
            self._session.importing().batched() as (session, work),
            session.changing(slug) as stream,
        ):
            before = set(stream.state.field.entrants) - stream.state.field.withdrawn
            plan = Plan(work, roster, competition(work, slug), chosen.options)
            storing = Storing(session, work, plan, self._session.dry_run)
            storing.register()
            listed = storing.sent()[stream.slug]
            coming = {
                each.id: each
                for each in [*named_for(work, stream, names, chosen.category), *listed]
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
        /,
        festival: str,
        roster: Sequence[Entry],
        *names: str,
        progress: Progress = quietly,
        **choices: Annotated[Any, Choices],
    ) -> RosterReport:
        """As `enter`, with each row sent to its category's section."""
        chosen = Choices(**choices)
        roster = self._tried(roster, (festival, "festival"), chosen, progress)
        with running(self._session.importing(), festival) as (session, work, day):
            before = entries_by_player(day)
            storing = Storing(
                session, work, Plan(work, roster, day, chosen.options), self._session.dry_run
            )
            storing.register()
            report, sent = storing.report, storing.sent()
            report.warnings.extend(
                enter_by_name(session, work, day, names, None, chosen.category).warnings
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
        chosen: Choices,
        progress: Progress,
    ) -> CheckedRoster:
        """One that is at fault in itself takes no lock, and leaves no new database behind."""
        with self._session.reading() as work:
            day = competition(work, *into) if into else None
            if day:
                require_sections(day)
            _require_room(roster, day)
            if not isinstance(roster, CheckedRoster):
                roster = CheckedRoster(roster, chosen.decide, chosen.respell, progress)
            if roster.may_be_refused and not work.writes:
                Plan(work, roster, day, chosen.options).faults.refuse_if_any()
            return roster


def _require_room(roster: Sequence[Entry], day: Competition | None) -> None:
    def section_of(category: str | None) -> str | None:
        with suppress(BadInput):
            return section_for(category, day.categories) if day else None
        return None

    require_room(roster, section_of)
