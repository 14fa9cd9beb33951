"""Players, their careers and the ladder."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import RenderableType

from tournament.domain.text import counted
from tournament.service.presentation.views import PlayerView
from tournament.service.use_cases.careers import CareerView, RungView

from .tables import Cell, Rows, bar, figure, heading, note


def player_table(players: Sequence[PlayerView]) -> Iterator[RenderableType]:
    if not players:
        yield "No players yet; `player add NAME` registers one."
        return
    yield Rows(
        ["~Name", "~Club", ">Rating", "~Category"],
        ([p.name, p.club, p.rating, p.category] for p in players),
    )


def described(player: PlayerView) -> str:
    rating = None if player.rating is None else f"rating {player.rating}"
    details = ", ".join(filter(None, (player.club, rating, player.category)))
    return f"{player.name} ({details})" if details else player.name


def histogram(cracked: Mapping[int, int], unsolved: int) -> Iterator[RenderableType]:
    counts: dict[Cell, int] = {
        guesses: cracked.get(guesses, 0)
        for guesses in range(min(cracked, default=1), max(cracked, default=0) + 1)
    }
    counts |= {"unsolved": unsolved} if unsolved else {}
    if counts:
        most = max(counts.values())
        yield ""
        yield Rows(
            [">Guesses", ">Games", ""],
            ([guesses, games, bar(games, most)] for guesses, games in counts.items()),
        )


def career(view: CareerView) -> Iterator[RenderableType]:
    yield heading(described(view))
    if not view.tournaments:
        yield "No tournaments yet."
        return
    yield f"{counted(view.played, 'match')}: {view.won} won, {view.drawn} drawn, {view.lost} lost."
    if view.games:
        yield f"{figure(view.average_guesses)} guesses a game, over {counted(view.games, 'game')}."
    yield ""
    yield Rows(
        ["Slug", "~Tournament", "Status", ">Rank", ">Of", ">W", ">D", ">L"],
        (
            [t.tournament, t.name, t.status, figure(t.rank), t.players, t.won, t.drawn, t.lost]
            for t in view.tournaments
        ),
    )
    yield from histogram(view.guess_counts, view.unsolved)


def ladder(rungs: Sequence[RungView]) -> Iterator[RenderableType]:
    if not rungs:
        yield "The ladder is empty until a tournament has been played to its end."
        return
    yield Rows(
        [">", "~Player", "~Club", ">Rating", ">Skill", ">Doubt", ">Matches"],
        (
            [r.rank, r.player, r.club, *(f"{x:.1f}" for x in (r.rating, r.mu, r.sigma)), r.matches]
            for r in rungs
        ),
    )
    yield note("Rating is skill less three times the doubt, which shrinks with each match.")
