"""The routes of one match: its moves, results, corrections and clock."""

from fastapi import Request

from tournament.files.exports import Exports
from tournament.service.core.receipts.views import ReplayView
from tournament.service.play.cells import Cells
from tournament.service.play.clocks import Clocks
from tournament.service.play.history import History
from tournament.service.play.matches import Matches
from tournament.service.play.moves import Moves
from tournament.service.play.reviews import Reviews, ReviewView
from tournament.web.api.routing import Routes


def _the_game(games: list[ReplayView], _: Request) -> ReplayView:
    """A game, with its corrections."""
    return games[0]


def _the_review(games: list[ReviewView], _: Request) -> ReviewView:
    """Skill and luck in a finished game, row by row."""
    return games[0]


router = Routes("/api/tournaments/{slug}/matches/{n}", "matches")

router.offer("/guesses", Moves.guess)
router.offer("/code", Moves.code)
router.offer("/lines", Moves.line)
router.offer("/cells", Cells.row)
router.offer("/scores", Cells.scores)
router.offer("/own-code", Moves.own_code)
router.offer("/undo", Moves.undo)
router.offer("/timeout", Moves.timeout)
router.offer("/games/{g}/correct", Moves.correct)

router.offer("/result", Matches.result)
router.offer("/take-back", Matches.take_back)
router.offer("/forfeit", Matches.forfeit)
router.offer("/correct", Matches.correct)
router.offer("/reset", Matches.reset)
router.offer("/table", Matches.set_table)

router.offer("/ready", Clocks.ready)
router.offer("/timeout-claim", Clocks.claim)
router.offer("/clock", Clocks.show)
router.offer("/clock/pause", Clocks.pause)
router.offer("/clock/resume", Clocks.resume)
router.offer("/clock/time", Clocks.give)
router.offer("/late-move/accept", Clocks.accept_late_move)
router.offer("/late-move/refuse", Clocks.refuse_late_move)

router.offer("", Matches.show)
router.offer("/games/{g}", History.replay, _the_game)
router.offer("/games/{g}/review", Reviews.review, _the_review)
router.offer("/exports/replay.html", Exports.replay)
router.offer("/games/{g}/exports/replay.html", Exports.replay)
