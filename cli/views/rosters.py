"""A roster row by row, and the flags that settle what is in doubt."""

from collections.abc import Iterator

from rich.console import RenderableType

from tournament.messages.message import Said
from tournament.render.labels import ROW_FATES
from tournament.service.people.rosters.review import RosterReview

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
        for told in filter(None, (row.fault, row.note)):
            yield note(t("Row {row}: {note}", row=row.row, note=Said(told)))
    yield from map(note, view.notes)
    if view.unplaced:
        yield note(t("No section takes {categories}.", categories=list(view.unplaced)))
    if view.asked:
        yield view.asked
    if view.ready:
        yield note(t("It is ready: give the same options to the command that imports it."))
