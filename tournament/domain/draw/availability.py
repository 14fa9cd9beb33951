"""Deciding who may be paired, and with whom."""

from collections.abc import Sequence
from itertools import combinations

from tournament.domain import events
from tournament.domain.draw.entries import require_entered, require_started, require_unfinished
from tournament.domain.draw.formats import format_of
from tournament.domain.errors import BadInput, Conflict
from tournament.domain.events import Fact
from tournament.domain.tournament import Tournament
from tournament.messages import Hint, command

MOST_APART = 10


def take_break(tournament: Tournament, entrant: int, *, back: bool) -> list[Fact]:
    format_, field = format_of(tournament.rules), tournament.field
    if not format_.pairs_from_a_line:
        raise Conflict(
            "not-an-arena",
            "Breaks are for an arena, and {slug} is not one.",
            Hint("To miss a round, use {how}.", command("rounds.next", "absent"))
            if format_.pairs_by_round
            else None,
        )
    require_started(tournament)
    require_unfinished(tournament)
    require_entered(tournament, entrant)
    if entrant in field.withdrawn:
        raise Conflict(
            "player-withdrawn",
            "{players} withdrew.",
            Hint("To bring a player back, use {how}.", command("tournaments.enter")),
            players=[entrant],
        )
    if back != (entrant in field.on_a_break):
        return []
    return [Fact(None, events.BreakEnded(entrant) if back else events.BreakTaken(entrant))]


def keep_apart(tournament: Tournament, players: Sequence[int], *, undo: bool) -> list[Fact]:
    """Each of them from each of the others."""
    if not 2 <= len(set(players)) == len(players) <= MOST_APART:
        raise BadInput("bad-pair", "Name 2 to {most} players, each once.", most=MOST_APART)
    if not (undo or format_of(tournament.rules).chooses_pairs):
        raise Conflict(
            "pairs-are-fixed",
            "Only an arena or a Swiss can keep players apart, and {slug} is neither.",
        )
    for entrant in set(players).difference(tournament.field.expected):
        require_entered(tournament, entrant)
    pairs = combinations(sorted(players), 2)
    changed = (pair for pair in pairs if undo == (frozenset(pair) in tournament.field.apart))
    return [Fact(None, events.PlayersKeptApart(pair, not undo)) for pair in changed]
