"""Deciding an arbiter's rulings on players: penalties, disqualification, and ties."""

from collections import defaultdict
from collections.abc import Sequence

from tournament.domain import events, reasons
from tournament.domain.draw.entries import (
    require_entered,
    require_not_disqualified,
    require_started,
)
from tournament.domain.draw.formats import format_of
from tournament.domain.errors import BadInput, Conflict
from tournament.domain.events import Fact
from tournament.domain.standings.table import Standing, league_tables, standings
from tournament.domain.text import decimal_number
from tournament.domain.tournament import Tournament
from tournament.messages import Hint, command

MOST_POINTS = 1000


def adjust(
    tournament: Tournament, entrant: int, typed: float | str, reason: str | None
) -> list[Fact]:
    points = round(decimal_number(typed), 6)
    if not 0 < abs(points) <= MOST_POINTS:
        raise BadInput(
            "bad-points",
            "Give the points to add or take away, such as 1 or -0.5, not '{points}'. The most is "
            "{most:,}.",
            points=typed,
            most=MOST_POINTS,
        )
    if not format_of(tournament.rules).is_league:
        raise Conflict(
            "not-a-league",
            "{slug} is a knockout, where points decide nothing.",
            Hint(
                "For a penalty, use {how}.",
                command("matches.forfeit"),
                command("tournaments.disqualify"),
            ),
        )
    require_started(tournament)
    require_entered(tournament, entrant)
    return [Fact(None, events.PointsAdjusted(entrant, points, reason))]


def disqualify(tournament: Tournament, entrant: int, reason: str | None) -> list[Fact]:
    if not tournament.field.started:
        raise Conflict(
            "not-started",
            "{slug} has not started.",
            Hint("To remove an entry, use {how}.", command("tournaments.withdraw")),
        )
    require_entered(tournament, entrant)
    require_not_disqualified(tournament, entrant)
    return [Fact(None, events.PlayerDisqualified(entrant, reason))]


def reinstate(
    tournament: Tournament, earlier: Tournament, entrant: int, reason: str | None
) -> list[Fact]:
    """`earlier` is the tournament as it stood before they left.

    One ruling at a time: whoever withdrew and was then disqualified stays withdrawn.
    """
    field = tournament.field
    if entrant not in field.withdrawn:
        raise Conflict(
            "not-withdrawn",
            "{player} is neither withdrawn nor disqualified.",
            Hint("To take back a forfeit, use {how}.", command("matches.reset")),
            player=entrant,
        )
    facts = [Fact(None, events.PlayerReinstated(entrant, reason))]
    if entrant in field.withdrew_first:
        return facts
    # The forfeits of an earlier absence, which ended in a return, were no mistake.
    standing = {match.number for match in earlier.matches() if entrant in match.walked_over}
    for match in tournament.matches():
        if entrant in match.walked_over and not match.dropped and match.number not in standing:
            facts.append(Fact(match.number, events.WalkoverUndone(reason)))
            # Release 0.2 took a director's reset for a withdrawal's if it had the same reason.
            if match.cut_short and not earlier.match(match.number).standing_games:
                facts += [
                    Fact(match.number, events.GameVoided(game, reasons.WITHDRAWAL.text))
                    for game in match.cut_short
                ]
    return facts


def decide(tournament: Tournament, order: Sequence[int], reason: str | None) -> list[Fact]:
    """It takes the place of any earlier decision on these players."""
    order = _named_once(order)
    require_started(tournament)
    for entrant in order:
        require_entered(tournament, entrant)
        require_not_disqualified(tournament, entrant)
    rules, matches = tournament.rules, tournament.summaries()
    in_knockout = any(match.stage is not None for match in matches)
    scopes = [False] * in_knockout + [True] * format_of(rules).is_league
    # Those outside a playoff are placed by the league, even if the playoff is drawn again.
    cut = tournament.field.cut
    for in_league in reversed(scopes) if cut and set(order).isdisjoint(cut.seeds) else scopes:
        field = tournament.field.without_decisions_on(order, in_league)
        table = (league_tables if in_league else standings)(rules, field, matches)
        tie = _tie_of(order[0], table, by_group=in_league)
        if set(order) <= set(tie):
            behind = tuple(entrant for entrant in tie if entrant not in order)
            return [Fact(None, events.TieDecided(order, behind, in_league, reason))]
    raise Conflict(
        "not-level",
        "{players} are not level after every tie-break, so there is nothing to decide.",
        Hint("To see what parts them, use {how}.", command("reports.explain")),
        players=list(order),
    )


def undecide(tournament: Tournament, players: Sequence[int], reason: str | None) -> list[Fact]:
    named = set(_named_once(players))
    for decision in reversed(tournament.field.decisions):
        if named.issubset(decision.order):
            return [Fact(None, events.DecisionLapsed(decision.order, decision.in_league, reason))]
    raise Conflict("not-decided", "No decision orders {players}.", players=list(players))


def open_ties(table: Sequence[Standing], *, by_group: bool) -> list[list[Standing]]:
    """Those that `decide` can part, best first. Players with a knockout match to come have none."""
    level = defaultdict(list)
    for row in table:
        if row.placed and not row.still_in:
            level[by_group and row.group, row.rank].append(row)
    return sorted((rows for rows in level.values() if rows[1:]), key=lambda rows: rows[0].rank)


def _named_once(players: Sequence[int]) -> tuple[int, ...]:
    if len(set(players)) < max(len(players), 2):
        raise BadInput("bad-order", "Name two or more players, each once, the best first.")
    return tuple(players)


def _tie_of(entrant: int, table: Sequence[Standing], *, by_group: bool) -> list[int]:
    own = next((row for row in table if row.entrant == entrant and row.placed), None)
    if own is None:
        raise Conflict(
            "not-placed", "{player} has no place in {slug}, and so is in no tie.", player=entrant
        )
    level = (row for row in table if row.rank == own.rank)
    return [row.entrant for row in level if not by_group or row.group == own.group]
