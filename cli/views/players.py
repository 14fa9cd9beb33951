"""Players, their careers and the ladder."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import RenderableType

from tournament.messages import Label, Listed, Plural, term
from tournament.service.presentation.views import PlayerView
from tournament.service.use_cases.careers import CareerView, RungView

from ..wording import t, worded
from .standings import DRAWN, LOST, WON
from .tables import Cell, Rows, bar, figure, fixed, heading, note, right, wrapping


def player_table(players: Sequence[PlayerView]) -> Iterator[RenderableType]:
    if not players:
        yield t("No players yet; `player add NAME` registers one.")
        return
    yield Rows(
        [wrapping(t("Name")), wrapping(t("Club")), right(t("Rating")), wrapping(t("Category"))],
        ([p.name, p.club, p.rating, p.category] for p in players),
    )


def described(player: PlayerView) -> str:
    rating = None if player.rating is None else t("rating {rating}", rating=player.rating)
    details = worded(Listed([player.club, rating, player.category], "commas"))
    return f"{player.name} ({details})" if details else player.name


def histogram(cracked: Mapping[int, int], unsolved: int) -> Iterator[RenderableType]:
    counts: dict[Cell, int] = {
        guesses: cracked.get(guesses, 0)
        for guesses in range(min(cracked, default=1), max(cracked, default=0) + 1)
    }
    counts |= {t("unsolved"): unsolved} if unsolved else {}
    if counts:
        most = max(counts.values())
        yield ""
        yield Rows(
            [right(t("Guesses")), right(t("Games")), ""],
            ([guesses, games, bar(games, most)] for guesses, games in counts.items()),
        )


def career(view: CareerView) -> Iterator[RenderableType]:
    yield heading(described(view))
    if not view.tournaments:
        yield t("No tournaments yet.")
        return
    yield worded(
        Plural(
            "{count:,} match: {won} won, {drawn} drawn, {lost} lost.",
            "{count:,} matches: {won} won, {drawn} drawn, {lost} lost.",
            count=view.played,
            won=view.won,
            drawn=view.drawn,
            lost=view.lost,
        )
    )
    if view.games:
        yield worded(
            Plural(
                "{average} guesses a game, over {count:,} game.",
                "{average} guesses a game, over {count:,} games.",
                count=view.games,
                average=figure(view.average_guesses),
            )
        )
    yield ""
    yield Rows(
        [
            *(t("Slug"), wrapping(t("Tournament")), t("Status"), right(t("Rank"))),
            *map(right, (Label("column: out of so many players", "Of"), WON, DRAWN, LOST)),
        ],
        (
            [
                *(entry.tournament, entry.name, worded(term("tournament status", entry.status))),
                *(figure(entry.rank), entry.players, entry.won, entry.drawn, entry.lost),
            ]
            for entry in view.tournaments
        ),
    )
    yield from histogram(view.guess_counts, view.unsolved)


def ladder(rungs: Sequence[RungView]) -> Iterator[RenderableType]:
    if not rungs:
        yield t("The ladder is empty until a tournament has been played to its end.")
        return
    yield Rows(
        [
            *(right(""), wrapping(t("Player")), wrapping(t("Club"))),
            *map(right, (t("Rating"), t("Skill"), t("Doubt"), t("Matches"))),
        ],
        (
            [r.rank, r.player, r.club, *(fixed(x, 1) for x in (r.rating, r.mu, r.sigma)), r.matches]
            for r in rungs
        ),
    )
    yield note(t("Rating is skill less three times the doubt, which shrinks with each match."))
