"""Translates between one tournament's entrant numbers and its players' names."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy

from tournament.domain import people
from tournament.domain.draw.field import Field
from tournament.domain.errors import Conflict, NotFound, Refusal
from tournament.domain.events import PROGRAM
from tournament.domain.people import Alias, Details, Spelling
from tournament.domain.play.match import Match
from tournament.domain.suggestions import did_you_mean
from tournament.domain.text import fold, listed_number
from tournament.messages import Label, Listed, Message, Reader, hints
from tournament.messages.language import LANGUAGES
from tournament.messages.message import MatchName
from tournament.projections import queries
from tournament.service.core.spellings import spelling_in
from tournament.store import entry_details, listings, register
from tournament.store.entry_details import UNSEALED, Sealed
from tournament.store.listings import Entrant
from tournament.store.register import Player
from tournament.store.transaction import Transaction

_FEW = 4
_MOST_LISTED = 12
COMPUTER = Label("the name of the program, as a codemaker", "Computer")

Aliases = Mapping[int, Alias]
"""By player id. Where there are any, they are the only names given out, and no id is."""


class Names:
    """Reads a move's two players singly, and the whole field once more are wanted."""

    def __init__(
        self,
        transaction: Transaction,
        tournament_id: int,
        slug: str,
        reader: Reader,
        field: Callable[[], Field],
        aliases: Aliases | None = None,
    ) -> None:
        self._transaction = transaction
        self._id = tournament_id
        self.slug = slug
        self._reader = reader
        self._field = field
        self._aliases = aliases
        self.forget()

    def forget(self) -> None:
        """After a change to the register, the entries or the draw."""
        self._entrants: dict[int, Entrant] = {}
        self._details: dict[tuple[int, str], Details] = {}
        self._has_read_details = False
        self._labels: dict[int, str] | None = None
        self._last_rounds: dict[str, int] = {}
        self._spelling: Spelling | None = None

    def last_round(self, bracket: str) -> int:
        """A knockout's closing rounds are named by counting back from it."""
        if bracket not in self._last_rounds:
            self._last_rounds[bracket] = queries.last_round(self._transaction, self._id, bracket)
        return self._last_rounds[bracket]

    def recall(self, earlier: "Names") -> None:
        """Take over what was read in an earlier transaction, if none of it has changed since."""
        self._entrants, self._labels = earlier._entrants, earlier._labels

    def kept_for(self, match: Match) -> "Names":
        """Has read all that a view of this match needs, so it outlasts its transaction."""
        sides = (side for game in match.games for side in (game.maker, game.breaker))
        self.each(filter(None, {*match.seats, *sides}))
        if match.fixture.stage is not None:
            self.last_round(match.fixture.bracket)
        return copy(self)

    def as_in(self, field: Field) -> "Names":
        """With the details that the entries had at another moment."""
        then = copy(self)
        then._field, then._labels = lambda: field, None
        return then

    def __call__(self, number: int) -> str:
        """The entrant's label: unique in this tournament, and accepted as input."""
        if number == PROGRAM:
            return self._reader.say(COMPUTER)
        entrant = self.entrant(number)
        if entrant.name and self._aliases is not None:
            return self._aliases[entrant.player_id].label
        if entrant.name and entrant.has_namesake:
            if self._labels is None:
                self._labels = people.labels({n: self.spelt(n) for n in self.everyone()})
            return self._labels.get(number, entrant.name)
        return self.bare(number)

    def bare(self, number: int) -> str:
        """The name alone, for tables that show the club and the category beside it."""
        return self.entrant(number).name or self._reader.say(_erased(number))

    def of(self, number: int | None) -> str | None:
        return self(number) if number else None

    def each(self, numbers: Iterable[int]) -> list[str]:
        return [self(number) for number in numbers]

    def match(self, number: int) -> str:
        return MatchName(f"{self.slug}/{number}")

    def entrant(self, number: int) -> Entrant:
        entrant = self._entrants.get(number) or self._read(number)
        if entrant is None:
            raise self._unknown(str(number))
        return self._shown(entrant)

    def everyone(self) -> dict[int, Entrant]:
        self._entrants = listings.entrants(self._transaction, self._id)
        return {number: self._shown(entrant) for number, entrant in self._entrants.items()}

    def erased(self) -> set[int]:
        return {number for number, entrant in self.everyone().items() if entrant.name is None}

    def player(self, number: int) -> Player:
        """With the details of their entry, which may differ from the register's by now."""
        player_id, name, uid, _, tag = self.entrant(number)
        return Player(player_id, name, uid, self.details(number), tag)

    def spelt(self, number: int) -> Player:
        """As `player`, with their club and category written as every page and paper has them."""
        return self._as_spelt(self.player(number))

    def scoring(self, number: int) -> Player:
        """As `spelt`, with any club and category that an erasure kept. Those are never shown."""
        return self._as_spelt(self.player(number)._replace(details=self._stored(number)))

    def details(self, number: int, digest: str | None = None) -> Details:
        """Those with that digest, and by default the entry's present ones."""
        return self._stored(number, digest) if self.entrant(number).name else Details()

    def _learn(self, sealed: Iterable[Sealed]) -> None:
        self._details |= {(each.entrant, each.digest): each.details for each in sealed}

    def find(self, typed: str, match: Match | None = None) -> int | None:
        """The entrant with this name, label, number or id. `match` tells namesakes apart."""
        fitting = self._fitting(typed)
        if len(fitting) > 1:
            field = self._field()
            for at_hand in field.entrants, match.seats if match else (), field.belonging:
                fitting = [number for number in fitting if number in at_hand] or fitting
            # A merge can leave one person with a second number, of an entry that was withdrawn.
            if len({self.entrant(number).player_id for number in fitting}) > 1:
                raise ambiguous(typed, list(map(self.player, fitting)))
        return next(iter(fitting), None)

    def number(self, typed: str, match: Match | None = None) -> int:
        number = self.find(typed, match)
        if number is None:
            raise self._unknown(typed)
        return number

    def numbers(self, typed: Iterable[str], match: Match | None = None) -> tuple[int, ...]:
        return tuple(self.number(each, match) for each in typed)

    def put_into(self, refusal: Refusal) -> None:
        """Give a refusal from the domain the names that it could not know."""
        fields = refusal.message.fields
        fields.setdefault("slug", self.slug)
        for one, many, name in (("player", "players", self), ("match", "matches", self.match)):
            if isinstance(number := fields.get(one), int):
                fields[one] = name(number)
            if isinstance(numbers := fields.get(many), list):
                fields[many] = briefly([name(n) if isinstance(n, int) else n for n in numbers])

    def _as_spelt(self, player: Player) -> Player:
        self._spelling = self._spelling or spelling_in(self._transaction, self._id)
        return player._replace(details=self._spelling(player.details))

    def _stored(self, number: int, digest: str | None = None) -> Details:
        key = number, digest or self._field().details.get(number, UNSEALED)
        if key not in self._details and not self._has_read_details:
            self._learn(entry_details.of(self._transaction, self._id))
            self._has_read_details = True
        return self._details.get(key, Details())

    def _shown(self, entrant: Entrant) -> Entrant:
        if self._aliases is None or entrant.name is None:
            return entrant
        return entrant._replace(name=self._aliases[entrant.player_id].name, uid=None, tag=None)

    def _fitting(self, typed: str) -> list[int]:
        if named := listings.entrants_called(self._transaction, self._id, typed):
            return named
        if number := listed_number(fold(typed)) or _erased_number(typed):
            return [number] if self._read(number) else []
        namesakes = {
            number: self.spelt(number)
            for name in people.names_within(typed)
            for number in listings.entrants_called(self._transaction, self._id, name)
        }
        if labelled := people.labelled(typed, namesakes):
            return labelled
        # The register has labels of its own, for namesakes who are not both here.
        meant = register.called(self._transaction, [typed]).get(register.key_of(typed), ())
        ids = {player.id for player in meant}
        return [number for number, player in namesakes.items() if player.id in ids]

    def _read(self, number: int) -> Entrant | None:
        if len(self._entrants) >= _FEW:
            return self._entrants.get(number) or self.everyone().get(number)
        if entrant := listings.entrant(self._transaction, self._id, number):
            self._entrants[number] = entrant
        return entrant

    def _unknown(self, typed: str) -> NotFound:
        return NotFound(
            "unknown-entrant",
            "'{name}' is not entered in {slug}. {hint}",
            hints.SEE_TOURNAMENT,
            name=typed,
            slug=self.slug,
            hint=did_you_mean(typed, self.each(self.everyone())),
        )


def ambiguous(typed: str, players: Sequence[Player]) -> Conflict:
    return Conflict(
        "ambiguous-player",
        "'{name}' could be {people}; give the id, such as @{id}, in place of the name.",
        name=typed,
        people=Listed(briefly([f"@{p.uid} {described(p)}" for p in players]), "or"),
        id=players[0].uid,
        ids=[player.uid for player in players],
    )


def described(player: Player) -> str:
    """`Ali (Saadi, U8)`."""
    club, _, category = player.details
    details = ", ".join(filter(None, (player.tag, club, category)))
    return f"{player.name} ({details})" if details else player.name or ""


def _erased(number: int) -> Message:
    return Message("Erased player {number}", number=number)


def _erased_number(typed: str) -> int | None:
    """The number in what an erased player is called, in any language."""
    found = re.search("[0-9]{1,9}", fold(typed))
    if found is None:
        return None
    called = (fold(Reader(lang).say(_erased(int(found[0])))) for lang in LANGUAGES)
    return int(found[0]) if fold(typed) in called else None


def briefly(names: Sequence[str | Message]) -> list[str | Message]:
    """A list short enough for a sentence."""
    if len(names) <= _MOST_LISTED:
        return list(names)
    more = Message("{count:,} more", count=len(names) - _MOST_LISTED + 1)
    return [*names[: _MOST_LISTED - 1], more]
