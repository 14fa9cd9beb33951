"""Use cases: a festival, which is one day's sections in one hall."""

from collections.abc import Sequence

from tournament.domain.series.charter import BEST_OF_A_CLUB, Best, Charter, Places
from tournament.service.access.declarations import DIRECTOR, reads, writes
from tournament.service.presentation.combined_views import CombinedView, WorkingView
from tournament.service.presentation.series_views import SeriesReceipt, SeriesView
from tournament.service.series.changes import SeriesUseCases
from tournament.service.series.sections import Sections
from tournament.service.series.tables import Table


class Festivals(SeriesUseCases, Sections):
    KIND = "festival"

    @writes(DIRECTOR)
    def create(
        self,
        slug: str,
        *,
        name: str | None = None,
        date: str | None = None,
        venue: str | None = None,
        arbiter: str | None = None,
        best: Best | None = None,
        places: Places | None = None,
    ) -> SeriesReceipt:
        """Create a festival. A club's `best` players count, and by default 3."""
        charter = Charter(best=BEST_OF_A_CLUB).edited(name, best, places)
        return self._create(slug, charter.on(date, venue, arbiter))

    @writes(DIRECTOR, within="festival")
    def amend(
        self,
        festival: str,
        *,
        name: str | None = None,
        date: str | None = None,
        venue: str | None = None,
        arbiter: str | None = None,
        best: Best | None = None,
        places: Places | None = None,
        reason: str | None = None,
    ) -> SeriesReceipt:
        """Change what `create` was given. An empty text clears it."""
        return self._amend(
            festival, lambda old: old.edited(name, best, places).on(date, venue, arbiter), reason
        )

    @writes(DIRECTOR)
    def add(
        self, festival: str, *tournaments: str, categories: Sequence[str] | None = None
    ) -> SeriesReceipt:
        """Make a tournament a section, or change the categories that a section takes."""
        return self._add(festival, tournaments, categories)

    @writes(DIRECTOR, within="festival")
    def remove(self, festival: str, tournament: str, *, reason: str | None = None) -> SeriesReceipt:
        """Take a section out of the festival. It goes on as a lone tournament."""
        return self._remove(festival, tournament, reason)

    @writes(DIRECTOR, within="festival")
    def cancel(self, festival: str, *, reason: str | None = None) -> SeriesReceipt:
        """Take a mistaken festival out of the lists. Its sections go on as lone tournaments."""
        return self._cancel(festival, reason)

    @writes(DIRECTOR, within="festival")
    def reopen(self, festival: str, *, reason: str | None = None) -> SeriesReceipt:
        """Undo `cancel`."""
        return self._reopen(festival, reason)

    @reads(within="festival")
    def show(self, festival: str) -> SeriesView:
        """Its sections, their tables, and what each is waiting for."""
        return self._show(festival)

    @reads()
    def all(self, *, cancelled_too: bool = False) -> list[SeriesView]:
        return self._all(cancelled_too)

    @reads(within="festival")
    def standings(self, festival: str, *, category: str | None = None) -> CombinedView:
        """The clubs, by their best players in all the sections."""
        with self._session.reading() as work:
            return Table(work, festival, ["festival"], category=category).view()

    @reads(within="festival")
    def explain(self, festival: str, club: str, *, category: str | None = None) -> WorkingView:
        """A club's players, which of them count, and what parts it from its neighbours."""
        with self._session.reading() as work:
            return Table(work, festival, ["festival"], category=category).working(club)
