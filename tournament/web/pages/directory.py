"""A tournament entrant by entrant: where each stands, what they have played, and a search."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from tournament.domain.age_groups import category_key
from tournament.domain.collation import search_text, search_words, sort_key
from tournament.domain.errors import NotFound
from tournament.domain.text import listed_number
from tournament.service.core.receipts.views import EntrantView, MatchView
from tournament.service.results.table_views import BracketView, EncounterView, StandingView

SEARCHES_KEPT = 256


class Ranks(NamedTuple):
    """Where one entrant stands."""

    points: float
    rank: int | None
    among: int
    """How many are ranked with them: their group, or else the field."""
    category: str | None
    category_rank: int | None
    category_among: int
    still_in: bool
    """They have a knockout match to come, so their ranks say little yet."""
    earned: bool
    """Until they have a result or a point, their ranks say nothing."""


def places(rows: Sequence[StandingView], winners: Sequence[str]) -> dict[int, Ranks]:
    """By entrant number."""
    by_group = not any(row.playoff for row in rows)
    sizes = Counter(row.group if by_group else None for row in rows)
    categories = Counter(category_key(row.category) for row in rows)
    return {
        row.number: Ranks(
            row.points,
            row.place,
            sizes[row.group if by_group else None],
            row.category,
            row.category_rank,
            max(categories[category_key(row.category)], row.category_rank or 0),
            row.still_in,
            bool(
                row.place
                and (
                    row.played
                    or row.games
                    or row.points
                    or row.withdrawn
                    or winners
                    or not by_group
                )
            ),
        )
        for row in rows
    }


class Directory:
    """Each index walks the field once, when it is first wanted."""

    def __init__(self, view: BracketView) -> None:
        self._view = view
        self.search = lru_cache(SEARCHES_KEPT)(self._search)

    def entrant(self, number: int) -> EntrantView:
        if number not in self._entrants:
            raise NotFound("unknown-entrant", "There is no such player.")
        return self._entrants[number]

    def record(self, number: int) -> list[MatchView | EncounterView]:
        """Their matches and the rounds that they had off, in the order of play."""
        return self._records.get(number, [])

    def _search(self, typed: str) -> list[EntrantView]:
        """Whoever has that number, then all whose name and club hold every word, by name."""
        numbered = self._entrants.get(listed_number(typed.strip()) or 0)
        words = search_words(typed)
        found = [
            e for e, text in self._texts if e is not numbered and all(w in text for w in words)
        ]
        return [*filter(None, [numbered]), *sorted(found, key=lambda each: sort_key(each.label))]

    @cached_property
    def _entrants(self) -> dict[int, EntrantView]:
        tournament = self._view.tournament
        return {entrant.number: entrant for entrant in tournament.entrants + tournament.left_out}

    @cached_property
    def _texts(self) -> list[tuple[EntrantView, str]]:
        return [(e, search_text(e.label, e.club)) for e in self._entrants.values()]

    @cached_property
    def _records(self) -> dict[int, list[MatchView | EncounterView]]:
        records: dict[int, list[MatchView | EncounterView]] = defaultdict(list)
        for card in self._view.cards:
            records[card.number] += (each for each in card.encounters if not each.opponent)
        for match in self._view.matches:
            for number in filter(None, match.entrants):
                records[number].append(match)
        return {number: sorted(record, key=_when) for number, record in records.items()}


def _when(item: MatchView | EncounterView) -> tuple[bool, int]:
    """A league goes by rounds. A knockout follows it, and its brackets count rounds apart."""
    if isinstance(item, MatchView) and item.knockout:
        return True, item.number
    return False, item.round
