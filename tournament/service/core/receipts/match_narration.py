"""The sentence for each event of a match, which `narrate` completes. No sentence names a peg."""

from collections.abc import Callable
from typing import Any

from tournament.domain import events
from tournament.domain.events import NOBODY
from tournament.domain.play.match import Match
from tournament.domain.play.pegs import Feedback
from tournament.domain.text import rounded
from tournament.messages import Label, Listed, Message, Plural
from tournament.service.core.names import Names, briefly
from tournament.service.core.receipts.fair_scores import fair_result, in_guesses, solo_result


def _pairing(_: events.Event, match: Match, names: Names) -> Message:
    if match.is_solo:
        return Message("{player} plays {match}.", player=names(match.players[0]))
    if not match.fixture.round:
        return _at_a_table(match.fixture.table, match, names)
    if match.seats != (NOBODY, NOBODY):
        first, second = (_seat(match, side, names) for side in (0, 1))
        return Message("{match} is {first} v {second}.", first=first, second=second)
    if match.fixture.if_needed:
        return Message("No second final is needed.")
    return Message("{match} has no players.")


def _at_a_table(table: int, match: Match, names: Names) -> Message:
    first, second = (_seat(match, side, names) for side in (0, 1))
    return Message(
        "Table {table}: {first} v {second} ({match}).", table=table, first=first, second=second
    )


def _seat(match: Match, side: int, names: Names) -> Message | str:
    seat, source = match.seats[side], match.fixture.sources[side]
    if seat is not None:
        return names.of(seat) or Label("an empty seat", "nobody")
    if source.kind == "winner":
        return Message("the winner of match {number}", number=source.number)
    return Message("the loser of match {number}", number=source.number)


def _match_finished(event: events.MatchFinished, match: Match, names: Names) -> Message:
    if match.is_solo:
        score = event.how == "played" and event.score
        return solo_result(names(match.players[0]), score, stopped=bool(match.walked_over))
    if event.fair:
        totals = [in_guesses(total.fair) for total in match.totals(match.counted_games)]
        return fair_result(names.each(match.players), totals, names.of(event.winner))
    if event.winner is None:
        return _no_winner(event, match, names)
    winner, loser = names(event.winner), names.of(match.opponent(event.winner))
    if loser is None:
        return Message("{winner} walks through {match}.", winner=winner)
    if not event.score:
        return Message("{winner} beats {loser} by forfeit.", winner=winner, loser=loser)
    fewer, more = sorted(event.score)
    if fewer == more:
        return Plural(
            "Level at {count} guess each; {winner} beats {loser} as the better seed.",
            "Level at {count} guesses each; {winner} beats {loser} as the better seed.",
            count=fewer,
            winner=winner,
            loser=loser,
        )
    return Plural(
        "{winner} beats {loser}, {count} guess to {more}.",
        "{winner} beats {loser}, {count} guesses to {more}.",
        count=fewer,
        more=more,
        winner=winner,
        loser=loser,
    )


def _no_winner(event: events.MatchFinished, match: Match, names: Names) -> Message:
    if event.score:
        # Two fields, not a list: joining a list imports Babel, which would slow a move down.
        first, second = names.each(match.players)
        return Plural(
            "{first} and {second} draw, {count} guess each.",
            "{first} and {second} draw, {count} guesses each.",
            count=event.score[0],
            first=first,
            second=second,
        )
    if event.how == "forfeit":
        return Message("Nobody wins {match}.")
    return Message("{match} will not be played.")


def _forfeit(
    event: events.MatchForfeited | events.WalkoverGiven, match: Match, names: Names
) -> Message:
    first, *others = names.each(event.losers)
    if match.is_solo:
        return Message("The games that {player} has not finished count as unsolved.", player=first)
    if others:
        return Message("{first} and {second} forfeit {match}.", first=first, second=others[0])
    return Message("{player} forfeits {match}.", player=first)


def _guess(event: events.GuessMade, match: Match, names: Names) -> Message:
    player = names(match.game(event.game).breaker)
    if event.flagged:
        return Message(
            "{player} guesses row {row}, breaking a duplicate rule.", player=player, row=event.row
        )
    return Message("{player} guesses row {row}.", player=player, row=event.row)


def _feedback(event: events.FeedbackGiven) -> Message:
    right = Feedback(event.black, event.white)
    if event.placed:
        return Message("{right} (wrongly marked {placed})", right=right, placed=event.placed)
    return right.message


def _mark_ruled(event: events.WrongMarkRuled, *_: object) -> Message:
    if event.placed is None:
        return Message(
            "Row {row} of game {game} was marked rightly.", row=event.row, game=event.game
        )
    return Message(
        "Row {row} of game {game} was wrongly marked {placed}.",
        row=event.row,
        game=event.game,
        placed=event.placed,
    )


def _game_ended(
    event: events.GameFinished | events.GameReported, match: Match, names: Names
) -> Message:
    game = match.game(event.game)
    breaker, score = names(game.breaker), event.score or 0
    if event.status == "cracked":
        return Plural(
            "{breaker} cracks the code in {count} guess.",
            "{breaker} cracks the code in {count} guesses.",
            count=score,
            breaker=breaker,
        )
    if event.status == "uncracked":
        return Message(
            "{maker}'s code holds, and {breaker} scores {score}.",
            maker=names(game.maker),
            breaker=breaker,
            score=score,
        )
    if event.status == "awarded":
        return Message(
            "Game {game} is awarded to {breaker}, who scores {score}.",
            game=event.game,
            breaker=breaker,
            score=score,
        )
    return Message(
        "Game {game} is void after a wrong mark, and is played again with a new code.",
        game=event.game,
    )


OF_A_MATCH: dict[type[events.Event], Callable[[Any, Match, Names], Message]] = {
    events.MatchScheduled: _pairing,
    events.MatchSeated: _pairing,
    events.TableChanged: lambda e, *_: Message("{match} is now at table {table}.", table=e.table),
    events.MatchQueued: lambda *_: Message("{match} is waiting for a free board."),
    events.MatchCalled: lambda e, match, names: _at_a_table(e.table, match, names),
    events.LeftWaiting: lambda e, _, names: Message(
        "Waiting: {players}.", players=Listed(briefly(names.each(e.entrants)), "commas")
    ),
    events.MatchCalledOff: lambda e, match, names: Message(
        "{match}, against {opponent}, is called off. Nobody loses it.",
        opponent=names(match.opponent(e.entrant)),
    ),
    events.MatchForfeited: _forfeit,
    events.WalkoverGiven: _forfeit,
    events.WalkoverUndone: lambda _, match, __: (
        Message("{match} goes on from where it stopped.")
        if match.is_solo
        else Message("The forfeit of {match} is taken back.")
    ),
    events.MatchRestored: lambda *_: Message("{match} is to be played after all."),
    events.MatchFinished: _match_finished,
    events.MatchReopened: lambda *_: Message("{match} is open again."),
    events.MatchReset: lambda *_: Message("All that was recorded in {match} is void."),
    events.MatchCancelled: lambda *_: Message("{match} is cancelled."),
    events.MatchAbandoned: lambda *_: Message("{match} will not be played."),
    events.CodeSet: lambda e, _, names: Message(
        "{player} sets the code for game {game}.", player=names(e.maker), game=e.game
    ),
    events.GuessMade: _guess,
    events.FeedbackGiven: lambda e, *_: Message("{feedback}.", feedback=_feedback(e)),
    events.TimeRanOut: lambda e, _, names: Message(
        "{player} is out of time.", player=names(e.entrant)
    ),
    events.GameReported: _game_ended,
    events.GameFinished: _game_ended,
    events.FairScoreGiven: lambda e, match, names: Message(
        "With the luck taken out, {breaker} scores {fair:.2f}.",
        breaker=names(match.game(e.game).breaker),
        fair=rounded(in_guesses(e.thousandths)),
    ),
    events.GameVoided: lambda e, *_: Message("Game {game} of {match} is void.", game=e.game),
    events.GuessUndone: lambda e, *_: Message(
        "Row {row} of game {game} is undone.", row=e.row, game=e.game
    ),
    events.CodeUndone: lambda e, *_: Message("The code of game {game} is undone.", game=e.game),
    events.TimeoutUndone: lambda e, *_: Message(
        "The timeout in game {game} is undone.", game=e.game
    ),
    events.CodeCorrected: lambda e, *_: Message(
        "The code of game {game} is corrected.", game=e.game
    ),
    events.GuessCorrected: lambda e, *_: Message(
        "Row {row} of game {game} is corrected.", row=e.row, game=e.game
    ),
    events.GuessInserted: lambda e, *_: Message(
        "A skipped row is put in as row {row} of game {game}.", row=e.row, game=e.game
    ),
    events.MoveHeld: lambda e, _, names: Message(
        "A move of {player} comes late, and is kept for the director.", player=names(e.entrant)
    ),
    events.LateMoveRuled: lambda e, _, names: (
        Message("The late move of {player} is accepted.", player=names(e.entrant))
        if e.accepted
        else Message("The late move of {player} does not count.", player=names(e.entrant))
    ),
    events.FeedbackCorrected: lambda e, *_: Message(
        "Row {row} now earns {feedback}.", row=e.row, feedback=_feedback(e)
    ),
    events.WrongMarkRuled: _mark_ruled,
    events.PlayerReady: lambda e, _, names: Message("{player} is ready.", player=names(e.entrant)),
    events.ClockPaused: lambda *_: Message("The clock of {match} is paused."),
    events.ClockResumed: lambda *_: Message("The clock of {match} is resumed."),
    events.TimeGiven: lambda e, _, names: Plural(
        "{player} is given {count:,} second.",
        "{player} is given {count:,} seconds.",
        count=e.seconds,
        player=names(e.entrant),
    ),
}
