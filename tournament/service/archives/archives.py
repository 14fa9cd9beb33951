"""Use cases: a tournament, a festival or a season, out of one database and into another."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import TypeVar

from tournament.domain.errors import Conflict
from tournament.domain.people import labels
from tournament.domain.play.match import OPEN
from tournament.domain.text import fold
from tournament.messages import Hint, Message, Plural, option
from tournament.service.archives.archived import Archive as Archive
from tournament.service.archives.archived import ArchivedDetails
from tournament.service.archives.archived import ArchivedEntrant as ArchivedEntrant
from tournament.service.archives.archived import ArchivedEvent as ArchivedEvent
from tournament.service.archives.comparing import changes
from tournament.service.archives.parting import require_decided, set_aside
from tournament.service.archives.storing import join_up, store
from tournament.service.archives.targets import ImportTarget, Outcome, import_targets
from tournament.service.archives.templates import set_up, template_of
from tournament.service.core.access.declarations import DIRECTOR, Inputs, writes
from tournament.service.core.competition import competition
from tournament.service.core.event_stream import EventStream
from tournament.service.core.heats import doubts_raised_by
from tournament.service.core.progress import Progress, quietly
from tournament.service.core.receipts.event_views import has_secret_code
from tournament.service.core.receipts.secrecy import Secrecy
from tournament.service.core.slugs import valid_slug
from tournament.service.core.unit_of_work import Session, UnitOfWork, UseCases, naming
from tournament.service.people.erasures import Erasures, scrubbed
from tournament.service.people.linking import ERASE, Link
from tournament.service.series.carrying import note_categories
from tournament.store import entry_details, register
from tournament.store.chain import Stored
from tournament.store.entry_details import UNSEALED
from tournament.store.listings import Kind
from tournament.store.register import Player

Report = TypeVar("Report")
StandIn = Callable[[int], str | None]
"""From an erased player's row, what the archive has in place of their id."""


@dataclass(frozen=True)
class MemberReport:
    tournament: str
    """Its slug here."""
    events: int
    head: str
    outcome: Outcome
    name: str = ""
    changes: list[str] = field(default_factory=list)
    """To its results and places."""
    set_aside: str | None = None
    """The slug of the copy that does not go on."""


@dataclass(frozen=True)
class ArchiveReport:
    tournament: str
    """Or the festival or season."""
    events: int
    head: str
    linked: list[str]
    """Taken for players who were already registered, by id or by name."""
    added: list[str]
    erased: int
    notes: list[str]
    dry_run: bool = False
    kind: Kind = "tournament"
    outcome: Outcome = "new"
    """Of its own log."""
    tournaments: list[MemberReport] = field(default_factory=list)
    name: str = ""
    changes: list[str] = field(default_factory=list)
    """To its own results and places, and to anybody's name."""
    set_aside: str | None = None
    is_from_a_template: bool = False
    warnings: list[str] = field(default_factory=list)
    """Of the finals that it now differs from."""


def _erases(inputs: Inputs) -> bool:
    return any(fold(each).endswith(ERASE) for each in inputs.get("decide") or ())


def _scrubbing(session: Session, report: Report) -> Report:
    if session.just_erased:
        scrubbed(session)
    return report


class Archives(UseCases):
    def export(self, slug: str, *, reveal: bool = False) -> Archive:
        """A tournament, or a festival or a season with all its tournaments."""
        note_categories(self._session, slug)
        with self._session.reading() as work:
            if work.listing(slug).kind == "tournament":
                return _archive(work.stream(slug), reveal, lambda _: None)
            series, numbers = work.series(slug), count(1)
            # One who was erased is still one row of a season's table.
            stand_ins: dict[int, str] = defaultdict(lambda: f"erased-{next(numbers)}")
            tournaments = [
                _archive(work.stream(each.slug), reveal, stand_ins.__getitem__)
                for each in series.members()
            ]
            return Archive(series.slug, [], list(series.log), tournaments=tournaments)

    def template(self, slug: str) -> Archive:
        """The rules and age groups of a tournament or a festival, for other schools' heats."""
        with self._session.reading() as work:
            model = competition(work, slug, "tournament", "festival")
            return template_of(model, self._session.signature)

    @writes(DIRECTOR, private=_erases, afterwards=_scrubbing)
    def import_(
        self,
        archive: Archive,
        *,
        slug: str | None = None,
        renumber: bool = False,
        name: str | None = None,
        decide: Sequence[str] = (),
        take: Sequence[str] = (),
        progress: Progress = quietly,
    ) -> ArchiveReport:
        """Verify an archive's logs, then store them unchanged, with no event added.

        One that is here already is brought up to date, if the archive's continues it. `decide`
        says who an entrant is, where that is asked: `3=new`, `3=@ID`, or in a series `u8/3=same`.
        For one whom the archive has as erased, it is `3=erase` or `3=keep`, and for another name
        `3=rename` or `3=keep`. Where both copies have changed, `take` is `theirs` or `ours`, or for
        one log `u8=theirs`. A template makes a new event, called `name`. With `renumber`, a slug
        that is taken gets a number.
        """
        slug = valid_slug(slug) if slug else None
        archive = archive.verified(progress)
        with self._session.batched(create=True) as (session, work):
            if archive.is_a_template:
                return self._set_up(work, set_up(session, work, archive, slug, name))
            own, *members = every = import_targets(work, archive, slug, take, renumber=renumber)
            erased = []

            def erase(player: Player, keep_club: bool) -> None:
                erased.append(player)
                Erasures(session).erase(f"@{player.uid}", keep_club=keep_club)

            if not any(target.fresh for target in every):
                require_decided(work, every)
            links, renamed = store(work, every, decide, erase, progress)
            require_decided(work, every)
            report, *sections = [_report_on(work, target) for target in every]
            for target in (target for target in reversed(every) if target.fresh and target.aside):
                set_aside(session, work, target.aside or target.listing)
            if own.listing.kind != "tournament":
                join_up(work, own, members)
            played = (each for each in every if each.listing.kind == "tournament" and each.fresh)
            doubts = doubts_raised_by(*(work.stream(each.standing.slug) for each in played))
            people = _once_each(links)
            notes = [*_on_slugs(every[bool(slug) :]), *(link.note for link in links if link.note)]
        if erased:
            gone = Plural(
                "Erased here too: {count:,} player.",
                "Erased here too: {count:,} players.",
                count=len(erased),
            )
            notes.append(_scrubbing(self._session, gone))
        called = labels({link.player.id: link.player for link in people})
        named = [link for link in people if link.player.name]
        say = self._session.reader.say
        names = (
            Message("{was} is now {now}.", was=was.name, now=now.name)
            for was, now in renamed.items()
        )
        return ArchiveReport(
            **vars(replace(report, changes=[*report.changes, *map(say, names)])),
            linked=[called[link.player.id] for link in named if not link.is_new],
            added=[called[link.player.id] for link in named if link.is_new],
            erased=len(people) - len(named),
            notes=list(dict.fromkeys(map(say, notes))),
            dry_run=self._session.dry_run,
            kind=own.listing.kind,
            tournaments=sections,
            warnings=list(map(say, doubts)),
        )

    def _set_up(self, work: UnitOfWork, slugs: Sequence[str]) -> ArchiveReport:
        made = [competition(work, slug) for slug in slugs]
        own, *sections = (
            MemberReport(each.slug, *each.own.head[:2], "new", each.title) for each in made
        )
        return ArchiveReport(
            **vars(own),
            linked=[],
            added=[],
            erased=0,
            notes=[],
            dry_run=self._session.dry_run,
            kind=made[0].kind,
            tournaments=sections,
            is_from_a_template=True,
        )


def _once_each(links: Sequence[Link]) -> list[Link]:
    """Each person's first, which says whether they are new."""
    first: dict[int, Link] = {}
    for link in links:
        first.setdefault(link.player.id, link)
    return list(first.values())


def _report_on(work: UnitOfWork, target: ImportTarget) -> MemberReport:
    last, slug = target.archive.events[-1], target.standing.slug
    told = [] if target.outcome == "set-aside" else changes(work, target)
    return MemberReport(
        slug,
        last.seq,
        last.hash,
        target.outcome,
        work.any_stream(slug).title,
        list(map(work.reader.say, told)),
        target.aside and target.aside.slug,
    )


def _on_slugs(targets: Sequence[ImportTarget]) -> Iterator[Message]:
    for target in targets:
        if target.outcome == "new" and target.listing.slug != target.archive.slug:
            yield Message(
                "The name {old} is taken here, so the archive's {old} is called {new}.",
                old=target.archive.slug,
                new=target.listing.slug,
            )


def _archive(stream: EventStream, reveal: bool, stand_in: StandIn) -> Archive:
    with naming(stream):
        log = list(stream.log)
        if not reveal and (secret := _matches_with_secrets(stream, log)):
            raise Conflict(
                "needs-reveal",
                "The archive would hold codes that are still secret, in {matches}; finish "
                "the play first.",
                Hint(
                    "To export it now, use {how} and keep the file from the players.",
                    option("reveal"),
                ),
                matches=secret,
            )
        return Archive(stream.slug, list(_entrants(stream, stand_in)), log)


def _entrants(stream: EventStream, stand_in: StandIn) -> Iterator[ArchivedEntrant]:
    entrants = stream.names.everyone()
    named = register.called(stream.transaction, (e.name for e in entrants.values() if e.name))
    players = {player.uid: player for namesakes in named.values() for player in namesakes}
    sealed: dict[int, dict[str, ArchivedDetails]] = defaultdict(dict)
    for entrant, digest, salt, details in entry_details.of(stream.transaction, stream.id):
        sealed[entrant][digest] = ArchivedDetails(*details, salt)
    blank = ArchivedDetails(None, None, None, None)
    for number, (player_id, name, uid, _, tag) in entrants.items():
        theirs = sealed[number]
        present = theirs.pop(stream.state.field.details.get(number, UNSEALED), blank)
        others = (p.uid for p in named.get(register.key_of(name or ""), ()) if p.uid != uid)
        yield ArchivedEntrant(
            number,
            name,
            **vars(present),
            earlier=tuple(theirs[digest] for digest in sorted(theirs) if name),
            id=uid if name else stand_in(player_id),
            namesakes=tuple(filter(None, others)),
            label=tag,
            given_name=players.get(uid or "", Player()).given_name,
            public_name=players.get(uid or "", Player()).public_name,
        )


def _matches_with_secrets(stream: EventStream, log: Sequence[Stored]) -> list[int]:
    unfinished = {match.number for match in stream.summaries() if match.status in OPEN}
    facts = (stored.fact for stored in log if stored.match_number in unfinished)
    secret = {n for n, e in facts if n and has_secret_code(e, Secrecy(stream.state.match(n)))}
    # Nobody will use one of the program's codes again, as they might one of their own.
    return sorted(n for n in secret if not (stream.state.match(n).is_solo and stream.is_over))
