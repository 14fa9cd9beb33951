"""The routes of one tournament: its field, its rounds, its results and its files."""

from fastapi import Request

from tournament.files.exports import Exports
from tournament.files.sheets import read_sheet
from tournament.service.people.rosters.rosters import Rosters
from tournament.service.play.clocks import Clocks
from tournament.service.play.history import History
from tournament.service.play.matches import Matches
from tournament.service.play.reviews import Reviews
from tournament.service.play.sheets.sheets import Sheets
from tournament.service.results.reports import Reports
from tournament.service.results.table_views import StandingsView, StandingView
from tournament.service.tournaments.rounds import Rounds
from tournament.service.tournaments.tournaments import Tournaments
from tournament.web.api.documents import ROSTER, Upload
from tournament.web.api.routing import Routes
from tournament.web.site.publishing import Sites


def _rows(standings: StandingsView, _: Request) -> list[StandingView]:
    return standings.rows


router = Routes("/api/tournaments/{slug}", "tournaments")

router.offer("", Tournaments.show)
router.offer("/amend", Tournaments.amend)
router.offer("/enter", Tournaments.enter)
router.offer("/enter-new", Tournaments.enter_new)
router.offer("/withdraw", Tournaments.withdraw)
router.offer("/break", Tournaments.take_break)
router.offer("/keep-apart", Tournaments.keep_apart)
router.offer("/check-in", Tournaments.check_in)
router.offer("/check-in", Tournaments.roll)
router.offer("/edit-entry", Tournaments.edit_entry)
router.offer("/reinstate", Tournaments.reinstate)
router.offer("/disqualify", Tournaments.disqualify)
router.offer("/adjust", Tournaments.adjust)
router.offer("/decide", Tournaments.decide)
router.offer("/finish", Tournaments.finish)
router.offer("/cancel", Tournaments.cancel)
router.offer("/reopen", Tournaments.reopen)

router.offer("/start", Rounds.start)
router.offer("/rounds/next", Rounds.next)
router.offer("/rounds/repair", Rounds.repair)
router.offer("/rounds/undo", Rounds.undo)
router.offer("/clocks/pause", Clocks.pause_hall)
router.offer("/clocks/resume", Clocks.resume_hall)

router.offer("/matches", Matches.all)
router.offer("/standings", Reports.standings, _rows)
router.offer("/standings/{player:path}", Reports.explain)
router.offer("/bracket", Reports.bracket)
router.offer("/stats", Reviews.stats)
router.offer("/log", History.log)

router.offer("/imports/roster", Rosters.enter, upload=ROSTER)
router.offer("/imports/sheet", Sheets.import_, upload=Upload("sheet", read_sheet, 5))
router.offer("/exports/standings.{format}", Exports.standings)
router.offer("/exports/bracket.{format}", Exports.bracket)
router.offer("/exports/sheet.{format}", Exports.score_sheet)
router.offer("/exports/archive.jsonl", Exports.archive)
router.offer("/exports/site.zip", Sites.site)
