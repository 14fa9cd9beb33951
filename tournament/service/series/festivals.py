"""Use cases: a festival, which is one day's sections in one hall."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

from tournament.domain.age_groups import by_age, category_key
from tournament.domain.errors import BadInput
from tournament.domain.offer import BEST_OF_A_CLUB
from tournament.domain.rules import Rules
from tournament.domain.series.series import categories_in, require_room, require_standing
from tournament.domain.series.settings import Best, Places, SeriesSettings
from tournament.domain.settings import resolve
from tournament.domain.standings.prize_options import PrizeOptions
from tournament.messages import Message
from tournament.service.core.access.declarations import DIRECTOR, reads, writes
from tournament.service.core.competition import Competition, competition, directing
from tournament.service.core.receipts.views import SeriesReceipt
from tournament.service.core.slugs import free_slug, stem
from tournament.service.series.changes import SeriesUseCases, receipt
from tournament.service.series.combined import Table
from tournament.service.series.combined_views import BreakdownView
from tournament.service.series.sections import Sections
from tournament.service.tournaments.presets import preset_for
from tournament.service.tournaments.tournaments import Tournaments


class Festivals(SeriesUseCases, Sections):
    KIND = "festival"

    @writes(DIRECTOR)
    def create(
        self,
        slug: str | None = None,
        *,
        name: str | None = None,
        date: str | None = None,
        venue: str | None = None,
        arbiter: str | None = None,
        best: Best | None = None,
        places: Places | None = None,
    ) -> SeriesReceipt:
        """Create a festival. A club's `best` players count, and by default 3."""
        settings = SeriesSettings(best=BEST_OF_A_CLUB).edited(name, best, places)
        return self._create(slug, settings.on(date, venue, arbiter))

    @writes(DIRECTOR, within="festival")
    def amend(
        self,
        /,
        festival: str,
        *,
        name: str | None = None,
        date: str | None = None,
        venue: str | None = None,
        arbiter: str | None = None,
        reason: str | None = None,
        **prizes: Annotated[Any, PrizeOptions],
    ) -> SeriesReceipt:
        """Change what `create` was given, or the prizes of every section. An empty text clears."""
        options = PrizeOptions(**prizes)
        return self._amend(
            festival,
            lambda old: old.edited(name, options.best, options.places).on(date, venue, arbiter),
            reason,
            options.for_a_section,
        )

    @writes(DIRECTOR)
    def add(
        self, festival: str, *tournaments: str, categories: Sequence[str] | None = None
    ) -> SeriesReceipt:
        """Make a tournament a section, or change the categories that a section takes."""
        return self._add(festival, dict.fromkeys(tournaments, categories))

    @writes(DIRECTOR)
    def add_sections(
        self,
        /,
        festival: str,
        categories: Sequence[str],
        *,
        rules: str | Path | None = None,
        **settings: Annotated[Any, Rules],
    ) -> SeriesReceipt:
        """Create a section for each age group that has none.

        Whatever `rules` and the settings leave unsaid is as in the festival's newest section.
        """
        wanted = sorted(categories_in(categories), key=by_age)
        if not wanted:
            raise BadInput("nothing-named", "Name the age groups, such as U8, U10, U12.")
        require_room(len(wanted), slug=festival)
        with directing(self._session, festival, "festival") as (session, work, series):
            require_standing(series.state)
            day = competition(work, festival)
            taken = {category_key(c) for slug, own in day.categories.items() for c in own or [slug]}
            new = [each for each in wanted if category_key(each) not in taken]
            require_room(len(series.state.members) + len(new))
            chosen = asdict(resolve(settings, preset_for(session, rules), rules_to_follow(day)))
            sections = {}
            for category in new:
                slug = free_slug(work, f"{stem(day.slug)}-{stem(category, 24) or 'section'}")
                Tournaments(session).create(slug, name=category, **chosen)
                sections[slug] = [category]
            changes = Festivals(session)._add(festival, sections).changes if new else []
            known = [each for each in wanted if category_key(each) in taken]
            already = Message("There is already a section for {categories}.", categories=known)
            return receipt(session, work, festival, changes, [already] if known else [])

    @reads(within="festival")
    def explain(self, festival: str, club: str, *, category: str | None = None) -> BreakdownView:
        """A club's players, which of them count, and what parts it from its neighbours."""
        with self._session.reading() as work:
            return Table(work, festival, ["festival"], category=category).working(club)


def rules_to_follow(day: Competition) -> Rules | None:
    """For a new section. Its tables are numbered when it starts."""
    if not day.tournaments:
        return None
    newest = max(day.tournaments, key=lambda section: section.id)
    return replace(newest.state.field.chosen_rules, first_table=1)
