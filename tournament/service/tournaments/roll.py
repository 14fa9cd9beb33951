"""Check-in, for a lone tournament and a festival alike."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from tournament.domain.age_groups import category_key
from tournament.domain.collation import sort_key
from tournament.domain.draw import check_in
from tournament.domain.draw.entries import takes_entries
from tournament.domain.draw.undermined import can_be_seated, unseated
from tournament.domain.errors import BadInput, NotFound
from tournament.domain.events import Fact
from tournament.domain.people import category_names, club_key, club_names
from tournament.domain.suggestions import did_you_mean
from tournament.messages import Hint, Message, option
from tournament.service.core.competition import Competition, Entry
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.views import EntrantView, OccasionView
from tournament.service.tournaments.entrants import entrant_views
from tournament.store.listings import Kind


@dataclass(frozen=True, kw_only=True)
class ExpectedView(EntrantView):
    tournament: str
    left_out: bool
    unseated: bool = False
    """They came after the Swiss round under way was paired, and have no place in it."""


@dataclass(frozen=True)
class SchoolView:
    club: str | None
    checked_in: int
    players: list[ExpectedView]


@dataclass(frozen=True)
class RollView(OccasionView):
    """Who is expected, and who has come, school by school."""

    slug: str
    name: str
    kind: Kind
    sections: dict[str, str]
    """Their names, by slug."""
    expected: int
    checked_in: int
    clubs: list[SchoolView]
    drawn: list[str] = field(default_factory=list)
    """The sections that have started."""
    closed: list[str] = field(default_factory=list)
    """The sections that take no more players."""
    seatable: list[str] = field(default_factory=list)
    """The sections in which a latecomer has somebody to play."""

    @property
    def everyone(self) -> list[ExpectedView]:
        return [each for school in self.clubs for each in school.players]


def named(
    day: Competition, players: Sequence[str], clubs: Sequence[str], everyone: bool
) -> dict[EventStream, list[int]]:
    """The entrants meant, by tournament."""
    if not (players or clubs or everyone):
        raise BadInput(
            "nobody-named",
            "Name the players who have come.",
            Hint(
                "For a whole school or everybody, use {how}.", option("clubs"), option("everyone")
            ),
        )
    entries = [entry for typed in players for entry in day.entries_of(typed)]
    for club in clubs:
        entries += _of_club(day, club)
    meant = defaultdict(list)
    for stream, entrant in day.entries() if everyone else entries:
        meant[stream].append(entrant)
    return meant


def ticked(stream: EventStream, entrants: Sequence[int], *, undo: bool) -> list[Fact]:
    return (check_in.undo if undo else check_in.check_in)(stream.state, entrants)


def headcount(day: Competition) -> Message:
    fields = [stream.state.field for stream in day.tournaments]
    return Message(
        "{here:,} of {expected:,} have checked in.",
        here=sum(len(field.checked_in) for field in fields),
        expected=sum(len(field.belonging) for field in fields),
    )


def roll_view(day: Competition) -> RollView:
    waiting = {stream.slug: _unseated(stream) for stream in day.tournaments}
    expected = [
        ExpectedView(
            **vars(view),
            tournament=stream.slug,
            left_out=left_out,
            unseated=view.number in waiting[stream.slug],
        )
        for stream in day.tournaments
        for left_out, entrants in (
            (False, stream.state.field.entrants),
            (True, stream.state.field.left_out),
        )
        for view in entrant_views(stream, entrants)
        if view.number not in stream.state.field.moved
    ]
    by_club = defaultdict(list)
    for each in sorted(expected, key=lambda each: sort_key(each.name)):
        by_club[each.shown_club].append(each)
    return RollView(
        day.slug,
        day.title,
        day.kind,
        sections={stream.slug: stream.title for stream in day.tournaments},
        expected=len(expected),
        checked_in=sum(each.checked_in for each in expected),
        clubs=[
            SchoolView(club, sum(each.checked_in for each in by_club[club]), by_club[club])
            for club in sorted(by_club, key=lambda club: (club is None, sort_key(club or "")))
        ],
        drawn=[stream.slug for stream in day.tournaments if stream.state.field.started],
        closed=[stream.slug for stream in day.tournaments if not takes_entries(stream.state)],
        seatable=[
            stream.slug
            for stream in day.tournaments
            if waiting[stream.slug] and can_be_seated(stream.state.field, stream.summaries())
        ],
        **day.heading,
    )


def categories_of(day: Competition, section: EventStream) -> list[str]:
    """Those that it takes or, if it lists none, those that its players have. Commonest first."""
    theirs = [section.names.details(n).category for n in section.state.field.belonging]
    counts = Counter(map(category_key, theirs))
    taken = day.categories[section.slug] or category_names(theirs)
    return sorted(taken, key=lambda each: -counts[category_key(each)])


def _unseated(stream: EventStream) -> set[int]:
    field = stream.state.field
    if not field.rounds or stream.status != "running":
        return set()
    return set(unseated(field, stream.summaries(), field.active))


def _of_club(day: Competition, typed: str) -> list[Entry]:
    clubs = {entry: entry.stream.names.details(entry.entrant).club for entry in day.entries()}
    if theirs := [entry for entry, club in clubs.items() if club_key(club) == club_key(typed)]:
        return theirs
    raise unknown_club(typed, day.slug, list(club_names(clubs.values()).values()))


def unknown_club(typed: str, slug: str, known: Sequence[str]) -> NotFound:
    return NotFound(
        "unknown-club",
        "No player in {slug} is of the club '{club}'. {hint}",
        slug=slug,
        club=typed,
        hint=did_you_mean(typed, known),
    )
