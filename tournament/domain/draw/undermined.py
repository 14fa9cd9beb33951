"""What was drawn from results that have since changed. It stands until the director acts."""

from collections.abc import Sequence
from typing import NamedTuple

from tournament.domain import events
from tournament.domain.draw.field import Field
from tournament.domain.draw.formats import format_of
from tournament.domain.draw.formats.top_cut import qualifiers
from tournament.domain.events import Fact
from tournament.domain.play.match import Match
from tournament.domain.play.summary import MatchSummary
from tournament.domain.tournament import Tournament

_MOVES_THE_TABLE = (
    events.MatchFinished
    | events.MatchReopened
    | events.MatchReset
    | events.MoveCorrected
    | events.PointsAdjusted
    | events.PlayerDisqualified
    | events.PlayerReinstated
    | events.TieDecided
    | events.DecisionLapsed
    | events.TournamentReopened
)


class StalePairing(NamedTuple):
    """The Swiss rounds from `first` to `last` were paired from another result."""

    first: int
    last: int
    begun: list[int]
    """The matches of the last round that a fresh pairing would have to leave."""
    matches: int


class StaleCut(NamedTuple):
    """With nobody dropping out or coming in, it is the seeding that differs."""

    dropping_out: list[int]
    coming_in: list[int]
    begun: list[int]


class LeftOut(NamedTuple):
    """Players who have come late, or are back, have no place in the Swiss round under way."""

    entrants: list[int]
    round: int


Undermined = StalePairing | StaleCut | LeftOut


def undermined(before: Tournament, facts: Sequence[Fact]) -> list[Undermined]:
    """`facts` are a command with all that follows from it."""
    late = [e for _, f in facts if isinstance(f, events.PlayersEntered) for e in f.entrants]
    late += [f.entrant for _, f in facts if isinstance(f, events.PlayerReturned)]
    if late and before.field.rounds:
        return _left_out(before.after(facts), late)
    moving = [fact for fact in facts if isinstance(fact.event, _MOVES_THE_TABLE)]
    if not moving or not (format_of(before.rules).pairs_by_round or before.rules.top_cut):
        return []
    after = before.after(facts)
    # A match that the command itself has drawn has no earlier result.
    drawn = {number for number, event in facts if isinstance(event, events.MatchScheduled)}
    moving = [
        Fact(number, event)
        for number, event in moving
        if number is None or (number not in drawn and after.match(number).fixture.stage is None)
    ]
    if moving and after.field.cut:
        return _stale_cut(before, after, after.field.cut)
    if not moving or after.field.finished_early:
        return []
    returned = [e.entrant for _, e in moving if isinstance(e, events.PlayerReinstated)]
    matches = {number for number, _ in moving if number}
    return [*_stale_pairing(before, after, matches), *_left_out(after, returned)]


def _stale_pairing(before: Tournament, after: Tournament, matches: set[int]) -> list[Undermined]:
    def outcome(match: Match) -> object:
        drawn = match.result and match.result.winner is None and match.result.how
        return match.result and (match.result.winner, drawn)

    changed = (
        was.fixture.round
        for was in map(before.match, matches)
        if was.result and outcome(was) != outcome(after.match(was.number))
    )
    last = len(after.field.rounds)
    first = min(changed, default=last) + 1
    if first > last:
        return []
    paired = [match for match in after.matches() if match.fixture.round == last]
    return [StalePairing(first, last, [m.number for m in paired if m.begun], len(paired))]


def _left_out(after: Tournament, returned: list[int]) -> list[Undermined]:
    if not (returned and after.field.rounds):
        return []
    waiting = unseated(after.field, after.summaries(), returned)
    return [LeftOut(waiting, after.field.rounds[-1].round)] if waiting else []


def unseated(field: Field, matches: Sequence[MatchSummary], among: Sequence[int]) -> list[int]:
    """Those who have no place in the last Swiss round, if that is still under way."""
    current = field.rounds[-1]
    paired = [match for match in matches if match.round == current.round and match.stage is None]
    placed = {current.bye, *current.half_byes, *current.absent, *field.withdrawn}
    placed.update(player for match in paired for player in (match.first, match.second))
    under_way = not all(match.how for match in paired)
    return [entrant for entrant in among if under_way and entrant not in placed]


def can_be_seated(field: Field, matches: Sequence[MatchSummary]) -> bool:
    """A latecomer needs an opponent: another such, or whoever has the bye."""
    return len(unseated(field, matches, field.active)) + (field.rounds[-1].bye in field.active) > 1


def _stale_cut(before: Tournament, after: Tournament, cut: events.CutDrawn) -> list[Undermined]:
    def seeds(tournament: Tournament) -> tuple[int, ...]:
        # Leaving the playoff does not unmake a player's right to their place in it.
        field = tournament.field
        left = (field.withdrawn - set(cut.seeds)) | field.disqualified
        as_drawn = field._replace(withdrawn=left)
        return qualifiers(tournament.rules, as_drawn, tournament.summaries(), cut.seeds).seeds

    due = seeds(after)
    dropping_out = [player for player in cut.seeds if player not in due]
    coming_in = [player for player in due if player not in cut.seeds]
    if not (dropping_out or coming_in) and due in (cut.seeds, seeds(before)):
        return []
    playoff = (match for match in after.matches() if match.fixture.stage is not None)
    return [StaleCut(dropping_out, coming_in, [match.number for match in playoff if match.begun])]
