"""A look at a roster that may not be readable yet, with what it takes to choose how to read it."""

import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

from tournament.domain.errors import BadInput
from tournament.domain.text import MAX_NAME
from tournament.files.cells import column_letter
from tournament.files.rosters import ROSTER, read_roster
from tournament.files.tables import MAX_MEGABYTES, content_of, grid_in
from tournament.files.text import decode, read_bytes
from tournament.service.intake.roster_review import Glance, SheetView

_ENCODINGS = "cp1256", "cp1252", "cp1250", "cp1254", "cp1251"
_ROWS, _COLUMNS, _SAMPLES = 8, 52, 4
_NOT_PLAIN = re.compile(r'[^,;\t\r\n"]{0,20}[^\x00-\x7f][^,;\t\r\n"]{0,20}')


def glance_at(
    source: Path | bytes,
    *,
    encoding: str | None = None,
    worksheet: str | None = None,
    column: list[str] | None = None,
    header_row: int | None = None,
    mend: list[str] | None = None,
) -> Glance:
    """As `read_roster`, but what that would refuse is part of the answer."""
    raw = read_bytes(source, MAX_MEGABYTES)
    sheet = _sheet(raw, encoding, worksheet)
    try:
        roster = read_roster(
            raw,
            encoding=encoding,
            worksheet=worksheet,
            column=column,
            header_row=header_row,
            mend=mend,
        )
    except BadInput as refusal:
        return Glance(sheet, [], refusal)
    return Glance(sheet, roster)


def _sheet(raw: bytes, encoding: str | None, worksheet: str | None) -> SheetView:
    """As much of it as can be seen."""
    sheet = SheetView()
    try:
        content = content_of(raw, None)
    except BadInput as refusal:
        content = ""
        if refusal.code == "wrong-encoding":
            sheet.encodings.update(_samples(raw))
            with suppress(BadInput):
                content = decode(raw, encoding)
    if not isinstance(content, str):
        sheet.worksheets.extend(name for name, lines in content.items() if lines)
    with suppress(BadInput):
        top = list(islice(grid_in(content, [ROSTER], worksheet).lines, _ROWS))
        width = min(max((len(line.cells) for line in top), default=0), _COLUMNS)
        sheet.letters.extend(map(column_letter, range(width)))
        for line in top:
            sheet.top[line.row] = [line.cell(at)[:MAX_NAME] for at in range(width)]
    return sheet


def _samples(raw: bytes) -> dict[str, list[str]]:
    """Of encodings that read the whole file alike, only the first."""
    texts: dict[str, str] = {}
    for encoding in _ENCODINGS:
        with suppress(BadInput):
            texts.setdefault(decode(raw, encoding), encoding)
    return {
        encoding: [found[0] for found in islice(_NOT_PLAIN.finditer(text), _SAMPLES)]
        for text, encoding in texts.items()
    }
