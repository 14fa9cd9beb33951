"""A series' state, and deciding changes to it. Its refusals know a tournament by its uuid."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from tournament.domain.age_groups import category_key, is_among
from tournament.domain.errors import BadInput, Conflict
from tournament.domain.events import Event
from tournament.domain.offer import Offer
from tournament.domain.series import events
from tournament.domain.series.events import SeriesEvent, SeriesKind
from tournament.domain.series.settings import SeriesSettings
from tournament.domain.setting_kinds import items_in
from tournament.domain.text import fold, tidy
from tournament.messages import Hint, Label, command

MAX_TOURNAMENTS = 500


class Series(NamedTuple):
    kind: SeriesKind = "season"
    settings: SeriesSettings = SeriesSettings()
    members: Mapping[str, tuple[str, ...]] = {}
    """By uuid, in order, the categories that each tournament takes. A season's take none."""
    cancelled: bool = False
    offer: Offer = Offer()


def evolve(series: Series, event: Event) -> Series:
    match event:
        case events.SeriesCreated():
            return Series(event.kind, event.charter)
        case events.SeriesAmended():
            return series._replace(settings=event.charter)
        case events.PrizesOffered():
            return series._replace(offer=event.offer)
        case events.TournamentAdded():
            return series._replace(members={**series.members, event.tournament: event.categories})
        case events.TournamentRemoved():
            staying = {uuid: c for uuid, c in series.members.items() if uuid != event.tournament}
            return series._replace(members=staying)
        case events.SeriesCancelled() | events.SeriesReopened():
            return series._replace(cancelled=isinstance(event, events.SeriesCancelled))
    return series


def amend(series: Series, settings: SeriesSettings, reason: str | None) -> list[SeriesEvent]:
    require_standing(series)
    return [] if settings == series.settings else [events.SeriesAmended(settings, reason)]


def offer_prizes(series: Series, offer: Offer) -> list[SeriesEvent]:
    require_standing(series)
    return [] if offer == series.offer else [events.PrizesOffered(offer)]


def add(
    series: Series,
    tournament: str,
    typed: Iterable[str] | None = None,
    key: Callable[[str], str] = category_key,
) -> list[SeriesEvent]:
    """`typed` are the categories that it takes. Without them, a member keeps those that it has.

    `key` says which are one. A stored log may have U10 and Under 10 as two.
    """
    require_standing(series)
    categories = series.members.get(tournament, ()) if typed is None else categories_in(typed, key)
    if series.members.get(tournament) == categories:
        return []
    require_room(len({*series.members, tournament}))
    wanted = {key(category): category for category in categories}
    for other, theirs in series.members.items():
        shared = [wanted[each] for each in map(key, theirs) if each in wanted]
        if shared and other != tournament:
            raise Conflict(
                "category-taken",
                "{tournament} already takes {categories}, and a category has one section.",
                Hint("To change what a section takes, use {how} again.", command("festivals.add")),
                tournament=other,
                categories=shared,
            )
    return [events.TournamentAdded(tournament, categories)]


def remove(series: Series, tournament: str, reason: str | None) -> list[SeriesEvent]:
    require_standing(series)
    if tournament not in series.members:
        raise Conflict("not-a-member", "{tournament} is not in {slug}.", tournament=tournament)
    return [events.TournamentRemoved(tournament, reason)]


def cancel(series: Series, reason: str | None) -> list[SeriesEvent]:
    require_standing(series)
    return [events.SeriesCancelled(reason)]


def reopen(series: Series, reason: str | None) -> list[SeriesEvent]:
    if not series.cancelled:
        raise Conflict("nothing-to-reopen", "{slug} is not cancelled.")
    return [events.SeriesReopened(reason)]


def require_room(tournaments: int, **fields: object) -> None:
    if tournaments > MAX_TOURNAMENTS:
        raise Conflict(
            "series-full",
            "{slug} holds {most} tournaments at most.",
            most=MAX_TOURNAMENTS,
            **fields,
        )


def require_standing(series: Series) -> None:
    if series.cancelled:
        hint = Hint("If that was a mistake, use {how}.", command(f"{series.kind}s.reopen"))
        raise Conflict("series-cancelled", "{slug} is cancelled.", hint)


def section_for(category: str | None, sections: Mapping[str, tuple[str, ...]]) -> str:
    """Of these sections, by slug with their categories, the one for a player.

    A section that lists none takes the category of its own slug, players with no category if it is
    the only such section, and everybody if it is the only section.
    """
    wanted = category_key(category)
    listing = [slug for slug, theirs in sections.items() if is_among(wanted, theirs)]
    # A festival that has both U10 and Under 10 goes on sending each to its own.
    listing.sort(key=lambda slug: fold(category or "") not in map(fold, sections[slug]))
    unlisted = [slug for slug, theirs in sections.items() if not theirs]
    named = [slug for slug in unlisted if category_key(slug) == wanted]
    takes_the_rest = len(unlisted) == 1 and (not wanted or len(sections) == 1)
    if fitting := listing or named or (unlisted if takes_the_rest else []):
        return fitting[0]
    known = [each for slug, theirs in sections.items() for each in theirs or [slug]]
    if not wanted:
        raise BadInput(
            "no-section", "No category is given, and the sections take {known}.", known=known
        )
    raise BadInput(
        "no-section",
        "No section takes the category '{category}'; they take {known}.",
        category=category,
        known=known,
    )


def categories_in(
    typed: Iterable[str], key: Callable[[str], str] = category_key
) -> tuple[str, ...]:
    """`U7,U8` is two."""
    categories: dict[str, str] = {}
    for category in (each for text in typed for each in items_in(text)):
        categories.setdefault(key(category), tidy(category, Label("what was typed", "category")))
    return tuple(categories.values())
