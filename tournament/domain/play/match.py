"""One match: two seats, the games played between them, and who won."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Literal, NamedTuple

from tournament.domain import events
from tournament.domain.errors import NotFound
from tournament.domain.events import NOBODY, Event, MatchFinished, MatchScheduled, Seats
from tournament.domain.play.game import Game
from tournament.domain.play.game import evolve as evolve_game
from tournament.domain.play.scoring import Total, compare, total
from tournament.domain.rules import Rules
from tournament.messages import hints

Status = Literal["waiting", "ready", "playing", "finished", "abandoned", "cancelled"]
PLAYABLE: tuple[Status, ...] = ("ready", "playing")
OPEN: tuple[Status, ...] = ("waiting", *PLAYABLE)


class Match(NamedTuple):
    number: int
    fixture: MatchScheduled
    seats: Seats
    table: int
    games: tuple[Game, ...] = ()
    forfeit: events.MatchForfeited | events.WalkoverGiven | None = None
    result: MatchFinished | None = None
    dropped: Literal["abandoned", "cancelled"] | None = None
    cut_short: tuple[int, ...] = ()
    """The games that its walkover voided."""
    held: events.MoveHeld | None = None

    @property
    def status(self) -> Status:
        if self.dropped:
            return self.dropped
        if self.result:
            return "finished"
        if None in self.seats:
            return "waiting"
        return "playing" if self.begun else "ready"

    @property
    def players(self) -> tuple[int, int]:
        first, second = self.seats
        return first or NOBODY, second or NOBODY

    @property
    def begun(self) -> bool:
        """Whether it holds a game or a forfeit. A walkover does not count: `settle` can redo it."""
        return bool(self.standing_games) or isinstance(self.forfeit, events.MatchForfeited)

    @property
    def walked_over(self) -> tuple[int, ...]:
        """Those who lose it for having left the tournament."""
        return self.forfeit.losers if isinstance(self.forfeit, events.WalkoverGiven) else ()

    @property
    def standing_games(self) -> list[Game]:
        return [game for game in self.games if not game.struck_out]

    @property
    def counted_games(self) -> list[Game]:
        return [game for game in self.games if game.status != "void"]

    @property
    def game_in_play(self) -> Game | None:
        """The earliest, since a correction can reopen a game after the next has begun."""
        for game in self.games:
            if not game.ending and not game.struck_out:
                return game
        return None

    def made_by(self, player: int) -> list[Game]:
        return [game for game in self.counted_games if game.maker == player]

    @property
    def between_pairs(self) -> bool:
        """Whether both players have made as many codes."""
        return 2 * len(self.made_by(self.players[0])) == len(self.counted_games)

    @property
    def next_maker(self) -> int:
        counted, standing = self.counted_games, self.standing_games
        if not self.between_pairs:
            return min(self.players, key=lambda player: len(self.made_by(player)))
        if standing and standing[-1].status == "void":
            return standing[-1].maker
        return counted[0].maker if counted else self.players[0]

    def game(self, number: int) -> Game:
        if not 1 <= number <= len(self.games):
            raise NotFound(
                "unknown-game", "{match} has no game {game}.", match=self.number, game=number
            )
        return self.games[number - 1]

    def opponent(self, entrant: int) -> int:
        first, second = self.players
        return second if entrant == first else first

    def totals(self, games: Sequence[Game]) -> tuple[Total, Total]:
        """Each player's, as breaker."""
        first, second = (total(g for g in games if g.breaker == seat) for seat in self.seats)
        return first, second

    def sends_on(self, kind: str) -> int | None:
        """Its `winner` or `loser`: None until that is known, NOBODY if there is none."""
        if not self.result:
            return None
        if self.result.winner is None:
            return NOBODY
        return self.result.winner if kind == "winner" else self.opponent(self.result.winner)


def scheduled(number: int, fixture: MatchScheduled) -> Match:
    first, second = (seat.number if seat.kind == "entrant" else None for seat in fixture.sources)
    return Match(number, fixture, (first, second), fixture.table)


def fold(number: int, history: Iterable[Event]) -> Match:
    history = iter(history)
    fixture = next(history, None)
    if not isinstance(fixture, MatchScheduled):
        raise NotFound(
            "unknown-match", "There is no match {match}.", hints.SEE_MATCHES, match=number
        )
    return reduce(evolve, history, scheduled(number, fixture))


_BESIDE_PLAY = events.PlayerReady, events.TableChanged, events.ClockPaused, events.ClockResumed


def evolve(match: Match, event: Event) -> Match:
    if isinstance(event, events.MoveHeld):
        return match._replace(held=event)
    if match.held and not isinstance(event, _BESIDE_PLAY):  # Any ruling settles it.
        match = match._replace(held=None)
    return _evolve(match, event)


def _evolve(match: Match, event: Event) -> Match:
    match event:
        case events.GameEvent():
            return match._replace(games=_evolve_games(match, event))
        case MatchFinished():
            return match._replace(result=event)
        case events.MatchReopened():
            return match._replace(result=None)
        case events.MatchSeated():
            return match._replace(seats=event.seats, forfeit=None, result=None, cut_short=())
        case events.MatchReset():
            voided = match.standing_games if event.cause == "withdrawal" else ()
            return match._replace(
                games=_struck_out(match),
                forfeit=None,
                result=None,
                cut_short=tuple(game.number for game in voided),
            )
        case events.WalkoverUndone():
            games = (
                game._replace(struck_out=False) if game.number in match.cut_short else game
                for game in match.games
            )
            return match._replace(games=tuple(games), forfeit=None, cut_short=())
        case events.MatchForfeited() | events.WalkoverGiven():
            return match._replace(games=_struck_out(match), forfeit=event)
        case events.TableChanged():
            return match._replace(table=event.table)
        case events.MatchCancelled():
            return match._replace(dropped="cancelled")
        case events.MatchAbandoned():
            return match._replace(dropped="abandoned")
        case events.MatchRestored():
            return match._replace(dropped=None)
    return match


def _evolve_games(match: Match, event: events.GameEvent) -> tuple[Game, ...]:
    games, at = match.games, event.game - 1
    if at == len(games) and isinstance(
        event, events.CodeSet | events.GameReported | events.TimeRanOut
    ):
        games += (Game(event.game, event.maker, match.opponent(event.maker)),)
    game = evolve_game(games[at], event)
    if game.reported and not game.ending:  # Undone back to nothing: its number is free again.
        return games[:at]
    return (*games[:at], game, *games[at + 1 :])


def _struck_out(match: Match) -> tuple[Game, ...]:
    return tuple(game._replace(struck_out=True) for game in match.games)


def deciding_games(match: Match, rules: Rules) -> list[Game] | None:
    """The games that settle the match, or None while more must be played."""
    # Paired by maker rather than by number, as a correction can void or revive an earlier game.
    ours, theirs = map(match.made_by, match.players)
    for pairs in range(rules.games // 2, min(len(ours), len(theirs)) + 1):
        games = ours[:pairs] + theirs[:pairs]
        if not all(game.ending for game in games):
            break
        level = compare(*match.totals(games), rules).ahead is None
        out_of_pairs = pairs - rules.games // 2 == rules.extra_pairs
        if not level or match.fixture.stage is None or out_of_pairs:
            return games
    return None


def verdict(match: Match, rules: Rules, seed: Callable[[int], int]) -> MatchFinished | None:
    """The result that follows from the seats, the forfeits and the games."""
    if None in match.seats:
        return None
    if match.forfeit or NOBODY in match.seats:
        out = (NOBODY, *(match.forfeit.losers if match.forfeit else ()))
        winner = next((player for player in match.players if player not in out), None)
        return MatchFinished("bye" if NOBODY in match.seats else "forfeit", winner, None)
    games = deciding_games(match, rules)
    if games is None:
        return None
    first, second = match.totals(games)
    ahead, fair = compare(first, second, rules)
    if ahead is not None:
        winner = match.players[ahead]
    else:
        winner = None if match.fixture.stage is None else min(match.players, key=seed)
    return MatchFinished("played", winner, (first.guesses, second.guesses), fair)
