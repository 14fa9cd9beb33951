"""Use cases: a season, in which each player scores their best tournaments."""

from tournament.domain.series.settings import Best, Places, SeriesSettings
from tournament.messages import Message, Plural, hints
from tournament.messages.message import Slug
from tournament.service.core.access.declarations import DIRECTOR, reads, writes
from tournament.service.core.competition import series_holding
from tournament.service.core.receipts.next_step import advice, next_step
from tournament.service.core.receipts.views import SeriesReceipt
from tournament.service.series.changes import SeriesUseCases
from tournament.service.series.combined import Table
from tournament.service.series.combined_views import BreakdownView
from tournament.service.series.repeating import set_up_again


class Seasons(SeriesUseCases):
    KIND = "season"

    @writes(DIRECTOR)
    def create(
        self,
        slug: str | None = None,
        *,
        name: str | None = None,
        best: Best | None = None,
        places: Places | None = None,
    ) -> SeriesReceipt:
        """Create a season. A player's `best` tournaments count, and by default all."""
        return self._create(slug, SeriesSettings().edited(name, best, places))

    @writes(DIRECTOR)
    def amend(
        self,
        season: str,
        *,
        name: str | None = None,
        best: Best | None = None,
        places: Places | None = None,
        reason: str | None = None,
    ) -> SeriesReceipt:
        """Change its name, or how its table is made. `best` may be `all`, and `places` `none`."""
        return self._amend(season, lambda settings: settings.edited(name, best, places), reason)

    @writes(DIRECTOR)
    def add(self, season: str, *tournaments: str) -> SeriesReceipt:
        """Each counts once it is finished. A tournament may be in several seasons."""
        return self._add(season, dict.fromkeys(tournaments))

    @writes(DIRECTOR)
    def repeat(
        self, tournament: str, slug: str | None = None, *, name: str | None = None
    ) -> SeriesReceipt:
        """Make today's tournament from an earlier one's settings and people, in its seasons."""
        with self._session.batched() as (session, work):
            last = work.stream(tournament)
            new = set_up_again(session, work, last, slug, name)
            seasons = [each.slug for each in series_holding(last) if each.kind == "season"]
            added = [Seasons(session).add(each, new.slug) for each in seasons]
            made = Plural(
                "Created {slug} like {last}, with {count:,} player entered.",
                "Created {slug} like {last}, with {count:,} players entered.",
                count=len(new.state.field.entrants),
                slug=Slug.of(new.slug, new.title),
                last=last.slug,
            )
            unfinished = Message(
                "{slug} is still running, and counts in no season or ladder until it is finished.",
                hints.FINISH,
                slug=last.slug,
            )
            say = session.reader.say
            return SeriesReceipt(
                new.slug,
                [say(made), *(change for each in added for change in each.changes)],
                say(advice(next_step(new), new)),
                warnings=[say(unfinished)] if last.status == "running" else [],
            )

    @reads(within="season")
    def explain(self, season: str, player: str, *, category: str | None = None) -> BreakdownView:
        """A player's results, which of them count, and what parts them from their neighbours."""
        with self._session.reading() as work:
            return Table(work, season, ["season"], category=category).working(player)
