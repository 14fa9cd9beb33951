"""The routes of festivals and seasons."""

from dataclasses import replace

from fastapi import Request

from tournament.files.exports import Exports
from tournament.practice import Practice
from tournament.service.people.rosters.rosters import Rosters
from tournament.service.play.clocks import Clocks
from tournament.service.play.history import History
from tournament.service.results.clubs import Clubs
from tournament.service.series.combined_views import ClubRow, CombinedView, PlayerRow
from tournament.service.series.festivals import Festivals
from tournament.service.series.seasons import Seasons
from tournament.service.tournaments.tournaments import Tournaments
from tournament.web.api.documents import ROSTER
from tournament.web.api.routing import Routes
from tournament.web.site.publishing import Sites


def _rows(table: CombinedView, _: Request) -> list[ClubRow] | list[PlayerRow]:
    return table.rows


router = Routes("/api", "festivals and seasons")

for path, group in ("/festivals", Festivals), ("/seasons", Seasons):
    router.offer(path, group.all)
    router.offer(path, group.create)
    router.offer(path + "/{slug}", group.show)
    router.offer(path + "/{slug}/amend", group.amend)
    router.offer(path + "/{slug}/add", group.add)
    router.offer(path + "/{slug}/remove", group.remove)
    router.offer(path + "/{slug}/cancel", group.cancel)
    router.offer(path + "/{slug}/reopen", group.reopen)
    router.offer(path + "/{slug}/standings", group.standings, _rows)
    router.offer(path + "/{slug}/exports/archive.jsonl", Exports.archive)
    router.offer(path + "/{slug}/exports/site.zip", Sites.site)

router.offer("/festivals/{slug}/standings/{club:path}", Festivals.explain)
router.offer("/festivals/{slug}/add-sections", Festivals.add_sections)
router.offer("/festivals/{slug}/enter", Festivals.enter)
router.offer("/festivals/{slug}/enter-new", Festivals.enter_new)
router.offer("/festivals/{slug}/move", Festivals.move)
router.offer("/festivals/{slug}/check-in", Festivals.check_in)
router.offer("/festivals/{slug}/check-in", Tournaments.roll, alias=True)
router.offer("/festivals/{slug}/start", Festivals.start)
router.offer("/festivals/{slug}/clocks/pause", Clocks.pause_festival)
router.offer("/festivals/{slug}/clocks/resume", Clocks.resume_festival)
router.offer("/festivals/{slug}/log", History.log, alias=True)
router.offer("/festivals/{slug}/exports/standings.{format}", Exports.festival_standings)
router.offer(
    "/festivals/{slug}/imports/roster",
    Rosters.enter_festival,
    # Its rows are checked together with their sections, which takes the database.
    upload=replace(ROSTER, check=lambda roster, _: roster),
)

router.offer("/practice", Practice.begin)
router.offer("/practice/{slug}/play", Practice.play)
router.offer("/practice/{slug}/discard", Practice.discard)

router.offer("/seasons/{slug}/standings/{player:path}", Seasons.explain)
router.offer("/seasons/{slug}/log", History.log, alias=True)
router.offer("/seasons/{slug}/exports/standings.{format}", Exports.season_standings)

router.offer("/tournaments/{tournament}/repeat", Seasons.repeat)
router.offer("/tournaments/{slug}/clubs", Clubs.standings, _rows)
router.offer("/tournaments/{slug}/clubs/{club:path}", Clubs.explain)
router.offer("/tournaments/{slug}/exports/clubs.{format}", Exports.club_standings)
