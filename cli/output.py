"""Printing. What users typed stays text here: never markup, an emoji code or a terminal escape."""

import os
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TextIO, TypeVar

from tournament.domain.text import printable
from tournament.messages import Message

from .wording import t, worded

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

    from tournament import Receipt
    from tournament.service.core.receipts.views import SeriesReceipt
    from tournament.service.people.erasures import ErasureView
    from tournament.service.people.rosters.rosters import RosterReport

View = TypeVar("View")
Item = TypeVar("Item")


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(sentence: str = "") -> None:
    _write(sentence, sys.stdout)


def complain(sentence: str) -> None:
    _write(sentence, sys.stderr)


def _write(sentence: str, stream: TextIO) -> None:
    """Wrapped between words for a screen, and left in one line for a pipe."""
    lines = printable(sentence).split("\n")
    if stream.isatty():
        width = os.get_terminal_size(stream.fileno()).columns or 80
        # A command in backticks is kept on one line, to be copied.
        lines = [re.sub("`.*?`", lambda code: code[0].replace(" ", "\0"), line) for line in lines]
        wrapper = textwrap.TextWrapper(width, break_on_hyphens=False, break_long_words=False)
        lines = [wrapper.fill(line).replace("\0", " ") for line in lines]
    print("\n".join(lines), file=stream, flush=True)


def print_json(view: object, indent: int | None = 2) -> None:
    from pydantic_core import to_json

    print(to_json(view, indent=indent).decode(), flush=True)


def draw(*parts: "RenderableType") -> None:
    screen = console()
    for part in parts:
        screen.print(printable(part) if isinstance(part, str) else part, crop=False)


def show(view: View, as_json: bool, drawing: Callable[[View], Iterable["RenderableType"]]) -> None:
    if as_json:
        print_json(view)
    else:
        draw(*drawing(view))


def tell(receipt: "Receipt | SeriesReceipt", as_json: bool = False) -> None:
    """Say what happened and what comes next."""
    if as_json:
        print_json(receipt)
        return
    sentences = [*receipt.changes, *warnings_in(receipt), *filter(None, [receipt.next])]
    say(
        (" " if len(sentences) <= 2 and not (receipt.dry_run or receipt.warnings) else "\n").join(
            sentences
        )
    )


def warnings_in(receipt: "Receipt | SeriesReceipt | ErasureView | RosterReport") -> list[str]:
    return [t("Warning: {warning}", warning=warning) for warning in receipt.warnings]


def with_progress(items: Sequence[Item], description: Message) -> Iterable[Item]:
    """A bar on standard error, where that is a screen."""
    from rich.progress import track

    screen = console(stderr=True)
    return track(
        items, worded(description), console=screen, transient=True, disable=not screen.is_terminal
    )


def report(done: object, as_json: bool, sentences: Iterable[str]) -> None:
    if as_json:
        print_json(done)
    else:
        say("\n".join(sentences))
