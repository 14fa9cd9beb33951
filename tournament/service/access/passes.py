"""Who may read a private service: whoever holds any token in force, or a pass got with one.

A pass is its token's digest. It ends when the token does, and cannot be turned back into it, so it
is good for nothing that needs a role.
"""

from typing import NamedTuple

from tournament.service.access.permissions import bad_token
from tournament.service.transaction.unit_of_work import UseCases
from tournament.store import tokens


class Pass(NamedTuple):
    token_id: str
    value: str


class Passes(UseCases):
    def for_token(self, secret: str) -> Pass:
        return self.checked(tokens.digest_of(secret))

    def checked(self, value: str) -> Pass:
        with self._session.reading() as work:
            # PostgreSQL would choke on some of what a stranger can send.
            token = value.isalnum() and tokens.with_digest(work.transaction, value)
        if not token:
            raise bad_token()
        return Pass(token.id, value)

    def ended(self) -> set[str]:
        """The ids of the tokens whose passes are no longer good."""
        with self._session.reading() as work:
            return tokens.revoked_ids(work.transaction)
