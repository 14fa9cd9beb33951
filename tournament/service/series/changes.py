"""The changes that a festival and a season have in common."""

import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence

from tournament.domain.errors import BadInput, Conflict
from tournament.domain.play.match import OPEN
from tournament.domain.series import series as decide
from tournament.domain.series.events import (
    SeriesCreated,
    SeriesEvent,
    SeriesKind,
)
from tournament.domain.series.settings import SeriesSettings
from tournament.domain.standings.prize_options import NO_OPTIONS, PrizeOptions
from tournament.messages import Hint, Message, command, hints
from tournament.projections import members
from tournament.service.core.access.declarations import DIRECTOR, SharedUseCases, reads, writes
from tournament.service.core.competition import competition, directing
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.views import SeriesReceipt
from tournament.service.core.runs import runs
from tournament.service.core.series_stream import SeriesStream
from tournament.service.core.slugs import claim, slug_for
from tournament.service.core.unit_of_work import (
    Session,
    UnitOfWork,
    optional_reason,
)
from tournament.service.series.carrying import carry_into_sections, set_prizes_in
from tournament.service.series.combined import Table
from tournament.service.series.combined_views import CombinedView
from tournament.service.series.narration import foretell, narrate
from tournament.service.series.overview import advice, series_view
from tournament.service.series.views import SeriesView
from tournament.store import practice


class SeriesUseCases(SharedUseCases):
    IS_SHARED = True
    KIND: SeriesKind

    def _create(self, slug: str | None, settings: SeriesSettings) -> SeriesReceipt:
        choose = slug_for(slug, settings.name, self.KIND)
        created = SeriesCreated(str(uuid.uuid4()), self.KIND, settings)
        with self._session.registering(create=True) as work:
            slug = choose(work)
            claim(work, slug, self.KIND, created.uuid)
            return self._record(self._session, work, work.series(slug), [created])

    def _amend(
        self,
        slug: str,
        edit: Callable[[SeriesSettings], SeriesSettings],
        reason: str | None,
        prizes: PrizeOptions = NO_OPTIONS,
    ) -> SeriesReceipt:
        with directing(self._session, slug, self.KIND) as (session, work, series):
            state = series.state
            events = decide.amend(state, edit(state.settings), optional_reason(reason))
            events += decide.offer_prizes(state, prizes.applied_to(state.offer))
            followed = set_prizes_in(session, competition(work, slug).tournaments, prizes)
            return self._record(session, work, series, events, followed=followed)

    def _add(self, slug: str, tournaments: Mapping[str, Iterable[str] | None]) -> SeriesReceipt:
        """By slug, the categories that each takes."""
        if not tournaments:
            raise BadInput("nothing-named", "Name the tournaments.")
        decide.require_room(len(tournaments), slug=slug)
        with directing(self._session, slug, self.KIND) as (session, work, series):
            state, events = series.state, []
            robots_play = practice.tournaments(work.transaction)
            for typed, categories in tournaments.items():
                if work.stream(typed).cancelled:
                    raise Conflict(
                        "tournament-cancelled", "{slug} is cancelled.", hints.REOPEN, slug=typed
                    )
                if work.stream(typed).id in robots_play and not practice.is_practice(
                    work.transaction, work.listing(slug)
                ):
                    raise Conflict(
                        "practice", "{slug} is for practice, and counts in nothing.", slug=typed
                    )
                for event in decide.add(state, work.listing(typed).uuid, categories):
                    state = decide.evolve(state, event)
                    events.append(event)
            return self._record(session, work, series, events)

    @writes(DIRECTOR, within="series")
    def remove(self, series: str, tournament: str, *, reason: str | None = None) -> SeriesReceipt:
        """Take a tournament out. It goes on as it is."""
        with directing(self._session, series, self.KIND) as (session, work, stream):
            gone = work.listing(tournament, "tournament").uuid
            events = decide.remove(stream.state, gone, optional_reason(reason))
            return self._record(session, work, stream, events)

    @writes(DIRECTOR, within="series")
    def cancel(self, series: str, *, reason: str | None = None) -> SeriesReceipt:
        """Take it out of the lists. A festival's sections go with it. Every log stays."""
        with directing(self._session, series, self.KIND) as (session, work, stream):
            events = decide.cancel(stream.state, optional_reason(reason))
            return self._record(session, work, stream, events)

    @writes(DIRECTOR, within="series")
    def reopen(self, series: str, *, reason: str | None = None) -> SeriesReceipt:
        """Undo `cancel`. A section that had been cancelled before it stays so."""
        with directing(self._session, series, self.KIND) as (session, work, stream):
            events = decide.reopen(stream.state, optional_reason(reason))
            return self._record(session, work, stream, events)

    @reads(within="series")
    def show(self, series: str) -> SeriesView:
        """Its tournaments, their tables, and what each is waiting for."""
        with self._session.reading() as work:
            return series_view(competition(work, series, self.KIND), work.reader)

    @reads()
    def all(self, *, cancelled_too: bool = False) -> list[SeriesView]:
        with self._session.reading() as work:
            return [
                series_view(competition(work, series.slug), work.reader)
                for series in work.every_series(self.KIND)
                if cancelled_too or not series.cancelled
            ]

    @reads(within="series")
    def standings(self, series: str, *, category: str | None = None) -> CombinedView:
        """A festival's clubs by their best players, or a season's players by their best results."""
        with self._session.reading() as work:
            return Table(work, series, [self.KIND], category=category).view()

    def _record(
        self,
        session: Session,
        work: UnitOfWork,
        series: SeriesStream,
        events: Sequence[SeriesEvent],
        followed: Sequence[str] = (),
    ) -> SeriesReceipt:
        before = series.held()
        series.commit(events, session.signature)
        if series.kind == "festival":
            followed = [*followed, *carry_into_sections(session, series, events, before)]
            require_its_own_sections(work, series, series.held() - before)
        own = ((foretell if self._session.dry_run else narrate)(event, series) for event in events)
        return receipt(session, work, series.slug, [*own, *followed])


def receipt(
    session: Session,
    work: UnitOfWork,
    slug: str,
    changes: Iterable[Message | str],
    warnings: Iterable[Message | str] = (),
) -> SeriesReceipt:
    series, worded = competition(work, slug), session.reader.translated
    return SeriesReceipt(
        series.slug,
        changes=list(map(worded, changes)) or [worded(Message("Nothing has changed."))],
        next=worded(advice(series)),
        warnings=list(map(worded, warnings)),
    )


def require_its_own_sections(work: UnitOfWork, festival: SeriesStream, newcomers: set[int]) -> None:
    """A tournament is in one festival at most, and brings no match to a table that is in use."""
    require_no_other_festival(work, festival)
    sections = competition(work, festival.slug).tournaments
    for stream in (each for each in sections if each.id in newcomers):
        in_use = (_tables_in_use(other) for other in sections if other is not stream)
        if (own := _tables_in_use(stream)) and (shared := own & set[int]().union(*in_use)):
            raise Conflict(
                "table-taken",
                "{slug} has matches to play at tables {tables}, and so has another section; add "
                "it once it is finished.",
                hints.UNDO_PAIRING,
                slug=stream.slug,
                tables=runs(sorted(shared)),
            )


def require_no_other_festival(work: UnitOfWork, festival: SeriesStream) -> None:
    """A cancelled section counts, as it may be reopened."""
    for section in [] if festival.cancelled else festival.members():
        for other in members.holding(work.transaction, section.id):
            if other.kind == "festival" and other.id != festival.id:
                raise Conflict(
                    "in-another-festival",
                    "{section} is a section of {slug}, and can be in one festival only.",
                    Hint("To take it out, use {how}.", command("festivals.remove")),
                    section=section.slug,
                    slug=other.slug,
                )


def _tables_in_use(stream: EventStream) -> set[int]:
    return {match.table for match in stream.summaries() if match.status in OPEN}
