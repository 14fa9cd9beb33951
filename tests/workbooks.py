"""An exported workbook, read back by a library other than the one that wrote it."""

import io

from python_calamine import load_workbook


def worksheets(content):
    with load_workbook(io.BytesIO(content)) as book:
        return {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
            for name in book.sheet_names
        }
