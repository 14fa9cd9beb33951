"""Every tournament, festival and season, as their director looks for them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from tournament.domain.draw.field import Status
from tournament.projections import lists
from tournament.service.core.competition import status_of
from tournament.service.core.unit_of_work import UnitOfWork, UseCases
from tournament.store import listings
from tournament.store.listings import Kind, Listing
from tournament.store.practice import is_practice

_ORDER: tuple[Status, ...] = ("running", "open", "finished", "cancelled")


@dataclass(frozen=True)
class ListedView:
    slug: str
    name: str
    kind: Kind
    status: Status
    entered: int
    tournaments: list["ListedView"]
    """A festival's or a season's, with any that are cancelled."""
    practice: bool
    order: int = 0
    """Higher for a tournament that was created later."""


class Calendar(UseCases):
    def all(self) -> list[ListedView]:
        """The running, the open, the finished and the cancelled, each newest first.

        A section is listed only under its festival, and a cancelled practice is left out.
        """
        with self._session.reading() as work:
            found = list(_everything(work))
        sections = {
            section.slug
            for each in found
            if each.kind == "festival"
            for section in each.tournaments
            if each.status != "cancelled" or section.status == "cancelled"
        }
        listed = (
            each
            for each in reversed(found)
            if each.slug not in sections and not (each.practice and each.status == "cancelled")
        )
        return sorted(listed, key=lambda each: _ORDER.index(each.status))

    def cancelled_in(self, slug: str) -> list[ListedView]:
        """A festival's sections that its other views leave out."""
        theirs = (t for each in self.all() if each.slug == slug for t in each.tournaments)
        return [section for section in theirs if section.status == "cancelled"]

    def could_join(self, slug: str) -> dict[str, str]:
        """By slug, the names of the tournaments that a festival or a season might be given."""
        everything = self.all()
        own = {t.slug for each in everything if each.slug == slug for t in each.tournaments}
        real = [each for each in everything if not each.practice and each.status != "cancelled"]
        names = {each.slug: each.name for each in real if each.kind == "tournament"}
        if any(each.slug == slug and each.kind == "season" for each in real):
            names |= {
                section.slug: f"{each.name} — {section.name}"
                for each in real
                if each.kind == "festival"
                for section in each.tournaments
                if section.status != "cancelled"
            }
        return {other: name for other, name in names.items() if other not in own}

    def heats_for(self, final: str, used: Collection[str]) -> list[ListedView]:
        """What has been played, or is being, and does not feed this final yet."""
        return [
            each
            for each in self.all()
            if each.kind != "season"
            and each.status in ("running", "finished")
            and not each.practice
            if {final, *used}.isdisjoint(t.slug for t in (each, *each.tournaments))
        ]


def _everything(work: UnitOfWork) -> Iterator[ListedView]:
    """Oldest first. The log of a tournament that is over is not read."""
    listed, over = listings.every(work.transaction), lists.over(work.transaction)

    def tournament(listing: Listing) -> ListedView:
        if listing.id in over:
            status, name, entered = over[listing.id]
        else:
            stream = work.stream(listing.slug)
            status, name, entered = stream.status, stream.title, len(stream.state.field.entrants)
        practice = is_practice(work.transaction, listing)
        slug = listing.slug
        return ListedView(
            slug, name or slug, "tournament", status, entered, [], practice, listing.id
        )

    tournaments = {each.uuid: tournament(each) for each in listed if each.kind == "tournament"}
    for listing in listed:
        if listing.kind == "tournament":
            yield tournaments[listing.uuid]
            continue
        series = work.series(listing.slug)
        held = [tournaments[uuid] for uuid in series.state.members if uuid in tournaments]
        standing = [(each.status, each.entered) for each in held if each.status != "cancelled"]
        yield ListedView(
            listing.slug,
            series.title,
            listing.kind,
            "cancelled" if series.cancelled else status_of(listing.kind, standing),
            sum(entered for _, entered in standing)
            - (_moves_in(work, held) if listing.kind == "festival" else 0),
            held,
            is_practice(work.transaction, listing),
        )


def _moves_in(work: UnitOfWork, sections: list[ListedView]) -> int:
    """A child who was moved after a draw is an entrant of two sections."""
    drawn = [each.slug for each in sections if each.status in ("running", "finished")]
    ids = [
        id
        for slug in drawn
        for id in listings.player_ids(work.transaction, work.listing(slug).id).values()
    ]
    has_doubles = len(set(ids)) < len(ids) or len(drawn) < len(sections)
    return sum(len(work.stream(slug).state.field.moved) for slug in drawn) if has_doubles else 0
