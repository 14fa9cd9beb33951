"""Players over time: a career across tournaments, and the rating ladder."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date as Day
from datetime import datetime

from tournament.domain.collation import sort_key
from tournament.domain.people import labels
from tournament.domain.play.scoring import Total
from tournament.domain.standings.table import shared_ranks
from tournament.domain.text import rounded
from tournament.projections import lists, outcomes
from tournament.projections.ladder import skills as rated_skills
from tournament.projections.lists import Totals, Window
from tournament.projections.outcomes import Place
from tournament.service.core.competition import heading_of
from tournament.service.core.people import registered
from tournament.service.core.receipts.fair_scores import fair_average
from tournament.service.core.receipts.views import OriginView, PlayerView, origin_view
from tournament.service.core.unit_of_work import UnitOfWork, naming
from tournament.store import listings, practice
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
    still_in: bool = False
    """They have a knockout match to come, so `rank` says little yet."""
    festival: str | None = None
    """The name of the one that it is a section of."""
    date: Day | None = None
    """As announced, or else the day on which it ended."""
    origin: OriginView | None = None

    @property
    def shown_rank(self) -> int | None:
        """Before their first match, everybody is first."""
        has_played = self.won or self.drawn or self.lost
        return self.rank if has_played or self.status != "running" else None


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
    average_fair_score: float | None = None


@dataclass(frozen=True)
class LadderRowView:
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


def whose(work: UnitOfWork, player: str, tournament: str | None) -> Player:
    """Of namesakes, the one in `tournament`."""
    if tournament is not None:
        with naming(work.stream(tournament)) as stream:
            uid = stream.names.entrant(stream.names.number(player)).uid
        player = f"@{uid}" if uid else player
    return registered(work.transaction, player)


def career(work: UnitOfWork, player: Player, past: Totals, window: Window) -> CareerView:
    """The totals cover the whole career. The `window` pages the list; page 1 adds live entries."""
    tallies = lists.tallies(work.transaction, player.id)
    current = {}
    for slug, entrant in lists.entries_under_way(work.transaction, player.id):
        stream = work.stream(slug)
        table = stream.standings()
        for row in table:
            if row.entrant == entrant:
                place = outcomes.place(row, len(table))
                current[stream.id] = replace(
                    _appearance(slug, stream.title, stream.status, place), still_in=row.still_in
                )
        tallies += [
            t for t in outcomes.tallies(work.transaction, stream.id) if t.entrant == entrant
        ]

    listed = {
        id: _appearance(slug, title or slug, "finished", place)
        for id, slug, title, place in lists.places(work.transaction, player.id, window)
    } | ({} if window.skip else current)
    won = past.won + sum(each.won for each in current.values())
    drawn = past.drawn + sum(each.drawn for each in current.values())
    lost = past.lost + sum(each.lost for each in current.values())
    games: Counter[tuple[str, int]] = Counter()
    for tally in tallies:
        games[tally.status, tally.score] += tally.games
    total = Total(sum(t.score * t.games for t in tallies), sum(t.luck for t in tallies))
    return CareerView(
        player.name or "",
        *player.details,
        id=player.uid,
        tag=player.tag,
        tournaments=[_in_full(work, player, listed[id]) for id in sorted(listed)],
        played=won + drawn + lost,
        won=won,
        drawn=drawn,
        lost=lost,
        games=games.total(),
        average_guesses=rounded(total.guesses / games.total()) if games else None,
        guess_counts={score: n for (how, score), n in sorted(games.items()) if how == "cracked"},
        unsolved=sum(count for (how, _), count in games.items() if how == "uncracked"),
        average_fair_score=fair_average(total, games.total()),
    )


def _in_full(work: UnitOfWork, player: Player, appearance: AppearanceView) -> AppearanceView:
    stream = work.stream(appearance.tournament)
    heading = heading_of(stream)
    date = heading["date"]
    if not date and appearance.status == "finished" and (ended := stream.log.ended()):
        date = datetime.fromisoformat(ended).astimezone().date()
    origins = stream.state.field.origins
    theirs = (
        listings.entrants_called(work.transaction, stream.id, f"@{player.uid}") if origins else []
    )
    return replace(
        appearance,
        festival=heading["part_of"],
        date=date,
        origin=next((origin_view(origins[n]) for n in theirs if n in origins), None),
    )


def _appearance(slug: str, title: str, status: str, place: Place) -> AppearanceView:
    rank = place.rank if status != "open" and place.ranked else None
    record = place.won, place.drawn, place.lost
    return AppearanceView(
        slug, title, status, rank, place.players, *record, bool(place.disqualified)
    )


def ladder(work: UnitOfWork) -> dict[int, LadderRowView]:
    """By player id, best first. Rates the matches that were played, in finished tournaments."""
    skills = rated_skills(work.transaction)
    rated = {p.id: p for p in practice.people(work.transaction) if p.id in skills}
    ratings = {player: round(skills[player].ordinal, 2) for player in rated}
    order = sorted(rated.values(), key=lambda p: (-ratings[p.id], sort_key(p.name or "")))
    ranks, called = shared_ranks(ratings[player.id] for player in order), labels(rated)
    return {
        player.id: LadderRowView(
            rank,
            player.name or "",
            player.details.club,
            ratings[player.id],
            round(skills[player.id].mu, 2),
            round(skills[player.id].sigma, 2),
            skills[player.id].matches,
            player.uid,
            called.get(player.id, ""),
        )
        for player, rank in zip(order, ranks, strict=True)
    }
