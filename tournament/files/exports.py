"""Use cases: every export, as a document for a front end to save or to send.

Each imports what it needs when it runs, so that a CSV file does not wait for the templates to load.
"""

from dataclasses import replace
from typing import Literal

from pydantic_core import to_json

from tournament.domain.series.settings import Best, Places
from tournament.domain.text import fold
from tournament.files.documents import Document, Exporting, StandingsFormat, document
from tournament.files.standings import grid, ladder_grid
from tournament.files.standings_workbook import workbook
from tournament.files.writing import as_csv, as_markdown, as_xlsx, for_excel
from tournament.messages import Label, Message
from tournament.render.captions import TableView
from tournament.service.archives.archives import Archives
from tournament.service.core.access.declarations import DIRECTOR, reads
from tournament.service.core.competition import competition
from tournament.service.core.moments import Moment
from tournament.service.core.progress import Progress, quietly
from tournament.service.core.receipts.views import MatchDetail
from tournament.service.core.references import parse
from tournament.service.people.players import Players
from tournament.service.play.history import History
from tournament.service.play.matches import Matches
from tournament.service.results.clubs import Clubs
from tournament.service.results.reports import Reports
from tournament.service.results.table_views import BracketView, StandingsView
from tournament.service.series.festivals import Festivals
from tournament.service.series.seasons import Seasons
from tournament.service.tournaments.tournaments import Tournaments

BracketFormat = Literal["html", "svg"]
SheetFormat = Literal["csv", "tsv", "xlsx"]


class Exports(Exporting):
    @reads(DIRECTOR, within="slug")
    def standings(
        self,
        slug: str,
        format: StandingsFormat,
        *,
        as_of: Moment | None = None,
        category: str | None = None,
        progress: Progress = quietly,
    ) -> Document:
        """The standings. A workbook also has the matches and games, unless `as_of` is given."""
        session = self._session_for(format)
        view = Reports(session).standings(slug, as_of=as_of, category=category)
        matches = draw = None
        if format == "xlsx" and not as_of:
            matches = _matches_of(view, Matches(session), progress)
        if format == "html" and not as_of:
            draw = Reports(session).bracket(slug)
        return self._table(view, format, f"{view.tournament}-standings", matches, draw)

    @reads(DIRECTOR, within="festival")
    def festival_standings(
        self, festival: str, format: StandingsFormat, *, category: str | None = None
    ) -> Document:
        """A festival's club table."""
        view = Festivals(self._session_for(format)).standings(festival, category=category)
        return self._table(view, format, f"{view.slug}-standings")

    @reads(DIRECTOR, within="season")
    def season_standings(
        self, season: str, format: StandingsFormat, *, category: str | None = None
    ) -> Document:
        """A season's table, with a column for each tournament."""
        view = Seasons(self._session_for(format)).standings(season, category=category)
        return self._table(view, format, f"{view.slug}-standings")

    @reads(DIRECTOR, within="slug")
    def club_standings(
        self,
        slug: str,
        format: StandingsFormat,
        *,
        best: Best | None = None,
        places: Places | None = None,
        category: str | None = None,
    ) -> Document:
        """The clubs, by their `best` players, 3 by default. `slug` may be a festival's."""
        clubs = Clubs(self._session_for(format))
        view = clubs.standings(slug, best=best, places=places, category=category)
        return self._table(view, format, f"{view.slug}-clubs")

    @reads(DIRECTOR)
    def ladder(self, format: StandingsFormat) -> Document:
        """The players, rated over all finished tournaments."""
        session = self._session_for(format)
        rows, reader = Players(session).ladder(), session.reader
        today = session.signature.now().astimezone().date()
        content: str | bytes
        match format:
            case "csv":
                content = for_excel(as_csv(ladder_grid(rows, today, reader, format)))
            case "json":
                content = to_json(rows, indent=2) + b"\n"
            case "xlsx":
                table = ladder_grid(rows, today, reader, format)
                content = as_xlsx({table.title[0]: table}, rtl=reader.language.rtl)
            case "md":
                content = as_markdown(ladder_grid(rows, today, reader, format), reader.language)
            case "html":
                from tournament.render.printouts import ladder_page

                content = ladder_page(rows, today, self._lang)
        return document(content, "ladder", format)

    @reads(DIRECTOR, within="slug")
    def bracket(self, slug: str, format: BracketFormat) -> Document:
        """A knockout's tree or a league's crosstable, as pages to print or as one drawing."""
        from tournament.render.printouts import bracket_page, bracket_svg

        view = Reports(self._session_for(format)).bracket(slug)
        render = bracket_svg if format == "svg" else bracket_page
        return document(render(view, self._lang), f"{view.tournament.slug}-bracket", format)

    @reads(DIRECTOR, within="game_or_match")
    def replay(
        self,
        game_or_match: str,
        *,
        upto: int | None = None,
        as_of: Moment | None = None,
        reveal: bool = False,
    ) -> Document:
        """A page with the boards of a game or a match, each as far as the row `upto`."""
        from tournament.render.printouts import replay_page

        session = self._session_for("html")
        games = History(session).replay(game_or_match, as_of=as_of, reveal=reveal)
        so_far = [replace(game, rows=game.rows[:upto]) for game in games]
        reference = parse(game_or_match)
        tournament = Tournaments(session).show(reference.slug)
        match = Matches(session).show(f"{tournament.slug}/{reference.match}")
        page = replay_page(tournament.name, so_far, tournament.rules, self._lang, match, tournament)
        name = filter(None, (tournament.slug, reference.match, reference.game, "replay"))
        return document(page, "-".join(map(str, name)), "html")

    @reads(DIRECTOR, within="slug")
    def round_sheets(self, slug: str, *, round: int | None = None) -> Document:
        """A round's pairings and a blank score sheet for each match, by default the current one.

        A festival's are those of each section that has a match to play, or that has this `round`.
        """
        from tournament.render.printouts import festival_sheets, round_sheets

        session = self._session_for("html")
        with session.reading() as work:
            day = competition(work, slug, "tournament", "festival")
            views = [Reports(session.within(work)).bracket(each.slug) for each in day.tournaments]
        if day.kind == "festival":
            page = festival_sheets(day.slug, day.title, views, round, self._lang)
        else:
            page = round_sheets(views[0], round, self._lang)
        return document(page, f"{day.slug}-round" + (f"-{round}" if round else ""), "html")

    @reads(DIRECTOR, within="slug")
    def score_sheet(
        self, slug: str, format: SheetFormat, *, progress: Progress = quietly
    ) -> Document:
        """The finished games and the forfeits, as a sheet that can be imported again."""
        from tournament.files.sheet_export import ScoreSheet

        session = self._session_for(format)
        sheet, reader = ScoreSheet(session).grid(slug, progress), session.reader
        if format == "xlsx":
            name = reader.say(Label("worksheet", "Score sheet"))
            content = as_xlsx({name: sheet}, rtl=reader.language.rtl)
        else:
            content = for_excel(as_csv(sheet, "\t" if format == "tsv" else ","))
        return document(content, f"{fold(slug)}-games", format)

    @reads(DIRECTOR, within="slug")
    def archive(self, slug: str, *, reveal: bool = False) -> Document:
        """A tournament, festival or season, whole, to import into another database."""
        from tournament.files.archives import archive_bytes

        archive = Archives(self._session).export(slug, reveal=reveal)
        return document(archive_bytes(archive), archive.slug, "jsonl")

    @reads(DIRECTOR, within="slug")
    def template(self, slug: str) -> Document:
        """The rules and age groups alone. Each school that imports it gets a heat of its own."""
        from tournament.files.archives import archive_bytes

        template = Archives(self._session).template(slug)
        return document(archive_bytes(template), f"{template.slug}-for-heats", "jsonl")

    def _table(
        self,
        view: TableView,
        format: StandingsFormat,
        name: str,
        matches: list[MatchDetail] | None = None,
        draw: BracketView | None = None,
    ) -> Document:
        reader = self._session_for(format).reader
        content: str | bytes
        match format:
            case "csv":
                content = for_excel(as_csv(grid(view, reader, format)))
            case "json":
                content = to_json(view.rows, indent=2) + b"\n"
            case "xlsx":
                content = workbook(view, matches, reader)
            case "md":
                content = as_markdown(grid(view, reader, format), reader.language)
            case "html":
                from tournament.render.printouts import combined_page, standings_page

                if isinstance(view, StandingsView):
                    content = standings_page(view, self._lang, draw)
                else:
                    content = combined_page(view, self._lang)
        return document(content, name, format)


def _matches_of(view: StandingsView, matches: Matches, progress: Progress) -> list[MatchDetail]:
    """All of them, or for one category's table only those that its players are in."""
    players = {row.number for row in view.rows}
    every = matches.all(view.tournament)
    theirs = [m for m in every if not view.category or players.intersection(m.entrants)]
    return [matches.show(match.match) for match in progress(theirs, Message("Exporting"))]
