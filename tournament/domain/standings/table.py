"""Standings: one pure function over match summaries, for tables, pairings and cuts alike."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from string import ascii_uppercase
from typing import NamedTuple

from tournament.domain.draw.field import Field
from tournament.domain.draw.formats import format_of
from tournament.domain.events import TieDecided
from tournament.domain.play.match import OPEN
from tournament.domain.play.summary import MatchSummary
from tournament.domain.rules import Rules
from tournament.domain.standings.league import League
from tournament.domain.standings.ranking import Placing, rank, separated_by
from tournament.domain.standings.scorecard import Scorecard, scorecards

THIRD_PLACE = "third-place"

_Merit = tuple[int, Fraction | int, int]


class Unplaced(NamedTuple):
    """What leaves an entrant with no place. Those who have none are listed last."""

    disqualified: bool = False
    moved: bool = False
    """To another section, which is where they count."""
    no_show: bool = False
    """They never played, and were due to. They have no points either."""


@dataclass(frozen=True)
class Standing:
    """What one entrant made of a tournament. Prizes and combined tables go by this alone."""

    rank: int
    card: Scorecard
    """Every match, a playoff's too."""
    points: float
    """A playoff adds none."""
    group: str | None
    placing: Placing
    league: League
    unplaced: Unplaced = Unplaced()  # noqa: RUF009
    in_group: bool = False
    """The rank is among their own group, as there is no playoff to join the groups."""
    reach: float | None = None
    """How far the player came in a knockout; infinite while still in it."""
    decisions: tuple[TieDecided, ...] = ()
    """Those that have placed this player."""
    still_in: bool = False
    """They have a knockout match to come, so their rank says little yet."""

    @property
    def entrant(self) -> int:
        return self.card.entrant

    @property
    def disqualified(self) -> bool:
        return self.unplaced.disqualified

    @property
    def placed(self) -> bool:
        return not any(self.unplaced)

    @property
    def counts(self) -> bool:
        """For a prize, a club or a season. One who has had only a bye so far does not yet."""
        return self.placed and self.card.took_part

    @property
    def points_a_match(self) -> Fraction:
        """The scale on which groups of different sizes are compared."""
        return exact(self.points) / max(self.league.rounds, 1)


def exact(points: float) -> Fraction:
    """As it was typed: a tenth, and not the float that is nearest to it."""
    return Fraction(f"{points:.6f}")


def group_name(index: int) -> str:
    """A to Z, then AA, AB."""
    rest, letter = divmod(index, len(ascii_uppercase))
    return (group_name(rest - 1) if rest else "") + ascii_uppercase[letter]


def standings(rules: Rules, field: Field, matches: Sequence[MatchSummary]) -> list[Standing]:
    """Best first. Groups with no playoff yet are listed, and ranked, one by one.

    A tournament that `ranks_everyone` keeps the standings that it began with, and has published.
    """
    knockout = [match for match in matches if match.stage is not None]
    if not knockout:
        return league_tables(rules, field, matches)
    cards = scorecards(rules, field, matches)
    unplaced = _unplaced(rules, field, matches, cards)
    if field.cut:
        table = league_tables(rules, field, matches)
    else:
        table = _tables(rules, field, cards, unplaced)
    reach, still_in = _reaches(knockout, field.withdrawn), _still_in(field, knockout)
    exits = [] if field.ranks_everyone else _exits_to_come(field, knockout)
    # The league orders those outside its playoff, and those still in it.
    rest = [row for row in table if field.cut and reach.get(row.entrant, 0) in (0, math.inf)]
    in_league = _merits(
        [replace(r, in_group=False) for r in rest] if field.ranks_everyone else rest
    )

    def place(row: Standing) -> tuple[object, ...]:
        if not row.placed:
            return (_last(row.unplaced),)
        return 0, -reach.get(row.entrant, 0), in_league.get(row.entrant, ())

    def yet_to_go_out(row: Standing) -> int:
        """Of those still in, so many will go no further. The first out of eight is fifth."""
        own = reach.get(row.entrant, math.inf)
        return bisect_right(exits, own) if row.placed and own < math.inf else 0

    table.sort(key=place)
    table = [
        replace(
            row,
            rank=shared - yet_to_go_out(row),
            card=cards[row.entrant],
            in_group=False,
            reach=reach.get(row.entrant),
            still_in=row.entrant in still_in,
        )
        for row, shared in zip(table, shared_ranks(map(place, table)), strict=True)
    ]
    table = _as_decided(table, [decision for decision in field.decisions if not decision.in_league])
    return table if field.ranks_everyone or _has_a_champion(table) else _from_second_place(table)


def league_tables(rules: Rules, field: Field, matches: Sequence[MatchSummary]) -> list[Standing]:
    """Group by group, as if there were no playoff."""
    cards = scorecards(rules, field, [match for match in matches if match.stage is None])
    whole = scorecards(rules, field, matches) if field.cut else cards
    return _tables(rules, field, cards, _unplaced(rules, field, matches, whole))


def shared_ranks(merits: Iterable[Hashable]) -> list[int]:
    """Ranks for a list that is best first, in which equals share one: 1, 2, 2, 4."""
    ranks: dict[Hashable, int] = {}
    return [ranks.setdefault(merit, position) for position, merit in enumerate(merits, 1)]


def ranks_among(rows: Sequence[Standing]) -> dict[int, int]:
    """By entrant, best first: some rows, such as an age group's, ranked as if they were all."""
    merits = _merits(rows)
    order = sorted(merits, key=merits.__getitem__)
    return dict(zip(order, shared_ranks(merits[entrant] for entrant in order), strict=True))


def ranked_among(rows: Sequence[Standing]) -> list[Standing]:
    by_entrant = {row.entrant: row for row in rows}
    ranks = ranks_among(rows).items()
    return [replace(by_entrant[entrant], rank=rank, in_group=False) for entrant, rank in ranks]


def separation(a: Standing, b: Standing) -> str | None:
    """The rule that puts one of two players above the other, or None if they are level."""
    if a.rank == b.rank:
        return None
    if a.disqualified or b.disqualified:
        return "disqualification"
    if not (a.placed and b.placed):
        return "absence"
    if any(decision in b.decisions for decision in a.decisions if not decision.in_league):
        return "decision"
    if a.reach != b.reach:
        return "round reached"
    if a.group != b.group:
        return "place in group" if a.points_a_match == b.points_a_match else "share of points"
    return separated_by(a.placing, b.placing, a.league) or "decision"


def winners(table: Sequence[Standing]) -> list[int]:
    """Those ranked first, unless a double forfeit has put them out."""
    titled = all(row.reach is None for row in table) or _has_a_champion(table)
    return [row.entrant for row in table if titled and row.rank == 1 and row.placed]


def _unplaced(
    rules: Rules, field: Field, matches: Sequence[MatchSummary], cards: Mapping[int, Scorecard]
) -> dict[int, Unplaced]:
    """By entrant. One who has not played keeps their place until they fail to come, or it ends."""
    if field.ranks_everyone:
        return dict.fromkeys(field.disqualified, Unplaced(disqualified=True))
    to_come = any(match.status in OPEN for match in matches) or field.left_to_draw(rules)
    over, still_in = field.started and not to_come, _still_in(field, matches)
    no_shows = {
        entrant
        for entrant, card in cards.items()
        if not card.took_part and entrant not in still_in
        if over or entrant in field.withdrawn or card.last_verdict == "lost"
    }
    return {
        entrant: Unplaced(
            entrant in field.disqualified, entrant in field.moved, entrant in no_shows
        )
        for entrant in no_shows | field.disqualified | field.moved
    }


def _last(why: Unplaced) -> int:
    """0 for those who have a place, 2 for the disqualified, and 1 for the others who have none."""
    return any(why) + why.disqualified


def _merits(rows: Sequence[Standing]) -> dict[int, _Merit]:
    """By entrant, lower being better.

    Ranks from different groups say nothing of each other: last of three may have lost everything,
    and third of four may not. So those go by points a match, and then by their order in a group.
    """
    level: dict[tuple[str | None, float], list[int]] = defaultdict(list)
    merits: dict[int, _Merit] = {}
    for row in sorted(rows, key=lambda row: row.rank):
        if not row.placed:
            merits[row.entrant] = _last(row.unplaced), 0, 0
        elif row.in_group:
            ranks = level[row.group, row.points]
            ranks.append(row.rank)
            merits[row.entrant] = 0, -row.points_a_match, ranks.index(row.rank)
        else:
            merits[row.entrant] = 0, row.rank, 0
    return merits


def _tables(
    rules: Rules, field: Field, cards: Mapping[int, Scorecard], unplaced: Mapping[int, Unplaced]
) -> list[Standing]:
    paired_rounds = len(field.rounds) if format_of(rules).pairs_by_round else None
    table = []
    for index, members in enumerate(field.groups or [tuple(cards)]):
        league = League({member: cards[member] for member in members}, rules, paired_rounds)
        group = group_name(index) if field.groups else None
        rows = []
        for placing in rank(league, unplaced):
            card, why = cards[placing.entrant], unplaced.get(placing.entrant, Unplaced())
            if not why.moved or _was_here(card, rules):
                points = 0.0 if why.no_show else card.points
                rows.append(
                    Standing(placing.rank, card, points, group, placing, league, why, bool(group))
                )
        table += _as_decided(_unplaced_last(rows), [d for d in field.decisions if d.in_league])
    return table


def _was_here(card: Scorecard, rules: Rules) -> bool:
    """Not if they were moved in and out again with no guess made, and no opponent kept waiting."""
    if format_of(rules).is_solo:
        return card.took_part
    return any(each.kind != "absent" for each in card.encounters)


def _unplaced_last(rows: list[Standing]) -> list[Standing]:
    table = [row for row in rows if row.placed]
    for step in 1, 2:
        shared = len(table) + 1
        table += [replace(row, rank=shared) for row in rows if _last(row.unplaced) == step]
    return table


def _as_decided(table: list[Standing], decisions: Sequence[TieDecided]) -> list[Standing]:
    """A decision holds while its players are level with one another, and with no newcomer."""
    placed = {row.entrant for row in table if row.placed}
    # The largest tie first, since what one decision leaves level another may order.
    for decision in sorted(decisions, key=lambda each: -len(each.order + each.behind)):
        order = [entrant for entrant in decision.order if entrant in placed]
        rest = [entrant for entrant in decision.behind if entrant in placed]
        shared = next((row.rank for row in table if row.entrant in (order or rest)), None)
        tie = {row.entrant for row in table if row.rank == shared and row.placed}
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


def _has_a_champion(table: Sequence[Standing]) -> bool:
    """A double forfeit can leave none. The title of one who has lost their place passes down."""
    decided = any(not each.in_league for each in table[0].decisions)
    return decided or any(row.reach == math.inf for row in table)


def _from_second_place(table: Sequence[Standing]) -> list[Standing]:
    """1, 1, 3, 3 becomes 2, 2, 3, 3."""
    ranks, above = {}, 1
    for shared in dict.fromkeys(row.rank for row in table):
        ranks[shared] = above = max(shared, above + 1)
    return [replace(row, rank=ranks[row.rank]) for row in table]


def _still_in(field: Field, matches: Sequence[MatchSummary]) -> set[int | None]:
    to_play = (match for match in matches if match.stage is not None and match.status in OPEN)
    seated = {seat for match in to_play for seat in (match.first, match.second)}
    return set() if field.cancelled else seated - field.withdrawn


def _exits_to_come(field: Field, knockout: Sequence[MatchSummary]) -> list[int]:
    """In order, the stage of each open match whose loser will be out."""
    sources = (
        source
        for m in knockout
        for source in (
            (m.first_source, m.first_source_number),
            (m.second_source, m.second_source_number),
        )
    )
    second_chances = {number for kind, number in sources if kind == "loser"}
    return sorted(
        match.stage or 0
        for match in knockout
        if match.listed and match.status in OPEN and match.number not in second_chances
        if match.bracket != THIRD_PLACE and field.withdrawn.isdisjoint((match.first, match.second))
    )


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
