"""Deciding who has come."""

from collections.abc import Iterable

from tournament.domain import events
from tournament.domain.draw.entries import require_entered, require_room
from tournament.domain.draw.formats import format_of
from tournament.domain.errors import Conflict
from tournament.domain.events import Fact
from tournament.domain.tournament import Tournament
from tournament.messages import Hint, command


def check_in(tournament: Tournament, entrants: Iterable[int]) -> list[Fact]:
    """One who was left out of the draw joins late, if the format allows it."""
    field = tournament.field
    come = tuple(entrant for entrant in dict.fromkeys(entrants) if entrant not in field.checked_in)
    for entrant in set(come).difference(field.expected):
        require_entered(tournament, entrant)
    facts = [Fact(None, events.PlayersCheckedIn(come))] if come else []
    if late := tuple(sorted(set(come).intersection(field.left_out))):
        require_room(tournament, late)
        facts.append(Fact(None, events.PlayersEntered(late)))
    return facts


def undo(tournament: Tournament, entrants: Iterable[int]) -> list[Fact]:
    field = tournament.field
    mistaken = tuple(entrant for entrant in dict.fromkeys(entrants) if entrant in field.checked_in)
    if field.started and (drawn := [e for e in mistaken if e not in field.withdrawn]):
        raise Conflict(
            "already-started",
            "The draw of {slug} has been made with {players} in it.",
            Hint("To take a player out, use {how}.", command("tournaments.withdraw")),
            players=drawn,
        )
    return [Fact(None, events.CheckInUndone(mistaken))] if mistaken else []


def leave_out_absentees(tournament: Tournament) -> list[Fact]:
    """Just before the draw."""
    field = tournament.field
    if field.started:
        return []
    if len(field.checked_in) < format_of(tournament.rules).fewest_players:
        raise Conflict(
            "too-few-players",
            "Fewer than two players have checked in to {slug}.",
            Hint("To check players in, use {how}.", command("tournaments.check_in")),
        )
    absent = tuple(entrant for entrant in field.entrants if entrant not in field.checked_in)
    return [Fact(None, events.PlayersLeftOut(absent))] if absent else []
