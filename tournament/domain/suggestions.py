"""What someone may have meant, when a name that they typed is not known."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from tournament.domain.collation import search_key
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
