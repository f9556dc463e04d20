"""The 新旧対照表 for Excel: one row a change, ready to filter. Every cell is a string, so none can be a formula."""

import re
from collections.abc import Iterable

from fumikura.base.i18n import tr
from fumikura.comparing.changes import Piece
from fumikura.comparing.table import (
    FONT,
    HEADER_COLOUR,
    NEW_COLOUR,
    OLD_COLOUR,
    SCHEMAS,
    Table,
    package,
    relationships,
    sides_of,
    xml_text,
)

_SPACE = f'xmlns="{SCHEMAS}/spreadsheetml/2006/main"'
_WIDTHS = {"A": 26, "B": 56, "C": 26, "D": 56, "E": 22}
_NOTE, _TITLE, _HEADER, _BODY = range(4)
_LINE_POINTS, _MAX_POINTS = 17, 409
_TAG = re.compile("<[^>]*>")
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_EDGES = "".join(f'<{edge} style="thin"/>' for edge in ("left", "right", "top", "bottom"))
_WRAPPED = 'xfId="0" numFmtId="0" borderId="1" applyBorder="1" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>'
_STYLES = (
    f'<styleSheet {_SPACE}><fonts count="2"><font><sz val="10"/><name val="{FONT}"/></font>'
    f'<font><b/><sz val="10"/><name val="{FONT}"/></font></fonts>'
    '<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>'
    f'<fill><patternFill patternType="solid"><fgColor rgb="FF{HEADER_COLOUR}"/></patternFill></fill></fills>'
    f'<borders count="2"><border/><border>{_EDGES}</border></borders>'
    '<cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="4"><xf xfId="0"/><xf xfId="0" fontId="1" applyFont="1"/>'
    f'<xf fontId="1" fillId="2" applyFont="1" applyFill="1" {_WRAPPED}<xf fontId="0" fillId="0" {_WRAPPED}</cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
)


def excel_file(table: Table) -> bytes:
    new, old, remarks = table.header
    rows = [(_TITLE, [_plain(table.title)]), *((_NOTE, [_plain(note)]) for note in table.notes)]
    rows.append((_HEADER, list(map(_plain, (tr("Location"), new, tr("Location"), old, remarks)))))
    top = len(rows)
    for change in table.changes:
        here, there = (_plain(side.location if side else "") for side in (change.new, change.old))
        now, before = map(_marked, sides_of(change), (NEW_COLOUR, OLD_COLOUR))
        rows.append((_BODY, [here, now, there, before, _plain(change.remark)]))
    columns = "".join(
        f'<col min="{number}" max="{number}" width="{width}" customWidth="1"/>'
        for number, width in enumerate(_WIDTHS.values(), start=1)
    )
    cells = "".join(_row(number, style, texts) for number, (style, texts) in enumerate(rows, start=1))
    sheet = (
        f'<worksheet {_SPACE}><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr><sheetViews><sheetView workbookViewId="0">'
        f'<pane ySplit="{top}" topLeftCell="A{top + 1}" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
        f'<cols>{columns}</cols><sheetData>{cells}</sheetData><autoFilter ref="A{top}:E{len(rows)}"/>'
        '<pageSetup paperSize="9" fitToHeight="0" orientation="landscape"/></worksheet>'
    )
    book = (
        f'<workbook {_SPACE} xmlns:r="{SCHEMAS}/officeDocument/2006/relationships"><bookViews><workbookView/></bookViews>'
        f'<sheets><sheet name="{table.title}" sheetId="1" r:id="worksheet"/></sheets></workbook>'
    )
    parts = {
        "xl/workbook.xml": ("spreadsheetml.sheet.main", book),
        "xl/worksheets/sheet1.xml": ("spreadsheetml.worksheet", sheet),
        "xl/styles.xml": ("spreadsheetml.styles", _STYLES),
    }
    links = relationships(worksheet="worksheets/sheet1.xml", styles="styles.xml")
    return package(parts, {"xl/_rels/workbook.xml.rels": links})


def _row(number: int, style: int, texts: list[str]) -> str:
    cells = (
        f'<c r="{column}{number}" s="{style}" t="inlineStr"><is>{text}</is></c>'
        for column, text in zip(_WIDTHS, texts, strict=False)
    )
    # Not every spreadsheet fits a row to its text on opening.
    wrapped = (-(-2 * len(_TAG.sub("", text)) // width) for width, text in zip(_WIDTHS.values(), texts, strict=False))
    height = min(_MAX_POINTS, _LINE_POINTS * (max(wrapped) if style in (_HEADER, _BODY) else 1))
    return f'<row r="{number}" ht="{height}" customHeight="1">{"".join(cells)}</row>'


def _marked(pieces: Iterable[Piece], colour: str) -> str:
    mark = f'<u/><color rgb="FF{colour}"/>'
    return "".join(
        f'<r><rPr>{mark if is_marked else ""}<sz val="10"/><rFont val="{FONT}"/></rPr>{_plain(text)}</r>'
        for text, is_marked in pieces
    )


def _plain(text: str) -> str:
    return f'<t xml:space="preserve">{_LOOKS_ESCAPED.sub("_x005F_", xml_text(text))}</t>'
