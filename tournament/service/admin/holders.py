"""Who holds a token, and what to offer them."""

from tournament.messages import Pointer
from tournament.service.core.access.permissions import may, recognise, require_within_reach
from tournament.service.core.unit_of_work import UseCases
from tournament.store.tokens import Token


class Holder:
    def __init__(self, token: Token) -> None:
        self._token = token
        self.id, self.role, self.name = token.id, token.role, token.name
        self.confined_to = token.slug

    def may(self, use_case: str | None, field: str | None = None) -> bool:
        return may(self._token, Pointer(use_case, field))


class Holders(UseCases):
    def of(self, secret: str, slug: str | None = None) -> Holder:
        """Refused unless the token is in force, and reaches `slug`."""
        with self._session.reading() as work:
            token = recognise(work, secret)
            if slug is not None:
                require_within_reach(work, token, work.listing(slug).id)
            return Holder(token)
