"""What is known of a person beside their name, and how two of one name are told apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple, Protocol, TypeVar

from tournament.domain.errors import BadInput
from tournament.domain.text import MAX_NAME, fold, listed_number, optional_text, tidy, whole_number
from tournament.messages import Label

Rating = int | str | None
MAX_RATING = 99_999

Key = TypeVar("Key", bound=Hashable)


class Details(NamedTuple):
    club: str | None = None
    rating: int | None = None
    category: str | None = None

    def edited(self, club: str | None, rating: Rating, category: str | None) -> "Details":
        """One that is not given stays, and an empty text clears it."""
        return Details(
            self.club if club is None else optional_text(club, Label("what was typed", "club")),
            self.rating if rating is None else _rating(rating),
            self.category
            if category is None
            else optional_text(category, Label("what was typed", "category")),
        )

    @property
    def telling(self) -> tuple[str, str]:
        """The two that tell namesakes apart, as they are compared."""
        return club_key(self.club), fold(self.category or "")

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


def club_key(club: str | None) -> str:
    """The same for one club in any case, spacing or keyboard. Empty for no club."""
    return fold(club or "").replace(" ", "")


def club_names(clubs: Iterable[str | None]) -> dict[str, str]:
    """By key, each club as most of its players spell it."""
    spellings = Counter(filter(None, clubs)).most_common()
    return {club_key(club): club for club, _ in reversed(spellings)}


def player_name(typed: str) -> str:
    name = tidy(typed, Label("what was typed", "name"))
    if listed_number(name) is not None:
        raise BadInput(
            "name-is-a-number",
            "'{name}' would be taken for an entrant's number; add a word, as in 'Pupil {name}'.",
            name=name,
        )
    return name


def labels(people: Mapping[Key, Person]) -> dict[Key, str]:
    """For each who has a namesake among them, a name that no other has: `Ali (Saadi)`."""
    by_name: dict[str, dict[Key, Person]] = defaultdict(dict)
    for key, person in people.items():
        if person.name:
            by_name[fold(person.name)][key] = person
    found = {}
    for group in by_name.values():
        if len({person.uid for person in group.values()}) > 1:
            uses = Counter(each for p in group.values() for each in {*map(fold, _labels_for(p))})
            for key, person in group.items():
                free = (x for x in _labels_for(person) if uses[fold(x)] == 1)
                found[key] = next((x for x in free if fold(x) not in by_name), f"@{person.uid}")
    return found


def labelled(typed: str, namesakes: Mapping[Key, Person]) -> list[Key]:
    """Whom a label stands for. A lone player has none, so it cannot be mistaken for their name."""
    fitting = (key for key, p in namesakes.items() if fold(typed) in map(fold, _labels_for(p)))
    return list(fitting) if len(namesakes) > 1 else []


def _labels_for(person: Person) -> Iterator[str]:
    """Every label that can stand for this person, the plainest first."""
    club, _, category = person.details
    both = club and category and f"{club}, {category}"
    for detail in filter(None, (club, category, both, f"@{person.uid}")):
        yield f"{person.name} ({detail})"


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
