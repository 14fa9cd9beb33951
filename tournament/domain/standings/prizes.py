"""Who wins what, for the list that is read out and for the certificates alike."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Generic, NamedTuple, Self, TypeVar

from tournament.domain.collation import sort_key
from tournament.domain.errors import BadInput
from tournament.domain.standings.scorecard import Scorecard
from tournament.domain.standings.table import Standing, winners
from tournament.domain.text import fold, whole_number
from tournament.messages import option

Count = int | str
Holder = TypeVar("Holder")

PODIUM = 3
MOST_PLACES = 100


class Offer(NamedTuple):
    """How many places win a prize."""

    top: int = PODIUM
    top_category: int = PODIUM
    top_clubs: int = PODIUM
    one_each: bool = False
    """Nobody wins twice. A club's prize is not its players'."""
    every_category: bool = False
    """Even one that is `Doubtful`."""

    @classmethod
    def typed(
        cls, top: Count, top_category: Count, top_clubs: Count, one_each: bool, every_category: bool
    ) -> Self:
        counts = zip(cls._fields, (top, top_category, top_clubs), strict=False)
        overall, by_category, by_club = (_count(name, typed) for name, typed in counts)
        return cls(overall, by_category, by_club, one_each, every_category)


class Candidate(NamedTuple):
    standing: Standing
    person: Hashable
    """The same in every section that they play in."""
    category: str | None
    erased: bool = False
    """Their category has gone with their name."""
    moved: bool = False
    """To another section, which is where they may win something."""
    misplaced: bool = False
    """Their section does not take their category."""


class Doubtful(NamedTuple):
    """A category that is likelier a slip than a contest: one player's, or not its section's."""

    category: str
    members: list[Candidate]


class Prize(NamedTuple, Generic[Holder]):
    place: int
    holders: list[Holder]
    """More than one share it."""
    passed_down: bool = False
    """From somebody who keeps a better one."""


@dataclass
class Contest:
    """A section's prizes: overall, or of a group with no playoff, or of a category."""

    tournament: str
    candidates: list[Candidate]
    """Best first."""
    group: str | None = None
    category: str | None = None
    titled: bool = True
    """False if a double forfeit has left it with no first place."""
    prizes: list[Prize[Candidate]] = field(default_factory=list)


def took_part(card: Scorecard) -> bool:
    """One whose every opponent stayed away was there too. A bye proves nothing."""
    forfeits = {each.verdict for each in card.encounters if each.kind == "forfeit"}
    return forfeits == {"won"} or any(each.kind == "played" for each in card.encounters)


def player_prizes(sections: Mapping[str, Sequence[Candidate]], offer: Offer) -> list[Contest]:
    """Each section is its whole table, in order. A contest with no prize is left out.

    Any prize overall is better than any of a category; and then, the higher place.
    """
    contests = [each for slug, rows in sections.items() for each in _contests(slug, rows, offer)]
    taken: set[Hashable] = set()
    for of_category, places in (False, offer.top), (True, offer.top_category):
        alike = [each for each in contests if bool(each.category) == of_category]
        # Place by place through all the sections, since one child may have played in two.
        for place in range(1, places + 1):
            for contest in alike:
                if (prize := _prize(contest, place, taken)) and prize.place <= places:
                    contest.prizes.append(prize)
                    taken.update(each.person for each in prize.holders if offer.one_each)
    return [contest for contest in contests if contest.prizes]


def doubtful(rows: Sequence[Candidate], offer: Offer) -> dict[str, Doubtful]:
    """By key, the categories of a section that win nothing until the director has looked."""
    if offer.every_category or not offer.top_category:
        return {}
    present = [row for row in rows if not (row.moved or row.erased)]
    categories: dict[str, Doubtful] = {}
    for row in present:
        if row.category:
            categories.setdefault(fold(row.category), Doubtful(row.category, [])).members.append(
                row
            )
    return {
        key: each
        for key, each in categories.items()
        if len(each.members) < len(present) and (each.members[0].misplaced or not each.members[1:])
    }


def club_prizes(ranks: Mapping[Holder, int], offer: Offer) -> list[Prize[Holder]]:
    """`ranks` is best first. A club with no rival wins nothing."""
    prizes, place = [], 1
    for _, level in groupby(ranks, ranks.__getitem__):
        if place > offer.top_clubs or len(ranks) < 2:
            break
        prizes.append(Prize(place, list(level)))
        place += len(prizes[-1].holders)
    return prizes


def _contests(slug: str, rows: Sequence[Candidate], offer: Offer) -> Iterator[Contest]:
    table = [row.standing for row in rows]
    # Without a playoff each group has ranks of its own, so there is no order over them all.
    apart = all(standing.reach is None for standing in table)
    groups: dict[str | None, list[Candidate]] = defaultdict(list)
    categories: dict[str, list[Candidate]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.standing.rank):
        if took_part(row.standing.card) and not (row.standing.disqualified or row.moved):
            groups[row.standing.group if apart else None].append(row)
            categories[fold(row.category or "")].append(row)
    for group in sorted(groups, key=lambda name: (len(name or ""), name)):
        yield Contest(slug, groups[group], group=group, titled=bool(winners(table)))
    withheld = doubtful(rows, offer)
    # One stray far down the table must not have everybody else's podium read out twice.
    strays = (row for each in withheld.values() for row in each.members)
    idle = _entrants([row for row in strays if row.standing.rank > offer.top])
    listed = [_entrants(members) - idle for members in groups.values()]
    repeats = [*listed, set().union(*listed)] if offer.top else []
    for key in sorted(filter(None, categories), key=sort_key):
        if key not in withheld and _entrants(members := categories[key]) not in repeats:
            yield Contest(slug, members, category=members[0].category)


def _prize(contest: Contest, place: int, taken: Container[Hashable]) -> Prize[Candidate] | None:
    """None if those who share a higher place have used this one up, or nobody is left."""
    given = sum(len(prize.holders) for prize in contest.prizes)
    if given >= place:
        return None
    last = contest.prizes[-1].holders[0].standing.rank if given else 0
    below = (row for row in contest.candidates if row.standing.rank > last)
    for rank, level in groupby(below, lambda row: row.standing.rank):
        if holders := [row for row in level if row.person not in taken]:
            ahead = sum(row.standing.rank < rank for row in contest.candidates)
            return Prize(place if contest.titled else max(place, 2), holders, ahead > given)
    return None


def _entrants(rows: Sequence[Candidate]) -> set[int]:
    return {row.standing.entrant for row in rows if not row.erased}


def _count(name: str, typed: Count) -> int:
    count = whole_number(typed)
    if count is None or not 0 <= count <= MOST_PLACES:
        raise BadInput(
            "bad-prizes",
            "{input} is how many places win a prize, from 0 to {most}; not '{typed}'.",
            input=option(name),
            most=MOST_PLACES,
            typed=str(typed),
        )
    return count
