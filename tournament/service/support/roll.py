"""Check-in, for a lone tournament and a festival alike."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tournament.domain.age_groups import category_key
from tournament.domain.collation import sort_key
from tournament.domain.draw import check_in
from tournament.domain.draw.entries import takes_entries
from tournament.domain.draw.undermined import can_be_seated, unseated
from tournament.domain.errors import BadInput, NotFound
from tournament.domain.events import Fact
from tournament.domain.people import category_names, club_key, club_names
from tournament.domain.suggestions import did_you_mean
from tournament.messages import Message, Way, option
from tournament.service.presentation.entrants import entrant_views
from tournament.service.presentation.series_views import ExpectedView, RollView, SchoolView
from tournament.service.transaction.gathering import Entry, Gathering
from tournament.service.transaction.ledger import Ledger


def named(
    day: Gathering, players: Sequence[str], clubs: Sequence[str], everyone: bool
) -> dict[Ledger, list[int]]:
    """The entrants meant, by tournament."""
    if not (players or clubs or everyone):
        raise BadInput(
            "nobody-named",
            "Name the players who have come.",
            Way("For a whole school or everybody, use {how}.", option("clubs"), option("everyone")),
        )
    entries = [entry for typed in players for entry in day.entries_of(typed)]
    for club in clubs:
        entries += _of_club(day, club)
    meant = defaultdict(list)
    for ledger, entrant in day.entries() if everyone else entries:
        meant[ledger].append(entrant)
    return meant


def ticked(ledger: Ledger, entrants: Sequence[int], *, undo: bool) -> list[Fact]:
    return (check_in.undo if undo else check_in.check_in)(ledger.state, entrants)


def headcount(day: Gathering) -> Message:
    fields = [ledger.state.field for ledger in day.tournaments]
    return Message(
        "{here:,} of {expected:,} have checked in.",
        here=sum(len(field.checked_in) for field in fields),
        expected=sum(len(field.belonging) for field in fields),
    )


def roll_view(day: Gathering) -> RollView:
    waiting = {ledger.slug: _unseated(ledger) for ledger in day.tournaments}
    expected = [
        ExpectedView(
            **vars(view),
            tournament=ledger.slug,
            left_out=left_out,
            unseated=view.number in waiting[ledger.slug],
        )
        for ledger in day.tournaments
        for left_out, entrants in (
            (False, ledger.state.field.entrants),
            (True, ledger.state.field.left_out),
        )
        for view in entrant_views(ledger, entrants)
        if view.number not in ledger.state.field.moved
    ]
    by_club = defaultdict(list)
    for each in sorted(expected, key=lambda each: sort_key(each.name)):
        by_club[each.shown_club].append(each)
    return RollView(
        day.slug,
        day.title,
        day.kind,
        sections={ledger.slug: ledger.title for ledger in day.tournaments},
        expected=len(expected),
        checked_in=sum(each.checked_in for each in expected),
        clubs=[
            SchoolView(club, sum(each.checked_in for each in by_club[club]), by_club[club])
            for club in sorted(by_club, key=lambda club: (club is None, sort_key(club or "")))
        ],
        drawn=[ledger.slug for ledger in day.tournaments if ledger.state.field.started],
        closed=[ledger.slug for ledger in day.tournaments if not takes_entries(ledger.state)],
        seatable=[
            ledger.slug
            for ledger in day.tournaments
            if waiting[ledger.slug] and can_be_seated(ledger.state.field, ledger.summaries())
        ],
        **RollView.fields_of(day.charter.occasion),
    )


def categories_of(day: Gathering, section: Ledger) -> list[str]:
    """Those that it takes or, if it lists none, those that its players have. Commonest first."""
    theirs = [section.names.details(n).category for n in section.state.field.belonging]
    counts = Counter(map(category_key, theirs))
    taken = day.categories[section.slug] or category_names(theirs)
    return sorted(taken, key=lambda each: -counts[category_key(each)])


def _unseated(ledger: Ledger) -> set[int]:
    field = ledger.state.field
    if not field.rounds or ledger.status != "running":
        return set()
    return set(unseated(field, ledger.summaries(), field.active))


def _of_club(day: Gathering, typed: str) -> list[Entry]:
    clubs = {entry: entry.ledger.names.details(entry.entrant).club for entry in day.entries()}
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
