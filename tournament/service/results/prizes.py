"""Use cases: the prizes of a tournament or a festival."""

from collections.abc import Iterator
from typing import Annotated, Any

from tournament.domain.draw.formats import format_of
from tournament.domain.errors import Conflict
from tournament.domain.standings.prize_options import NO_OPTIONS, PrizeOptions
from tournament.domain.standings.prizes import (
    Candidate,
    Contest,
    Doubtful,
    Prize,
    Section,
    club_prizes,
    doubtful,
    is_misplaced,
    player_prizes,
)
from tournament.domain.standings.rulings import open_ties
from tournament.domain.standings.table import Standing
from tournament.messages import Hint, Label, Listed, Message, command, hints, option
from tournament.service.core.access.declarations import reads
from tournament.service.core.competition import (
    Competition,
    categories_taken,
    competition,
    whole_day,
)
from tournament.service.core.event_stream import EventStream
from tournament.service.core.names import briefly
from tournament.service.core.unit_of_work import UnitOfWork, UseCases
from tournament.service.results.paper_views import ContestView, PrizesView, WinnerView
from tournament.service.series.combined import Table
from tournament.store import listings


class Prizes(UseCases):
    @reads(within="slug")
    def show(self, slug: str, **prizes: Annotated[Any, PrizeOptions]) -> PrizesView:
        """Who wins what, overall, by category and by club. `slug` may be a festival's.

        It goes by the event's settings. Options try others in their place, and store nothing.
        """
        trial = PrizeOptions(**prizes)
        with self._session.reading() as work:
            return PrizeGiving(work, slug, trial).view


class PrizeGiving:
    def __init__(self, work: UnitOfWork, slug: str, trial: PrizeOptions = NO_OPTIONS) -> None:
        self.day = day = begun(work, slug)
        if day.status == "cancelled":
            raise _cancelled(day)
        self._say, self._offer = work.reader.say, trial.applied_to(day.own.offer)
        self._streams = {each.slug: each for each in day.tournaments if each.state.field.started}
        self._sections = {slug: _section(each, trial) for slug, each in self._streams.items()}
        self.played = {
            (slug, row.standing.entrant)
            for slug, section in self._sections.items()
            for row in section.rows
            if row.standing.card.took_part and not row.standing.unplaced.moved
        }
        """Each section's slug and entrant."""
        self.clubs = Table(work, day.slug, best=trial.best, places=trial.places).view()
        contests = player_prizes(_with_their_rivals(work, day, self._sections))
        of_clubs = list(self._of_clubs())
        self.view = PrizesView(
            slug=day.slug,
            name=day.title,
            kind=day.kind,
            provisional=bool(unfinished(day)),
            prizes=[self._of_players(c) for c in contests if c.tournament in self._streams]
            + of_clubs,
            notes=list(self._notes(with_clubs=bool(of_clubs))),
            warnings=[self._say(each) for each in self._warnings(trial)],
            offer=self._offer,
            best=self.clubs.best,
            places=self.clubs.places,
            **day.heading,
        )

    def _of_players(self, contest: Contest) -> ContestView:
        stream = self._streams[contest.tournament]
        names = stream.names
        by_points = format_of(stream.state.rules).is_league and not stream.state.field.cut
        return ContestView(
            kind="category" if contest.category else "overall",
            tournament=stream.slug,
            group=contest.group,
            category=contest.category,
            title=self._say(_title(contest, stream.title if self.day.kind == "festival" else None)),
            provisional=stream.status != "finished",
            winners=[
                WinnerView(
                    place=prize.place,
                    shared=len(prize.holders) > 1,
                    passed_down=prize.passed_down,
                    label=names(standing.entrant),
                    player=names.bare(standing.entrant),
                    number=standing.entrant,
                    club=names.spelt(standing.entrant).details.club,
                    points=standing.points if by_points else None,
                    team=[],
                )
                for prize in contest.prizes
                for standing, *_ in prize.holders
            ],
            ties=[self._say(_tie(prize, stream)) for prize in contest.prizes if prize.holders[1:]],
        )

    def _of_clubs(self) -> Iterator[ContestView]:
        rows = {row.label: row for row in self.clubs.rows}
        # Erased players have no number in the club table, and no name to read out.
        teams = {club: [e.player for e in row.counted if e.number] for club, row in rows.items()}
        ranks = {club: row.rank for club, row in rows.items() if row.counted}
        if prizes := club_prizes(ranks, self._offer):
            yield ContestView(
                kind="clubs",
                tournament=None,
                group=None,
                category=None,
                title=self._say(Label("prizes", "Clubs and schools")),
                provisional=bool(unfinished(self.day)),
                winners=[
                    WinnerView(
                        place=prize.place,
                        shared=len(prize.holders) > 1,
                        passed_down=False,
                        label=club,
                        player=None,
                        number=None,
                        club=club,
                        points=rows[club].points,
                        team=teams[club],
                    )
                    for prize in prizes
                    for club in prize.holders
                ],
                ties=[
                    self._say(_shared(prize.place, prize.holders))
                    for prize in prizes
                    if prize.holders[1:]
                ],
            )

    def _notes(self, *, with_clubs: bool) -> Iterator[str]:
        if waiting := briefly([stream.title for stream in unfinished(self.day)]):
            yield self._say(Message("Still to finish: {sections}.", sections=waiting))
        if any(section.offer.one_each for section in self._sections.values()):
            yield self._say(
                Message(
                    "Nobody wins twice: a player keeps the better prize, and the other passes down."
                )
            )
        if with_clubs:
            yield from (self.clubs.method, *self.clubs.notes)

    def _warnings(self, trial: PrizeOptions) -> Iterator[Message]:
        for slug, section in self._sections.items():
            yield from (
                _withheld(each, self._streams[slug]) for each in doubtful(*section).values()
            )
        day = self.day
        stored = [each.offer for each in (day.own, *self._streams.values())]
        if day.settings.edited(best=trial.best, places=trial.places) != day.settings or any(
            trial.applied_to(offer) != offer for offer in stored
        ):
            yield Message(
                "These options are only being tried, and the certificates do not follow them.",
                Hint(
                    "To keep them, print this list, or use {how}.",
                    command(f"{day.kind}s.amend"),
                    slug=day.slug,
                ),
            )


def _cancelled(day: Competition) -> Conflict:
    reopen = Hint("If that was a mistake, use {how}.", command(f"{day.kind}s.reopen"))
    return Conflict("no-prizes", "{slug} is cancelled, and has no prizes.", reopen, slug=day.slug)


def begun(work: UnitOfWork, slug: str) -> Competition:
    """A tournament or a festival in which something has been drawn."""
    day = competition(work, slug, "tournament", "festival")
    if not any(stream.state.field.started for stream in day.tournaments):
        if day.status == "cancelled":
            raise _cancelled(day)
        start = Hint("To start it, use {how}.", command("festivals.start"))
        way = start if day.kind == "festival" else hints.START
        raise Conflict("not-started", "{slug} has not started.", way, slug=day.slug)
    return day


def unfinished(day: Competition) -> list[EventStream]:
    """The sections still to finish. One with no entrants does not count."""
    going = (stream for stream in day.tournaments if stream.status in ("open", "running"))
    return [stream for stream in going if stream.state.field.entrants]


def _section(stream: EventStream, trial: PrizeOptions = NO_OPTIONS) -> Section:
    players = ((row, stream.names.scoring(row.entrant)) for row in stream.results())
    taken = categories_taken(stream)
    rows = [
        Candidate(
            row,
            player.id,
            player.details.category,
            erased=not (player.name or player.details.category),
            misplaced=is_misplaced(player.details.category, taken),
        )
        for row, player in players
    ]
    return Section(trial.applied_to(stream.state.field.prizes.offer), rows)


def _with_their_rivals(
    work: UnitOfWork, day: Competition, own: dict[str, Section]
) -> dict[str, Section]:
    """With one prize each, a section's prizes depend on other sections that its players were in."""
    if day.kind == "festival" or not own[day.slug].offer.one_each:
        return own
    people = {row.person for row in own[day.slug].rows}
    started = [each for each in whole_day(work, day.slug).tournaments if each.state.field.started]
    others = (each for each in started if each.slug not in own)
    if all(people.isdisjoint(listings.player_ids(work.transaction, e.id).values()) for e in others):
        return own
    return {each.slug: own.get(each.slug) or _section(each) for each in started}


def _withheld(doubt: Doubtful, stream: EventStream) -> Message:
    why = Message("Category {category} has no prize in {slug}, as {players} is its only player.")
    if doubt.members[0].misplaced:
        why = Message("Category {category} has no prize in {slug}, which is not for it: {players}.")
    names = stream.names.each(row.standing.entrant for row in doubt.members)
    why.fields |= {"category": doubt.category, "slug": stream.slug, "players": briefly(names)}
    mend = command("tournaments.edit_entry", "category")
    return Listed(
        [
            why,
            Hint("If the category is a slip, use {how}.", mend, slug=stream.slug),
            Hint("To give its prizes all the same, use {how}.", option("every_category")),
        ],
        "sentences",
    )


def _title(contest: Contest, section: str | None) -> Message:
    part = None
    if contest.category:
        part = Label("prizes", "Category {category}", category=contest.category)
    elif contest.group:
        part = Label("prizes", "Group {group}", group=contest.group)
    if section and part:
        return Label("prizes", "{section} — {part}", section=section, part=part)
    return Listed([section or part or Label("prizes", "Overall")])


def _tie(prize: Prize[Candidate], stream: EventStream) -> Message:
    rows, onward = [holder.standing for holder in prize.holders], None
    if stream.status == "finished":
        onward = _to_settle(rows, stream)
    return _shared(prize.place, stream.names.each(row.entrant for row in rows), onward)


def _to_settle(sharing: list[Standing], stream: EventStream) -> Message:
    """A decision ranks the whole tie in the standings, of which a prize may touch only a part."""
    holders, decide = {row.entrant for row in sharing}, command("tournaments.decide")
    for tie in open_ties(stream.standings(), by_group=not stream.state.field.cut):
        level = [row.entrant for row in tie]
        if holders == set(level):
            return Hint("To settle it by a play-off or a lot, use {how}.", decide, slug=stream.slug)
        if holders.issubset(level):
            return Hint(
                "Overall they are level with {others} too, and a decision ranks them all: anyone "
                "left out comes last. To settle it by a play-off or a lot among {everyone}, use "
                "{how}.",
                decide,
                others=stream.names.each(entrant for entrant in level if entrant not in holders),
                everyone=stream.names.each(level),
                slug=stream.slug,
            )
    return Message("They played in different groups, so nothing can part them.")


def _shared(place: int, names: list[str], onward: Message | None = None) -> Message:
    return Message("A tie: {names} share place {place}.", onward, names=briefly(names), place=place)
