"""Deciding a tournament's course: the start, each further draw, taking one back, an early end."""

import random
from collections.abc import Mapping, Sequence
from typing import Literal

from tournament.domain import events
from tournament.domain.entries import fit, require_unfinished
from tournament.domain.errors import Conflict
from tournament.domain.events import Event, Fact
from tournament.domain.formats import FORMATS, swiss, top_cut
from tournament.domain.formats.wishes import Wishes
from tournament.domain.match import Match
from tournament.domain.tournament import Tournament

Seeding = Literal["entry", "rating", "ladder", "random"]


def by_strength(entrants: Sequence[int], strength: Mapping[int, float]) -> tuple[int, ...]:
    """Strongest first; then those with no figure. Equals keep their order of entry."""
    return tuple(sorted(entrants, key=lambda e: (e not in strength, -strength.get(e, 0))))


def by_lot(entrants: Sequence[int], rng: random.Random) -> tuple[int, ...]:
    return tuple(rng.sample(entrants, len(entrants)))


def start(
    tournament: Tournament, method: Seeding, seeds: tuple[int, ...], wishes: Wishes
) -> list[Fact]:
    if tournament.field.started:
        raise Conflict("already-started", "{slug} has already started; see `bracket {slug}`.")
    rules = fit(tournament.rules, len(seeds))
    facts = [
        Fact(None, events.PlayersSeeded(method, seeds)),
        Fact(None, events.TournamentStarted(rules)),
    ]
    return facts + FORMATS[rules.format].draw(tournament.after(facts), wishes)


def next_round(tournament: Tournament, wishes: Wishes, favoured: Sequence[int]) -> list[Fact]:
    _require_running(tournament)
    upcoming = tournament.field.left_to_draw(tournament.rules)
    if upcoming is None:
        raise Conflict(
            "nothing-to-pair",
            "Every match of {slug} has been drawn; `match list {slug} --open` shows those left.",
        )
    if unfinished := tournament.open_matches():
        raise Conflict(
            "round-unfinished",
            "Not yet finished: {matches}; enter results or forfeits for them first.",
            matches=[match.number for match in unfinished],
        )
    if upcoming == "cut":
        wishes.require_none()
        return top_cut.draw(tournament, favoured)
    if favoured:
        raise Conflict("not-the-cut", "--qualify is for the top cut, and a Swiss round is next.")
    return FORMATS[tournament.rules.format].draw(tournament, wishes)


def repair(tournament: Tournament, wishes: Wishes, reason: str | None) -> list[Fact]:
    _require_drawn(tournament)
    if not tournament.field.rounds or tournament.field.cut:
        raise Conflict(
            "not-swiss", "Only a Swiss round can be paired afresh; {slug} is not in one."
        )
    return swiss.repair(tournament, wishes, reason)


def undo(tournament: Tournament, reason: str | None) -> list[Fact]:
    """Take back the playoff, else the last Swiss round, else the draw itself."""
    _require_drawn(tournament)
    field, matches = tournament.field, tournament.matches()
    undone: Event = events.DrawUndone(reason)
    if field.cut:
        undone = events.CutUndone(reason)
        matches = [match for match in matches if match.fixture.stage is not None]
    elif field.rounds:
        undone = events.RoundUndone(len(field.rounds), reason)
        matches = [match for match in matches if match.fixture.round == len(field.rounds)]
    _refuse_if_any(
        [match for match in matches if match.begun],
        "round-begun",
        "The pairing cannot be taken back, as play has begun in {matches}; `match reset` clears "
        "a match, and `round repair` pairs a Swiss around them.",
    )
    return [Fact(None, undone), *(Fact(m.number, events.MatchCancelled(reason)) for m in matches)]


def finish(tournament: Tournament, reason: str | None) -> list[Fact]:
    _require_running(tournament)
    unfinished = tournament.open_matches()
    _refuse_if_any(
        [match for match in unfinished if match.begun],
        "match-in-play",
        "Still in play: {matches}; finish, forfeit or reset them first.",
    )
    abandoned = (Fact(match.number, events.MatchAbandoned()) for match in unfinished)
    return [*abandoned, Fact(None, events.TournamentFinished(reason))]


def _refuse_if_any(matches: Sequence[Match], code: str, template: str) -> None:
    if matches:
        raise Conflict(code, template, matches=[match.number for match in matches])


def _require_started(tournament: Tournament) -> None:
    if not tournament.field.started:
        raise Conflict("not-started", "{slug} has not started; use `tournament start {slug}`.")


def _require_running(tournament: Tournament) -> None:
    _require_started(tournament)
    require_unfinished(tournament)


def _require_drawn(tournament: Tournament) -> None:
    _require_started(tournament)
    if tournament.field.finished_early:
        raise Conflict("tournament-finished", "{slug} was finished early; its pairings stand.")
