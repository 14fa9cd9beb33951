"""Each event as a sentence, for receipts and the log alike. No sentence names a peg."""

from collections.abc import Callable
from typing import Any

from tournament.domain import events
from tournament.domain.errors import listed
from tournament.domain.events import NOBODY, Fact
from tournament.domain.play.match import Match
from tournament.domain.play.pegs import Feedback
from tournament.domain.text import counted
from tournament.domain.tournament import Tournament
from tournament.service.transaction.names import Names, briefly


def narrate(fact: Fact, after: Tournament, names: Names) -> str:
    """`after` is the tournament with the fact taken in."""
    number, event = fact
    told = _SENTENCES[type(event)]
    if number is None:
        return told(event, names) if callable(told) else told.format(e=event, slug=names.slug)
    match = after.match(number)
    if callable(told):
        return told(event, match, names)
    return told.format(e=event, match=names.match(number))


def _some(numbers: tuple[int, ...], names: Names) -> str:
    return listed(briefly(names.each(numbers)))


def _round_paired(event: events.RoundPaired, names: Names) -> str:
    sentence = f"Round {event.round} is paired."
    if event.bye:
        sentence += f" {names(event.bye)} has the bye."
    if event.half_byes:
        sentence += f" Half bye: {_some(event.half_byes, names)}."
    return f"{sentence} Absent: {_some(event.absent, names)}." if event.absent else sentence


def _cut_drawn(event: events.CutDrawn, names: Names) -> str:
    sentence = f"The playoff is drawn: {_some(event.seeds, names)}."
    if event.passed_over:
        sentence += (
            f" A tie across the line went to the better seed, leaving out "
            f"{_some(event.passed_over, names)}; to choose, use `round undo {names.slug}`, then "
            f"`round next {names.slug} --qualify NAME`."
        )
    return sentence


def _pairing(_: events.Event, match: Match, names: Names) -> str:
    seats = [
        f"the {source.kind} of match {source.number}" if seat is None else names.of(seat)
        for seat, source in zip(match.seats, match.fixture.sources, strict=True)
    ]
    if match.fixture.if_needed and not any(seats):
        return "No second final is needed."
    if not any(seats):
        return f"{names.match(match.number)} has no players."
    return f"{names.match(match.number)} is {seats[0] or 'nobody'} v {seats[1] or 'nobody'}."


def _match_finished(event: events.MatchFinished, match: Match, names: Names) -> str:
    ref = names.match(match.number)
    if event.winner is None:
        if event.score:
            return f"{_some(match.players, names)} draw, {counted(event.score[0], 'guess')} each."
        return f"Nobody wins {ref}." if event.how == "forfeit" else f"{ref} will not be played."
    winner, loser = names(event.winner), match.opponent(event.winner)
    if loser == NOBODY:
        return f"{winner} walks through {ref}."
    if not event.score:
        return f"{winner} beats {names(loser)} by forfeit."
    fewer, more = sorted(event.score)
    if fewer == more:
        each = counted(fewer, "guess")
        return f"Level at {each} each; {winner} beats {names(loser)} as the better seed."
    return f"{winner} beats {names(loser)}, {counted(fewer, 'guess')} to {more}."


def _feedback(event: events.FeedbackGiven, _: Match, __: Names) -> str:
    right = Feedback(event.black, event.white)
    return f"{right} (wrongly marked {event.placed})." if event.placed else f"{right}."


def _game_ended(
    event: events.GameFinished | events.GameReported, match: Match, names: Names
) -> str:
    game = match.game(event.game)
    breaker = names(game.breaker)
    if event.status == "cracked":
        return f"{breaker} cracks the code in {counted(event.score or 0, 'guess')}."
    if event.status == "uncracked":
        return f"{names(game.maker)}'s code holds, and {breaker} scores {event.score}."
    if event.status == "awarded":
        return f"Game {event.game} is awarded to {breaker}, who scores {event.score}."
    return f"Game {event.game} is void after a wrong mark, and is played again with a new code."


def _forfeit(
    event: events.MatchForfeited | events.WalkoverGiven, match: Match, names: Names
) -> str:
    verb = "forfeits" if len(event.losers) == 1 else "forfeit"
    return f"{_some(event.losers, names)} {verb} {names.match(match.number)}."


_SEEDINGS = {
    "entry": "in order of entry",
    "rating": "by rating",
    "ladder": "by the ladder",
    "random": "by a random draw",
}

_SENTENCES: dict[type[Any], str | Callable[..., str]] = {
    events.TournamentCreated: "Created {slug} ({e.rules.format}).",
    events.TournamentAmended: "Amended {slug}.",
    events.PlayersEntered: lambda e, names: f"Entered {_some(e.entrants, names)}.",
    events.PlayerWithdrew: lambda e, names: f"{names(e.entrant)} withdraws.",
    events.PlayerReturned: lambda e, names: f"{names(e.entrant)} returns.",
    events.PlayersSeeded: lambda e, _: f"Seeded {len(e.seeds):,} players {_SEEDINGS[e.method]}.",
    events.TournamentStarted: "Started {slug}.",
    events.GroupsDrawn: lambda e, _: f"Drew {len(e.groups)} groups.",
    events.DrawUndone: "The draw is taken back.",
    events.RoundPaired: _round_paired,
    events.RoundUndone: "Round {e.round} is taken back.",
    events.CutDrawn: _cut_drawn,
    events.CutUndone: "The playoff is taken back.",
    events.TournamentFinished: "Finished {slug} early.",
    events.MatchScheduled: _pairing,
    events.MatchSeated: _pairing,
    events.MatchForfeited: _forfeit,
    events.WalkoverGiven: _forfeit,
    events.MatchFinished: _match_finished,
    events.MatchReopened: "{match} is open again.",
    events.MatchReset: "All that was recorded in {match} is void.",
    events.MatchCancelled: "{match} is cancelled.",
    events.MatchAbandoned: "{match} will not be played.",
    events.CodeSet: lambda e, _, names: f"{names(e.maker)} sets the code for game {e.game}.",
    events.GuessMade: lambda e, match, names: (
        f"{names(match.game(e.game).breaker)} guesses row {e.row}"
        + (", breaking a duplicate rule." if e.flagged else ".")
    ),
    events.FeedbackGiven: _feedback,
    events.TimeRanOut: lambda e, _, names: f"{names(e.entrant)} is out of time.",
    events.GameReported: _game_ended,
    events.GameFinished: _game_ended,
    events.GameVoided: "Game {e.game} of {match} is void.",
    events.GuessUndone: "Row {e.row} of game {e.game} is undone.",
    events.CodeUndone: "The code of game {e.game} is undone.",
    events.TimeoutUndone: "The timeout in game {e.game} is undone.",
    events.CodeCorrected: "The code of game {e.game} is corrected.",
    events.GuessCorrected: "Row {e.row} of game {e.game} is corrected.",
    events.FeedbackCorrected: lambda e, *rest: f"Row {e.row} now earns {_feedback(e, *rest)}",
    events.PlayerReady: lambda e, _, names: f"{names(e.entrant)} is ready.",
    events.ClockPaused: "The clock of {match} is paused.",
    events.ClockResumed: "The clock of {match} is resumed.",
    events.TimeGiven: lambda e, _, names: (
        f"{names(e.entrant)} is given {counted(e.seconds, 'second')}."
    ),
    events.HallPaused: lambda e, names: (
        f"Every clock in {names.slug} is paused"
        + (f", as of {counted(e.outage, 'second')} ago." if e.outage else ".")
    ),
    events.HallResumed: "The clocks in {slug} are resumed.",
}
