"""A final's heats and qualifiers, as views."""

from collections import defaultdict
from dataclasses import dataclass

from tournament.domain.collation import sort_key
from tournament.domain.draw.field import Status
from tournament.domain.errors import NotFound
from tournament.domain.people import club_key
from tournament.domain.standings.qualifying import Candidate, seeds
from tournament.domain.suggestions import did_you_mean
from tournament.service.core.competition import Competition
from tournament.service.core.heats import Heats
from tournament.service.core.receipts.views import OccasionView, OriginView, shown_origin


@dataclass(frozen=True)
class HeatView:
    slug: str
    name: str
    status: Status
    top: int


@dataclass(frozen=True)
class QualifierView:
    player: str
    id: str | None
    school: str | None
    """Or else their heat. Neither it nor their origin is shown once they are erased."""
    origin: OriginView | None
    section: str
    """Its name."""
    withdrawn: bool = False


@dataclass(frozen=True)
class FinalView:
    """A tournament, or one section of a festival."""

    slug: str
    name: str
    status: Status
    heats: list[HeatView]
    per_school: int | None
    fill_to: int | None
    qualifiers: list[QualifierView]
    """In order of seed."""
    reserves: list[QualifierView]
    """The next in line from each heat."""
    declined: list[QualifierView]
    doubts: list[str]
    """How it differs from its heats as they now stand."""
    awaited: str | None
    """Which heats are not finished."""


@dataclass(frozen=True)
class SchoolsQualifiers:
    name: str
    qualifiers: list[QualifierView]
    reserves: list[QualifierView]


@dataclass(frozen=True)
class QualifiersView(OccasionView):
    slug: str
    name: str
    sections: list[FinalView]

    @property
    def doubts(self) -> list[str]:
        return [doubt for section in self.sections for doubt in section.doubts]

    @property
    def awaited(self) -> list[str]:
        return [section.awaited for section in self.sections if section.awaited]

    @property
    def schools(self) -> list[SchoolsQualifiers]:
        found: dict[str, tuple[list[QualifierView], ...]] = defaultdict(lambda: ([], []))
        for section in self.sections:
            for at, listed in enumerate((section.qualifiers, section.reserves)):
                for each in listed:
                    if each.school:
                        found[each.school][at].append(each)
        return [SchoolsQualifiers(name, *found[name]) for name in sorted(found, key=sort_key)]

    def of_school(self, typed: str | None) -> list[SchoolsQualifiers]:
        """Given none, all of them."""
        every = self.schools
        found = [each for each in every if club_key(typed or each.name) == club_key(each.name)]
        if typed and not found:
            raise NotFound(
                "unknown-club",
                "Nobody has qualified from '{name}'. {hint}",
                name=typed,
                hint=did_you_mean(typed, (each.name for each in every)),
            )
        return found


def qualifiers_view(day: Competition) -> QualifiersView:
    sections = [_final_view(Heats(each)) for each in day.tournaments]
    return QualifiersView(day.slug, day.title, sections, **day.heading)


def doubts_of(heats: Heats) -> list[str]:
    return list(map(heats.final.reader.say, heats.in_doubt()[0]))


def awaited_by(heats: Heats) -> str | None:
    told = heats.awaited()
    return heats.final.reader.say(told) if told else None


def _final_view(heats: Heats) -> FinalView:
    final, field, terms = heats.final, heats.field, heats.terms

    def finalist(entrant: int) -> QualifierView:
        player = final.names.spelt(entrant)
        origin = shown_origin(field.origins[entrant], player.name)
        has_left = entrant in field.withdrawn or entrant not in field.expected
        school = (player.details.club or origin.heat) if origin else None
        return QualifierView(
            final.names(entrant), player.uid, school, origin, final.title, has_left
        )

    def outsider(candidate: Candidate) -> QualifierView:
        heat, number = candidate.entry.heat, candidate.entry.number
        player = heats.streams[heat].names.spelt(number)
        origin = shown_origin(candidate.origin, player.name)
        school = (heats.school_of(heat, number) or origin.heat) if origin else None
        return QualifierView(heats.label(candidate), player.uid, school, origin, final.title)

    held = heats.as_it_is()
    return FinalView(
        final.slug,
        final.title,
        final.status,
        [
            HeatView(stream.slug, heats.names[heat.uuid], heats.status[heat.uuid], heat.top)
            for heat in terms.heats
            if (stream := heats.streams.get(heat.uuid))
        ],
        terms.per_school,
        terms.fill_to,
        list(map(finalist, seeds(sorted(field.origins), field.origins))),
        [outsider(each) for heat in terms.heats for each in held.next_in_line(heat.uuid)],
        [outsider(each) for each in heats.candidates if each.entry in terms.declined],
        doubts_of(heats),
        awaited_by(heats),
    )
