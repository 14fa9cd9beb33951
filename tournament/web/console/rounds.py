"""The Rounds page: what is to be paired next, who is still playing, and what has been played."""

from collections.abc import Sequence

from tournament.render import pairings
from tournament.render.diagrams import diagrams
from tournament.service.console.ties import Ties
from tournament.service.core.receipts.views import MatchView, TournamentView
from tournament.service.live.paging import paged
from tournament.service.results.table_views import BracketView
from tournament.web.console.overrides import OverridesQuery
from tournament.web.console.rendering import TableLinks
from tournament.web.console.visit import Director, PageNumber, Visit, pages
from tournament.web.pages.directory import Directory
from tournament.web.pages.frame import Page
from tournament.web.pages.hall import PAGE

router = pages()


@router.get("/console/t/{slug}/rounds")
def rounds(
    visit: Director,
    show: str = "",
    page: PageNumber = 1,
    who: str = "",
    find: str = "",
    picks: str = "",
    of: str = "",
) -> Page:
    """`who` searches the matches, and `find` the players. `picks` are overrides `of` a pairing."""
    view = visit.desk.reports.schedule(visit.where.slug)
    tournament, directory = view.tournament, Directory(view)
    now = pairings.current_round(view)
    drawn = {_key(matches[0]): matches for matches in pairings.rounds(view.matches)}
    trees = diagrams(view, visit.t, PAGE.rounds) if show == "bracket" else []
    matches = drawn.get(show, now)
    return visit.show(
        "rounds.html",
        tournament=tournament,
        table_links=TableLinks(visit.lang, tournament.slug),
        out=_still_out(view),
        drawn=drawn,
        has_bracket=any(match.knockout for match in view.matches),
        show=show if trees or show in drawn else "",
        who=who,
        matches=matches,
        listed=paged(trees, page, PAGE.trees)
        if trees
        else paged(_of(matches, directory, who), page),
        resting=pairings.resting(view, matches),
        ties=_across_the_line(visit, tournament),
        **_overriding(view, directory, find, picks, of),
    )


def _key(match: MatchView) -> str:
    return f"{match.bracket if match.knockout else 'round'}-{match.round}"


def _still_out(view: BracketView) -> list[MatchView]:
    now = pairings.playable_now(view.matches, view.tournament.rules)
    return sorted(now, key=lambda match: match.table)


def _of(matches: Sequence[MatchView], directory: Directory, who: str) -> Sequence[MatchView]:
    if not who.strip():
        return matches
    sought = {entrant.number for entrant in directory.search(who)}
    return [match for match in matches if sought.intersection(match.entrants)]


def _across_the_line(visit: Visit, tournament: TournamentView) -> Sequence[object]:
    due = tournament.next_step == "playoff"
    return visit.desk.group(Ties).across_the_line(tournament.slug) if due else []


def _overriding(
    view: BracketView, directory: Directory, find: str, picks: str, of: str
) -> dict[str, object]:
    tournament = view.tournament
    # Overrides that were meant for round 2 must not slip into a later pairing.
    pairing = f"{tournament.next_step}-{tournament.round or 0}"
    names = {each.number: each.label for each in tournament.entrants if not each.withdrawn}
    overrides = OverridesQuery.read(picks if of == pairing else "", names)
    found = (each for each in directory.search(find) if each.number in names)
    paired = [m for m in view.matches if m.round == tournament.round and not m.knockout]
    begun = {each for m in paired if m.status != "ready" for each in m.entrants}
    return {
        "pairing": pairing,
        "names": names,
        "overrides": overrides,
        "find": find,
        "candidates": [each for each in found if each.number not in overrides],
        "begun": begun,
        "rests": {each.number: each.rest for each in pairings.resting(view, paired)},
    }
