"""`Sara Karimi` without quotation marks is two words. At a terminal, ask who is meant."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from tournament.domain.questions import Answer, Question
from tournament.domain.text import fold
from tournament.messages import Listed, Message, Plural

from .asking import answer_to, can_ask
from .context import open_desk

_LONGEST = 4
"""Words in a new name that is likely enough to ask about."""


def as_meant(ctx: Any, words: Sequence[str]) -> Sequence[str]:
    if not can_ask(ctx.params):
        return words
    if (ctx.parent.info_name, ctx.info_name) == ("player", "add"):
        readings = list(_of_new_names(words))
    else:
        readings = list(_of_known_names(words, [p.name for p in open_desk(ctx).players.all()]))
    if not readings:
        return words
    asked = Question(
        Message("Who is meant by “{words}”?", words=" ".join(words)),
        [_answer(names) for names in (*readings, list(words))],
        [Message("A name that is typed in quotation marks is always one player.")],
    )
    meant = answer_to(asked).value
    assert isinstance(meant, list)
    return meant


def _answer(names: list[str]) -> Answer:
    quoted = Listed(Message("“{name}”", name=name) for name in names)
    text = Plural(
        "{count} player: {names}", "{count} players: {names}", count=len(names), names=quoted
    )
    return Answer(text, "names", names)


def _of_new_names(words: Sequence[str]) -> Iterator[list[str]]:
    """The likely readings, other than a name to each word. Nothing tells a surname by its look."""
    if any(" " in word for word in words):  # Whoever has quoted one name knows to.
        return
    line = " ".join(words)
    if re.search("[,،]", line):
        names = [name.strip() for name in re.split("[,،]", line) if name.strip()]
        yield from [names] if names else []
        return
    if len(words) <= _LONGEST:
        yield [line]
    if len(words) > 2 and len(words) % 2 == 0:
        yield [" ".join(words[at : at + 2]) for at in range(0, len(words), 2)]


def _of_known_names(words: Sequence[str], registered: list[str]) -> Iterator[list[str]]:
    """The reading in which neighbours that make a registered name are joined, if any do."""
    known, names, rest = set(map(fold, registered)), [], list(words)
    while rest:
        runs = (n for n in range(len(rest), 1, -1) if fold(" ".join(rest[:n])) in known)
        length = next(runs, 1)
        names.append(" ".join(rest[:length]))
        del rest[:length]
    if len(names) < len(words):
        yield names
