"""Who gets a certificate, and what it says."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tournament.domain.errors import Conflict
from tournament.domain.people import club_key
from tournament.service.results.paper_views import AwardView, CertificateView
from tournament.service.results.prizes import PrizeGiving
from tournament.service.tournaments.roll import ExpectedView, RollView, named, roll_view

Entered = tuple[str | None, int | None]
"""A section's slug and an entrant."""


def certificates(
    giving: PrizeGiving, players: Sequence[str] = (), clubs: Sequence[str] = ()
) -> list[CertificateView]:
    """School by school, a winning school's own first. With `players` or `clubs`, only theirs."""
    day = giving.day
    asked = named(day, players, clubs, not (players or clubs))
    wanted = giving.played & {(stream.slug, n) for stream in asked for n in asked[stream]}
    honours = [AwardView(c, winner) for c in giving.view.prizes for winner in c.winners]
    of_players: dict[Entered, list[AwardView]] = defaultdict(list)
    for honour in honours:
        of_players[honour.contest.tournament, honour.winner.number].append(honour)
    of_clubs = {
        club_key(honour.winner.club): honour
        for honour in of_players.pop((None, None), ())
        if not (players or clubs) or club_key(honour.winner.club) in map(club_key, clubs)
    }

    roll = roll_view(day)
    entries: dict[str, list[ExpectedView]] = defaultdict(list)
    for school in roll.clubs:
        for entry in school.players:
            if entry.id and (entry.tournament, entry.number) in wanted:  # The erased have no id.
                entries[entry.id].append(entry)
    _require_played(giving, players, wanted)

    def in_order() -> Iterator[CertificateView]:
        for school in roll.clubs:
            if honour := of_clubs.pop(club_key(school.club), None):
                yield CertificateView(honour.winner.label, None, [], [], [honour])
            for entry in school.players:
                if theirs := entries.pop(entry.id or "", None):
                    yield _certificate(theirs, school.club, roll, of_players)
        for honour in of_clubs.values():  # No roll has a school whose players are all erased.
            yield CertificateView(honour.winner.label, None, [], [], [honour])

    if made := list(in_order()):
        return made
    raise Conflict("not-played", "There is nobody to give a certificate to yet.")


def _require_played(
    giving: PrizeGiving, players: Sequence[str], wanted: set[tuple[str, int]]
) -> None:
    for typed in players:
        entries = giving.day.entries_of(typed)
        if wanted.isdisjoint((stream.slug, entrant) for stream, entrant in entries):
            stream, entrant = entries[0]
            raise Conflict(
                "not-played",
                "{player} has played no match, and so has no certificate.",
                player=stream.names(entrant),
            )


def _certificate(
    entries: Sequence[ExpectedView],
    club: str | None,
    roll: RollView,
    won: dict[Entered, list[AwardView]],
) -> CertificateView:
    """One child's, for all the sections that they played in."""
    honours = [honour for each in entries for honour in won[each.tournament, each.number]]
    return CertificateView(
        name=entries[0].name,
        club=club,
        sections=[roll.sections[each.tournament] for each in entries if roll.kind == "festival"],
        entries=[f"#{each.number}" for each in entries],
        honours=sorted(honours, key=lambda h: (h.contest.kind == "category", h.winner.place)),
    )
