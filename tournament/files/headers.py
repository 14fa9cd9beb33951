"""Finding the header row, however it is worded and whatever stands above it."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from typing import NamedTuple

from tournament.domain.errors import BadInput
from tournament.domain.questions import Answer, Question, Undecided
from tournament.domain.text import MAX_NAME, fold
from tournament.files.cells import column_letter, is_error
from tournament.files.grids import Line
from tournament.messages import Hint, Label, Listed, Message, Reader, option
from tournament.messages.language import LANGUAGES
from tournament.render.headings import HEADINGS
from tournament.service.core.rows.reading import NAME_A_COLUMN

REMARK = re.compile(r"\(.*?\)|\[.*?\]")
_SAMPLED, _SHOWN = 20, 30


def key_of(heading: str) -> str:
    """`First_Name*` and `first name (required)` are both `firstname`. `#NAME?` is not `name`."""
    if is_error(heading):
        return ""
    return "".join(filter(str.isalnum, REMARK.sub("", fold(heading[:MAX_NAME]))))


class Meaning(NamedTuple):
    field: str
    rank: int
    """Of two headings for one field, the lower wins if it is lower by more than 1."""
    clear: bool = True


class Layout:
    """A kind of table. `columns` gives each column's headings, the most telling first.

    `meanings` reads any others, given the whole row of them.
    A header must have every column of one of the groups in `needs`. No two rows can share a cell
    of the `unshared` columns. In the `optional` ones, `#N/A` is an empty cell.
    """

    def __init__(
        self,
        kind: Label,
        columns: Mapping[str, str],
        *needs: Sequence[str],
        unshared: Collection[str] = (),
        optional: Collection[str] = (),
        meanings: Callable[[Sequence[str]], dict[int, Meaning]] = lambda _: {},
    ) -> None:
        self.kind, self._meanings = kind, meanings
        self.columns = tuple(columns)
        self.needs = needs
        self.unshared, self.optional = unshared, optional
        self.chosen: Mapping[str, str] = {}
        """By column, the heading that the user gave for it. An empty one leaves it unread."""
        self._languages: Sequence[str] = ()
        self._headings = {
            key_of(heading): Meaning(column, 2 * place)
            for column, headings in columns.items()
            for place, heading in enumerate(headings.split(","))
            if heading
        }

    def multilingual(self) -> "Layout":
        """The same layout, which also knows its columns in every catalogue's language."""
        layout = copy(self)
        layout._languages = LANGUAGES
        last_rank = 2 * len(self._headings)
        layout._headings = {
            key_of(heading): Meaning(column, last_rank)
            for column in self.columns
            for heading in layout.translations(HEADINGS[column])
            if not self.column(heading)
        } | self._headings
        return layout

    def translations(self, label: Label) -> set[str]:
        """Folded. There are none unless the layout is `multilingual`."""
        return {fold(Reader(lang).say(label)) for lang in self._languages}

    def column(self, heading: str) -> str | None:
        found = self.meanings([heading]).get(0)
        return found.field if found and found.clear else None

    def meanings(self, headings: Sequence[str]) -> dict[int, Meaning]:
        """By place."""
        keys = enumerate(map(key_of, headings))
        listed = {at: self._headings[key] for at, key in keys if key in self._headings}
        return self._meanings(headings) | listed

    def choosing(self, chosen: Mapping[str, str]) -> "Layout":
        layout = copy(self)
        layout.chosen = chosen
        return layout

    def header(self, line: Line) -> "Header":
        chosen = {
            column: at
            for column, heading in self.chosen.items()
            if heading and (at := _place_of(heading, line)) is not None
        }
        meanings = self.meanings(line.cells)
        candidates: dict[str, dict[int, Meaning]] = defaultdict(dict)
        clear = {each.field for each in meanings.values() if each.clear}
        for at, each in sorted(meanings.items(), key=lambda item: item[1].rank):
            if (clear or chosen) and each.field not in self.chosen and at not in chosen.values():
                candidates[each.field][at] = each
        places = {column: next(iter(theirs)) for column, theirs in candidates.items()}
        return Header(self, line, places | chosen, candidates, len(clear))


def _place_of(heading: str, line: Line) -> int | None:
    """As written if need be, to tell `Name (Latin)` from `Name (Persian)`."""
    for simplified in fold, key_of:
        wanted, cells = simplified(heading), list(map(simplified, line.cells))
        if wanted and wanted in cells:
            return cells.index(wanted)
    return _lettered(heading, line)


def _lettered(heading: str, line: Line) -> int | None:
    """A column with no heading of its own can be named by its letter."""
    if not re.fullmatch("[A-Z]{1,2}", heading):
        return None
    return next((at for at in range(len(line.cells)) if column_letter(at) == heading), None)


def with_choices(layouts: Sequence[Layout], choices: Sequence[str]) -> Sequence[Layout]:
    """The layouts that have all the fields in these `FIELD=HEADER`s, and now read them there."""
    fields = {key_of(column): column for layout in layouts for column in layout.columns}
    chosen: dict[str, str] = {}
    for choice in choices:
        typed, equals, heading = map(str.strip, choice.partition("="))
        column = fields.get(key_of(typed))
        if not (column and equals):
            raise BadInput(
                "unknown-field",
                "Name a column as FIELD=HEADER, not '{choice}'. The fields are {fields}.",
                choice=choice,
                fields=[column.replace(" ", "_") for column in fields.values()],
            )
        if chosen.setdefault(column, heading) != heading:
            raise BadInput(
                "column-twice", "Two columns are given for {field}; keep one.", field=typed
            )
    if fitting := [layout for layout in layouts if chosen.keys() <= set(layout.columns)]:
        return [layout.choosing(chosen) for layout in fitting] if chosen else layouts
    raise BadInput(
        "unknown-field",
        "The fields {fields} belong to different kinds of sheet; name those of one.",
        fields=list(chosen),
    )


class Header(NamedTuple):
    layout: Layout
    line: Line
    places: dict[str, int]
    candidates: Mapping[str, Mapping[int, Meaning]]
    """For each field that was not chosen, the places that could hold it, the likeliest first."""
    known: int
    """How many fields it clearly names."""

    @property
    def missing(self) -> list[str]:
        lacks = ([c for c in group if c not in self.places] for group in self.layout.needs)
        return self.not_found or min(lacks, key=len)

    @property
    def not_found(self) -> list[str]:
        """The columns whose chosen heading is not in this line."""
        return [c for c, heading in self.layout.chosen.items() if heading and c not in self.places]

    @property
    def merit(self) -> tuple[bool, int, int, int]:
        return not self.missing, self.known, len(self.places), len(self.line.cells)

    @property
    def is_whole_and_english(self) -> bool:
        return not self.missing and all(
            self.line.cells[at].isascii() for at in self.places.values()
        )

    def is_repeated_in(self, line: Line) -> bool:
        """As at the top of each printed page, or of each of several files pasted together."""
        # The name comes last, as the other columns have few values, whose meanings are cached.
        places = sorted(self.places.items(), key=lambda place: place[0] in self.layout.unshared)
        return all(
            line.cell(at) == self.line.cells[at] or self.layout.column(line.cell(at)) == column
            for column, at in places
        )

    def settled(self, lines: Sequence[Line]) -> "Header":
        """Asks where two columns could hold a field, unless one is empty or they are the same."""
        self._require_told_apart()
        rows = [line for line in lines if line.row > self.line.row]
        places, questions = dict(self.places), []
        for column, theirs in self.candidates.items():
            contents: dict[tuple[str, ...], int] = {}
            for at in theirs:
                contents.setdefault(tuple(line.cell(at) for line in rows), at)
            if filled := [at for cells, at in contents.items() if any(cells)]:
                best = theirs[filled[0]]
                rivals = [at for at in filled if theirs[at].rank <= best.rank + 1]
                places[column] = rivals[0]
                if rivals[1:] or not best.clear:
                    questions.append(self._which(column, sorted(rivals), rows))
        if questions:
            raise Undecided("column-twice", *questions, row=self.line.row)
        return self._replace(places=places)

    @property
    def is_in_doubt(self) -> bool:
        return any(len(c) > 1 or not c[self.places[f]].clear for f, c in self.candidates.items())

    def _which(self, column: str, rivals: Sequence[int], rows: Sequence[Line]) -> Question:
        field, answers = column.replace(" ", "_"), []
        for at in rivals:
            cells = dict.fromkeys(line.cell(at)[:_SHOWN] for line in rows[:_SAMPLED])
            text = Message(
                "'{heading}', which has {cells}",
                heading=one_line(self.line.cells[at]),
                cells=Listed([*filter(None, cells)][:3] or ["…"], "commas"),
            )
            answers.append(Answer(text, "column", [f"{field}={self.name_for(at)}"]))
        if column not in self.layout.needs[0]:
            answers.append(Answer(Message("No column has it"), "column", [f"{field}="]))
        asked = Message("Which column has the {field}?", field=HEADINGS[column])
        return Question(asked, answers, rows=[self.line.row])

    def name_for(self, at: int) -> str:
        """For `column`: its heading, or its letter if that is easier to type or tells it apart."""
        heading = self.line.cell(at)
        is_alone = [*map(fold, self.line.cells)].count(fold(heading)) == 1
        return heading if is_alone and re.fullmatch(r"\w[\w ]{,24}", heading) else column_letter(at)

    def require_headings(self) -> None:
        """Columns that are chosen by their letters say nothing of what the first row is."""
        chosen = filter(None, self.layout.chosen.values())
        if self.known or not {*map(key_of, chosen)}.isdisjoint(map(key_of, self.line.cells)):
            return
        row, cells = self.line.row, Listed(map(one_line, self.line.cells), "commas")
        answers = (
            Answer(Message("It has the headings"), "header_row", row),
            Answer(Message("There are no headings"), "header_row", 0),
        )
        asked = Message("What is row {row}? It has: {cells}.", row=row, cells=cells)
        raise Undecided("no-header", Question(asked, answers, rows=[row]))

    def _require_told_apart(self) -> None:
        headings = [fold(cell) for cell in self.line.cells]
        by_heading = {
            self.places[column]
            for column, heading in self.layout.chosen.items()
            if heading and _lettered(heading, self.line) != self.places[column]
        }
        for at in self.places.values():
            if len(columns := [c for c, place in self.places.items() if place == at]) > 1:
                raise BadInput(
                    "column-twice",
                    "The column '{heading}' is given for {fields}; keep one.",
                    heading=self.line.cells[at],
                    fields=columns,
                )
            if at in by_heading and headings.count(headings[at]) > 1:
                raise BadInput(
                    "column-twice",
                    "Row {row} has two columns headed '{heading}'; rename or delete one.",
                    Hint("To choose by a column's letter, use {how}.", option("column", "FIELD=E")),
                    row=self.line.row,
                    heading=self.line.cells[at],
                )


def one_line(cell: str) -> str:
    return " ".join(cell.split())[:MAX_NAME]


def best_headers(
    tops: Mapping[str, Sequence[Line]], layouts: Sequence[Layout]
) -> dict[str, Header]:
    """In each list of lines that has a known heading, the one most like a header."""
    headers = _best_headers(tops, layouts)
    if any(header.is_whole_and_english for header in headers.values()):
        return headers  # Loading the catalogues takes time, and this file does not need them.
    return _best_headers(tops, [layout.multilingual() for layout in layouts])


def _best_headers(
    tops: Mapping[str, Sequence[Line]], layouts: Sequence[Layout]
) -> dict[str, Header]:
    best = {}
    for name, top in tops.items():
        headers = (layout.header(line) for line in top for layout in layouts)
        if possible := [header for header in headers if header.places]:
            best[name] = max(possible, key=lambda header: header.merit)
    return best


def no_header(nearest: Header | None, layouts: Sequence[Layout], top: Sequence[Line]) -> BadInput:
    chosen = layouts[0].chosen
    if absent := nearest.not_found if nearest else [c for c in chosen if chosen[c]]:
        line = nearest.line if nearest else max(top, key=_filled, default=Line(1, []))
        return BadInput(
            "missing-column",
            "No column is headed '{heading}'. Row {row} has: {headings}.",
            heading=chosen[absent[0]],
            row=line.row,
            headings=[cell[:MAX_NAME] for cell in line.cells if cell],
            columns=absent,
        )
    if nearest and len(nearest.places) > 1:
        return BadInput(
            "missing-column",
            "Row {row} looks like the header of a {kind}, but has no column for {columns}; add "
            "or rename one.",
            _name_it(nearest.missing[0]),
            row=nearest.line.row,
            kind=nearest.layout.kind,
            columns=nearest.missing,
        )
    wanted = (
        Message("`{header}` for a {kind}", header=",".join(layout.needs[0]), kind=layout.kind)
        for layout in layouts
    )
    return BadInput(
        "no-header",
        "No row says which column is which; add a header with {wanted}.",
        _name_it(layouts[0].needs[0][0]) if len(layouts) == 1 else NAME_A_COLUMN,
        wanted=Listed(wanted, "or"),
    )


def _name_it(column: str) -> Hint:
    how = option("column", f"{column.replace(' ', '_')}=HEADER")
    return Hint("If it is there under another heading, use {how}.", how)


def _filled(line: Line) -> int:
    return sum(map(bool, line.cells))
