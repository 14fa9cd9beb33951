"""What a change says of itself: what happened, and what comes next."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from tournament.domain import events
from tournament.domain.errors import Forbidden
from tournament.domain.events import Fact
from tournament.domain.play.clock import is_timed
from tournament.domain.play.match import Match
from tournament.domain.play.scoring import is_left_to_guesses
from tournament.domain.rules import Rules
from tournament.domain.taking_back import directors_alone
from tournament.domain.tournament import Tournament
from tournament.messages import Message, Plural, hints
from tournament.service.core.event_stream import EventStream, are_only_rows
from tournament.service.core.names import Names
from tournament.service.core.receipts.deferred import later
from tournament.service.core.receipts.fair_scores import KEPT_BACK
from tournament.service.core.receipts.match_views import match_detail, turn_view
from tournament.service.core.receipts.narration import narrate
from tournament.service.core.receipts.next_step import advice, next_step
from tournament.service.core.receipts.secrecy import Secrecy
from tournament.service.core.receipts.views import (
    GameView,
    MatchDetail,
    Receipt,
    TurnView,
)

# A draw makes these by the hundred, so a receipt counts them. A dry run lists them.
COUNTED: dict[type[events.Event], Callable[[int], Message]] = {
    events.MatchCancelled: lambda n: Plural(
        "{count:,} match cancelled.", "{count:,} matches cancelled.", count=n
    ),
    events.MatchAbandoned: lambda n: Plural(
        "{count:,} match left unplayed.", "{count:,} matches left unplayed.", count=n
    ),
    events.MatchRestored: lambda n: Plural(
        "{count:,} match restored.", "{count:,} matches restored.", count=n
    ),
    events.MatchScheduled: lambda n: Plural(
        "{count:,} match scheduled.", "{count:,} matches scheduled.", count=n
    ),
    events.MatchQueued: lambda n: Plural(
        "{count:,} match waits for a board.", "{count:,} matches wait for a board.", count=n
    ),
}
_COUNTED_IN_SOLO: dict[type[events.Event], Callable[[int], Message]] = COUNTED | {
    events.WalkoverGiven: lambda n: Plural(
        "{count:,} player’s unfinished games count as unsolved.",
        "{count:,} players’ unfinished games count as unsolved.",
        count=n,
    ),
    events.WalkoverUndone: COUNTED[events.MatchRestored],
}


def record(
    stream: EventStream, facts: Sequence[Fact], *, match: int | None = None, cascade: bool = True
) -> Receipt:
    """Store a decision with all that follows from it. `match` is the one that it was about."""
    start, dry_run = stream.head.seq, stream.dry_run
    facts, voided = settled = stream.settled(facts)
    warnings = _warnings(stream, facts, match)
    # After a dry run, the next step is as it was, and a game that it has ended is still in play.
    step = next_step(stream) if dry_run else None
    still = stream.state.match(match) if dry_run and match is not None else None
    stream.commit(settled, cascade=cascade or dry_run)
    after = stream.state

    played = None if match is None else after.match(match)
    detail = game = turn = None
    if played:
        names, secrecy = stream.names.kept_for(played), Secrecy(still or played)
        detail = cache(partial(match_detail, played, after.rules, names, secrecy))
        game = later(lambda: game_moved_in(detail(), facts))
        turn = turn_view(played, after.rules, names)

    if step:
        voids = Message("It voids play.", hints.CASCADE) if voided and not cascade else None
        upcoming = nothing_stored(voids)
    elif played and turn:
        # This match is still open, so there is no need to ask about the others.
        step, upcoming = "play", next_move(played, turn, after.rules.games)
    else:
        step = next_step(stream)
        upcoming = advice(step, stream)
    changes = list(changes_in(facts, after, stream.names, in_full=dry_run))
    if detail and _only_rescored(match, facts) and (rescored := detail().fair_result):
        changes.append(rescored)
    if played and _is_left_to_guesses(played, after.rules, facts):
        changes.append(Message("Guesses decide this match, as one of its games has no fair score."))
    if facts and not turn and stream.is_over:
        from tournament.service.core.heats import doubts_raised_by

        warnings += doubts_raised_by(stream)
    say = stream.reader.say
    stored = stream.head.seq > start and not dry_run
    return Receipt(
        tournament=stream.slug,
        changes=list(map(say, changes)),
        next=say(upcoming),
        match=later(detail) if detail else None,
        game=game,
        first_seq=start + 1 if stored else None,
        last_seq=stream.head.seq if stored else None,
        dry_run=dry_run,
        next_step=step,
        warnings=list(map(say, warnings)),
        tried_at=start if dry_run else None,
    )


def _warnings(stream: EventStream, facts: Sequence[Fact], match: int | None) -> list[Message]:
    timed = match and stream.signature.via == "desk" and is_timed(stream.state.rules)
    if not timed and are_only_rows(facts):
        return []
    from tournament.service.core.receipts.warnings import (
        clock_warnings,
        not_kept_apart,
        warnings_of,
    )

    warnings = warnings_of(facts, stream.state, stream.names)
    if stream.signature.role in (None, "director"):
        warnings += not_kept_apart(facts, stream.state, stream.names)
    if match and timed:
        warnings += clock_warnings(stream.clock(stream.state.match(match)), facts, stream.names)
    return warnings


def record_in(
    stream: EventStream,
    match: Match,
    decided: Sequence[events.Event],
    *,
    cascade: bool = False,
) -> Receipt:
    is_a_scorekeepers = decided and match.result and stream.signature.role == "scorekeeper"
    if why := is_a_scorekeepers and directors_alone(stream.state, match, is_over=stream.is_over):
        raise Forbidden(
            "result-relied-on",
            "Only the director can change {match} now, as {why}.",
            match=match.number,
            why=why,
        )
    facts = [Fact(match.number, event) for event in decided]
    return record(stream, facts, match=match.number, cascade=cascade)


def game_moved_in(match: MatchDetail, facts: Sequence[Fact]) -> GameView | None:
    """The first of the match's games that these facts touch, if it is still there."""
    moved = (e.game for n, e in facts if n == match.number and isinstance(e, events.GameEvent))
    number = next(moved, 0)
    return match.games[number - 1] if 0 < number <= len(match.games) else None


def _only_rescored(match: int | None, facts: Sequence[Fact]) -> bool:
    """Its fair totals were worked out again, and no new result is there to tell them."""
    kinds = {type(event) for number, event in facts if number == match}
    return events.FairScoreGiven in kinds and events.MatchFinished not in kinds


def _is_left_to_guesses(match: Match, rules: Rules, facts: Sequence[Fact]) -> bool:
    if match.is_solo or not match.result or Fact(match.number, match.result) not in facts:
        return False
    return is_left_to_guesses(*match.totals(match.counted_games), rules)


def changes_in(
    facts: Sequence[Fact],
    after: Tournament,
    names: Names,
    *,
    in_full: bool = False,
    now: Tournament | None = None,
) -> Iterator[Message]:
    """Give `now` to tell of an earlier command, as an undo may since have made its luck secret."""
    tally: Counter[type[events.Event]] = Counter()
    is_a_start = any(isinstance(event, events.TournamentStarted) for _, event in facts)
    for fact in facts:
        number, event = fact
        match = after.match(number) if number else None
        if match and _is_counted(event, match, is_a_start) and (match.is_solo or not in_full):
            tally[type(event)] += 1
        elif (
            now and number and Secrecy(now.match(number)).hides_luck_in(event, after.match(number))
        ):
            yield KEPT_BACK
        elif not _goes_without_saying(event, match):
            yield narrate(fact, after, names)
    for kind, matches in tally.items():
        yield _COUNTED_IN_SOLO[kind](matches)
    if not facts:
        yield Message("Nothing has changed.")


def _is_counted(event: events.Event, match: Match, is_a_start: bool) -> bool:
    if isinstance(event, events.MatchScheduled) and not (match.fixture.round or is_a_start):
        return False  # Somebody is waiting to hear of it.
    return type(event) in (_COUNTED_IN_SOLO if match.is_solo else COUNTED)


def _goes_without_saying(event: events.Event, match: Match | None) -> bool:
    if match and match.is_solo:
        is_the_first = isinstance(event, events.CodeSet) and event.game == 1
        is_cut_short = isinstance(event, events.MatchFinished) and match.walked_over
        if is_the_first or is_cut_short or isinstance(event, events.MatchReopened):
            return True
    if isinstance(event, events.GuessMade):
        return not event.flagged
    if isinstance(event, events.TableChanged):
        return event.cause == "renumbering"
    if isinstance(event, events.DecisionLapsed):
        return event.cause is not None  # It is told as a warning.
    return event == events.MatchFinished("bye", None, None)


def nothing_stored(hint: Message | None = None) -> Message:
    return Message("This was a dry run, and nothing was stored.", hint)


def next_move(match: Match, turn: TurnView, regular_games: int) -> Message:
    if turn.move == "guess":
        return turn.message
    counted_games = match.counted_games
    if len(counted_games) >= regular_games and match.between_pairs:
        first, second = match.totals(counted_games)
        if first.guesses != second.guesses:
            return Message("Level on fair score, so two more games are played: {turn}", turn=turn)
        return Plural(
            "Level at {count} guess each, so two more games are played: {turn}",
            "Level at {count} guesses each, so two more games are played: {turn}",
            count=first.guesses,
            turn=turn,
        )
    return Message(
        "Next, {player} sets the code for game {game}.", player=turn.player, game=turn.game
    )
