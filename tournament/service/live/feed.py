"""Use cases: the log as it is broadcast."""

from dataclasses import replace

from tournament.service.presentation.views import EventView
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.unit_of_work import UseCases
from tournament.service.use_cases.history import History
from tournament.service.use_cases.references import parse


class Feed(UseCases):
    def end(self, slug: str) -> tuple[str, int]:
        """The slug as it is stored, and the `seq` of its last event."""
        with self._session.viewing(slug) as ledger:
            return ledger.slug, ledger.head.seq

    def after(self, slug: str, seq: int, *, limit: int) -> list[EventView]:
        """The log with no code in it, not even as a finished game's winning guess.

        What is broadcast is passed on later unread, by when an undo may have reopened that game.
        """
        with self._session.reading() as work:
            ledger = work.ledger(slug)
            if ledger.head.seq <= seq:
                return []
            log = History(self._session.within(work)).log(slug, after=seq, limit=limit)
            return [_without_code(ledger, event) for event in log]


def _without_code(ledger: Ledger, event: EventView) -> EventView:
    if "was" in event.data:
        event = replace(event, data=event.data | {"was": []})
    if "code" in event.data:
        return replace(event, data=event.data | {"code": None, "salt": None})
    if event.data.get("guess") and _is_code(ledger, event):
        return replace(event, data=event.data | {"guess": []})
    return event


def _is_code(ledger: Ledger, guess: EventView) -> bool:
    """Of a finished game. While a game is in play the log already hides all that it must."""
    match = ledger.state.match(parse(guess.match or "").match or 0)
    return any(
        game.number == guess.data["game"]
        and game.ending
        and ledger.state.rules.palette.names(game.code or ()) == guess.data["guess"]
        for game in match.games
    )
