"""The games that have ended, to be reviewed before anyone asks."""

from tournament.domain.play.game import Game
from tournament.domain.rules import Rules
from tournament.service.core.receipts.secrecy import Secrecy
from tournament.service.core.unit_of_work import Session, UseCases
from tournament.service.play.judging import judging
from tournament.store import log

_RECENT = 16
"""The tournaments whose earlier games are gone through at a start. Older ones wait for a reader."""
_RETRIES = 10
"""Of a store that found the database busy. Not for ever, since it may be read-only."""


class Backlog(UseCases):
    """For one thread. It follows the logs, so it hears of games that end anywhere."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._seen: dict[str, int] | None = None
        self._matches: dict[tuple[str, int], None] = {}
        self._games: list[tuple[Rules, Game]] = []
        self._retries = 0

    def step(self) -> bool:
        """Review one game, the latest first. False if there was nothing to do."""
        if not self._games:
            self._catch_up()
            if not self._matches:
                if self._retries:
                    self._retries -= 1
                    self._session.best_guesses.store(self._session.database)
                return False
            self._take_up(*self._matches.popitem()[0])
        if self._games:
            rules, game = self._games.pop()
            with judging(self._session, rules) as judge:
                judge.best(game)
            self._retries = _RETRIES
        return True

    def _catch_up(self) -> None:
        with self._session.reading() as work:
            ends = log.ends(work.transaction)
            if self._seen is None:
                self._seen = dict(list(ends.items())[:-_RECENT])
            for slug, end in ends.items():
                if end != (seen := self._seen.get(slug, 0)):
                    for number in work.stream(slug).log.matches_with_games_ended(seen):
                        self._matches.pop((slug, number), None)
                        self._matches[slug, number] = None
                    self._seen[slug] = end

    def _take_up(self, slug: str, number: int) -> None:
        with self._session.viewing(slug) as stream:
            rules, match = stream.state.rules, stream.state.match(number)
        self._games = [(rules, g) for g in match.standing_games if Secrecy(match).shows_code(g)]
