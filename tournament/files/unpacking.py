"""Measuring a workbook before it is opened.

The reader lays each sheet out as a full rectangle and copies out every shared or repeated text, so
a few kilobytes could ask it for more memory than there is. This streams the XML and counts.
On the way it notes what the reader does not tell: errors, merged cells and hidden rows.
"""

import io
import re
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from tournament.domain.errors import BadInput
from tournament.files.cells import is_error
from tournament.files.text import MEGABYTE, too_large, unreadable
from tournament.messages import Message

MAX_ROWS = 500_000
LAST_ROW = MAX_ROWS + 100
"""Leaves room for a title and a header."""
MAX_CELLS = 10_000_000
MAX_UNPACKED = 200 * MEGABYTE
DAMAGED = Message(
    "it is damaged, or is not an xlsx, xls or ods workbook; save it again as one, or as CSV"
)

_NO_RESULT = "=FORMULA"
_XML = (".xml", "xl/_rels/workbook.xml.rels")
_REFERENCE = re.compile("([A-Za-z]+)([0-9]+)")
Attributes = dict[str, str]


class CellRange(NamedTuple):
    """Rows count from 1, and columns from 0."""

    rows: range
    columns: range


@dataclass
class SheetMetadata:
    errors: dict[CellRange, str] = field(default_factory=dict)
    merged: list[CellRange] = field(default_factory=list)
    hidden: set[int] = field(default_factory=set)


def too_many_rows() -> BadInput:
    return too_large(
        Message(
            "the limit is {most:,} rows; split it, or delete any stray cell far down", most=MAX_ROWS
        )
    )


def _unpacks_too_far() -> BadInput:
    return too_large(
        Message("it unpacks to more than {most} MB; save it as CSV", most=MAX_UNPACKED // MEGABYTE)
    )


def scan_zipped(raw: bytes) -> defaultdict[str, SheetMetadata]:
    """By sheet. Refuses a workbook that is damaged, or would take too much memory to open."""
    try:
        with ZipFile(io.BytesIO(raw)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise _unpacks_too_far()
            parts = [p for p in archive.infolist() if p.filename.lower().endswith(_XML)]
            names = {part.filename for part in parts}
            if ("content.xml" in names) == ("xl/workbook.xml" in names):
                raise unreadable(DAMAGED)
            scanner = _OdsScanner() if "content.xml" in names else _XlsxScanner()
            for part in filter(lambda part: part.file_size, parts):
                with archive.open(part) as xml:
                    scanner.parser(part.filename).ParseFile(xml)
            return defaultdict(SheetMetadata, scanner.finish())
    except (
        *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
        *(expat.ExpatError, LookupError, ValueError),
    ):
        raise unreadable(DAMAGED) from None


class WorkbookScanner:
    """Adds up the cells and the text that the sheets would take in memory."""

    def __init__(self) -> None:
        self.row = self.column = 0
        self._height = self._width = self._earlier_cells = self._characters = 0
        self.metadata = SheetMetadata()
        self.sheets: dict[str, SheetMetadata] = {}

    def parser(self, part: str) -> expat.XMLParserType:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self.start
        parser.CharacterDataHandler = self.text
        parser.EntityDeclHandler = self._entity
        return parser

    def start(self, tag: str, attributes: Attributes) -> None:
        raise NotImplementedError

    def text(self, text: str) -> None:
        raise NotImplementedError

    def finish(self) -> dict[str, SheetMetadata]:
        return self.sheets

    def block(self, rows: int = 1, columns: int = 1) -> CellRange:
        """The range of that size which ends at the current cell."""
        return CellRange(
            range(self.row - rows + 1, self.row + 1), range(self.column - columns, self.column)
        )

    def begin_sheet(self, name: str) -> None:
        self.metadata = self.sheets[name] = SheetMetadata()
        self._earlier_cells += self._height * self._width
        self.row = self.column = self._height = self._width = 0

    def fill_cell(self) -> None:
        if self.row > LAST_ROW:
            raise too_many_rows()
        self._height, self._width = max(self._height, self.row), max(self._width, self.column)
        if self._earlier_cells + self._height * self._width > MAX_CELLS:
            raise too_large(
                Message(
                    "its sheets span more than {most:,} cells; delete any stray cell far from "
                    "the table, or save it as CSV",
                    most=MAX_CELLS,
                )
            )

    def add_text(self, characters: int) -> None:
        self._characters += characters
        if self._characters > MAX_UNPACKED:
            raise _unpacks_too_far()

    def _entity(self, *_: object) -> None:
        raise unreadable(DAMAGED)


class _XlsxScanner(WorkbookScanner):
    def __init__(self) -> None:
        super().__init__()
        self._lengths: list[int] = []
        self._uses: Counter[str] = Counter()
        self._part = self._within = self._type = ""
        self._links: dict[str, str] = {}
        self._targets: dict[str, str] = {}

    def start(self, tag: str, attributes: Attributes) -> None:
        match tag.rpartition(":")[2]:
            case "c":
                self._within, self._type = "cell", attributes.get("t", "n")
                self.column += 1
                if found := _REFERENCE.fullmatch(attributes.get("r", "")):
                    self.row, self.column = int(found[2]), _column_number(found[1])
            case "v" | "is" if self._within:
                self._within = "value"
                self.fill_cell()
            case "f" if self._within == "cell" and self._type != "str":
                # Until a value follows, this is a formula that was never worked out.
                self.fill_cell()
                self.metadata.errors[self.block()] = _NO_RESULT
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
                if attributes.get("hidden") in ("1", "true") and self.row <= LAST_ROW:
                    self.metadata.hidden.add(self.row)
            case "si":
                self._within = "shared text"
                self._lengths.append(0)
            case "sst" if int(attributes.get("uniqueCount", 0)) > MAX_CELLS:
                raise _unpacks_too_far()
            case "sheetData":
                self.begin_sheet(self._part)
            case "mergeCell" if ":" in attributes["ref"]:
                self._within = ""
                (left, top), (right, bottom) = _REFERENCE.findall(attributes["ref"])
                columns = range(_column_number(left) - 1, _column_number(right))
                self.metadata.merged.append(CellRange(range(int(top), int(bottom) + 1), columns))
            case "sheet" if self._part == "workbook.xml":
                link = next((v for key, v in attributes.items() if key.endswith(":id")), "")
                self._links[attributes["name"]] = link
            case "Relationship":
                self._targets[attributes["Id"]] = _part_name(attributes["Target"])
            case "extLst" | "headerFooter" | "conditionalFormatting" | "dataValidations":
                self._within = ""

    def parser(self, part: str) -> expat.XMLParserType:
        self._part, self._within = _part_name(part), ""
        return super().parser(part)

    def text(self, text: str) -> None:
        if self._within == "shared text":
            self._lengths[-1] += len(text)
        elif self._within == "value" and text.strip():
            if self._type == "s":
                self._uses[text] += 1
            if self._type == "e":
                self.metadata.errors[self.block()] = text
            elif self.metadata.errors:
                self.metadata.errors.pop(self.block(), None)

    def finish(self) -> dict[str, SheetMetadata]:
        self.add_text(sum(n * self._uses[str(index)] for index, n in enumerate(self._lengths)))
        parts = {name: self._targets.get(link) for name, link in self._links.items()}
        return {name: self.sheets[part] for name, part in parts.items() if part in self.sheets}


class _OdsScanner(WorkbookScanner):
    """Blank rows and cells are repeated to the sheet's very edge, so only filled ones count."""

    def __init__(self) -> None:
        super().__init__()
        self._rows = self._columns = self._copies = 1
        self._is_formula = self._is_hidden = False

    def start(self, tag: str, attributes: Attributes) -> None:
        match tag:
            case "table:table-cell" | "table:covered-table-cell":
                self._cell(attributes)
            case "table:table-row":
                self._rows = _count(attributes, "table:number-rows-repeated")
                self.row, self.column = self.row + self._rows, 0
                self._is_hidden = attributes.get("table:visibility", "visible") != "visible"
            case "text:s":
                self.add_text(_count(attributes, "text:c") * self._copies)
            case "table:table":
                self.begin_sheet(attributes.get("table:name", ""))
            case _ if not tag.startswith(("text:", "office:annotation", "dc:")):
                self._copies, self._is_formula = 1, False

    def _cell(self, attributes: Attributes) -> None:
        self._columns = _count(attributes, "table:number-columns-repeated")
        self.column += self._columns
        self._copies = self._columns * self._rows
        self._is_formula = "table:formula" in attributes
        if self._is_formula or any(key.startswith("office:") for key in attributes):
            self.fill_cell()
            self.add_text(max(map(len, attributes.values())) * self._copies)
            block = self.block(self._rows, self._columns)
            if self._is_hidden:
                self.metadata.hidden.update(block.rows)
            if "error" in map(attributes.get, ("calcext:value-type", "office:value-type")):
                self._is_formula, self.metadata.errors[block] = True, _NO_RESULT
            down = _count(attributes, "table:number-rows-spanned")
            across = _count(attributes, "table:number-columns-spanned")
            if down * across > 1:
                top, left = block.rows.start, block.columns.start
                self.metadata.merged.append(
                    CellRange(range(top, top + down), range(left, left + across))
                )

    def text(self, text: str) -> None:
        self.add_text(len(text.strip() and text) * self._copies)
        if self._is_formula and is_error(text):
            self.metadata.errors[self.block(self._rows, self._columns)] = text


def _part_name(path: str) -> str:
    return path.lower().lstrip("/").removeprefix("xl/")


def _count(attributes: Attributes, key: str) -> int:
    return max(int(attributes.get(key, 1)), 1)


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters[:8].upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number
