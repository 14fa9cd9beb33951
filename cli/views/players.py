"""Players, their careers and the ladder."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import RenderableType

from tournament.messages import Label, Listed, Message, Plural, term
from tournament.render.labels import NARROW, STILL_IN
from tournament.service.core.names import briefly
from tournament.service.core.people import Reach
from tournament.service.core.receipts.views import PlayerView
from tournament.service.people.careers import AppearanceView, CareerView, LadderRowView
from tournament.service.people.merges import MergedView, SplitView
from tournament.service.people.players import EditedView
from tournament.service.people.public_names import PublicNameView

from ..wording import t, worded
from .tables import Cell, Rows, bar, figure, fixed, heading, note, right, wrapping


def player_table(players: Sequence[PlayerView]) -> Iterator[RenderableType]:
    if not players:
        yield t("No players yet; `player add NAME` registers one.")
        return
    yield Rows(
        [
            wrapping(t("Name")),
            wrapping(t("Club")),
            right(t("Rating")),
            wrapping(t("Category")),
            wrapping(t("Label")),
            t("Id"),
        ],
        ([p.name, p.club, p.rating, p.category, p.tag, f"@{p.id}"] for p in players),
    )


def public_name_table(names: Sequence[PublicNameView]) -> Iterator[RenderableType]:
    yield Rows(
        [wrapping(t("Club")), wrapping(t("Name")), wrapping(t("Public name"))],
        ([each.club, each.name, each.public_name] for each in names),
    )
    if any(each.in_doubt for each in names):
        yield t(
            "To replace the initials, add --surnames-first or --no-surnames-first, with --club for "
            "one school."
        )


def in_full(player: PlayerView) -> str:
    told = player.in_full()
    return told if isinstance(told, str) else worded(told)


def saved(view: EditedView) -> Iterator[str]:
    yield t("Saved {player}.", player=in_full(view))
    yield from map(worded, Reach(view.changed_in, view.kept_in).notes())


def removed(view: PlayerView) -> Iterator[str]:
    yield t("Removed {player}.", player=in_full(view))


def second_entries(view: MergedView) -> Iterator[str]:
    if view.withdrawn_from:
        yield t("That withdraws their second entry, in {slugs}.", slugs=view.withdrawn_from)
    yield from view.changes


def parted(view: SplitView) -> Iterator[str]:
    about = {"player": in_full(view), "other": in_full(view.other), "slugs": view.tournaments}
    if view.dry_run:
        yield t("Would give the entries in {slugs} to {player}, and leave {other}.", **about)
        yield t("This was a dry run, and nothing was stored.")
    else:
        told = t("The entries in {slugs} are now those of {player}, and not of {other}.", **about)
        yield told
        yield t("Their id is @{id}.", id=view.id)


def merged(view: MergedView) -> Iterator[str]:
    names = {"other": in_full(view.other), "keep": in_full(view)}
    if view.dry_run:
        yield t("Would merge {other} into {keep}.", **names)
    else:
        yield t("Merged {other} into {keep}. The other name and id still lead to them.", **names)
    if view.tournaments:
        yield t("Their career takes in {slugs}.", slugs=briefly(view.tournaments))
    yield from second_entries(view)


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
    yield heading(f"{in_full(view)} @{view.id}")
    if not view.tournaments:
        yield t("No tournaments yet.")
        return
    if view.played or not view.games:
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
                Message(
                    "With the luck taken out where the rows were recorded, the average fair score "
                    "is {fair}."
                )
                if view.average_fair_score != view.average_guesses
                else None,
                fair=figure(view.average_fair_score),
                count=view.games,
                average=figure(view.average_guesses),
            )
        )
    yield ""
    yield Rows(
        [
            *(t("Slug"), wrapping(t("Tournament")), t("Status"), right(t("Rank"))),
            right(Label("column: out of so many players", "Of")),
            *(right(NARROW[key]) for key in ("won", "drawn", "lost")),
            "",
        ],
        (
            [
                *(
                    entry.tournament,
                    _appearance(entry),
                    worded(term("tournament status", entry.status)),
                ),
                *(
                    (worded(STILL_IN), None)
                    if entry.still_in
                    else (figure(entry.shown_rank), entry.players)
                ),
                *(entry.won, entry.drawn, entry.lost),
                t("disqualified") if entry.disqualified else None,
            ]
            for entry in view.tournaments
        ),
    )
    yield from histogram(view.guess_counts, view.unsolved)


def ladder(rows: Sequence[LadderRowView]) -> Iterator[RenderableType]:
    if not rows:
        yield t("The ladder fills once a tournament has finished. Solo play does not count for it.")
        return
    yield Rows(
        [
            *(right(""), wrapping(t("Player")), wrapping(t("Club"))),
            *map(right, (t("Rating"), t("Skill"), t("Doubt"), t("Matches"))),
        ],
        (
            [r.rank, r.label, r.club, *(fixed(x, 1) for x in (r.rating, r.mu, r.sigma)), r.matches]
            for r in rows
        ),
    )
    yield note(t("Rating is skill less three times the doubt, which shrinks with each match."))


def _appearance(entry: AppearanceView) -> str:
    origin = entry.origin and Message("Qualified from {origin}", origin=entry.origin.message)
    return worded(Listed([entry.name, entry.festival, entry.date, origin], "commas"))
