"""Use cases: the log as it is broadcast."""

from tournament.service.live.watch import Watch, require_shown
from tournament.service.presentation.event_views import event_views
from tournament.service.presentation.views import EventView
from tournament.service.transaction.unit_of_work import UseCases


class Feed(UseCases):
    def end(self, slug: str) -> tuple[str, int]:
        """The slug as it is stored, and the `seq` of its last event."""
        with self._session.viewing(slug) as ledger:
            return ledger.slug, ledger.head.seq

    def after(self, slug: str, seq: int, *, limit: int) -> list[EventView]:
        """The log with no code in it, not even as a finished game's winning guess."""
        with self._session.viewing(slug) as ledger:
            log = ledger.log.page(seq, limit) if seq < ledger.head.seq else []
            return list(event_views(ledger, log, "stream"))

    def watch(self, slug: str) -> Watch:
        return Watch(self._session, slug)

    def shown(self, slug: str) -> str:
        """The slug as it is stored, of a tournament that has pages."""
        with self._session.viewing(slug) as ledger:
            require_shown(ledger)
            return ledger.slug
