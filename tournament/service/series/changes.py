"""The changes that a festival and a season have in common."""

import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from tournament.domain.errors import BadInput, Conflict
from tournament.domain.play.match import OPEN
from tournament.domain.series import series as decide
from tournament.domain.series.events import (
    SeriesCreated,
    SeriesEvent,
    SeriesKind,
)
from tournament.domain.series.series import Series
from tournament.domain.series.settings import SeriesSettings
from tournament.domain.standings.prize_options import NO_OPTIONS, PrizeOptions
from tournament.messages import Hint, Message, command, hints
from tournament.projections import members
from tournament.service.core.competition import competition, directing
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.draws import nothing_stored
from tournament.service.core.receipts.views import SeriesReceipt
from tournament.service.core.runs import runs
from tournament.service.core.series_stream import SeriesStream
from tournament.service.core.slugs import claim, slug_for
from tournament.service.core.unit_of_work import (
    Session,
    UnitOfWork,
    UseCases,
    optional_reason,
)
from tournament.service.series.carrying import carry_into_sections, set_prizes_in
from tournament.service.series.narration import foretell, narrate
from tournament.service.series.overview import advice, series_view
from tournament.service.series.views import SeriesView
from tournament.store import practice


class SeriesUseCases(UseCases):
    KIND: SeriesKind

    def _create(self, slug: str | None, charter: SeriesSettings) -> SeriesReceipt:
        choose = slug_for(slug, charter.name, self.KIND)
        created = SeriesCreated(str(uuid.uuid4()), self.KIND, charter)
        with self._session.registering(create=True) as work:
            slug = choose(work)
            claim(work, slug, self.KIND, created.uuid)
            return _record(self._session, work, work.series(slug), [created])

    def _amend(
        self,
        slug: str,
        edit: Callable[[SeriesSettings], SeriesSettings],
        reason: str | None,
        prizes: PrizeOptions = NO_OPTIONS,
    ) -> SeriesReceipt:
        with directing(self._session, slug, self.KIND) as (session, work, series):
            state = series.state
            events = decide.amend(state, edit(state.charter), optional_reason(reason))
            events += decide.offer_prizes(state, prizes.applied_to(state.offer))
            followed = set_prizes_in(session, competition(work, slug).tournaments, prizes)
            return _record(session, work, series, events, followed=followed)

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
            return _record(session, work, series, events)

    def _remove(
        self, slug: str, tournament: str, reason: str | None, dry_run: bool
    ) -> SeriesReceipt:
        with directing(self._session, slug, self.KIND, dry_run=dry_run) as (session, work, series):
            gone = work.listing(tournament, "tournament").uuid
            events = decide.remove(series.state, gone, optional_reason(reason))
            return _record(session, work, series, events, dry_run)

    def _cancel(self, slug: str, reason: str | None, dry_run: bool) -> SeriesReceipt:
        why = optional_reason(reason)
        return self._change(slug, lambda state: decide.cancel(state, why), dry_run)

    def _reopen(self, slug: str, reason: str | None, dry_run: bool) -> SeriesReceipt:
        why = optional_reason(reason)
        return self._change(slug, lambda state: decide.reopen(state, why), dry_run)

    def _show(self, slug: str) -> SeriesView:
        with self._session.reading() as work:
            return series_view(competition(work, slug, self.KIND), self._session.reader)

    def _all(self, cancelled_too: bool) -> list[SeriesView]:
        with self._session.reading() as work:
            return [
                series_view(competition(work, series.slug), self._session.reader)
                for series in work.every_series(self.KIND)
                if cancelled_too or not series.state.cancelled
            ]

    def _change(
        self, slug: str, decision: Callable[[Series], list[SeriesEvent]], dry_run: bool = False
    ) -> SeriesReceipt:
        with directing(self._session, slug, self.KIND, dry_run=dry_run) as (session, work, series):
            return _record(session, work, series, decision(series.state), dry_run)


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
    for section in [] if festival.state.cancelled else festival.members():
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


def _record(
    session: Session,
    work: UnitOfWork,
    series: SeriesStream,
    events: Sequence[SeriesEvent],
    dry_run: bool = False,
    followed: Sequence[str] = (),
) -> SeriesReceipt:
    before = series.held()
    series.commit(events, session.signature)
    if series.kind == "festival":
        followed = [*followed, *carry_into_sections(session, series, events, before)]
        require_its_own_sections(work, series, series.held() - before)
    own = ((foretell if dry_run else narrate)(event, series) for event in events)
    told = receipt(session, work, series.slug, [*own, *followed])
    if dry_run:
        return replace(told, next=session.reader.say(nothing_stored(None)), dry_run=True)
    return told
