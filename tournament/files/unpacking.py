"""Measuring a workbook before it is opened.

The reader lays each sheet out as a full rectangle and copies out every shared or repeated text, so
a few kilobytes could ask it for more memory than there is. This streams the XML and only counts.
"""

import io
import re
import zlib
from collections import Counter
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from tournament.domain.errors import BadInput
from tournament.files.text import MEGABYTE, too_large, unreadable
from tournament.messages import Message

MAX_ROWS = 500_000
LAST_ROW = MAX_ROWS + 100
"""Leaves room for a title and a header."""
MAX_CELLS = 10_000_000
MAX_UNPACKED = 200 * MEGABYTE
DAMAGED = Message(
    "it is damaged, or is not an xlsx or ods workbook; save it again as one, or as CSV"
)

_REFERENCE = re.compile("([A-Za-z]+)([0-9]+)")
Attributes = dict[str, str]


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


def require_modest(raw: bytes) -> None:
    """Refuse a workbook that is damaged, or would take too much memory to open."""
    try:
        with ZipFile(io.BytesIO(raw)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise _unpacks_too_far()
            parts = [p for p in archive.infolist() if p.filename.lower().endswith(".xml")]
            names = {part.filename for part in parts}
            if ("content.xml" in names) == ("xl/workbook.xml" in names):
                raise unreadable(DAMAGED)
            gauge = _OdsGauge() if "content.xml" in names else _XlsxGauge()
            for part in filter(lambda part: part.file_size, parts):
                with archive.open(part) as xml:
                    gauge.parser().ParseFile(xml)
            gauge.finish()
    except (
        *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
        *(expat.ExpatError, LookupError, ValueError),
    ):
        raise unreadable(DAMAGED) from None


class _Gauge:
    """Adds up the cells and the text that the sheets would take in memory."""

    def __init__(self) -> None:
        self.row = self.column = 0
        self._height = self._width = self._earlier_cells = self._characters = 0

    def parser(self) -> expat.XMLParserType:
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

    def finish(self) -> None:
        pass

    def begin_sheet(self) -> None:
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


class _XlsxGauge(_Gauge):
    def __init__(self) -> None:
        super().__init__()
        self._lengths: list[int] = []
        self._uses: Counter[str] = Counter()
        self._within = ""

    def start(self, tag: str, attributes: Attributes) -> None:
        match tag.rpartition(":")[2]:
            case "c":
                self._within = "shared cell" if attributes.get("t") == "s" else "cell"
                self.column += 1
                if found := _REFERENCE.fullmatch(attributes.get("r", "")):
                    self.row, self.column = int(found[2]), _column_number(found[1])
            case "v" | "is" if self._within:
                self.fill_cell()
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "si":
                self._within = "shared text"
                self._lengths.append(0)
            case "sst" if int(attributes.get("uniqueCount", 0)) > MAX_CELLS:
                raise _unpacks_too_far()
            case "sheetData":
                self.begin_sheet()

    def parser(self) -> expat.XMLParserType:
        self._within = ""
        return super().parser()

    def text(self, text: str) -> None:
        if self._within == "shared text":
            self._lengths[-1] += len(text)
        elif self._within == "shared cell":
            self._uses[text] += 1

    def finish(self) -> None:
        self.add_text(sum(n * self._uses[str(index)] for index, n in enumerate(self._lengths)))


class _OdsGauge(_Gauge):
    """Blank rows and cells are repeated to the sheet's very edge, so only filled ones count."""

    def __init__(self) -> None:
        super().__init__()
        self._rows = self._copies = 1

    def start(self, tag: str, attributes: Attributes) -> None:
        match tag:
            case "table:table-cell" | "table:covered-table-cell":
                columns = _count(attributes, "table:number-columns-repeated")
                self.column += columns
                self._copies = columns * self._rows
                if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                    self.fill_cell()
                    self.text(max(attributes.values(), key=len))
            case "table:table-row":
                self._rows = _count(attributes, "table:number-rows-repeated")
                self.row, self.column = self.row + self._rows, 0
            case "text:s":
                self.add_text(_count(attributes, "text:c") * self._copies)
            case "table:table":
                self.begin_sheet()
            case _ if not tag.startswith(("text:", "office:annotation", "dc:")):
                self._copies = 1

    def text(self, text: str) -> None:
        self.add_text(len(text.strip() and text) * self._copies)


def _count(attributes: Attributes, key: str) -> int:
    return max(int(attributes.get(key, 1)), 1)


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters[:8].upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number
