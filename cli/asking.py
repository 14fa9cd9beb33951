"""Putting a refusal's questions to whoever is at the terminal."""

import sys
from collections.abc import Iterator, Mapping
from typing import Any

from typer import Abort, prompt

from tournament.domain.questions import Answer, Question, Undecided
from tournament.domain.text import whole_number

from .output import complain
from .wording import t, worded


def can_ask(given: Mapping[str, Any]) -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty() and not given.get("as_json")


def ask(refusal: Undecided, given: dict[str, Any]) -> None:
    """Adds an answer to what the command was `given`: one, as it may settle other questions."""
    for _, field, value, _ in answers_to(refusal.questions[0]):
        given[field] = [*(given[field] or ()), *value] if isinstance(value, list) else value


def answer_to(question: Question) -> Answer:
    """For one that has no parts."""
    return next(answers_to(question))


def answers_to(question: Question) -> Iterator[Answer]:
    if (first := question.answers[0]).value == "":
        complain(worded(question.text))
        yield first._replace(value=prompt(worded(first.text), err=True))
        return
    choices = [worded(answer.text) for answer in question.answers]
    choices += [t("Ask about each in turn")] if question.parts else []
    complain("\n".join(["", *map(worded, [question.text, *question.details])]))
    for number, choice in enumerate([*choices, t("Stop, and store nothing")], 1):
        complain(t("{number}) {choice}", number=number, choice=choice))
    chosen = 0
    while not 0 < chosen <= len(choices) + 1:  # Enter alone chooses nothing.
        chosen = whole_number(prompt(t("Type a number"), err=True)) or 0
    if chosen > len(choices):
        raise Abort
    if chosen <= len(question.answers):
        yield question.answers[chosen - 1]
    else:
        for part in question.parts:
            yield from answers_to(part)
