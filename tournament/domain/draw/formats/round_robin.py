"""Round robin: everyone in a group meets everyone else, by Berger tables."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import comb

from tournament.domain.draw.formats import Format
from tournament.domain.draw.formats.knockout import kept_apart
from tournament.domain.draw.formats.overrides import PairingOverrides
from tournament.domain.draw.tables import planned_tables
from tournament.domain.errors import Conflict
from tournament.domain.events import Fact, GroupsDrawn, MatchScheduled, Source
from tournament.domain.rules import Rules
from tournament.domain.standings.table import group_name
from tournament.domain.tournament import Tournament
from tournament.messages import Hint, Label, Message, Plural, command

MAX_GROUP = 256


class RoundRobin(Format):
    label = Label("format", "Round robin")
    description = Message("Everybody plays everybody. For a few players.")
    options = ("cycles", "groups", "top_cut", "third_place")
    tiebreaks = ("common-guess-difference", "head-to-head", "sonneborn-berger")
    is_league = all_ready_at_once = True

    def fit(self, rules: Rules, players: int) -> Rules:
        if not 2 * rules.groups <= players <= MAX_GROUP * rules.groups:
            raise Conflict(
                "group-size",
                "A round-robin group holds 2 to {most} players, and there are {field} for "
                "{groups}.",
                Hint("To change it, use {how}.", command("tournaments.amend", "groups")),
                most=MAX_GROUP,
                field=players,
                groups=Plural("one group", "{count} groups", count=rules.groups),
            )
        return rules

    def match_count(self, rules: Rules, players: int) -> int:
        return rules.cycles * sum(
            comb(len(group), 2) for group in snake(range(players), rules.groups)
        )

    def extent(self, rules: Rules, players: int) -> tuple[int, int]:
        sizes = [len(group) for group in snake(range(players), rules.groups)]
        rounds = max(size if size % 2 else size - 1 for size in sizes)
        return rules.cycles * rounds, sum(size // 2 for size in sizes)

    def draw(self, tournament: Tournament, overrides: PairingOverrides) -> list[Fact]:
        overrides.require_none()
        heat_of, cycles = tournament.field.heat_of, tournament.rules.cycles
        groups = snake(tournament.field.seeds, tournament.rules.groups, heat_of)
        meetings = [
            (round_number, group_name(index) if len(groups) > 1 else "main", pair)
            for index, group in enumerate(groups)
            for round_number, pairs in enumerate(berger(_opening_apart(group, heat_of), cycles), 1)
            for pair in pairs
        ]
        meetings.sort(key=lambda meeting: meeting[0])
        facts = [Fact(None, GroupsDrawn(groups))] if len(groups) > 1 else []
        tables: dict[int, Iterator[int]] = defaultdict(lambda: planned_tables(tournament))
        for number, (round_number, bracket, pair) in enumerate(
            meetings, tournament.next_match_number
        ):
            sources = Source("entrant", pair[0]), Source("entrant", pair[1])
            facts.append(
                Fact(
                    number,
                    MatchScheduled(bracket, round_number, next(tables[round_number]), sources),
                )
            )
        return facts


FORMAT = RoundRobin()


def snake(
    seeds: Sequence[int], count: int, heat_of: Callable[[int], str | None] = lambda _: None
) -> tuple[tuple[int, ...], ...]:
    """Deal the seeds out and back: A B C C B A. Within a lap, heat-mates are dealt apart."""
    groups: list[list[int]] = [[] for _ in range(count)]
    for lap, at in enumerate(range(0, len(seeds), count)):
        hand = list(seeds[at : at + count])
        for group in (groups[::-1] if lap % 2 else groups)[: len(hand)]:
            heats = set(filter(None, map(heat_of, group)))
            group.append(next((p for p in hand if heat_of(p) not in heats), hand[0]))
            hand.remove(group[-1])
    return tuple(map(tuple, groups))


def _opening_apart(group: Sequence[int], heat_of: Callable[[int], str | None]) -> list[int]:
    pairs = next(berger(range(len(group)), 1))
    return kept_apart(group, ((min(pair), max(pair)) for pair in pairs), heat_of)


def berger(players: Sequence[int], cycles: int) -> Iterator[list[tuple[int, int]]]:
    """Each round's pairs. Every second cycle swaps who is first-named."""
    # All but one move round a circle. In an odd field, meeting the fixed seat is sitting out.
    circle, fixed = (players, None) if len(players) % 2 else (players[:-1], players[-1])
    size = len(circle)
    for cycle in range(cycles):
        for turn in _turns(len(players), cycles - cycle - 1):
            pivot = turn * (size + 1) // 2 % size
            pairs = [
                (circle[(pivot + step) % size], circle[pivot - step])
                for step in range(1, size // 2 + 1)
            ]
            if fixed is not None:
                pairs.insert(0, (fixed, circle[pivot]) if turn % 2 else (circle[pivot], fixed))
            yield [(second, first) for first, second in pairs] if cycle % 2 else pairs


def _turns(players: int, cycles_left: int) -> list[int]:
    """The order of a cycle's rounds.

    Where another cycle follows, FIDE swaps the last two, or a player in an even field would be
    first-named three times running. With four players, two swapped cycles in a row do that too.
    """
    if players % 2:
        return list(range(players))
    turns = list(range(players - 1))
    swapped = cycles_left % 2 == 1 if players == 4 else cycles_left > 0
    return turns[:-2] + turns[-2:][::-1] if swapped else turns
