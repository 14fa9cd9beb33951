"""Deciding a tournament's course: the start, each further draw, taking one back, an early end."""

import random
from collections.abc import Mapping, Sequence
from typing import Literal

from tournament.domain import events
from tournament.domain.draw.entries import (
    fit,
    require_started,
    require_unfinished,
    require_within_limit,
)
from tournament.domain.draw.formats import format_of, top_cut
from tournament.domain.draw.formats.overrides import PairingOverrides
from tournament.domain.errors import Conflict
from tournament.domain.events import Event, Fact
from tournament.domain.play.match import Match
from tournament.domain.tournament import Tournament
from tournament.messages import Hint, command, hints, option

Seeding = Literal["entry", "rating", "ladder", "random", "heats"]


def by_strength(entrants: Sequence[int], strength: Mapping[int, float]) -> tuple[int, ...]:
    """Strongest first; then those with no figure. Equals keep their order of entry."""
    return tuple(sorted(entrants, key=lambda e: (e not in strength, -strength.get(e, 0))))


def by_lot(entrants: Sequence[int], rng: random.Random) -> tuple[int, ...]:
    return tuple(rng.sample(entrants, len(entrants)))


def start(
    tournament: Tournament, method: Seeding, seeds: tuple[int, ...], overrides: PairingOverrides
) -> list[Fact]:
    if tournament.field.started:
        raise Conflict(
            "already-started",
            "{slug} has already started.",
            Hint("To see what is next, use {how}.", command("tournaments.show")),
        )
    rules = fit(tournament.rules, len(seeds))
    require_within_limit(rules, len(seeds))
    facts = [
        Fact(None, events.PlayersSeeded(method, seeds)),
        Fact(None, events.TournamentStarted(rules)),
    ]
    return facts + format_of(rules).draw(tournament.after(facts), overrides)


def next_round(
    tournament: Tournament, overrides: PairingOverrides, favoured: Sequence[int]
) -> list[Fact]:
    _require_running(tournament)
    upcoming = tournament.field.left_to_draw(tournament.rules)
    if upcoming == "matches":
        raise Conflict(
            "nothing-to-pair",
            "{slug} has no rounds: each result seats whoever is waiting.",
            hints.SEE_OPEN_MATCHES,
        )
    if upcoming is None:
        raise Conflict(
            "nothing-to-pair",
            "Every match of {slug} has been drawn.",
            Hint("To see those left, use {how}.", command("matches.all", "open_only")),
        )
    if unfinished := tournament.open_matches():
        raise Conflict(
            "round-unfinished",
            "Not yet finished: {matches}; enter results or forfeits for them first.",
            matches=[match.number for match in unfinished],
        )
    if upcoming == "cut":
        overrides.require_none()
        return top_cut.draw(tournament, favoured)
    if favoured:
        raise Conflict(
            "not-the-cut",
            "Qualifiers are chosen for the top cut, and a Swiss round is next.",
            Hint("Leave out {how}.", option("qualify")),
        )
    return format_of(tournament.rules).draw(tournament, overrides)


def repair(
    tournament: Tournament,
    overrides: PairingOverrides,
    reason: str | None,
    *,
    latecomers: bool = False,
) -> list[Fact]:
    _require_drawn(tournament)
    return format_of(tournament.rules).repair(tournament, overrides, reason, latecomers=latecomers)


def undo(tournament: Tournament, reason: str | None) -> list[Fact]:
    _require_drawn(tournament)
    undone, matches = _last_pairing(tournament, reason)
    if begun := [match.number for match in matches if match.begun]:
        raise Conflict(
            "round-begun",
            "The pairing cannot be taken back, as play has begun in {matches}.",
            Hint("To clear a match, use {how}.", command("matches.reset")),
            Hint("To pair a Swiss round around them, use {how}.", command("rounds.repair"))
            if isinstance(undone, events.RoundUndone)
            else None,
            matches=begun,
        )
    facts = [Fact(None, undone), *(Fact(m.number, events.MatchCancelled(reason)) for m in matches)]
    field = tournament.field
    if isinstance(undone, events.DrawUndone) and field.chosen_rules != tournament.rules:
        # The start filled in settings for this many players, and the entries may now change.
        facts.append(Fact(None, events.TournamentAmended(field.name, field.chosen_rules, reason)))
    return facts


def _last_pairing(tournament: Tournament, reason: str | None) -> tuple[Event, list[Match]]:
    """The playoff, else the last Swiss round, else the draw: what undoes it, and its matches."""
    field, matches = tournament.field, tournament.matches()
    if field.cut:
        return events.CutUndone(reason), [m for m in matches if m.fixture.stage is not None]
    if last := len(field.rounds):
        return events.RoundUndone(last, reason), [m for m in matches if m.fixture.round == last]
    return events.DrawUndone(reason), matches


def finish(tournament: Tournament, reason: str | None, *, now: bool = False) -> list[Fact]:
    _require_running(tournament)
    unfinished = format_of(tournament.rules).dropped_by_a_finish(tournament, now=now)
    finished = Fact(None, events.TournamentFinished(reason))
    _, last_paired = _last_pairing(tournament, reason)
    # A Swiss round that nobody played must not leave its bye's point behind.
    if tournament.field.rounds and unfinished and not any(m.begun for m in last_paired):
        taken_back = undo(tournament, reason)
        unfinished = tournament.after(taken_back).open_matches()
    else:
        taken_back = []
    return [*taken_back, *(Fact(m.number, events.MatchAbandoned()) for m in unfinished), finished]


def reopen(tournament: Tournament, unfinished: Tournament, reason: str | None) -> list[Fact]:
    """`unfinished` is the tournament as it stood before its early finish, if it had one."""
    field, facts = tournament.field, [Fact(None, events.TournamentReopened(reason))]
    if field.cancelled:
        return facts
    if not field.finished_early:
        raise Conflict(
            "nothing-to-reopen",
            "{slug} was neither finished early nor cancelled.",
            Hint("To play more rounds, use {how}.", command("tournaments.amend", "rounds"))
            if field.rounds and not field.cut
            else None,
            Hint("To play a match again, use {how}.", command("matches.reset"))
            if field.started
            else None,
        )
    was = unfinished.field
    taken_back = [*was.rounds[len(field.rounds) :], *([] if field.cut else filter(None, [was.cut]))]
    facts += [Fact(None, pairing) for pairing in taken_back]
    for earlier in unfinished.matches():
        if (match := tournament.match(earlier.number)).dropped and not match.called_off_by:
            facts.append(Fact(match.number, events.MatchRestored()))
            # A player has been reinstated since.
            if not field.withdrawn.issuperset(match.walked_over):
                facts.append(Fact(match.number, events.WalkoverUndone(reason)))
    return facts


def _require_running(tournament: Tournament) -> None:
    require_started(tournament)
    require_unfinished(tournament)


def _require_drawn(tournament: Tournament) -> None:
    require_started(tournament)
    if tournament.field.finished_early:
        raise Conflict(
            "tournament-finished", "{slug} was finished early; its pairings stand.", hints.REOPEN
        )
