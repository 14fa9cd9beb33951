"""A roster row by row, and the flags that settle what is in doubt."""

from collections.abc import Iterator

from rich.console import RenderableType

from tournament.messages import Listed, Message
from tournament.messages.message import Said
from tournament.render.labels import ROW_FATES
from tournament.service.intake.roster_review import RosterReview, RowReview

from ..wording import t, worded
from .tables import Rows, note, right, wrapping


def review(view: RosterReview) -> Iterator[RenderableType]:
    if view.reading:
        yield note(view.reading.summary)
    sections = [t("Section")] if view.sections else []
    yield Rows(
        [right("#"), *map(wrapping, (t("Name"), t("Club"), t("Category"))), *sections, ""],
        (
            [
                *(row.row, row.name, row.club, row.category),
                *(row.section for _ in sections),
                worded(ROW_FATES[row.fate]),
            ]
            for row in view.rows
        ),
    )
    for row in view.rows:
        for doubt in _doubts(row):
            yield note(t("Row {row}: {note}", row=row.row, note=doubt))
    for rare, usual in view.clubs:
        if not (rare.read_as or usual.read_as):
            clubs = {"wrong": rare.club, "right": usual.club}
            yield note(t('If {wrong} is {right}, use --respell "{wrong}={right}".', **clubs))
    yield from map(note, view.notes)
    if view.unplaced:
        yield note(t("No section takes {categories}.", categories=list(view.unplaced)))
    if view.ready:
        yield note(t("It is ready: give the same options to the command that imports it."))


def _doubts(row: RowReview) -> Iterator[str | Message]:
    yield from map(Said, filter(None, (row.fault, row.note)))
    if (asked := row.question) and not asked.decided:
        answers = {each.reference: each.in_full() for each in asked.players}
        if asked.earlier_row:
            answers["skip"] = Message("the player in row {row}", row=asked.earlier_row)
        answers["new"] = Message("another person")
        choices = (
            Message("--decide {row}={answer} for {whom}", row=str(row.row), answer=key, whom=whom)
            for key, whom in answers.items()
        )
        yield Message("Who is {name}? Use {choices}.", name=row.name, choices=Listed(choices, "or"))
