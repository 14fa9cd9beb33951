"""Who wins what, for the list that is read out and for the certificates alike."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from tournament.domain.age_groups import by_age, category_key, is_among
from tournament.domain.collation import sort_key
from tournament.domain.offer import Offer
from tournament.domain.standings.table import Standing, ranked_among

Holder = TypeVar("Holder")


class Candidate(NamedTuple):
    standing: Standing
    person: Hashable
    """The same in every section that they play in."""
    category: str | None
    erased: bool = False
    """Their category, if they had one, has gone with their name."""
    misplaced: bool = False
    """Their section does not take their category."""


class Section(NamedTuple):
    offer: Offer
    rows: Sequence[Candidate]
    """Its whole table, in order."""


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
    places: int
    group: str | None = None
    category: str | None = None
    prizes: list[Prize[Candidate]] = field(default_factory=list)


def player_prizes(sections: Mapping[str, Section]) -> list[Contest]:
    """A contest with no prize is left out.

    Any prize overall is better than any of a category; and then, the higher place.
    """
    contests = [each for slug, section in sections.items() for each in _contests(slug, *section)]
    taken: set[Hashable] = set()
    for of_category in False, True:
        alike = [each for each in contests if bool(each.category) == of_category]
        # Place by place through all the sections, since one child may have played in two.
        for place in range(1, max((each.places for each in alike), default=0) + 1):
            for contest in alike:
                barred = taken if sections[contest.tournament].offer.one_each else ()
                if (prize := _prize(contest, place, barred)) and prize.place <= contest.places:
                    contest.prizes.append(prize)
                    taken.update(each.person for each in prize.holders)
    return [contest for contest in contests if contest.prizes]


def doubtful(offer: Offer, rows: Sequence[Candidate]) -> dict[str, Doubtful]:
    """By key, the categories of a section that win nothing until the director has looked."""
    if offer.every_category or not offer.top_category:
        return {}
    present = [row for row in rows if not (row.standing.unplaced.moved or row.erased)]
    categories: dict[str, Doubtful] = {}
    for row in present:
        if row.category:
            categories.setdefault(
                category_key(row.category), Doubtful(row.category, [])
            ).members.append(row)
    return {
        key: each
        for key, each in categories.items()
        if len(each.members) < len(present) and (each.members[0].misplaced or not each.members[1:])
    }


def is_misplaced(category: str | None, taken: Sequence[str]) -> bool:
    """A section that lists no categories takes any."""
    return bool(taken) and not is_among(category, taken)


def club_prizes(ranks: Mapping[Holder, int], offer: Offer) -> list[Prize[Holder]]:
    """`ranks` is best first. A club with no rival wins nothing."""
    prizes, place = [], 1
    for _, level in groupby(ranks, ranks.__getitem__):
        if place > offer.top_clubs or len(ranks) < 2:
            break
        prizes.append(Prize(place, list(level)))
        place += len(prizes[-1].holders)
    return prizes


def _contests(slug: str, offer: Offer, rows: Sequence[Candidate]) -> Iterator[Contest]:
    groups: dict[str | None, list[Candidate]] = defaultdict(list)
    categories: dict[str, list[Candidate]] = defaultdict(list)
    for row in (row for row in rows if row.standing.counts):
        groups[row.standing.group if row.standing.in_group else None].append(row)
        categories[category_key(row.category)].append(row)
    for group, members in groups.items():
        yield Contest(slug, members, offer.top, group=group)
    withheld = doubtful(offer, rows)
    # One stray far down the table must not have everybody else's podium read out twice.
    strays = (row for each in withheld.values() for row in each.members)
    idle = _entrants([row for row in strays if row.standing.rank > offer.top])
    listed = [_entrants(members) - idle for members in groups.values()]
    repeats = [*listed, set().union(*listed)] if offer.top else []
    for key in sorted(filter(None, categories), key=lambda each: (by_age(each), sort_key(each))):
        if key not in withheld and _entrants(members := categories[key]) not in repeats:
            by_entrant = {row.standing.entrant: row for row in members}
            ranked = ranked_among([row.standing for row in members])
            members = [by_entrant[row.entrant]._replace(standing=row) for row in ranked]
            yield Contest(slug, members, offer.top_category, category=members[0].category)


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
            vacant = rank - 1 - ahead  # As first place is, once both finalists have forfeited.
            return Prize(place + vacant, holders, ahead > given)
    return None


def _entrants(rows: Sequence[Candidate]) -> set[int]:
    return {row.standing.entrant for row in rows if not row.erased}
