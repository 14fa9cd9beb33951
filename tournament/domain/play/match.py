"""One match: two seats, the games played between them, and who won."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Literal, NamedTuple

from tournament.domain import events
from tournament.domain.errors import NotFound
from tournament.domain.events import NOBODY, PROGRAM, Event, MatchFinished, MatchScheduled, Seats
from tournament.domain.play.game import Game
from tournament.domain.play.game import evolve as evolve_game
from tournament.domain.play.scoring import Total, compare, total
from tournament.domain.rules import Rules
from tournament.messages import hints

Status = Literal["waiting", "queued", "ready", "playing", "finished", "abandoned", "cancelled"]
"""A match is `waiting` for its players, and `queued` for a board."""
PLAYABLE: tuple[Status, ...] = ("ready", "playing")
OPEN: tuple[Status, ...] = ("waiting", "queued", *PLAYABLE)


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
    discarded: tuple[int, ...] = ()
    """Those of them that have been voided since, and so will not go on."""
    held: events.MoveHeld | None = None
    queued: bool = False
    called_off_by: int | None = None
    left_waiting: tuple[int, ...] = ()
    """An arena's line, if this was the last match of a pairing."""

    @property
    def status(self) -> Status:
        if self.dropped:
            return self.dropped
        if self.result:
            return "finished"
        if None in self.seats:
            return "waiting"
        if self.standing_games or self.begun:
            return "playing"
        return "queued" if self.queued else "ready"

    @property
    def players(self) -> tuple[int, int]:
        first, second = self.seats
        return first or NOBODY, second or NOBODY

    @property
    def is_solo(self) -> bool:
        return self.seats[1] == PROGRAM

    @property
    def people(self) -> tuple[int, ...]:
        return self.players[:1] if self.is_solo else self.players

    @property
    def begun(self) -> bool:
        """Whether it holds play or a forfeit. A walkover does not count: `settle` can redo it."""
        played = any(not game.is_untouched for game in self.standing_games)
        return played or isinstance(self.forfeit, events.MatchForfeited)

    @property
    def walked_over(self) -> tuple[int, ...]:
        """Those who lose it for having left the tournament."""
        return self.forfeit.losers if isinstance(self.forfeit, events.WalkoverGiven) else ()

    @property
    def resumable(self) -> list[int]:
        return [number for number in self.cut_short if number not in self.discarded]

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
        """Whether both players have made as many codes, as they need not in a solo match."""
        return self.is_solo or 2 * len(self.made_by(self.players[0])) == len(self.counted_games)

    @property
    def next_maker(self) -> int:
        counted, standing = self.counted_games, self.standing_games
        if self.is_solo:
            return PROGRAM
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
        case events.GameVoided() if event.game in match.cut_short:
            return match._replace(discarded=(*match.discarded, event.game))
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
                game._replace(struck_out=False) if game.number in match.resumable else game
                for game in match.games
            )
            return match._replace(games=tuple(games), forfeit=None, cut_short=())
        case events.WalkoverGiven() if match.is_solo:  # Its finished games stand.
            unfinished = tuple(game.number for game in match.standing_games if not game.ending)
            games = (g._replace(struck_out=g.struck_out or not g.ending) for g in match.games)
            return match._replace(games=tuple(games), forfeit=event, cut_short=unfinished)
        case events.MatchForfeited() | events.WalkoverGiven():
            return match._replace(games=_struck_out(match), forfeit=event)
    return _evolve_place(match, event)


def _evolve_place(match: Match, event: Event) -> Match:
    """Where it is to be played, and whether."""
    match event:
        case events.MatchQueued():
            return match._replace(queued=True)
        case events.MatchCalled():
            return match._replace(queued=False, table=event.table)
        case events.LeftWaiting():
            return match._replace(left_waiting=event.entrants)
        case events.MatchCalledOff():
            return match._replace(dropped="abandoned", called_off_by=event.entrant)
        case events.TableChanged():
            return match._replace(table=event.table)
        case events.MatchCancelled():
            return match._replace(dropped="cancelled")
        case events.MatchAbandoned():
            return match._replace(dropped="abandoned")
        case events.MatchRestored():
            return match._replace(dropped=None, called_off_by=None)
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
    if match.is_solo:
        games = match.counted_games[: rules.games]
        return games if len(games) == rules.games and all(g.ending for g in games) else None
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
    if match.is_solo:
        return _solo_verdict(match, rules)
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


def _solo_verdict(match: Match, rules: Rules) -> MatchFinished | None:
    """Nobody wins. If it was cut short, each game that was not finished counts as unsolved."""
    if not (match.forfeit or deciding_games(match, rules)):
        return None
    finished = [game for game in match.games if game.score is not None]
    score = total(finished).guesses + (rules.games - len(finished)) * rules.unsolved_score
    has_played = finished or any(match.game(number).turns for number in match.cut_short)
    return MatchFinished("played" if has_played else "forfeit", None, (score, 0))
