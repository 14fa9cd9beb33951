"""Between one tournament's entrant numbers and the names that people use."""

import re
from collections.abc import Iterable, Sequence

from tournament.domain.errors import NotFound, Refusal
from tournament.domain.suggestions import did_you_mean
from tournament.domain.text import fold, listed_number
from tournament.messages import Message, Reader, ways
from tournament.messages.language import LANGUAGES
from tournament.store import registry
from tournament.store.registry import Player
from tournament.store.transaction import Transaction

_FEW = 4
_MOST_LISTED = 12


class Names:
    """Reads a move's two players singly, and the whole field once more are wanted."""

    def __init__(
        self, transaction: Transaction, tournament_id: int, slug: str, reader: Reader
    ) -> None:
        self._transaction = transaction
        self._id = tournament_id
        self.slug = slug
        self._reader = reader
        self._players: dict[int, Player] = {}

    def __call__(self, number: int) -> str:
        return self.player(number).name or self._reader.say(_erased(number))

    def of(self, number: int | None) -> str | None:
        return self(number) if number else None

    def each(self, numbers: Iterable[int]) -> list[str]:
        return [self(number) for number in numbers]

    def match(self, number: int) -> str:
        return f"{self.slug}/{number}"

    def player(self, number: int) -> Player:
        player = self._players.get(number) or self._read(number)
        if player is None:
            raise self._unknown(str(number))
        return player

    def everyone(self) -> dict[int, Player]:
        self._players = registry.entrants(self._transaction, self._id)
        return self._players

    def find(self, typed: str) -> int | None:
        """The entrant with this name or number."""
        if named := registry.entrant_named(self._transaction, self._id, typed):
            return named
        number = listed_number(fold(typed)) or _erased_number(typed)
        return number if number and self._read(number) else None

    def number(self, typed: str) -> int:
        number = self.find(typed)
        if number is None:
            raise self._unknown(typed)
        return number

    def numbers(self, typed: Iterable[str]) -> tuple[int, ...]:
        return tuple(map(self.number, typed))

    def put_into(self, refusal: Refusal) -> None:
        """Give a refusal from the domain the names that it could not know."""
        fields = refusal.message.fields
        fields.setdefault("slug", self.slug)
        for one, many, name in (("player", "players", self), ("match", "matches", self.match)):
            if isinstance(number := fields.get(one), int):
                fields[one] = name(number)
            if isinstance(numbers := fields.get(many), list):
                fields[many] = briefly([name(n) if isinstance(n, int) else n for n in numbers])

    def _read(self, number: int) -> Player | None:
        if len(self._players) >= _FEW:
            return self._players.get(number) or self.everyone().get(number)
        if player := registry.entrant(self._transaction, self._id, number):
            self._players[number] = player
        return player

    def _unknown(self, typed: str) -> NotFound:
        return NotFound(
            "unknown-entrant",
            "'{name}' is not entered in {slug}. {hint}",
            ways.SEE_TOURNAMENT,
            name=typed,
            slug=self.slug,
            hint=did_you_mean(typed, self.each(self.everyone())),
        )


def _erased(number: int) -> Message:
    return Message("Erased player {number}", number=number)


def _erased_number(typed: str) -> int | None:
    """The number in what an erased player is called, in any language."""
    found = re.search("[0-9]{1,9}", fold(typed))
    if found is None:
        return None
    called = (fold(Reader(lang).say(_erased(int(found[0])))) for lang in LANGUAGES)
    return int(found[0]) if fold(typed) in called else None


def briefly(names: Sequence[str]) -> list[str | Message]:
    """A list short enough for a sentence."""
    if len(names) <= _MOST_LISTED:
        return list(names)
    more = Message("{count:,} more", count=len(names) - _MOST_LISTED + 1)
    return [*names[: _MOST_LISTED - 1], more]
