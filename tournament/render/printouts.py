"""Files to print or to hand on. Each is one text that fetches nothing, in the language `lang`."""

from collections.abc import Sequence
from sys import maxsize
from typing import NamedTuple

from markupsafe import Markup

from tournament.domain.rules import Rules
from tournament.messages import Label
from tournament.render import pairings
from tournament.render.crosstables import Crosstable, crosstables
from tournament.render.diagrams import Diagram, diagrams
from tournament.render.environment import environment, stylesheet
from tournament.render.reader import DocumentReader
from tournament.render.wording import Wording
from tournament.service.presentation.table_views import BracketView, StandingsView
from tournament.service.presentation.views import MatchView, ReplayView

# What can still be read across a sheet of A4.
ROUNDS_ON_A_PAGE = 4
COLUMNS_ON_A_PAGE = 16


class Card(NamedTuple):
    name: str
    number: int
    link: str


def standings_page(view: StandingsView, lang: str = "en", draw: BracketView | None = None) -> str:
    """The `draw` tells which round the results have reached."""
    round = _round_reached(draw, lang) if draw else ""
    return _render("standings.html", lang, title=view.name, round=round, view=view)


def bracket_page(view: BracketView, lang: str = "en") -> str:
    t = DocumentReader(lang)
    return _render(
        "bracket.html",
        lang,
        title=view.tournament.name,
        round=_round_reached(view, lang),
        tournament=view.tournament,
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
    matches = pairings.round_of(view, round)
    return _render(
        "round.html",
        lang,
        title=view.tournament.name,
        round=Wording(DocumentReader(lang)).heading(matches),
        view=view,
        matches=matches,
        resting=pairings.resting(view, matches),
        by_name=pairings.by_name(view, matches),
    )


def replay_page(
    title: str,
    games: list[ReplayView],
    rules: Rules,
    lang: str = "en",
    match: MatchView | None = None,
    *,
    named: bool = False,
) -> str:
    """Unless `named`, a correction is signed with a role, as it is for the public."""
    return _render(
        "replay.html",
        lang,
        title=title,
        round=Wording(DocumentReader(lang)).stage(match) if match else "",
        games=games,
        named=named,
        rules=rules,
        tallest=max(map(_lines, games), default=1),
    )


def token_cards(title: str, cards: Sequence[tuple[str, int, str]], lang: str = "en") -> str:
    """A card to cut out for each name, entrant number and private link."""
    return _render("cards.html", lang, title=title, round="", cards=list(map(Card._make, cards)))


def spectators_poster(link: str, lang: str = "en") -> str:
    title = DocumentReader(lang).say(Label("the game", "Mastermind"))
    return _render("poster.html", lang, title=title, round="", link=link)


def _round_reached(view: BracketView, lang: str) -> str:
    """The last with a result, or the first before there is any."""
    drawn = pairings.rounds(view.matches)
    begun = [each for each in drawn if any(match.status == "finished" for match in each)]
    latest = begun[-1:] or drawn[:1]
    return Wording(DocumentReader(lang)).heading(latest[0]) if latest else ""


def _lines(game: ReplayView) -> int:
    """How many its board takes: the rows, the notes under them, and the code."""
    return sum(1 + bool(row.placed) + bool(row.flagged) for row in game.rows) + 1


def _render(template: str, lang: str, **context: object) -> str:
    page = environment(lang).get_template(f"printouts/{template}")
    return page.render(styles=Markup(stylesheet("paper")), **context) + "\n"
