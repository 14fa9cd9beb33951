"""What someone may have meant, when a name that they typed is not known."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from tournament.domain.collation import search_key
from tournament.domain.short_names import TITLES
from tournament.domain.text import MAX_NAME
from tournament.messages import Later, Listed, Message


def did_you_mean(typed: str, known: Iterable[str]) -> Message:
    """For a refusal's field `hint`. The search waits until it is read, when no lock is held."""
    return Later(partial(nearest, typed, tuple(known)))


def nearest(
    typed: str, known: tuple[str, ...], shown: Callable[[str], object] = str
) -> Message | None:
    """A question about the known names that are near, if any are."""
    from rapidfuzz import fuzz, process

    wanted = search_key(typed[:MAX_NAME])
    names, by_word = _indexed(known)
    near = by_word.get(wanted, [])[:3]
    if not near and (
        found := process.extractOne(wanted, names, scorer=fuzz.ratio, score_cutoff=60)
    ):
        near = [found[2]]
    meant = Listed(map(shown, near), "or")
    return Message("Did you mean {names}?", names=meant) if near else None


@lru_cache(maxsize=1)  # A sheet asks about the same field for each of its bad rows.
def _indexed(known: tuple[str, ...]) -> tuple[dict[str, str], dict[str, list[str]]]:
    names = {name: search_key(name) for name in known}
    by_word = defaultdict(list)
    for name, key in names.items():
        for word in set(key.split()):
            by_word[word].append(name)
    return names, by_word


def lookalikes(new: Iterable[str], known: Iterable[str]) -> dict[str, str]:
    """For each new name, a known one that differs only in accents, order or a letter or two."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    # A slip leaves one end of a name whole, so only names that share an end are compared.
    alike: dict[object, dict[str, str]] = defaultdict(dict)
    for name in known:
        letters, *kinds = _kinds(name)
        for kind in kinds:
            alike[kind][name] = letters
    found = {}
    for name in new:
        letters, words, *ends = _kinds(name)
        slips = min(len(letters) // 5, 2)
        near = (
            process.extractOne(letters, alike[end], scorer=OSA.distance, score_cutoff=slips)
            for end in ends
        )
        if like := next(iter(alike[words]), None) or next((hit[2] for hit in near if hit), None):
            found[name] = like
    return found


def spelling_apart(name: str) -> str:
    """The same for names that differ only in accents, or in the order of their words."""
    return " ".join(sorted(search_key(name).replace(",", " ").split()))


def _kinds(name: str) -> tuple[str, object, object, object]:
    """Its letters, its words, and its two ends. `Pupil 12` is nothing like `Pupil 13`."""
    words = [word for word in search_key(name).replace(",", " ").split() if word not in TITLES]
    letters = "".join(words)
    digits = "".join(filter(str.isdigit, letters))
    return letters, frozenset(words), (digits, "start", letters[:2]), (digits, "end", letters[-2:])
