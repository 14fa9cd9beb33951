"""Use cases: the register of players."""

from collections.abc import Sequence

from tournament.domain.errors import BadInput, Conflict, NotFound
from tournament.domain.text import did_you_mean, fold, listed_number, tidy, whole_number
from tournament.service.presentation.views import PlayerView
from tournament.service.transaction.unit_of_work import UseCases
from tournament.service.use_cases import careers
from tournament.service.use_cases.careers import CareerView, RungView
from tournament.store import registry, tokens
from tournament.store.chain import timestamp
from tournament.store.registry import Player
from tournament.store.transaction import Transaction

Rating = int | str | None
MAX_RATING = 99_999


class Players(UseCases):
    def add(
        self,
        *names: str,
        club: str | None = None,
        rating: Rating = None,
        category: str | None = None,
    ) -> list[PlayerView]:
        """Register all of these players, or none."""
        blank = _with_details(Player(0, None, None, None, None), club, rating, category)
        new: dict[str, Player] = {}
        for name in map(player_name, names):
            if fold(name) in new:
                raise _name_taken(name, new[fold(name)])
            new[fold(name)] = blank._replace(name=name)
        with self._session.writing(create=True) as work:
            for player in new.values():
                _require_free(work.transaction, player)
            return [view_of(registry.add_player(work.transaction, p)) for p in new.values()]

    def edit(
        self,
        player: str,
        *,
        name: str | None = None,
        club: str | None = None,
        rating: Rating = None,
        category: str | None = None,
    ) -> PlayerView:
        """None leaves a detail as it is, and an empty text clears it."""
        with self._session.writing() as work:
            edited = _with_details(registered(work.transaction, player), club, rating, category)
            if name is not None:
                edited = edited._replace(name=player_name(name))
                _require_free(work.transaction, edited)
            registry.save_player(work.transaction, edited)
            return view_of(edited)

    def erase(self, player: str) -> bool:
        """Take a person's name and details out of the database, and revoke their tokens.

        Their results stay. False if another program was reading, so that old pages may linger
        until it closes.
        """
        with self._session.writing() as work:
            erased = Player(registered(work.transaction, player).id, None, None, None, None)
            registry.save_player(work.transaction, erased)
            now = timestamp(self._session.signature.now())
            tokens.revoke_player(work.transaction, erased.id, now)
        return not self._session.batch and self._session.database.scrub()

    def find(self, name: str) -> PlayerView | None:
        with self._session.reading() as work:
            player = registry.player_named(work.transaction, name)
            return view_of(player) if player else None

    def career(self, player: str) -> CareerView:
        with self._session.reading() as work:
            return careers.career(work, registered(work.transaction, player))

    def ladder(self) -> list[RungView]:
        with self._session.reading() as work:
            return list(careers.ladder(work).values())

    def all(self) -> list[PlayerView]:
        with self._session.reading() as work:
            return [view_of(player) for player in registry.players(work.transaction)]


def view_of(player: Player) -> PlayerView:
    return PlayerView(player.name or "", player.club, player.rating, player.category)


def registered(transaction: Transaction, name: str) -> Player:
    if player := registry.player_named(transaction, name):
        return player
    raise NotFound(
        "unknown-player",
        "No player is registered as '{name}'; `player add` registers one. {hint}",
        name=name,
        hint=did_you_mean(name, _names(registry.players(transaction))),
    )


def player_name(typed: str) -> str:
    name = tidy(typed, "name")
    if listed_number(name) is not None:
        raise BadInput(
            "name-is-a-number",
            "'{name}' would be taken for an entrant's number; add a word, as in 'Pupil {name}'.",
            name=name,
        )
    return name


def _names(players: Sequence[Player]) -> list[str]:
    return [player.name for player in players if player.name]


def _with_details(player: Player, club: str | None, rating: Rating, category: str | None) -> Player:
    if club is not None:
        player = player._replace(club=tidy(club, "club") if fold(club) else None)
    if category is not None:
        player = player._replace(category=tidy(category, "category") if fold(category) else None)
    if rating is not None:
        player = player._replace(rating=_rating(rating) if fold(str(rating)) else None)
    return player


def _rating(typed: Rating) -> int:
    rating = whole_number(typed)
    if rating is None or rating > MAX_RATING:
        raise BadInput(
            "bad-rating",
            "A rating is a whole number from 0 to {most}, not '{rating}'.",
            most=MAX_RATING,
            rating=typed,
        )
    return rating


def _require_free(transaction: Transaction, player: Player) -> None:
    holder = registry.player_named(transaction, player.name or "")
    if holder and holder.id != player.id:
        raise _name_taken(player.name, holder)


def _name_taken(name: str | None, holder: Player) -> Conflict:
    return Conflict(
        "name-taken",
        "There is already a player called {holder}; tell a namesake apart, as in '{name} (7B)'.",
        holder=f"{holder.name} ({holder.club})" if holder.club else holder.name,
        name=name,
    )
