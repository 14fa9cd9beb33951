"""Files to print or to hand on. Each is one text that fetches nothing, in the language `lang`."""

from collections.abc import Sequence
from datetime import date
from math import ceil
from sys import maxsize
from typing import NamedTuple

from markupsafe import Markup

from tournament.domain.draw.formats import format_of
from tournament.domain.rules import Rules
from tournament.messages import Label, Message
from tournament.render import pairings
from tournament.render.crosstables import Crosstable, crosstables
from tournament.render.diagrams import Diagram, diagrams
from tournament.render.environment import environment, stylesheet
from tournament.render.looks import pegs_of
from tournament.render.reader import DocumentReader
from tournament.render.wording import Wording
from tournament.service.core.receipts.views import MatchView, OccasionView, ReplayView
from tournament.service.finals.views import QualifiersView
from tournament.service.people.careers import LadderRowView
from tournament.service.results.paper_views import CertificateView, PrizesView, ReportView
from tournament.service.results.table_views import BracketView, StandingsView
from tournament.service.series.combined_views import CombinedView
from tournament.service.tournaments.roll import RollView

# What can still be read across a sheet of A4.
ROUNDS_ON_A_PAGE = 4
COLUMNS_ON_A_PAGE = 16
TOURNAMENTS_ON_A_PAGE = 20

_PAPERS = {
    "check-in": Label("a paper", "Check-in list"),
    "qualifiers": Label("a paper", "Who has qualified"),
    "prizes": Label("a paper", "Prizes"),
    "certificates": Label("a paper", "Certificates"),
    "report": Label("a paper", "Arbiter’s report"),
}


class Card(NamedTuple):
    name: str
    number: int
    link: str
    club: str | None = None
    section: str | None = None


class _Round(NamedTuple):
    view: BracketView
    heading: str
    matches: list[MatchView]
    resting: list[pairings.Assignment]
    by_name: list[pairings.Assignment]


def standings_page(view: StandingsView, lang: str = "en", draw: BracketView | None = None) -> str:
    """The `draw` tells which round the results have reached, while that is worth saying."""
    under_way = draw and view.status != "finished" and format_of(draw.tournament.rules).has_rounds
    round = _round_reached(draw, lang) if draw and under_way else ""
    return _render("standings.html", lang, title=view.name, round=round, view=view, occasion=view)


def combined_page(view: CombinedView, lang: str = "en") -> str:
    """A long season's columns are shared evenly among several sheets."""
    columns = view.tournaments
    sheets = [columns]
    if view.players:
        each = ceil(len(columns) / ceil(len(columns) / TOURNAMENTS_ON_A_PAGE))
        sheets = [columns[at : at + each] for at in range(0, len(columns), each)]
    return _render(
        "combined.html", lang, title=view.name, round="", view=view, sheets=sheets, occasion=view
    )


def ladder_page(rungs: Sequence[LadderRowView], day: date, lang: str = "en") -> str:
    title = DocumentReader(lang).say(Message("The ladder"))
    return _render("ladder.html", lang, title=title, round="", rungs=rungs, day=day)


def bracket_page(view: BracketView, lang: str = "en") -> str:
    t = DocumentReader(lang)
    return _render(
        "bracket.html",
        lang,
        title=view.tournament.name,
        round=_round_reached(view, lang),
        tournament=view.tournament,
        occasion=view.tournament,
        matches=view.matches,
        crosstables=crosstables(view, t, COLUMNS_ON_A_PAGE),
        diagrams=diagrams(view, t, ROUNDS_ON_A_PAGE),
    )


def bracket_svg(view: BracketView, lang: str = "en") -> str:
    """One drawing with nothing cut up, to be scaled to a poster."""
    t = DocumentReader(lang)
    figures: list[Crosstable | Diagram] = [
        *crosstables(view, t, maxsize),
        *diagrams(view, t, maxsize),
    ]
    return _render("bracket.svg", lang, tournament=view.tournament, figures=figures)


def round_sheets(view: BracketView, round: int | None = None, lang: str = "en") -> str:
    """Pairings for the wall, then a score sheet for each match. None is the current round."""
    only = _round(view, round, lang)
    return _render(
        "round.html", lang, title=view.tournament.name, round=only.heading, rounds=[only]
    )


def festival_sheets(
    slug: str, title: str, sections: Sequence[BracketView], round: int | None, lang: str
) -> str:
    """`round_sheets` for one section after another."""
    rounds = [_round(view, round, lang) for view in pairings.due(slug, sections, round)]
    return _render("round.html", lang, title=title, round="", rounds=rounds)


def replay_page(
    title: str,
    games: list[ReplayView],
    rules: Rules,
    lang: str = "en",
    match: MatchView | None = None,
    occasion: OccasionView | None = None,
) -> str:
    return _render(
        "replay.html",
        lang,
        title=title,
        round=Wording(DocumentReader(lang)).stage(match) if match else "",
        occasion=occasion,
        games=games,
        rules=rules,
        tallest=max(map(_lines, games), default=1),
    )


def token_cards(
    title: str, cards: Sequence[Card], lang: str = "en", warning: Message | None = None
) -> str:
    return _render("cards.html", lang, title=title, round="", cards=cards, warning=warning)


def spectators_poster(link: str, lang: str = "en", warning: Message | None = None) -> str:
    title = DocumentReader(lang).say(Label("the game", "Mastermind"))
    return _render("poster.html", lang, title=title, round="", link=link, warning=warning)


def paper(
    name: str,
    view: RollView | PrizesView | ReportView | QualifiersView,
    lang: str,
    **context: object,
) -> str:
    """`name` is one of `_PAPERS`, and that of its template."""
    round = DocumentReader(lang).say(_PAPERS[name])
    return _render(
        f"{name}.html", lang, title=view.name, round=round, view=view, occasion=view, **context
    )


def certificate_pages(view: PrizesView, certificates: Sequence[CertificateView], lang: str) -> str:
    pegs = list(pegs_of(Rules(), DocumentReader(lang)).values())
    styles = Markup(stylesheet("certificates"))
    return paper("certificates", view, lang, certificates=certificates, pegs=pegs, styles=styles)


def _round(view: BracketView, round: int | None, lang: str) -> _Round:
    matches = pairings.round_of(view, round)
    heading = Wording(DocumentReader(lang)).heading(matches)
    return _Round(
        view, heading, matches, pairings.resting(view, matches), pairings.by_name(view, matches)
    )


def _round_reached(view: BracketView, lang: str) -> str:
    """The name of the last round that has a result, or of the first round if none has."""
    drawn = pairings.rounds(view.matches)
    begun = [each for each in drawn if any(match.status == "finished" for match in each)]
    latest = begun[-1:] or drawn[:1]
    return Wording(DocumentReader(lang)).heading(latest[0]) if latest else ""


def _lines(game: ReplayView) -> int:
    """How many lines its board takes: the rows, the notes under them, and the code."""
    return sum(1 + bool(row.placed) + bool(row.flagged) for row in game.rows) + 1


def _render(template: str, lang: str, **context: object) -> str:
    page = environment(lang).get_template(f"printouts/{template}")
    return page.render({"styles": Markup(stylesheet("paper")), "occasion": None, **context}) + "\n"
