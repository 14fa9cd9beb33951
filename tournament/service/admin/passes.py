"""Who may read a private service: whoever holds a token in force, or a pass got with one.

A pass is its token's digest. It ends when the token does, and cannot be turned back into it, so it
is good for nothing that needs a role.
"""

from contextlib import suppress
from typing import NamedTuple

from tournament.domain.errors import BadInput, Conflict, Forbidden, NotFound
from tournament.service.core.access.cards import reach_of
from tournament.service.core.access.permissions import Unrecognised, bad_token, in_force
from tournament.service.core.unit_of_work import UnitOfWork, UseCases
from tournament.store import listings, register, tokens
from tournament.store.tokens import Token


class Pass(NamedTuple):
    token_id: str
    value: str


class Subject(NamedTuple):
    """What is to be read. With neither an event nor a player, it is about them all."""

    slug: str | None = None
    player: str | None = None
    """A career. The `slug` then tells namesakes apart."""
    is_filtered: bool = False
    """It leaves out by itself whatever is beyond the token that was sent."""


class Passes(UseCases):
    def for_token(self, secret: str, subject: Subject | None = None) -> Pass:
        return self.checked(tokens.digest_of(secret), subject)

    def checked(self, value: str, subject: Subject | None = None) -> Pass:
        """`subject` is None for what names nobody, such as a script."""
        if not value.isalnum():  # PostgreSQL would choke on some of what a stranger can send.
            raise bad_token()
        with self._session.reading() as work:
            token = in_force(work, value)
            if token.role == "website":  # Its secret is in a public page.
                raise bad_token()
            if subject and token.role in tokens.JOINING:
                raise Unrecognised("no-token", "The director has not let you in yet.")
            if subject and token.role == "player" and not _card_reads(work, token, subject):
                raise Forbidden(
                    "beyond-the-card",
                    "A player's card shows only their own event, and their own career.",
                    slug=token.slug,
                )
        return Pass(token.id, value)

    def ended(self) -> set[str]:
        """The ids of the tokens whose passes are no longer good."""
        with self._session.reading() as work:
            return tokens.revoked_ids(work.transaction)


def _card_reads(work: UnitOfWork, card: Token, subject: Subject) -> bool:
    """Whether a name or a slug is known is itself not told."""
    transaction, own = work.transaction, card.tournament_id or 0
    if subject.slug not in (None, card.slug):
        listing = listings.called(transaction, subject.slug or "")
        if not (listing and listing.id in reach_of(transaction, own)):
            return False
    if subject.player is None:
        return subject.slug is not None or subject.is_filtered
    holder = listings.player_ids(transaction, own).get(card.entrant or 0)
    if subject.slug is None:
        named = register.called(transaction, [subject.player]).values()
        return [player.id for players in named for player in players] == [holder]
    with suppress(BadInput, Conflict, NotFound):
        names = work.stream(subject.slug).names
        return names.entrant(names.number(subject.player)).player_id == holder
    return False
