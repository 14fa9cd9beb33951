"""Small workbooks, honest and otherwise."""

import io
from itertools import dropwhile, takewhile
from zipfile import ZIP_DEFLATED, ZipFile

import xlwt
from python_calamine import load_workbook
from xlsxwriter import Workbook


def xlsx(**sheets):
    """Each sheet is a list of rows, or a dict of cells by their A1 names."""
    packed = io.BytesIO()
    with Workbook(packed, {"in_memory": True}) as book:
        for name, content in sheets.items():
            sheet = book.add_worksheet(name)
            if isinstance(content, dict):
                for cell, value in content.items():
                    sheet.write(cell, value)
            else:
                for row, values in enumerate(content):
                    sheet.write_row(row, 0, values)
    return packed.getvalue()


def zipped(parts):
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def parts_of(raw):
    with ZipFile(io.BytesIO(raw)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def ods(*rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet1">{"".join(rows)}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def ods_row(*cells, times=1):
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def ods_cell(value=None, times=1):
    start = f'<table:table-cell table:number-columns-repeated="{times}"'
    if value is None:
        return f"{start}/>"
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    return f"{start} office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"


def worksheets(content):
    """Read back by a library other than the one that wrote it."""
    with load_workbook(io.BytesIO(content)) as book:
        return {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
            for name in book.sheet_names
        }


def tables(content):
    """Each sheet's header and rows, which an empty row parts from its title and its notes."""
    return {
        name: list(takewhile(_filled, list(dropwhile(_filled, rows))[1:]))
        for name, rows in worksheets(content).items()
    }


def _filled(row):
    return any(cell != "" for cell in row)


def xls(rows, *, hidden=(), merged=(), errors=()):
    """`merged` has the first and last row of a cell in column B, and `errors` rows of column A."""
    book, packed = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("کلاس", cell_overwrite_ok=True)
    for first, last in merged:
        sheet.write_merge(first - 1, last - 1, 1, 1, "")
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            sheet.write(row, column, value)
    for row in hidden:
        sheet.row(row - 1).hidden = True
    for row in errors:
        sheet.row(row - 1).set_cell_error(0, "#REF!")
    book.save(packed)
    return packed.getvalue()
