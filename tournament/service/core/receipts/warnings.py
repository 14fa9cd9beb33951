"""What a change has undermined, in words, each with the way to put it right."""

from collections.abc import Iterator, Sequence
from functools import reduce

from tournament.domain import events
from tournament.domain.draw.field import Field
from tournament.domain.draw.undermined import (
    LeftOut,
    StaleCut,
    StalePairing,
    can_be_seated,
    undermined,
)
from tournament.domain.events import Fact
from tournament.domain.play import clock as clocks
from tournament.domain.play.clock import Clock
from tournament.domain.play.match import PLAYABLE
from tournament.domain.standings.scorecard import scorecards
from tournament.domain.tournament import Tournament
from tournament.messages import Hint, Message, Plural, command, hints
from tournament.service.core.names import Names, briefly


def warnings_of(facts: Sequence[Fact], before: Tournament, names: Names) -> list[Message]:
    found = [*_warnings(facts, before, names), *_called_off(facts, before, names)]
    for warning in found:
        warning.fields["slug"] = names.slug
    return found


def clock_warnings(before: Clock, facts: Sequence[Fact], names: Names) -> Iterator[Message]:
    """Where what the desk has done leaves a clock standing that it might take to be running."""
    number = before.match.number
    after = reduce(clocks.after, (event for n, event in facts if n == number), before)
    if (before.state, after.state) == ("running", "waiting"):
        yield Message(
            "An entry at the desk stops the clock, until both players say on their phones that "
            "they are ready."
        )
    if before.paused and not after.paused and after.hall_paused:
        yield Message(
            "It does not run yet, as every clock in {slug} is paused.",
            hints.RESUME_HALL,
            slug=names.slug,
        )


def _warnings(facts: Sequence[Fact], before: Tournament, names: Names) -> Iterator[Message]:
    for number, event in facts:
        if number and isinstance(event, events.MatchReset) and _loses_rows(number, facts, before):
            yield Message(
                "The rows recorded in {match} no longer count: these scores take their place.",
                match=names.match(number),
            )
        elif isinstance(event, events.DecisionLapsed) and event.cause:
            yield Message(
                "The decision between {players} lapses, as their tie is no longer as it was.",
                Hint("If they come level again, use {how}.", command("tournaments.decide"))
                if event.cause == "result"
                else None,
                players=briefly(names.each(event.order)),
            )
        elif isinstance(event, events.PlayerReinstated) and (
            event.entrant in before.field.withdrew_first
        ):
            yield Message(
                "{player} had withdrawn before being disqualified, and is still withdrawn.",
                Hint("To undo that too, use {how} again.", command("tournaments.reinstate")),
                player=names(event.entrant),
            )
        elif isinstance(event, events.DrawUndone) and (ruled := _ruled_on(before.field)):
            yield Message(
                "The rulings on {players} fall away with the draw. Anyone disqualified is no "
                "longer entered.",
                Hint(
                    "To give points again after the start, use {how}.",
                    command("tournaments.adjust"),
                )
                if before.field.adjustments
                else None,
                players=briefly(names.each(ruled)),
            )
        elif isinstance(event, events.TournamentAmended) and _leaves_tables(event, before):
            yield Message(
                "Matches that are ready or in play keep their tables.",
                Hint("To move one, use {how}.", command("matches.set_table")),
            )
    if unplayed := _waiting_to_play(facts, before):
        yield Message(
            "Those who have yet to play a match get no place, points or certificate: {players}.",
            players=briefly(names.each(unplayed)),
        )
    if _amendment_ends_it(facts, before):
        yield Message("The tournament now ends with round {round}.", round=len(before.field.rounds))
    for each in undermined(before, facts):
        match each:
            case StalePairing():
                yield _stale_pairing(each, names)
            case StaleCut():
                yield _stale_cut(each, names)
            case LeftOut():
                yield Plural(
                    "{players} has no place in round {round}, which was paired without them.",
                    "{players} have no place in round {round}, which was paired without them.",
                    _to_seat(before.after(facts)),
                    count=len(each.entrants),
                    players=briefly(names.each(each.entrants)),
                    round=each.round,
                )


def _called_off(facts: Sequence[Fact], before: Tournament, names: Names) -> Iterator[Message]:
    for number, event in facts:
        if number and isinstance(event, events.MatchCalledOff) and not before.match(number).begun:
            yield Hint(
                "If they have played it, {how} still takes its result.",
                command("matches.result"),
                match=names.match(number),
            )


def not_kept_apart(facts: Sequence[Fact], before: Tournament, names: Names) -> Iterator[Message]:
    """For the director alone."""
    drawn = {number for number, event in facts if isinstance(event, events.MatchScheduled)}
    asked = {frozenset(e.pair) for _, e in facts if isinstance(e, events.PlayersKeptApart)}
    if not (asked or (drawn and before.field.apart)):
        return
    after = before.after(facts)
    for match in after.open_matches():
        pair = frozenset(match.players)
        if pair in after.field.apart and (match.number in drawn or pair in asked):
            told = Message("{players} meet in {match}, as no other pairing was possible.")
            if pair in asked:
                told = Message("{players} have already been paired in {match}, which stands.")
            players = names.each(match.players)
            yield Message(told.text, players=players, match=names.match(match.number))


def _to_seat(after: Tournament) -> Message:
    if not can_be_seated(after.field, after.summaries()):
        return Message("Nobody is free to play them, unless another latecomer comes.")
    return Hint(
        "The director can seat them, with every other match left as it is, by using {how}.",
        command("rounds.repair", "latecomers"),
    )


def _loses_rows(number: int, facts: Sequence[Fact], before: Tournament) -> bool:
    scored = any(n == number and isinstance(event, events.GameReported) for n, event in facts)
    return scored and any(game.turns for game in before.match(number).standing_games)


def _waiting_to_play(facts: Sequence[Fact], before: Tournament) -> list[int]:
    """At an early finish. A bye is no sign of having been there."""
    if not any(isinstance(event, events.TournamentFinished) for _, event in facts):
        return []
    after = before.after(facts)
    cards = scorecards(after.rules, after.field, after.summaries())
    playing = {player for match in after.open_matches() for player in match.players}
    waiting = (n for n in after.field.active if n not in playing and not cards[n].count("lost"))
    return [entrant for entrant in waiting if not cards[entrant].took_part]


def _ruled_on(field: Field) -> list[int]:
    return sorted(field.disqualified.union(each.entrant for each in field.adjustments))


def _amendment_ends_it(facts: Sequence[Fact], before: Tournament) -> bool:
    if not any(isinstance(event, events.TournamentAmended) for _, event in facts):
        return False
    if not (before.field.started and before.field.left_to_draw(before.rules)):
        return False
    after = before.after(facts)
    return not after.field.left_to_draw(after.rules)


def _leaves_tables(event: events.TournamentAmended, before: Tournament) -> bool:
    seated = sum(match.status in PLAYABLE for match in before.open_matches())
    is_renumbered = event.rules.first_table != before.rules.first_table
    is_crowded = event.rules.boards != before.rules.boards and seated > (
        event.rules.boards or seated
    )
    return is_crowded or (is_renumbered and bool(seated))


def _stale_pairing(stale: StalePairing, names: Names) -> Message:
    repair = command("rounds.repair")
    if not stale.begun:
        hint = Hint("To pair round {last} afresh, use {how}.", repair)
    elif stale.matches - len(stale.begun) > 1:
        hint = Hint("To pair afresh those who have not begun round {last}, use {how}.", repair)
    else:
        hint = Hint(
            "To play round {last} again, clear {matches} with {reset}, then use {how}.",
            repair,
            reset=command("matches.reset"),
            matches=briefly(list(map(names.match, stale.begun))),
        )
    return Plural(
        "Round {last} was paired from the earlier result, and stands.",
        "The rounds up to {last} were paired from the earlier result, and stand.",
        hint,
        count=stale.last - stale.first + 1,
        last=stale.last,
    )


def _stale_cut(stale: StaleCut, names: Names) -> Message:
    again, undo = command("rounds.next"), command("rounds.undo")
    if stale.begun:
        hint = Hint(
            "To draw it again, clear {matches} with {reset}, then use {undo} and {how}.",
            again,
            undo=undo,
            reset=command("matches.reset"),
            matches=briefly(list(map(names.match, reversed(stale.begun)))),
        )
    else:
        hint = Hint("To draw it again, use {undo}, then {how}.", again, undo=undo)
    if not (stale.dropping_out or stale.coming_in):
        return Message("The playoff was seeded from the earlier standings, and stands.", hint)
    out, due = (briefly(names.each(players)) for players in stale[:2])
    return Message(
        "The playoff stands as it was drawn, though the standings have changed.",
        Message("{players} would no longer qualify.", players=out) if out else None,
        Message("{players} would now qualify.", players=due) if due else None,
        hint,
    )
