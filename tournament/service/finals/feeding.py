"""Which heat feeds which section of a final, and what the director should know of them first."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from tournament.domain.errors import BadInput, Conflict
from tournament.domain.events import Heat
from tournament.domain.series.series import section_for
from tournament.messages import Hint, Listed, Message, hints, option
from tournament.messages.message import SettingName
from tournament.projections import members
from tournament.service.core.competition import (
    Competition,
    age_groups,
    categories_taken,
    competition,
)
from tournament.service.core.event_stream import EventStream
from tournament.service.core.heats import Heats, compared_rules
from tournament.service.core.names import briefly
from tournament.service.core.unit_of_work import UnitOfWork

Feeds = dict[str, dict[str, tuple[str, ...]]]
"""By a section's slug, and then by a heat's uuid, the age groups that feed it: none for all."""


def feeds(
    work: UnitOfWork, final: Competition, slugs: Sequence[str]
) -> tuple[Feeds, list[Message]]:
    """Each slug is of a tournament, a festival or a season. It warns of whatever feeds nothing."""
    sections = {each.slug: _age_groups(each) for each in final.tournaments}
    found: Feeds = defaultdict(dict)
    strays = []
    is_a_section = members.festival_of(work.transaction, final.own.id) is not None
    for slug in slugs:
        whole = competition(work, slug)
        if whole.status == "cancelled":
            raise Conflict("heat-cancelled", "{slug} is cancelled.", hints.REOPEN, slug=whole.slug)
        if not sections.keys().isdisjoint(each.slug for each in whole.tournaments):
            raise BadInput("own-heat", "{slug} cannot be its own heat.", slug=final.slug)
        for heat in whole.tournaments:
            if heat.state.field.entrants or whole.kind == "tournament":
                fed, left = _sections_fed(heat, sections)
                for section, categories in fed.items():
                    found[section][work.listing(heat.slug).uuid] = categories
                # The other age groups may well have sections beside this one.
                strays += [_unfed(heat, left)] if left and not (is_a_section and fed) else []
    if slugs and not found:
        raise Conflict("no-section", "Nobody can qualify. {why}", why=Listed(strays, "sentences"))
    return found, strays


def with_heats(
    heats: Sequence[Heat], named: Mapping[str, tuple[str, ...]], top: int | None
) -> tuple[Heat, ...]:
    """One that is named takes `top`, or else keeps its own, or follows the last. 0 takes it out."""
    every = {heat.uuid: heat for heat in heats}
    for uuid, categories in named.items():
        like = every.get(uuid) or next(reversed(heats), None)
        if (places := like.top if top is None and like else top) is None:
            how = Hint("Use {how}.", option("top"))
            raise BadInput("no-top", "Say how many of each heat go through.", how)
        every[uuid] = Heat(uuid, places, categories)
    return tuple(heat for heat in every.values() if heat.top)


def other_rules(heats: Heats) -> Iterator[Message]:
    """How each group of heats differs from most."""
    usual, *others = heats.by_rules or [[]]
    for uuids in others:
        own, common = (compared_rules(heats.streams[each[0]]) for each in (uuids, usual))
        yield Message(
            "The rules of {heats} differ from the rest, in {settings}.",
            heats=briefly([heats.names[uuid] for uuid in uuids]),
            settings=[SettingName(key) for key in own if own[key] != common[key]],
        )


def _age_groups(stream: EventStream) -> tuple[str, ...]:
    return age_groups(stream.slug, categories_taken(stream))


def _sections_fed(
    heat: EventStream, sections: Mapping[str, tuple[str, ...]]
) -> tuple[dict[str, tuple[str, ...]], list[str | None]]:
    """And its age groups that have none. A child who played up goes with the heat's age group."""
    played = (heat.names.scoring(n).details.category for n in heat.state.field.entrants)
    groups = [*(_age_groups(heat) or dict.fromkeys(played) or [None])]
    fed: dict[str, list[str | None]] = defaultdict(list)
    for group in groups:
        with suppress(BadInput):
            fed[section_for(group, sections)].append(group)
    left = [group for group in groups if not any(group in theirs for theirs in fed.values())]
    if len(fed) == 1 and not left:
        return dict.fromkeys(fed, ()), []
    return {slug: tuple(each or "" for each in theirs) for slug, theirs in fed.items()}, left


def _unfed(heat: EventStream, groups: Sequence[str | None]) -> Message:
    return Message(
        "The final has no section for these of {heat}: {groups}.",
        heat=heat.slug,
        groups=[group or Message("no age group") for group in groups],
    )
