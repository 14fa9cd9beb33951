"""The routes that a tournament and a festival have alike: cards, joining, heats and papers."""

from fastapi import Request

from tournament.files.documents import Document
from tournament.files.exports import Exports
from tournament.files.papers import Papers, cards
from tournament.service.admin.tokens import Tokens
from tournament.service.core.access.token_views import NewTokenView
from tournament.service.finals.finals import Finals
from tournament.service.joining.joining import Joining
from tournament.service.people.players import Players
from tournament.service.results.prizes import Prizes
from tournament.web.api.routing import Routes
from tournament.web.negotiation import language_of


def _cards(dealt: list[NewTokenView], request: Request) -> Document:
    roll = request.app.state.desk.tournaments.roll(request.path_params["slug"])
    return cards(roll, dealt, language_of(request))


router = Routes("/api", "papers")

for path in "/tournaments/{slug}", "/festivals/{slug}":
    router.offer(path + "/cards", Tokens.deal, _cards)
    router.offer(path + "/joining", Joining.waiting)
    router.offer(path + "/joining/open", Joining.open)
    router.offer(path + "/joining/close", Joining.close)
    router.offer(path + "/joining/ask", Joining.ask)
    router.offer(path + "/joining/leave", Joining.leave)
    router.offer(path + "/joining/admit", Joining.admit)
    router.offer(path + "/joining/refuse", Joining.refuse)
    router.offer(path + "/promote", Finals.promote)
    router.offer(path + "/substitute", Finals.substitute)
    router.offer(path + "/let-stand", Finals.let_stand)
    router.offer(path + "/qualifiers", Finals.qualifiers)
    router.offer(path + "/prizes", Prizes.show)
    router.offer(path + "/exports/qualifiers.html", Papers.qualifiers)
    router.offer(path + "/exports/template.jsonl", Exports.template)
    router.offer(path + "/exports/check-in.html", Papers.check_in)
    router.offer(path + "/exports/round.html", Exports.round_sheets)
    router.offer(path + "/exports/prizes.html", Papers.prizes)
    router.offer(path + "/exports/certificates.html", Papers.certificates)
    router.offer(path + "/exports/report.html", Papers.report)

for path in "/tournaments/{slug}", "/festivals/{slug}", "/seasons/{slug}":
    router.offer(path + "/public-names", Players.public_names)
    router.offer(path + "/public-names/surnames-first", Players.surnames_first)
