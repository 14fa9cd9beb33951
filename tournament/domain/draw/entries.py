"""Deciding who is in a tournament, and under what rules."""

from collections.abc import Mapping, Sequence
from dataclasses import fields

from tournament.domain import events, reasons
from tournament.domain.draw import tables
from tournament.domain.draw.formats import format_of
from tournament.domain.errors import Conflict
from tournament.domain.events import Fact
from tournament.domain.rules import MAX_PLAYERS, OF_THE_HALL, Rules
from tournament.domain.settings import MAX_MATCHES
from tournament.domain.tournament import Tournament
from tournament.messages import Hint, Label, command, hints
from tournament.messages.message import SettingName


def enter(tournament: Tournament, entrants: Mapping[int, str]) -> list[Fact]:
    """Each comes with the digest of their details. One who is already in is left as they are."""
    field = tournament.field
    known = set(field.entrants)
    new = tuple(entrant for entrant in entrants if entrant not in known)
    returning = sorted(field.withdrawn.intersection(entrants))
    require_room(tournament, new, returning)
    facts = [Fact(None, events.PlayerReturned(entrant)) for entrant in returning]
    entered = events.PlayersEntered(new, tuple(entrants[entrant] for entrant in new))
    return [*facts, Fact(None, entered)] if new else facts


def takes_entries(tournament: Tournament) -> bool:
    """Every format does until its draw, and some until their playoff."""
    field, format_ = tournament.field, format_of(tournament.rules)
    late = format_.takes_latecomers and not (field.cut or field.finished_early)
    # A solo challenge is finished whenever those who came first are, and goes on if more come.
    return not field.started or (late and (format_.is_solo or tournament.status == "running"))


def require_room(tournament: Tournament, new: Sequence[int], returning: Sequence[int] = ()) -> None:
    field = tournament.field
    for entrant in returning:
        require_not_disqualified(tournament, entrant)
    if (new or returning) and not takes_entries(tournament):
        require_unfinished(tournament, even_ending=True)
        raise Conflict(
            "entries-closed",
            "{slug} has started, and only Swiss rounds, an arena and solo play take late or "
            "returning players.",
            Hint("To undo a withdrawal, use {how}.", command("tournaments.reinstate"))
            if returning
            else None,
            None
            if any(match.begun for match in tournament.matches())
            else Hint(
                "To take the draw back while no match has begun, use {how}.",
                command("rounds.undo"),
            ),
        )
    if len({*field.expected, *new}) > MAX_PLAYERS:
        raise Conflict(
            "field-full", "A tournament holds {most:,} players at most.", most=MAX_PLAYERS
        )
    rules, known = tournament.rules, field.entrants
    # One that an earlier release drew above the limit is left to go on as it could then.
    if field.started and _match_count(rules, len(known)) <= MAX_MATCHES:
        require_within_limit(rules, len(known) + len(new))


def edit(tournament: Tournament, details: Mapping[int, str], reason: str | None) -> list[Fact]:
    """`details` are the new digests, by entrant."""
    for entrant in details.keys() - tournament.field.left_out:
        require_entered(tournament, entrant)
    edited = events.EntriesEdited(tuple(details), tuple(details.values()), reason)
    return [Fact(None, edited)] if details else []


def withdraw(tournament: Tournament, entrant: int, reason: str | None) -> list[Fact]:
    require_unfinished(tournament)
    require_not_disqualified(tournament, entrant)
    if entrant in tournament.field.withdrawn or entrant not in tournament.field.expected:
        raise Conflict("already-withdrawn", "{player} has already withdrawn.", player=entrant)
    return [Fact(None, events.PlayerWithdrew(entrant, reason))]


def release(tournament: Tournament, entrant: int) -> list[Fact]:
    """Let a player go to another section. One who is in the draw withdraws from it."""
    field, withdrawal = tournament.field, reasons.MOVED.text
    if not field.started or entrant in field.left_out:
        return [Fact(None, events.PlayerWithdrew(entrant, withdrawal))]
    require_not_disqualified(tournament, entrant)
    facts = [] if entrant in field.withdrawn else withdraw(tournament, entrant, withdrawal)
    return [*facts, Fact(None, events.PlayerMoved(entrant))]


def can_take_back_move(tournament: Tournament, before: Tournament, entrant: int) -> bool:
    """Whether a player who was moved out can have their matches back. `before` is just before.

    They can, unless they had left already, or a match that rests on their forfeits has begun.
    """
    if entrant in before.field.withdrawn or entrant in tournament.field.disqualified:
        return False
    drawn = before.next_match_number
    forfeited = [match for match in tournament.matches() if entrant in match.walked_over]
    fed = {number for match in forfeited for number in match.fixture.feeds}
    return not any(m.begun for m in tournament.matches() if m.number >= drawn or m.number in fed)


def amend(tournament: Tournament, name: str | None, rules: Rules, reason: str | None) -> list[Fact]:
    facts = amendment(tournament, name, rules, reason)
    players = len(tournament.field.entrants)
    if _match_count(rules, players) > _match_count(tournament.rules, players):
        require_within_limit(rules, players)
    return facts + tables.renumbered(tournament, rules)


def amendment(
    tournament: Tournament, name: str | None, rules: Rules, reason: str | None
) -> list[Fact]:
    """Without the limit on matches, which an earlier release's log need not have kept."""
    field, old = tournament.field, tournament.rules
    changed = [f.name for f in fields(Rules) if getattr(rules, f.name) != getattr(old, f.name)]
    if not changed and name == field.name:
        return []
    changed = [key for key in changed if key not in OF_THE_HALL]
    if changed and field.started:
        # A league's match for third place is part of its top cut.
        of_the_cut = ("top_cut", "third_place") if old.top_cut or rules.top_cut else ()
        if fixed := [SettingName(key) for key in changed if key not in ("rounds", *of_the_cut)]:
            raise Conflict(
                "already-started",
                "{slug} has started, so {settings} cannot change; only the name, the number of "
                "Swiss rounds, the top cut, the boards and the first table can.",
                settings=fixed,
            )
        if field.cut or field.finished_early:
            raise Conflict(
                "league-over",
                "The rounds and the top cut of {slug} cannot change, as {why}.",
                hints.REOPEN if field.finished_early else None,
                why=Label("of a tournament", "it is finished")
                if field.finished_early
                else Label("of a tournament", "its playoff has been drawn"),
            )
        rules = fit(rules, len(field.entrants))
        if format_of(rules).rounds_to_pair(rules) < len(field.rounds):
            raise Conflict(
                "rounds-already-paired",
                "Round {round} of {slug} is already paired.",
                hints.UNDO_PAIRING,
                round=len(field.rounds),
            )
    return [Fact(None, events.TournamentAmended(name, rules, reason))]


def still_open(tournament: Tournament) -> set[str]:
    """The settings that `amendment` may yet let change."""
    field, options = tournament.field, format_of(tournament.rules).options
    if not field.started:
        return {each.name for each in fields(Rules)}
    if field.cut or field.finished_early or "top_cut" not in options:
        return set(OF_THE_HALL)
    return {*OF_THE_HALL, *{"rounds", "top_cut", "third_place"}.intersection(options)}


def fit(rules: Rules, players: int) -> Rules:
    """The rules checked against this many players, with what depends on that filled in."""
    if players < format_of(rules).fewest_players:
        raise Conflict("too-few-players", "A tournament needs at least two players.", hints.ENTER)
    if (rules.top_cut or 0) > players:
        raise Conflict(
            "cut-too-large",
            "A top cut of {cut} is more than the {field} players.",
            Hint("To change it, use {how}.", command("tournaments.amend", "top_cut")),
            cut=rules.top_cut,
            field=players,
        )
    return format_of(rules).fit(rules, players)


def require_within_limit(rules: Rules, players: int) -> None:
    if (count := _match_count(rules, players)) > MAX_MATCHES:
        keys = [k for k in ("cycles", "groups", "rounds") if k in format_of(rules).options]
        raise Conflict(
            "too-many-matches",
            "{field:,} players would play {count:,} matches, and a tournament holds {most:,} at "
            "most.",
            Hint(
                "To make it smaller, use {how}.", *(command("tournaments.amend", k) for k in keys)
            ),
            field=players,
            count=count,
            most=MAX_MATCHES,
        )


def _match_count(rules: Rules, players: int) -> int:
    """Nothing while the rules do not fit the field, since no draw can be made from them."""
    try:
        return format_of(rules).match_count(fit(rules, players), players)
    except Conflict:
        return 0


def require_unfinished(tournament: Tournament, *, even_ending: bool = False) -> None:
    """An arena is ending from its finish until its last result."""
    if tournament.status == "finished" or (even_ending and tournament.field.finished_early):
        raise Conflict(
            "tournament-finished",
            "{slug} is finished; nothing is left to play.",
            hints.REOPEN if tournament.field.finished_early else None,
        )


def require_started(tournament: Tournament) -> None:
    if not tournament.field.started:
        raise Conflict("not-started", "{slug} has not started.", hints.START)


def require_entered(tournament: Tournament, entrant: int) -> None:
    if entrant in tournament.field.left_out:
        raise Conflict(
            "not-entered",
            "{player} had not checked in, and was left out of the draw of {slug}.",
            Hint("If they have come, use {how}.", command("tournaments.check_in")),
            player=entrant,
        )
    if entrant not in tournament.field.entrants:
        raise Conflict("not-entered", "{player} left {slug} before its start.", player=entrant)


def require_not_disqualified(tournament: Tournament, entrant: int) -> None:
    if entrant in tournament.field.disqualified:
        raise Conflict("disqualified", "{player} is disqualified.", hints.REINSTATE, player=entrant)
