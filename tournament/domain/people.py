"""What is known of a person, how two of one name are told apart, and what the public sees."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple, Protocol, TypeVar

from tournament.domain.age_groups import by_age, category_key
from tournament.domain.collation import sort_key
from tournament.domain.errors import BadInput
from tournament.domain.text import (
    MAX_NAME,
    fold,
    listed_number,
    optional_text,
    tidy,
    visible,
    whole_number,
)
from tournament.messages import Label

Rating = int | str | None
MAX_RATING = 99_999

Key = TypeVar("Key", bound=Hashable)

_ARABIC_KEYBOARD = "يىك"
_NO_CLUB = re.compile(
    r"(?:\W*(?:none|nil|null|n/a|notapplicable|unknown|other|tb[acd]|no(?:school|club|team)?"
    r"|notatschool|unattached|unaffiliated|independent|individual|privateentry"
    r"|home-?(?:school(?:ed|ing)?|educated)"
    r"|ندار[دم]|هیچ(?:کدام)?|آزاد|انفرادی|مستقل|شخصی|نامشخص|سایر"
    r"|(?:بدون|فاقد)(?:مدرسه|باشگاه|تیم))){1,2}\W*"
)
"""With no spaces, as a club's key has none."""


class Details(NamedTuple):
    club: str | None = None
    rating: int | None = None
    category: str | None = None

    def edited(self, club: str | None, rating: Rating, category: str | None) -> "Details":
        """A field that is not given stays, and an empty text clears it."""
        return Details(
            self.club if club is None else optional_text(club, Label("what was typed", "club")),
            self.rating if rating is None else _rating(rating),
            self.category
            if category is None
            else optional_text(category, Label("what was typed", "category")),
        )

    @property
    def telling(self) -> tuple[str, str]:
        """The club and the category, which tell namesakes apart, folded for comparing."""
        return club_key(self.club), category_key(self.category)

    def contradictions(self, other: "Details") -> int:
        """In how many of club and category they differ. What is not known differs from nothing."""
        pairs = zip(self.telling, other.telling, strict=True)
        return sum(bool(ours and theirs) and ours != theirs for ours, theirs in pairs)


class Person(Protocol):
    @property
    def name(self) -> str | None: ...
    @property
    def uid(self) -> str | None: ...
    @property
    def details(self) -> Details: ...
    @property
    def tag(self) -> str | None: ...


class Alias(NamedTuple):
    """What a person is called in public."""

    name: str
    label: str
    """The name, with any detail that tells them from a namesake."""


@lru_cache(maxsize=4096)
def club_key(club: str | None) -> str:
    """The same for one club in any case, spacing or keyboard. Empty for `None` and its like."""
    key = fold(club or "").replace(" ", "")
    return "" if _NO_CLUB.fullmatch(key) else key


def club_names(clubs: Iterable[str | None]) -> dict[str, str]:
    """By key, the one spelling of each club that is shown."""
    return {key: club for club in _worst_first(clubs) if (key := club_key(club))}


def category_spellings(categories: Iterable[str | None]) -> dict[str, str]:
    """By key, the one spelling of each category that is shown. `U10` is the plainest."""
    plainest_last = sorted(_worst_first(categories), key=lambda c: fold(c) == category_key(c))
    return {category_key(each): each for each in plainest_last}


def _worst_first(spellings: Iterable[str | None]) -> list[str]:
    """Persian letters are best, then mixed case, then what most have typed, then capitals."""
    uses = Counter(filter(None, spellings))

    def merit(text: str) -> tuple[int, bool, int, int, str]:
        arabic = sum(map(text.count, _ARABIC_KEYBOARD))
        capitals = sum(word[0].isupper() for word in text.split())
        return -arabic, not (text.isupper() or text.islower()), uses[text], capitals, text

    return sorted(uses, key=merit)


class Spelling:
    """One way to write each club and category that these entries have in several."""

    def __init__(self, entries: Sequence[Details], categories: Iterable[str] = ()) -> None:
        """`categories` are as the director gave them, which settles it."""
        self._clubs = club_names(each.club for each in entries)
        self._categories = category_spellings(each.category for each in entries)
        self._categories |= {category_key(each): each for each in categories}

    def __call__(self, details: Details) -> Details:
        club, category = details.telling
        return details._replace(
            club=self._clubs.get(club, details.club) if club else None,
            category=self._categories.get(category, details.category),
        )


def player_name(typed: str) -> str:
    return stored_name(visible(typed))


def stored_name(typed: str) -> str:
    """Checks only what every release has checked, so that an old archive's names pass."""
    name = tidy(typed, Label("what was typed", "name"))
    if listed_number(name) is not None:
        raise BadInput(
            "name-is-a-number",
            "'{name}' would be taken for an entrant's number; add a word, as in 'Pupil {name}'.",
            name=name,
        )
    return name


def tag_of(typed: str) -> str | None:
    return optional_text(visible(typed), Label("what was typed", "label"))


def may_be_one(one: Person, other: Person) -> bool:
    """Whether two namesakes may be one person. The category changes by year, so is ignored."""
    tags = {fold(tag) for tag in (one.tag, other.tag) if tag and not tag.isdigit()}
    return len(tags) < 2 and not one.details._replace(category=None).contradictions(other.details)


def labels(people: Mapping[Key, Person]) -> dict[Key, str]:
    """For each who has a name, one that no other has: `Ali`, or for a namesake `Ali (Saadi)`."""
    names = {key: person.name for key, person in people.items() if person.name}
    ids = defaultdict(set)
    for key, name in names.items():
        ids[fold(name)].add(people[key].uid)
    namesakes = {key: people[key] for key, name in names.items() if len(ids[fold(name)]) > 1}
    own, _ = _first_unshared({key: _labels_for(p) for key, p in namesakes.items()}, [*ids])
    return names | {key: own[key] or f"@{person.uid}" for key, person in namesakes.items()}


def _first_unshared(
    choices: Mapping[Key, Sequence[str]], taken: Iterable[str] = ()
) -> tuple[dict[Key, str | None], Counter[str]]:
    """Each person's first choice that nobody else could have, and the uses of all, folded."""
    uses = Counter(taken) + Counter(x for each in choices.values() for x in {*map(fold, each)})
    own = {k: next((x for x in each if uses[fold(x)] == 1), None) for k, each in choices.items()}
    return own, uses


def labelled(typed: str, namesakes: Mapping[Key, Person]) -> list[Key]:
    """Whom a label stands for. A lone player has none, so it cannot be mistaken for their name."""
    fitting = (key for key, p in namesakes.items() if fold(typed) in map(fold, _labels_for(p)))
    return list(fitting) if len(namesakes) > 1 else []


def _labels_for(person: Person) -> list[str]:
    """Every label that can stand for this person, the plainest first."""
    return _with_details(person.name, person.details, person.tag, f"@{person.uid}")


def _with_details(
    name: str | None, details: Details, tag: str | None = None, id: str | None = None
) -> list[str]:
    club, _, category = details
    both = club and category and f"{club}, {category}"
    return [f"{name} ({detail})" for detail in filter(None, (tag, club, category, both, id))]


def aliases(
    people: Mapping[Key, tuple[str, Details]], numeral: Callable[[int], str] = str
) -> dict[Key, Alias]:
    """As `labels`, but with no id: those whom no detail tells apart are numbered as they come."""
    own, uses = _first_unshared({k: [p[0], *_with_details(*p)] for k, p in people.items()})
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
    found = {}
    for key, (name, _) in people.items():
        numbered = (f"{name} ({numeral(number)})" for number in numbers[fold(name)])
        found[key] = Alias(name, own[key] or next(x for x in numbered if fold(x) not in uses))
    return found


def split_label(label: str) -> tuple[str, str]:
    """Its name, which may be cut short to fit, and what must be kept: `Ali` and ` (Saadi)`."""
    found = re.fullmatch(r"(.+?)( \([^()]*\))", label)
    return (found[1], found[2]) if found else (label, "")


def names_within(label: str) -> list[str]:
    """The names that a label may have been made from. A club, or a name, can hold brackets too."""
    text = fold(label[: 3 * MAX_NAME + 10])
    return [text[: at.start()] for at in re.finditer(r" \(", text)] if text.endswith(")") else []


def _rating(typed: Rating) -> int | None:
    if not fold(str(typed)):
        return None
    rating = whole_number(typed)
    if rating is None or rating > MAX_RATING:
        raise BadInput(
            "bad-rating",
            "A rating is a whole number from 0 to {most}, not '{rating}'.",
            most=MAX_RATING,
            rating=typed,
        )
    return rating


def category_names(categories: Iterable[str | None]) -> list[str]:
    """Each once, however it was typed, and in order."""
    return sorted(category_spellings(categories).values(), key=lambda c: (by_age(c), sort_key(c)))
