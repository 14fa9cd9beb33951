"""Vetting a tournament's log from outside.

Anyone can work out the hashes for a log of their own, so a sound chain does not show that the
events are ones this program could have written. `verify` checks the play; this checks the rest.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime
from itertools import chain
from typing import get_args

from tournament.domain import events
from tournament.domain.draw import availability, check_in, entries
from tournament.domain.draw.field import Field
from tournament.domain.draw.formats import format_of
from tournament.domain.draw.rounds import Seeding
from tournament.domain.errors import BadInput, Refusal
from tournament.domain.events import NOBODY, PROGRAM, Event, Fact
from tournament.domain.play.match import OPEN, Match
from tournament.domain.play.results import parse_scores
from tournament.domain.play.summary import PLAYOFF
from tournament.domain.rules import MAX_PLAYERS, MAX_TABLE, Rules
from tournament.domain.series.series import categories_in
from tournament.domain.series.settings import SeriesSettings
from tournament.domain.settings import resolve
from tournament.domain.standings.rulings import MOST_POINTS
from tournament.domain.standings.table import THIRD_PLACE, standings
from tournament.domain.tournament import NoPast, Tournament
from tournament.messages import Message
from tournament.service.core.progress import Progress
from tournament.service.integrity.outside import blaming_the_archive, plausible
from tournament.service.integrity.verify import audited, require_details_intact
from tournament.store.chain import Stored
from tournament.store.entry_details import Sealed
from tournament.store.faults import unsound

_TABLES = range(1, MAX_TABLE + MAX_PLAYERS)
_KNOCKOUT_BRACKETS = ("main", "winners", "losers", "final", THIRD_PLACE, PLAYOFF)


def vetted(
    log: Sequence[Stored], details: Mapping[int, Sequence[Sealed]], progress: Progress
) -> Tournament:
    """The tournament that the log tells of, if it is whole and makes sense.

    `details` are every entrant's, past and present. One who was erased has none.
    """
    state = Tournament(NoPast())
    with blaming_the_archive():
        checked = _each_vetted(plausible(log, progress), state, len(details))
        for _ in audited(checked, state):
            pass
        erased = {entrant for entrant, sealed in details.items() if not sealed}
        require_details_intact(log, chain(*details.values()), erased)
        if not _absentees_fit(state.field):
            raise unsound(len(log), Message("the log ends with absentees who do not fit the draw"))
        if not _hangs_together(state):
            raise unsound(len(log), Message("the log ends with matches that do not fit the draw"))
    return state


def _each_vetted(log: Iterable[Stored], state: Tournament, entrants: int) -> Iterator[Stored]:
    """The caller folds each event into `state`, which is therefore as it was before the next."""
    for stored in log:
        number, event = stored.fact
        if isinstance(event, events.RulesEvent) and not _are_playable(event.rules):
            raise unsound(stored.seq, Message("its rules cannot be played"))
        try:
            if state.field.cancelled:
                fits = isinstance(event, events.TournamentReopened) and number is None
            elif number is None:
                fits = isinstance(event, events.TournamentEvent) and _fits_the_field(
                    event, state, entrants
                )
            elif isinstance(event, events.TournamentEvent):
                fits = False
            elif isinstance(event, events.MatchScheduled):
                fits = _fits_the_draw(event, state)
            elif isinstance(event, events.LeftWaiting):
                fits = _are_among(event.entrants, state.field.active)
            else:
                fits = _fits_the_match(event, state.match(number), state.rules)
        except Refusal:
            fits = False
        if not fits:
            raise unsound(
                stored.seq, Message("it does not fit the players, matches or games before it")
            )
        yield stored


def _are_playable(rules: Rules) -> bool:
    try:
        return resolve(asdict(rules)) == rules
    except BadInput:
        return False


def _are_among(numbers: Sequence[int], known: Iterable[int]) -> bool:
    """Whether every number is a known one, and none comes twice."""
    return len(set(numbers).intersection(known)) == len(numbers)


def _fits_the_field(event: Event, state: Tournament, entrants: int) -> bool:
    field, rules = state.field, state.rules
    match event:
        case (
            events.TournamentCreated()
            | events.TournamentCancelled()
            | events.TournamentSetAside()
            | events.QualifyingSet()
            | events.HallPaused()
            | events.HallResumed()
        ):
            return True
        case events.ServiceWasDown():
            return _is_a_time(event.since) and _is_a_time(event.until)
        case events.TournamentReopened():
            return field.finished_early
        case events.OccasionSet() | events.PrizesSet() | events.CategoriesNoted():
            return _could_be_typed(event)
        case events.EntriesEdited() | events.PlayersQualified() | events.QualificationLapsed():
            return _fits_the_entries(event, field, entrants)
        case events.PlayersCheckedIn() | events.CheckInUndone() | events.PlayersLeftOut():
            return Fact(None, event) in _check_in_decided_again(event, state)
        case events.TournamentAmended():
            entries.amendment(state, event.name, event.rules, None)
            return True
        case events.PlayersEntered():
            everyone = field.entrants + event.entrants
            if len(event.details) not in (0, len(event.entrants)):
                return False
            return len(everyone) <= MAX_PLAYERS and _are_among(everyone, range(1, entrants + 1))
        case events.PlayersKeptApart():
            return len(event.pair) == 2 and _are_among(event.pair, range(1, entrants + 1))
        case events.PlayerWithdrew() | events.PlayerReturned():
            known = field.expected if isinstance(event, events.PlayerWithdrew) else field.entrants
            return event.entrant in known and event.entrant not in field.disqualified
        case events.PlayersSeeded():
            all_once = sorted(event.seeds) == sorted(field.entrants)
            return all_once and not field.started and event.method in get_args(Seeding)
        case events.TournamentStarted():
            entries.fit(event.rules, len(field.seeds))
            return replace(event.rules, rounds=rules.rounds) == rules
    return field.started and _fits_the_rounds(event, state)


def _fits_the_entries(
    event: events.EntriesEdited | events.PlayersQualified | events.QualificationLapsed,
    field: Field,
    entrants: int,
) -> bool:
    if isinstance(event, events.QualificationLapsed):
        return _are_among(event.entrants, field.origins)
    if isinstance(event, events.EntriesEdited):
        paired = len(event.details) == len(event.entrants) > 0
        return paired and _are_among(event.entrants, field.expected)
    placed = [each for each in event.origins if 0 < each.place <= each.players]
    paired = len(placed) == len(event.origins) == len(event.entrants)
    return paired and _are_among(event.entrants, range(1, entrants + 1))


def _is_a_time(text: str) -> bool:
    with suppress(ValueError):
        return datetime.fromisoformat(text).tzinfo is not None
    return False


def _could_be_typed(event: events.OccasionSet | events.PrizesSet | events.CategoriesNoted) -> bool:
    match event:
        case events.OccasionSet():
            return event.occasion.could_be_typed
        case events.PrizesSet():
            clubs = SeriesSettings(None, event.best, event.places)
            return event.offer.could_be_typed and clubs.could_be_typed
        case events.CategoriesNoted():
            return categories_in(event.categories) == event.categories


def _check_in_decided_again(event: Event, state: Tournament) -> list[Fact]:
    match event:
        case events.PlayersCheckedIn():
            return check_in.check_in(state, event.entrants)
        case events.CheckInUndone():
            return check_in.undo(state, event.entrants)
    return [] if state.field.left_out else check_in.leave_out_absentees(state)


def _fits_the_rounds(event: Event, state: Tournament) -> bool:
    field = state.field
    match event:
        case events.GroupsDrawn():
            return all(event.groups) and sorted(sum(event.groups, ())) == sorted(field.seeds)
        case events.RoundPaired():
            resting = (*event.half_byes, *event.absent, *filter(None, [event.bye]))
            in_turn = (
                1
                <= event.round
                <= min(len(field.rounds) + 1, format_of(state.rules).rounds_to_pair(state.rules))
            )
            return in_turn and _are_among(resting, field.seeds)
        case events.RoundUndone():
            return event.round == len(field.rounds)
        case events.CutDrawn():
            return bool(event.seeds) and _are_among(event.seeds + event.passed_over, field.seeds)
        case events.PlayerDisqualified():
            return event.entrant in field.seeds and event.entrant not in field.disqualified
        case events.BreakTaken() | events.BreakEnded():
            back = isinstance(event, events.BreakEnded)
            return bool(availability.take_break(state, event.entrant, back=back))
        case events.PlayerReinstated():
            return event.entrant in field.withdrawn
        case events.PlayerMoved():
            return event.entrant in field.withdrawn - field.disqualified - field.moved
        case events.PointsAdjusted():
            allowed = format_of(state.rules).is_league and 0 < abs(event.points) <= MOST_POINTS
            return allowed and event.entrant in field.seeds
        case events.TieDecided():
            return len(event.order) > 1 and _are_among(event.order + event.behind, field.seeds)
        case events.DecisionLapsed():
            return any(event.order == decision.order for decision in field.decisions)
    return True


def _fits_the_draw(fixture: events.MatchScheduled, state: Tournament) -> bool:
    field = state.field

    def can_fill(seat: events.Source) -> bool:
        if seat.kind == "entrant":
            return seat.number in (field.cut.seeds if field.cut else field.seeds)
        return None not in (fixture.stage, state.match(seat.number).fixture.stage)

    format_, (first, second) = format_of(state.rules), fixture.sources
    return (
        first != second
        and (fixture.stage is None or fixture.bracket in _KNOCKOUT_BRACKETS)
        and can_fill(first)
        and (second == events.Source("entrant", PROGRAM) if format_.is_solo else can_fill(second))
        and (1 <= fixture.round <= MAX_PLAYERS if format_.has_rounds else not fixture.round)
        and fixture.table in _TABLES
        and not (fixture.if_needed and first.kind == "entrant")
    )


def _fits_the_match(event: Event, match: Match, rules: Rules) -> bool:
    if isinstance(event, events.GameEvent):
        return NOBODY not in match.players and _fits_the_game(event, match, rules)
    if isinstance(event, events.MatchForfeited | events.WalkoverGiven):
        return bool(event.losers) and _are_among(event.losers, filter(None, match.people))
    if isinstance(event, events.WalkoverUndone):
        return bool(match.walked_over)
    if isinstance(event, events.TableChanged | events.MatchCalled):
        return match.status in OPEN and event.table in _TABLES
    if isinstance(event, events.MatchQueued):
        return match.status == "ready"
    if isinstance(event, events.MatchRestored):
        return match.dropped is not None
    if isinstance(event, events.MoveHeld):
        fits = len(event.guess) in (0, rules.pegs) and {*event.guess} <= {
            *range(len(rules.colours))
        }
        return fits and event.entrant in match.players and 0 < event.game <= len(match.games) + 1
    if isinstance(
        event, events.PlayerReady | events.TimeGiven | events.LateMoveRuled | events.MatchCalledOff
    ):
        return _are_among([event.entrant], filter(None, match.people))
    return True


def _fits_the_game(event: events.GameEvent, match: Match, rules: Rules) -> bool:
    is_next = event.game == len(match.games) + 1
    if match.is_solo and getattr(event, "maker", PROGRAM) != PROGRAM:
        return False
    match event:
        case events.CodeSet():
            return is_next and event.maker in match.players
        case events.GameReported():
            possible = parse_scores(str(event.score), rules) == [(event.status, event.score)]
            return is_next and possible and event.maker in match.players
        case events.TimeRanOut():
            in_time = is_next or match.game(event.game).code is not None
            return in_time and {event.maker, event.entrant} <= set(match.players)
    game = match.game(event.game)
    match event:
        case events.GuessMade():
            return game.code is not None and event.row <= rules.max_guesses
        case events.FeedbackGiven() | events.WrongMarkRuled():
            return 1 <= event.row <= len(game.turns) and sum(event.placed or ()) <= rules.pegs
        case events.GuessInserted():
            return game.code is not None and 1 <= event.row <= len(game.turns) + 1
        case events.GuessCorrected() | events.GuessUndone():
            return 1 <= event.row <= len(game.turns)
        case events.CodeUndone():
            return game is match.games[-1] and not game.turns and not game.ending
    return not game.reported or isinstance(event, events.GameVoided)


def _absentees_fit(field: Field) -> bool:
    """Only a draw leaves anybody out, and they join it as they check in."""
    return not field.left_out or (field.started and field.checked_in.isdisjoint(field.left_out))


def _hangs_together(state: Tournament) -> bool:
    """Each match leads to those that draw on it, once, and the standings can be worked out."""
    feeds = defaultdict(set)
    taken = set()
    seeded = {*state.field.seeds, PROGRAM}
    for match in state.matches():
        for seat in match.fixture.sources:
            if seat.kind != "entrant":
                if seat in taken or state.match(seat.number).dropped == "cancelled":
                    return False
                taken.add(seat)
                feeds[seat.number].add(match.number)
        if not seeded.issuperset(filter(None, match.seats)):
            return False
    try:
        standings(state.rules, state.field, state.summaries())
    except (LookupError, ValueError):
        return False
    return all(set(match.fixture.feeds) == feeds[match.number] for match in state.matches())
