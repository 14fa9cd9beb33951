"""A roster row by row, with what is left to decide before it can be imported."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from tournament.domain.draw.entries import takes_entries
from tournament.domain.errors import Refusal
from tournament.domain.questions import Question, Undecided
from tournament.messages import Message, Reader
from tournament.service.core.people import view_of
from tournament.service.core.receipts.views import PlayerView
from tournament.service.core.rows.reading import ReadingView
from tournament.service.people.rosters.plan import Plan
from tournament.service.people.rosters.rows import Entry

RowStatus = Literal["new", "known", "entered", "skipped", "undecided", "no-section", "bad"]
"""`known` is registered, and `entered` has an entry already. The last three hold up the import."""


@dataclass(frozen=True)
class SheetView:
    """What there is to choose from, in how a file is read."""

    letters: list[str] = field(default_factory=list)
    top: dict[int, list[str]] = field(default_factory=dict)
    """The cells of its first rows, by row."""
    worksheets: list[str] = field(default_factory=list)


class ImportPreview(NamedTuple):
    sheet: SheetView
    roster: Sequence[Entry]
    refusal: Refusal | None = None


@dataclass(frozen=True)
class RowReview:
    row: int
    name: str
    club: str | None
    rating: str | None
    category: str | None
    fate: RowStatus
    fault: str | None = None
    player: PlayerView | None = None
    """Whom it is taken for, as they are registered."""
    section: str | None = None
    decided: bool = False
    note: str | None = None
    """What the import will leave as it is, though the row says otherwise."""


@dataclass(frozen=True)
class Section:
    slug: str
    name: str
    categories: list[str]


@dataclass(frozen=True)
class RosterReview:
    sheet: SheetView
    ready: bool = False
    """Nothing holds it up, and there is somebody to import."""
    refusal: str | None = None
    """Why no row could be read."""
    code: str | None = None
    questions: list[dict[str, Any]] = field(default_factory=list)
    """As in the refusal that an import would give."""
    asked: str = ""
    """The same in words, with the inputs that answer them."""
    reading: ReadingView | None = None
    notes: list[str] = field(default_factory=list)
    rows: list[RowReview] = field(default_factory=list)
    sections: list[Section] | None = None
    """None unless it is for a festival."""
    unplaced: dict[str, int] = field(default_factory=dict)
    """By each category that no section takes, how many rows have it."""

    @property
    def ageless(self) -> bool:
        """Some rows need a category to find their section, and the roster gives none."""
        lost = any(row.fate == "no-section" for row in self.rows)
        return lost and not any(row.category for row in self.rows)


def unread(preview: ImportPreview, refusal: Refusal, reader: Reader) -> RosterReview:
    seen = RosterReview(preview.sheet, refusal=reader.say(refusal), code=refusal.code)
    return _asking(seen, refusal.questions if isinstance(refusal, Undecided) else (), reader)


def reviewed(preview: ImportPreview, plan: Plan, reader: Reader) -> RosterReview:
    rows, reading = list(_rows(plan, reader)), plan.roster.reading
    fates = {row.fate for row in rows} - {"skipped"}
    sections = None
    if (day := plan.day) and day.kind == "festival":
        # One that lists no category takes that of its own slug.
        sections = [
            Section(each.slug, each.title, list(day.categories[each.slug] or [each.slug]))
            for each in day.tournaments
        ]
    seen = RosterReview(
        preview.sheet,
        ready=bool(fates) and fates <= {"new", "known", "entered"} and not plan.faults.questions,
        reading=reading.view(reader),
        notes=list(map(reader.say, [*plan.notes, *reading.notes_on_rows()])),
        rows=rows,
        sections=sections,
        unplaced=dict(Counter(r.category for r in rows if r.fate == "no-section" and r.category)),
    )
    return _asking(seen, plan.faults.questions, reader)


def _asking(seen: RosterReview, questions: Sequence[Question], reader: Reader) -> RosterReview:
    worded: Any = reader.fields(Undecided("", *questions).message)
    return replace(seen, questions=worded["questions"], asked=worded["lines"])


def _rows(plan: Plan, reader: Reader) -> Iterator[RowReview]:
    asked = {row for question in plan.faults.questions for row in question.rows}
    members = plan.day.tournaments if plan.day else ()
    closed = {each.slug: each.title for each in members if not takes_entries(each.state)}
    for row, entry in plan.rows.items():
        known, section = plan.links.get(row), plan.sections.get(row)
        seen = RowReview(
            *entry[:5],
            "known" if known else "new",
            player=known and view_of(known),
            section=section,
            decided=row in plan.roster.decisions,
        )
        fault, theirs = plan.faults.sentences.get(row), known and plan.entries.get(known.id)
        if row in plan.roster.reading.skipped:
            yield replace(seen, fate="skipped")
        elif row in plan.unplaced:
            category = entry.category or (known and known.details.category) or None
            none = Message("No age group is given, so there is no telling which section it is for.")
            why = None if category else reader.say(fault if entry.born else none)
            yield replace(seen, fate="no-section", category=category, fault=why)
        elif fault:
            yield replace(seen, fate="bad", fault=reader.say(fault))
        elif row in asked or row not in plan.arrivals:
            yield replace(seen, fate="undecided")
        elif theirs and theirs.stream.slug == section:
            note = plan.left_as_it_is(row)
            yield replace(seen, fate="entered", note=reader.say(note) or None)
        elif section in closed:
            late = Message("{name} has started, and takes no more players.", name=closed[section])
            yield replace(seen, fate="bad", fault=reader.say(late))
        else:
            yield seen
