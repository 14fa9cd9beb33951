"""Use cases: the register of players."""

from collections.abc import Sequence

from tournament.domain.collation import sort_key
from tournament.domain.errors import BadInput, Conflict, NotFound, Refusal
from tournament.domain.suggestions import did_you_mean
from tournament.domain.text import fold, listed_number, tidy, whole_number
from tournament.messages import Label, Way, command
from tournament.service.access.declarations import (
    DIRECTOR,
    reads,
    writes,
)
from tournament.service.presentation.views import PlayerView
from tournament.service.transaction.unit_of_work import Session, UseCases
from tournament.service.use_cases import careers
from tournament.service.use_cases.careers import CareerView, RungView
from tournament.store import idempotency, registry, tokens
from tournament.store.chain import timestamp
from tournament.store.registry import Player
from tournament.store.transaction import Transaction

Rating = int | str | None
MAX_RATING = 99_999

NO_PLAYER = Player(0, None, None, None, None)
"""Without an id, a name or any detail."""


def _scrub(session: Session) -> bool:
    """The erasure is stored by now, so whatever stops this is no refusal of it."""
    if session.batch:
        return False
    try:
        session.database.scrub()
    except Refusal:
        return False
    return True


class Players(UseCases):
    def add(
        self,
        *names: str,
        club: str | None = None,
        rating: Rating = None,
        category: str | None = None,
    ) -> list[PlayerView]:
        """Register all of these players, or none."""
        blank = with_details(NO_PLAYER, club, rating, category)
        new: dict[str, Player] = {}
        for name in map(player_name, names):
            if fold(name) in new:
                raise _name_taken(name, new[fold(name)])
            new[fold(name)] = blank._replace(name=name)
        with self._session.writing(create=True) as work:
            _require_free(work.transaction, list(new.values()))
            return list(map(view_of, registry.add_players(work.transaction, list(new.values()))))

    @writes(DIRECTOR, name="players.add")
    def add_one(
        self,
        name: str,
        *,
        club: str | None = None,
        rating: Rating = None,
        category: str | None = None,
    ) -> PlayerView:
        """Register a player."""
        return self.add(name, club=club, rating=rating, category=category)[0]

    @writes(DIRECTOR)
    def edit(
        self,
        player: str,
        *,
        name: str | None = None,
        club: str | None = None,
        rating: Rating = None,
        category: str | None = None,
    ) -> PlayerView:
        """Change a player's details. One that is not given stays, and an empty text clears it."""
        with self._session.writing() as work:
            found = registered(work.transaction, player, lock=True)
            edited = with_details(found, club, rating, category)
            if name is not None:
                edited = edited._replace(name=player_name(name))
                _require_free(work.transaction, [edited])
            registry.save_players(work.transaction, [edited])
            return view_of(edited)

    @writes(DIRECTOR, private=True, afterwards=_scrub)
    def erase(self, player: str) -> bool:
        """Take a person's name and details out of the database, and revoke their tokens.

        Their results stay. False if old copies may linger, as when another program was reading:
        `database.scrub` clears them later.
        """
        with self._session.writing() as work:
            transaction = work.transaction
            self._session.database.lock_register(transaction)
            erased = registered(transaction, player, lock=True)
            registry.save_players(transaction, [NO_PLAYER._replace(id=erased.id)])
            tokens.revoke_player(transaction, erased.id, timestamp(self._session.signature.now()))
            idempotency.forget(transaction, erased)
        return _scrub(self._session)

    def find(self, name: str) -> PlayerView | None:
        with self._session.reading() as work:
            player = registry.player_named(work.transaction, name)
            return view_of(player) if player else None

    @reads()
    def career(self, player: str) -> CareerView:
        """A player's tournaments, record and guesses."""
        with self._session.reading() as work:
            return careers.career(work, registered(work.transaction, player))

    @reads()
    def ladder(self) -> list[RungView]:
        """The players, rated over all finished tournaments."""
        with self._session.reading() as work:
            return list(careers.ladder(work).values())

    @reads()
    def all(self) -> list[PlayerView]:
        with self._session.reading() as work:
            players = registry.players(work.transaction)
        return sorted(map(view_of, players), key=lambda player: sort_key(player.name))


def view_of(player: Player) -> PlayerView:
    return PlayerView(player.name or "", player.club, player.rating, player.category)


def registered(transaction: Transaction, name: str, *, lock: bool = False) -> Player:
    if player := registry.player_named(transaction, name, lock=lock):
        return player
    raise NotFound(
        "unknown-player",
        "No player is registered as '{name}'. {hint}",
        Way("To register one, use {how}.", command("players.add")),
        name=name,
        hint=did_you_mean(name, _names(registry.players(transaction))),
    )


def player_name(typed: str) -> str:
    name = tidy(typed, Label("what was typed", "name"))
    if listed_number(name) is not None:
        raise BadInput(
            "name-is-a-number",
            "'{name}' would be taken for an entrant's number; add a word, as in 'Pupil {name}'.",
            name=name,
        )
    return name


def _names(players: Sequence[Player]) -> list[str]:
    return [player.name for player in players if player.name]


def with_details(player: Player, club: str | None, rating: Rating, category: str | None) -> Player:
    if club is not None:
        what = Label("what was typed", "club")
        player = player._replace(club=tidy(club, what) if fold(club) else None)
    if category is not None:
        what = Label("what was typed", "category")
        player = player._replace(category=tidy(category, what) if fold(category) else None)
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


def _require_free(transaction: Transaction, players: Sequence[Player]) -> None:
    holders = registry.players_named(transaction, _names(players))
    for player in players:
        holder = holders.get(registry.key_of(player.name or ""))
        if holder and holder.id != player.id:
            raise _name_taken(player.name, holder)


def _name_taken(name: str | None, holder: Player) -> Conflict:
    known_as = f"{holder.name} ({holder.club})" if holder.club else holder.name
    return Conflict(
        "name-taken",
        "There is already a player called {holder}; tell a namesake apart, as in '{name} (7B)'.",
        holder=known_as,
        name=name,
    )
