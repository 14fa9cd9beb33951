"""A roster's preview: its top rows and worksheets, even if it cannot be read as a roster yet."""

from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from tournament.domain.errors import BadInput
from tournament.domain.text import MAX_NAME
from tournament.files.cells import column_letter
from tournament.files.rosters import ROSTER, read_roster
from tournament.files.tables import MAX_MEGABYTES, content_of, lines_in, worksheets_to_read
from tournament.files.text import read_bytes
from tournament.service.people.rosters.review import ImportPreview, SheetView

_ROWS, _COLUMNS = 8, 52


def preview_roster(source: Path | bytes, **options: Any) -> ImportPreview:
    """As `read_roster`, but what that would refuse is part of the answer."""
    raw, sheet = read_bytes(source, MAX_MEGABYTES), SheetView()
    with suppress(BadInput):
        sheet = _sheet(raw, options.get("encoding"), options.get("worksheet"))
    try:
        return ImportPreview(sheet, read_roster(raw, **options))
    except BadInput as refusal:
        return ImportPreview(sheet, [], refusal)


def _sheet(raw: bytes, encoding: str | None, worksheet: str | None) -> SheetView:
    content, names = content_of(raw, encoding), []
    if isinstance(content, str):
        top = list(islice(lines_in(content, [ROSTER]), _ROWS))
    else:
        names = [name for name, lines in content.items() if lines]
        top = (content.get(worksheets_to_read(content, worksheet, [ROSTER])[0]) or [])[:_ROWS]
    width = range(min(max((len(line.cells) for line in top), default=0), _COLUMNS))
    cells = {line.row: [line.cell(at)[:MAX_NAME] for at in width] for line in top}
    return SheetView(list(map(column_letter, width)), cells, names)
