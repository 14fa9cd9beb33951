"""Word of clubs that are counted apart, and may be one that was spelt in two ways."""

from collections.abc import Iterator, Sequence

from tournament.domain.alike_clubs import alike_among
from tournament.domain.people import club_key, club_names
from tournament.messages import Hint, Message, Plural, command
from tournament.service.core.competition import Competition


def notes_on_clubs(clubs: Sequence[str | None]) -> Iterator[Message]:
    """`clubs` has one for each player."""
    yield from _counted_apart(alike_among(club_names(clubs).values()))
    if without := clubs.count(None):
        yield Plural(
            "{count:,} player has no club, and scores for none.",
            "{count:,} players have no club, and score for none.",
            count=without,
        )


def notes_on_club(club: str | None, day: Competition) -> Iterator[Message]:
    """For one that has just been typed."""
    if club:
        clubs = club_names(stream.names.details(n).club for stream, n in day.entries())
        spelt = clubs.get(club_key(club))
        yield from _counted_apart([pair for pair in alike_among(clubs.values()) if spelt in pair])


def _counted_apart(pairs: Sequence[tuple[str, str]]) -> Iterator[Message]:
    mend = Hint(
        "If they are one, mend the entries with {how}.", command("tournaments.edit_entry", "club")
    )
    for one, other in pairs:
        yield Message(
            "'{one}' and '{other}' are counted as two clubs.",
            mend if (one, other) == pairs[-1] else None,
            one=one,
            other=other,
        )
