"""Who goes through from heats to a final."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from tournament.domain.events import Choice, HeatEntry, Origin, Qualifying
from tournament.domain.standings.table import Standing

Form = tuple[Fraction, Fraction]
"""The share of their matches that a player did not win, and their guesses a game."""


class Candidate(NamedTuple):
    origin: Origin
    person: int
    school: str
    form: Form

    @property
    def entry(self) -> HeatEntry:
        return self.origin.entry


class Tie(NamedTuple):
    """More are level than there are places."""

    level: list[Candidate]
    places: int
    chosen: list[Candidate]
    """So far."""


def share_above(origin: Origin) -> Fraction:
    """The share of all children that one in this place can expect to be behind, if heats are alike.

    So third of 30 is better than second of 8. Those who share a place count from its middle.
    """
    return Fraction(2 * origin.place + origin.sharing - 1, 2 * (origin.players + 1))


def by_place(origin: Origin) -> tuple[int, Fraction]:
    """Winners before runners-up, and among them, those of the larger heats."""
    return origin.place, share_above(origin)


def seeds(entrants: Sequence[int], origins: Mapping[int, Origin]) -> tuple[int, ...]:
    """Those who came from no heat follow, in order of entry."""
    qualified = sorted(origins.keys() & entrants, key=lambda e: (by_place(origins[e]), e))
    return *qualified, *(entrant for entrant in entrants if entrant not in origins)


def form_of(level: Iterable[Standing], *, with_guesses: bool = False) -> Form:
    """Their best, so that those whom their heat left level stay so."""

    def form(row: Standing) -> Form:
        won, drawn, lost = row.card.count("won"), row.card.count("drawn"), row.card.count("lost")
        games = sum(each.games for each in row.card.encounters)
        guesses = Fraction(row.card.guesses * with_guesses, games or 1)
        return Fraction(2 * lost + drawn, 2 * (won + drawn + lost) or 1), guesses

    return min(map(form, level), default=(Fraction(), Fraction()))


class Selection:
    """Places, given out in turn. `named` are those whom the director now chooses from a tie."""

    def __init__(
        self, terms: Qualifying, candidates: Iterable[Candidate], named: Collection[HeatEntry] = ()
    ) -> None:
        self._terms, self._named = terms, named
        self._candidates = sorted(candidates, key=lambda each: (by_place(each.origin), each.form))
        self._of_heat = _grouped(self._candidates, _heat)
        self._choices = {(choice.level, choice.places): choice for choice in terms.choices}
        self._schools = Counter[str]()
        self._gone = set[HeatEntry]()
        self.taken: dict[int, Candidate] = {}
        """By person."""
        self.ties: list[Tie] = []
        """Until they are settled, their places go to the first listed."""
        self.choices: list[Choice] = []
        """Those that have settled a tie."""

    def afresh(self, held_back: int = 0) -> "Selection":
        """`held_back` are the places of the heats that are yet to finish."""
        terms = self._terms
        quotas = Counter({heat.uuid: heat.top for heat in terms.heats})
        self._fill(self._candidates, lambda each: by_place(each.origin), _heat, quotas)
        if not self.ties:  # Whoever loses one of those may be the best runner-up.
            spare = Counter({"": (terms.fill_to or 0) - held_back - len(self.taken)})
            self._fill(self._candidates, _across_heats, lambda _: "", spare)
        for entry in terms.declined:
            self.replace(entry)
        return self

    def holding(self, finalists: Iterable[Candidate]) -> "Selection":
        """Begins from the final as it is."""
        for each in finalists:
            self._take(each)
        self._gone.update(self._terms.declined)
        return self

    def replace(self, entry: HeatEntry) -> None:
        """The next in line from the same heat takes the place, if it had one."""
        self._gone.add(entry)
        heat = self._of_heat.get(entry.heat, [])
        for leaver in [each for each in self.taken.values() if each.entry == entry]:
            del self.taken[leaver.person]
            self._schools[leaver.school] -= 1
            self._fill(heat, lambda each: each.origin.place, _heat, Counter([entry.heat]))

    def next_in_line(self, heat: str) -> list[Candidate]:
        """Several, if they are level. A school's cap is left aside, as a leaver makes room."""
        free = [each for each in self._of_heat.get(heat, []) if self._is_free(each)]
        return [each for each in free if each.origin.place == free[0].origin.place]

    def _fill(
        self,
        candidates: Iterable[Candidate],
        merit: Callable[[Candidate], Any],
        quota: Callable[[Candidate], str],
        room: Counter[str],
    ) -> None:
        for _, level in groupby(sorted(candidates, key=merit), merit):
            free = {
                each.person: each
                for each in level
                if self._is_free(each) and room[quota(each)] > 0 < self._room_for(each.school)
            }
            within = self._cut(free.values(), quota, room.__getitem__)
            for each in self._cut(within, lambda each: each.school, self._room_for):
                room[quota(each)] -= 1
                self._take(each)
            # One who lost to their school's cap leaves their heat's place to the rest of the tie.
            if (
                self._terms.per_school
                and (rest := [*filter(self._is_free, free.values())])
                and (len(rest) < len(free))
            ):
                self._fill(rest, merit, quota, room)

    def _cut(
        self,
        level: Iterable[Candidate],
        rivalry: Callable[[Candidate], str],
        room: Callable[[str], int],
    ) -> list[Candidate]:
        rivals = _grouped(level, rivalry).items()
        return [each for key, some in rivals for each in self._settled(some, room(key))]

    def _settled(self, level: list[Candidate], places: int) -> list[Candidate]:
        """The director may send more through than there are places."""
        if len(level) <= places:
            return level
        tie = tuple(sorted(each.entry for each in level))
        chosen = [each for each in level if each.entry in self._named]
        if not chosen and (earlier := self._choices.get((tie, places))):
            chosen = [each for each in level if each.entry in earlier.chosen]
        if len(chosen) < places:
            self.ties.append(Tie(level, places, chosen))
            return level[:places]
        self.choices.append(Choice(tie, places, tuple(sorted(each.entry for each in chosen))))
        return chosen

    def _is_free(self, candidate: Candidate) -> bool:
        return candidate.person not in self.taken and candidate.entry not in self._gone

    def _room_for(self, school: str) -> int:
        cap = self._terms.per_school
        return cap - self._schools[school] if cap else len(self._candidates)

    def _take(self, candidate: Candidate) -> None:
        self.taken[candidate.person] = candidate
        self._schools[candidate.school] += 1


def _heat(candidate: Candidate) -> str:
    return candidate.entry.heat


def _across_heats(candidate: Candidate) -> tuple[Fraction, Form]:
    return share_above(candidate.origin), candidate.form


def _grouped(
    candidates: Iterable[Candidate], key: Callable[[Candidate], str]
) -> dict[str, list[Candidate]]:
    groups = defaultdict(list)
    for each in candidates:
        groups[key(each)].append(each)
    return groups
