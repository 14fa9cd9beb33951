"""Use cases: the papers of a tournament or a festival, from check-in to prize-giving."""

from collections.abc import Sequence
from dataclasses import replace

from tournament.domain.series.charter import Best, Places
from tournament.domain.standings.prizes import PODIUM, Count, Offer
from tournament.files.documents import Document, Exporting, document
from tournament.render import printouts
from tournament.render.links import in_language
from tournament.render.reader import PaperReader
from tournament.service.access.declarations import DIRECTOR, reads
from tournament.service.presentation.series_views import RollView
from tournament.service.presentation.token_views import NewTokenView
from tournament.service.series.certificates import certificates
from tournament.service.series.prizes import PrizeGiving
from tournament.service.series.report import report
from tournament.service.transaction.unit_of_work import Session
from tournament.service.use_cases.address import out_of_reach
from tournament.service.use_cases.tournaments import Tournaments


class Papers(Exporting):
    @reads(DIRECTOR, within="slug")
    def check_in(self, slug: str) -> Document:
        """Who is expected, by school, with boxes to tick."""
        roll = Tournaments(self._on_paper).roll(slug)
        return _page(printouts.check_in_list(roll, self._lang), f"{roll.slug}-check-in")

    @reads(DIRECTOR, within="slug")
    def prizes(
        self,
        slug: str,
        *,
        top: Count = PODIUM,
        top_category: Count = PODIUM,
        top_clubs: Count = PODIUM,
        one_each: bool = False,
        every_category: bool = False,
        best: Best | None = None,
        places: Places | None = None,
    ) -> Document:
        """The list to read out."""
        offer = Offer.typed(top, top_category, top_clubs, one_each, every_category)
        with self._on_paper.reading() as work:
            view = PrizeGiving(work, slug, offer, best, places).view
        return _page(printouts.prize_list(view, self._lang), f"{view.slug}-prizes")

    @reads(DIRECTOR, within="slug")
    def certificates(
        self,
        slug: str,
        *,
        players: Sequence[str] = (),
        clubs: Sequence[str] = (),
        top: Count = PODIUM,
        top_category: Count = PODIUM,
        top_clubs: Count = PODIUM,
        one_each: bool = False,
        every_category: bool = False,
        best: Best | None = None,
        places: Places | None = None,
    ) -> Document:
        """One for everyone who played and each winning club, or only for `players` and `clubs`."""
        offer = Offer.typed(top, top_category, top_clubs, one_each, every_category)
        with self._on_paper.reading() as work:
            giving = PrizeGiving(work, slug, offer, best, places)
            theirs = certificates(giving, players, clubs)
        pages = printouts.certificate_pages(giving.view, theirs, self._lang)
        return _page(pages, f"{giving.view.slug}-certificates")

    @reads(DIRECTOR, within="slug")
    def report(
        self, slug: str, *, best: Best | None = None, places: Places | None = None
    ) -> Document:
        """The arbiter's: rules, standings, rulings, the logs' heads, and lines to sign."""
        view = report(self._on_paper, slug, best, places)
        return _page(printouts.report_pages(view, self._lang), f"{view.slug}-report")

    @property
    def _on_paper(self) -> Session:
        return replace(self._session, reader=PaperReader(self._lang))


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
