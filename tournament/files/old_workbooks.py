"""What `unpacking` does for xlsx, for the binary xls. The records are those of [MS-XLS]."""

import io
import struct
from collections import defaultdict
from collections.abc import Iterator

from tournament.files.text import unreadable
from tournament.files.unpacking import DAMAGED, CellRange, SheetMetadata, WorkbookScanner
from tournament.messages import Message

OLD_OFFICE = b"\xd0\xcf\x11\xe0"

_BOF, _SHEET, _PASSWORD, _ROW, _MERGED = 0x809, 0x85, 0x2F, 0x208, 0xE5
_FORMULA, _ERROR, _NUMBERS = 0x06, 0x205, 0xBD
_CELLS = {_FORMULA, _ERROR, _NUMBERS, 0xFD, 0x203, 0x204, 0x27E}
_ERRORS = {7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}
_HIDDEN = 0x20
_LOCKED = Message("it has a password; save it again without one")


def scan_xls(raw: bytes) -> defaultdict[str, SheetMetadata]:
    """By sheet. Refuses a workbook that is damaged, or would take too much memory to open."""
    import olefile

    try:
        with olefile.OleFileIO(io.BytesIO(raw)) as file:
            if file.exists("EncryptedPackage"):  # An xlsx with a password is wrapped like an xls.
                raise unreadable(_LOCKED)
            return defaultdict(SheetMetadata, _scan(file.openstream("Workbook").read()))
    except (OSError, ValueError, LookupError, OverflowError, struct.error):
        raise unreadable(DAMAGED) from None


def _scan(stream: bytes) -> dict[str, SheetMetadata]:
    scanner, names = WorkbookScanner(), dict[int, str]()
    for at, kind, body in _records(stream):
        if kind == _PASSWORD:
            raise unreadable(_LOCKED)
        if kind == _SHEET:
            start, _, letters, wide = struct.unpack_from("<IHBB", body)
            names[start] = body[8:].decode("utf-16-le" if wide & 1 else "latin-1")[:letters]
        elif kind == _BOF and at in names:
            scanner.begin_sheet(names[at])
        elif kind == _ROW and body[12] & _HIDDEN:
            scanner.metadata.hidden.add(struct.unpack_from("<H", body)[0] + 1)
        elif kind == _MERGED:
            for top, bottom, left, right in struct.iter_unpack("<4H", body[2:]):
                block = CellRange(range(top + 1, bottom + 2), range(left, right + 1))
                scanner.metadata.merged.append(block)
        elif kind in _CELLS:
            _cell(scanner, kind, body)
    return scanner.finish()


def _cell(scanner: WorkbookScanner, kind: int, body: bytes) -> None:
    row, column = struct.unpack_from("<HH", body)
    if kind == _NUMBERS:  # A run of cells, which ends with its last column.
        (column,) = struct.unpack("<H", body[-2:])
    scanner.row, scanner.column = row + 1, column + 1
    scanner.fill_cell()
    if kind == _ERROR and body[7]:
        scanner.metadata.errors[scanner.block()] = _ERRORS.get(body[6], "#NULL!")
    elif kind == _FORMULA and (body[6], body[12:14]) == (2, b"\xff\xff"):
        scanner.metadata.errors[scanner.block()] = _ERRORS.get(body[8], "#NULL!")


def _records(stream: bytes) -> Iterator[tuple[int, int, bytes]]:
    """Each one's offset, kind and body."""
    at = 0
    while at + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        yield at, kind, stream[at + 4 : at + 4 + size]
        at += 4 + size
