"""Where boards are few, which matches have one and which queue. Nobody is ever unseated."""

from collections.abc import Collection, Iterator

from tournament.domain.draw.formats import format_of
from tournament.domain.draw.tables import Playable, board_tables, free_tables, kept_apart
from tournament.domain.events import Fact, MatchCalled, MatchQueued
from tournament.domain.play.match import PLAYABLE
from tournament.domain.rules import Rules
from tournament.domain.tournament import Tournament


def has_queue(rules: Rules) -> bool:
    """An arena always has, as a correction can reopen the match of a player who is in another."""
    return bool(rules.boards) or format_of(rules).pairs_from_a_line


def seatings(
    tournament: Tournament,
    draft: Tournament,
    reached: set[int],
    drawn: set[int],
    playable: Playable,
) -> Iterator[list[Fact]]:
    """Who plays where. Each step sees the draft as the steps before it have left it."""
    if not has_queue(draft.rules):
        called = _all_called(draft) if tournament.rules.boards else []
        yield called
        changed = sorted(reached.union(number for number, _ in called if number))
        yield kept_apart(tournament, draft, changed, playable)
        return
    were_seated = {n for n in reached if tournament.match(n).status in PLAYABLE}
    arriving = {n for n in (reached | drawn) - were_seated if draft.match(n).status in PLAYABLE}
    yield list(_calls(draft, arriving))
    yield format_of(draft.rules).fill(draft)


def _calls(tournament: Tournament, arriving: Collection[int]) -> Iterator[Fact]:
    """`arriving` have just come to need a board. The lowest number goes first."""
    unfinished, field = tournament.open_matches(), tournament.field
    seated = [m for m in unfinished if m.status in PLAYABLE and m.number not in arriving]
    wanting = [m for m in unfinished if m.status == "queued" or m.number in arriving]
    if not wanting:
        return
    taken, boards = {match.table for match in seated}, board_tables(tournament)
    busy = {player for match in seated for player in match.people}
    busy |= field.on_a_break | field.withdrawn
    room = len(boards) - len(seated)
    # One with moves on record is being played, whether or not we know of a board for it.
    for match in sorted(wanting, key=lambda match: match.status != "playing"):
        if match.status == "playing" or (room > 0 and busy.isdisjoint(match.people)):
            table = match.table
            if table in taken or table not in boards:
                table = next(free_tables(tournament, taken))
            if match.queued or table != match.table:
                yield Fact(match.number, MatchCalled(table))
            taken.add(table)
            busy.update(match.people)
            room -= 1
        elif not match.queued:
            yield Fact(match.number, MatchQueued())


def _all_called(tournament: Tournament) -> list[Fact]:
    """Once the limit on boards is lifted."""
    queued = (match for match in tournament.open_matches() if match.queued)
    return [Fact(match.number, MatchCalled(match.table)) for match in queued]
