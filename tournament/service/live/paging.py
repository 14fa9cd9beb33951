"""Showing a list a page at a time. Pages are numbered from 1, and an empty list has one."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Generic, TypeVar

from tournament.domain.errors import NotFound

Item = TypeVar("Item")


@dataclass(frozen=True)
class Paged(Generic[Item]):
    shown: Item
    page: int
    pages: int


def locate(page: int, total: int, size: int = 1, *, strict: bool = False) -> tuple[int, int]:
    """The page to show of `total` items, and how many pages there are.

    A list may shrink while it is on the screen, so a page past its end is its last, unless
    `strict`.
    """
    pages = max(ceil(total / size), 1)
    if strict and not 1 <= page <= pages:
        raise NotFound("unknown-page", "There is no page {page}.", page=page)
    return min(max(page, 1), pages), pages


def paged(
    items: Sequence[Item], page: int, size: int = 60, *, strict: bool = False
) -> Paged[Sequence[Item]]:
    page, pages = locate(page, len(items), size, strict=strict)
    return Paged(items[(page - 1) * size : page * size], page, pages)


def even_size(total: int, most: int) -> int:
    """The size that makes as few pages as `most` allows, and even ones."""
    return ceil(total / ceil(total / most)) if total else most


def split(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """Into even pages. An empty list gives none."""
    size = even_size(len(items), most)
    return [items[start : start + size] for start in range(0, len(items), size)]
