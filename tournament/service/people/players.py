"""Use cases: the register of players."""

from dataclasses import dataclass

from tournament.domain.collation import sort_key
from tournament.domain.errors import Conflict
from tournament.domain.people import Rating, player_name, tag_of
from tournament.domain.text import fold, optional_text
from tournament.messages import Hint, Label, command
from tournament.projections import lists
from tournament.projections.lists import Window
from tournament.service.core.access.declarations import DIRECTOR, reads, writes
from tournament.service.core.names import briefly, described
from tournament.service.core.people import (
    Edit,
    carry_into_entries,
    erase_person,
    player_called,
    register_players,
    registered,
    require_free,
    view_of,
)
from tournament.service.core.receipts.views import PlayerView
from tournament.service.people import careers
from tournament.service.people.careers import CareerView, LadderRowView
from tournament.service.people.erasures import Erasures
from tournament.service.people.merges import Merges
from tournament.service.people.progress import PlayerProgress
from tournament.service.people.public_names import PublicNames
from tournament.store import listings, practice, register


@dataclass(frozen=True)
class EditedView(PlayerView):
    changed_in: list[str]
    """The unfinished tournaments whose entry has taken the change."""
    kept_in: list[str]
    """Those that are over, whose entry has not."""


class Players(Erasures, Merges, PlayerProgress, PublicNames):
    @writes(DIRECTOR)
    def add(
        self,
        *names: str,
        club: str | None = None,
        rating: Rating = None,
        category: str | None = None,
        namesake: bool = False,
        label: str | None = None,
    ) -> list[PlayerView]:
        """Register all of these players, or none. Only a `namesake` may have a name in use.

        A `label`, such as their father's name, is shown in brackets wherever the two are together.
        """
        edit = Edit(club, rating, category)
        return register_players(self._session, names, edit, namesake=namesake, label=label)

    @writes(DIRECTOR)
    def edit(
        self,
        player: str,
        *,
        name: str | None = None,
        club: str | None = None,
        rating: Rating = None,
        category: str | None = None,
        namesake: bool = False,
        label: str | None = None,
        public_name: str | None = None,
    ) -> EditedView:
        """Change a player's details. A field that is not given stays, and an empty text clears it.

        Finished tournaments keep the club, rating and category that they had. `public_name` is
        what a published site calls them.
        """
        edit = Edit(club, rating, category)
        with self._session.registering() as work:
            found = registered(work.transaction, player)
            edited = found._replace(details=found.details.edited(*edit))
            if name is not None:
                edited = edited._replace(name=player_name(name))
                if edited.name != found.name:  # The new one may be the other way round.
                    edited = edited._replace(given_name=found.given_name or None)
                    register.note_named_by_archive(work.transaction, [found.id], so=False)
                if fold(name) != fold(found.name or ""):
                    require_free(work.transaction, [edited], namesake)
            if public_name is not None:
                shown = optional_text(public_name, Label("what was typed", "name"))
                edited = edited._replace(public_name=shown)
            if label is not None:
                edited = edited._replace(tag=tag_of(label))
            if (name, label, public_name) != (None, None, None):
                listings.note_renaming(work.transaction, found.id)
            register.save(work.transaction, [edited])
            reach = carry_into_entries(self._session, work, {found.id: edit})
            return EditedView(**vars(view_of(edited)), changed_in=reach.changed, kept_in=reach.kept)

    @writes(DIRECTOR)
    def remove(self, player: str) -> PlayerView:
        """Take somebody who was never entered off the register."""
        with self._session.registering() as work:
            found = registered(work.transaction, player)
            if slugs := list(listings.entries(work.transaction, [found.id])):
                raise Conflict(
                    "player-entered",
                    "{name} has been entered in {slugs}, and so stays on the register.",
                    Hint("If they are registered twice, use {how}.", command("players.merge")),
                    Hint(
                        "To take their name off their results, use {how}.", command("players.erase")
                    ),
                    name=described(found),
                    slugs=briefly(slugs),
                )
            erase_person(work.transaction, found, self._session.signature.now(), keep_club=False)
        return view_of(found)

    def find(self, name: str) -> PlayerView | None:
        with self._session.reading() as work:
            player = player_called(work.transaction, name)
            return view_of(player) if player else None

    @reads()
    def career(self, player: str, *, tournament: str | None = None) -> CareerView:
        """A player's tournaments, record and guesses. Of namesakes, the one in `tournament`."""
        with self._session.reading() as work:
            found = careers.whose(work, player, tournament)
            return careers.career(work, found, lists.totals(work.transaction, found.id), Window())

    @reads()
    def ladder(self) -> list[LadderRowView]:
        """The players, rated over all finished tournaments."""
        with self._session.reading() as work:
            return list(careers.ladder(work).values())

    @reads()
    def all(self) -> list[PlayerView]:
        with self._session.reading() as work:
            players = practice.people(work.transaction)
        return sorted(map(view_of, players), key=lambda player: sort_key(player.name))
