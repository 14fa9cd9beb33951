"""How long a tournament will be, and how much room it needs, before it is drawn."""

from typing import NamedTuple

from tournament.domain.draw.entries import fit, require_within_limit
from tournament.domain.draw.formats import format_of, single_elimination
from tournament.domain.rules import Rules


class Forecast(NamedTuple):
    players: int
    rounds: int
    """At most, with those of any playoff. 0 in a format that has none."""
    tables: int


def forecast(rules: Rules, players: int) -> Forecast:
    """Refused as the draw would be."""
    rules = fit(rules, players)
    require_within_limit(rules, players)
    rounds, tables = format_of(rules).extent(rules, players)
    if rules.top_cut:
        more, at_once = single_elimination.FORMAT.extent(rules, rules.top_cut)
        rounds, tables = rounds + more, max(tables, at_once)
    return Forecast(players, rounds, min(tables, rules.boards or tables))
