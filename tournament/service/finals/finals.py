"""Use cases: filling a final from its heats, and keeping it in step with them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from tournament.domain.errors import BadInput, Conflict
from tournament.domain.rules import MAX_PLAYERS
from tournament.domain.text import whole_number
from tournament.messages import Hint, command, option
from tournament.service.core.access.declarations import DIRECTOR, reads, writes
from tournament.service.core.competition import Competition, Entry, competition
from tournament.service.core.heats import Heats
from tournament.service.core.receipts.views import SeriesReceipt
from tournament.service.core.unit_of_work import UseCases
from tournament.service.finals.feeding import feeds, with_heats
from tournament.service.finals.promotion import Promotion
from tournament.service.finals.views import QualifiersView, qualifiers_view
from tournament.service.series.sections import require_sections

Count = int | str | None


class Finals(UseCases):
    @writes(DIRECTOR, within="slug", unconfined=True)
    def promote(
        self,
        slug: str,
        *,
        heats: Sequence[str] = (),
        top: Count = None,
        per_school: Count = None,
        fill_to: Count = None,
        qualify: Sequence[str] = (),
        partial: bool = False,
        mixed_rules: bool = False,
    ) -> SeriesReceipt:
        """Enter the best `top` of each heat. Whatever is not given stays as it was last time.

        So with nothing given, it brings the final into line with its heats. A 0 takes the heats
        out, or lifts `per_school` or `fill_to`. `qualify` chooses from a tie.
        """
        places, cap, size = (
            _count(top),
            _count(per_school),
            _count(fill_to),
        )
        with self._directing(slug, qualify) as promotion:
            sections = promotion.day.tournaments
            if not (heats or any(each.state.field.qualifying.heats for each in sections)):
                how = Hint("Name them with {how}.", option("heats"))
                raise BadInput("no-heats", "{slug} has no heats yet.", how, slug=promotion.day.slug)
            fed, strays = feeds(promotion.work, promotion.day, heats)
            promotion.warnings += strays
            for final in sections:
                was = final.state.field.qualifying
                named = fed[final.slug] if heats else {h.uuid: h.categories for h in was.heats}
                terms = replace(
                    was,
                    heats=with_heats(was.heats, named, places),
                    per_school=was.per_school if cap is None else cap or None,
                    fill_to=was.fill_to if size is None else size or None,
                )
                if was.heats or terms.heats:
                    promotion.promote(Heats(final, terms), partial=partial, mixed_rules=mixed_rules)
            return promotion.receipt()

    @writes(DIRECTOR, within="slug", unconfined=True)
    def substitute(self, slug: str, player: str, *, qualify: Sequence[str] = ()) -> SeriesReceipt:
        """A qualifier cannot come, and the next in line from their heat takes the place."""
        with self._directing(slug, qualify) as promotion:
            final, entrant = _qualifier(promotion.day, player)
            promotion.substitute(Heats(final), entrant)
            return promotion.receipt()

    @writes(DIRECTOR, within="slug", unconfined=True)
    def let_stand(self, slug: str) -> SeriesReceipt:
        """Keep the final as it is, although its heats have changed."""
        with self._directing(slug) as promotion:
            for final in promotion.day.tournaments:
                promotion.let_stand(Heats(final))
            return promotion.receipt()

    @reads(DIRECTOR, within="slug")
    def qualifiers(self, slug: str) -> QualifiersView:
        """Who has qualified and from where, and who is next in line."""
        with self._session.reading() as work:
            return qualifiers_view(competition(work, slug, "tournament", "festival"))

    @contextmanager
    def _directing(self, slug: str, qualify: Sequence[str] = ()) -> Iterator[Promotion]:
        with self._session.batched() as (session, work):
            day = competition(work, slug, "tournament", "festival")
            day.require_shown()
            require_sections(day)
            yield Promotion(session, work, day, qualify)


def _qualifier(day: Competition, typed: str) -> Entry:
    """One who has withdrawn already still holds their place."""
    found = [Entry(final, final.names.find(typed) or 0) for final in day.tournaments]
    holding = [each for each in found if each.entrant in each.stream.state.field.origins]
    if len(holding) == 1:
        return holding[0]
    entry, *_ = day.entries_of(typed)
    if entry.entrant not in entry.stream.state.field.origins:
        raise Conflict(
            "not-from-a-heat",
            "{player} did not come from a heat, so nobody is next in line.",
            Hint("To take them out, use {how}.", command("tournaments.withdraw")),
            player=entry.stream.names(entry.entrant),
            slug=entry.stream.slug,
        )
    return entry


def _count(typed: Count) -> int | None:
    if typed is None:
        return None
    if (count := whole_number(typed or 0)) is None or count > MAX_PLAYERS:
        raise BadInput(
            "bad-count",
            "The places must be a whole number up to {most:,}, not '{typed}'.",
            most=MAX_PLAYERS,
            typed=typed,
        )
    return count
