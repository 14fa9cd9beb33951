"""Use cases: the papers of a tournament or a festival, from check-in to prize-giving."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any

from tournament.domain.series.settings import Best, Places
from tournament.domain.standings.prize_options import PrizeOptions
from tournament.files.documents import Document, Exporting, document
from tournament.render import printouts
from tournament.render.links import in_language
from tournament.service.admin.address import out_of_reach
from tournament.service.core.access.declarations import DIRECTOR, reads
from tournament.service.core.access.token_views import NewTokenView
from tournament.service.core.slugs import stem
from tournament.service.core.unit_of_work import Session
from tournament.service.finals.finals import Finals
from tournament.service.results.certificates import certificates
from tournament.service.results.paper_views import PrizesView, ReportView
from tournament.service.results.prizes import PrizeGiving
from tournament.service.results.report import report
from tournament.service.series.festivals import Festivals
from tournament.service.tournaments.roll import RollView
from tournament.service.tournaments.tournaments import Tournaments


class Papers(Exporting):
    @reads(DIRECTOR, within="slug")
    def check_in(self, slug: str) -> Document:
        """Who is expected, by school, with boxes to tick."""
        return self._paper("check-in", Tournaments(self._session_for("html")).roll(slug))

    @reads(DIRECTOR, within="slug")
    def prizes(self, slug: str, **prizes: Annotated[Any, PrizeOptions]) -> Document:
        """The list to read out. Options become the event's settings, for every paper."""
        with self._keeping(slug, PrizeOptions(**prizes)) as session, session.reading() as work:
            view = PrizeGiving(work, slug).view
        return self._paper("prizes", view)

    @reads(DIRECTOR, within="slug")
    def certificates(
        self,
        slug: str,
        *,
        players: Sequence[str] = (),
        clubs: Sequence[str] = (),
        **prizes: Annotated[Any, PrizeOptions],
    ) -> Document:
        """One for everyone who played and each winning club, or only for `players` and `clubs`."""
        with self._keeping(slug, PrizeOptions(**prizes)) as session, session.reading() as work:
            giving = PrizeGiving(work, slug)
            theirs = certificates(giving, players, clubs)
        pages = printouts.certificate_pages(giving.view, theirs, self._lang)
        return _page(pages, f"{giving.view.slug}-certificates")

    @reads(DIRECTOR, within="slug")
    def report(
        self, slug: str, *, best: Best | None = None, places: Places | None = None
    ) -> Document:
        """The arbiter's: rules, standings, prizes, rulings, the logs' heads, and lines to sign."""
        with self._keeping(slug, PrizeOptions(best=best, places=places)) as session:
            view = report(session, slug)
        return self._paper("report", view)

    @reads(DIRECTOR, within="slug")
    def qualifiers(self, slug: str, *, school: str | None = None) -> Document:
        """A page for each school, or for one, that says who has qualified for this final."""
        view = Finals(self._session_for("html")).qualifiers(slug)
        page = printouts.paper("qualifiers", view, self._lang, schools=view.of_school(school))
        return _page(page, f"{view.slug}-{stem(school or '') or 'qualifiers'}")

    def _paper(self, name: str, view: RollView | PrizesView | ReportView) -> Document:
        return _page(printouts.paper(name, view, self._lang), f"{view.slug}-{name}")

    @contextmanager
    def _keeping(self, slug: str, options: PrizeOptions) -> Iterator[Session]:
        """Stores the options as the event's settings, unless the paper is then refused."""
        on_paper = self._session_for("html")
        if not options.given:
            yield on_paper
            return
        with on_paper.batched() as (session, work):
            kind = work.listing(slug, "tournament", "festival").kind
            (Festivals if kind == "festival" else Tournaments)(session).amend(slug, **options.given)
            yield session


def cards(roll: RollView, dealt: Sequence[NewTokenView], lang: str) -> Document:
    """A card to cut out for each token that `Tokens.dealing` gave. A festival's are by school."""
    schools: dict[tuple[str | None, int | None], str | None] = {
        (each.tournament, each.number): school.club
        for school in roll.clubs
        for each in school.players
    }
    sections = roll.sections if roll.kind == "festival" else {}
    if sections:
        order = {entry: place for place, entry in enumerate(schools)}
        dealt = sorted(dealt, key=lambda new: order.get((new.tournament, new.entrant), len(order)))
    faces = [
        printouts.Card(
            new.player or "",
            new.entrant or 0,
            in_language(new.link, lang),
            schools.get((new.tournament, new.entrant)),
            sections.get(new.tournament or ""),
        )
        for new in dealt
    ]
    warning = out_of_reach(dealt[0].url) if dealt else None
    return _page(printouts.token_cards(roll.name, faces, lang, warning), f"{roll.slug}-cards")


def poster(spectators: NewTokenView, lang: str) -> Document:
    link = in_language(spectators.link, lang)
    return _page(printouts.spectators_poster(link, lang, out_of_reach(spectators.url)), "poster")


def _page(html: str, name: str) -> Document:
    return document(html, name, "html")
