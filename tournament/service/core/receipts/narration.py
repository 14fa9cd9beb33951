"""Each event as a sentence, for receipts and the log alike. No sentence names a peg."""

from collections.abc import Callable
from typing import Any

from tournament.domain import events
from tournament.domain.draw.formats import format_of
from tournament.domain.events import Fact
from tournament.domain.play.clock import seconds_down
from tournament.domain.tournament import Tournament
from tournament.messages import Listed, Message, Plural, term
from tournament.service.core.names import Names, briefly
from tournament.service.core.receipts.match_narration import OF_A_MATCH
from tournament.service.core.receipts.views import shown_origin


def narrate(fact: Fact, after: Tournament, names: Names) -> Message:
    """`after` is the tournament with the fact taken in."""
    number, event = fact
    # Any sentence may use `{slug}` and `{match}`, which are filled in here.
    if isinstance(event, events.TournamentFinished) and (then := format_of(after.rules).finishing):
        told = Message("Time is up in {slug}.", then if after.open_matches() else None)
    elif number is None:
        told = OF_THE_TOURNAMENT[type(event)](event, names)
    else:
        told = OF_A_MATCH[type(event)](event, after.match(number), names)
        told.fields["match"] = names.match(number)
    told.fields["slug"] = names.slug
    return told


def _some(numbers: tuple[int, ...], names: Names) -> list[str | Message]:
    return briefly(names.each(numbers))


def _seeded(event: events.PlayersSeeded, _: Names) -> Message:
    players = len(event.seeds)
    return {
        "entry": Message("Seeded {count:,} players in order of entry.", count=players),
        "rating": Message("Seeded {count:,} players by rating.", count=players),
        "ladder": Message("Seeded {count:,} players by the ladder.", count=players),
        "heats": Message("Seeded {count:,} players by their places in the heats.", count=players),
        "random": Message("Seeded {count:,} players by a random draw.", count=players),
    }[event.method]


def _qualified(event: events.PlayersQualified, names: Names) -> Message:
    each = [
        Message("{player} ({origin})", player=names(entrant), origin=shown.message)
        if (shown := shown_origin(origin, names.entrant(entrant).name))
        else names(entrant)
        for entrant, origin in zip(event.entrants, event.origins, strict=True)
    ]
    return Message("Qualified: {players}.", players=briefly(each))


def _round_paired(event: events.RoundPaired, names: Names) -> Message:
    half_byes, absent = _some(event.half_byes, names), _some(event.absent, names)
    return Message(
        "Round {round} is paired.",
        Message("{player} has the bye.", player=names(event.bye)) if event.bye else None,
        Message("Half bye: {players}.", players=half_byes) if half_byes else None,
        Message("Absent: {players}.", players=absent) if absent else None,
        round=event.round,
    )


def _cut_drawn(event: events.CutDrawn, names: Names) -> Message:
    tie = Message(
        "A tie across the line went to the better seed, leaving out {players}.",
        players=_some(event.passed_over, names),
    )
    return Message(
        "The playoff is drawn: {players}.",
        tie if event.passed_over else None,
        players=_some(event.seeds, names),
    )


def _entries_edited(event: events.EntriesEdited, names: Names) -> Message:
    if len(event.entrants) > 1:
        return Message(
            "The details of {players} are changed.", players=_some(event.entrants, names)
        )
    (entrant,), (digest,) = event.entrants, event.details
    club, rating, category = names.details(entrant, digest)
    rated = None if rating is None else Message("rating {rating}", rating=rating)
    if not (club or rated or category):
        return Message("The details of {players} are changed.", players=[names(entrant)])
    details = Listed([club, rated, category], "commas")
    return Message("{player} is now entered as: {details}.", player=names(entrant), details=details)


def _adjusted(event: events.PointsAdjusted, names: Names) -> Message:
    player, points = names(event.entrant), abs(event.points)
    if event.points < 0:
        return Plural(
            "{player} has a penalty of {count:g} point.",
            "{player} has a penalty of {count:g} points.",
            count=points,
            player=player,
        )
    return Plural(
        "{player} has a bonus of {count:g} point.",
        "{player} has a bonus of {count:g} points.",
        count=points,
        player=player,
    )


def _tie_decided(event: events.TieDecided, names: Names) -> Message:
    rest = Message("After them, from the same tie: {players}.", players=_some(event.behind, names))
    return Message(
        "The tie is decided in this order: {order}.",
        rest if event.behind else None,
        order=Listed(_some(event.order, names), "commas"),
    )


def _hall_paused(event: events.HallPaused, _: Names) -> Message:
    if not event.outage:
        return Message("Every clock in {slug} is paused.")
    return Plural(
        "Every clock in {slug} is paused, as of {count:,} second ago.",
        "Every clock in {slug} is paused, as of {count:,} seconds ago.",
        count=event.outage,
    )


OF_THE_TOURNAMENT: dict[type[events.Event], Callable[[Any, Names], Message]] = {
    events.TournamentCreated: lambda e, _: Message(
        "Created {slug} ({format}).", format=term("format", e.rules.format)
    ),
    events.TournamentAmended: lambda *_: Message("Amended {slug}."),
    events.PlayersEntered: lambda e, names: Message(
        "Entered {players}.", players=_some(e.entrants, names)
    ),
    events.OccasionSet: lambda *_: Message("The date, venue or arbiter of {slug} is set."),
    events.PrizesSet: lambda *_: Message("The prizes of {slug} are set."),
    events.CategoriesNoted: lambda *_: Message(
        "The age groups of {slug} are noted, to go with it in an archive."
    ),
    events.QualifyingSet: lambda e, _: Plural(
        "The terms on which {count:,} heat feeds {slug} are set.",
        "The terms on which {count:,} heats feed {slug} are set.",
        count=len(e.qualifying.heats),
    ),
    events.PlayersQualified: _qualified,
    events.QualificationLapsed: lambda e, names: Message(
        "No longer qualified: {players}.", players=_some(e.entrants, names)
    ),
    events.TournamentSetAside: lambda *_: Message("{slug} is set aside, for another copy of it."),
    events.PlayersCheckedIn: lambda e, names: Message(
        "Checked in: {players}.", players=_some(e.entrants, names)
    ),
    events.CheckInUndone: lambda e, names: Message(
        "No longer checked in: {players}.", players=_some(e.entrants, names)
    ),
    events.PlayersLeftOut: lambda e, names: Message(
        "Not checked in, and left out of the draw: {players}.", players=_some(e.entrants, names)
    ),
    events.PlayerWithdrew: lambda e, names: Message("{player} withdraws.", player=names(e.entrant)),
    events.PlayerMoved: lambda e, names: Message(
        "{player} now counts in another section, and is listed here as withdrawn.",
        player=names(e.entrant),
    ),
    events.PlayerReturned: lambda e, names: Message("{player} returns.", player=names(e.entrant)),
    events.BreakTaken: lambda e, names: Message("{player} takes a break.", player=names(e.entrant)),
    events.BreakEnded: lambda e, names: Message(
        "{player} is back from a break.", player=names(e.entrant)
    ),
    events.PlayersKeptApart: lambda e, names: (
        Message("{players} are to be kept apart.", players=names.each(e.pair))
        if e.apart
        else Message("{players} may meet again.", players=names.each(e.pair))
    ),
    events.EntriesEdited: _entries_edited,
    events.PlayerDisqualified: lambda e, names: Message(
        "{player} is disqualified.", player=names(e.entrant)
    ),
    events.PlayerReinstated: lambda e, names: Message(
        "{player} is reinstated.", player=names(e.entrant)
    ),
    events.PointsAdjusted: _adjusted,
    events.TieDecided: _tie_decided,
    events.DecisionLapsed: lambda e, names: Message(
        "The decision between {players} no longer holds.", players=_some(e.order, names)
    ),
    events.PlayersSeeded: _seeded,
    events.TournamentStarted: lambda *_: Message("Started {slug}."),
    events.GroupsDrawn: lambda e, _: Message("Drew {count} groups.", count=len(e.groups)),
    events.DrawUndone: lambda *_: Message("The draw is taken back."),
    events.RoundPaired: _round_paired,
    events.RoundUndone: lambda e, _: Message("Round {round} is taken back.", round=e.round),
    events.CutDrawn: _cut_drawn,
    events.CutUndone: lambda *_: Message("The playoff is taken back."),
    events.TournamentFinished: lambda *_: Message("Finished {slug} early."),
    events.TournamentCancelled: lambda *_: Message("Cancelled {slug}."),
    events.TournamentReopened: lambda *_: Message("Reopened {slug}."),
    events.HallPaused: _hall_paused,
    events.ServiceWasDown: lambda e, *_: Plural(
        "The service was down for {count:,} second, which no clock counts.",
        "The service was down for {count:,} seconds, which no clock counts.",
        count=seconds_down(e),
    ),
    events.HallResumed: lambda *_: Message("The clocks in {slug} are resumed."),
}
