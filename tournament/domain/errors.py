"""Refusals: what was asked for did not happen, and nothing was written."""

from copy import copy
from functools import cached_property

from tournament.messages import Message, Reader, in_english


class Refusal(Exception):
    """A `message` for people, with a stable `code` and `fields` for programs.

    What users typed goes in `fields`, never in the text. `followers` are further sentences, such as
    the ways out. The domain knows players and matches by number; the service puts names in the
    fields `player`, `players`, `match` and `matches`.
    """

    def __init__(
        self, code: str, text: str | Message, /, *followers: Message | None, **fields: object
    ) -> None:
        self.code = code
        self.message = copy(text) if isinstance(text, Message) else Message(text)
        self.message.followers = [*self.message.followers, *filter(None, followers)]
        self.message.fields = self.message.fields | fields
        super().__init__(code, self.message.text)

    @property
    def template(self) -> str:
        return self.message.text

    @cached_property
    def fields(self) -> dict[str, object]:
        return Reader().fields(self.message)

    def __str__(self) -> str:
        return in_english(self.message)


class BadInput(Refusal):
    """It could never be right: an unknown colour, a bad setting, an unreadable file."""


class NotFound(Refusal):
    """No such player, tournament, match or game."""


class Conflict(Refusal):
    """It is not allowed as things stand: a move out of turn, a name already taken."""


class Forbidden(Refusal):
    """The token is good, but not for this."""


class StorageFault(Refusal):
    """The database cannot be used, or does not hold what it should."""


class TooLate(Conflict):
    """The one refusal that writes: the move is not made, but is kept for the director."""
