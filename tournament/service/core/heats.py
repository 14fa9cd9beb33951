"""A final beside its heats as they now stand: who is due to be in it, and where it differs."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from tournament.domain.age_groups import is_among
from tournament.domain.events import Heat, HeatEntry, Origin, Qualifying
from tournament.domain.people import club_key
from tournament.domain.rules import OF_THE_HALL
from tournament.domain.standings.qualifying import Candidate, Selection, Tie, form_of
from tournament.domain.standings.table import ranked_among
from tournament.messages import Hint, Listed, Message, Plural, command
from tournament.projections import lists
from tournament.service.core.competition import event_name, full_name, other_sections
from tournament.service.core.event_stream import EventStream
from tournament.service.core.names import briefly
from tournament.service.core.receipts.views import origin_view
from tournament.store import listings

_OF_THE_DAY = {*OF_THE_HALL, "rounds", "groups", "cycles"}
"""Settings that follow from a heat's size or its room, and make it no other contest."""


class Differences(NamedTuple):
    coming: list[Candidate]
    going: list[int]
    """The final's entrants."""
    replaced: dict[int, Candidate]
    """By entrant, those who stay, with another origin."""
    ties: list[Tie]


class Heats:
    """It reads the heats without their locks. `changing` is one that the caller has in hand."""

    def __init__(
        self, final: EventStream, terms: Qualifying | None = None, *changing: EventStream
    ) -> None:
        self.final, self.field = final, final.state.field
        self.terms = terms or self.field.qualifying
        in_hand = {each.id: each for each in changing}
        found = (listings.with_uuid(final.transaction, heat.uuid) for heat in self.terms.heats)
        self._listed = [each for each in found if each and each.kind == "tournament"]
        self.streams = {e.uuid: in_hand.get(e.id) or final.beside(e) for e in self._listed}
        """By uuid, those that are in this database."""
        self.status = {uuid: stream.status for uuid, stream in self.streams.items()}
        everyone = final.names.everyone()
        self.holders = {everyone[entrant].player_id: entrant for entrant in self.field.origins}
        """By person, the entrants who hold a place from a heat."""

    @cached_property
    def names(self) -> dict[str, str]:
        """By uuid. A section goes by its festival's name, and one of many alike by its school's."""
        titles = {each.uuid: event_name(self.final.transaction, each) for each in self._listed}
        for uuid in _alike(titles):
            if len(schools := _schools(self.streams[uuid])) == 1:
                titles[uuid] = schools.pop()
        for uuid in _alike(titles):
            titles[uuid] += f" ({self.streams[uuid].slug})"
        return titles

    @cached_property
    def by_rules(self) -> list[list[str]]:
        """The heats that were played alike, the most first."""
        alike: dict[str, list[str]] = {}
        for uuid, stream in self.streams.items():
            alike.setdefault(repr(compared_rules(stream)), []).append(uuid)
        return sorted(alike.values(), key=len, reverse=True)

    @cached_property
    def unsettled(self) -> dict[str, str]:
        """Names by uuid of those that have sent players, and are now in play or not here."""
        sent = {origin.entry.heat: origin.heat_name for origin in self.field.origins.values()}
        return {
            heat.uuid: sent[heat.uuid]
            for heat in self.terms.heats
            if heat.uuid in sent and self.status.get(heat.uuid) not in ("finished", "cancelled")
        }

    @cached_property
    def candidates(self) -> list[Candidate]:
        finished = (h for h in self.terms.heats if self.status.get(h.uuid) == "finished")
        return [candidate for heat in finished for candidate in self._candidates_of(heat)]

    def due(self, named: Collection[HeatEntry] = ()) -> Selection:
        held_back = sum(heat.top for heat in self.unfinished)
        return Selection(self.terms, self.candidates, named).afresh(held_back)

    @property
    def unfinished(self) -> list[Heat]:
        return [h for h in self.terms.heats if self.status.get(h.uuid) in ("open", "running")]

    def awaited(self) -> Message | None:
        if not self.unfinished or self.final.is_over:
            return None
        return Plural(
            "{slug} keeps {count:,} place for heats that are not finished: {heats}.",
            "{slug} keeps {count:,} places for heats that are not finished: {heats}.",
            count=sum(heat.top for heat in self.unfinished),
            heats=briefly([self.names[heat.uuid] for heat in self.unfinished]),
            slug=self.final.slug,
        )

    def as_it_is(self, named: Collection[HeatEntry] = ()) -> Selection:
        finalists = (
            Candidate(
                origin,
                person,
                _key(self.final.names.scoring(entrant).details.club, origin),
                form_of([]),
            )
            for person, entrant in self.holders.items()
            for origin in [self.field.origins[entrant]]
        )
        return Selection(self.terms, self.candidates, named).holding(finalists)

    def differences(self, due: Selection) -> Differences:
        level = {each.person for tie in due.ties for each in tie.level}
        # Spare places wait for the ties, so until then nobody is known to have lost one.
        is_known = not (due.ties and self.terms.fill_to)
        taken = {person: each for person, each in due.taken.items() if person not in level}
        return Differences(
            [each for person, each in taken.items() if person not in self.holders],
            [e for p, e in self.holders.items() if is_known and p not in taken and p not in level],
            {
                entrant: taken[person]
                for person, entrant in self.holders.items()
                if person in taken and taken[person].origin != self.field.origins[entrant]
            },
            due.ties,
        )

    def in_doubt(self) -> tuple[list[Message], set[HeatEntry]]:
        """How the final differs from its heats, and on whom."""
        if self.unsettled or self.final.is_over:
            return [], set()
        coming, going, replaced, ties = self.differences(self.due())
        origins = self.field.origins
        moved = [
            each
            for entrant, each in replaced.items()
            if each.origin.place != origins[entrant].place and not self.field.started
        ]
        lines = {
            Message("Would now qualify: {players}."): self.each(coming),
            Message("Would no longer qualify: {players}."): briefly(self.final.names.each(going)),
            Message("Would be seeded anew: {players}."): self.each(moved),
        }
        told = [Message(line.text, players=players) for line, players in lines.items() if players]
        told += map(self.tie_in_words, ties)
        level = (each for tie in ties for each in tie.level)
        entries = {each.entry for each in (*coming, *moved, *level)}
        entries |= {origins[entrant].entry for entrant in going}
        return ([], set()) if entries <= set(self.terms.let_stand) else (told, entries)

    def tie_in_words(self, tie: Tie) -> Message:
        return Plural(
            "{players} are level for the last place.",
            "{players} are level for the last {count:,} places.",
            count=tie.places,
            players=self.each(tie.level),
        )

    def label(self, candidate: Candidate) -> str:
        return self.streams[candidate.entry.heat].names(candidate.entry.number)

    def each(self, candidates: Sequence[Candidate]) -> list[str | Message]:
        return briefly(list(map(self.described, candidates)))

    def described(self, candidate: Candidate) -> Message:
        if not self.streams[candidate.entry.heat].names.entrant(candidate.entry.number).name:
            return Message("{what}", what=self.label(candidate))
        origin = origin_view(candidate.origin).message
        return Message("{player} ({origin})", player=self.label(candidate), origin=origin)

    def school_of(self, heat: str, entrant: int) -> str | None:
        """A heat that names no school is one school's own, and is called after it."""
        stream = self.streams[heat]
        return (
            self.names[heat]
            if heat in self._nameless
            else stream.names.scoring(entrant).details.club
        )

    @cached_property
    def _nameless(self) -> set[str]:
        return {uuid for uuid, stream in self.streams.items() if not _schools(stream)}

    def _candidates_of(self, heat: Heat) -> Iterator[Candidate]:
        stream, name = self.streams[heat.uuid], self.names[heat.uuid]
        everyone, rows = stream.names.everyone(), [row for row in stream.results() if row.counts]
        if heat.categories:
            groups = {row.entrant: stream.names.scoring(row.entrant).details for row in rows}
            rows = [r for r in rows if is_among(groups[r.entrant].category, heat.categories)]
        for place, sharing in groupby(ranked_among(rows), lambda row: row.rank):
            level = list(sharing)
            form = form_of(level, with_guesses=len(self.by_rules) == 1)
            for row in level:
                person, called, *_ = everyone[row.entrant]
                # One who is erased keeps a place only in a final that has been drawn.
                is_in = person in self.holders and (called or self.field.started)
                if is_in or (called and person not in self._elsewhere):
                    entry = HeatEntry(heat.uuid, row.entrant)
                    origin = Origin(entry, name, place, len(rows), len(level))
                    yield Candidate(
                        origin, person, _key(self.school_of(heat.uuid, row.entrant), origin), form
                    )

    @cached_property
    def _elsewhere(self) -> set[int]:
        """The people in the final's other sections."""
        return {
            stream.names.entrant(entrant).player_id
            for stream in other_sections(self.final)
            for entrant in stream.state.field.belonging
        }


def compared_rules(heat: EventStream) -> Mapping[str, object]:
    rules = asdict(heat.state.rules) | {"colours": len(heat.state.rules.colours)}
    return {key: value for key, value in rules.items() if key not in _OF_THE_DAY}


def doubts_raised_by(*changed: EventStream) -> list[Message]:
    """For each final that these heats feed, and that is no longer as they would have it."""
    found = []
    for listing in lists.finals_under_way(changed[0].transaction) if changed else ():
        final = changed[0].beside(listing)
        own = filter(None, (listings.called(final.transaction, each.slug) for each in changed))
        fed_by = {heat.uuid for heat in final.state.field.qualifying.heats}
        is_fed = not fed_by.isdisjoint(each.uuid for each in own)
        if is_fed and (told := Heats(final, None, *changed).in_doubt()[0]):
            found.append(doubt(final, told))
    return found


def warnings_before_the_draw(final: EventStream) -> list[str]:
    if not final.state.field.qualifying.heats:
        return []
    heats = Heats(final)
    told = heats.in_doubt()[0]
    return [final.reader.say(e) for e in (heats.awaited(), told and doubt(final, told)) if e]


def doubt(final: EventStream, told: Sequence[Message]) -> Message:
    return Message(
        "The heats have changed, and {final} has not. {what}",
        Hint("To bring it into line, use {how}.", command("finals.promote")),
        final=full_name(final),
        what=Listed(told, "sentences"),
        slug=final.slug,
    )


def _alike(titles: Mapping[str, str]) -> list[str]:
    times = Counter(titles.values())
    return [uuid for uuid, title in titles.items() if times[title] > 1]


def _key(school: str | None, origin: Origin) -> str:
    """A child of no school counts with no other."""
    return club_key(school) or str(origin.entry)


def _schools(heat: EventStream) -> set[str]:
    return set(
        filter(None, (heat.names.scoring(n).details.club for n in heat.state.field.entrants))
    )
