"""A tournament's state, each part folded from its events only when something asks for it.

That is what keeps a move's cost apart from the size of the log and of the field.
"""

from collections.abc import Callable, Iterable
from typing import Protocol

from tournament.domain.draw import field as fields
from tournament.domain.draw.field import Field
from tournament.domain.events import Fact, MatchScheduled, RulesEvent
from tournament.domain.play import match as matches
from tournament.domain.play.match import OPEN, Match
from tournament.domain.play.summary import MatchSummary, summarise
from tournament.domain.rules import Rules


class Past(Protocol):
    """Where a tournament finds the parts that it has not yet seen."""

    @property
    def rules(self) -> Rules: ...
    @property
    def field(self) -> Field: ...
    def match(self, number: int) -> Match: ...
    def every_match(self) -> Iterable[Match]: ...


class NoPast:
    """Before the first event."""

    rules = Rules()
    field = Field()

    def match(self, number: int) -> Match:
        return matches.fold(number, ())

    def every_match(self) -> Iterable[Match]:
        return ()


class Tournament:
    def __init__(self, past: Past) -> None:
        self.past = past
        self.tables_elsewhere: Callable[[], frozenset[int]] = frozenset
        """Those of its festival's other sections. They are asked for only to choose a table."""
        self._rules: Rules | None = None
        self._field: Field | None = None
        self._matches: dict[int, Match] = {}
        self._has_every_match = False

    @property
    def rules(self) -> Rules:
        if self._rules is None:
            self._rules = self.past.rules
        return self._rules

    @property
    def field(self) -> Field:
        if self._field is None:
            self._field = self.past.field
        return self._field

    def match(self, number: int) -> Match:
        if number not in self._matches:
            self._matches[number] = self.past.match(number)
        return self._matches[number]

    def has_read(self, number: int) -> bool:
        return number in self._matches

    def every_match(self) -> list[Match]:
        """In order of number, cancelled ones included."""
        return list(self._every_match().values())

    def _every_match(self) -> dict[int, Match]:
        if not self._has_every_match:
            self._matches = {m.number: m for m in self.past.every_match()} | self._matches
            self._has_every_match = True
        return self._matches

    def matches(self) -> list[Match]:
        return [match for match in self.every_match() if match.dropped != "cancelled"]

    def open_matches(self) -> list[Match]:
        return [match for match in self.every_match() if match.status in OPEN]

    def summaries(self) -> list[MatchSummary]:
        return [summarise(match) for match in self.matches()]

    @property
    def next_match_number(self) -> int:
        return len(self._every_match()) + 1

    @property
    def status(self) -> str:
        return self.field.status(self.rules, bool(self.open_matches()))

    def after(self, facts: Iterable[Fact]) -> "Tournament":
        """A draft of how things would stand. This tournament is left as it is."""
        draft = Tournament(self)
        draft.tables_elsewhere = self.tables_elsewhere
        for fact in facts:
            draft.evolve(fact)
        return draft

    def evolve(self, fact: Fact) -> None:
        """Take in a fact that the past does not hold."""
        number, event = fact
        if number is None:
            self._field = fields.evolve(self.field, event)
            if isinstance(event, RulesEvent):
                self._rules = event.rules
        elif isinstance(event, MatchScheduled):
            self._matches[number] = matches.scheduled(number, event)
        else:
            self._matches[number] = matches.evolve(self.match(number), event)

    def catch_up(self, fact: Fact) -> None:
        """Take in a fact that the past holds too: parts not yet folded will find it there."""
        if fact.match is None and self._field is None:
            self._rules = None
        elif fact.match is None or fact.match in self._matches or self._has_every_match:
            self.evolve(fact)
