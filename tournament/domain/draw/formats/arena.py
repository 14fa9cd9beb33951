"""Arena: no rounds. Whenever a board is free, two who are waiting are seated at it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from tournament.domain import events, reasons
from tournament.domain.draw.formats import Format
from tournament.domain.draw.formats.overrides import PairingOverrides
from tournament.domain.draw.tables import free_boards
from tournament.domain.errors import Conflict
from tournament.domain.events import Fact, Source
from tournament.domain.play.match import PLAYABLE, Match
from tournament.domain.play.summary import MatchSummary
from tournament.domain.rules import Rules
from tournament.domain.standings.scorecard import scorecards
from tournament.domain.tournament import Tournament
from tournament.messages import Hint, Label, Message, command

_CHOICES = 4
"""The first in line plays one of the next so many, which bounds how far anybody is overtaken."""
_Pair = tuple[int, int]
_Cost = tuple[int, int, float]
"""Boards left empty, earlier meetings, and the gap in points. Each outweighs the next."""


class Arena(Format):
    label = Label("format", "Arena")
    description = Message(
        "No rounds: whoever is free plays. For a club hour, even with few boards."
    )
    lacks = ("extra_pairs",)
    tiebreaks = ("points-a-match", "average-guesses")
    is_league = pairs_from_a_line = takes_latecomers = True
    has_rounds = False
    finishing = Message("Nobody else is paired, and the matches in play are played to their end.")

    def match_count(self, rules: Rules, players: int) -> int:
        """Only those of the start. After that each one takes a result."""
        return players // 2

    def extent(self, rules: Rules, players: int) -> tuple[int, int]:
        return 0, players // 2

    def draw(self, tournament: Tournament, overrides: PairingOverrides) -> list[Fact]:
        overrides.require_none()
        return self.fill(tournament)

    def line(self, tournament: Tournament, matches: Sequence[MatchSummary]) -> list[int]:
        return _waiting(tournament, matches)

    def follow(self, tournament: Tournament, facts: Sequence[Fact]) -> list[Fact]:
        """A break waits for a match that has moves on record. A withdrawal does not."""
        gone = {e.entrant for _, e in facts if isinstance(e, events.PlayerWithdrew)}
        resting = {e.entrant for _, e in facts if isinstance(e, events.BreakTaken)}
        followed: list[Fact] = []
        for match in tournament.open_matches() if gone or resting else ():
            if leaving := (gone if match.begun else gone | resting).intersection(match.players):
                voided = [events.MatchReset(reasons.WITHDRAWAL.text, "withdrawal")] * match.begun
                called_off = events.MatchCalledOff(min(leaving))
                followed += (Fact(match.number, event) for event in (*voided, called_off))
        return followed

    def fill(self, tournament: Tournament) -> list[Fact]:
        seated = [match for match in tournament.open_matches() if match.status in PLAYABLE]
        boards = free_boards(tournament, seated)
        if not boards or tournament.field.finished_early:
            return []
        line = _Line(tournament, tournament.summaries())
        pairs = list(line.paired(len(boards)))
        if not (pairs or seated):  # Nobody else is going to come free.
            pairs = list(line.paired(1, apart=False))
        facts = [
            Fact(number, events.MatchScheduled("main", 0, table, _sources(pair)))
            for number, (table, pair) in enumerate(
                zip(boards, pairs, strict=False), tournament.next_match_number
            )
        ]
        if facts and line.waiting:
            facts.append(Fact(facts[-1].match, events.LeftWaiting(tuple(line.waiting))))
        return facts

    def dropped_by_a_finish(self, tournament: Tournament, *, now: bool) -> list[Match]:
        """A match on paper has no moves on record, so one that is ready may well be in play."""
        if tournament.field.finished_early and not now:
            raise Conflict(
                "already-finishing",
                "{slug} ends with the matches that are still in play.",
                Hint("To end it without them, use {how}.", command("tournaments.finish", "now")),
            )
        return [match for match in tournament.open_matches() if now or match.status == "queued"]


FORMAT = Arena()


def _waiting(tournament: Tournament, matches: Sequence[MatchSummary]) -> list[int]:
    field = tournament.field
    last = {player: match for match in matches for player in (match.first, match.second)}
    playing = {p for m in matches if m.status in PLAYABLE for p in (m.first, m.second)}
    places = {player: place for place, player in enumerate(_last_line(tournament, matches))}

    def turn(player: int) -> tuple[int, int]:
        match = last.get(player)
        if match and not match.listed and tournament.match(match.number).called_off_by != player:
            return -1, match.number  # They have waited once already, and their opponent left.
        return places.get(player, len(places)), match.number if match else 0

    away = field.on_a_break | playing
    return (
        [] if field.finished_early else sorted((p for p in field.active if p not in away), key=turn)
    )


def _last_line(tournament: Tournament, matches: Sequence[MatchSummary]) -> tuple[int, ...]:
    return tournament.match(matches[-1].number).left_waiting if matches else ()


def _sources(pair: _Pair) -> tuple[Source, Source]:
    return Source("entrant", pair[0]), Source("entrant", pair[1])


class _Line:
    def __init__(self, tournament: Tournament, matches: Sequence[MatchSummary]) -> None:
        self.waiting = _waiting(tournament, matches)
        self._apart = tournament.field.apart
        self._have_waited = set(_last_line(tournament, matches))
        held = [match for match in matches if match.listed]
        seats = [pair for m in held for pair in ((m.first, m.second), (m.second, m.first))]
        self._met, self._last_opponent = Counter(seats), dict(seats)
        self._played = Counter(player for player, _ in seats)
        self._cards = scorecards(tournament.rules, tournament.field, held)

    def paired(self, boards: int, *, apart: bool = True) -> Iterator[_Pair]:
        """Each pair leaves the line. It is chosen with an eye on the pair that will follow it."""
        for left in reversed(range(boards)):
            costs = {
                pair: self._cost(pair, left > 0, apart)
                for pair in self._choices(self.waiting, apart)
            }
            if not costs:
                return
            best = min(costs, key=costs.__getitem__)
            self.waiting = [player for player in self.waiting if player not in best]
            yield best

    def _choices(self, line: Sequence[int], apart: bool) -> list[_Pair]:
        """For the first who has any. Those who have only just come free are a last resort."""
        for at, first in enumerate(line):
            allowed = (other for other in line[at + 1 :] if self._may_meet(first, other, apart))
            if near := list(islice(allowed, _CHOICES)):
                earlier = [other for other in near if other in self._have_waited]
                is_new = any(not self._met[first, other] for other in earlier)
                return [(first, other) for other in (earlier if is_new else self._due(near))]
        return []

    def _due(self, near: list[int]) -> list[int]:
        """Or a child whose score is far from the rest would be the one left out every time."""
        fewest = min(self._played[player] for player in near)
        return [p for p in near if p in self._have_waited or self._played[p] <= fewest + 1]

    def _may_meet(self, one: int, other: int, apart: bool) -> bool:
        if self._last_opponent.get(one) == other or self._last_opponent.get(other) == one:
            return False
        return not (apart and frozenset((one, other)) in self._apart)

    def _cost(self, pair: _Pair, with_the_next: bool, apart: bool) -> _Cost:
        met, gap = self._met[pair], abs(self._cards[pair[0]].points - self._cards[pair[1]].points)
        if not with_the_next:
            return 0, met, gap
        rest = [player for player in self.waiting if player not in pair]
        costs = (self._cost(each, False, apart) for each in self._choices(rest, apart))
        empty, next_met, next_gap = min(costs, default=(1, 0, 0))
        return empty, met + next_met, gap + next_gap
