"""What is said beside a combined table: how it is made, and what is not in it."""

from collections.abc import Container, Iterator, Sequence

from tournament.domain.series.settings import SeriesSettings
from tournament.domain.standings.combined import Result, Separation
from tournament.domain.text import rounded
from tournament.messages import Listed, Message, Plural
from tournament.service.core.competition import Competition
from tournament.service.core.names import briefly


def method(
    settings: SeriesSettings,
    *,
    of_players: bool,
    knockouts: bool = False,
    groups: bool = False,
    solo: bool = False,
) -> Message:
    by_place = Message(
        "In a knockout or a playoff they go by the place reached, whatever the byes."
    )
    by_share = Message(
        "In solo play they go by place instead: the winner gets a point for each game, the last "
        "none, and the rest in between."
    )
    points = Message(
        "Points are match points.", by_place if knockouts else None, by_share if solo else None
    )
    pooled = Message("Groups with no playoff are pooled: their winners share the first places.")
    if settings.places:
        points = Message(
            "Points go by place ({places}), and those who share a place share the mean.",
            pooled if groups else None,
            places=Listed(settings.places, "commas"),
        )
    ties = Message("A tie goes to the better best result, then the next.")
    return Listed([_what_counts(settings.best, of_players), points, ties], "sentences")


def legend(dropped: Sequence[Result]) -> Message:
    meanings = []
    if any(result.counts for result in dropped):
        meanings.append(Message("A result in brackets is dropped."))
    if any(result.disqualified for result in dropped):
        meanings.append(Message("A disqualification is marked '!', and scores nothing."))
    return Listed(meanings, "sentences")


def decider(parted: Separation | None) -> Message:
    """What ranks one row above its neighbour."""
    if parted is None:
        return Message("Level on points and on every result that counts.")
    step, *figures = parted
    ours, theirs = (rounded(float(figure)) for figure in figures)
    if step == 0:
        return Message("Parted by points: {ours} to {theirs}.", ours=ours, theirs=theirs)
    if step == 1:
        return Message(
            "Level on points, and parted by the best result: {ours} to {theirs}.",
            ours=ours,
            theirs=theirs,
        )
    return Message(
        "Level on points, and parted by result {step}, counting from the best: {ours} to {theirs}.",
        step=step,
        ours=ours,
        theirs=theirs,
    )


def notes_on_tournaments(series: Competition, counted: Container[str]) -> Iterator[Message]:
    if waiting := briefly([each.slug for each in series.tournaments if each.slug not in counted]):
        if series.kind == "season":
            yield Message("Not finished, and so not counted yet: {slugs}.", slugs=waiting)
        else:
            yield Message("Not started, and so not counted yet: {slugs}.", slugs=waiting)


def _what_counts(best: int | None, of_players: bool) -> Message:
    if best is None:
        if of_players:
            return Message("A player scores every finished tournament.")
        return Message("A club scores all its players.")
    if of_players:
        return Plural(
            "A player scores their best finished tournament.",
            "A player scores their best {count} finished tournaments.",
            count=best,
        )
    return Plural(
        "A club scores its best player.", "A club scores its best {count} players.", count=best
    )
