"""The Connect, Helpers and Backups pages."""

from urllib.parse import quote

from tournament.service.admin import backups
from tournament.service.admin.address import Address
from tournament.service.admin.database import Maintenance
from tournament.service.admin.tokens import Tokens
from tournament.service.console.navigation import Navigation
from tournament.service.tournaments.roll import ExpectedView, RollView
from tournament.web.console.search import matching, named
from tournament.web.console.visit import Director, Visit, pages
from tournament.web.dependencies import came_to
from tournament.web.pages.frame import Page

_MOST_FOUND = 8

router = pages()


@router.get("/console/connect")
def connect(visit: Director, event: str = "") -> Page:
    address, private = visit.ask(Address.show), visit.request.app.state.private
    url = address.url or came_to(visit.request)
    events, event = _events(visit, event)

    def link(page: str) -> str:
        """Without a token where none is needed, since it may have to be typed."""
        return visit.ask(Tokens.spectator_link, url=url, page=page).link if private else url + page

    return visit.show(
        "connect.html",
        address=address,
        url=url,
        private=private,
        events=events,
        event=event,
        spectators=link("/"),
        projector=event and link(f"/t/{quote(event)}/projector"),
    )


@router.get("/console/helpers")
def helpers(visit: Director, event: str = "", lost: str = "") -> Page:
    events, event = _events(visit, event)
    every = visit.ask(Tokens.all, cards=False)
    held = [each for each in every if each.role != "spectator" and not each.revoked]
    navigation = visit.desk.group(Navigation)
    elsewhere = {visit.holder.confined_to, *(each.tournament for each in held)} - {None, *events}
    found = _cardholders(visit.desk.tournaments.roll(event), lost) if event and lost.strip() else []
    return visit.show(
        "helpers.html",
        address=visit.ask(Address.show, tournament=visit.holder.confined_to),
        private=visit.request.app.state.private,
        held=held[::-1],
        names=events | {slug: navigation.of(slug).name for slug in elsewhere},
        events=events,
        event=event,
        lost=lost,
        found=found[:_MOST_FOUND],
        more=len(found) > _MOST_FOUND,
    )


@router.get("/console/data")
def data(visit: Director) -> Page:
    return visit.show(
        "data.html",
        kept=visit.ask(backups.Backups.all),
        minutes=backups.MINUTES_APART,
        database=visit.ask(Maintenance.info),
    )


def _events(visit: Visit, wanted: str) -> tuple[dict[str, str], str]:
    """Those that are not over, and the one to show."""
    events = visit.desk.group(Navigation).under_way(visit.holder.confined_to)
    return events, wanted if wanted in events else next(iter(events), "")


def _cardholders(roll: RollView, typed: str) -> list[ExpectedView]:
    """Exact names come first, so that a search for Ada is not filled with Adams."""
    found = matching((each for each in roll.everyone if each.id), typed)
    meant = {each.id for each in named(found, typed)}
    return sorted(found, key=lambda each: each.id not in meant)
