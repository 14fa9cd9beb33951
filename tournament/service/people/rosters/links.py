"""Which registered player, if any, each row of a roster is, and where that cannot be known."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple

from tournament.domain.age_groups import is_younger, years_apart
from tournament.domain.people import Details
from tournament.domain.rules import MAX_PLAYERS
from tournament.domain.suggestions import spelling_apart
from tournament.domain.text import fold
from tournament.messages import Message
from tournament.service.core.rows.faults import Faults
from tournament.service.people.linking import registered_lookalikes
from tournament.service.people.rosters.rows import NEW, SAME, CheckedRoster, Entry
from tournament.store import register
from tournament.store.register import Player
from tournament.store.transaction import Transaction

_COMPARED = 50


class Fit(IntEnum):
    """How well a row fits a registered player of its name, the best first."""

    NAMED = 0
    """By id, or by what tells them from a namesake."""
    EXACT = 1
    AGREES = 2
    OLDER = 3
    CLUBMATE = 4
    """With `update` alone, as the row has a younger age group."""


class Doubt(NamedTuple):
    kind: Literal["details", "spelling", "which", "twice"]
    players: Sequence[Player] = ()
    other_row: int = 0


@dataclass
class Linker:
    roster: CheckedRoster
    rows: Mapping[int, Entry]
    arrivals: Mapping[int, Player]
    entered: Mapping[int, Sequence[Details]]
    """By the id of each player in the event, every set of details that their entry has had."""
    update: bool
    namesakes: bool
    links: dict[int, Player] = field(default_factory=dict)
    doubts: dict[int, Doubt] = field(default_factory=dict)
    _same: set[int] = field(default_factory=set)
    shared: dict[str, list[Player]] = field(default_factory=dict)
    """By each name that several rows or players may have, those who are registered."""

    def link(self, transaction: Transaction, faults: Faults) -> None:
        decided = self.roster.decisions.latest([SAME, NEW])
        self._same = {row for row, word in decided.items() if word == SAME}
        ids = {row: word for row, word in decided.items() if word[0] == "@" and row in self.rows}
        by_name = defaultdict(list)
        for row, arrival in self.arrivals.items():
            by_name[register.key_of(arrival.name or "")].append(row)
        known = register.called(transaction, [*by_name, *ids.values()])
        for key, rows in by_name.items():
            for row in rows:
                id = ids.get(row, key)
                if row in ids and id in known:
                    self.links[row] = known[id][0]
                elif id not in known and (row in ids or register.looks_like_an_id(id)):
                    faults.add(row, Message("No player has the id {id}; write their name.", id=id))
            if key in known or rows[1:]:
                self.shared[key] = known.get(key, [])
                open_ = [row for row in rows if decided.get(row, SAME) == SAME]
                self._of_one_name(rows, open_, self.shared[key])

        strangers = (r for key, (r, *_) in by_name.items() if key not in self.shared)
        self._doubt_spellings(transaction, [r for r in strangers if decided.get(r, SAME) == SAME])
        for row in self._same.intersection(self.doubts):
            if len(players := self.doubts[row].players) == 1:
                self.links[row] = players[0]
                del self.doubts[row]

    def _of_one_name(self, rows: list[int], open_: list[int], named: Sequence[Player]) -> None:
        taken = {self.links[row].id for row in rows if row in self.links}
        free = [player for player in named if player.id not in taken]
        fits = {(r, p): fit for r in open_ for p in free if (fit := self._fit(r, p)) is not None}
        self._pair_off(fits)
        linked = {self.links[row]: row for row in open_ if row in self.links}
        self._doubt_a_year_on(fits, linked)
        free = [player for player in free if player not in linked]
        left = [row for row in open_ if row not in self.links and row not in self.doubts]
        first: dict[tuple[str, ...], int] = {}
        for row in left:
            if (earlier := first.setdefault(_likeness(self.arrivals[row]), row)) != row:
                self.doubts[row] = Doubt("twice", other_row=earlier)
        left = [row for row in left if row not in self.doubts]
        placed = [row for row in rows if row in self.links]
        for row in left:
            fitting = [player for player in free if (row, player) in fits]
            parted = self.namesakes and row not in self._same
            if fitting or (free and not parted):
                alone = len(free) == len(left) == 1
                if alone and self.update:
                    self.links[row] = free[0]
                else:
                    self.doubts[row] = Doubt("details" if alone else "which", fitting or free)
            elif twin := self._twin(
                row, [*placed, *rows[: min(bisect_left(rows, row), _COMPARED)]]
            ):
                self.doubts[row] = Doubt("twice", other_row=twin)

    def _fit(self, row: int, known: Player) -> Fit | None:
        arrival = self.arrivals[row]
        new = arrival.details
        if fold(arrival.name or "") == f"@{known.uid}":
            return Fit.NAMED
        had = [known.details, *self.entered.get(known.id, ())]
        if self.rows[row].club == "":
            had = [old for old in had if not old.telling[0]]
        clubmate = [old for old in had if not old._replace(category=None).contradictions(new)]
        if not clubmate:
            return None
        if arrival.tag and known.tag and not known.tag.isdigit():
            return Fit.NAMED if fold(arrival.tag) == fold(known.tag) else None
        if any(new.telling) and any(old.telling == new.telling for old in clubmate):
            return Fit.EXACT
        if not all(old.contradictions(new) for old in clubmate):
            return Fit.AGREES
        # With no school to go on, only the next age group up is likely enough.
        alike = (
            o for o in clubmate if new.telling[0] or years_apart(new.category, o.category) <= 2
        )
        if not all(is_younger(new.category, old.category) for old in alike):
            return Fit.OLDER
        return Fit.CLUBMATE if self.update else None

    def _pair_off(self, fits: Mapping[tuple[int, Player], Fit]) -> None:
        """The best fits first. A row that fits two players equally well is paired with neither."""
        gone: set[int | Player] = set()
        for level in sorted(set(fits.values())):
            whom, which = defaultdict(list), defaultdict(list)
            for row, player in (pair for pair, fit in fits.items() if fit == level):
                if row not in gone and player not in gone:
                    whom[row].append(player)
                    which[player].append(row)
            gone.update(whom)
            for player, rows in which.items():
                players = whom[rows[0]]
                here = [each for each in players if each.id in self.entered]
                players = here if len(here) == len(rows) else players
                # Rows that nothing tells apart may have the players in either order.
                alike = all(map(self.are_alike, rows, rows[1:]))
                if alike and player in players and len(players) <= len(rows):
                    self.links[rows[players.index(player)]] = player
                    gone.add(player)

    def _doubt_a_year_on(
        self, fits: Mapping[tuple[int, Player], Fit], linked: Mapping[Player, int]
    ) -> None:
        """The U10 may be last year's U10, or the U8 of that name and school, a year older.

        Likewise, last year's U8 may be the row that is U8, or the one that is U10.
        """
        for player, row in linked.items():
            if fits[row, player] in (Fit.EXACT, Fit.AGREES) and player.id not in self.entered:
                older = [p for (r, p), fit in fits.items() if r == row and fit == Fit.OLDER]
                rivals = [
                    p for p in older if fits.get((linked.get(p, 0), p), Fit.OLDER) >= Fit.OLDER
                ]
                grown = (r for (r, p), fit in fits.items() if p == player and fit == Fit.OLDER)
                if rivals or any(other not in linked.values() for other in grown):
                    self.doubts[row] = Doubt("which", [self.links.pop(row), *rivals])

    def _twin(self, row: int, others: Sequence[int]) -> int | None:
        """Another row of that name which may be the same person."""
        others = [other for other in others if other not in self.doubts]
        arrival, by_label = self.arrivals[row], "label" in self.roster.reading.chosen
        if alike := next((other for other in others if self.are_alike(row, other)), None):
            return alike
        tags = ((other, self.arrivals[other].tag) for other in others)
        untold = (other for other, tag in tags if not by_label or tag == arrival.tag)
        return None if self.namesakes else next(untold, None)

    def are_alike(self, row: int, other: int) -> bool:
        return _likeness(self.arrivals[row]) == _likeness(self.arrivals[other])

    def _doubt_spellings(self, transaction: Transaction, rows: list[int]) -> None:
        """A form that is filled in twice may be spelt in two ways, and so may next year's."""
        new = {row: self.arrivals[row] for row in rows[:MAX_PLAYERS]}
        listed = {player.id for player in self.links.values()}
        for row, known in registered_lookalikes(transaction, new, listed).items():
            self.doubts[row] = Doubt("spelling", [known])
        first: dict[tuple[str, ...], int] = {}
        for row, arrival in new.items():
            twin = first.setdefault(
                (spelling_apart(arrival.name or ""), *arrival.details.telling), row
            )
            if twin != row and arrival.details.club:
                self.doubts.setdefault(row, Doubt("twice", other_row=twin))


def _likeness(arrival: Player) -> tuple[str, ...]:
    return *arrival.details.telling, fold(arrival.tag or "")
