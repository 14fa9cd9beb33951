"""What a finish is worth in a club's or a season's table, unless points are given by place."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from tournament.domain.draw.formats import format_of
from tournament.domain.rules import Rules
from tournament.domain.standings.table import Standing, exact


def worth(table: Sequence[Standing]) -> dict[int, Fraction]:
    """By entrant, for those who have a place.

    In a league it is their match points. Wins would not do for a knockout, where a bye is none and
    a loser's second life gives more, so there it follows from the place alone.
    """
    placed = [row for row in table if row.placed]
    drawn = sum(row.reach is not None for row in table)
    if placed and format_of(table[0].league.rules).is_solo:
        return _as_if_matches(placed, table[0].league.rules)
    if not (drawn and placed):
        return {row.entrant: exact(row.points) for row in placed}
    rules = table[0].league.rules
    win, rounds_won = exact(rules.points.win), _rounds_won(placed, drawn)
    if not rules.top_cut:
        return {entrant: win * rounds for entrant, rounds in rounds_won.items()}
    # One ranking runs through all the groups, so their points are put on the largest one's scale.
    matches = max(row.league.rounds for row in table)
    league = {row.entrant: row.points_a_match * matches for row in placed}
    qualifying = max(league.values()) + win
    return league | {entrant: qualifying + win * rounds for entrant, rounds in rounds_won.items()}


def _as_if_matches(placed: Sequence[Standing], rules: Rules) -> dict[int, Fraction]:
    """Solo points are guesses saved, which would swamp any other tournament's.

    So each game is taken for a match, of which a player wins the share of the field that they beat.
    """
    rows = [row for row in placed if row.counts]
    sharing, below, by_rank = Counter(row.rank for row in rows), len(rows), {}
    for rank, level in sharing.items():
        below -= level
        beaten = below + Fraction(level - 1, 2)
        by_rank[rank] = rules.games * (beaten / (len(rows) - 1) if rows[1:] else Fraction(1))
    return {row.entrant: by_rank[row.rank] if row.counts else Fraction() for row in placed}


def _rounds_won(placed: Sequence[Standing], drawn: int) -> dict[int, Fraction]:
    """How many a place takes in a full single elimination: 3, 2, 1, 1, 0, 0, 0, 0 in one of eight.

    A place that parts those who would share one, as third does from fourth, lies between.
    """
    rows = [row for row in placed if row.reach is not None]
    rounds, above, by_rank = (drawn - 1).bit_length(), 0, {}
    for rank, sharing in Counter(row.rank for row in rows).items():
        above += sharing
        last = max(above, rank)
        short = (last - 1).bit_length()
        behind = min(2**short, max(len(rows), rows[-1].rank)) - last
        by_rank[rank] = rounds - short + Fraction(2 * behind, 2**short)
    return {row.entrant: by_rank[row.rank] for row in rows}
