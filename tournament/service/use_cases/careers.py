"""Players over time: a career across tournaments, and the rating ladder."""

from collections import Counter
from dataclasses import dataclass

from tournament.domain.collation import sort_key
from tournament.domain.standings.table import shared_ranks
from tournament.projections import queries
from tournament.service.presentation.views import PlayerView
from tournament.service.transaction.unit_of_work import UnitOfWork
from tournament.store import registry
from tournament.store.registry import Player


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


def career(work: UnitOfWork, player: Player) -> CareerView:
    appearances = []
    games = []
    for slug, number in registry.entries(work.transaction, player):
        ledger = work.ledger(slug)
        field = ledger.state.field
        table = ledger.standings()
        for row in table:
            if row.entrant == number:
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
                    )
                )
        games += [g for g in queries.games(work.transaction, ledger.id) if g.breaker == number]
    scores = [game.score for game in games if game.score]
    cracked = Counter(game.score for game in games if game.score and game.status == "cracked")
    return CareerView(
        player.name or "",
        player.club,
        player.rating,
        player.category,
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
    skills: dict[Player, PlackettLuceRating] = {}
    matches: Counter[Player] = Counter()
    finished = [ledger for ledger in work.every_ledger() if ledger.status == "finished"]
    # In order of creation, which a late correction cannot change.
    for ledger in sorted(finished, key=lambda ledger: ledger.log.page(0, 1)[0].at):
        players = ledger.names.everyone()
        for match in ledger.summaries():
            if match.how == "played" and match.first and match.second:
                pair = players[match.first], players[match.second]
                places = [float(match.winner == match.second), float(match.winner == match.first)]
                teams = [[skills.get(player) or model.rating()] for player in pair]
                for player, (skill,) in zip(pair, model.rate(teams, ranks=places), strict=True):
                    skills[player] = skill
                matches.update(pair)

    ratings = {player: round(skill.ordinal(), 2) for player, skill in skills.items() if player.name}
    order = sorted(ratings, key=lambda player: (-ratings[player], sort_key(player.name or "")))
    return {
        player.id: RungView(
            rank,
            player.name or "",
            player.club,
            ratings[player],
            round(skills[player].mu, 2),
            round(skills[player].sigma, 2),
            matches[player],
        )
        for player, rank in zip(order, shared_ranks(map(ratings.get, order)), strict=True)
    }
