"""Standings: one pure function over match summaries, for tables, pairings and cuts alike."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Protocol

from tournament.domain.draw.field import Field
from tournament.domain.events import TieDecided
from tournament.domain.play.match import OPEN
from tournament.domain.play.summary import MatchSummary
from tournament.domain.rules import Rules
from tournament.domain.standings.league import League
from tournament.domain.standings.ranking import Placing, rank, separated_by
from tournament.domain.standings.scorecard import Scorecard, scorecards

THIRD_PLACE = "third-place"


@dataclass(frozen=True)
class Standing:
    rank: int
    card: Scorecard
    """Every match, a playoff's too."""
    points: float
    """A playoff adds none."""
    group: str | None
    placing: Placing
    league: League
    reach: float | None = None
    """How far the player came in a knockout; infinite while still in it."""
    disqualified: bool = False
    decisions: tuple[TieDecided, ...] = ()
    """Those that have placed this player."""
    still_in: bool = False
    """They have a knockout match to come, so their rank says little yet."""

    @property
    def entrant(self) -> int:
        return self.card.entrant


def group_name(index: int) -> str:
    """A to Z, then AA, AB."""
    rest, letter = divmod(index, len(ascii_uppercase))
    return (group_name(rest - 1) if rest else "") + ascii_uppercase[letter]


def standings(rules: Rules, field: Field, matches: Sequence[MatchSummary]) -> list[Standing]:
    """Best first. Groups with no playoff yet are listed, and ranked, one by one."""
    knockout = [match for match in matches if match.stage is not None]
    if not knockout:
        return league_tables(rules, field, matches)
    table = league_tables(rules, field, matches) if field.cut else _tables(rules, field, knockout)
    cards = scorecards(rules, field, matches)
    reach = _reaches(knockout, field.withdrawn)
    seated = {seat for m in knockout if m.status in OPEN for seat in (m.first, m.second)}
    still_in = set() if field.cancelled else seated - field.withdrawn

    def place(row: Standing) -> tuple[float, int]:
        if row.disqualified:
            return math.inf, 0
        # The league orders those outside its playoff, and those still in it.
        came = reach.get(row.entrant, 0)
        return -came, row.rank if field.cut and came in (0, math.inf) else 0

    table.sort(key=place)
    table = [
        replace(
            row,
            rank=shared,
            card=cards[row.entrant],
            reach=reach.get(row.entrant),
            still_in=row.entrant in still_in,
        )
        for row, shared in zip(table, shared_ranks(map(place, table)), strict=True)
    ]
    return _as_decided(table, [decision for decision in field.decisions if not decision.in_league])


def league_tables(rules: Rules, field: Field, matches: Sequence[MatchSummary]) -> list[Standing]:
    """Group by group, as if there were no playoff."""
    return _tables(rules, field, [match for match in matches if match.stage is None])


def shared_ranks(merits: Iterable[Hashable]) -> list[int]:
    """Ranks for a list that is best first, in which equals share one: 1, 2, 2, 4."""
    ranks: dict[Hashable, int] = {}
    return [ranks.setdefault(merit, position) for position, merit in enumerate(merits, 1)]


class Ranked(Protocol):
    @property
    def rank(self) -> int: ...
    @property
    def disqualified(self) -> bool: ...


def overall_merit(row: Ranked) -> float:
    """Lower is better. Last in a small group can be a better rank than others have in theirs."""
    return math.inf if row.disqualified else row.rank


def ranked_among(rows: Sequence[Standing]) -> list[Standing]:
    """Some of a table's rows, such as an age group's, ranked as if they were all."""
    rows = sorted(rows, key=overall_merit)
    ranks = shared_ranks(map(overall_merit, rows))
    return [replace(row, rank=shared) for row, shared in zip(rows, ranks, strict=True)]


def separation(a: Standing, b: Standing) -> str | None:
    """The rule that puts one of two players above the other, or None if they are level."""
    if a.rank == b.rank:
        return None
    if a.disqualified or b.disqualified:
        return "disqualification"
    if any(decision in b.decisions for decision in a.decisions if not decision.in_league):
        return "decision"
    if a.reach != b.reach:
        return "round reached"
    if a.group != b.group:
        return "place in group"
    return separated_by(a.placing, b.placing, a.league) or "decision"


def winners(table: Sequence[Standing]) -> list[int]:
    """Those ranked first, unless a double forfeit has put them out."""
    # A disqualified champion's title passes down.
    vacated = any(row.disqualified and row.reach == math.inf for row in table)
    return [
        row.entrant
        for row in table
        if row.rank == 1 and not row.disqualified
        if vacated or row.reach in (None, math.inf) or any(not d.in_league for d in row.decisions)
    ]


def _tables(rules: Rules, field: Field, matches: Sequence[MatchSummary]) -> list[Standing]:
    cards = scorecards(rules, field, matches)
    swiss_rounds = len(field.rounds) if rules.rounds else None
    table = []
    for index, members in enumerate(field.groups or [tuple(cards)]):
        league = League({member: cards[member] for member in members}, rules, swiss_rounds)
        group = group_name(index) if field.groups else None
        last = len(set(members) - field.disqualified) + 1
        rows = []
        for placing in rank(league, field.disqualified):
            card, out = cards[placing.entrant], placing.entrant in field.disqualified
            place = last if out else placing.rank
            rows.append(Standing(place, card, card.points, group, placing, league, None, out))
        table += _as_decided(rows, [decision for decision in field.decisions if decision.in_league])
    return table


def _as_decided(table: list[Standing], decisions: Sequence[TieDecided]) -> list[Standing]:
    """A decision holds while its players are level with one another, and with no newcomer."""
    disqualified = {row.entrant for row in table if row.disqualified}
    # The largest tie first, since what one decision leaves level another may order.
    for decision in sorted(decisions, key=lambda each: -len(each.order + each.behind)):
        order = [entrant for entrant in decision.order if entrant not in disqualified]
        rest = [entrant for entrant in decision.behind if entrant not in disqualified]
        shared = next((row.rank for row in table if row.entrant in (order or rest)), None)
        tie = {row.entrant for row in table if row.rank == shared and not row.disqualified}
        if set(order) <= tie <= {*order, *rest}:
            steps = dict.fromkeys(tie, len(order))
            steps |= {entrant: step for step, entrant in enumerate(order)}
            table = [
                replace(
                    row, rank=row.rank + steps[row.entrant], decisions=(*row.decisions, decision)
                )
                if row.entrant in tie
                else row
                for row in table
            ]
            table.sort(key=lambda row: row.rank)
    return table


def _reaches(knockout: Sequence[MatchSummary], withdrawn: frozenset[int]) -> dict[int, float]:
    """A player's last match tells how far they came, as a loser with a second life is reseated."""
    reach: dict[int, float] = {}
    for match in knockout:
        for player in filter(None, (match.first, match.second)):
            won = player == match.winner
            if match.bracket == THIRD_PLACE:
                reach[player] = (match.stage or 0) + won / 2
            elif not won and (match.status == "finished" or player in withdrawn):
                reach[player] = match.stage or 0
            else:
                reach[player] = math.inf
    return reach
