"""Players over time: a career across tournaments, and the rating ladder."""

from collections import Counter
from dataclasses import dataclass

from tournament.domain.collation import sort_key
from tournament.domain.people import labels
from tournament.domain.standings.table import shared_ranks
from tournament.projections import queries
from tournament.service.presentation.views import PlayerView
from tournament.service.transaction.unit_of_work import UnitOfWork
from tournament.store import register, registry
from tournament.store.register import Player


@dataclass(frozen=True)
class AppearanceView:
    tournament: str
    name: str
    status: str
    rank: int | None
    players: int
    won: int
    drawn: int
    lost: int
    disqualified: bool


@dataclass(frozen=True)
class CareerView(PlayerView):
    tournaments: list[AppearanceView]
    played: int
    won: int
    drawn: int
    lost: int
    games: int
    average_guesses: float | None
    guess_counts: dict[int, int]
    """How many codes were cracked in each number of guesses."""
    unsolved: int


@dataclass(frozen=True)
class RungView:
    rank: int
    player: str
    club: str | None
    rating: float
    """The skill that the player very likely has at least: `mu` less three times `sigma`."""
    mu: float
    sigma: float
    matches: int
    id: str | None
    label: str
    """The name, with what tells them from a namesake on the ladder."""


def career(work: UnitOfWork, player: Player) -> CareerView:
    appearances = []
    games = []
    for slug, numbers in registry.entries(work.transaction, [player.id]).items():
        ledger = work.ledger(slug)
        if ledger.cancelled:
            continue
        field = ledger.state.field
        table = ledger.standings()
        for row in table:
            if row.entrant in numbers:
                appearances.append(
                    AppearanceView(
                        slug,
                        ledger.title,
                        ledger.status,
                        row.rank if field.started else None,
                        len(table),
                        row.card.count("won"),
                        row.card.count("drawn"),
                        row.card.count("lost"),
                        row.disqualified,
                    )
                )
        games += [g for g in queries.games(work.transaction, ledger.id) if g.breaker in numbers]
    scores = [game.score for game in games if game.score]
    cracked = Counter(game.score for game in games if game.score and game.status == "cracked")
    return CareerView(
        player.name or "",
        *player.details,
        id=player.uid,
        tournaments=appearances,
        played=sum(a.won + a.drawn + a.lost for a in appearances),
        won=sum(a.won for a in appearances),
        drawn=sum(a.drawn for a in appearances),
        lost=sum(a.lost for a in appearances),
        games=len(scores),
        average_guesses=round(sum(scores) / len(scores), 2) if scores else None,
        guess_counts=dict(sorted(cracked.items())),
        unsolved=sum(game.status == "uncracked" for game in games),
    )


def ladder(work: UnitOfWork) -> dict[int, RungView]:
    """By player id, best first. Rates the matches that were played, in finished tournaments."""
    from openskill.models import PlackettLuce, PlackettLuceRating

    model = PlackettLuce()
    skills: dict[int, PlackettLuceRating] = {}
    matches: Counter[int] = Counter()
    finished = [ledger for ledger in work.every_ledger() if ledger.status == "finished"]
    # In order of creation, which a late correction cannot change.
    for ledger in sorted(finished, key=lambda ledger: ledger.log.page(0, 1)[0].at):
        entrants = ledger.names.everyone()
        for match in ledger.summaries():
            if match.how == "played" and match.first and match.second:
                pair = entrants[match.first].player_id, entrants[match.second].player_id
                places = [float(match.winner == match.second), float(match.winner == match.first)]
                teams = [[skills.get(player) or model.rating()] for player in pair]
                for player, (skill,) in zip(pair, model.rate(teams, ranks=places), strict=True):
                    skills[player] = skill
                matches.update(pair)

    rated = {p.id: p for p in register.everyone(work.transaction) if p.id in skills}
    ratings = {player: round(skills[player].ordinal(), 2) for player in rated}
    order = sorted(rated.values(), key=lambda p: (-ratings[p.id], sort_key(p.name or "")))
    ranks, told_apart = shared_ranks(ratings[player.id] for player in order), labels(rated)
    return {
        player.id: RungView(
            rank,
            player.name or "",
            player.details.club,
            ratings[player.id],
            round(skills[player.id].mu, 2),
            round(skills[player.id].sigma, 2),
            matches[player.id],
            player.uid,
            told_apart.get(player.id, player.name or ""),
        )
        for player, rank in zip(order, ranks, strict=True)
    }
