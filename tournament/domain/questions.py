"""What the program cannot know, put as questions. Nothing is stored until they are answered."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tournament.domain.errors import BadInput
from tournament.messages import Listed, Message, Pointer, option


class Answer(NamedTuple):
    """An input of the use case that asked. A list is added to whatever that input holds."""

    text: Message
    field: str
    value: str | int | list[str]
    """An empty text is for the answerer to type."""
    shortcut: Pointer | None = None
    """An input that gives this answer to every question of the kind."""

    @property
    def line(self) -> Message:
        values = self.value if isinstance(self.value, list) else [self.value]
        inputs = Listed((option(self.field, value or None) for value in values), "sentences")
        ways = Listed([inputs, self.shortcut], "or")
        return Message("- {answer}: {inputs}", answer=self.text, inputs=ways)


class Question(NamedTuple):
    text: Message
    answers: Sequence[Answer]
    details: Sequence[Message] = ()
    """What it takes to answer, a line for each thing in doubt."""
    rows: Sequence[int] = ()
    parts: Sequence["Question"] = ()
    """The same question about each of them, for when one answer does not fit all."""

    @property
    def lines(self) -> Iterator[Message]:
        yield self.text
        yield from self.details
        yield from (answer.line for answer in self.answers)
        if self.parts:
            yield Message("Each can also be given an answer of its own.")

    def as_fields(self) -> dict[str, object]:
        return {
            "text": self.text,
            "details": list(self.details),
            "rows": list(self.rows),
            "answers": [{"text": a.text, "field": a.field, "value": a.value} for a in self.answers],
            "parts": [part.as_fields() for part in self.parts],
        }


class Undecided(BadInput):
    """A front end that can ask does so, and then tries again with the answers."""

    def __init__(self, code: str, *questions: Question, **fields: object) -> None:
        self.questions = questions
        super().__init__(
            code,
            Message("Nothing was stored, as an answer is needed first.\n{lines}"),
            lines=Listed((line for each in questions for line in each.lines), "lines"),
            questions=[each.as_fields() for each in questions],
            **fields,
        )
