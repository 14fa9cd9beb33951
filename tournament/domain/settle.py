"""What follows from a change. Play and corrections alike move a tournament on only through here."""

import heapq
import random
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from tournament.domain import events, reasons
from tournament.domain.draw.field import Field
from tournament.domain.draw.formats import format_of
from tournament.domain.errors import Conflict
from tournament.domain.events import NOBODY, Event, Fact, Seats
from tournament.domain.play.game import judge
from tournament.domain.play.match import OPEN, Match, deciding_games, verdict
from tournament.domain.play.program import next_code
from tournament.domain.play.scoring import fair_score_given, lacks_fair_score
from tournament.domain.tournament import Tournament
from tournament.messages import Hint, command

if TYPE_CHECKING:
    from tournament.domain.draw.tables import Playable

_LEAVING = events.PlayerWithdrew | events.PlayerDisqualified
_SECURE = random.SystemRandom()


def settle(
    tournament: Tournament, facts: Sequence[Fact], playable: "Playable" = lambda _: ()
) -> list[Fact]:
    """The further facts that follow from these. Only the matches that they affect are read.

    `playable` tells of the others, so that none of their tables is given away.
    """
    draft, followed = tournament.after(facts), list[Fact]()

    def take_in(more: Iterable[Fact]) -> None:
        for fact in more:
            followed.append(fact)
            draft.evolve(fact)

    of_the_field = any(fact.match is None for fact in facts) and draft.field.started
    if of_the_field:
        take_in(format_of(draft.rules).follow(draft, facts))
    told = [*facts, *followed]
    drawn = {n for n, event in told if n and isinstance(event, events.MatchScheduled)}
    leavers = {event.entrant for _, event in facts if isinstance(event, _LEAVING)}
    reached = {number for number, _ in told if number} - drawn
    if leavers:
        reached |= {match.number for match in draft.open_matches() if leavers & set(match.seats)}
    take_in(_results(tournament, draft, reached, leaving=bool(leavers)))
    _require_still_finished(tournament, draft, reached)
    if of_the_field or any(_place(tournament, n) != _place(draft, n) for n in reached):
        from tournament.domain.draw.queue import seatings

        for seating in seatings(tournament, draft, reached, drawn, playable):
            take_in(seating)
    for number in sorted({number for number, _ in (*facts, *followed) if number}):
        codes = next_code(draft.match(number), draft.rules, _SECURE)
        take_in(Fact(number, code) for code in codes)
    if moved := {fact.match for fact in (*facts, *followed) if _may_move_places(fact, draft)}:
        followed += _lapses(draft, moved, "ruling" if facts[0].match is None else "result")
    return followed


def _results(
    tournament: Tournament, draft: Tournament, reached: set[int], *, leaving: bool
) -> Iterator[Fact]:
    """Of the `reached` matches, to which it adds those that they feed."""
    fed: set[int] = set()
    # A match feeds only later numbers, so in this order each is visited once.
    due = sorted(reached)
    while due:
        before = tournament.match(heapq.heappop(due))
        number = before.number
        # An ordinary move cannot meet a withdrawn player, so it need not read the field.
        disturbed = number in fed or bool(leaving or before.result or before.dropped)
        yield from (Fact(number, event) for event in _consequences(draft, number, disturbed))
        if _outcome(draft.match(number)) != _outcome(before):
            fed.update(before.fixture.feeds)
            for later in set(before.fixture.feeds) - reached:
                reached.add(later)
                heapq.heappush(due, later)


def _place(tournament: Tournament, number: int) -> tuple[str, int]:
    return tournament.match(number).status, tournament.match(number).table


def voided_matches(followed: Sequence[Fact]) -> list[int]:
    """The begun matches whose play `settle` has thrown away."""
    return [number for number, event in followed if number and isinstance(event, events.MatchReset)]


def seats_for(tournament: Tournament, match: Match) -> Seats:
    sources = match.fixture.sources
    first, second = (
        source.number
        if source.kind == "entrant"
        else tournament.match(source.number).sends_on(source.kind)
        for source in sources
    )
    if match.fixture.if_needed and first is not None:
        # A second final is played only if the first was lost by the player unbeaten until then.
        unbeaten = tournament.match(sources[0].number).seats[0]
        if first == NOBODY or first != unbeaten:
            return NOBODY, NOBODY
    return first, second


def _require_still_finished(before: Tournament, after: Tournament, changed: set[int]) -> None:
    """Play must not start again while the rounds that an early finish dropped stay dropped."""
    reopened = [
        number
        for number in sorted(changed)
        if after.match(number).status in OPEN and before.match(number).status not in OPEN
    ]
    if reopened and after.field.finished_early:
        raise Conflict(
            "tournament-finished",
            "{slug} was finished early, and this would put {matches} back in play.",
            Hint("To go on with the tournament, first use {how}.", command("tournaments.reopen")),
            matches=reopened,
        )


def _outcome(match: Match) -> object:
    return match.result and (match.result.winner, match.seats)


def _may_move_places(fact: Fact, draft: Tournament) -> bool:
    """A solo table goes by each game, and not only by a match's result."""
    of_a_result = events.MatchFinished | events.MatchReopened | events.MatchReset
    if fact.match is None or isinstance(fact.event, of_a_result | events.MoveCorrected):
        return True
    return draft.match(fact.match).is_solo


def _bears_on(decision: events.TieDecided, match: Match, field: Field) -> bool:
    """A tie in a league is moved only by that league's matches, and in a group by that group's."""
    if not decision.in_league:
        return True
    group = next((group for group in field.groups if decision.order[0] in group), None)
    return match.fixture.stage is None and (group is None or match.players[0] in group)


def _lapses(draft: Tournament, moved: set[int | None], cause: events.Cause) -> list[Fact]:
    """Decisions go with their ties. A ruling can be taken back, so one that it ended can return.

    `moved` are the matches whose results have changed, with None for the field itself.
    """
    field = draft.field
    every = field.decisions + field.lapsed
    if not any(
        number is None or _bears_on(decision, draft.match(number), field)
        for decision in every
        for number in moved
    ):
        return []
    from tournament.domain.standings.table import standings

    table = standings(draft.rules, field._replace(decisions=every), draft.summaries())
    holding = {decision for row in table for decision in row.decisions}
    why = reasons.TIE_CHANGED.text
    return [
        Fact(None, events.DecisionLapsed(each.order, each.in_league, why, cause))
        for each in field.decisions
        if each not in holding
    ] + [Fact(None, each) for each in field.lapsed if each in holding]


def _consequences(draft: Tournament, number: int, disturbed: bool) -> Iterator[Event]:
    """Each step sees the match as the events before it have left it."""
    if disturbed:
        yield from _reseat(draft, draft.match(number))
    if draft.match(number).dropped:
        return
    yield from _end_games(draft, draft.match(number))
    yield from _score_fairly(draft, draft.match(number))
    yield from _drop_extra_games(draft, draft.match(number))
    if disturbed:
        yield from _give_walkover(draft, draft.match(number))
    yield from _declare(draft, draft.match(number))


def _reseat(draft: Tournament, match: Match) -> Iterator[Event]:
    seats = seats_for(draft, match)
    if seats != match.seats:
        if match.begun:
            yield events.MatchReset(reasons.RESEATED.text, "reseating")
        yield events.MatchSeated(seats)


def _end_games(draft: Tournament, match: Match) -> Iterator[Event]:
    for game in match.standing_games:
        if not game.ending and (ending := judge(game, draft.rules)):
            yield events.GameFinished(game.number, *ending)


def _score_fairly(draft: Tournament, match: Match) -> Iterator[Event]:
    for game in match.games:
        if lacks_fair_score(game, draft.rules):
            yield fair_score_given(game, draft.rules)


def _drop_extra_games(draft: Tournament, match: Match) -> Iterator[Event]:
    """A correction can show that a game was never needed."""
    if deciding := deciding_games(match, draft.rules):
        for game in match.counted_games:
            if game not in deciding:
                yield events.GameVoided(game.number, reasons.GAME_NOT_NEEDED.text)


def _give_walkover(draft: Tournament, match: Match) -> Iterator[Event]:
    walked_through = match.result and match.result.how == "bye"
    if None in match.seats or match.forfeit or walked_through or deciding_games(match, draft.rules):
        return
    field = draft.field
    # Leaving an arena costs nothing.
    out = field.disqualified if format_of(draft.rules).pairs_from_a_line else field.withdrawn
    if gone := tuple(player for player in match.players if player in out):
        if match.begun and not match.is_solo:
            yield events.MatchReset(reasons.WITHDRAWAL.text, "withdrawal")
        yield events.WalkoverGiven(gone)


def _declare(draft: Tournament, match: Match) -> Iterator[Event]:
    result = verdict(match, draft.rules, lambda player: draft.field.knockout_seed(player))
    if result != match.result:
        yield result or events.MatchReopened()
