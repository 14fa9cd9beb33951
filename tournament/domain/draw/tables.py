"""Where matches are played. No two that can be played at once share a table.

Nor do two sections of a festival: a table at which one has ever had a match stays its own.

A draw plans its tables so that this holds whatever the results. A correction or a director can
upset the plan, so `settle` looks at a match's table whenever the match comes to need it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, cycle, islice

from tournament.domain import reasons
from tournament.domain.draw.formats import rounds_overlap
from tournament.domain.errors import BadInput, Conflict
from tournament.domain.events import Fact, TableChanged
from tournament.domain.play.match import PLAYABLE, Match
from tournament.domain.play.moves import require_held
from tournament.domain.play.summary import MatchSummary, summarise
from tournament.domain.rules import MAX_PLAYERS, MAX_TABLE, Rules
from tournament.domain.text import whole_number
from tournament.domain.tournament import Tournament
from tournament.messages import Hint, option

Playable = Callable[[int | None], Iterable[MatchSummary]]
"""The matches that are ready or in play at a table or, given None, at any."""

_MOST_READIED = 2
"""By one result: a match for its winner, and one for its loser."""


def free_tables(tournament: Tournament, taken: Iterable[int] = ()) -> Iterator[int]:
    """Lowest first. Every table that the program chooses comes from here."""
    barred = tournament.tables_elsewhere().union(taken)
    return (table for table in count(tournament.rules.first_table) if table not in barred)


def planned_tables(tournament: Tournament, taken: Iterable[int] = ()) -> Iterator[int]:
    """For a draw. With few boards it goes round them, and `queue` has the matches take turns."""
    if tournament.rules.boards:
        return cycle(board_tables(tournament))
    return free_tables(tournament, taken)


def board_tables(tournament: Tournament) -> list[int]:
    """One for each board or, with no limit, for each player."""
    boards = min(tournament.rules.boards or MAX_PLAYERS, len(tournament.field.entrants))
    return list(islice(free_tables(tournament), boards))


def free_boards(tournament: Tournament, seated: Sequence[Match]) -> list[int]:
    """Their tables, given the matches that are ready or in play."""
    room = max(len(board_tables(tournament)) - len(seated), 0)
    return list(islice(free_tables(tournament, (match.table for match in seated)), room))


def parse_table(typed: int | str) -> int:
    table = whole_number(typed)
    if table is None or not 1 <= table <= MAX_TABLE:
        raise BadInput(
            "bad-table",
            "'{table}' is not a table; give a number from 1 to {most:,}.",
            table=str(typed),
            most=MAX_TABLE,
        )
    return table


def change(
    tournament: Tournament,
    match: Match,
    table: int,
    playable: Playable,
    reason: str | None,
    *,
    swap: bool,
) -> list[Fact]:
    """The director's choice. A waiting match displaces nobody: it has the table if it is free."""
    require_held(match)
    if match.result:
        raise Conflict(
            "match-finished", "{match} is finished, and needs no table.", match=match.number
        )
    if table == match.table:
        return []
    if table in tournament.tables_elsewhere():
        raise Conflict(
            "table-taken", "Table {table} belongs to another section of the festival.", table=table
        )
    moved, rules = summarise(match)._replace(table=table), tournament.rules
    there = [other.number for other in playable(table) if _clash(moved, other, rules)]
    if there and not swap:
        raise Conflict(
            "table-taken",
            "Table {table} is taken by {matches}.",
            Hint("To exchange their tables, use {how}.", option("swap")),
            table=table,
            matches=there,
        )
    swapped = (Fact(number, TableChanged(match.table, reason)) for number in there)
    return [Fact(match.number, TableChanged(table, reason)), *swapped]


def renumbered(tournament: Tournament, rules: Rules) -> list[Fact]:
    """Under a new first table, the plan moves with it for the matches that are still waiting."""
    first = rules.first_table
    if not (shift := first - tournament.rules.first_table):
        return []
    elsewhere = tournament.tables_elsewhere()
    return [
        Fact(match.number, TableChanged(table, reasons.RENUMBERED.text, "renumbering"))
        for match in tournament.open_matches()
        if match.status not in PLAYABLE
        if (table := min(max(match.table + shift, first), MAX_TABLE)) != match.table
        if table not in elsewhere
    ]


def kept_apart(
    before: Tournament, after: Tournament, changed: Sequence[int], playable: Playable
) -> list[Fact]:
    """The changes of table that a change to these matches calls for. `playable` is as `before`."""
    pairs = [(before.match(number), after.match(number)) for number in changed]
    arriving = [summarise(now) for was, now in pairs if _place(now) not in (None, _place(was))]
    # A draw of release 0.1 may hold clashes anywhere. They are mended as its matches move on.
    unplanned = any(
        not (now.fixture.planned or _own_round(summarise(now), after.rules))
        for was, now in pairs
        if was.status != now.status
    )
    if not (arriving or unplanned):
        return []
    rules, known = after.rules, {now.number: summarise(now) for _, now in pairs}

    def now_at(table: int | None) -> list[MatchSummary]:
        others = (match for match in playable(table) if match.number not in known)
        return [*others, *(match for match in known.values() if match.status in PLAYABLE)]

    # An ordinary result looks only at the tables that it needs, and finds them free.
    ordinary = not unplanned and len(arriving) <= _MOST_READIED
    if ordinary and not any(_clash(m, other, rules) for m in arriving for other in now_at(m.table)):
        return []
    return list(_untangled(now_at(None), {match.number for match in arriving}, after))


def _untangled(
    matches: list[MatchSummary], arriving: set[int], tournament: Tournament
) -> Iterator[Fact]:
    """Whoever was at a table first keeps it, and a game going on there is never moved."""
    rules = tournament.rules
    by_round: dict[int | None, set[int]] = defaultdict(set)

    def rivals(match: MatchSummary) -> list[set[int]]:
        own = _own_round(match, rules)
        return [by_round[own], by_round[None]] if own else list(by_round.values())

    def may_move(match: MatchSummary) -> bool:
        return match.status == "ready" or match.number in arriving

    displaced = []
    for match in sorted(matches, key=lambda m: (m.number in arriving, may_move(m), m.number)):
        if may_move(match) and any(match.table in tables for tables in rivals(match)):
            displaced.append(match)
        else:
            by_round[_own_round(match, rules)].add(match.table)
    for match in displaced:
        table = next(free_tables(tournament, set[int]().union(*rivals(match))))
        by_round[_own_round(match, rules)].add(table)
        yield Fact(match.number, TableChanged(table, reasons.TABLE_TAKEN.text, "table-taken"))


def _place(match: Match) -> int | None:
    return match.table if match.status in PLAYABLE else None


def _clash(one: MatchSummary, other: MatchSummary, rules: Rules) -> bool:
    if one.number == other.number or one.table != other.table or one.status not in PLAYABLE:
        return False
    ours, theirs = _own_round(one, rules), _own_round(other, rules)
    return ours == theirs or None in (ours, theirs)


def _own_round(match: MatchSummary, rules: Rules) -> int | None:
    """That of a match whose round has the tables to itself."""
    return match.round if rounds_overlap(rules) and match.stage is None else None
