"""What a review says of each row, in the terminal and on the web alike."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tournament.messages import Message, Plural

if TYPE_CHECKING:  # Every page knows this module, and few of them need the analysis.
    from tournament.service.play.habits import PositionView
    from tournament.service.play.reviews import ReviewView

NOT_SEARCHED = Message(
    "This board is too large to search for the best guess, so skill is not judged."
)
SKILL = Message("Skill: 0 learns nothing, and 100 is as good as the best guess.")
SAVED = Message("A plus is the guesses that luck saved, and a minus those that it cost.")
LUCK = Message("Luck: a plus is the guesses that it saved, and a minus those that it cost.")
AVERAGE_LUCK = Message(
    "Luck: the guesses that it saved in an average game, or with a minus those that it cost."
)
FAIR_AVERAGE = Message(
    "The fair score is the average, with the luck taken out where the rows were recorded."
)
NO_ROWS = Message("Skill and habits need games that were played on a phone, or entered row by row.")
NO_HABIT = Message("No habit has cost a tenth of a guess. Well played!")
LEFT = Message("Left after row {row}: {codes}")
"""Each front end draws the codes in its own way."""


def better_by(position: "PositionView") -> Message:
    return Message("Better: it saves {cost:.1f} guesses, on average", cost=position.cost)


def remarks(review: "ReviewView", number: int) -> Iterator[Message]:
    """On the row of that number, counted from 1."""
    row = review.rows[number - 1]
    if row.wrong_mark:
        yield Message(
            "Row {row} was wrongly marked; the review goes by what the breaker was told.",
            Message("From here on, no luck is counted.") if _ends_luck(review, number) else None,
            row=number,
        )
    if row.contradicts:
        yield Plural(
            "Row {row} could not be the code, given row {rows}.",
            "Row {row} could not be the code, given rows {rows}.",
            count=len(row.contradicts),
            row=number,
            rows=list(row.contradicts),
        )
    elif row.guess == review.code and row.skill is not None and row.skill < 100:
        yield Message(
            "Row {row} hit the code, but {codes:,} codes were still possible. Had it missed, the "
            "best guess would have told more, so its skill is {skill}.",
            row=number,
            codes=row.codes_before,
            skill=row.skill,
        )


def codes_left(review: "ReviewView", number: int) -> list[list[str]]:
    """The last few that were possible after that row, unless it was marked as the code."""
    row = review.rows[number - 1]
    return row.remaining if row.black < len(row.guess) else []


def _ends_luck(review: "ReviewView", number: int) -> bool:
    return number > 1 and review.rows[number - 2].luck_guesses is not None
